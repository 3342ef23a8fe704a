// before:  const twice = (n = 1) => n * this.two;
// after:   var _this = this; var twice = function twice() { var n = ...; return n * _this.two; };
#include "lower/functions.h"

#include "lower/async/shapes.h"
#include "lower/classes/classes.h"
#include "lower/helper_home.h"
#include "lower/lexical.h"
#include "lower/names.h"
#include "lower/parameters.h"
#include "lower/patterns.h"
#include "lower/variables/blocks.h"

bool stays_arrow(const Printer *printer, const Node *function) {
  return function->kind == NODE_ARROW && !lacks(printer, FEATURE_ARROWS);
}

static bool becomes_function(const Printer *printer, const Node *function) {
  return function->kind == NODE_ARROW && !stays_arrow(printer, function);
}

void plan_function(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node;
  if (closure->lowers_parameters) plan_lowered_parameters(printer, function);
  plan_helpers_in_parameters(printer, closure);
  if (closure->kind) {
    plan_lowered_function(printer, closure);
  } else if (becomes_function(printer, function)) {
    Node *namer = namer_of(printer, function);
    if (namer) save_key(printer, namer);
  } else if (!closure->lowers_parameters &&
             !(has_mark(function, MARK_EDITED) && may_hold_helpers(printer, closure))) {
    return;
  }
  claim(function, RULE_FUNCTION);
}

bool names_itself(Printer *printer, Node *function) {
  const Closure *closure = closure_of(function->data);
  if (becomes_function(printer, function) || closure->is_given_name) return true;
  return closure->kind && (closure->plan->is_marked || function->kind != NODE_ARROW);
}

static void print_parameters(Printer *printer, Closure *closure, bool as_arrow) {
  Node *parameters = closure->scope->node->child[FUNCTION_PARAMETERS];
  if (closure->lowers_parameters) {
    print_plain_parameters(printer, closure);
  } else if (closure->plan && closure->plan->shares_parameters) {
    print(printer, parameters, "()");
  } else if (takes_super(closure)) {
    print(printer, parameters, "(@super%s%r", parameters->count ? ", " : "", parameters,
          parameters->start + 1, parameters->end);
  } else {
    bool is_bare = printer->source.data[parameters->start] != '(';
    // QuickJS cannot parse `async => x`.
    bool needs_parentheses = is_bare && (!as_arrow || parameters->child[0]->op == WORD_ASYNC);
    print(printer, parameters, needs_parentheses ? "(%n)" : "%n", parameters);
  }
}

// An error in an async function's parameters rejects its promise; in a generator's, it is thrown.
static void print_code(Printer *printer, Closure *closure, uint32_t start) {
  Node *function = closure->scope->node, *body = function->child[FUNCTION_BODY];
  const Node *origin = &(Node){.start = start};
  bool binds_in_machine = closure->is_machine && !(function->flags & FLAG_GENERATOR);
  if (is_fused(closure)) print_captures(printer, closure);
  print_constructor_start(printer, closure);
  if (closure->lowers_parameters && !binds_in_machine) print_parameter_statements(printer, closure);
  open_machine_body(printer, closure, origin);
  if (closure->lowers_parameters && binds_in_machine) print_parameter_statements(printer, closure);
  print_left_out(printer, function->start, body->start);
  if (body->kind == NODE_BLOCK) {
    print_statements_of(printer, body, start, body->end - 1);
    print_constructor_end(printer, closure);
  } else {
    bool is_indented = last_printed(printer) <= ' ';
    if (!is_indented) print(printer, body, " ");
    Closing closing = open_closing(printer, body);
    print(printer, body, "return %n;", body);
    close_closing(printer, closing, body);
    print(printer, &(Node){.start = body->end - 1}, " ");
  }
  close_machine_body(printer, closure, &(Node){.start = body->end - 1});
}

void print_parameters_and_body(Printer *printer, Node *function, bool as_arrow) {
  Closure *closure = closure_of(function->data);
  Node *parameters = function->child[FUNCTION_PARAMETERS], *body = function->child[FUNCTION_BODY];
  bool holds_helpers = may_hold_helpers(printer, closure) && (!closure->kind || is_fused(closure));
  print_parameters(printer, closure, as_arrow);
  if (as_arrow == (function->kind == NODE_ARROW) && (body->kind == NODE_BLOCK || !as_arrow)) {
    print_source(printer, parameters->end, body->start);
  } else {
    print(printer, body, as_arrow ? " => " : " ");
  }
  uint32_t start = body->start;
  if (body->kind == NODE_BLOCK) {
    start = open_body(printer, body);
  } else {
    print(printer, body, "{");
    open_frame(printer, body);
  }
  if (holds_helpers) open_helper_home(printer, closure);
  print_code(printer, closure, start);
  if (holds_helpers) close_helper_home(printer, closure);
  close_frame(printer);
  if (body->kind == NODE_BLOCK) {
    print_source(printer, body->end - 1, body->end);
  } else {
    print(printer, &(Node){.start = body->end - 1}, "}");
  }
}

static Precedence print_arrow_as_function(Printer *printer, Node *arrow) {
  const Node *namer = namer_of(printer, arrow);
  const char *name = name_to_write(printer, arrow, namer);
  bool renames = namer && !name;
  if (renames) print(printer, arrow, "%h(", HELPER_RENAME);
  print(printer, arrow, "function %s", name ? name : "");
  print_parameters_and_body(printer, arrow, false);
  if (renames) print(printer, arrow, ", %s)", key_value(printer, namer));
  return renames ? BINDS_CALL : BINDS_TIGHT;
}

Precedence print_function(Printer *printer, Node *node) {
  if (node->kind == NODE_METHOD) return print_lowered_method(printer, node);
  Closure *closure = closure_of(node->data);
  if (closure->kind) return print_lowered_function(printer, closure);
  if (becomes_function(printer, node)) return print_arrow_as_function(printer, node);
  if (closure->is_given_name) return print_with_own_name(printer, closure);
  print_part(printer, node, node->start, node->child[FUNCTION_PARAMETERS]->start);
  print_parameters_and_body(printer, node, node->kind == NODE_ARROW);
  return precedence_of(node);
}
