// One walk. Each occurrence waits on a stack for its name; a scope, when it ends and all its
// declarations are known, claims the waiting occurrences that lie inside it.
#include "bind/scopes.h"

#include "bind/early_errors.h"
#include "bind/early_uses.h"
#include "bind/names.h"
#include "bind/plain.h"

// In the `marks` of the nodes that the walk is in. No rule's mark is that high while it is bound.
#define MARK_NOTABLE (1U << 31)
#define MARK_MAY_SUSPEND (1U << 29)

typedef struct {
  Name *name;
  Node *identifier;
  BindingKind kind;
} Declaration;

typedef Vec(Declaration) Declarations;

typedef struct {
  Scope *scope;
  uint32_t start;  // of the code that sees its bindings
  uint32_t first_declaration, first_block_function;
  uint32_t loop_depth;  // around it
  Binding **end;        // of the list of bindings
} OpenScope;

typedef struct {
  Unit *unit;
  Arena *arena;
  Slice source;
  Bindings result;
  Checker *checker;  // or NULL
  bool has_plain_names;
  Scope *scope;
  Vec(OpenScope) open;
  Declarations in_closures, in_blocks;  // stacks, of which each open scope has the top
  Vec(Binding *) block_functions;       // those that may escape their blocks
  uint32_t with_depth, loop_depth;
} Binder;

static Name *name_of(Binder *binder, const Node *identifier) {
  Slice source = binder->source;
  Names *names = &binder->result.names;
  if (identifier->flags & FLAG_ESCAPED)
    return intern_name(binder->arena, names, node_name(binder->arena, source, identifier));
  return intern_name_in(binder->arena, names, source, identifier->start, identifier->end);
}

static Scope *open_scope(Binder *binder, Node *node, uint32_t start, bool is_closure) {
  Scope *scope = arena_new(binder->arena, Scope, 1), *outer = binder->scope;
  scope->node = node;
  scope->outer = outer;
  scope->closure = is_closure ? scope : outer->closure;
  scope->receiver = is_closure && node->kind != NODE_ARROW ? scope : outer->receiver;
  bool is_in_class = node->kind == NODE_FIELD || node->kind == NODE_STATIC_BLOCK;
  scope->is_strict = is_closure ? is_in_class || node->flags & FLAG_STRICT : outer->is_strict;
  Declarations *stack = is_closure ? &binder->in_closures : &binder->in_blocks;
  vec_push(binder->arena, &binder->open,
           (OpenScope){scope, start, stack->count, binder->block_functions.count,
                       binder->loop_depth, &scope->bindings});
  if (is_closure) {
    binder->loop_depth = 0;
  } else {
    scope->repeats = binder->loop_depth > 0;
    vec_push(binder->arena, &scope->closure->blocks, scope);
  }
  node->data = scope;
  node->marks |= MARK_NOTABLE;
  return binder->scope = scope;
}

static void declare(Binder *binder, Name *name, Node *identifier, BindingKind kind) {
  bool in_closure = kind == BINDING_VAR || binder->scope == binder->scope->closure;
  Declarations *stack = in_closure ? &binder->in_closures : &binder->in_blocks;
  vec_push(binder->arena, stack, (Declaration){name, identifier, kind});
}

static BindingKind kind_declared_by(const Node *declaration) {
  switch (declaration->kind) {
    case NODE_CATCH: return BINDING_CATCH;
    case NODE_PARAMETERS: return BINDING_PARAMETER;
    case NODE_ENUM:
    case NODE_NAMESPACE: return BINDING_LET;
    case NODE_DECLARATOR:
      if (declaration->parent->op == DECLARE_VAR) return BINDING_VAR;
      return declaration->parent->op == DECLARE_LET ? BINDING_LET : BINDING_CONST;
    default: return BINDING_IMPORT;
  }
}

static Reference *new_reference(Binder *binder, Node *identifier) {
  Reference *reference = arena_alloc(binder->arena, sizeof *reference);
  *reference = (Reference){.identifier = identifier, .inside_with = binder->with_depth > 0};
  return identifier->data = reference;
}

static void note_eval(Binder *binder, Node *call) {
  call->marks |= MARK_NOTABLE;
  binder->scope->closure->uses |= USES_EVAL | USES_THIS;
  Scope *scope = binder->scope->closure;
  for (; scope; scope = scope->outer ? scope->outer->closure : NULL) {
    vec_push(binder->arena, &scope->evals, (Eval){call, binder->scope});
  }
}

