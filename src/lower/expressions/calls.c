// Calls that must name their `this`, or take their arguments from an array.
//
// before:  a.b.f(x, ...y)                                new F(...y)
// after:   call((r = a.b).f, r, spread([x], y))          construct(F, spread([], y))
//
// A function's own `call` and `apply` may be anything, as those of a remote proxy are.
#include "lower/expressions/expressions.h"
#include "lower/lexical.h"

Node *called_member(const Node *call) {
  Node *callee = node_without_parentheses(call->child[0]);
  return node_is_member(callee) ? callee : NULL;
}

void keep_object(Printer *printer, Node *member) {
  const Node *value = node_with_parentheses(member);
  bool is_receiver =
      value->index == 0 && (is_claimed(value->parent, RULE_CALL) ||
                            is_claimed(value->parent, RULE_MEMBER) || value != member);
  make_reusable(printer, member->child[0],
                !is_receiver                  ? KEEP_FOR_TEST
                : member->kind == NODE_MEMBER ? KEEP_FOR_RECEIVER
                                              : KEEP_LONG);
}

static bool has_lowered_spread(const Printer *printer, const Node *arguments) {
  node_each_child (argument, arguments) {
    if (argument->kind == NODE_SPREAD) return must_lower(printer, arguments, FEATURE_SPREAD);
  }
  return false;
}

static void print_receiver(Printer *printer, Node *member) {
  Node *object = member->child[0];
  if (object->kind != NODE_SUPER) {
    print(printer, member, "%e", object);
  } else if (is_claimed(member, RULE_LEXICAL)) {
    print(printer, member, "void 0");  // that rule gives a bound function
  } else {
    print(printer, member, "%s", this_of(printer, closure_around(member)));
  }
}

// Whether a plain call of `callee` would still pass its object, as that of a tag may.
static bool keeps_receiver(const Node *call, const Node *member) {
  return call->kind == NODE_TAGGED && call->child[0] == member &&
         member->child[0]->kind != NODE_SUPER && member->child[1]->kind != NODE_PRIVATE_NAME;
}

static Precedence print_plain_call(Printer *printer, Node *call) {
  Node *callee = call->child[0], *arguments = call->child[1];
  print(printer, call, "%p", callee);
  print_left_out(printer, callee->end, arguments->start);
  if (call->kind == NODE_CALL) {
    print(printer, call, "%n", arguments);
  } else {
    print(printer, arguments, "(");
    print_tag_arguments(printer, arguments);
    print(printer, arguments, ")");
  }
  return BINDS_CALL;
}

// A direct `eval` reads one argument.
static Precedence print_direct_eval(Printer *printer, Node *call) {
  print(printer, call, "%p(", call->child[0]);
  print_items(printer, call->child[1]);
  print(printer, call, "[0])");
  return BINDS_CALL;
}

static bool may_be_method_of_with(const Node *call) {
  const Node *callee = node_without_parentheses(call->child[0]);
  return call->kind == NODE_CALL && callee->kind == NODE_IDENTIFIER && callee->data &&
         ((const Reference *)callee->data)->inside_with;
}

Precedence print_call(Printer *printer, Node *call) {
  Node *callee = call->child[0], *arguments = call->child[1];
  Node *member = call->kind == NODE_NEW ? NULL : called_member(call);
  bool is_tagged = call->kind == NODE_TAGGED;
  bool spreads = !is_tagged && has_lowered_spread(printer, arguments);
  if (callee->kind == NODE_SUPER) return print_node(printer, call, BINDS_SEQUENCE);
  if (may_be_method_of_with(call))
    refuse(printer, call, "this call inside `with`", "name the object that has the function");
  if (is_direct_eval(call) && !binding_of(node_without_parentheses(callee)))
    return print_direct_eval(printer, call);
  if (call->kind != NODE_NEW && (member ? keeps_receiver(call, member) : !spreads))
    return print_plain_call(printer, call);

  // The chain's own rule has kept an object that comes before a `?.`, or whose method does.
  if (member && !((member->flags | call->flags) & FLAG_OPTIONAL)) {
    claim(call, RULE_CALL);
    keep_object(printer, member);
  }
  print(printer, call, "%h(%e, ", call->kind == NODE_NEW ? HELPER_CONSTRUCT : HELPER_CALL, callee);
  if (member) print_receiver(printer, member);
  if (call->kind != NODE_NEW) print(printer, call, member ? ", " : "void 0, ");
  print_left_out(printer, call->start, arguments->start);
  if (is_tagged) {
    print(printer, arguments, "[");
    print_tag_arguments(printer, arguments);
    print(printer, arguments, "]");
  } else {
    print_items(printer, arguments);
  }
  print(printer, &(Node){.start = call->end - 1}, ")");
  return BINDS_CALL;
}
