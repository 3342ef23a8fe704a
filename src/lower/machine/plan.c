// Which statements of a generator are split into states, and which are copied.
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

typedef struct {
  Lowering *lowering;
  Nodes targets;  // the loops, switches and labelled statements around the walk
  Nodes jumps;
  uint32_t loop_depth;
} Planner;

Node *head_of(Node *statement) {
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

bool subject_names_target(Slice source, const Node *loop) {
  Node *target = loop->child[0];
  if (target->kind != NODE_VARIABLES || target->op == DECLARE_VAR) return false;
  Slice subject = node_text(source, loop->child[1]);
  for (Walk walk = walk_start(target); walk.node; walk_next(&walk)) {
    if (walk.leaving || !(walk.node->flags & FLAG_BINDING)) continue;
    if (may_name(subject, node_text(source, walk.node))) return true;
  }
  return false;
}

static bool must_split(Slice source, Node *statement) {
  if (statement->kind == NODE_LABELLED) {
    return has_mark(statement->child[1], MARK_SPLIT) ||
           node_is_function_declaration(statement->child[1]);
  }
  const Node *head = head_of(statement);
  if (!head) return true;
  node_each_child (child, statement) {
    if (child != head && (suspends(child) || node_is_function_declaration(child))) return true;
  }
  return node_is_loop(statement) && subject_names_target(source, statement);
}

static bool is_target_of(Lowering *lowering, const Node *statement, const Node *jump) {
  const Node *label = jump->child[0];
  if (!label)
    return node_is_loop(statement) || (jump->kind == NODE_BREAK && statement->kind == NODE_SWITCH);
  return statement->kind == NODE_LABELLED &&
         slice_equals(node_name(lowering->arena, lowering->source, statement->child[0]),
                      node_name(lowering->arena, lowering->source, label));
}

static void find_target(Planner *planner, Node *jump) {
  for (uint32_t i = planner->targets.count; i-- > 0;) {
    Node *target = planner->targets.items[i];
    if (!is_target_of(planner->lowering, target, jump)) continue;
    if (node_is_loop(node_without_labels(target))) target = node_without_labels(target);
    if (jump->kind == NODE_CONTINUE && !node_is_loop(target)) break;
    note_of(planner->lowering, jump)->target = target;
    vec_push(planner->lowering->arena, &planner->jumps, jump);
    return;
  }
  unit_error(planner->lowering->unit, jump->start, jump->end, NULL, "this jump has no target");
}

static bool is_jump_target(const Node *node) {
  return node_is_loop(node) || node->kind == NODE_SWITCH || node->kind == NODE_LABELLED;
}

// Only splitting its block gives a function the scope and the `var` that it has in ES2015.
static void split_around_function(Node *function) {
  for (Node *node = function->parent; !suspends(node); node = node->parent) {
    node->marks |= MARK_SUSPENDS;
  }
}

static void enter(Planner *planner, Node *node) {
  if (is_jump_target(node)) vec_push(planner->lowering->arena, &planner->targets, node);
  planner->loop_depth += node_is_loop(node);
  if (planner->loop_depth) node->marks |= MARK_IN_LOOP;
  if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE) find_target(planner, node);
  if (node_is_function_declaration(node)) split_around_function(node);
  if (node->kind == NODE_VARIABLES && node->op == DECLARE_VAR) {
    node->marks |= MARK_HOISTED;
    mark_edited(node);
  }
}

static void leave(Planner *planner, Node *node) {
  planner->targets.count -= is_jump_target(node);
  planner->loop_depth -= node_is_loop(node);
  if (!suspends(node)) return;
  if (must_split(planner->lowering->source, node)) node->marks |= MARK_SPLIT;
  if (node->kind == NODE_TRY && node->child[1]) node->child[1]->marks |= MARK_SPLIT;
}

static bool redeclares_parameter(const Scope *scope) {
  for (const Binding *binding = scope->bindings; binding; binding = binding->next) {
    if (binding->redeclared) return true;
  }
  return false;
}

void plan_machine(Lowering *lowering, const Scope *scope) {
  Node *body = scope->node->child[FUNCTION_BODY];
  // A body that never suspends is copied whole, unless its variables would hide the parameters.
  if (!suspends(body) && !redeclares_parameter(scope)) return;
  body->marks |= MARK_SUSPENDS;
  Planner planner = {.lowering = lowering};
  for (Walk walk = walk_start(body); walk.node; walk_next(&walk)) {
    if (walk.leaving) {
      leave(&planner, walk.node);
      continue;
    }
    enter(&planner, walk.node);
    if (!node_is_statement(walk.node)) walk_skip(&walk);
  }
  vec_each (jump, &planner.jumps) {
    if (has_mark(note_of(lowering, *jump)->target, MARK_SPLIT)) mark_edited(*jump);
  }
}
