// before:  let a, b = 1;             class A {}            { f(); function f() {} }
// after:   var a = void 0, b = 1;    var A = class A {};   { var f = function f() {}; f(); }
#include "lower/variables/declarations.h"

#include "lower/async/resources.h"
#include "lower/patterns.h"
#include "lower/variables/eval.h"
#include "lower/variables/references.h"
#include "lower/variables/variables.h"
#include "syntax/lexical.h"

void plan_empty_declaration(Printer *printer, Node *variables) {
  if (!node_is_pattern(variables->child[0]->child[0]) || node_next_binding(variables, NULL)) return;
  if (lacks(printer, FEATURE_BLOCK_SCOPING) || lowering_of(printer)->closure->is_machine)
    claim(variables, RULE_DECLARATION);
}

static bool is_moved(const Node *variables) {
  const Node *name = node_next_binding((Node *)variables, NULL);
  const Variable *variable = name ? variable_of(binding_of(name)) : NULL;
  return variable ? variable->moved : !name;
}

const char *keyword_of(const Node *variables) {
  if (variables->op == DECLARE_VAR || is_moved(variables)) return "var";
  if (variables->op == DECLARE_LET) return "let";
  if (variables->op == DECLARE_CONST || is_lowered_using(variables)) return "const";
  return variables->op == DECLARE_USING ? "using" : "await using";
}

static bool has_box(Node *target) {
  for (Node *name = NULL; (name = node_next_binding(target, name));) {
    const Variable *variable = variable_of(binding_of(name));
    if (variable && variable->boxed) return true;
  }
  return false;
}

void print_declared_target(Printer *printer, Node *target) {
  if (has_box(target)) {
    print(printer, target, "%s = ", fresh_name(printer, ""));
    for (Node *name = NULL; (name = node_next_binding(target, name));) {
      const Variable *variable = variable_of(binding_of(name));
      if (!variable || !variable->boxed)
        declare_in(printer, printer->frame, variable ? variable->name : text_of(printer, name),
                   NULL);
    }
  }
  print(printer, target, "%n = ", target);
}

// A `var` would keep the value of an earlier turn or block, or stay unset.
static bool needs_value(const Node *declarator) {
  const Variable *variable = variable_of(binding_of(declarator->child[0]));
  if (!variable || !variable->moved || node_is_for_each(declarator->parent->parent)) return false;
  return variable->may_be_unset || variable->binding->scope != variable->binding->scope->closure;
}

static void print_declarator(Printer *printer, Node *declarator) {
  Node *target = declarator->child[0], *value = declarator->child[1];
  if (!value && has_box(target) && binding_of(target)->kind == BINDING_CATCH) {
    print(printer, target, "%s", text_of(printer, target));  // the function's own variable
    return;
  }
  bool is_plain =
      is_claimed(declarator, RULE_PATTERN) || (value ? !has_box(target) : !needs_value(declarator));
  if (is_plain) {
    print(printer, declarator, "%n", declarator);
    return;
  }
  print_declared_target(printer, target);
  print(printer, declarator, value ? "%e" : "void 0", value);
}

static void print_variables(Printer *printer, Node *variables) {
  uint32_t at = word_end(printer->source, variables->start);
  if (variables->op == DECLARE_AWAIT_USING)
    at = word_end(printer->source, skip_trivia(printer->source, at));
  print(printer, variables, "%s", keyword_of(variables));
  node_each_child (declarator, variables) {
    print_source(printer, at, declarator->start);
    print_declarator(printer, declarator);
    at = declarator->end;
  }
  print_source(printer, at, variables->end);
}

static void print_class(Printer *printer, Node *class) {
  Node *name = class->child[CLASS_NAME];
  const Variable *variable = variable_of(binding_of(name));
  print(printer, class, variable && variable->moved ? "var " : "let ");
  if (variable && variable->boxed) print(printer, class, "%s = ", fresh_name(printer, ""));
  print_variable(printer, name, binding_of(name));
  print(printer, class, " = %e;", class);
}

