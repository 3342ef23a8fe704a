// Splitting an expression at its suspensions. What must be evaluated before the last one is emitted
// as lines, and the nodes concerned are replaced by temporaries; the rest keeps its text.
//
// before:  total = base() + (yield price);
// after:   t1 = base(); m.resume = 2; return price;
//          case 2: total = t1 + sent;
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

// Conditions nested deeper than this are computed as values, which takes no recursion.
enum { MAX_CONDITION_DEPTH = 100 };

Node *last_suspending_child(const Node *node) {
  for (uint32_t i = node->count; i-- > 0;) {
    if (suspends(node->child[i])) return node->child[i];
  }
  return NULL;
}

const char *temporary_name(Lowering *lowering, uint32_t index) {
  while (lowering->temporary_names.count <= index) {
    const char *name = arena_printf(lowering->arena, "%.*st%u", SLICE_ARG(lowering->prefix),
                                    lowering->temporary_names.count + 1);
    vec_push(lowering->arena, &lowering->temporary_names, name);
  }
  return lowering->temporary_names.items[index];
}

const char *new_temporary(Lowering *lowering) {
  Machine *machine = lowering->machine;
  if (machine->temporaries == machine->max_temporaries) machine->max_temporaries++;
  return temporary_name(lowering, machine->temporaries++);
}

void replace(Lowering *lowering, Node *node, const char *format, ...) {
  Pieces pieces = {0}, *out = lowering->out;
  lowering->out = &pieces;
  va_list arguments;
  va_start(arguments, format);
  vprint(lowering, node, format, &arguments);
  va_end(arguments);
  lowering->out = out;
  note_of(lowering, node)->replacement = pieces;
  node->marks = (node->marks | MARK_REPLACED) & ~(MARK_NAMED | MARK_STABLE);
  mark_edited(node);
}

void replace_by_name(Lowering *lowering, Node *node, const char *name) {
  Note *note = note_of(lowering, node);
  Piece *piece = arena_alloc(lowering->arena, sizeof *piece);
  *piece = (Piece){slice_of(name), node->start, false};
  note->replacement = (Pieces){piece, 1, 1};
  node->marks = (node->marks & ~MARK_STABLE) | MARK_REPLACED | MARK_NAMED;
  if (name != lowering->sent) node->marks |= MARK_STABLE;
  mark_edited(node);
}

// The name that `node` has been replaced by, or NULL.
static const char *name_of(const Node *node) {
  return has_mark(node, MARK_NAMED) ? ((const Note *)node->data)->replacement.items->text.data
                                    : NULL;
}

void emit_store(Lowering *lowering, const char *temporary, Node *value) {
  if (name_of(value) == temporary) return;
  keep_name(value);
  emit(lowering, LINE_CODE, value, "%s = %e;", temporary, value);
}

