// before:  a.b?.c?.(d).e
// after:   (r = a.b) === null || r === void 0 || (t = r.c) === null || t === void 0
//            ? void 0 : call(t, r, [d]).e
//
// `== null` would also be true of `document.all`.
#include "lower/expressions/expressions.h"

static bool is_link(const Node *node) {
  return node_is_member(node) || node->kind == NODE_CALL;
}

void plan_optional_link(Node *link) {
  claim(link, link->kind == NODE_CALL ? RULE_CALL : RULE_EXPRESSION);
  Node *top = link;
  while (top->index == 0 && is_link(top->parent)) {
    top = top->parent;
    if (top->flags & FLAG_OPTIONAL) return;
  }
  Node *value = node_with_parentheses(top), *user = value->parent;
  claim(user->kind == NODE_UNARY && user->op == OP_DELETE ? user : top, RULE_CHAIN);
  // `(a?.b)()` still has `a` for its `this`.
  if (value->index == 0 && (user->kind == NODE_CALL || user->kind == NODE_TAGGED) &&
      node_is_member(top))
    claim(user, RULE_CALL);
}

// The call in `(a?.b)()` takes its receiver from the inner chain, which must be lowered with it.
void plan_optional_links(Node *top) {
  for (Node *link = top; link && is_link(link);) {
    if (link->flags & FLAG_OPTIONAL) plan_optional_link(link);
    bool calls_enclosed = link->kind == NODE_CALL && link->child[0]->kind == NODE_PARENTHESIZED;
    link = calls_enclosed ? called_member(link) : link->child[0];
  }
}

void plan_split_chain(Node *top) {
  bool is_call = top->kind == NODE_CALL || top->kind == NODE_TAGGED;
  // The receiver of `(a?.b)(yield)` must be had before the suspension too.
  if (is_call && suspends(top->child[1]) && top->child[0]->kind == NODE_PARENTHESIZED)
    plan_optional_links(called_member(top));
  if (!is_link(top) || (top->index == 0 && is_link(top->parent))) return;
  bool suspends_later = false;
  for (const Node *link = top; is_link(link); link = link->child[0]) {
    suspends_later |= suspends(link->child[1]);
    if (!suspends_later || !(link->flags & FLAG_OPTIONAL)) continue;
    plan_optional_links(top);
    return;
  }
}

// Whether it matters only if `node` is truthy, or not even that.
static bool is_condition(const Node *node) {
  for (;; node = node->parent) {
    const Node *user = node->parent;
    switch (user->kind) {
      case NODE_PARENTHESIZED: continue;
      case NODE_LOGICAL:
        if (user->op == OP_COALESCE) return false;
        if (user->op == OP_OR && node->index == 0) return true;
        continue;
      case NODE_IF:
      case NODE_WHILE:
      case NODE_DO_WHILE: return true;
      case NODE_CONDITIONAL: return node->index == 0;
      case NODE_UNARY: return user->op == OP_NOT;
      default: return false;
    }
  }
}

Precedence print_chain(Printer *printer, Node *whole) {
  bool deletes = whole->kind == NODE_UNARY, tests = !deletes && is_condition(whole);
  Node *top = deletes ? node_without_parentheses(whole->child[0]) : whole, *link = top;
  while (is_link(link->child[0])) link = link->child[0];
  for (; link != top->parent; link = link->parent) {
    if (!(link->flags & FLAG_OPTIONAL)) continue;
    Node *base = link->child[0], *method = link->kind == NODE_CALL ? called_member(link) : NULL;
    if (method && !(method->flags & FLAG_OPTIONAL)) keep_object(printer, method);
    if (link->kind == NODE_CALL) {
      make_reusable(printer, base, KEEP_FOR_TEST);
    } else {
      keep_object(printer, link);
    }
    print(printer, link,
          tests ? "%u !== null && %u !== void 0 && " : "%u === null || %u === void 0 ", base, base);
    const Node *next = link->parent;
    while (next != top->parent && !(next->flags & FLAG_OPTIONAL)) next = next->parent;
    if (!tests) print(printer, link, deletes || next != top->parent ? "|| " : "? void 0 : ");
  }
  print(printer, whole, "%u", whole);
  return deletes ? BINDS_OR : tests ? BINDS_AND : BINDS_CONDITIONAL;
}

Precedence print_link(Printer *printer, Node *member) {
  Node *object = member->child[0], *key = member->child[1];
  print(printer, member, "%p", object);
  print_left_out(printer, object->end, key->start);
  if (member->kind == NODE_MEMBER) {
    print(printer, key, ".%n", key);
  } else {
    print(printer, key, "[%r", member, key->start, member->end);
  }
  return BINDS_CALL;
}
