// Splitting an expression at its suspensions. What must be evaluated before the last one is emitted
// as lines, and the nodes concerned are replaced by temporaries; the rest keeps its text.
//
// before:  total = base() + (yield price);
// after:   t1 = base(); m.resume = 2; return price;
//          case 2: total = t1 + sent;
#include "lower/machine/splitting.h"
#include "lower/names.h"

// Conditions nested deeper than this are computed as values, which takes no recursion.
enum { MAX_CONDITION_DEPTH = 100 };

Node *last_suspending_child(const Node *node) {
  for (uint32_t i = node->count; i-- > 0;) {
    if (suspends(node->child[i])) return node->child[i];
  }
  return NULL;
}

const char *temporary_name(Machine *machine, uint32_t index) {
  while (machine->pass->temporary_names.count <= index) {
    const char *name =
        join(machine->printer, machine->printer->helpers->prefix, "t",
             number_text(machine->printer, machine->pass->temporary_names.count + 1));
    vec_push(machine->printer->arena, &machine->pass->temporary_names, name);
  }
  return machine->pass->temporary_names.items[index];
}

const char *take_temporary(Machine *machine) {
  if (machine->temporaries == machine->max_temporaries) machine->max_temporaries++;
  return temporary_name(machine, machine->temporaries++);
}

static const char *name_of(const Machine *machine, const Node *node) {
  return replacing_name(machine->printer, node);
}

static bool is_anonymous_definition(Node *node) {
  return !is_claimed(node_without_parentheses(node), RULE_REPLACED) && is_anonymous_function(node);
}

// The key that names an anonymous function in the place of `value`, or NULL.
static Node *namer_around(const Machine *machine, const Node *value) {
  const Node *around = value->parent;
  if (value->index != 1 || around->kind != NODE_PROPERTY) return NULL;
  Node *first = around->child[0];
  return first->kind != NODE_COMPUTED_KEY || is_unchanging(machine, first->child[0]) ? first : NULL;
}

// An anonymous function must not be named after the temporary.
void emit_store(Machine *machine, const char *temporary, Node *value) {
  if (name_of(machine, value) == temporary) return;
  if (!is_anonymous_definition(value)) {
    emit_line(machine, LINE_CODE, value, "%s = %e;", temporary, value);
    return;
  }
  Node *namer = namer_around(machine, value);
  const char *format = !namer                             ? "%s = (0, %e);"
                       : namer->kind == NODE_COMPUTED_KEY ? "%s = { %n: %e }%n;"
                       : namer->kind == NODE_STRING || namer->kind == NODE_NUMBER
                           ? "%s = { %n: %e }[%n];"
                           : "%s = { %n: %e }.%n;";
  emit_line(machine, LINE_CODE, value, format, temporary, namer ? namer : value, value, namer);
}

bool is_unchanging(const Machine *machine, Node *node) {
  while (node->kind == NODE_PARENTHESIZED && !is_claimed(node, RULE_REPLACED))
    node = node->child[0];
  if (is_claimed(node, RULE_REPLACED)) {
    const char *name = name_of(machine, node);
    return name && name != machine->pass->sent;
  }
  switch (node->kind) {
    case NODE_IDENTIFIER: return has_mark(node, MARK_STABLE);
    case NODE_THIS:
    case NODE_SUPER:
    case NODE_NEW_TARGET:
    case NODE_PRIVATE_NAME:
    case NODE_STRING:
    case NODE_NUMBER:
    case NODE_CONSTANT: return true;
    default: return false;
  }
}

// Stores `node`, which is lowered already, in the first temporary above the `kept` ones.
static const char *store_above(Machine *machine, Node *node, uint32_t kept) {
  machine->temporaries = kept;
  const char *temporary = take_temporary(machine);
  emit_store(machine, temporary, node);
  replace_by_name(machine->printer, node, temporary);
  return temporary;
}

const char *evaluate_into_temporary(Machine *machine, Node *node) {
  uint32_t kept = machine->temporaries;
  split_expression(machine, node);
  return store_above(machine, node, kept);
}

void evaluate_for_reuse(Machine *machine, Node *node) {
  uint32_t kept = machine->temporaries;
  split_expression(machine, node);
  if (!is_unchanging(machine, node)) store_above(machine, node, kept);
}

// Creating these has no effect, so it can wait.
static bool is_inert(Node *node) {
  node = node_without_parentheses(node);
  bool empty = !node->count && (node->kind == NODE_TEMPLATE || node->kind == NODE_ARRAY ||
                                node->kind == NODE_OBJECT);
  return empty || node_is_function(node) || node->kind == NODE_REGEX;
}

void evaluate_ahead(Machine *machine, Node *node) {
  if (!is_inert(node)) evaluate_for_reuse(machine, node);
}

// Evaluates the object and key of an assignment's target, for reuse.
static void evaluate_target(Machine *machine, Node *target) {
  if (target->kind == NODE_CALL) {  // which throws before the value is evaluated
    split_expression(machine, target);
    emit_line(machine, LINE_CODE, target, "(%n = 0);", target);
  }
  if (!node_is_member(target)) return;
  evaluate_for_reuse(machine, target->child[0]);
  if (target->kind == NODE_INDEX) evaluate_for_reuse(machine, target->child[1]);
  target->marks &= ~MARK_SUSPENDS;
}