static inline void enter_identifier(Binder *binder, Node *identifier) {
  enum { SOURCE_AHEAD = 1024 };
  __builtin_prefetch(binder->source.data + identifier->start + SOURCE_AHEAD);
  Name *name = name_of(binder, identifier);
  Reference *reference = new_reference(binder, identifier);
  reference->next = name->waiting;
  reference->closure = binder->scope->closure;
  name->waiting = reference;
  vec_push(binder->arena, &name->places, identifier->start);
  if (identifier->flags & FLAG_BINDING)
    declare(binder, name, identifier, kind_declared_by(declaration_of(identifier)));
  if (identifier->op == WORD_ARGUMENTS) binder->scope->closure->uses |= USES_ARGUMENTS;
  if (identifier->op != WORD_EVAL) return;
  const Node *callee = node_with_parentheses(identifier);
  if (callee->index == 0 && is_direct_eval(callee->parent)) note_eval(binder, callee->parent);
}

static void enter_function(Binder *binder, Node *function) {
  Node *identifier = function->child[FUNCTION_NAME];
  if (identifier) new_reference(binder, identifier);
  if (identifier && function->flags & FLAG_DECLARATION) {
    if (function->flags & (FLAG_ASYNC | FLAG_GENERATOR) && binder->scope != binder->scope->closure)
      vec_push(binder->arena, &binder->scope->closure->suspending_in_blocks, function);
    if (function->parent->kind == NODE_IF) open_scope(binder, function, function->start, false);
    declare(binder, name_of(binder, identifier), identifier, BINDING_FUNCTION);
  }
  open_scope(binder, function, function->start, true)->has_simple_parameters =
      has_simple_parameters(function);
}

static void enter_class(Binder *binder, Node *class) {
  Node *identifier = class->child[CLASS_NAME];
  if (!identifier) return;
  Name *name = name_of(binder, identifier);
  new_reference(binder, identifier);
  if (class->flags & FLAG_DECLARATION) declare(binder, name, identifier, BINDING_LET);
  open_scope(binder, class, identifier->end, false)->is_strict = true;
  declare(binder, name, identifier, BINDING_SELF);
}

static bool is_lexical_declaration(const Node *node) {
  if (node->kind == NODE_VARIABLES) return node->op != DECLARE_VAR;
  return node->kind == NODE_LABELLED || node->flags & FLAG_DECLARATION || node_is_container(node);
}

static bool declares_lexically(const Node *list) {
  node_each_child (child, list) {
    if (child->kind == NODE_CASE ? declares_lexically(child) : is_lexical_declaration(child))
      return true;
  }
  return false;
}

static void note_await(Binder *binder, Node *node) {
  Scope *closure = binder->scope->closure;
  if (!closure->first_await) closure->first_await = node;
  closure->suspensions++;
}

static void enter_loop(Binder *binder, Node *loop) {
  binder->loop_depth++;
  if (loop->flags & FLAG_ASYNC) note_await(binder, loop);
  const Node *head = loop->kind <= NODE_FOR_OF ? loop->child[0] : NULL;
  if (head && head->kind == NODE_VARIABLES && head->op != DECLARE_VAR)
    open_scope(binder, loop, loop->start, false);
}

static void enter_construct(Binder *binder, Node *node) {
  Node *parent = node->parent;
  uint8_t *uses = &binder->scope->closure->uses;
  switch (node->kind) {
    case NODE_FUNCTION:
    case NODE_ARROW: enter_function(binder, node); break;
    case NODE_CLASS: enter_class(binder, node); break;
    case NODE_STATIC_BLOCK: open_scope(binder, node, node->start, true); break;
    case NODE_BLOCK:
      if (!node_is_closure_body(node) && declares_lexically(node))
        open_scope(binder, node, node->start, false);
      break;
    case NODE_CASE:
      if (node->index == 1 && declares_lexically(parent))
        open_scope(binder, parent, node->start, false);
      break;
    case NODE_FOR:
    case NODE_FOR_IN:
    case NODE_FOR_OF:
    case NODE_WHILE:
    case NODE_DO_WHILE: enter_loop(binder, node); break;
    case NODE_CATCH:
      if (node->child[0]) open_scope(binder, node, node->start, false);
      break;
    case NODE_VARIABLES:
      binder->scope->closure->has_resources |= node->op >= DECLARE_USING;
      if (node->op == DECLARE_AWAIT_USING) note_await(binder, node);
      break;
    case NODE_AWAIT: note_await(binder, node); break;
    case NODE_YIELD: binder->scope->closure->suspensions++; break;
    case NODE_SUPER:
      *uses |= parent->kind == NODE_CALL ? USES_SUPER_CALL : USES_SUPER_PROPERTY;
      break;
    case NODE_THIS: *uses |= USES_THIS; break;
    case NODE_NEW_TARGET: *uses |= USES_NEW_TARGET; break;
    default: break;
  }
}

