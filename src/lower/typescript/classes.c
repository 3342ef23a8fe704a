// before:  class A extends B { b = 1; constructor(private a) { super(); } }
// after:   class A extends B { a; b = 1; constructor(a) { super(); this.a = a; } }
// and with `useDefineForClassFields: false`:
//          class A extends B { constructor(a) { super(); this.a = a; this.b = 1; } }
#include "lower/typescript/rules.h"
#include "syntax/words.h"

static Node *constructor_in(const Node *body) {
  node_each_child (member, body) {
    if (member->kind == NODE_METHOD && member->op == METHOD_CONSTRUCTOR) return member;
  }
  return NULL;
}

static const Node *parameters_of(const Node *constructor) {
  return constructor->child[MEMBER_VALUE]->child[FUNCTION_PARAMETERS];
}

// The statement `super();` in `block`, or in a `try` there; or NULL.
static Node *find_super_call(Node *block) {
  for (Walk walk = walk_start(block); walk.node; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving || node->kind == NODE_BLOCK || node->kind == NODE_TRY) continue;
    walk_skip(&walk);
    if (node->kind != NODE_EXPRESSION_STATEMENT) continue;
    const Node *call = node_without_parentheses(node->child[0]);
    if (call->kind == NODE_CALL && call->child[0]->kind == NODE_SUPER) return node;
  }
  return NULL;
}

// The assignments follow the call of `super`, or else start the body.
static void plan_assignments(Unit *unit, Node *constructor) {
  Node *function = constructor->child[MEMBER_VALUE], *place = function->child[FUNCTION_BODY];
  Node *super_call = find_super_call(place);
  const Node *heritage = constructor->parent->parent->child[CLASS_HERITAGE];
  if (!super_call && heritage && heritage->kind != NODE_CONSTANT) {
    const Node *key = constructor->child[MEMBER_KEY];
    unit_error(unit, key->start, key->end,
               "make `super(...)` a statement of the constructor itself",
               "this constructor has no place to assign its properties");
  }
  claim(super_call ? super_call : place, RULE_TYPESCRIPT);
}

void plan_parameter_properties(Unit *unit, Node *constructor) {
  plan_assignments(unit, constructor);
  claim(constructor->parent, RULE_TYPESCRIPT);
}

// A static private field is defined either way. An accessor and a decorated field stay whole.
static bool is_assigned_field(const Node *member) {
  if (member->kind != NODE_FIELD || member->child[MEMBER_DECORATORS]) return false;
  bool is_private = member->child[MEMBER_KEY]->kind == NODE_PRIVATE_NAME;
  return !(member->flags & FLAG_ACCESSOR) && !(is_private && member->flags & FLAG_STATIC);
}

static bool moves_to_constructor(const Node *member) {
  return is_assigned_field(member) && member->child[MEMBER_VALUE] &&
         !(member->flags & (FLAG_STATIC | FLAG_TYPESCRIPT));
}

// Where `value` uses its object at once, or NULL.
static const Node *find_use_of_object(Node *value) {
  for (Walk walk = walk_start(value); walk.node; walk_next(&walk)) {
    if (walk.leaving) continue;
    if (walk.node->kind == NODE_THIS || walk.node->kind == NODE_SUPER) return walk.node;
    if (node_is_function(walk.node) || walk.node->kind == NODE_CLASS_BODY) walk_skip(&walk);
  }
  return NULL;
}

// The value of an instance's field that stays whole, if it matters when that is evaluated; or NULL.
static Node *kept_value(const Node *member) {
  if (member->kind != NODE_FIELD || member->flags & FLAG_STATIC || is_assigned_field(member))
    return NULL;
  Node *value = member->child[MEMBER_VALUE];
  return value && !node_is_primitive(value) && !node_is_function(value) ? value : NULL;
}