bool is_created_first(const Node *function) {
  const Binding *binding = binding_of(function->child[FUNCTION_NAME]);
  const Scope *scope = binding->scope;
  if (scope->node->kind == NODE_FUNCTION && scope != scope->closure) return false;
  if (scope == scope->closure || function->parent->kind != NODE_BLOCK || binding->assigned ||
      scope->closure->evals.count)
    return true;
  for (const Reference *use = binding->references; use; use = use->next) {
    const Node *user = use->closure ? use->closure->node : NULL;
    bool is_hoisted_user = user && user != function && user->flags & FLAG_DECLARATION;
    if (is_hoisted_user || use->identifier->start < function->start) return true;
  }
  return false;
}

void print_moved_function(Printer *printer, Node *function) {
  const Binding *binding = binding_of(function->child[FUNCTION_NAME]);
  uint32_t marks = function->marks;
  function->marks &= ~(1U << RULE_DECLARATION);
  if (is_moved_function(function)) {
    // Its own name is no longer the variable.
    function->child[FUNCTION_NAME]->marks &= ~(1U << RULE_VARIABLE);
    print(printer, function, "var ");
    if (variable_of(binding)->boxed) print(printer, function, "%s = ", fresh_name(printer, ""));
    print_variable(printer, function, binding);
    print(printer, function, " = %e;", function);
  } else {
    print(printer, function, "%n", function);
  }
  function->marks = marks;
}

// Where a function in a sloppy block stood, it is also copied to a `var` of its name.
static void print_function_in_place(Printer *printer, Node *function) {
  const Binding *binding = binding_of(function->child[FUNCTION_NAME]);
  bool is_alone = function->parent->kind == NODE_IF || function->parent->kind == NODE_LABELLED;
  if (is_alone) print(printer, function, "{ ");
  if (function->parent->kind == NODE_IF && variable_of(binding)->boxed)
    print(printer, function, "var %s = { value: void 0 }; ", variable_of(binding)->name);
  if (binding->function != function) {
    print_line_breaks(printer, function->start, function->end);
  } else if (is_created_first(function)) {
    pass_over(printer, function->start, function->end);
  } else {
    print_moved_function(printer, function);
  }
  if (binding->escapes) {
    print(printer, function, last_printed(printer) == ';' ? " var " : "var ");
    print_variable(printer, function,
                   find_binding(printer->arena, binding->scope->closure, binding->name));
    print(printer, function, " = ");
    print_variable(printer, function, binding);
    print(printer, function, ";");
  } else if (is_created_first(function) && !is_alone) {
    print(printer, function, ";");  // keeps the statements around it apart
  }
  if (is_alone) print(printer, function, " }");
}

// The declaration has variables of ours, or is no longer one that `export` can take.
static void print_export(Printer *printer, Node *export) {
  Node *declaration = export->child[0];
  if (export->kind == NODE_EXPORT_DEFAULT) {
    print_class(printer, declaration);
    print(printer, export, " export { %s as default };",
          text_of(printer, declaration->child[CLASS_NAME]));
    return;
  }
  Closing closing = open_closing(printer, export);
  print(printer, export, "%n", declaration);
  end_statement(printer, declaration);
  close_closing(printer, closing, export);
  print(printer, export, " export {");
  const char *separator = " ";
  for (Node *name = NULL; (name = node_next_binding(declaration, name)); separator = ", ")
    print(printer, name, "%s%s", separator, text_of(printer, name));
  print(printer, export, " };");
}

Precedence print_declaration(Printer *printer, Node *node) {
  switch (node->kind) {
    case NODE_CLASS: print_class(printer, node); break;
    case NODE_FUNCTION: print_function_in_place(printer, node); break;
    case NODE_VARIABLES:
      (is_kept_constant(node) ? print_kept_constants : print_variables)(printer, node);
      break;
    default: print_export(printer, node); break;
  }
  return BINDS_TIGHT;
}