static void report_twice(Binder *binder, const Binding *binding, const Node *other) {
  const Node *later = other->start > binding->identifier->start ? other : binding->identifier;
  const char *format =
      later->parent->kind != NODE_FUNCTION && declaration_of((Node *)later)->kind == NODE_PARAMETERS
          ? "duplicate parameter `%.*s`"
          : "`%.*s` is already declared";
  unit_error(binder->unit, later->start, later->end, NULL, format, SLICE_ARG(binding->name));
}

static bool is_plain_catch(const Node *node) {
  return node->kind == NODE_CATCH && node->child[0]->kind == NODE_IDENTIFIER;
}

static bool waits_from(const Name *name, uint32_t start) {
  return name->waiting && name->waiting->identifier->start >= start;
}

static void claim_references(Binder *binder, Binding *binding, Name *name, uint32_t start) {
  const Scope *scope = binding->scope;
  Node *passing = NULL;
  while (waits_from(name, start)) {
    Reference *reference = name->waiting;
    name->waiting = reference->next;
    reference->next = binding->references;
    reference->binding = binding;
    binding->references = reference;
    Scope *outermost = NULL;
    for (Scope *at = reference->closure; at != scope->closure; at = at->outer->closure)
      outermost = at;
    reference->closure = outermost;
    Node *identifier = reference->identifier;
    bool is_assigned = identifier->flags & FLAG_ASSIGNED;
    binding->captured |= outermost != NULL;
    binding->assigned_in_closure |= is_assigned && outermost;
    binding->assigned |= is_assigned;
    if (!(identifier->flags & FLAG_BINDING) || identifier == binding->identifier) continue;
    binding->assigned = true;
    if (scope == scope->closure || kind_declared_by(declaration_of(identifier)) != BINDING_VAR)
      continue;
    if (!is_plain_catch(scope->node)) report_twice(binder, binding, identifier);
    passing = identifier;
  }
  // In `catch (e) { var e; }`, the `var` goes on through the blocks around, which may forbid it.
  if (!passing || !is_plain_catch(scope->node)) return;
  Reference *reference = arena_alloc(binder->arena, sizeof *reference);
  *reference = (Reference){name->waiting, passing, .closure = scope->closure};
  name->waiting = reference;
}

static Binding *binding_in(const Scope *scope, const Name *name) {
  return name->latest && name->latest->scope == scope ? name->latest : NULL;
}

static Binding *add_binding(Binder *binder, Declaration declaration) {
  OpenScope *open = &vec_last(&binder->open);
  Scope *scope = open->scope;
  Name *name = declaration.name;
  Binding *binding = arena_alloc(binder->arena, sizeof *binding);
  *binding = (Binding){NULL, name->text, scope, declaration.identifier, .kind = declaration.kind};
  *open->end = name->latest = binding;
  open->end = &binding->next;
  // Parameters do not see what the body declares.
  bool in_body =
      node_is_function(scope->node) && scope->closure == scope && declaration.kind >= BINDING_VAR;
  claim_references(binder, binding, name,
                   in_body ? scope->node->child[FUNCTION_BODY]->start : open->start);
  Word word = declaration.identifier ? declaration.identifier->op : WORD_NONE;
  binding->redeclared = in_body && binding->kind < BINDING_LET && word == WORD_ARGUMENTS;
  scope->closure->declares_special_name |= word == WORD_ARGUMENTS || word == WORD_YIELD;
  note_order_of_uses(binding);
  return binding;
}

static bool is_plain_function(const Node *identifier) {
  const Node *function = identifier->parent;
  return function->kind == NODE_FUNCTION && !(function->flags & (FLAG_GENERATOR | FLAG_ASYNC));
}

