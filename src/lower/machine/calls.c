// Chains of member accesses and calls. A method is read, and its receiver kept, before an argument
// suspends; a `?.` before a suspension becomes a jump to the end of the chain.
//
// before:  a?.m(yield b)
// after:   t1 = void 0; if (a === null || a === void 0) goto end; t2 = a.m; ...
//          t1 = call(t2, a, [sent]); end: t1
#include "lower/machine/splitting.h"

typedef struct {
  Machine *machine;
  Node *whole;  // the chain, or the `delete` around it
  const char *result;
  Label *end;  // NULL until a `?.` is split
} Chain;

static bool is_call(const Node *node) {
  return node->kind == NODE_CALL || node->kind == NODE_TAGGED;
}

static bool must_split(const Node *link) {
  return link->flags & FLAG_OPTIONAL || suspends(link->child[1]);
}

static void test_for_nullish(Chain *chain, Node *value) {
  Machine *machine = chain->machine;
  if (!chain->end) {
    chain->end = new_label(machine);
    chain->result = take_temporary(machine);
    bool deletes = chain->whole->kind == NODE_UNARY;
    emit_line(machine, LINE_CODE, value, deletes ? "%s = true;" : "%s = void 0;", chain->result);
  }
  emit_branch(machine, value, chain->end, "%n === null || %n === void 0", value, value);
}

static void split_member(Chain *chain, Node *link) {
  evaluate_for_reuse(chain->machine, link->child[0]);
  if (link->flags & FLAG_OPTIONAL) test_for_nullish(chain, link->child[0]);
  split_expression(chain->machine, link->child[1]);
}

// Inside `with`, a plain name may turn out to be a method.
static void check_receiver(Machine *machine, Node *callee) {
  if (!machine->is_inside_with || node_without_parentheses(callee)->kind != NODE_IDENTIFIER) return;
  if (is_unchanging(machine, callee)) return;
  refuse_to_split(machine, callee, "a call inside `with` whose arguments suspend",
                  "put the awaited value in a variable first, or use the generator form");
}

static void replace_by_call(Machine *machine, Node *link, Node *callee, Node *receiver) {
  Node *list = link->child[1];
  if (receiver->kind == NODE_SUPER) replace_by_name(machine->printer, receiver, "this");
  if (link->kind == NODE_CALL) {
    emit_own_comments(machine, link);
    replace(machine->printer, link, BINDS_CALL, "%h(%e, %e, [%r])", HELPER_CALL, callee, receiver,
            list, list->start + 1, list->end - 1);
  } else {
    replace(machine->printer, link, BINDS_CALL, "%h(%e, %e, (function () { return arguments; })%n)",
            HELPER_CALL, callee, receiver, list);
  }
}

// Whether the callee can be left as it is: one of ours, or `eval`, which must stay direct.
static bool has_fixed_callee(const Node *call) {
  const Node *callee = call->child[0];
  if (callee->kind == NODE_MEMBER) callee = callee->child[0];
  return has_mark(callee, MARK_FIXED_CALLEE) || is_direct_eval(call);
}

// `receiver` is set if the callee was a parenthesized member, which is then evaluated already.
static void split_call(Chain *chain, Node *link, Node *receiver) {
  Machine *machine = chain->machine;
  Node *callee = receiver ? node_without_parentheses(link->child[0]) : link->child[0];
  bool fixed = !receiver && has_fixed_callee(link);
  if (!receiver && !fixed && node_is_member(callee)) {
    receiver = callee->child[0];
    evaluate_for_reuse(machine, receiver);
  }
  if (!fixed) check_receiver(machine, callee);
  if (link->flags & FLAG_OPTIONAL) {
    evaluate_for_reuse(machine, callee);
    test_for_nullish(chain, callee);
  } else if (!fixed) {
    evaluate_ahead(machine, callee);
  }
  split_expression(machine, link->child[1]);
  if (receiver) replace_by_call(machine, link, callee, receiver);
}

static void end_chain(Chain *chain) {
  if (!chain->end) return;
  emit_store(chain->machine, chain->result, chain->whole);
  place_label(chain->machine, chain->whole, chain->end);
  replace_by_name(chain->machine->printer, chain->whole, chain->result);
}

static void lower_links(Machine *machine, Node *top, bool is_callee);

// Lowers what the chain starts from. If that is a parenthesized method, returns its receiver.
static Node *lower_base(Machine *machine, Node *bottom, bool is_split) {
  Node *base = bottom->child[0], *inner = node_without_parentheses(base);
  if (!is_call(bottom) || !node_is_member(inner) || !(is_split || suspends(base))) {
    split_expression(machine, base);
    return NULL;
  }
  if (!descend(machine->printer, inner)) return NULL;
  lower_links(machine, inner, true);
  machine->printer->depth--;
  return inner->child[0];
}

static Node *with_delete(Node *top) {
  Node *user = node_with_parentheses(top)->parent;
  return user->kind == NODE_UNARY && user->op == OP_DELETE ? user : top;
}

static void lower_links(Machine *machine, Node *top, bool is_callee) {
  Node *last = is_callee ? top : NULL, *bottom = top;  // `last` is the last link to split
  for (Node *link = top; node_is_member(link) || is_call(link); link = link->child[0]) {
    if (!last && suspends(link->child[1])) last = link;
    link->marks &= ~MARK_SUSPENDS;
    bottom = link;
  }
  Chain chain = {machine, with_delete(top), .end = NULL};
  Node *receiver = lower_base(machine, bottom, last && must_split(bottom));
  if (receiver && !last) last = bottom;
  for (Node *link = bottom; last; link = link->parent) {
    bool split = receiver || must_split(link) || (is_callee && link == top);
    if (split && is_call(link)) split_call(&chain, link, receiver);
    if (split && !is_call(link)) split_member(&chain, link);
    receiver = NULL;
    if (link == last) break;
  }
  end_chain(&chain);
  if (is_callee) evaluate_for_reuse(machine, top);
}

void split_chain(Machine *machine, Node *top) {
  lower_links(machine, top, false);
}