static void lower_into(Machine *machine, const char *temporary, Node *value) {
  uint32_t kept = machine->temporaries;
  split_expression(machine, value);
  emit_store(machine, temporary, value);
  machine->temporaries = kept;
}

// Returns the label that is jumped to when `left` decides the logical operator of `node`.
static Label *emit_short_circuit(Machine *machine, const Node *node, const char *left) {
  Label *end = new_label(machine);
  const char *format = node->op == OP_AND  ? "!%s"
                       : node->op == OP_OR ? "%s"
                                           : "%s !== null && %s !== void 0";
  emit_branch(machine, node, end, format, left, left);
  return end;
}

static void lower_right_operand(Machine *machine, Node *node, uint32_t kept) {
  Node *left = node->child[0], *right = node->child[1];
  if (node->kind == NODE_BINARY) {
    if (!is_unchanging(machine, left) && !is_inert(left)) store_above(machine, left, kept);
    split_expression(machine, right);
    return;
  }
  const char *result = store_above(machine, left, kept);
  emit_own_comments(machine, node);
  Label *end = emit_short_circuit(machine, node, result);
  lower_into(machine, result, right);
  place_label(machine, node, end);
  replace_by_name(machine->printer, node, result);
}

static bool is_operator(const Node *node) {
  return node->kind == NODE_BINARY || node->kind == NODE_LOGICAL;
}

// A loop, because a chain of operators is as deep as it is long.
static void lower_operators(Machine *machine, Node *top) {
  uint32_t kept = machine->temporaries;
  Node *node = top;
  while (is_operator(node->child[0]) && suspends(node->child[0])) node = node->child[0];
  split_expression(machine, node->child[0]);
  for (;; node = node->parent) {
    if (suspends(node->child[1])) lower_right_operand(machine, node, kept);
    node->marks &= ~MARK_SUSPENDS;
    if (node == top) break;
  }
}

static bool is_split_conditional(const Node *node) {
  return node->kind == NODE_CONDITIONAL && (suspends(node->child[1]) || suspends(node->child[2]));
}

static void lower_arm(Machine *machine, Node *arm, const char *result) {
  if (result) {
    lower_into(machine, result, arm);
  } else {
    emit_effect(machine, arm);
  }
}

// Leaves the value in `result`, unless that is NULL.
static void split_conditional(Machine *machine, Node *node, const char *result) {
  Label *end = new_label(machine);
  const Node *top = node;
  for (; is_split_conditional(node); node = node->child[2]) {
    Label *next = new_label(machine);
    emit_own_comments(machine, node);
    emit_test(machine, node->child[0], false, next);
    lower_arm(machine, node->child[1], result);
    emit_jump(machine, node, end);
    place_label(machine, node->child[2], next);
  }
  lower_arm(machine, node, result);
  place_label(machine, top, end);
}

static void lower_conditional(Machine *machine, Node *node) {
  if (!is_split_conditional(node)) {
    split_expression(machine, node->child[0]);
    return;
  }
  const char *result = take_temporary(machine);
  split_conditional(machine, node, result);
  replace_by_name(machine->printer, node, result);
}

static void lower_logical_assignment(Machine *machine, Node *node, Node *target) {
  const char *result = take_temporary(machine);
  emit_store(machine, result, target);
  Label *end = emit_short_circuit(machine, node, result);
  split_expression(machine, node->child[1]);
  emit_line(machine, LINE_CODE, node, "%s = %n = %e;", result, target, node->child[1]);
  place_label(machine, node, end);
  replace_by_name(machine->printer, node, result);
}

// before:  total += yield price
// after:   t1 = total; ... total = t1 + sent
// The old value is read first, since other code may assign the target meanwhile.
static void lower_compound_assignment(Machine *machine, Node *node, Node *target) {
  const char *old = take_temporary(machine);
  emit_store(machine, old, target);
  split_expression(machine, node->child[1]);
  replace(machine->printer, node, BINDS_ASSIGN, "%n = %s %s %u", target, old,
          operator_text(node->op), node->child[1]);
}

static void lower_assignment(Machine *machine, Node *node) {
  Node *target = node_without_parentheses(node->child[0]), *value = node->child[1];
  if (!suspends(value)) {
    split_expression(machine, target);
    return;
  }
  evaluate_target(machine, target);
  if (node->op == OP_NONE || (node->op < OP_AND && is_unchanging(machine, target))) {
    split_expression(machine, value);
    return;
  }
  emit_own_comments(machine, node);
  if (node->op >= OP_AND) {
    lower_logical_assignment(machine, node, target);
  } else {
    lower_compound_assignment(machine, node, target);
  }
}