static bool is_like_var(const Scope *scope, BindingKind kind) {
  if (kind != BINDING_FUNCTION) return kind == BINDING_VAR || kind == BINDING_PARAMETER;
  return scope == scope->closure && (scope->outer || !(scope->node->flags & FLAG_MODULE));
}

static bool may_repeat(const Binding *earlier, const Declaration *declaration) {
  const Scope *scope = earlier->scope;
  const Node *owner = scope->node;
  if (declaration->kind == BINDING_PARAMETER) {
    return owner->kind == NODE_FUNCTION && !scope->is_strict && !node_is_method_value(owner) &&
           scope->has_simple_parameters;
  }
  if (is_like_var(scope, earlier->kind) && is_like_var(scope, declaration->kind)) return true;
  return scope != scope->closure && !scope->is_strict && is_plain_function(earlier->identifier) &&
         is_plain_function(declaration->identifier);
}

// TypeScript merges an enum or a namespace with others of its name, and an import may be a type.
static bool may_merge(const Binding *earlier, const Declaration *declaration) {
  if ((earlier->kind == BINDING_IMPORT) != (declaration->kind == BINDING_IMPORT)) return true;
  const Node *first = earlier->identifier->parent, *second = declaration->identifier->parent;
  return (node_is_container(first) || first->flags & FLAG_DECLARATION) &&
         (second->kind == NODE_NAMESPACE ||
          (node_is_container(first) &&
           (second->kind == NODE_ENUM || second->kind == NODE_FUNCTION)));
}

static void bind_declaration(Binder *binder, const Declaration *declaration) {
  Binding *binding = binding_in(binder->scope, declaration->name);
  if (!binding) {
    binding = add_binding(binder, *declaration);
  } else if (is_typescript(binder->unit) && may_merge(binding, declaration)) {
    binding->redeclared = true;
  } else if (!may_repeat(binding, declaration)) {
    report_twice(binder, binding, declaration->identifier);
  } else if (binding->kind == BINDING_PARAMETER) {
    binding->redeclared |= declaration->kind != BINDING_PARAMETER;
  } else {
    binding->assigned = true;
  }
  Node *identifier = declaration->identifier;
  Reference *reference = identifier->data;
  // A class declaration's name stands for the outer of its two bindings, which is bound last.
  if (!reference->binding || identifier->parent->kind == NODE_CLASS) reference->binding = binding;
  if (declaration->kind == BINDING_FUNCTION) binding->function = identifier->parent;
}

// ECMA-262, B.3.2: a function escapes its block if a `var` of its name could stand in its place.
// As in V8, a plain function of that name in an outer block is no obstacle.
static bool is_confined(Arena *arena, const Binding *function) {
  for (Scope *scope = function->scope->outer; scope != scope->closure; scope = scope->outer) {
    const Binding *other = find_binding(arena, scope, function->name);
    if (other && !is_plain_catch(scope->node) && !is_plain_function(other->identifier)) return true;
  }
  return false;
}

static void let_functions_escape(Binder *binder, uint32_t first) {
  for (uint32_t i = first; i < binder->block_functions.count; i++) {
    Binding *function = binder->block_functions.items[i];
    Name *name = intern_name(binder->arena, &binder->result.names, function->name);
    Binding *outer = binding_in(binder->scope, name);
    bool is_barred = outer && outer->kind != BINDING_VAR && outer->kind != BINDING_FUNCTION;
    if (is_barred || is_confined(binder->arena, function)) {
      function->is_confined = true;
      continue;
    }
    const Scope *scope = binder->scope;
    bool is_wanted =
        outer || !scope->outer || scope->evals.count || waits_from(name, scope->node->start);
    if (!is_wanted) continue;
    if (!outer) outer = add_binding(binder, (Declaration){name, function->identifier, BINDING_VAR});
    function->escapes = outer->assigned = true;
  }
  binder->block_functions.count = first;
}

