// Printing the shapes that shapes.h shows.
#include "lower/async/marks.h"
#include "lower/async/shapes.h"
#include "lower/functions.h"
#include "lower/helper_home.h"
#include "lower/host/host.h"
#include "lower/lexical.h"
#include "lower/machine/machine.h"
#include "lower/names.h"
#include "lower/variables/variables.h"
#include "syntax/lexical.h"

static const Tag BODY_END = {TAG_BODY_END}, FIXED_CALLEE = {TAG_FIXED_CALLEE};

static Helper driver_of(Printer *printer, const Closure *closure) {
  if (closure->is_machine) return HELPER_SPAWN_MACHINE;
  switch (closure->kind) {
    case KIND_NEVER_AWAITS: return HELPER_SPAWN_PLAIN;
    case KIND_AWAITS_ONCE: return HELPER_SPAWN_ONCE;
    case KIND_ASYNC_GENERATOR: return HELPER_SPAWN_ASYNC_GENERATOR;
    default: break;
  }
  bool is_native = printer->unit->options->helpers == UNWAIT_HELPERS_NATIVE;
  return lowering_of(printer)->awaits_in_loop && !is_native ? HELPER_SPAWN_FAST : HELPER_SPAWN;
}

// The name by which a generator function finds its own `prototype`, or NULL.
static const char *owner_of(Printer *printer, const Closure *closure) {
  const AsyncPlan *plan = closure->plan;
  if (!(closure->scope->node->flags & FLAG_GENERATOR) || !plan->is_marked || !plan->name)
    return NULL;
  const Binding *inner = find_binding(printer->arena, closure->scope, slice_of(plan->name));
  return !inner || inner->kind == BINDING_SELF ? plan->name : NULL;
}

static bool is_inside_with(const Node *node) {
  for (; node->parent; node = node->parent) {
    if (node->parent->kind == NODE_WITH && node->index == 1) return true;
  }
  return false;
}

void open_machine_body(Printer *printer, Closure *closure, const Node *origin) {
  if (!closure->is_machine) return;
  const AsyncPlan *plan = closure->plan;
  Scope *scope = closure->scope;
  BodyTag *tag = arena_alloc(printer->arena, sizeof *tag);
  bool is_arrow = has_arrow_step(printer, closure), is_sent = printer->helpers->scope->outer;
  *tag = (BodyTag){
      .tag = {TAG_BODY_START},
      .function = scope->node,
      .driver = closure->kind == KIND_GENERATOR         ? HELPER_RUN_GENERATOR
                : closure->kind == KIND_ASYNC_GENERATOR ? HELPER_RUN_ASYNC_GENERATOR
                                                        : HELPER_RUN,
      .name = plan ? plan->body : "",
      .before = is_fused(closure) && plan->tie ? join(printer, plan->tie, " || ") : "",
      .owner = plan ? owner_of(printer, closure) : NULL,
      .passes_this = !is_arrow && scope->node->kind == NODE_FUNCTION &&
                     scope->uses & (USES_THIS | USES_SUPER_PROPERTY),
      .is_arrow = is_arrow,
      .is_inside_with = is_inside_with(scope->node),
      .hoists = hoists_variables(closure),
      .keeps_own_helpers = is_sent,
      .shadowed = is_sent ? globals_shadowed_in(printer, scope) : 0,
  };
  // An arrow is no operand.
  if (is_arrow && *tag->before) {
    print(printer, origin, " if (%s) return %s;", plan->tie, plan->tie);
    tag->before = "";
  }
  if (is_sent && closure->kind == KIND_ASYNC_GENERATOR) helper_name(printer->helpers, HELPER_AWAIT);
  lowering_of(printer)->machine_count++;
  helpers_expect(printer->helpers);
  printer->helper_tag = &FIXED_CALLEE;
  print(printer, origin, "%t", tag);
}

void close_machine_body(Printer *printer, const Closure *closure, const Node *origin) {
  if (closure->is_machine) print(printer, origin, "%t", &BODY_END);
}

