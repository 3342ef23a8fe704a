// before:  a = 1; #b = 2; constructor() {}
// after:   constructor() { fieldOf(this, "a", "a" in this).a = 1,
//                          _own = _private.add(this), _own.b = 2; }
//
// A value moves only if it has one line and means the same there. Otherwise the fields stay, in a
// function that the constructor calls.
#include "lower/classes/classes.h"
#include "lower/patterns.h"
#include "syntax/lexical.h"
#include "target/uses.h"

static bool has_one_line(const Printer *printer, const Node *value) {
  return !value || !has_line_break(printer->source, value->start, value->end);
}

static void add_names(Printer *printer, Map *names, const Scope *scope) {
  for (Binding *each = scope->bindings; each; each = each->next)
    map_put(printer->arena, names, each->name, each);
}

// An array pattern may need a statement of its own.
static bool can_move(Printer *printer, Node *value, const Map *hidden) {
  if (!has_one_line(printer, value)) return false;
  for (Walk walk = walk_start(value); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (node->kind == NODE_ARRAY_PATTERN) return false;
    if (node->kind != NODE_IDENTIFIER || walk.leaving || !hidden->count) continue;
    const Binding *binding = binding_of(node);
    bool is_own = binding && binding->scope->node->start >= value->start &&
                  binding->scope->node->end <= value->end;
    if (!is_own && map_get(hidden, node_name(printer->arena, printer->source, node))) return false;
  }
  return true;
}

FieldPlace choose_field_place(Printer *printer, const Class *class) {
  uint32_t runs = 0;
  node_each_child (member, class->body) {
    if (!is_instance_field(member)) continue;
    if (member->data && ((const Scope *)member->data)->evals.count) return FIELDS_IN_FUNCTIONS;
    runs += !member->index || !is_instance_field(class->body->child[member->index - 1]);
  }
  if (!class->constructor && runs == 1) return FIELDS_AS_CONSTRUCTOR;
  Map hidden = {0};
  if (class->constructor) {
    const Scope *scope = class->constructor->data;
    if (is_derived(class) && !class->super_call) return FIELDS_IN_FUNCTIONS;
    add_names(printer, &hidden, scope);
    vec_each (block, &scope->blocks) add_names(printer, &hidden, *block);
  }
  node_each_child (member, class->body) {
    if (is_instance_field(member) && !can_move(printer, member->child[MEMBER_VALUE], &hidden))
      return FIELDS_IN_FUNCTIONS;
  }
  return FIELDS_IN_CONSTRUCTOR;
}

bool can_follow_class(const Printer *printer, const Node *field) {
  return has_one_line(printer, field->child[MEMBER_VALUE]);
}

const char *function_for(Printer *printer, const Node *member) {
  const char *stem =
      member->kind == NODE_METHOD ? private_name_of(member->child[MEMBER_KEY])->key : "init";
  return join(printer, printer->helpers->prefix, stem, "$", number_text(printer, member->index));
}

static void start_expression(Initialiser *initialiser, const Node *origin) {
  print(initialiser->printer, origin, "%s", initialiser->separator);
  initialiser->separator = ", ";
}

// Methods come before all fields. Without any, the first private field makes the record.
void print_new_record(Initialiser *initialiser, bool of_class, const Node *field) {
  const PrivateStore *store = &initialiser->class->stores[of_class];
  if (field ? store->has_methods || field != store->first_field : !store->has_methods) return;
  const Node *origin = field ? field : initialiser->class->node;
  start_expression(initialiser, origin);
  print(initialiser->printer, origin, "%s = %s.add(%s%s)", store->record, store->name,
        initialiser->self, of_class ? ", true" : "");
}

static void print_value(Initialiser *initialiser, Node *field) {
  Printer *printer = initialiser->printer;
  Node *value = field->child[MEMBER_VALUE];
  if (!value) {
    print(printer, field, "void 0");
    return;
  }
  Closure *closure = closure_of(field->data);
  closure->self = strcmp(initialiser->self, "this") ? initialiser->self : NULL;
  closure->frame = printer->frame;
  closure->declared = *initialiser->declared;
  print(printer, value, "%e", value);
  *initialiser->declared = closure->declared;
}

