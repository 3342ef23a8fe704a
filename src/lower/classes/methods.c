// before:  { m() {} }                  class { get x() {} }
// after:   { m: function m() {} }      member(_proto, "x", function () {}, "get");
#include "lower/async/marks.h"
#include "lower/async/shapes.h"
#include "lower/classes/classes.h"
#include "lower/mangling.h"
#include "lower/names.h"

bool becomes_function_value(const Printer *printer, const Node *method) {
  if (method->parent->kind == NODE_CLASS_BODY) return lacks(printer, FEATURE_CLASSES);
  const Scope *scope = method->child[MEMBER_VALUE]->data;
  bool needs_home = scope->uses & USES_SUPER_PROPERTY && !lacks(printer, FEATURE_OBJECT_SUPER);
  return method->op == METHOD_PLAIN && lacks(printer, FEATURE_SHORTHAND) && !needs_home;
}

void plan_object_method(Printer *printer, Node *method) {
  if (becomes_function_value(printer, method)) claim(method, RULE_CLASS);
}

static bool is_lowered_function(const Node *method) {
  return closure_of(method->child[MEMBER_VALUE]->data)->kind;
}

// Prints `method` as a function expression, with `name` if that is not NULL.
static void print_function_value(Printer *printer, Node *method, const char *name) {
  Node *function = method->child[MEMBER_VALUE];
  if (is_lowered_function(method)) {
    print(printer, method, "%e", function);
    return;
  }
  print(printer, method, "%sfunction%s %s%n", function->flags & FLAG_ASYNC ? "async " : "",
        function->flags & FLAG_GENERATOR ? "*" : "", name ? name : "", function);
}

// Unlike a variable, a method's name cannot be seen from its code.
static const char *name_for(Printer *printer, const Node *method) {
  if (method->op != METHOD_PLAIN) return NULL;
  return name_to_write(printer, method->child[MEMBER_VALUE], method->child[MEMBER_KEY]);
}

// The helper that defines a computed key also names the function.
Precedence print_object_method(Printer *printer, Node *method) {
  Node *key = method->child[MEMBER_KEY];
  const char *name = name_for(printer, method);
  bool renames = !name && key->kind != NODE_COMPUTED_KEY && !is_lowered_function(method) &&
                 lacks(printer, FEATURE_FUNCTION_NAMES);
  print(printer, key, "%n: ", key);
  if (renames) print(printer, method, "%h(", HELPER_RENAME);
  print_left_out(printer, method->start, method->child[MEMBER_VALUE]->start);
  print_function_value(printer, method, name);
  if (renames) print(printer, &(Node){.start = method->end - 1}, ", %s)", key_value(printer, key));
  return BINDS_TIGHT;
}

const char *key_text(Printer *printer, const Node *member) {
  const Node *key = member->child[MEMBER_KEY];
  const PrivateName *name = private_name_of(key);
  if (name) return join(printer, key_annotation(slice_of(name->key)), "\"", name->key, "\"");
  const char *annotation =
      key->kind == NODE_NAME ? key_annotation(node_text(printer->source, key)) : "";
  return join(printer, annotation, key_value(printer, key));
}

static const char *kind_argument(const Node *method) {
  return method->op == METHOD_GET ? ", \"get\"" : method->op == METHOD_SET ? ", \"set\"" : "";
}

// Only code that reads a private method can see its name.
static bool shows_private_name(const Node *method) {
  return method->op == METHOD_PLAIN && private_name_of(method->child[MEMBER_KEY])->is_read;
}

// Old engines have small stacks.
enum { MAX_METHODS_IN_CALL = 32 };

static bool can_share_call(const Node *member) {
  if (!member || member->kind != NODE_METHOD || member->op != METHOD_PLAIN) return false;
  NodeKind key = member->child[MEMBER_KEY]->kind;
  return key != NODE_PRIVATE_NAME && key != NODE_COMPUTED_KEY;
}

// Whether one call defines `method` and the member before it. Accepts NULL.
static bool continues_call(const Node *method) {
  if (!can_share_call(method) || method->index % MAX_METHODS_IN_CALL == 0) return false;
  const Node *before = method->parent->child[method->index - 1];
  return can_share_call(before) && is_static(before) == is_static(method);
}

void print_method_definition(Printer *printer, Class *class, Node *method) {
  Node *key = method->child[MEMBER_KEY];
  const PrivateName *private = private_name_of(key);
  bool renames = private && shows_private_name(method) && !is_lowered_function(method);
  if (private) {
    print(printer, method, "%s.define(", private->store->name);
  } else if (!continues_call(method)) {
    print(printer, method, "%h(%s, ", method->op == METHOD_PLAIN ? HELPER_MEMBERS : HELPER_MEMBER,
          is_static(method) ? class->name : class->prototype);
  }
  if (key->kind == NODE_COMPUTED_KEY) {
    print(printer, key, "%e, ", key->child[0]);
  } else {
    print(printer, key, "%s, ", key_text(printer, method));
  }
  print_left_out(printer, class->node->start, method->child[MEMBER_VALUE]->start);
  if (renames) print(printer, method, "%h(", HELPER_RENAME);
  print_function_value(printer, method,
                       private ? function_for(printer, method) : name_for(printer, method));
  const Node *end = &(Node){.start = method->end - 1};
  if (renames) print(printer, end, ", %s)", key_value(printer, key));
  print(printer, end,
        continues_call(node_child_from(class->body, method->index + 1)) ? "," : "%s);",
        kind_argument(method));
}

void print_method_transfer(Printer *printer, Class *class, Node *method) {
  const Node *key = method->child[MEMBER_KEY];
  const Closure *closure = closure_of(method->child[MEMBER_VALUE]->data);
  bool is_marked = closure->kind && closure->plan->is_marked, renames = shows_private_name(method);
  print(printer, method, " %s.define(%s, ", private_name_of(key)->store->name,
        key_text(printer, method));
  if (is_marked) print(printer, method, "%h(", marker_of(closure));
  if (renames) print(printer, method, "%h(", HELPER_RENAME);
  print(printer, method, "%h(%s%s, /* %@__KEY__ */ \"%s\")", HELPER_DETACH, class->name,
        is_static(method) ? "" : ".prototype", function_for(printer, method));
  if (renames) print(printer, method, ", %s)", key_value(printer, key));
  print(printer, method, "%s%s);", is_marked ? ")" : "", kind_argument(method));
}
