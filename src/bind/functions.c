#include "bind/functions.h"

#include "syntax/lexical.h"

typedef struct {
  Unit *unit;
  Function *function;
  ProgramFacts facts;
  Nodes yield_variables;  // in the current outermost async function
  Vec(uint32_t) suspensions_before;
} Analysis;

static bool is_super_call(const Node *node) {
  return node->kind == NODE_CALL && node->child[0]->kind == NODE_SUPER;
}

// Only a `super()` that begins a statement of the constructor itself is sure to have run.
static uint32_t find_this_ready(const Node *function) {
  if (!node_is_derived_constructor(function)) return 0;
  node_each_child (statement, function->child[FUNCTION_BODY]) {
    if (statement->kind != NODE_EXPRESSION_STATEMENT) continue;
    const Node *first = statement->child[0];
    if (first->kind == NODE_SEQUENCE) first = first->child[0];
    if (is_super_call(first)) return first->end;
  }
  return UINT32_MAX;
}

static void note_declaration(const Node *declaration) {
  Node *scope = declaration->parent;
  if (scope->kind == NODE_EXPORT || scope->kind == NODE_EXPORT_DEFAULT ||
      scope->kind == NODE_CASE) {
    scope = scope->parent;
  }
  scope->marks |= MARK_DECLARES_WRAPPED;
}

static void add_function(Analysis *analysis, Node *node, Function *outer) {
  Function *function = arena_new(analysis->unit->arena, Function, 1);
  bool is_arrow = node->kind == NODE_ARROW, is_async = node->flags & FLAG_ASYNC;
  *function = (Function){node, outer, .owner = is_arrow ? outer->owner : function};
  node->data = function;
  function->this_ready = find_this_ready(node);
  if (outer) function->async_root = outer->async_root;
  if (is_async && !function->async_root) function->async_root = function;
  if (is_arrow) function->async_arrow = outer->async_arrow;
  if (is_arrow && is_async && !function->async_arrow) {
    function->async_arrow = function;
    function->precedes_super = node->start < function->owner->this_ready;
  }
  if (is_async || (node->flags & FLAG_GENERATOR && lowers_plain_generators(analysis->unit))) {
    node->marks |= MARK_WRAPPED;
    if (node->flags & FLAG_DECLARATION) note_declaration(node);
  }
  analysis->facts.has_async_function |= is_async;
  analysis->facts.has_async_iteration |= is_async && node->flags & FLAG_GENERATOR;
}

static void note_use(Function *function, Use use) {
  if (use == USES_SUPER_PROPERTY) function->owner->uses |= use;
  Function *arrow = function->async_arrow;
  if (arrow && (use != USES_EARLY_THIS || arrow->precedes_super)) arrow->uses |= use;
}

static void note_await(Analysis *analysis, Node *node) {
  Function *function = analysis->function;
  if (!function->first_await) function->first_await = node;
  function->suspensions++;
}

// It would be the generator function, not the wrapper.
static void refuse_callee(Analysis *analysis, const Node *arguments) {
  const Node *owner = analysis->function->owner->node, *member = arguments->parent;
  if (!(owner->marks & MARK_WRAPPED) || owner->flags & FLAG_STRICT || member->kind != NODE_MEMBER)
    return;
  Slice source = analysis->unit->source;
  if (slice_is(node_text(source, member->child[1]), "callee") &&
      slice_is(node_text(source, arguments), "arguments")) {
    unit_error(analysis->unit, member->start, member->end, "give the function a name, and use that",
               "cannot lower `arguments.callee`");
  }
}

static void note_name(Analysis *analysis, Node *node) {
  Function *function = analysis->function;
  if (!function->async_root) return;
  const Node *parent = node->parent;
  if (parent == function->node && node->index == FUNCTION_NAME && parent->kind == NODE_FUNCTION &&
      (parent->flags & FLAG_DECLARATION || function == function->async_root)) {
    function = function->outer;
  }
  Slice name = node_name(analysis->unit->arena, analysis->unit->source, node);
  if (function->async_root && slice_is(name, "yield")) {
    node->marks |= MARK_YIELD;
    if (node->kind == NODE_IDENTIFIER)
      vec_push(analysis->unit->arena, &analysis->yield_variables, node);
  } else if (function->async_arrow && node->kind == NODE_IDENTIFIER &&
             slice_is(name, "arguments")) {
    node->marks |= MARK_ARGUMENTS;
    note_use(function, USES_ARGUMENTS);
    function->async_arrow->declares_arguments |= (node->flags & FLAG_BINDING) != 0;
    function->async_arrow->assigns_arguments |= (node->flags & FLAG_ASSIGNED) != 0;
  }
}

static void note_eval(Analysis *analysis, Node *call) {
  Function *function = analysis->function;
  for (Function *each = function; each && !each->has_eval; each = each->outer)
    each->has_eval = true;
  Slice text = node_text(analysis->unit->source, call);
  bool has_super = has_word(text, slice_of("super"));
  if (has_super) function->owner->lexical_eval = call;
  if (function->async_arrow && (has_super || may_name(text, slice_of("arguments")) ||
                                slice_find(text, 0, slice_of("new.target")) < text.length)) {
    function->async_arrow->lexical_eval = call;
  }
}

static void note_resources(Analysis *analysis, Node *declaration) {
  declaration->parent->marks |= MARK_RESOURCES;
  if (declaration->op == DECLARE_AWAIT_USING) {
    declaration->parent->marks |= MARK_ASYNC_RESOURCES;
    note_await(analysis, declaration);
  }
}

