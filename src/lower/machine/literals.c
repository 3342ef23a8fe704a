// Lists of operands: arrays, arguments, templates, JSX and objects. Each part before the last
// suspension is evaluated as far as the language would have by then, into a temporary.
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

void hold_member(Lowering *lowering, Node *member) {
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
