// Members stay on their lines. For ES5, each becomes a statement:
//
// before:  class A extends B { m() {} static n = 1; }
// after:   (function () { "use strict"; var _super = extend(A, B), _proto = class(A);
//            function A() {...} members(_proto, "m", function m() {}); field(A, "n", 1); return A;
//            })()
//
// Where the target has classes, code that cannot move becomes a method, which keeps its `super` and
// is taken off the class before any other code can see it:
//
// before:  class A { static { f(); } m() {} }
// after:   (() => { "use strict"; class A { static _init() { f(); } m() {} }
//            var _init = detach(A, "_init"); _init.call(A); return A; })()
#include "lower/async/marks.h"
#include "lower/classes/classes.h"
#include "lower/names.h"
#include "lower/patterns.h"
#include "lower/variables/variables.h"
#include "syntax/literals.h"
#include "target/uses.h"

const char *alias_of(Class *class) {
  class->uses_alias = true;
  return class->alias;
}

// Each call covers the class from its start, which keeps the printer's list of ranges short.
void advance_in_class(Printer *printer, const Class *class, uint32_t offset) {
  print_left_out(printer, class->node->start, offset);
  if (last_printed(printer) > ' ') print(printer, &(Node){.start = offset}, " ");
}

bool is_pure(Printer *printer, Node *value) {
  for (Walk walk = walk_start(value); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    switch (node->kind) {
      case NODE_FUNCTION:
      case NODE_ARROW: walk_skip(&walk); break;
      case NODE_COMPUTED_KEY:
        if (is_dynamic_key(printer, node) && node->child[0]->kind != NODE_STRING) return false;
        walk_skip(&walk);
        break;
      case NODE_UNARY:
        if (node->child[0]->kind != NODE_NUMBER) return false;
        break;
      case NODE_TEMPLATE:
        if (node->count) return false;
        break;
      case NODE_IDENTIFIER:
      case NODE_NAME:
      case NODE_PRIVATE_NAME:
      case NODE_THIS:
      case NODE_STRING:
      case NODE_NUMBER:
      case NODE_REGEX:
      case NODE_CONSTANT:
      case NODE_ARRAY:
      case NODE_OBJECT:
      case NODE_PROPERTY:
      case NODE_METHOD:
      case NODE_PARENTHESIZED: break;
      default: return false;
    }
  }
  return true;
}

// Whether a bundler may drop the class if it is not used.
static bool has_no_effects(Printer *printer, const Class *class) {
  Node *heritage = class->node->child[CLASS_HERITAGE];
  while (heritage && heritage->kind == NODE_MEMBER) heritage = heritage->child[0];
  if (heritage && !is_pure(printer, heritage)) return false;
  node_each_child (member, class->body) {
    if (member->kind == NODE_STATIC_BLOCK || !is_pure(printer, member->child[MEMBER_KEY]))
      return false;
    Node *value = member->child[MEMBER_VALUE];
    if (is_static(member) && value && !is_pure(printer, value)) return false;
  }
  return true;
}

static bool holds_this(Node *part) {
  for (Walk walk = walk_start(part); walk.node; walk_next(&walk)) {
    if (walk.node->kind == NODE_FUNCTION) walk_skip(&walk);
    if (walk.node->kind == NODE_THIS || walk.node->kind == NODE_SUPER || is_direct_eval(walk.node))
      return true;
  }
  return false;
}

static bool head_uses_this(const Class *class) {
  node_each_child (member, class->body) {
    if (holds_this(member_key(member))) return true;
  }
  return holds_this(class->node->child[CLASS_HERITAGE]);
}

static bool is_static_initialiser(const Node *member) {
  return member->kind != NODE_METHOD && is_static(member);
}

static bool needs_class_around(const Class *class, const Node *member) {
  const Scope *scope = member->data;
  return scope &&
         scope->uses & (class->becomes_function ? USES_EVAL : USES_EVAL | USES_SUPER_PROPERTY);
}

// The static fields and blocks that end a class run where they stand.
static uint32_t start_of_tail(const Printer *printer, const Class *class) {
  uint32_t start = class->body->count;
  for (; start; start--) {
    const Node *member = class->body->child[start - 1], *key = member_key(member);
    if (!is_static_initialiser(member) || needs_class_around(class, member) ||
        (key && is_dynamic_key(printer, key)))
      break;
  }
  return start;
}

