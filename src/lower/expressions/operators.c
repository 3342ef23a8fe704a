// before:  f() ?? b                                    o.p ||= b                a ** b
// after:   (t = f()) !== null && t !== void 0 ? t : b  o.p || (o.p = b)         power(a, b)
#include "lower/expressions/expressions.h"

static void print_right(Printer *printer, Node *operation) {
  print_left_out(printer, operation->child[0]->end, operation->child[1]->start);
  print(printer, operation, "%e", operation->child[1]);
}

Precedence print_coalesce(Printer *printer, Node *node) {
  Node *left = node->child[0];
  make_reusable(printer, left, KEEP_FOR_TEST);
  print(printer, node, "%u !== null && %u !== void 0 ? %u : ", left, left, left);
  print_right(printer, node);
  return BINDS_CONDITIONAL;
}

static bool is_plain_number(const Printer *printer, const Node *node) {
  return node->kind == NODE_NUMBER && printer->source.data[node->end - 1] != 'n';
}

// `Math.pow` takes no BigInt, and neither does `**` beside a number.
static void open_power(Printer *printer, const Node *node) {
  if (is_plain_number(printer, node->child[0]) || is_plain_number(printer, node->child[1])) {
    print(printer, node, "%s.pow(", built_in(printer, node, "Math"));
  } else {
    print(printer, node, "%h(", HELPER_POWER);
  }
}

Precedence print_power(Printer *printer, Node *node) {
  open_power(printer, node);
  print(printer, node, "%e, ", node->child[0]);
  print_right(printer, node);
  print(printer, node, ")");
  return BINDS_CALL;
}

// Prints `target` once more, without the comments and line breaks that it has had.
static void print_again(Printer *printer, Node *target) {
  target = node_without_parentheses(target);
  bool is_copied = node_is_member(target) && !has_claims(target);
  print(printer, target,
        !is_copied                    ? "%n"
        : target->kind == NODE_MEMBER ? "%p.%n"
                                      : "%p[%n]",
        is_copied ? target->child[0] : target, is_copied ? target->child[1] : NULL);
}

// In `(f) = function () {}`, the parentheses keep the function from taking a name.
static void print_store(Printer *printer, Node *assignment) {
  Node *target = assignment->child[0];
  bool is_enclosed = target->kind == NODE_PARENTHESIZED;
  if (is_enclosed) print(printer, target, "(");
  print_again(printer, target);
  print(printer, assignment, is_enclosed ? ") = " : " = ");
  print_right(printer, assignment);
}

static void print_nullish_test(Printer *printer, Node *target) {
  make_reusable(printer, target, KEEP_FOR_TEST);
  print(printer, target, "%u !== null && %u !== void 0 ? %u : ", target, target, target);
  target->marks &= ~(1U << RULE_REUSED);
}

Precedence print_compound_assignment(Printer *printer, Node *node) {
  Node *target = node->child[0], *place = node_without_parentheses(target);
  if (place->kind == NODE_CALL) refuse(printer, place, "an assignment to a call", NULL);
  if (node_is_member(place)) {
    bool has_key = place->kind == NODE_INDEX;
    make_reusable(printer, place->child[0], has_key ? KEEP_LONG : KEEP_FOR_RECEIVER);
    if (has_key) make_reusable(printer, place->child[1], KEEP_FOR_RECEIVER);
  }
  if (node->op == OP_POWER) {
    print(printer, node, "%n = ", target);
    open_power(printer, node);
    print_again(printer, target);
    print(printer, node, ", ");
    print_right(printer, node);
    print(printer, node, ")");
    return BINDS_ASSIGN;
  }
  if (node->op == OP_COALESCE && lacks(printer, FEATURE_COALESCE)) {
    print_nullish_test(printer, target);
    print_store(printer, node);
    return BINDS_CONDITIONAL;
  }
  print(printer, node, "%u %s (", target, operator_text(node->op));
  print_store(printer, node);
  print(printer, node, ")");
  return precedence_of_operator(node->op);
}
