// before:  constructor(a) { super(a); this.b = 1; }
// after:   function A(a) { var _this; new(this, _proto); _this = _super(this, [a]); _this.b = 1;
//                          return _this; }
//
// Until `super()` returns, `_this` is undefined, and the uses that may come that early check it.
#include "lower/classes/classes.h"
#include "lower/expressions/expressions.h"
#include "lower/functions.h"
#include "lower/lexical.h"

static bool may_write(const Node *node) {
  return node->kind == NODE_CALL || node->kind == NODE_NEW || node->kind == NODE_TAGGED ||
         node->kind == NODE_ASSIGN || node->kind == NODE_UPDATE;
}

// `new Map()` and the like change nothing.
static bool fields_may_write(const Class *class) {
  node_each_child (field, class->body) {
    if (!is_instance_field(field)) continue;
    for (Walk walk = walk_start(field->child[MEMBER_VALUE]); walk.node; walk_next(&walk)) {
      const Node *node = walk.node;
      if (node_is_function(node)) walk_skip(&walk);
      bool makes_global = node->kind == NODE_NEW && node->child[0]->kind == NODE_IDENTIFIER &&
                          !binding_of(node->child[0]);
      if (may_write(node) && !makes_global) return true;
    }
  }
  return false;
}

static bool reads_what_may_change(const Node *node) {
  if (node->kind != NODE_IDENTIFIER) return node_is_member(node) || node->kind == NODE_SPREAD;
  const Binding *binding = node->flags & FLAG_BINDING ? NULL : binding_of(node);
  return binding && (binding->assigned_in_closure || binding->kind == BINDING_IMPORT);
}

// Whether the parameters may use `this`, or run code that could tell if fields come after them.
static bool parameters_need_body(const Class *class) {
  Node *parameters = class->constructor->child[FUNCTION_PARAMETERS];
  bool follows_fields = class->fields && !is_derived(class), reads = false;
  for (Walk walk = walk_start(parameters); walk.node; walk_next(&walk)) {
    NodeKind kind = walk.node->kind;
    if (kind == NODE_THIS || kind == NODE_SUPER || kind == NODE_NEW_TARGET) return true;
    if (follows_fields && may_write(walk.node)) return true;
    reads |= follows_fields && reads_what_may_change(walk.node);
  }
  return reads && fields_may_write(class);
}

void enter_constructor(Printer *printer, Closure *closure) {
  const Class *class = class_constructed_by(closure);
  if (!class || !(class->becomes_function || class->fields)) return;
  closure->lowers_parameters |= parameters_need_body(class);
  if (class->becomes_function && is_derived(class))
    closure->self = join(printer, printer->helpers->prefix, "this");
}

static bool starts_statement_of(const Node *call, const Node *function) {
  const Node *value = call->parent->kind == NODE_SEQUENCE && call->index == 0 ? call->parent : call;
  return value->parent->kind == NODE_EXPRESSION_STATEMENT &&
         value->parent->parent == function->child[FUNCTION_BODY];
}

void plan_super_call(Printer *printer, Node *call) {
  const Closure *closure = lowering_of(printer)->closure;
  Class *class = class_constructed_by(closure_of(closure->scope->receiver));
  if (!class || !(class->becomes_function || class->fields)) return;
  bool is_sure = !class->super_calls++ && starts_statement_of(call, class->constructor);
  class->super_call = is_sure ? call : NULL;
  claim(call, RULE_CLASS);
}

void plan_return(Printer *printer) {
  Class *class = class_constructed_by(lowering_of(printer)->closure);
  if (class) class->constructor_returns = true;
}

bool follows_super_call(const Class *class, const Node *node) {
  return class->super_call && node->start >= class->super_call->end;
}

static bool is_value_used(const Node *call) {
  const Node *user = call->parent;
  return user->kind == NODE_SEQUENCE ? call->index + 1 == user->count
                                     : user->kind != NODE_EXPRESSION_STATEMENT;
}

// A `super()` that may run twice needs a new object each time.
static void print_parent_call(Printer *printer, const Class *class, Closure *closure, Node *call) {
  Closure *constructor = closure_of(closure->scope->receiver);
  const char *self = constructor->self;
  if (class->super_call) {
    print(printer, call, "%s = %s(this, ", self, class->parent);
  } else {
    const char *blank = kept_value(printer, constructor, USES_SUPER_CALL,
                                   join(printer, printer->helpers->prefix, "blank"), "this");
    print(printer, call, "%s = %h(%s(%h(%s), ", self, HELPER_BIND_THIS, class->parent,
          HELPER_ANOTHER, blank);
  }
  print_items(printer, call->child[1]);
  print(printer, &(Node){.start = call->end - 1}, class->super_call ? ")" : "), %s)", self);
}