static void lower_sequence(Machine *machine, Node *node) {
  Node *last = last_suspending_child(node);
  for (uint32_t i = 0; i < last->index; i++) {
    emit_effect(machine, node->child[i]);
    emit_comments(machine, node->child[i]->end, node->child[i + 1]->start);
  }
  split_expression(machine, last);
  if (last->index == 0) return;
  if (last->index == node->count - 1 && name_of(machine, last)) {
    replace_by_name(machine->printer, node, name_of(machine, last));
    return;
  }
  // Alone, a member would pass its object to a call, and a class would take a name.
  bool needs_comma =
      node_is_member(node_without_parentheses(last)) || is_anonymous_definition(last);
  replace(machine->printer, node, BINDS_SEQUENCE, needs_comma ? "0, %r" : "%r", node, last->start,
          node->end);
}

static void lower_unary(Machine *machine, Node *node) {
  split_expression(machine, node->child[0]);
  if (node->op == OP_DELETE && !name_of(machine, node) && name_of(machine, node->child[0])) {
    replace_by_name(machine->printer, node, "true");
  }
}

static void lower_parenthesized(Machine *machine, Node *node) {
  split_expression(machine, node->child[0]);
  if (!name_of(machine, node->child[0])) return;
  emit_own_comments(machine, node);
  replace_by_name(machine->printer, node, name_of(machine, node->child[0]));
}

static void lower_yield(Machine *machine, Node *node) {
  uint32_t kept = machine->temporaries;
  emit_own_comments(machine, node);
  if (node->child[0]) split_expression(machine, node->child[0]);
  emit_suspension(machine, node, kept);
  replace_by_name(machine->printer, node, machine->pass->sent);
}

void split_expression(Machine *machine, Node *node) {
  if (!suspends(node) || !descend(machine->printer, node)) return;
  switch (node->kind) {
    case NODE_YIELD: lower_yield(machine, node); break;
    case NODE_PARENTHESIZED: lower_parenthesized(machine, node); break;
    case NODE_UNARY: lower_unary(machine, node); break;
    case NODE_BINARY:
    case NODE_LOGICAL: lower_operators(machine, node); break;
    case NODE_CONDITIONAL: lower_conditional(machine, node); break;
    case NODE_ASSIGN: lower_assignment(machine, node); break;
    case NODE_SEQUENCE: lower_sequence(machine, node); break;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_CALL:
    case NODE_TAGGED: split_chain(machine, node); break;
    case NODE_OBJECT: split_object(machine, node); break;
    default: split_list(machine, node); break;
  }
  node->marks &= ~MARK_SUSPENDS;
  machine->printer->depth--;
}

static bool is_split_and_or(const Node *node) {
  return node->kind == NODE_LOGICAL && node->op != OP_COALESCE && suspends(node->child[1]);
}

static void emit_expression(Machine *machine, Node *node) {
  split_expression(machine, node);
  if (is_unchanging(machine, node) || name_of(machine, node)) return;
  start_line(machine, LINE_CODE, node);
  print_as_statement(machine->printer, node);
  end_line(machine);
}

void emit_effect(Machine *machine, Node *node) {
  if (!descend(machine->printer, node)) return;
  uint32_t kept = machine->temporaries;
  bool is_wrapper = node->kind == NODE_PARENTHESIZED || node->kind == NODE_SEQUENCE ||
                    (node->kind == NODE_UNARY && node->op == OP_VOID);
  if (is_wrapper && suspends(node)) {
    emit_own_comments(machine, node);
    node_each_child (child, node) emit_effect(machine, child);
  } else if (is_split_and_or(node)) {
    Label *end = new_label(machine);
    emit_own_comments(machine, node);
    emit_test(machine, node->child[0], node->op == OP_OR, end);
    emit_effect(machine, node->child[1]);
    place_label(machine, node, end);
  } else if (is_split_conditional(node)) {
    split_conditional(machine, node, NULL);
  } else {
    emit_expression(machine, node);
  }
  machine->temporaries = kept;
  machine->printer->depth--;
}

static void split_condition(Machine *machine, Node *test, bool sense, Label *label) {
  bool decided_by = test->op == OP_OR;
  Label *skip = new_label(machine);
  emit_own_comments(machine, test);
  machine->printer->depth++;
  emit_test(machine, test->child[0], decided_by, decided_by == sense ? label : skip);
  emit_test(machine, test->child[1], sense, label);
  machine->printer->depth--;
  place_label(machine, test, skip);
}

void emit_test(Machine *machine, Node *test, bool sense, Label *label) {
  while (test->kind == NODE_PARENTHESIZED || (test->kind == NODE_UNARY && test->op == OP_NOT)) {
    emit_own_comments(machine, test);
    sense ^= test->kind == NODE_UNARY;
    test = test->child[0];
  }
  uint32_t kept = machine->temporaries;
  if (test->kind == NODE_CONSTANT) {
    if ((slice_at(machine->printer->source, test->start) == 't') == sense)
      emit_jump(machine, test, label);
  } else if (is_split_and_or(test) && machine->printer->depth < MAX_CONDITION_DEPTH) {
    split_condition(machine, test, sense, label);
  } else {
    split_expression(machine, test);
    emit_branch(machine, test, label, sense ? "%n" : "!%u", test);
  }
  machine->temporaries = kept;
}