// A test and an assignment of its own let the engine specialise each field, which a helper that all
// fields share would not. Where the value uses the object, the helper is shorter.
static bool can_be_assigned(const Printer *printer, const Node *field) {
  const Node *key = field->child[MEMBER_KEY], *value = field->child[MEMBER_VALUE];
  if (is_static(field) || key->kind != NODE_NAME || features_lacking_in(printer->unit, key))
    return false;
  return !value || node_is_function(value) || !((const Scope *)field->data)->uses;
}

// The test must come after any code of the value, which could give the object a setter.
static void print_assigned_field(Initialiser *initialiser, Node *field) {
  Printer *printer = initialiser->printer;
  const char *key = key_text(printer, field), *self = initialiser->self;
  const char *target =
      join(printer, helper_name(printer->helpers, HELPER_FIELD_OF), "(", self, ", ", key, ", ", key,
           " in ", self, ").", text_of(printer, field->child[MEMBER_KEY]));
  bool runs_code = field->child[MEMBER_VALUE] && !is_pure(printer, field->child[MEMBER_VALUE]);
  if (runs_code && !initialiser->value) initialiser->value = new_temporary(printer);
  print(printer, field, "%s = ", runs_code ? initialiser->value : target);
  print_value(initialiser, field);
  if (runs_code)
    print(printer, &(Node){.start = field->end - 1}, ", %s = %s", target, initialiser->value);
}

void print_field(Initialiser *initialiser, Node *field) {
  Printer *printer = initialiser->printer;
  const PrivateName *name = private_name_of(field->child[MEMBER_KEY]);
  start_expression(initialiser, field);
  if (name) {
    print(printer, field, "%s.%s = ", name->store->record, name->key);
    print_value(initialiser, field);
  } else if (can_be_assigned(printer, field)) {
    print_assigned_field(initialiser, field);
  } else {
    print(printer, field, "%h(%s, %s, ", HELPER_FIELD, initialiser->self, key_text(printer, field));
    print_value(initialiser, field);
    print(printer, &(Node){.start = field->end - 1}, ")");
  }
}

void print_instance_fields(Initialiser *initialiser) {
  Printer *printer = initialiser->printer;
  const Class *class = initialiser->class;
  const char *record = class->stores[false].record;
  if (record) declare_in(printer, printer->frame, record, NULL);
  print_new_record(initialiser, false, NULL);
  // Where the values stood, the class passes over them itself.
  uint32_t covered = printer->covered.count;
  node_each_child (field, class->body) {
    if (!is_instance_field(field)) continue;
    if (class->fields == FIELDS_IN_CONSTRUCTOR) {
      print_new_record(initialiser, false, field);
      print_field(initialiser, field);
    } else if (!field->index || !is_instance_field(class->body->child[field->index - 1])) {
      start_expression(initialiser, field);
      if (record) print(printer, field, "%s = ", record);
      print(printer, field, record ? "%s.call(%s, %s)" : "%s.call(%s)",
            function_for(printer, field), initialiser->self, record);
    }
  }
  printer->covered.count = covered;
}

uint32_t print_run_of_fields(Initialiser *initialiser, uint32_t first) {
  Printer *printer = initialiser->printer;
  const Node *body = initialiser->class->body;
  for (; first < body->count && is_instance_field(body->child[first]); first++) {
    Node *field = body->child[first], *value = field->child[MEMBER_VALUE];
    advance_in_class(printer, initialiser->class, value ? value->start : field->start);
    Closing closing = open_closing(printer, field);
    initialiser->separator = "";
    print_new_record(initialiser, false, field);
    print_field(initialiser, field);
    print(printer, &(Node){.start = field->end - 1}, ";");
    close_closing(printer, closing, field);
  }
  return first;
}
