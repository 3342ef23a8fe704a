// Lists of operands: arrays, arguments, templates, JSX and objects. Each part before the last
// suspension is evaluated as far as the language would have by then, into a temporary.
#include "lower/machine/splitting.h"

// Evaluates `format` with the value of `node`, and lets the result stand for `node`.
static void convert(Machine *machine, Node *node, const char *format) {
  uint32_t kept = machine->temporaries;
  split_expression(machine, node);
  machine->temporaries = kept;
  const char *temporary = take_temporary(machine);
  emit_line(machine, LINE_CODE, node, format, temporary, node);
  replace_by_name(machine->printer, node, temporary);
}

// The first pass leaves the spreads of objects, JSX, `new` and `super()` to us.
static void evaluate_spread_ahead(Machine *machine, Node *spread) {
  bool iterates = spread->parent->kind == NODE_ARGUMENTS || spread->parent->kind == NODE_ARRAY;
  convert(machine, spread->child[0], iterates ? "%s = [...%e];" : "%s = { ...%e };");
}

// A temporary's name is not in lower case, so it is taken for a component.
static void evaluate_tag_ahead(Machine *machine, Node *opening) {
  if (is_unchanging(machine, opening)) return;
  const char *temporary = evaluate_into_temporary(machine, opening);
  Node *closing = opening->parent->child[opening->parent->count - 1];
  if (closing->kind == NODE_IDENTIFIER) replace_by_name(machine->printer, closing, temporary);
}

static void evaluate_item_ahead(Machine *machine, Node *item) {
  const Node *list = item->parent;
  if (item->kind == NODE_SPREAD) {
    evaluate_spread_ahead(machine, item);
  } else if (item->kind == NODE_JSX_EXPRESSION) {
    if (item->count && item->child[0]) evaluate_item_ahead(machine, item->child[0]);
  } else if (list->kind == NODE_JSX) {
    if (item->kind == NODE_JSX)
      replace(machine->printer, item, BINDS_TIGHT, "{%s}", evaluate_into_temporary(machine, item));
    if (item->kind == NODE_IDENTIFIER) evaluate_tag_ahead(machine, item);
  } else if (list->kind == NODE_TEMPLATE &&
             !(list->parent->kind == NODE_TAGGED && list->index == 1)) {
    if (!node_is_primitive(item)) convert(machine, item, "%s = `${%n}`;");
  } else {
    evaluate_ahead(machine, item);
  }
}

void split_list(Machine *machine, Node *list) {
  Node *last = last_suspending_child(list);
  node_each_child (item, list) {
    if (item == last) break;
    evaluate_item_ahead(machine, item);
  }
  split_expression(machine, last);
}

static void evaluate_key_ahead(Machine *machine, Node *key) {
  if (!key || key->kind != NODE_COMPUTED_KEY || node_is_primitive(key->child[0])) return;
  Printer *printer = machine->printer;
  convert(machine, key->child[0],
          join(printer, "%s = ", helper_name(printer->helpers, HELPER_KEY), "(%e);"));
}

// `{a}` becomes `{a: t1}`.
static void expand_shorthand(Printer *printer, Node *property) {
  Node *value = property->child[1];
  if (!is_claimed(value, RULE_REPLACED)) return;
  Slice name = node_text(printer->source, value);
  replace(printer, property, BINDS_TIGHT, slice_is(name, "__proto__") ? "[\"%S\"]: %n" : "%S: %n",
          name, value);
}

static void evaluate_member_ahead(Machine *machine, Node *member) {
  if (member->kind == NODE_SPREAD) {
    evaluate_spread_ahead(machine, member);
  } else if (member->kind == NODE_PROPERTY) {
    evaluate_key_ahead(machine, member->child[0]);
    evaluate_ahead(machine, member->child[1]);
    if (!member->child[0]) expand_shorthand(machine->printer, member);
  } else {
    evaluate_key_ahead(machine, member->child[MEMBER_KEY]);
  }
}

// Methods stay in the literal, so that their `super` is that of the finished object.
void split_object(Machine *machine, Node *object) {
  Node *last = last_suspending_child(object);
  for (uint32_t i = 0; i < last->index; i++) evaluate_member_ahead(machine, object->child[i]);
  if (last->kind == NODE_PROPERTY && suspends(last->child[1]))
    evaluate_key_ahead(machine, last->child[0]);
  split_expression(machine, last_suspending_child(last));
}
