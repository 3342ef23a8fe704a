// The variables of split scopes become `var`s of the function around the machine.
//
// - One whose name is taken there is renamed.
// - One that may be used before its declaration starts as `$unset()`, and those uses check it.
// - One that a closure captures in a loop is handed to the closure by value, or, if it may change
//   after that, lives in a box that each turn makes anew.
#include "lower/machine/lowering.h"

typedef struct {
  Lowering *lowering;
  uint32_t renamings;
  Map holders;  // of the current machine: the last block's variable to keep each name
} Planner;

static bool is_within(const Node *node, const Node *part) {
  return part && node->start >= part->start && node->end <= part->end;
}

// The update of a `for` loop writes the next turn's copy, which no closure has seen yet.
static bool needs_box(const Binding *binding) {
  const Node *loop = binding->scope->node, *update = loop->kind == NODE_FOR ? loop->child[2] : NULL;
  uint32_t from = ready_at(binding), until = ready_until(binding);
  if (binding->kind == BINDING_FUNCTION) from = loop->start + 1;
  for (const Reference *use = binding->references; use; use = use->next) {
    bool in_update = is_within(use->identifier, update);
    if (use->identifier->flags & FLAG_ASSIGNED && !in_update) return true;
    if (use->closure && (in_update || created_at(use) < from || created_at(use) >= until))
      return true;
  }
  return false;
}

static bool is_property_value(const Node *node) {
  return node->parent->kind == NODE_PROPERTY && node->index == 1 &&
         node->parent->parent->kind == NODE_OBJECT;
}

Node *capturing_expression(Node *closure) {
  Node *node = closure;
  if (node->kind == NODE_FUNCTION && node_is_method_value(node)) node = node->parent;
  if (!node_is_function(node)) node = node->parent;
  if (node->kind == NODE_CLASS_BODY) node = node->parent;
  if (node->kind == NODE_OBJECT || !is_property_value(node_with_parentheses(node))) return node;
  Node *object = node_with_parentheses(node)->parent->parent;
  return node->kind == NODE_CLASS && suspends(object) ? node : object;
}

static void capture(Lowering *lowering, Variable *variable, Node *closure) {
  Node *node = capturing_expression(closure);
  Note *note = note_of(lowering, node);
  if (note->captures.count && vec_last(&note->captures) == variable) return;
  vec_push(lowering->arena, &note->captures, variable);
  mark_edited(node);
  keep_name(node);
}

bool is_per_turn(const Binding *binding) {
  return binding->scope != binding->scope->closure && has_mark(binding->scope->node, MARK_IN_LOOP);
}

// Whether the variable of this name at the top of the function has given the name up.
static bool is_name_freed(Lowering *lowering, const Binding *binding) {
  Node *body = binding->scope->closure->node->child[FUNCTION_BODY];
  const Variable *outer = variable_of(lowering, body, binding->identifier);
  return outer && outer->renamed;
}

static bool can_keep_name(Planner *planner, Variable *variable, Sight sight) {
  const Binding *binding = variable->binding;
  if (slice_is(binding->name, "arguments")) return false;
  if (sight & SIGHT_HIDDEN || (sight && binding->kind == BINDING_CONST)) return false;
  if (is_kept_constant(binding)) return false;
  if (binding->scope == binding->scope->closure) return true;
  if (binding->name_is_taken && !(sight && is_name_freed(planner->lowering, binding))) return false;
  const Variable *holder = map_get(&planner->holders, binding->name);
  if (holder && (holder->captured || variable->captured ||
                 holder->binding->scope->node->end > binding->scope->node->start)) {
    return false;
  }
  variable->shared = holder != NULL;
  map_put(planner->lowering->arena, &planner->holders, binding->name, variable);
  return true;
}

// `x = function () {}` names the function, but only while its target is printed as plain `x`.
static void keep_assigned_name(const Node *identifier) {
  const Node *around = identifier->parent;
  bool assigns = around->kind == NODE_DECLARATOR || around->kind == NODE_DEFAULT ||
                 (around->kind == NODE_ASSIGN && (around->op == OP_NONE || around->op >= OP_AND));
  if (assigns && identifier->index == 0 && around->child[1]) keep_name(around->child[1]);
}

static void edit_references(Lowering *lowering, Variable *variable, bool per_turn) {
  const Binding *binding = variable->binding;
  const Node *function = binding->scope->closure->node;
  for (const Reference *use = binding->references; use; use = use->next) {
    Node *identifier = use->identifier;
    if (identifier->start < function->child[FUNCTION_BODY]->start) continue;
    if (per_turn && use->closure) capture(lowering, variable, use->closure->node);
    bool checked = has_mark(identifier, MARK_MAY_BE_UNSET) ||
                   (binding->kind == BINDING_CONST && identifier->flags & FLAG_ASSIGNED);
    if (!checked && !variable->renamed && !variable->boxed) continue;
    if (use->inside_with && !slice_is(binding->name, "arguments")) {
      refuse(lowering, identifier, "this block-scoped variable inside `with`",
             "declare it with `var`, or use the generator form");
    }
    note_of(lowering, identifier)->variables = variable;
    mark_edited(identifier);
    keep_assigned_name(identifier);
  }
}

