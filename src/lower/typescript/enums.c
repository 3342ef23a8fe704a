// before:  enum E { A, B = A + 2, C = "c" }
// after:   var E; (function (E) { E[E["A"] = 0] = "A"; E[E["B"] = E.A + 2] = "B"; E["C"] = "c";
// })(E || (E = {})); Values stay as they were written. All that must be known of one is whether it
// is a string, since those get no entry that leads back to the name.
#include "lower/typescript/rules.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"

// How many sums and constants in one another are looked into.
enum { MAX_STEPS = 1000 };

static Node *name_node(const Node *member) {
  Node *key = member->child[0];
  return key->kind == NODE_COMPUTED_KEY ? key->child[0] : key;
}

static Slice member_name(const Stripper *stripper, const Node *member) {
  const Node *name = name_node(member);
  Slice source = stripper->unit->source;
  return name->kind == NODE_NAME
             ? name_of(stripper, name)
             : cooked_value(stripper->arena, slice_range(source, name->start + 1, name->end - 1));
}

static bool is_string(Stripper *stripper, Node *value, uint32_t *steps) {
  while (value && ++*steps < MAX_STEPS) {
    value = node_without_parentheses(value);
    if (value->kind == NODE_STRING || value->kind == NODE_TEMPLATE) return true;
    if (value->kind == NODE_BINARY && value->op == OP_ADD) {
      if (is_string(stripper, value->child[1], steps)) return true;
      value = value->child[0];
      continue;
    }
    const Member *member = member_named_by(stripper, value);
    if (member && member->is_enum_member) return member->is_string;
    value = member                           ? member->constant
            : value->kind == NODE_IDENTIFIER ? constant_value(binding_of(value))
                                             : NULL;
  }
  return false;
}

// The members move into a function.
static void refuse_suspensions(Stripper *stripper, Node *node) {
  for (Walk walk = walk_start(node); walk.node; walk_next(&walk)) {
    if (walk.leaving) continue;
    NodeKind kind = walk.node->kind;
    if (kind == NODE_AWAIT || kind == NODE_YIELD) {
      unit_error(stripper->unit, walk.node->start, walk.node->end, NULL, "an enum cannot use `%s`",
                 kind == NODE_AWAIT ? "await" : "yield");
    }
    if (node_is_function(walk.node) || kind == NODE_STATIC_BLOCK) walk_skip(&walk);
  }
}

void add_enum_members(Stripper *stripper, const Container *container) {
  refuse_suspensions(stripper, container->node);
  node_each_child (node, container->node) {
    if (node->kind != NODE_ENUM_MEMBER) continue;
    Member *member = arena_new(stripper->arena, Member, 1);
    member->is_enum_member = true;
    member->is_string = is_string(stripper, node->child[1], &(uint32_t){0});
    map_put(stripper->arena, &container->space->members, member_name(stripper, node), member);
    node->data = member;
  }
}

// A whole number that is written as one, small enough to count on from.
static bool read_integer(const Printer *printer, const Node *value, int64_t *integer) {
  bool is_negated = value->kind == NODE_UNARY && value->op == OP_MINUS;
  if (is_negated) value = value->child[0];
  if (value->kind != NODE_NUMBER || printer->source.data[value->end - 1] == 'n') return false;
  double number = number_value(printer->arena, node_text(printer->source, value));
  if (number > UINT32_MAX || number != (uint32_t)number) return false;
  *integer = is_negated ? -(int64_t)number : (int64_t)number;
  return true;
}

static void print_gap(Printer *printer, const Node *node, uint32_t start, uint32_t end) {
  print_left_out(printer, node->start, end);
  if (!has_line_break(printer->source, start, end) && last_printed(printer) != ' ') {
    print_text(printer, end, slice_of(" "));
  }
}

void print_enum(Printer *printer, Node *node) {
  const Container *container = container_of(stripper_of(printer), node);
  const char *object = container->object, *previous = NULL;
  open_container(printer, container);
  print(printer, node, "{");
  uint32_t at = node->start;
  int64_t count = -1;
  bool can_count = true;
  for (uint32_t i = 1; i < node->count; i++) {
    Node *member = node->child[i], *name = name_node(member), *value = member->child[1];
    const char *key = text_of(printer, name);
    if (name->kind == NODE_NAME) key = join(printer, "\"", key, "\"");
    print_gap(printer, node, at, member->start);
    pass_over(printer, name->start, name->end);
    if (((const Member *)member->data)->is_string) {
      print(printer, member, "%s[%s] = %e;", object, key, value);
    } else if (value) {
      print(printer, member, "%s[%s[%s] = %e] = %s;", object, object, key, value, key);
    } else {
      const char *next = can_count ? arena_printf(printer->arena, "%lld", (long long)++count)
                                   : join(printer, object, "[", previous, "] + 1");
      print(printer, member, "%s[%s[%s] = %s] = %s;", object, object, key, next, key);
    }
    if (value) can_count = read_integer(printer, value, &count);
    print_left_out(printer, node->start, member->end);
    previous = key;
    at = member->end;
  }
  print_gap(printer, node, at, node->end - 1);
  print_text(printer, node->end - 1, slice_of("}"));
  close_container(printer, container);
}