// The author's names where that can be, and in any case the same `length`.
static const char *forwarded_parameters(Printer *printer, const Closure *closure, bool as_arrow) {
  const Node *function = closure->scope->node;
  bool is_simple = has_simple_parameters(function);
  Text list = {0};
  node_each_child (parameter, function->child[FUNCTION_PARAMETERS]) {
    if (parameter->kind == NODE_DEFAULT || parameter->kind == NODE_REST) break;
    if (list.count) text_add(printer->arena, &list, ", ");
    text_add(printer->arena, &list,
             can_be_forwarded(parameter) ? text_of(printer, parameter) : fresh_name(printer, ""));
  }
  if (as_arrow && !is_simple)
    text_add(printer->arena, &list,
             join(printer, list.count ? ", ..." : "...", fresh_name(printer, "")));
  return text_finish(printer->arena, &list);
}

// The function that holds the author's parameters and code.
static void print_body_function(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node;
  const AsyncPlan *plan = closure->plan;
  bool as_arrow = plan->shape == SHAPE_NESTED && has_arrow_body(printer, closure);
  if (as_arrow && plan->tie) print(printer, function, "(");
  if (!as_arrow) {
    print(printer, function, has_generator_body(closure) ? "function* %s" : "function %s",
          closure->is_machine ? "" : plan->body);
  }
  printer->helpers->open_texts += plan->is_marked;
  print_parameters_and_body(printer, function, as_arrow);
  printer->helpers->open_texts -= plan->is_marked;
  if (as_arrow && plan->tie) print(printer, function, ")");
}

// Functions of one text share a global, unless each means itself by its name.
static const char *global_cache_for(Printer *printer, const Closure *closure) {
  const Node *function = closure->scope->node, *name = function->child[FUNCTION_NAME];
  if (!name || !(binding_of(name) || closure->scope->evals.count))
    return global_name(printer, "", function);
  Lowering *lowering = lowering_of(printer);
  if (!lowering->script_name)
    lowering->script_name = global_name(printer, "", lowering->bindings.top->node);
  return join(printer, lowering->script_name, number_text(printer, ++printer->name_count));
}

// One variable can keep the generator function for every closure that one run of the code around
// makes, unless they would differ in what they capture.
static const char *cache_for(Printer *printer, Closure *closure) {
  const Node *function = closure->scope->node, *callee = node_with_parentheses((Node *)function);
  Closure *outer = closure_of(closure->scope->outer);
  // QuickJS is slow to make a plain function too.
  bool is_costly =
      has_generator_body(closure) ||
      (runs_on_host(printer, closure) && !has_arrow_step(printer, closure) && !closure->is_machine);
  if (!is_costly || closure->is_sent || (closure->captures && !takes_super(closure)) ||
      closure->captures_yield || (callee->parent->kind == NODE_CALL && callee->index == 0))
    return NULL;
  if (closure->plan->tie) return closure->plan->tie;
  bool is_global = has_global_variables(printer, outer);
  const Node *whole = function;
  for (const Node *node = function->parent; node != outer->scope->node; node = node->parent) {
    bool has_own_scope = node->kind == NODE_BLOCK || node->kind == NODE_SWITCH ||
                         node->kind == NODE_WITH ||
                         (node->kind == NODE_CLASS && !(node->flags & FLAG_DECLARATION));
    if (node_is_loop(node) || node->kind == NODE_PARAMETERS || (is_global && has_own_scope))
      return NULL;
    if (node->kind == NODE_CLASS) whole = node;
  }
  if (outer->scope->node->kind == NODE_FIELD) return NULL;
  const char *name = is_global ? global_cache_for(printer, closure) : fresh_name(printer, "");
  if (is_global && whole != function && whole->child[CLASS_NAME])
    name = join(printer, name, "_", text_of(printer, whole->child[CLASS_NAME]));
  declare_in(printer, printer->frame, name, NULL);
  return name;
}

static const char *receiver_of(Printer *printer, Closure *closure) {
  const Scope *scope = closure->scope;
  if (scope->node->kind != NODE_ARROW) return "this";
  bool needs_this = scope->uses & USES_THIS && stays_arrow(printer, scope->node) &&
                    (has_generator_body(closure) ? !may_precede_super(closure)
                                                 : closure->plan->shape == SHAPE_WRAPPED);
  return needs_this ? this_of(printer, closure_of(scope->outer)) : NULL;
}

