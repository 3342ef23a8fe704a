// An object literal is cut at each member that the target cannot have in it.
//
// before:  { a, ...b, [c]: d(), e: 1, get f() {} }
// after:   putMembers(put(putAll({ a: a }, b), key(c), d()), { e: 1, get f() {} })
//
// Properties are defined, not assigned, and each is finished before the next is evaluated.
#include "lower/expressions/expressions.h"
#include "lower/names.h"
#include "syntax/literals.h"
#include "target/uses.h"

// The members from `first` up to `end`, and the helper that adds them.
typedef struct {
  uint32_t first, end;
  Helper helper;
} Part;

typedef Vec(Part) Parts;

static bool has_proto_key(Printer *printer, const Node *member) {
  const Node *key = member_key(member);
  return key && key->kind != NODE_COMPUTED_KEY && key->kind != NODE_NUMBER &&
         slice_is(key_name(printer->arena, printer->source, key), "__proto__");
}

static bool sets_prototype(Printer *printer, const Node *member) {
  return member->kind == NODE_PROPERTY && member->child[0] && has_proto_key(printer, member);
}

// As `__proto__: value`, a shorthand or a method of that name would set the prototype.
static bool needs_computed_key(Printer *printer, const Node *member) {
  if (member->kind == NODE_SPREAD || !lacks(printer, FEATURE_COMPUTED_KEYS)) return false;
  return member_key(member)->kind == NODE_COMPUTED_KEY ||
         (has_proto_key(printer, member) && !sets_prototype(printer, member));
}

// The helper that adds `member` by itself, or HELPER_COUNT if it can stand in a literal.
static Helper helper_for_one(Printer *printer, const Node *member, bool is_in_first_part) {
  if (member->kind == NODE_SPREAD)
    return lacks(printer, FEATURE_OBJECT_SPREAD) ? HELPER_PUT_ALL : HELPER_COUNT;
  if (needs_computed_key(printer, member))
    return member->kind == NODE_METHOD ? HELPER_PUT_METHOD : HELPER_PUT;
  bool may_stay = is_in_first_part && !lacks(printer, FEATURE_PROTO_KEYS);
  return !may_stay && sets_prototype(printer, member) ? HELPER_PUT_PROTOTYPE : HELPER_COUNT;
}

static bool keeps_native_super(const Printer *printer, const Node *member) {
  if (member->kind != NODE_METHOD || lacks(printer, FEATURE_OBJECT_SUPER)) return false;
  const Scope *scope = member->child[MEMBER_VALUE]->data;
  return scope->uses & (USES_SUPER_PROPERTY | USES_EVAL);
}

// A later part is a literal of its own, which a helper copies from.
static Helper helper_for_part(const Printer *printer, const Node *member, Helper so_far) {
  if (so_far == HELPER_PUT_MEMBERS_WITH_SUPER || keeps_native_super(printer, member))
    return HELPER_PUT_MEMBERS_WITH_SUPER;
  bool is_plain = member->kind != NODE_SPREAD && member_key(member)->kind != NODE_COMPUTED_KEY &&
                  (member->kind == NODE_PROPERTY || member->op == METHOD_PLAIN);
  return is_plain ? so_far : HELPER_PUT_MEMBERS;
}

// Whether `seen` has had the member's key, which it has afterwards.
static bool repeats_key(Printer *printer, Map *seen, Node *member) {
  const Node *key = member_key(member);
  if (!key || key->kind == NODE_COMPUTED_KEY) return false;
  Slice name = key_name(printer->arena, printer->source, key);
  bool repeats = map_get(seen, name);
  if (repeats) *seen = (Map){0};
  map_put(printer->arena, seen, name, member);
  return repeats;
}