// Whether a member before the tail is the first of a function that runs later.
static bool starts_function(Printer *printer, const Class *class, const Node *member) {
  if (is_instance_field(member)) {
    return class->fields == FIELDS_IN_FUNCTIONS &&
           !(member->index && is_instance_field(class->body->child[member->index - 1]));
  }
  if (!is_static_initialiser(member)) return false;
  return member->kind == NODE_STATIC_BLOCK || needs_class_around(class, member) ||
         !can_follow_class(printer, member);
}

// A field's computed key is evaluated with the class.
static void print_field_key(Printer *printer, const Class *class, const Node *field) {
  Node *key = member_key(field);
  if (!key || !is_dynamic_key(printer, key)) return;
  if (class->becomes_function) {
    print(printer, key, "%n; ", key->child[0]);
  } else {
    print(printer, key, "[(%n, \"@\")]() {} ", key->child[0]);
  }
}

static void print_static_field(Printer *printer, Class *class, Node *field, const char *self) {
  uint8_t declared = 0;
  Initialiser initialiser = {printer, class, self, "", &declared, NULL};
  Closing closing = open_closing(printer, field);
  print_new_record(&initialiser, true, field);
  print_field(&initialiser, field);
  print(printer, &(Node){.start = field->end - 1}, ";");
  close_closing(printer, closing, field);
}

// Returns the member after those that the function holds.
static uint32_t print_initialiser_function(Printer *printer, Class *class, Node *member) {
  const char *record = is_static(member) ? NULL : class->stores[false].record;
  print(printer, member, "%s%s(%s) ",
        class->becomes_function ? "function "
        : is_static(member)     ? "static "
                                : "",
        function_for(printer, member), record ? record : "");
  if (member->kind == NODE_STATIC_BLOCK) {
    print(printer, member, "%n", member->child[0]);
    return member->index + 1;
  }
  print(printer, member, "{");
  open_frame(printer, member);
  uint32_t next = member->index + 1;
  if (is_static(member)) {
    print(printer, member, " ");
    print_static_field(printer, class, member, "this");
  } else {
    uint8_t declared = 0;
    next = print_run_of_fields(&(Initialiser){printer, class, "this", "", &declared, NULL},
                               member->index);
  }
  close_frame(printer);
  const Node *end = &(Node){.start = class->body->child[next - 1]->end - 1};
  if (record) print(printer, end, " return %s;", record);
  print(printer, end, " }");
  return next;
}

// Returns the member after those that it has printed.
static uint32_t print_initialisers(Printer *printer, Class *class, Node *member) {
  bool is_constructor = is_instance_field(member) && class->fields == FIELDS_AS_CONSTRUCTOR;
  bool is_function = starts_function(printer, class, member);
  if (!is_constructor && !is_function) {
    Node *value = member->child[MEMBER_VALUE];
    if (value) pass_over(printer, value->start, value->end);
    if (is_dynamic_key(printer, member->child[MEMBER_KEY]))
      advance_in_class(printer, class, member->start);
    print_field_key(printer, class, member);
    return member->index + 1;
  }
  advance_in_class(printer, class, member->start);
  for (const Node *each = member; each; each = node_child_from(class->body, each->index + 1)) {
    if (each == member || is_instance_field(each)) print_field_key(printer, class, each);
    if (!is_instance_field(each)) break;
  }
  return is_constructor ? print_default_constructor(printer, class, member->index)
                        : print_initialiser_function(printer, class, member);
}

static void print_members(Printer *printer, Class *class, uint32_t end) {
  bool has_constructor = class->constructor || class->fields == FIELDS_AS_CONSTRUCTOR;
  if (!has_constructor && (class->becomes_function || class->fields)) {
    print(printer, class->body, " ");
    print_default_constructor(printer, class, 0);
  }
  for (uint32_t i = 0; i < end;) {
    Node *member = class->body->child[i];
    if (member->kind != NODE_METHOD) {
      i = print_initialisers(printer, class, member);
      continue;
    }
    Node *key = member->child[MEMBER_KEY];
    advance_in_class(printer, class, member->start);
    if (!class->becomes_function) {
      if (private_name_of(key)) replace_by_name(printer, key, function_for(printer, member));
      print(printer, member, "%n", member);
    } else if (member->op == METHOD_CONSTRUCTOR) {
      print_constructor(printer, class);
    } else {
      print_method_definition(printer, class, member);
    }
    i++;
  }
}

