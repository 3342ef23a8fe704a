// One walk. Each occurrence waits on a stack for its name; a scope, when it ends and all its
// declarations are known, claims the waiting occurrences that lie inside it.
#include "bind/scopes.h"

#include "base/map.h"

typedef struct {
  Slice text;
  Reference *waiting;  // the latest first; until it is claimed, its `closure` is the innermost
  Binding *latest;
} Name;

typedef struct {
  Name *name;
  Node *identifier;
  BindingKind kind;
} Declaration;

typedef struct OpenScope {
  Scope scope;  // first, so that one pointer serves for both
  struct OpenScope *outer, *closure;
  struct OpenScope *receiver;  // the closure that gives `this` its value
  uint32_t start;              // of the code that sees its bindings
  Binding **end;               // of the list of bindings
  Vec(Declaration) declarations;
  Map by_name;                     // its bindings, once it is closed and has been searched
  Vec(Binding *) block_functions;  // of a closure: those that may escape their blocks
} OpenScope;

typedef struct {
  Arena *arena;
  Slice source;
  Map names;
  OpenScope *open;
  uint32_t with_depth;
  Closures closures;
} Analysis;

Node *declaration_of(Node *identifier) {
  for (Node *node = identifier->parent;; node = node->parent) {
    switch (node->kind) {
      case NODE_ARRAY_PATTERN:
      case NODE_OBJECT_PATTERN:
      case NODE_PROPERTY:
      case NODE_DEFAULT:
      case NODE_REST: break;
      default: return node;
    }
  }
}

bool is_block_function(const Node *node) {
  if (!node_is_function_declaration(node)) return false;
  const Node *around = node->parent;
  while (around->kind == NODE_LABELLED) around = around->parent;
  if (around->kind == NODE_BLOCK) return !node_is_closure_body(around);
  return around->kind == NODE_CASE || around->kind == NODE_IF;
}

static Name *intern(Analysis *analysis, Slice text) {
  Name *name = map_get(&analysis->names, text);
  if (name) return name;
  name = arena_new(analysis->arena, Name, 1);
  name->text = text;
  map_put(analysis->arena, &analysis->names, text, name);
  return name;
}

static Name *name_of(Analysis *analysis, const Node *identifier) {
  return intern(analysis, node_name(analysis->arena, analysis->source, identifier));
}

static void open_scope(Analysis *analysis, Node *node, uint32_t start, bool is_closure) {
  OpenScope *open = arena_new(analysis->arena, OpenScope, 1), *outer = analysis->open;
  open->outer = outer;
  open->closure = is_closure ? open : outer->closure;
  open->receiver = is_closure && node->kind != NODE_ARROW ? open : outer->receiver;
  open->start = start;
  open->end = &open->scope.bindings;
  open->scope = (Scope){node, outer ? &outer->scope : NULL, .closure = &open->closure->scope};
  if (!is_closure) vec_push(analysis->arena, &open->closure->scope.blocks, &open->scope);
  analysis->open = open;
}

static void declare(Analysis *analysis, OpenScope *in, Name *name, Node *identifier,
                    BindingKind kind) {
  vec_push(analysis->arena, &in->declarations, (Declaration){name, identifier, kind});
}

static void declare_variable(Analysis *analysis, Name *name, Node *identifier) {
  OpenScope *open = analysis->open;
  const Node *declaration = declaration_of(identifier);
  BindingKind kind = declaration->kind == NODE_CATCH ? BINDING_CATCH : BINDING_PARAMETER;
  if (declaration->kind == NODE_DECLARATOR) {
    DeclarationKind keyword = declaration->parent->op;
    kind = keyword == DECLARE_LET ? BINDING_LET : BINDING_CONST;
    if (keyword == DECLARE_VAR) kind = BINDING_VAR;
  }
  declare(analysis, kind == BINDING_VAR ? open->closure : open, name, identifier, kind);
}

static void add_reference(Analysis *analysis, Name *name, Node *identifier) {
  Reference *reference = arena_alloc(analysis->arena, sizeof *reference);
  *reference = (Reference){name->waiting, identifier, analysis->open->scope.closure,
                           analysis->with_depth > 0};
  name->waiting = reference;
}

static void note_eval(Analysis *analysis, Node *call) {
  analysis->open->receiver->scope.uses_this = true;
  Scope *scope = analysis->open->scope.closure;
  for (; scope; scope = scope->outer ? scope->outer->closure : NULL) {
    vec_push(analysis->arena, &scope->evals, (Eval){call, &analysis->open->scope});
  }
}