// (a, b) { return spawn(body, this, [a, b]); }
static void print_forwarder(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node;
  const AsyncPlan *plan = closure->plan;
  bool as_arrow = stays_arrow(printer, function), is_nested = plan->shape == SHAPE_NESTED;
  const char *parameters = forwarded_parameters(printer, closure, as_arrow);
  const char *cache = is_nested ? cache_for(printer, closure) : NULL;
  const char *receiver = receiver_of(printer, closure), *owner = owner_of(printer, closure);
  print(printer, function, "(%s", plan->shares_parameters ? "" : parameters);
  if (plan->shares_parameters) {
    // They stand only here, so they need their places in the source map.
    node_each_child (parameter, function->child[FUNCTION_PARAMETERS])
      print(printer, parameter, parameter->index ? ", %n" : "%n", parameter);
  }
  print(printer, function, as_arrow ? ") => {" : ") {");
  // A sloppy function would box the `this` of a strict one.
  if (closure->scope->is_strict && !closure->scope->outer->is_strict && !as_arrow)
    print(printer, function, " \"use strict\";");
  bool holds_helpers = is_nested && may_hold_helpers(printer, closure);
  if (holds_helpers) open_helper_home(printer, closure);
  print_captures(printer, closure);
  // The runtime leaves code without a source out of its stacks, and finds a function's original
  // text by its first and last characters.
  bool is_hosted = runs_on_host(printer, closure);
  const Node *nowhere = &(Node){.start = UNWAIT_NO_SOURCE},
             *last = &(Node){.start = function->end - 1};
  bool needs_arguments = !as_arrow && !has_listable_arguments(closure);
  const char *passed = takes_super(closure) ? join(printer, printer->helpers->prefix, "super",
                                                   *parameters ? ", " : "", parameters)
                                            : parameters;
  if (plan->shares_parameters) passed = "";
  const char *direct = is_hosted && !needs_arguments ? direct_driver(closure) : NULL;
  print(printer, is_hosted ? nowhere : function, " return ");
  if (direct) {
    print(printer, nowhere, "%t%s(", printer->helper_tag, direct);
  } else {
    print(printer, is_hosted ? nowhere : function, "%h(", driver_of(printer, closure));
  }
  if (cache || plan->tie) print(printer, function, "%s || ", cache ? cache : plan->tie);
  if (cache) print(printer, function, "(%s = ", cache);
  if (is_nested) {
    print_body_function(printer, closure);
  } else {
    print(printer, function, "%s", plan->body);
  }
  const Node *end = is_hosted ? nowhere : is_nested ? last : function;
  if (cache) print(printer, end, ")");
  if (closure->is_machine) owner = NULL;
  // An array is shorter than `arguments`, and in sloppy code V8 makes it in half the time.
  if (needs_arguments) {
    print(printer, end, ", this, arguments");
  } else if (*passed || owner) {
    print(printer, end, direct ? ", %s, %s" : ", %s, [%s]", receiver ? receiver : "void 0", passed);
  } else if (receiver) {
    print(printer, end, ", %s", receiver);
  }
  if (owner) print(printer, end, ", %s", owner);
  print(printer, end, "); ");
  if (holds_helpers) close_helper_home(printer, closure);
  print(printer, is_hosted ? last : end, "}");
}

static void print_wrapped_function(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node;
  const char *receiver = function->kind == NODE_ARROW ? receiver_of(printer, closure) : NULL;
  if (closure->kind == KIND_ASYNC_GENERATOR) {
    print(printer, function, "%h(", HELPER_ASYNC_GENERATOR);
  } else if (receiver) {
    print(printer, function, "%h(%h, %s, ", HELPER_ARROW, driver_of(printer, closure), receiver);
  } else {
    print(printer, function, "%h(%h, ", HELPER_ASYNC, driver_of(printer, closure));
  }
  print_body_function(printer, closure);
}