// A field that stays whole is set before the constructor runs. So the fields above it are assigned
// where they stand, each by a private field, and get FLAG_TYPESCRIPT:
// before:  a = 1; accessor b = this.a;
// after:   #_field_1 = this.a = 1; accessor b = this.a;
// No field can see a parameter, so beside parameter properties there is no such order.
static void keep_order_of_fields(Stripper *stripper, const Node *body) {
  const Node *constructor = constructor_in(body);
  bool has_parameter_properties = constructor && constructor->flags & FLAG_TYPESCRIPT;
  bool is_above_kept_value = false;
  for (uint32_t i = body->count; i--;) {
    Node *member = body->child[i], *value = kept_value(member);
    const Node *use = value && has_parameter_properties ? find_use_of_object(value) : NULL;
    if (use) {
      unit_error(stripper->unit, use->start, use->end, "assign this value in the constructor",
                 "an accessor or a decorated field is set before the parameter properties");
    }
    is_above_kept_value |= value && !has_parameter_properties;
    if (is_above_kept_value && moves_to_constructor(member)) member->flags |= FLAG_TYPESCRIPT;
  }
}

// A field without a value goes, and its key too unless that could have an effect.
static bool evaluates_key(const Node *field) {
  const Node *key = field->child[MEMBER_KEY];
  if (key->kind != NODE_COMPUTED_KEY) return false;
  return field->child[MEMBER_VALUE] ||
         (key->child[0]->kind != NODE_IDENTIFIER && !node_is_member(key->child[0]));
}

// The word of `node` if a static block forbids it or gives it another meaning; or NULL.
static const char *word_lost_in_static_block(const Node *node, bool is_in_key) {
  if (node->kind == NODE_IDENTIFIER && node->op == WORD_AWAIT) return "await";
  if (!is_in_key) return NULL;
  switch (node->kind) {
    case NODE_IDENTIFIER: return node->op == WORD_ARGUMENTS ? "arguments" : NULL;
    case NODE_THIS: return "this";
    case NODE_SUPER: return "super";
    case NODE_NEW_TARGET: return "new.target";
    case NODE_AWAIT: return "await";
    case NODE_YIELD: return "yield";
    default: return NULL;
  }
}

// `part` is a field's computed key or a static field's value, which move into a static block.
static void refuse_lost_words(Unit *unit, Node *part) {
  bool is_key = part->kind == NODE_COMPUTED_KEY;
  for (Walk walk = walk_start(part); walk.node; walk_next(&walk)) {
    if (walk.leaving) continue;
    const char *word = word_lost_in_static_block(walk.node, is_key);
    if (word) {
      unit_error(unit, walk.node->start, walk.node->end, "put it in a variable before the class",
                 "the %s of an assigned field cannot use `%s`", is_key ? "key" : "value", word);
      return;
    }
    if (walk.node->kind == NODE_FUNCTION) walk_skip(&walk);
  }
}

// The variable that keeps a computed key is the key's `data`. A body with FLAG_TYPESCRIPT has
// fields for its constructor to assign.
static void plan_fields(Stripper *stripper, Node *body) {
  keep_order_of_fields(stripper, body);
  bool has_moved_field = false;
  node_each_child (member, body) {
    if (!is_assigned_field(member)) continue;
    claim(body, RULE_TYPESCRIPT);
    Node *key = member->child[MEMBER_KEY];
    if (evaluates_key(member)) refuse_lost_words(stripper->unit, key);
    if (!member->child[MEMBER_VALUE]) continue;
    if (member->flags & FLAG_STATIC) {
      refuse_lost_words(stripper->unit, member->child[MEMBER_VALUE]);
      continue;
    }
    has_moved_field |= moves_to_constructor(member);
    if (key->kind == NODE_COMPUTED_KEY) key->data = (void *)unused_name(stripper, "_key");
  }
  if (!has_moved_field) return;
  body->flags |= FLAG_TYPESCRIPT;
  Node *constructor = constructor_in(body);
  if (constructor && !(constructor->flags & FLAG_TYPESCRIPT))
    plan_assignments(stripper->unit, constructor);
}

void plan_assigned_fields(Stripper *stripper) {
  Slice source = stripper->unit->source;
  const char *stem = "#_field";
  while (slice_find(source, 0, slice_of(stem)) < source.length)
    stem = join(&stripper->printer, stem, "$");
  stripper->field_stem = stem;
  for (Walk walk = walk_start(stripper->program); walk.node; walk_next(&walk)) {
    if (!walk.leaving && walk.node->kind == NODE_CLASS_BODY) plan_fields(stripper, walk.node);
  }
}