static void enter_identifier(Analysis *analysis, Node *identifier) {
  NodeKind around = identifier->parent->kind;
  if (around == NODE_FUNCTION || (around == NODE_CLASS && identifier->index == CLASS_NAME)) return;
  Name *name = name_of(analysis, identifier);
  add_reference(analysis, name, identifier);
  if (identifier->flags & FLAG_BINDING) declare_variable(analysis, name, identifier);
  if (identifier->op != WORD_EVAL) return;
  const Node *callee = node_with_parentheses(identifier);
  if (callee->index == 0 && is_direct_eval(callee->parent)) note_eval(analysis, callee->parent);
}

static void enter_function(Analysis *analysis, Node *function) {
  Node *identifier = function->child[FUNCTION_NAME];
  if (function->flags & FLAG_DECLARATION) {
    if (function->parent->kind == NODE_IF) open_scope(analysis, function, function->start, false);
    declare(analysis, analysis->open, name_of(analysis, identifier), identifier, BINDING_FUNCTION);
  }
  open_scope(analysis, function, function->start, true);
}

static void enter_class(Analysis *analysis, Node *class) {
  Node *identifier = class->child[CLASS_NAME];
  if (!identifier) return;
  Name *name = name_of(analysis, identifier);
  if (class->flags & FLAG_DECLARATION) {
    declare(analysis, analysis->open, name, identifier, BINDING_LET);
  }
  open_scope(analysis, class, identifier->end, false);
  declare(analysis, analysis->open, name, identifier, BINDING_SELF);
}

static void enter(Analysis *analysis, Node *node) {
  Node *parent = node->parent;
  if (parent->kind == NODE_FIELD && node->index == MEMBER_VALUE) {
    open_scope(analysis, parent, node->start, true);
  }
  if (parent->kind == NODE_WITH && node->index == 1) analysis->with_depth++;
  switch (node->kind) {
    case NODE_IDENTIFIER: enter_identifier(analysis, node); break;
    case NODE_FUNCTION:
    case NODE_ARROW: enter_function(analysis, node); break;
    case NODE_CLASS: enter_class(analysis, node); break;
    case NODE_STATIC_BLOCK: open_scope(analysis, node, node->start, true); break;
    case NODE_BLOCK:
      if (!node_is_closure_body(node)) open_scope(analysis, node, node->start, false);
      break;
    case NODE_CASE:
      if (node->index == 1) open_scope(analysis, parent, node->start, false);
      break;
    case NODE_FOR:
    case NODE_FOR_IN:
    case NODE_FOR_OF:
    case NODE_CATCH: open_scope(analysis, node, node->start, false); break;
    case NODE_SUPER: analysis->open->receiver->scope.uses_super = true; break;
    case NODE_THIS: analysis->open->receiver->scope.uses_this = true; break;
    default: break;
  }
}

static bool waits_from(const Name *name, uint32_t start) {
  return name->waiting && name->waiting->identifier->start >= start;
}

static void claim_references(Binding *binding, Name *name, uint32_t start) {
  while (waits_from(name, start)) {
    Reference *reference = name->waiting;
    name->waiting = reference->next;
    reference->next = binding->references;
    binding->references = reference;
    binding->assigned |= (reference->identifier->flags & FLAG_ASSIGNED) != 0;
    Scope *outermost = NULL;
    for (Scope *closure = reference->closure; closure != binding->scope->closure;
         closure = closure->outer->closure) {
      outermost = closure;
    }
    reference->closure = outermost;
  }
}

static Binding *binding_in(const OpenScope *open, const Name *name) {
  return name->latest && name->latest->scope == &open->scope ? name->latest : NULL;
}

static Binding *add_binding(Analysis *analysis, OpenScope *open, Declaration declaration) {
  Name *name = declaration.name;
  Binding *binding = arena_new(analysis->arena, Binding, 1);
  *binding = (Binding){.name = name->text, declaration.kind, &open->scope, declaration.identifier};
  *open->end = name->latest = binding;
  open->end = &binding->next;
  // Parameters do not see what the body declares.
  bool in_body = node_is_function(open->scope.node) && open->closure == open &&
                 declaration.kind >= BINDING_VAR;
  claim_references(binding, name,
                   in_body ? open->scope.node->child[FUNCTION_BODY]->start : open->start);
  binding->redeclared = in_body && binding->kind < BINDING_LET && slice_is(name->text, "arguments");
  return binding;
}

static void bind_declarations(Analysis *analysis, OpenScope *open) {
  vec_each (declaration, &open->declarations) {
    Binding *earlier = binding_in(open, declaration->name);
    if (!earlier) {
      add_binding(analysis, open, *declaration);
    } else if (earlier->kind == BINDING_PARAMETER) {
      earlier->redeclared |= declaration->kind != BINDING_PARAMETER;
    } else {
      earlier->assigned = true;
    }
  }
}

