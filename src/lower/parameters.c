// before:  function f(a, { b }, c = 1, ...d) {}
// after:   function f(a, t) { var b = t.b, c = arguments[2] === void 0 ? 1 : arguments[2],
//                                 d = slice(arguments, 3); }
//
// An engine that lacks only what is inside a pattern keeps the list's shape, with names of ours.
#include "lower/parameters.h"

#include "lower/lexical.h"
#include "lower/names.h"
#include "lower/patterns.h"
#include "lower/variables/variables.h"
#include "target/uses.h"

bool must_lower_parameters(const Printer *printer, const Node *function) {
  FeatureSet moving = FEATURE(OBJECT_SPREAD) | FEATURE(REST_PATTERNS);
  if (!(printer->unit->lacking & (moving | FEATURE(PARAMETERS))) ||
      ((const Scope *)function->data)->has_simple_parameters)
    return false;
  if (lacks(printer, FEATURE_PARAMETERS)) return true;
  for (Walk walk = walk_start(function->child[FUNCTION_PARAMETERS]); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (node->kind == NODE_REST && features_lacking_in(printer->unit, node) & moving) return true;
    if (node_is_function(node)) walk_skip(&walk);
  }
  return false;
}

void plan_lowered_parameters(Printer *printer, const Node *function) {
  node_each_child (parameter, function->child[FUNCTION_PARAMETERS]) {
    if (parameter->kind == NODE_DEFAULT) keep_name(printer, parameter->child[1]);
  }
}

// Where parameters lose their shape, that of a class is a plain function.
static bool is_setter(const Node *function) {
  return function->kind == NODE_FUNCTION && node_is_method_value(function) &&
         function->parent->op == METHOD_SET && function->parent->parent->kind == NODE_OBJECT;
}

// In sloppy code, `arguments` would follow a plain parameter, which it does not in such a list.
static bool stays_in_list(const Closure *closure, const Node *parameter) {
  if (parameter->kind != NODE_IDENTIFIER) return false;
  const Scope *scope = closure->scope;
  bool is_aliased = scope->uses & (USES_ARGUMENTS | USES_EVAL) && !scope->is_strict;
  return !is_aliased && !variable_of(binding_of(parameter))->may_be_unset;
}

// Each listed parameter that is bound in the body has the name of ours in `names`, at its index.
void print_plain_parameters(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node, *parameters = function->child[FUNCTION_PARAMETERS];
  const char **names = parameters->data =
      arena_new(printer->arena, const char *, parameters->count);
  bool keeps_shape = !lacks(printer, FEATURE_PARAMETERS);
  print(printer, parameters, "(");
  node_each_child (parameter, parameters) {
    bool is_optional = parameter->kind == NODE_DEFAULT || parameter->kind == NODE_REST;
    if (is_optional && !keeps_shape && !is_setter(function)) break;
    if (parameter->index) print(printer, parameter, ", ");
    if (stays_in_list(closure, parameter)) {
      print(printer, parameter, "%n", parameter);
      names[parameter->index] = "";
      continue;
    }
    print(printer, parameter,
          !is_optional || !keeps_shape   ? "%s"
          : parameter->kind == NODE_REST ? "...%s"
                                         : "%s = void 0",
          names[parameter->index] = fresh_name(printer, ""));
  }
  print(printer, parameters, ")");
}

static void add_unset_parameters(Steps *steps, const Scope *scope) {
  for (const Binding *each = scope->bindings; each; each = each->next) {
    const Variable *variable = variable_of(each);
    if (each->kind != BINDING_PARAMETER || !variable->may_be_unset) continue;
    print(steps->printer, each->identifier, "%s%s = %s", steps->separator,
          variable->name_in_parameters ? variable->name_in_parameters : variable->name, UNSET);
    steps->separator = ", ";
  }
}

// A `var` that has the name of a parameter starts with its value.
static void add_redeclared_parameters(Steps *steps, const Scope *scope) {
  for (const Binding *each = scope->bindings; each; each = each->next) {
    const Variable *variable = variable_of(each);
    if (each->kind != BINDING_PARAMETER || !variable->name_in_parameters || each->function)
      continue;
    print(steps->printer, each->identifier, ", %s = %s", variable->name,
          variable->name_in_parameters);
  }
}

void print_parameter_statements(Printer *printer, Closure *closure) {
  Node *parameters = closure->scope->node->child[FUNCTION_PARAMETERS];
  const char **names = parameters->data;
  print(printer, parameters, " ");
  Closing closing = open_closing(printer, parameters);
  Steps steps = {printer, true, "var "};
  add_unset_parameters(&steps, closure->scope);
  node_each_child (parameter, parameters) {
    const char *read = names[parameter->index], *index = number_text(printer, parameter->index);
    if (read && !*read) continue;
    bool is_rest = parameter->kind == NODE_REST, is_listed = read;
    if (!read && is_rest) {
      read = join(printer, helper_name(printer->helpers, HELPER_SLICE), "(",
                  arguments_of(printer, closure), ", ", index, ")");
    } else if (!read) {
      read = join(printer, arguments_of(printer, closure), "[", index, "]");
    }
    add_binding_steps(&steps, is_rest ? parameter->child[0] : parameter, read,
                      is_listed || parameter->kind == NODE_DEFAULT);
  }
  add_redeclared_parameters(&steps, closure->scope);
  print(printer, parameters, ";");
  close_closing(printer, closing, parameters);
}