static void print_field_assignment(Printer *printer, Node *field) {
  Node *key = field->child[MEMBER_KEY];
  if (key->data) {
    print(printer, key, "this[%s]", key->data);
  } else if (key->kind == NODE_STRING || key->kind == NODE_NUMBER) {
    print(printer, key, "this[%n]", key);
  } else {
    print(printer, key, key->kind == NODE_COMPUTED_KEY ? "this%n" : "this.%n", key);
  }
  print(printer, field, " = %e;", field->child[MEMBER_VALUE]);
}

static void print_assignments(Printer *printer, const Node *body, const Node *constructor) {
  for (uint32_t i = 0; constructor && i < parameters_of(constructor)->count; i++) {
    const Node *name = parameter_property_name(parameters_of(constructor)->child[i]);
    if (name)
      print(printer, name, " this.%s = %s;", text_of(printer, name), text_of(printer, name));
  }
  if (!printer->unit->options->assign_class_fields) return;
  node_each_child (member, body) {
    if (!moves_to_constructor(member)) continue;
    print(printer, member, " ");
    print_field_assignment(printer, member);
  }
}

// `node` is a constructor's body, or its call of `super`.
void print_with_assignments(Printer *printer, Node *node) {
  const Node *constructor = node;
  while (constructor->kind != NODE_METHOD) constructor = constructor->parent;
  if (node->kind != NODE_BLOCK) {
    print(printer, node, "%n", node);
    print_assignments(printer, constructor->parent, constructor);
    return;
  }
  uint32_t start = open_body(printer, node);
  print_assignments(printer, constructor->parent, constructor);
  if (printer->source.data[start] == '}') print(printer, node, " ");
  print_part(printer, node, start, node->end);
  close_frame(printer);
}

// What stays of a field that is assigned. A computed key is evaluated once, with the class.
static void print_field(Printer *printer, Node *field) {
  Node *key = field->child[MEMBER_KEY], *value = field->child[MEMBER_VALUE];
  const Node *before = field->index ? field->parent->child[field->index - 1] : NULL;
  bool follows_kept_field = before && before->kind == NODE_FIELD && !is_assigned_field(before);
  if (key->kind == NODE_PRIVATE_NAME) {
    print(printer, field, "%n;", key);
  } else if (value && field->flags & FLAG_STATIC) {
    print(printer, field, "static { ");
    print_field_assignment(printer, field);
    print(printer, field, " }");
  } else if (key->data) {
    declare_in(printer, printer->frame, key->data, NULL);
    print(printer, field, "static { %s = %e; }", key->data, key->child[0]);
  } else if (evaluates_key(field)) {
    print(printer, field, "static { void %u; }", key->child[0]);
  } else if (follows_kept_field) {
    print(printer, field, ";");
  }
  if (field->flags & FLAG_TYPESCRIPT) {
    const char *name = join(printer, stripper_of(printer)->field_stem, "_",
                            number_text(printer, field->index + 1));
    print(printer, field, last_printed(printer) == ' ' ? "%s = " : " %s = ", name);
    print_field_assignment(printer, field);
  }
  if (value) pass_over(printer, value->start, value->end);
  print_left_out(printer, field->parent->start, field->end);
}

void print_class_body(Printer *printer, Node *body) {
  const Node *constructor = constructor_in(body);
  print_source(printer, body->start, body->start + 1);
  if (constructor && !printer->unit->options->assign_class_fields) {
    node_each_child (parameter, parameters_of(constructor)) {
      const Node *name = parameter_property_name(parameter);
      if (name) print(printer, name, " %s;", text_of(printer, name));
    }
  }
  uint32_t at = body->start + 1;
  node_each_child (member, body) {
    if (!printer->unit->options->assign_class_fields || !is_assigned_field(member)) continue;
    print_part(printer, body, at, member->start);
    print_field(printer, member);
    at = member->end;
  }
  print_part(printer, body, at, body->end - 1);
  if (!constructor && body->flags & FLAG_TYPESCRIPT) {
    const Node *last = body->child[body->count - 1];
    if (last->kind == NODE_FIELD && !is_assigned_field(last)) print(printer, body, "; ");
    bool is_derived = body->parent->child[CLASS_HERITAGE];
    print(printer, body, is_derived ? "constructor() { super(...arguments);" : "constructor() {");
    print_assignments(printer, body, NULL);
    print(printer, body, " } ");
  }
  print_source(printer, body->end - 1, body->end);
}