static void bind_implicit_names(Binder *binder, const Scope *scope, uint32_t start) {
  Node *function = scope->node, *identifier = function->child[FUNCTION_NAME];
  Name *arguments = scope->uses & USES_ARGUMENTS
                        ? intern_name(binder->arena, &binder->result.names, slice_of("arguments"))
                        : NULL;
  if (arguments && waits_from(arguments, start))
    add_binding(binder, (Declaration){arguments, NULL, BINDING_ARGUMENTS});
  if (!identifier || function->flags & FLAG_DECLARATION) return;
  Name *name = name_of(binder, identifier);
  if (!waits_from(name, start)) return;
  Binding *self = add_binding(binder, (Declaration){name, identifier, BINDING_SELF});
  ((Reference *)identifier->data)->binding = self;
}

// Drops the blocks that declare nothing, too.
static void find_taken_names(Binder *binder, Scope *closure, uint32_t start) {
  uint32_t kept = 0;
  vec_each (block, &closure->blocks) {
    for (Binding *binding = (*block)->bindings; binding; binding = binding->next) {
      const Name *name = name_of(binder, binding->identifier);
      binding->name_is_taken = binding_in(closure, name) || waits_from(name, start);
    }
    if ((*block)->bindings) closure->blocks.items[kept++] = *block;
  }
  closure->blocks.count = kept;
}

static void close_closure(Binder *binder, Scope *scope, OpenScope open) {
  let_functions_escape(binder, open.first_block_function);
  if (scope->node->kind == NODE_FUNCTION) bind_implicit_names(binder, scope, open.start);
  find_taken_names(binder, scope, open.start);
  if (scope->node->kind == NODE_ARROW) scope->outer->closure->uses |= scope->uses;
  binder->loop_depth = open.loop_depth;
}

static void close_block(Binder *binder, Scope *scope) {
  // The block of a `catch` may not declare the parameter again.
  Scope *clause_block = scope->node->kind == NODE_CATCH ? scope->node->child[1]->data : NULL;
  for (Binding *binding = scope->bindings; binding; binding = binding->next) {
    const Binding *twin =
        clause_block ? find_binding(binder->arena, clause_block, binding->name) : NULL;
    if (twin) report_twice(binder, binding, twin->identifier);
    if (!scope->is_strict && binding->kind == BINDING_FUNCTION &&
        is_plain_function(binding->identifier))
      vec_push(binder->arena, &binder->block_functions, binding);
  }
}

static void close_scope(Binder *binder) {
  OpenScope open = vec_last(&binder->open);
  Scope *scope = open.scope;
  bool is_closure = scope == scope->closure;
  Declarations *stack = is_closure ? &binder->in_closures : &binder->in_blocks;
  for (uint32_t i = open.first_declaration; i < stack->count; i++)
    bind_declaration(binder, &stack->items[i]);
  stack->count = open.first_declaration;
  if (is_closure) {
    close_closure(binder, scope, open);
  } else {
    close_block(binder, scope);
  }
  binder->open.count--;
  binder->scope = scope->outer;
}

static bool has_astral_character(Slice source) {
  unsigned char highest = 0;
  for (uint32_t at = 0; at < source.length; at++) {
    if ((unsigned char)source.data[at] > highest) highest = (unsigned char)source.data[at];
  }
  return highest >= 0xF0;
}

// Whether the place of a child of `parent` can give it a meaning, whatever its kind.
static inline bool has_special_children(const Node *parent) {
  static const bool KINDS[UINT8_MAX + 1] = {
      [NODE_WITH] = true,  [NODE_NAMESPACE] = true, [NODE_FUNCTION] = true,     [NODE_ARROW] = true,
      [NODE_CLASS] = true, [NODE_FIELD] = true,     [NODE_STATIC_BLOCK] = true,
  };
  return KINDS[parent->kind];
}

// Such as a function's parameters, or a class's name.
static void enter_special_child(Binder *binder, Node *node) {
  Node *parent = node->parent;
  if (node_is_field_value(node) || (parent->kind == NODE_NAMESPACE && node->index == 1))
    open_scope(binder, parent, node->start, true);
  if (parent->kind == NODE_WITH && node->index == 1) binder->with_depth++;
  bool is_own_name =
      parent->kind == NODE_FUNCTION || (parent->kind == NODE_CLASS && node->index == CLASS_NAME);
  if (node->kind == NODE_IDENTIFIER && !is_own_name) enter_identifier(binder, node);
}

