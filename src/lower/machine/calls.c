// Chains of member accesses and calls. A method is read, and its receiver kept, before an argument
// suspends. The first pass has left no `?.` before a suspension.
//
// before:  a.m(yield b)
// after:   t1 = a; t2 = t1.m; ... call(t2, t1, [sent])
#include "lower/machine/splitting.h"

static bool is_call(const Node *node) {
  return node->kind == NODE_CALL || node->kind == NODE_TAGGED;
}

// Inside `with`, a plain name may turn out to be a method.
static void check_receiver(Machine *machine, Node *callee) {
  if (!machine->tag->is_inside_with || node_without_parentheses(callee)->kind != NODE_IDENTIFIER)
    return;
  if (is_unchanging(machine, callee)) return;
  refuse_to_split(machine, callee, "a call inside `with` whose arguments suspend",
                  "put the awaited value in a variable first");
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

// The object stands for all the chain so far, so it frees the temporaries above the `kept` ones.
static void evaluate_object(Machine *machine, Node *member, uint32_t kept) {
  if (is_unchanging(machine, member->child[0])) return;
  machine->temporaries = kept;
  evaluate_for_reuse(machine, member->child[0]);
}

static void split_call(Machine *machine, Node *call, uint32_t kept) {
  Node *callee = node_without_parentheses(call->child[0]), *receiver = NULL;
  if (!has_fixed_callee(call)) {
    if (node_is_member(callee)) {
      receiver = callee->child[0];
      evaluate_object(machine, callee, kept);
    }
    check_receiver(machine, callee);
    evaluate_ahead(machine, call->child[0]);
  }
  split_expression(machine, call->child[1]);
  if (receiver) replace_by_call(machine, call, call->child[0], receiver);
}

// A loop, because a chain is as deep as it is long.
void split_chain(Machine *machine, Node *top) {
  uint32_t kept = machine->temporaries;
  Node *link = top;
  while ((node_is_member(link->child[0]) || is_call(link->child[0])) && suspends(link->child[0]))
    link = link->child[0];
  split_expression(machine, link->child[0]);
  for (; link != top->parent; link = link->parent) {
    link->marks &= ~MARK_SUSPENDS;
    if (!suspends(link->child[1])) continue;
    if (is_call(link)) {
      split_call(machine, link, kept);
    } else {
      evaluate_object(machine, link, kept);
      split_expression(machine, link->child[1]);
    }
  }
}