static Parts cut_into_parts(Printer *printer, Node *object, bool has_duplicates) {
  Parts parts = {0};
  Map seen = {0};
  vec_push(printer->arena, &parts, (Part){0, 0, HELPER_PUT_VALUES});
  bool is_open = true;
  node_each_child (member, object) {
    uint32_t index = member->index;
    bool repeats = has_duplicates && repeats_key(printer, &seen, member);
    Helper alone = helper_for_one(printer, member, parts.count == 1 && !repeats);
    if (alone != HELPER_COUNT || !is_open || repeats)
      vec_push(printer->arena, &parts, (Part){index, index, HELPER_PUT_VALUES});
    is_open = alone == HELPER_COUNT;
    Part *part = &vec_last(&parts);
    part->end++;
    part->helper = is_open ? helper_for_part(printer, member, part->helper) : alone;
  }
  return parts;
}

void plan_object(Printer *printer, Node *object) {
  bool is_cut = features_lacking_in(printer->unit, object);
  node_each_child (member, object) {
    Helper helper = helper_for_one(printer, member, true);
    is_cut |= helper != HELPER_COUNT;
    if (helper == HELPER_PUT) {
      keep_name(printer, member->child[1]);
    } else if (member->kind == NODE_PROPERTY && !member->child[0] &&
               lacks(printer, FEATURE_SHORTHAND)) {
      claim(member, RULE_VARIABLE);
    }
  }
  if (is_cut) claim(object, RULE_EXPRESSION);
}

static void print_literal(Printer *printer, Node *object, Part part) {
  bool is_empty = part.first == part.end;
  print(printer, object, is_empty ? "{" : "{ ");
  if (!is_empty) {
    uint32_t start = object->child[part.first]->start;
    print_left_out(printer, object->start, start);
    print_part(printer, object, start, object->child[part.end - 1]->end);
  }
  print(printer, object, is_empty ? "}" : " }");
}

// The key is converted before the value is evaluated, unless nothing could tell.
static void print_key(Printer *printer, Node *member, Node *value) {
  Node *key = member_key(member);
  if (key->kind != NODE_COMPUTED_KEY) {
    print(printer, key, "\"__proto__\", ");
    return;
  }
  Node *expression = key->child[0];
  bool converts = is_dynamic_key(printer, key) && !is_claimed(expression, RULE_SAVED_KEY) &&
                  expression->kind != NODE_STRING && expression->kind != NODE_TEMPLATE &&
                  !is_inert(printer, value);
  print_left_out(printer, key->start, expression->start);
  if (converts) print(printer, key, "%h(", HELPER_KEY);
  print(printer, key, converts ? "%e), " : "%e, ", expression);
  print_left_out(printer, expression->end, key->end);
}

static void print_member(Printer *printer, Node *member, Helper helper) {
  Node *value = member->child[member->count - 1];
  if (helper == HELPER_PUT || helper == HELPER_PUT_METHOD) print_key(printer, member, value);
  if (helper == HELPER_PUT_METHOD) {
    replace_by_name(printer, member->child[MEMBER_KEY], "\"\"");
    print(printer, member, "{ %n }", member);
    return;
  }
  print_left_out(printer, member->start, value->start);
  // As an argument, an anonymous function is as nameless as a prototype must be.
  print(printer, member, "%e", value);
}

Precedence print_object(Printer *printer, Node *object) {
  Parts parts = cut_into_parts(printer, object, features_lacking_in(printer->unit, object));
  Helper *steps = arena_new(printer->arena, Helper, parts.count);
  for (uint32_t i = 1; i < parts.count; i++) steps[i - 1] = parts.items[i].helper;
  Filling filling = start_filling(printer, object, steps, parts.count - 1);
  print_literal(printer, object, parts.items[0]);
  for (uint32_t i = 1; i < parts.count; i++) {
    Part part = parts.items[i];
    Node *member = object->child[part.first];
    start_step(&filling, part.helper);
    if (helper_for_one(printer, member, false) == HELPER_COUNT) {
      print_literal(printer, object, part);
    } else {
      print_left_out(printer, object->start, member->start);
      print_member(printer, member, part.helper);
    }
    if (part.end == object->count) print_left_out(printer, object->start, object->end);
    print(printer, object, ")");
  }
  return end_filling(&filling);
}
