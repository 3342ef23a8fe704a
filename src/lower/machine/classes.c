// Classes whose heritage or keys suspend. What comes before the last suspension is evaluated
// outside the class, where the class has no name and no private names, and the code may be sloppy.
#include "lower/machine/splitting.h"

static bool declares_private(Machine *machine, const Node *body, const Node *name) {
  Slice text = node_name(machine->printer->arena, machine->printer->source, name);
  node_each_child (member, body) {
    const Node *key = member->kind == NODE_STATIC_BLOCK ? NULL : member->child[MEMBER_KEY];
    if (!key || key->kind != NODE_PRIVATE_NAME) continue;
    if (slice_equals(node_name(machine->printer->arena, machine->printer->source, key), text))
      return true;
  }
  return false;
}

static void check_member(Machine *machine, Node *member) {
  if (member->kind == NODE_STATIC_BLOCK) return;
  if (member->child[MEMBER_DECORATORS]) {
    refuse_to_split(machine, member, "a decorator before a suspension in the same class",
                    "compute the awaited value before the class");
  }
  if (member->child[MEMBER_KEY]->kind != NODE_COMPUTED_KEY) return;
  for (Walk walk = walk_start(member->child[MEMBER_KEY]); walk.node; walk_next(&walk)) {
    if (walk.node->kind == NODE_CLASS) walk_skip(&walk);
    if (walk.leaving || walk.node->kind != NODE_PRIVATE_NAME) continue;
    if (declares_private(machine, member->parent, walk.node)) {
      refuse_to_split(machine, walk.node,
                      "a private name in a key before a suspension in its class",
                      "compute the awaited value before the class");
    }
  }
}

void split_class(Machine *machine, Node *class) {
  Node *heritage = class->child[CLASS_HERITAGE], *body = class->child[CLASS_BODY];
  if (class->child[CLASS_DECORATORS]) {
    refuse_to_split(machine, class, "a decorated class that holds a suspension",
                    "compute the awaited value before the class");
    return;
  }
  if (!suspends(body)) {
    split_expression(machine, heritage);
    return;
  }
  if (heritage) evaluate_ahead(machine, heritage);
  Node *last = last_suspending_child(body);
  for (uint32_t i = 0; i <= last->index; i++) {
    Node *member = body->child[i];
    check_member(machine, member);
  }
  for (uint32_t i = 0; i < last->index; i++) evaluate_member_ahead(machine, body->child[i]);
  split_expression(machine, last->child[MEMBER_KEY]);
}