// Prints the class as one, up to member `end`, and without its `}`.
static void print_kept_class(Printer *printer, Class *class, uint32_t end) {
  Node *node = class->node, *own = node->child[CLASS_NAME];
  print_part(printer, node, own ? own->end : node->start + (uint32_t)strlen("class"),
             class->body->start);
  print(printer, class->body, "{");
  print_members(printer, class, end);
}

// Takes the methods that stand for other members off a class that stays one.
static void print_transfers(Printer *printer, Class *class, uint32_t end) {
  bool has_key_method = false;
  for (uint32_t i = 0; i < end; i++) {
    Node *member = class->body->child[i];
    has_key_method |=
        member->kind == NODE_FIELD && is_dynamic_key(printer, member->child[MEMBER_KEY]);
    if (member->kind == NODE_METHOD && private_name_of(member->child[MEMBER_KEY]))
      print_method_transfer(printer, class, member);
    if (!starts_function(printer, class, member)) continue;
    const char *name = function_for(printer, member);
    print(printer, member, " var %s = %h(%s%s, /* %@__KEY__ */ \"%s\");", name, HELPER_DETACH,
          class->name, is_static(member) ? "" : ".prototype", name);
  }
  if (has_key_method) print(printer, class->body, " delete %s.prototype[\"@\"];", class->name);
  if (class->has_method_marks) print_method_marks(printer, class->node, class->name);
}

static void print_statics(Printer *printer, Class *class, uint32_t tail) {
  if (class->stores[true].has_methods) {
    print_new_record(&(Initialiser){printer, class, class->name, " ", NULL, NULL}, true, NULL);
    print(printer, class->body, ";");
  }
  node_each_child (member, class->body) {
    if (!is_static_initialiser(member)) continue;
    bool is_in_place = member->index >= tail;
    advance_in_class(printer, class, is_in_place ? member->start : class->node->start);
    if (!is_in_place && starts_function(printer, class, member)) {
      print(printer, member, "%s.call(%s);", function_for(printer, member), class->name);
    } else if (member->kind == NODE_STATIC_BLOCK) {
      print(printer, member, "(function () %n).call(%s);", member->child[0], class->name);
    } else {
      const Scope *scope = member->data;
      print_static_field(printer, class, member,
                         scope && scope->uses ? alias_of(class) : class->name);
    }
  }
}

// Chooses the variables. Returns the class's name as an expression, unless its syntax will give it.
static const char *choose_names(Printer *printer, Class *class) {
  Node *node = class->node, *own = node->child[CLASS_NAME];
  const Node *namer = own ? own : namer_of(printer, node);
  const Bindings *bindings = &lowering_of(printer)->bindings;
  const char *name = own ? text_of(printer, own) : name_to_write(printer, node, namer);
  if (name && !own &&
      (mentions(bindings, slice_of(name), node->start, node->end) ||
       closure_around(node)->scope->evals.count))
    name = NULL;
  class->alias = fresh_name(printer, "class");
  class->name = name ? name : class->alias;
  class->prototype = fresh_name(printer, "proto");
  class->parent = fresh_name(printer, "super");
  if (name && !features_lacking_in(printer->unit, namer)) return NULL;
  return namer ? key_value(printer, namer) : "\"\"";
}

static bool keys_use_private_names(const Class *class) {
  node_each_child (member, class->body) {
    Node *key = member_key(member);
    if (!key || key->kind != NODE_COMPUTED_KEY) continue;
    for (Walk walk = walk_start(key); walk.node; walk_next(&walk)) {
      if (walk.node->kind == NODE_PRIVATE_NAME) return true;
    }
  }
  return false;
}

static void declare_stores(Printer *printer, Class *class) {
  for (int side = 0; side < 2; side++) {
    PrivateStore *store = &class->stores[side];
    if (!store->name) continue;
    const char *keys = text_finish(printer->arena, &store->fields);
    if (store->has_methods && keys_use_private_names(class))
      keys = join(printer, keys, "], [", text_finish(printer->arena, &store->methods));
    declare_in(printer, printer->frame, store->name,
               join(printer, helper_name(printer->helpers, HELPER_PRIVATE), "([", keys, "])"));
    if (side) declare_in(printer, printer->frame, store->record, NULL);
  }
}