NEVER_INLINE void enter_notable(Binder *binder, Node *node) {
  Bindings *result = &binder->result;
  node->marks |= MARK_NOTABLE;
  enter_construct(binder, node);
  if (!binder->checker) return;
  check_on_entering(binder->checker, node);
  if (node_is_closure(node) || node->kind == NODE_CLASS_BODY || node_is_field_value(node))
    vec_push(binder->arena, &result->openings, (Opening){node, result->notable.count});
}

static inline void enter(Binder *binder, Node *node, const Node *parent) {
  Slice source = binder->source;
  if (has_special_children(parent)) {
    enter_special_child(binder, node);
    enter_notable(binder, node);
  } else if (node->kind == NODE_IDENTIFIER) {
    enter_identifier(binder, node);
    if (!is_plain_identifier(source, node, binder->has_plain_names)) enter_notable(binder, node);
  } else if (is_plain_operation(node, binder->has_plain_names)) {
    return;
  } else if (!is_plain(source, node, binder->scope->closure->node)) {
    enter_notable(binder, node);
  } else if ((node->kind == NODE_BLOCK) | (node->kind == NODE_THIS)) {
    enter_construct(binder, node);
  }
}

// The rules for a suspension also concern all that holds it.
static bool may_suspend(const Node *node) {
  return node->marks & MARK_MAY_SUSPEND || node->kind == NODE_AWAIT || node->kind == NODE_YIELD ||
         (node->kind == NODE_FOR_OF && node->flags & FLAG_ASYNC) ||
         (node->kind == NODE_VARIABLES && node->op == DECLARE_AWAIT_USING) ||
         node->kind == NODE_RETURN;
}

NEVER_INLINE void leave_notable(Binder *binder, Node *node) {
  if (may_suspend(node) && !node_is_function(node))
    node->parent->marks |= MARK_NOTABLE | MARK_MAY_SUSPEND;
  node->marks &= ~(MARK_NOTABLE | MARK_MAY_SUSPEND);
  binder->with_depth -= node->kind == NODE_WITH;
  binder->loop_depth -= node_is_loop(node);
  if (binder->checker) {
    check_on_leaving(binder->checker, node);
    vec_push(binder->arena, &binder->result.notable, node);
  }
  while (binder->scope->node == node) close_scope(binder);
}

// A Walk, written out: its bookkeeping would be a third of the work.
static void bind_children(Binder *binder, Node *program) {
  // The host's rules look at every node.
  uint32_t on_all = binder->unit->options->helpers == UNWAIT_HELPERS_NATIVE ? MARK_NOTABLE : 0;
  Node *parent = program;
  for (uint32_t index = 0;;) {
    Node *node = parent;
    if (index < parent->count) {
      node = parent->child[index++];
      if (!node) continue;
      prefetch_nodes_after(node);
      enter(binder, node, parent);
      if (node->count) {
        parent = node;
        index = 0;
        continue;
      }
    } else if (node == program) {
      return;
    } else {
      parent = node->parent;
      index = node->index + 1;
    }
    if ((node->marks | on_all) & MARK_NOTABLE) leave_notable(binder, node);
  }
}

static Bindings bind(Unit *unit, Node *program, Checker *checker, bool is_hollow) {
  Binder binder = {.unit = unit, .arena = unit->arena, .source = unit->source, .checker = checker};
  // Room that is never used costs no pages, and growing into it would.
  enum { BYTES_PER_NOTABLE = 16 };
  size_t expected = checker && !is_hollow ? unit->source.length / BYTES_PER_NOTABLE : 0;
  vec_reserve(unit->arena, &binder.result.notable, expected);
  arena_expect(unit->arena, expected * BYTES_PER_NOTABLE / 2);
  binder.result.names = new_names(unit->arena);
  binder.has_plain_names =
      !(unit->lacking & FEATURE(ASTRAL_NAMES)) || !has_astral_character(unit->source);
  binder.result.top = open_scope(&binder, program, 0, true);
  bind_children(&binder, program);
  program->marks &= ~(MARK_NOTABLE | MARK_MAY_SUSPEND);
  close_scope(&binder);
  return binder.result;
}

Bindings bind_program(Unit *unit, Node *program) {
  return bind(unit, program, NULL, false);
}

Bindings bind_and_check(Unit *unit, Node *program, bool skimmed) {
  Checker *checker = start_checking(unit, program, skimmed);
  Bindings bindings = bind(unit, program, checker, skimmed);
  finish_checking(checker, program);
  return bindings;
}
