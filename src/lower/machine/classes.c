// Classes whose heritage or keys suspend. What comes before the last suspension is evaluated
// outside the class, where the class has no name and no private names, and the code may be sloppy.
#include "lower/machine/lowering.h"

static bool feels_strictness(Node *node) {
  if (node->kind == NODE_CALL) return is_direct_eval(node);
  return node->kind == NODE_ASSIGN || node->kind == NODE_UPDATE ||
         (node->kind == NODE_UNARY && node->op == OP_DELETE);
}

// The code in `part` of a class is strict, and must stay so when it is evaluated outside.
static void keep_strict(Lowering *lowering, Node *part) {
  Node *generator = lowering->machine->function;
  if (!part || generator->flags & FLAG_STRICT) return;
  for (Walk walk = walk_start(part); walk.node; walk_next(&walk)) {
    if (walk.leaving) continue;
    if (feels_strictness(walk.node)) {
      walk.node->marks |= MARK_STAYS_STRICT;
      mark_edited(walk.node);
    }
    if (!node_is_function(walk.node) && walk.node->kind != NODE_CLASS) continue;
    walk_skip(&walk);
    if (walk.node->kind == NODE_CLASS) continue;
    Node *node = capturing_expression(walk.node);
    note_of(lowering, node)->strict_in = note_of(lowering, generator)->closure;
    mark_edited(node);
    keep_name(node);
  }
}

const char *strict_head(const Node *node) {
  return has_mark(node, MARK_STAYS_STRICT) ? "(() => { \"use strict\"; return " : "";
}

const char *strict_tail(const Node *node) {
  return has_mark(node, MARK_STAYS_STRICT) ? "; })()" : "";
}

static bool declares_private(Lowering *lowering, const Node *body, const Node *name) {
  Slice text = node_name(lowering->arena, lowering->source, name);
  node_each_child (member, body) {
    const Node *key = member->kind == NODE_STATIC_BLOCK ? NULL : member->child[MEMBER_KEY];
    if (!key || key->kind != NODE_PRIVATE_NAME) continue;
    if (slice_equals(node_name(lowering->arena, lowering->source, key), text)) return true;
  }
  return false;
}

static void check_member(Lowering *lowering, Node *member) {
  if (member->kind == NODE_STATIC_BLOCK) return;
  if (member->child[MEMBER_DECORATORS]) {
    refuse(lowering, member, "a decorator before a suspension in the same class",
           "compute the awaited value before the class");
  }
  if (member->child[MEMBER_KEY]->kind != NODE_COMPUTED_KEY) return;
  for (Walk walk = walk_start(member->child[MEMBER_KEY]); walk.node; walk_next(&walk)) {
    if (walk.node->kind == NODE_CLASS) walk_skip(&walk);
    if (walk.leaving || walk.node->kind != NODE_PRIVATE_NAME) continue;
    if (declares_private(lowering, member->parent, walk.node)) {
      refuse(lowering, walk.node, "a private name in a key before a suspension in its class",
             "compute the awaited value before the class");
    }
  }
}

void lower_class(Lowering *lowering, Node *class) {
  Node *heritage = class->child[CLASS_HERITAGE], *body = class->child[CLASS_BODY];
  if (class->child[CLASS_DECORATORS]) {
    refuse(lowering, class, "a decorated class that holds a suspension",
           "compute the awaited value before the class");
    return;
  }
  keep_strict(lowering, heritage);
  if (!suspends(body)) {
    lower_expression(lowering, heritage);
    return;
  }
  if (heritage) hold(lowering, heritage);
  Node *last = last_suspending_child(body);
  for (uint32_t i = 0; i <= last->index; i++) {
    Node *member = body->child[i];
    check_member(lowering, member);
    if (member->kind != NODE_STATIC_BLOCK) keep_strict(lowering, member->child[MEMBER_KEY]);
  }
  for (uint32_t i = 0; i < last->index; i++) hold_member(lowering, body->child[i]);
  lower_expression(lowering, last->child[MEMBER_KEY]);
}

bool is_moved_out_of(const Node *class, const Node *node) {
  const Node *last = last_suspending_child(class);
  if (last->kind == NODE_CLASS_BODY) last = last_suspending_child(last);
  while (node->parent != class && node->parent->parent != class->child[CLASS_BODY])
    node = node->parent;
  return (node->parent == class || node->kind == NODE_COMPUTED_KEY) && node->start < last->end;
}

void check_class_name(Lowering *lowering, const Scope *scope) {
  for (const Reference *use = scope->bindings->references; use; use = use->next) {
    if (!is_moved_out_of(scope->node, use->identifier)) continue;
    refuse(lowering, use->identifier, "a class's own name in a key or heritage before a suspension",
           "compute the awaited value before the class");
  }
}