Precedence print_super_call(Printer *printer, Node *call) {
  Closure *closure = closure_around(call), *constructor = closure_of(closure->scope->receiver);
  Class *class = class_constructed_by(constructor);
  Initialiser initialiser = {printer, class, constructor->self, ", ", &constructor->declared, NULL};
  if (class->becomes_function) {
    print_parent_call(printer, class, closure, call);
  } else {
    initialiser.self = class->super_call ? "this" : new_temporary(printer);
    if (!class->super_call) print(printer, call, "%s = ", initialiser.self);
    print(printer, call, "%n", call);
  }
  if (!class->fields) return BINDS_ASSIGN;
  print_instance_fields(&initialiser);
  if (is_value_used(call)) print(printer, call, ", %s", initialiser.self);
  // A list that is part of a list needs no parentheses.
  return call->parent->kind == NODE_SEQUENCE ? BINDS_ASSIGN : BINDS_SEQUENCE;
}

static bool is_wrapped(const Class *class) {
  return class->becomes_function && is_derived(class) && class->constructor_returns;
}

// What a derived constructor returns is checked once its `finally` blocks and loops are done.
void print_constructor(Printer *printer, Class *class) {
  Node *function = class->constructor;
  if (!is_wrapped(class)) {
    print(printer, function->parent, "function %s%n", class->name, function);
    return;
  }
  print(printer, function->parent, "function %s(", class->name);
  node_each_child (parameter, function->child[FUNCTION_PARAMETERS]) {
    if (parameter->kind == NODE_DEFAULT || parameter->kind == NODE_REST) break;
    print(printer, parameter, parameter->index ? ", %s" : "%s", fresh_name(printer, ""));
  }
  print(printer, function,
        ") { var @this; return %h(function %n.apply(%h(this, %s), arguments), @this); }",
        HELPER_RETURNED, function, HELPER_NEW, class->prototype);
}

void print_constructor_start(Printer *printer, Closure *closure) {
  Class *class = class_constructed_by(closure);
  if (!class) return;
  const Node *body = class->constructor->child[FUNCTION_BODY];
  if (body->count && body->child[0]->flags & FLAG_DIRECTIVE && last_printed(printer) != ';')
    print(printer, body, ";");
  if (class->becomes_function && !is_wrapped(class)) {
    if (is_derived(class)) declare_in(printer, printer->frame, closure->self, NULL);
    print(printer, body, " %h(this, %s);", HELPER_NEW, class->prototype);
  }
  if (!class->fields || is_derived(class)) return;
  print_instance_fields(&(Initialiser){printer, class, "this", " ", &closure->declared, NULL});
  print(printer, body, ";");
}

void print_constructor_end(Printer *printer, const Closure *closure) {
  const Class *class = closure->self ? class_constructed_by(closure) : NULL;
  if (!class || is_wrapped(class)) return;
  const Node *body = class->constructor->child[FUNCTION_BODY],
             *end = &(Node){.start = body->end - 1};
  if (body->count && printer->source.data[body->child[body->count - 1]->end - 1] != ';')
    print(printer, end, "; ");
  if (class->super_call) {
    print(printer, end, "return @this; ");
  } else {
    print(printer, end, "return %h(@this); ", HELPER_CHECK_THIS);
  }
}

uint32_t print_default_constructor(Printer *printer, Class *class, uint32_t first_field) {
  const Node *origin =
      class->fields == FIELDS_AS_CONSTRUCTOR ? class->body->child[first_field] : class->node;
  bool has_own_this = class->becomes_function && is_derived(class);
  uint8_t declared = 0;
  Initialiser initialiser = {
      printer, class,     has_own_this ? join(printer, printer->helpers->prefix, "this") : "this",
      " ",     &declared, NULL};
  print(printer, origin, class->becomes_function ? "function %s() {" : "constructor() {",
        class->name);
  open_frame(printer, class->body);
  if (has_own_this) {
    print(printer, origin, class->fields ? " var @this = " : " return ");
    print(printer, origin, "%s(%h(this, %s), arguments);", class->parent, HELPER_NEW,
          class->prototype);
  } else if (class->becomes_function) {
    print(printer, origin, " %h(this, %s);", HELPER_NEW, class->prototype);
  } else if (is_derived(class)) {
    print(printer, origin, " super(...arguments);");
  }
  if (class->fields == FIELDS_AS_CONSTRUCTOR) {
    if (class->stores[false].name)
      declare_in(printer, printer->frame, class->stores[false].record, NULL);
    print_new_record(&initialiser, false, NULL);
    if (class->stores[false].has_methods) print(printer, origin, ";");
    first_field = print_run_of_fields(&initialiser, first_field);
  } else if (class->fields) {
    print_instance_fields(&initialiser);
    print(printer, origin, ";");
  }
  close_frame(printer);
  print(printer, origin, has_own_this && class->fields ? " return @this; }" : " }");
  return first_field;
}