static void print_keyword(Printer *printer, const Node *function) {
  uint32_t start = function->start;
  if (function->kind == NODE_FUNCTION && !node_is_method_value(function)) {
    if (function->flags & FLAG_ASYNC)
      start = skip_trivia(printer->source, start + sizeof "async" - 1);
    print_source(printer, start, start + sizeof "function" - 1);
    print(printer, function, " ");
  } else {
    print(printer, function, "function ");
  }
}

Precedence print_wrapped_use(Printer *printer, Node *identifier) {
  const Closure *closure = closure_of(binding_of(identifier)->function->data);
  print(printer, identifier, "%h(%S, ", HELPER_WRAPPER_OF, node_text(printer->source, identifier));
  if (closure->kind == KIND_ASYNC_GENERATOR) {
    print(printer, identifier, "%h)", HELPER_ASYNC_GENERATOR);
  } else {
    print(printer, identifier, "%h, %h)", HELPER_ASYNC, driver_of(printer, closure));
  }
  return BINDS_CALL;
}

static void print_by_syntax(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node;
  const AsyncPlan *plan = closure->plan;
  bool as_arrow = stays_arrow(printer, function);
  if (!as_arrow && (plan->is_expression || !node_is_method_value(function))) {
    const Node *name = function->child[FUNCTION_NAME];
    print_keyword(printer, function);
    if (name && !plan->loses_name) {
      print_source(printer, name->start, name->end);
    } else if (plan->name) {
      print(printer, name ? name : function, "%s", plan->name);
    }
  }
  if (plan->shape == SHAPE_FUSED) {
    printer->helpers->open_texts += plan->is_marked;
    print_parameters_and_body(printer, function, as_arrow);
    printer->helpers->open_texts -= plan->is_marked;
    return;
  }
  print_forwarder(printer, closure);
  if (plan->shape == SHAPE_NESTED) return;
  print(printer, function, " ");
  print_body_function(printer, closure);
}

Precedence print_lowered_function(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node;
  const AsyncPlan *plan = plan_of(printer, closure);
  if (plan->shape == SHAPE_WRAPPED_AT_USES) {
    print_body_function(printer, closure);
    return BINDS_TIGHT;
  }
  bool is_in_call = plan->is_expression && (plan->is_marked || plan->loses_name);
  if (!is_in_call) {
    print_by_syntax(printer, closure);
    return stays_arrow(printer, function) ? BINDS_ASSIGN : BINDS_TIGHT;
  }
  print_pure_comment(printer, closure_of(closure->scope->outer), function);
  if (plan->shape == SHAPE_WRAPPED) {
    print_wrapped_function(printer, closure);
  } else {
    print(printer, function, "%h(", plan->is_marked ? marker_of(closure) : HELPER_RENAME);
    print_by_syntax(printer, closure);
  }
  const Node *end = &(Node){.start = function->end - 1};
  if (plan->loses_name) {
    bool takes_body = plan->is_marked && plan->shape != SHAPE_WRAPPED;
    print(printer, end, takes_body ? ", void 0, %s" : ", %s", true_name(printer, function));
  }
  print(printer, end, ")");
  return BINDS_CALL;
}

// A field without a `;` would run into the key, as `async` and `*` could not.
Precedence print_lowered_method(Printer *printer, Node *method) {
  Node *key = method->child[MEMBER_KEY], *function = method->child[MEMBER_VALUE];
  Node *decorators = method->child[MEMBER_DECORATORS];
  const AsyncPlan *plan = plan_of(printer, closure_of(function->data));
  const Node *before = method->index ? method->parent->child[method->index - 1] : NULL;
  if (before && before->kind == NODE_FIELD && printer->source.data[before->end - 1] != ';' &&
      skip_trivia(printer->source, before->end) == method->start)
    print(printer, method, "; ");
  if (decorators) print(printer, method, "%n ", decorators);
  if (method->flags & FLAG_STATIC) print(printer, method, "static ");
  print_left_out(printer, method->start, key->start);
  if (plan->is_property && !strcmp(key_value(printer, key), "\"__proto__\"")) {
    print(printer, key, "[\"__proto__\"]");
  } else {
    print(printer, key, "%n", key);
  }
  print_source(printer, key->end, function->start);
  print(printer, function, plan->is_property ? ": %e" : "%n", function);
  return BINDS_TIGHT;
}