static const Node *enclosing_function(const Node *node) {
  while (node->parent && !node_is_function(node)) node = node->parent;
  return node;
}

// The node throughout which `binding` is visible. In sloppy code a plain function declared in a
// block is visible like a `var`.
static const Node *scope_of(const Node *binding) {
  const Node *node = binding->parent;
  if (node->kind == NODE_FUNCTION) {
    if (!(node->flags & FLAG_DECLARATION)) return node;
    if (!(node->flags & (FLAG_ASYNC | FLAG_GENERATOR))) return enclosing_function(node->parent);
  }
  while (node->kind != NODE_VARIABLES && node->kind != NODE_CATCH && !node_is_function(node)) {
    node = node->parent;
  }
  if (node->kind == NODE_VARIABLES && node->op == DECLARE_VAR) return enclosing_function(node);
  if (node->kind != NODE_VARIABLES && binding->parent != node) return node;
  if (node->kind == NODE_CATCH) return node;
  return node->parent->kind == NODE_CASE ? node->parent->parent : node->parent;
}

static void resolve_yield_variables(Analysis *analysis, Function *root) {
  enum { MARK_DECLARES_YIELD = 1 << 30 };
  vec_each (variable, &analysis->yield_variables) {
    if ((*variable)->flags & FLAG_BINDING)
      ((Node *)scope_of(*variable))->marks |= MARK_DECLARES_YIELD;
  }
  vec_each (variable, &analysis->yield_variables) {
    const Node *scope = *variable;
    while (scope != root->node && !(scope->marks & MARK_DECLARES_YIELD)) scope = scope->parent;
    if (scope->marks & MARK_DECLARES_YIELD) continue;
    (*variable)->marks |= MARK_OUTER_YIELD;
    root->uses |= USES_OUTER_YIELD;
  }
  analysis->yield_variables.count = 0;
}

static bool is_in_loop_head(const Node *node) {
  return node->index <= 1 && node->parent->kind == NODE_FOR_OF;
}

static void note_spread(const Node *spread) {
  const Node *object = spread->parent;
  for (uint32_t i = spread->index; object->kind == NODE_OBJECT && i-- > 0;) {
    if (object->child[i]->marks & MARK_BEFORE_SPREAD) break;
    object->child[i]->marks |= MARK_BEFORE_SPREAD;
  }
}

static void enter(Analysis *analysis, Node *node) {
  Function *function = analysis->function;
  switch (node->kind) {
    case NODE_IDENTIFIER:
      note_name(analysis, node);
      refuse_callee(analysis, node);
      break;
    case NODE_THIS: note_use(function, USES_EARLY_THIS); break;
    case NODE_NEW_TARGET: note_use(function, USES_NEW_TARGET); break;
    case NODE_SUPER:
      note_use(function, is_super_call(node->parent) ? USES_SUPER_CALL : USES_SUPER_PROPERTY);
      break;
    case NODE_LABELLED:
    case NODE_BREAK:
    case NODE_CONTINUE:
      if (node->count && node->child[0]) note_name(analysis, node->child[0]);
      break;
    case NODE_CALL:
      if (is_direct_eval(node)) note_eval(analysis, node);
      break;
    case NODE_SPREAD: note_spread(node); break;
    case NODE_AWAIT: note_await(analysis, node); break;
    case NODE_YIELD: function->suspensions++; break;
    case NODE_FOR_OF:
      analysis->facts.has_async_iteration |= (node->flags & FLAG_ASYNC) != 0;
      if (node->flags & FLAG_ASYNC) note_await(analysis, node);
      break;
    case NODE_VARIABLES:
      if (node->op >= DECLARE_USING) note_resources(analysis, node);
      break;
    case NODE_EXPORT:
    case NODE_EXPORT_DEFAULT:
    case NODE_EXPORT_LIST: analysis->facts.has_export = true; break;
    default: break;
  }
}

static void watch_loop_head(Analysis *analysis, const Walk *walk) {
  uint32_t suspensions = analysis->function->suspensions;
  if (!walk->leaving) {
    vec_push(analysis->unit->arena, &analysis->suspensions_before, suspensions);
  } else if (analysis->suspensions_before.count &&
             vec_pop(&analysis->suspensions_before) != suspensions) {
    walk->node->parent->marks |=
        walk->node->index ? MARK_SUSPENDING_SUBJECT : MARK_SUSPENDING_TARGET;
  }
}

ProgramFacts analyse_functions(Unit *unit, Node *program) {
  Analysis analysis = {.unit = unit};
  add_function(&analysis, program, NULL);
  analysis.function = analysis.facts.top = program->data;
  Walk walk = walk_start(program);
  for (walk_next(&walk); walk.node != program; walk_next(&walk)) {
    Node *node = walk.node;
    if (!walk.leaving && is_in_loop_head(node)) watch_loop_head(&analysis, &walk);
    if (!walk.leaving && opens_function(node)) {
      bool is_field_value = node->parent->kind == NODE_FIELD && node->index == MEMBER_VALUE;
      add_function(&analysis, node, is_field_value ? node->parent->data : analysis.function);
    }
    if (walk.leaving && node->data && node->data == analysis.function->async_root) {
      resolve_yield_variables(&analysis, node->data);
    }
    analysis.function = function_after_step(analysis.function, &walk);
    if (!walk.leaving) enter(&analysis, node);
    if (walk.leaving && is_in_loop_head(node)) watch_loop_head(&analysis, &walk);
  }
  return analysis.facts;
}