static bool is_plain_function(const Binding *binding) {
  return binding->kind == BINDING_FUNCTION &&
         !(binding->identifier->parent->flags & (FLAG_GENERATOR | FLAG_ASYNC));
}

Binding *find_binding(Arena *arena, Scope *scope, Slice name) {
  OpenScope *closed = (OpenScope *)scope;
  if (!closed->by_name.count) {
    for (Binding *each = closed->scope.bindings; each; each = each->next) {
      map_put(arena, &closed->by_name, each->name, each);
    }
  }
  return map_get(&closed->by_name, name);
}

// ECMA-262, B.3.2: a function escapes its block if a `var` of its name could stand in its place.
// As in V8, a plain function of that name in an outer block is no obstacle.
static bool is_confined(Arena *arena, const Binding *function) {
  for (Scope *scope = function->scope->outer; scope != scope->closure; scope = scope->outer) {
    if (scope->node->kind == NODE_CATCH && scope->node->child[0] &&
        scope->node->child[0]->kind == NODE_IDENTIFIER) {
      continue;
    }
    const Binding *other = find_binding(arena, scope, function->name);
    if (other && !is_plain_function(other)) return true;
  }
  return false;
}

static void let_functions_escape(Analysis *analysis, OpenScope *closure) {
  vec_each (each, &closure->block_functions) {
    Binding *function = *each;
    Name *name = intern(analysis, function->name);
    Binding *outer = binding_in(closure, name);
    if (outer && outer->kind != BINDING_VAR && outer->kind != BINDING_FUNCTION) continue;
    if (is_confined(analysis->arena, function)) continue;
    if (!outer) {
      outer =
          add_binding(analysis, closure, (Declaration){name, function->identifier, BINDING_VAR});
    }
    function->escapes = outer->assigned = true;
  }
}

static void bind_implicit_names(Analysis *analysis, OpenScope *open) {
  Node *function = open->scope.node, *identifier = function->child[FUNCTION_NAME];
  Name *arguments = intern(analysis, slice_of("arguments"));
  if (waits_from(arguments, open->start)) {
    add_binding(analysis, open, (Declaration){arguments, NULL, BINDING_ARGUMENTS});
  }
  if (!identifier || function->flags & FLAG_DECLARATION) return;
  Name *name = name_of(analysis, identifier);
  if (waits_from(name, open->start)) {
    add_binding(analysis, open, (Declaration){name, identifier, BINDING_SELF});
  }
}

// Drops the blocks that declare nothing, too.
static void find_taken_names(Analysis *analysis, OpenScope *closure) {
  uint32_t kept = 0;
  vec_each (block, &closure->scope.blocks) {
    for (Binding *binding = (*block)->bindings; binding; binding = binding->next) {
      const Name *name = intern(analysis, binding->name);
      binding->name_is_taken = binding_in(closure, name) || waits_from(name, closure->start);
    }
    if ((*block)->bindings) closure->scope.blocks.items[kept++] = *block;
  }
  closure->scope.blocks.count = kept;
}

static void list_block_functions(Analysis *analysis, OpenScope *block) {
  if (block->closure->scope.node->flags & FLAG_STRICT) return;
  for (Binding *binding = block->scope.bindings; binding; binding = binding->next) {
    if (is_plain_function(binding))
      vec_push(analysis->arena, &block->closure->block_functions, binding);
  }
}

static void close_scope(Analysis *analysis) {
  OpenScope *open = analysis->open;
  bind_declarations(analysis, open);
  if (open->closure == open) {
    if (node_is_function(open->scope.node)) let_functions_escape(analysis, open);
    if (open->scope.node->kind == NODE_FUNCTION) bind_implicit_names(analysis, open);
    find_taken_names(analysis, open);
    vec_push(analysis->arena, &analysis->closures, &open->scope);
  } else {
    list_block_functions(analysis, open);
  }
  analysis->open = open->outer;
}

Closures analyse_scopes(Arena *arena, Slice source, Node *function) {
  Analysis analysis = {.arena = arena, .source = source};
  Walk walk = walk_start(function);
  open_scope(&analysis, function, function->start, true);
  for (walk_next(&walk); walk.node; walk_next(&walk)) {
    if (!walk.leaving) {
      enter(&analysis, walk.node);
      continue;
    }
    if (walk.node->kind == NODE_WITH) analysis.with_depth--;
    while (analysis.open && analysis.open->scope.node == walk.node) close_scope(&analysis);
  }
  return analysis.closures;
}