static Variable *hoist(Planner *planner, const Binding *binding) {
  Lowering *lowering = planner->lowering;
  Variable *variable = arena_new(lowering->arena, Variable, 1);
  *variable = (Variable){.binding = binding, .name = binding->name};
  for (const Reference *use = binding->references; use; use = use->next) {
    variable->captured |= use->closure != NULL;
    variable->may_be_unset |= has_mark(use->identifier, MARK_MAY_BE_UNSET);
  }
  bool per_turn = variable->captured && is_per_turn(binding);
  Sight sight = sight_of(lowering, binding);
  variable->captured |= sight != 0;
  variable->boxed = per_turn && needs_box(binding);
  // Inside a function, its own name would hide a box of that name.
  variable->renamed = (variable->boxed && binding->kind == BINDING_FUNCTION) ||
                      !can_keep_name(planner, variable, sight);
  if (variable->renamed) {
    Slice suffix =
        join_slices(lowering, lowering->prefix, number_text(lowering, ++planner->renamings));
    variable->name = join_slices(lowering, binding->name, suffix);
  }
  edit_references(lowering, variable, per_turn);
  return variable;
}

// The step function has its own `arguments`, so the generator's gets another name.
static bool must_move(const Binding *binding, bool split) {
  if (binding->kind == BINDING_SELF) return false;
  if (slice_is(binding->name, "arguments") && binding->kind < BINDING_LET) {
    return !binding->scope->closure->evals.count;
  }
  return split && (binding->kind != BINDING_PARAMETER || binding->redeclared);
}

static void hoist_scope(Planner *planner, const Scope *scope, Node *owner) {
  Lowering *lowering = planner->lowering;
  Note *machine = note_of(lowering, scope->closure->node);
  Variable **end = &note_of(lowering, owner)->variables;
  bool split = suspends(scope->closure->node->child[FUNCTION_BODY]);
  for (const Binding *binding = scope->bindings; binding; binding = binding->next) {
    if (!must_move(binding, split)) continue;
    Variable *variable = *end = hoist(planner, binding);
    end = &variable->next;
    if (!variable->shared) vec_push(lowering->arena, &machine->kept, variable);
  }
}

static void hoist_machine(Planner *planner, const Scope *scope) {
  planner->holders = (Map){0};
  if (suspends(scope->node->child[FUNCTION_BODY])) keep_constants_at_evals(scope);
  hoist_scope(planner, scope, scope->node->child[FUNCTION_BODY]);
  if (!suspends(scope->node->child[FUNCTION_BODY])) return;
  vec_each (block, &scope->blocks) {
    Node *node = (*block)->node;
    if (node->kind == NODE_FUNCTION || has_mark(node, MARK_SPLIT))
      hoist_scope(planner, *block, node);
    if (node->kind == NODE_CLASS && suspends(node)) check_class_name(planner->lowering, *block);
  }
  plan_evals(planner->lowering, scope);
}

void plan_variables(Lowering *lowering, const Closures *closures) {
  Planner planner = {.lowering = lowering};
  vec_each (each, closures) {
    const Scope *closure = *each;
    study_uses(lowering, closure);
    if (has_mark(closure->node, MARK_MACHINE)) hoist_machine(&planner, closure);
  }
}

static void emit_fresh(Lowering *lowering, const Node *origin, const Variable *variable) {
  if (variable->may_be_unset) {
    emit(lowering, LINE_CODE, origin, variable->boxed ? "%S = { value: %h() };" : "%S = %h();",
         variable->name, HELPER_UNSET);
  } else if (variable->boxed) {
    emit(lowering, LINE_CODE, origin, "%S = { value: void 0 };", variable->name);
  }
}

Variable *variable_of(Lowering *lowering, Node *scope, const Node *identifier) {
  Slice name = node_name(lowering->arena, lowering->source, identifier);
  Note *note = note_of(lowering, scope);
  if (!note->by_name.count) {
    for (Variable *each = note->variables; each; each = each->next) {
      map_put(lowering->arena, &note->by_name, each->binding->name, each);
    }
  }
  return map_get(&note->by_name, name);
}

void enter_scope(Lowering *lowering, Node *node) {
  if (!node->data) return;
  for (const Variable *each = note_of(lowering, node)->variables; each; each = each->next) {
    emit_fresh(lowering, node, each);
  }
}

void renew_variables(Lowering *lowering, Node *loop) {
  for (const Variable *each = note_of(lowering, loop)->variables; each; each = each->next) {
    if (!each->boxed) continue;
    emit(lowering, LINE_CODE, loop, "%S = { value: %S.value };", each->name, each->name);
  }
}