static void print_as_function(Printer *printer, Class *class, const char *true_name,
                              uint32_t tail) {
  Node *node = class->node, *heritage = node->child[CLASS_HERITAGE];
  const Scope *own = node->data;
  const Variable *variable = own ? variable_of(own->bindings) : NULL;
  bool has_dead_zone = variable && variable->renamed;
  if (has_dead_zone) declare_in(printer, printer->frame, variable->name, UNSET);
  print(printer, node, " var");
  if (heritage) {
    advance_in_class(printer, class, heritage->start);
    print(printer, heritage, "%s = %h(%s, %e),", class->parent, HELPER_EXTEND, class->name,
          heritage);
  }
  print(printer, node, " %s = %h(%s%s%s);", class->prototype, HELPER_CLASS, class->name,
        true_name ? ", " : "", true_name ? true_name : "");
  print_members(printer, class, tail);
  if (has_dead_zone) print(printer, class->body, " %s = %s;", variable->name, class->name);
}

static void print_as_class(Printer *printer, Class *class, const char *true_name, uint32_t tail) {
  bool is_declared = class->name != class->alias;
  if (is_declared) {
    print(printer, class->node, " class %s", class->name);
  } else {
    print(printer, class->node, " var %s = { [%s]: class", class->name, true_name);
  }
  print_kept_class(printer, class, tail);
  print(printer, class->body, is_declared ? " }" : " } }[%s];", true_name);
  print_transfers(printer, class, tail);
}

static Precedence print_enclosed(Printer *printer, Class *class) {
  Node *node = class->node;
  const Node *end = &(Node){.start = node->end - 1};
  const char *true_name = choose_names(printer, class);
  bool is_arrow = !lacks(printer, FEATURE_ARROWS);
  const Closure *closure = closure_around(node);
  if (has_no_effects(printer, class)) print(printer, node, "/* %@__PURE__ */ ");
  print(printer, node, is_arrow ? "(() => {" : "(function () {");
  if (!closure->scope->is_strict) print(printer, node, " \"use strict\";");
  open_frame(printer, class->body);
  declare_stores(printer, class);
  uint32_t tail = start_of_tail(printer, class);
  Closing closing = open_closing(printer, node);
  uint32_t inner_function = open_hole(printer, node->start);
  (class->becomes_function ? print_as_function : print_as_class)(printer, class, true_name, tail);
  uint32_t alias = open_hole(printer, node->start);
  print_statics(printer, class, tail);
  if (class->uses_alias && class->alias != class->name)
    fill_hole(printer, alias, join(printer, " var ", class->alias, " = ", class->name, ";"));
  advance_in_class(printer, class, node->end - 1);
  print(printer, end, "return %s;", class->name);
  // ES5 has no function declarations in a `try`.
  if (class->becomes_function && needs_try(printer, closing)) {
    fill_hole(printer, inner_function, "return function () {");
    print(printer, end, " }.call(this);");
  }
  close_closing(printer, closing, node);
  close_frame(printer);
  print(printer, end, !is_arrow && head_uses_this(class) ? " }).call(this)" : " })()");
  if (node->flags & FLAG_DECLARATION && !node->child[CLASS_NAME]) print(printer, end, ";");
  return BINDS_CALL;
}

static Precedence print_class(Printer *printer, Class *class) {
  if (class->is_enclosed) return print_enclosed(printer, class);
  Node *node = class->node, *own = node->child[CLASS_NAME];
  print_part(printer, node, node->start, own ? own->end : node->start + (uint32_t)strlen("class"));
  print_kept_class(printer, class, class->body->count);
  advance_in_class(printer, class, node->end - 1);
  print_source(printer, node->end - 1, node->end);
  return BINDS_TIGHT;
}

Precedence print_class_part(Printer *printer, Node *node) {
  switch (node->kind) {
    case NODE_CLASS: return print_class(printer, node->child[CLASS_BODY]->data);
    case NODE_METHOD: return print_object_method(printer, node);
    case NODE_OBJECT: return print_home_object(printer, node);
    case NODE_NEW_TARGET: return print_new_target(printer, node);
    case NODE_CALL: return print_super_call(printer, node);
    case NODE_IDENTIFIER:
      return node->flags & FLAG_ASSIGNED ? print_strict_write(printer, node)
                                         : print_invoked(printer, node);
    default: return print_strict_write(printer, node);
  }
}
