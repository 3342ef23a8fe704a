// Chains of member accesses and calls. A method is read, and its receiver kept, before an argument
// suspends; a `?.` before a suspension becomes a jump to the end of the chain.
//
// before:  a?.m(yield b)
// after:   t1 = void 0; if (a === null || a === void 0) goto end; t2 = a.m; ...
//          t1 = call(t2, a, [sent]); end: t1
#include "lower/machine/lowering.h"

typedef struct {
  Lowering *lowering;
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
  Lowering *lowering = chain->lowering;
  if (!chain->end) {
    chain->end = new_label(lowering);
    chain->result = new_temporary(lowering);
    bool deletes = chain->whole->kind == NODE_UNARY;
    emit(lowering, LINE_CODE, value, deletes ? "%s = true;" : "%s = void 0;", chain->result);
  }
  emit_branch(lowering, value, chain->end, "%n === null || %n === void 0", value, value);
}

static void split_member(Chain *chain, Node *link) {
  pin(chain->lowering, link->child[0]);
  if (link->flags & FLAG_OPTIONAL) test_for_nullish(chain, link->child[0]);
  lower_expression(chain->lowering, link->child[1]);
}

// Inside `with`, a plain name may turn out to be a method.
static void check_receiver(Lowering *lowering, Node *callee) {
  if (!lowering->has_with || node_without_parentheses(callee)->kind != NODE_IDENTIFIER) return;
  if (is_repeatable(lowering, callee)) return;
  for (const Node *node = callee; node->parent; node = node->parent) {
    if (node->parent->kind == NODE_WITH && node->index == 1) {
      refuse(lowering, callee, "a call inside `with` whose arguments suspend",
             "put the awaited value in a variable first, or use the generator form");
      return;
    }
  }
}

static void replace_by_call(Lowering *lowering, Node *link, Node *callee, Node *receiver) {
  Node *list = link->child[1];
  if (receiver->kind == NODE_SUPER) replace_by_name(lowering, receiver, "this");
  if (link->kind == NODE_CALL) {
    emit_own_comments(lowering, link);
    replace(lowering, link, "%h(%n, %n, [%r])", HELPER_CALL, callee, receiver, list,
            list->start + 1, list->end - 1);
  } else {
    replace(lowering, link, "(%h(%n, %n, (function () { return arguments; })%n))", HELPER_CALL,
            callee, receiver, list);
  }
}

// Whether the callee can be left as it is: a helper, a method of the first step's loops and scopes,
// or `eval`, which must stay direct.
static bool has_fixed_callee(const Lowering *lowering, const Node *call) {
  Node *callee = call->child[0];
  if (callee->kind != NODE_MEMBER || callee->child[0]->kind != NODE_IDENTIFIER) {
    return is_helper_call(lowering, call) || is_direct_eval(call);
  }
  Slice name = node_text(lowering->source, callee->child[0]);
  if (!slice_has_at(name, 0, lowering->prefix.data)) return is_helper_call(lowering, call);
  return slice_has_at(name, lowering->prefix.length, "loop") ||
         slice_has_at(name, lowering->prefix.length, "scope");
}

// `receiver` is set if the callee was a parenthesized member, which is then pinned already.
static void split_call(Chain *chain, Node *link, Node *receiver) {
  Lowering *lowering = chain->lowering;
  Node *callee = receiver ? node_without_parentheses(link->child[0]) : link->child[0];
  bool fixed = !receiver && has_fixed_callee(lowering, link);
  if (!receiver && !fixed && node_is_member(callee)) {
    receiver = callee->child[0];
    pin(lowering, receiver);
  }
  if (!fixed) check_receiver(lowering, callee);
  if (link->flags & FLAG_OPTIONAL) {
    pin(lowering, callee);
    test_for_nullish(chain, callee);
  } else if (!fixed) {
    hold(lowering, callee);
  }
  lower_expression(lowering, link->child[1]);
  if (receiver) replace_by_call(lowering, link, callee, receiver);
}

static void end_chain(Chain *chain) {
  if (!chain->end) return;
  emit_store(chain->lowering, chain->result, chain->whole);
  place_label(chain->lowering, chain->whole, chain->end);
  replace_by_name(chain->lowering, chain->whole, chain->result);
}

static void lower_links(Lowering *lowering, Node *top, bool is_callee);

// Lowers what the chain starts from. If that is a parenthesized method, returns its receiver.
static Node *lower_base(Lowering *lowering, Node *bottom, bool is_split) {
  Node *base = bottom->child[0], *inner = node_without_parentheses(base);
  if (!is_call(bottom) || !node_is_member(inner) || !(is_split || suspends(base))) {
    lower_expression(lowering, base);
    return NULL;
  }
  if (!descend(lowering, inner)) return NULL;
  lower_links(lowering, inner, true);
  lowering->depth--;
  return inner->child[0];
}

static Node *with_delete(Node *top) {
  Node *user = node_with_parentheses(top)->parent;
  return user->kind == NODE_UNARY && user->op == OP_DELETE ? user : top;
}

static void lower_links(Lowering *lowering, Node *top, bool is_callee) {
  Node *last = is_callee ? top : NULL, *bottom = top;  // `last` is the last link to split
  for (Node *link = top; node_is_member(link) || is_call(link); link = link->child[0]) {
    if (!last && suspends(link->child[1])) last = link;
    link->marks &= ~MARK_SUSPENDS;
    bottom = link;
  }
  Chain chain = {lowering, with_delete(top), .end = NULL};
  Node *receiver = lower_base(lowering, bottom, last && must_split(bottom));
  if (receiver && !last) last = bottom;
  for (Node *link = bottom; last; link = link->parent) {
    bool split = receiver || must_split(link) || (is_callee && link == top);
    if (split && is_call(link)) split_call(&chain, link, receiver);
    if (split && !is_call(link)) split_member(&chain, link);
    receiver = NULL;
    if (link == last) break;
  }
  end_chain(&chain);
  if (is_callee) pin(lowering, top);
}

void lower_chain(Lowering *lowering, Node *top) {
  lower_links(lowering, top, false);
}