bool is_repeatable(const Lowering *lowering, Node *node) {
  while (node->kind == NODE_PARENTHESIZED && !has_mark(node, MARK_REPLACED)) node = node->child[0];
  if (has_mark(node, MARK_REPLACED)) return has_mark(node, MARK_STABLE);
  const Note *note = node->data;
  switch (node->kind) {
    case NODE_IDENTIFIER: return note && note->next_write >= lowering->machine->expression_end;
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
static const char *store_above(Lowering *lowering, Node *node, uint32_t kept) {
  lowering->machine->temporaries = kept;
  const char *temporary = new_temporary(lowering);
  emit_store(lowering, temporary, node);
  replace_by_name(lowering, node, temporary);
  return temporary;
}

const char *save(Lowering *lowering, Node *node) {
  uint32_t kept = lowering->machine->temporaries;
  lower_expression(lowering, node);
  return store_above(lowering, node, kept);
}

void pin(Lowering *lowering, Node *node) {
  uint32_t kept = lowering->machine->temporaries;
  lower_expression(lowering, node);
  if (!is_repeatable(lowering, node)) store_above(lowering, node, kept);
}

// Creating these has no effect, so it can wait.
static bool is_inert(Node *node) {
  node = node_without_parentheses(node);
  bool empty = !node->count && (node->kind == NODE_TEMPLATE || node->kind == NODE_ARRAY ||
                                node->kind == NODE_OBJECT);
  return empty || node_is_function(node) || node->kind == NODE_REGEX;
}

void hold(Lowering *lowering, Node *node) {
  if (!is_inert(node)) pin(lowering, node);
}

void pin_target(Lowering *lowering, Node *target) {
  if (target->kind == NODE_CALL) {  // which throws before the value is evaluated
    lower_expression(lowering, target);
    emit(lowering, LINE_CODE, target, "(%n = 0);", target);
  }
  if (!node_is_member(target)) return;
  pin(lowering, target->child[0]);
  if (target->kind == NODE_INDEX) pin(lowering, target->child[1]);
  target->marks &= ~MARK_SUSPENDS;
}

static void lower_into(Lowering *lowering, const char *temporary, Node *value) {
  uint32_t kept = lowering->machine->temporaries;
  lower_expression(lowering, value);
  emit_store(lowering, temporary, value);
  lowering->machine->temporaries = kept;
}

// Returns the label that is jumped to when `left` decides the logical operator of `node`.
static Label *emit_short_circuit(Lowering *lowering, const Node *node, const char *left) {
  Label *end = new_label(lowering);
  const char *format = node->op == OP_AND  ? "!%s"
                       : node->op == OP_OR ? "%s"
                                           : "%s !== null && %s !== void 0";
  emit_branch(lowering, node, end, format, left, left);
  return end;
}

static void lower_right_operand(Lowering *lowering, Node *node, uint32_t kept) {
  Node *left = node->child[0], *right = node->child[1];
  if (node->kind == NODE_BINARY) {
    if (!is_repeatable(lowering, left) && !is_inert(left)) store_above(lowering, left, kept);
    lower_expression(lowering, right);
    return;
  }
  const char *result = store_above(lowering, left, kept);
  emit_own_comments(lowering, node);
  Label *end = emit_short_circuit(lowering, node, result);
  lower_into(lowering, result, right);
  place_label(lowering, node, end);
  replace_by_name(lowering, node, result);
}

static bool is_operator(const Node *node) {
  return node->kind == NODE_BINARY || node->kind == NODE_LOGICAL;
}

// A loop, because a chain of operators is as deep as it is long.
static void lower_operators(Lowering *lowering, Node *top) {
  uint32_t kept = lowering->machine->temporaries;
  Node *node = top;
  while (is_operator(node->child[0]) && suspends(node->child[0])) node = node->child[0];
  lower_expression(lowering, node->child[0]);
  for (;; node = node->parent) {
    if (suspends(node->child[1])) lower_right_operand(lowering, node, kept);
    node->marks &= ~MARK_SUSPENDS;
    if (node == top) break;
  }
}

static bool is_split_conditional(const Node *node) {
  return node->kind == NODE_CONDITIONAL && (suspends(node->child[1]) || suspends(node->child[2]));
}

static void lower_arm(Lowering *lowering, Node *arm, const char *result) {
  if (result) {
    lower_into(lowering, result, arm);
  } else {
    lower_effect(lowering, arm);
  }
}

// Leaves the value in `result`, unless that is NULL.
static void split_conditional(Lowering *lowering, Node *node, const char *result) {
  Label *end = new_label(lowering);
  const Node *top = node;
  for (; is_split_conditional(node); node = node->child[2]) {
    Label *next = new_label(lowering);
    emit_own_comments(lowering, node);
    lower_condition(lowering, node->child[0], false, next);
    lower_arm(lowering, node->child[1], result);
    emit_jump(lowering, node, end);
    place_label(lowering, node->child[2], next);
  }
  lower_arm(lowering, node, result);
  place_label(lowering, top, end);
}

static void lower_conditional(Lowering *lowering, Node *node) {
  if (!is_split_conditional(node)) {
    lower_expression(lowering, node->child[0]);
    return;
  }
  const char *result = new_temporary(lowering);
  split_conditional(lowering, node, result);
  replace_by_name(lowering, node, result);
}

static void lower_logical_assignment(Lowering *lowering, Node *node, Node *target) {
  const char *result = new_temporary(lowering);
  emit_store(lowering, result, target);
  Label *end = emit_short_circuit(lowering, node, result);
  lower_expression(lowering, node->child[1]);
  emit(lowering, LINE_CODE, node, "%s = %s%n = %n%s;", result, strict_head(node), target,
       node->child[1], strict_tail(node));
  place_label(lowering, node, end);
  replace_by_name(lowering, node, result);
}

// before:  total += yield price
// after:   t1 = total; ... total = t1 + sent
// The old value is read first, since other code may assign the target meanwhile.
static void lower_compound_assignment(Lowering *lowering, Node *node, Node *target) {
  const char *old = new_temporary(lowering);
  emit_store(lowering, old, target);
  lower_expression(lowering, node->child[1]);
  replace(lowering, node, "%s%n = %s %s %p%s", strict_head(node), target, old,
          operator_text(node->op), node->child[1], strict_tail(node));
}

static void lower_assignment(Lowering *lowering, Node *node) {
  Node *target = node_without_parentheses(node->child[0]), *value = node->child[1];
  if (node_is_pattern(target) && suspends(target)) {
    emit_own_comments(lowering, node);
    const char *result = save(lowering, value);
    destructure(lowering, target, result);
    replace_by_name(lowering, node, result);
    return;
  }
  if (!suspends(value)) {
    lower_expression(lowering, target);
    return;
  }
  pin_target(lowering, target);
  if (node->op == OP_NONE || (node->op < OP_AND && is_repeatable(lowering, target))) {
    lower_expression(lowering, value);
    return;
  }
  emit_own_comments(lowering, node);
  if (node->op >= OP_AND) {
    lower_logical_assignment(lowering, node, target);
  } else {
    lower_compound_assignment(lowering, node, target);
  }
}

static void lower_sequence(Lowering *lowering, Node *node) {
  Node *last = last_suspending_child(node);
  for (uint32_t i = 0; i < last->index; i++) {
    lower_effect(lowering, node->child[i]);
    emit_comments(lowering, node->child[i]->end, node->child[i + 1]->start);
  }
  lower_expression(lowering, last);
  if (last->index == 0) return;
  if (last->index == node->count - 1 && name_of(last)) {
    replace_by_name(lowering, node, name_of(last));
    return;
  }
  // Alone, a member would pass its object to a call, and a class would take a name.
  bool needs_comma = node_is_member(node_without_parentheses(last)) || is_anonymous_function(last);
  replace(lowering, node, needs_comma ? "0, %r" : "%r", node, last->start, node->end);
}

static void lower_unary(Lowering *lowering, Node *node) {
  lower_expression(lowering, node->child[0]);
  if (node->op == OP_DELETE && !name_of(node) && name_of(node->child[0])) {
    replace_by_name(lowering, node, "true");
  }
}

static void lower_parenthesized(Lowering *lowering, Node *node) {
  lower_expression(lowering, node->child[0]);
  if (!name_of(node->child[0])) return;
  emit_own_comments(lowering, node);
  replace_by_name(lowering, node, name_of(node->child[0]));
}

static void lower_yield(Lowering *lowering, Node *node) {
  uint32_t kept = lowering->machine->temporaries;
  emit_own_comments(lowering, node);
  if (node->child[0]) lower_expression(lowering, node->child[0]);
  emit_suspension(lowering, node);
  lowering->machine->temporaries = kept;
  replace_by_name(lowering, node, lowering->sent);
}

void lower_expression(Lowering *lowering, Node *node) {
  if (!suspends(node) || !descend(lowering, node)) return;
  switch (node->kind) {
    case NODE_YIELD: lower_yield(lowering, node); break;
    case NODE_PARENTHESIZED: lower_parenthesized(lowering, node); break;
    case NODE_UNARY: lower_unary(lowering, node); break;
    case NODE_BINARY:
    case NODE_LOGICAL: lower_operators(lowering, node); break;
    case NODE_CONDITIONAL: lower_conditional(lowering, node); break;
    case NODE_ASSIGN: lower_assignment(lowering, node); break;
    case NODE_SEQUENCE: lower_sequence(lowering, node); break;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_CALL:
    case NODE_TAGGED: lower_chain(lowering, node); break;
    case NODE_OBJECT: lower_object(lowering, node); break;
    case NODE_CLASS: lower_class(lowering, node); break;
    default: lower_list(lowering, node); break;
  }
  node->marks &= ~MARK_SUSPENDS;
  lowering->depth--;
}

static bool is_split_and_or(const Node *node) {
  return node->kind == NODE_LOGICAL && node->op != OP_COALESCE && suspends(node->child[1]);
}

bool starts_like_statement(Slice source, const Node *node) {
  Slice word = slice_range(source, node->start, word_end(source, node->start));
  return slice_at(source, node->start) == '{' || slice_is(word, "function") ||
         slice_is(word, "class") || slice_is(word, "let");
}

static void emit_expression(Lowering *lowering, Node *node) {
  lower_expression(lowering, node);
  if (is_repeatable(lowering, node) || name_of(node)) return;
  emit(lowering, LINE_CODE, node, starts_like_statement(lowering->source, node) ? "(%n);" : "%n;",
       node);
}

void lower_effect(Lowering *lowering, Node *node) {
  if (!descend(lowering, node)) return;
  uint32_t kept = lowering->machine->temporaries;
  bool is_wrapper = node->kind == NODE_PARENTHESIZED || node->kind == NODE_SEQUENCE ||
                    (node->kind == NODE_UNARY && node->op == OP_VOID);
  if (is_wrapper && suspends(node)) {
    emit_own_comments(lowering, node);
    node_each_child (child, node) lower_effect(lowering, child);
  } else if (is_split_and_or(node)) {
    Label *end = new_label(lowering);
    emit_own_comments(lowering, node);
    lower_condition(lowering, node->child[0], node->op == OP_OR, end);
    lower_effect(lowering, node->child[1]);
    place_label(lowering, node, end);
  } else if (is_split_conditional(node)) {
    split_conditional(lowering, node, NULL);
  } else {
    emit_expression(lowering, node);
  }
  lowering->machine->temporaries = kept;
  lowering->depth--;
}

static void split_condition(Lowering *lowering, Node *test, bool sense, Label *label) {
  bool decided_by = test->op == OP_OR;
  Label *skip = new_label(lowering);
  emit_own_comments(lowering, test);
  lowering->depth++;
  lower_condition(lowering, test->child[0], decided_by, decided_by == sense ? label : skip);
  lower_condition(lowering, test->child[1], sense, label);
  lowering->depth--;
  place_label(lowering, test, skip);
}

void lower_condition(Lowering *lowering, Node *test, bool sense, Label *label) {
  while (test->kind == NODE_PARENTHESIZED || (test->kind == NODE_UNARY && test->op == OP_NOT)) {
    emit_own_comments(lowering, test);
    sense ^= test->kind == NODE_UNARY;
    test = test->child[0];
  }
  uint32_t kept = lowering->machine->temporaries;
  if (test->kind == NODE_CONSTANT) {
    if ((slice_at(lowering->source, test->start) == 't') == sense) emit_jump(lowering, test, label);
  } else if (is_split_and_or(test) && lowering->depth < MAX_CONDITION_DEPTH) {
    split_condition(lowering, test, sense, label);
  } else {
    lower_expression(lowering, test);
    emit_branch(lowering, test, label, sense ? "%n" : "!%p", test);
  }
  lowering->machine->temporaries = kept;
}
