// Which statements of a body are split into states and which are copied, and the variables that
// move out of it.
#include "lower/machine/splitting.h"

typedef struct {
  Machine *machine;
  Nodes targets;  // the loops, switches and labelled statements around the walk
  Nodes jumps;
} Planner;

static Slice name_of(const Machine *machine, const Node *node) {
  return node_name(machine->printer->arena, machine->printer->source, node);
}

Node *leading_expression(Node *statement) {
  statement = node_without_labels(statement);
  switch (statement->kind) {
    case NODE_IF:
    case NODE_SWITCH:
    case NODE_WITH:
    case NODE_RETURN:
    case NODE_THROW: return statement->child[0];
    case NODE_FOR_IN:
    case NODE_FOR_OF: return statement->child[1];
    default: return NULL;
  }
}

static bool must_split(Node *statement) {
  if (statement->kind == NODE_LABELLED) return has_mark(statement->child[1], MARK_SPLIT);
  const Node *leading = leading_expression(statement);
  node_each_child (child, statement) {
    if (child != leading && suspends(child)) return true;
  }
  return false;
}

static bool is_target_of(const Machine *machine, const Node *statement, const Node *jump) {
  const Node *label = jump->child[0];
  if (!label)
    return node_is_loop(statement) || (jump->kind == NODE_BREAK && statement->kind == NODE_SWITCH);
  return statement->kind == NODE_LABELLED &&
         slice_equals(name_of(machine, statement->child[0]), name_of(machine, label));
}

static void find_target(Planner *planner, Node *jump) {
  Printer *printer = planner->machine->printer;
  for (uint32_t i = planner->targets.count; i-- > 0;) {
    Node *target = planner->targets.items[i];
    if (!is_target_of(planner->machine, target, jump)) continue;
    if (node_is_loop(node_without_labels(target))) target = node_without_labels(target);
    if (jump->kind == NODE_CONTINUE && !node_is_loop(target)) break;
    jump->data = target;
    vec_push(printer->arena, &planner->jumps, jump);
    return;
  }
  unit_error(printer->unit, jump->start, jump->end, NULL, "this jump has no target");
}

static bool is_jump_target(const Node *node) {
  return node_is_loop(node) || node->kind == NODE_SWITCH || node->kind == NODE_LABELLED;
}

Variable *hoisted_variable(Machine *machine, const Node *identifier) {
  return map_get(&machine->variables_by_name, name_of(machine, identifier));
}

static void hoist(Machine *machine, Node *declaration) {
  Arena *arena = machine->printer->arena;
  for (Node *name = NULL; (name = node_next_binding(declaration, name));) {
    Variable *variable = hoisted_variable(machine, name);
    if (!variable) {
      variable = arena_alloc(arena, sizeof *variable);
      *variable = (Variable){name, .is_private_error = true};
      map_put(arena, &machine->variables_by_name, name_of(machine, name), variable);
      vec_push(arena, &machine->variables, variable);
    }
    variable->is_private_error &= has_mark(name, MARK_PRIVATE_CATCH);
  }
}

static void enter(Planner *planner, Node *node) {
  Machine *machine = planner->machine;
  if (is_jump_target(node)) vec_push(machine->printer->arena, &planner->targets, node);
  if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE) find_target(planner, node);
  if (node->kind == NODE_CATCH && node->child[0] && suspends(node->parent))
    hoist(machine, node->child[0]);
  // A `let` or `const` is left around a suspension only if it declares nothing.
  if (node->kind == NODE_VARIABLES && (node->op == DECLARE_VAR || suspends(node))) {
    hoist(machine, node);
    claim(node, RULE_HOISTED);
  }
}

void plan_machine(Machine *machine) {
  Planner planner = {.machine = machine};
  for (Walk walk = walk_start(machine->body); walk.node; walk_next(&walk)) {
    Node *node = walk.node;
    if (!node_is_statement(node)) {
      walk_skip(&walk);
    } else if (!walk.leaving) {
      enter(&planner, node);
    } else {
      planner.targets.count -= is_jump_target(node);
      if (suspends(node) && must_split(node)) node->marks |= MARK_SPLIT;
    }
  }
  vec_each (jump, &planner.jumps) {
    if (has_mark((*jump)->data, MARK_SPLIT)) claim(*jump, RULE_JUMP);
  }
}

// A variable may be read as late as the end of its expression, unless it is part of what is
// yielded; again in the next turn of a loop; and in a `default`, after the tests below it.
static uint64_t last_read(const Node *use, const Node *clause) {
  while (use->kind != NODE_YIELD &&
         (!node_is_statement(use->parent) || use->parent->kind == NODE_DECLARATOR))
    use = use->parent;
  const Node *last = use;
  for (; use != clause; use = use->parent) {
    if (node_is_loop(use)) last = use;
    if (use->kind == NODE_CASE) last = use->parent;
  }
  return finish_order(last);
}

uint64_t error_needed_until(Machine *machine, Node *clause) {
  Slice name = name_of(machine, clause->child[0]);
  uint64_t until = 0;
  for (Walk walk = walk_start(clause->child[1]); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (walk.leaving || node->kind != NODE_IDENTIFIER) continue;
    if (!slice_equals(name_of(machine, node), name)) continue;
    uint64_t read = last_read(node, clause);
    if (read > until) until = read;
  }
  return until;
}
