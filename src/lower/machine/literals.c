// Lists of operands: arrays, arguments, templates, JSX, objects and classes. Each part before the
// last suspension is evaluated as far as the language would have by then, into a temporary.
#include "lower/machine/lowering.h"

// Evaluates `format` with the value of `node`, and lets the result stand for `node`.
static const char *convert(Lowering *lowering, Node *node, const char *format) {
  uint32_t kept = lowering->machine->temporaries;
  lower_expression(lowering, node);
  lowering->machine->temporaries = kept;
  const char *temporary = new_temporary(lowering);
  emit(lowering, LINE_CODE, node, format, temporary, node);
  replace_by_name(lowering, node, temporary);
  return temporary;
}

static bool is_primitive(const Node *node) {
  return node->kind == NODE_STRING || node->kind == NODE_NUMBER || node->kind == NODE_CONSTANT;
}

static void hold_spread(Lowering *lowering, Node *spread) {
  NodeKind around = spread->parent->kind;
  bool iterates = around == NODE_ARRAY || around == NODE_ARGUMENTS;
  convert(lowering, spread->child[0], iterates ? "%s = [...%n];" : "%s = { ...%n };");
}

// A temporary's name is not in lower case, so it is taken for a component.
static void hold_tag(Lowering *lowering, Node *opening) {
  if (is_repeatable(lowering, opening)) return;
  const char *temporary = save(lowering, opening);
  Node *closing = opening->parent->child[opening->parent->count - 1];
  if (closing->kind == NODE_IDENTIFIER) replace_by_name(lowering, closing, temporary);
}

static void hold_item(Lowering *lowering, Node *item) {
  const Node *list = item->parent;
  if (item->kind == NODE_SPREAD) {
    hold_spread(lowering, item);
  } else if (item->kind == NODE_JSX_EXPRESSION) {
    if (item->count && item->child[0]) hold_item(lowering, item->child[0]);
  } else if (list->kind == NODE_JSX) {
    if (item->kind == NODE_JSX) replace(lowering, item, "{%s}", save(lowering, item));
    if (item->kind == NODE_IDENTIFIER) hold_tag(lowering, item);
  } else if (list->kind == NODE_TEMPLATE &&
             !(list->parent->kind == NODE_TAGGED && list->index == 1)) {
    if (!is_primitive(item)) convert(lowering, item, "%s = `${%n}`;");
  } else {
    hold(lowering, item);
  }
}

void lower_list(Lowering *lowering, Node *list) {
  Node *last = last_suspending_child(list);
  node_each_child (item, list) {
    if (item == last) break;
    hold_item(lowering, item);
  }
  lower_expression(lowering, last);
}

const char *save_key(Lowering *lowering, Node *value) {
  const char *helper = helper_name(lowering->helpers, HELPER_KEY);
  return convert(lowering, value, arena_printf(lowering->arena, "%%s = %s(%%e);", helper));
}

static void pin_key(Lowering *lowering, Node *key) {
  if (key && key->kind == NODE_COMPUTED_KEY && !is_primitive(key->child[0])) {
    save_key(lowering, key->child[0]);
  }
}

static void hold_member(Lowering *lowering, Node *member) {
  if (member->kind == NODE_SPREAD) {
    hold_spread(lowering, member);
  } else if (member->kind == NODE_PROPERTY) {
    pin_key(lowering, member->child[0]);
    hold(lowering, member->child[1]);
  } else if (member->kind != NODE_STATIC_BLOCK) {
    pin_key(lowering, member->child[MEMBER_KEY]);
  }
}

// Methods stay in the literal, so that their `super` is that of the finished object.
void lower_object(Lowering *lowering, Node *object) {
  Node *last = last_suspending_child(object);
  for (uint32_t i = 0; i < last->index; i++) hold_member(lowering, object->child[i]);
  if (last->kind == NODE_PROPERTY && suspends(last->child[1])) pin_key(lowering, last->child[0]);
  lower_expression(lowering, last_suspending_child(last));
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
