#include "lower/variables/references.h"

#include "lower/async/marks.h"
#include "lower/async/shapes.h"
#include "lower/lexical.h"
#include "lower/machine/machine.h"
#include "lower/names.h"
#include "lower/variables/eval.h"
#include "lower/variables/variables.h"

// How far the search for a variable's next assignment goes, in uses and in nodes.
enum { MAX_STEPS = 64 };

static bool is_behind_with(const Node *identifier, const Binding *binding) {
  for (const Node *node = identifier; node != binding->scope->node; node = node->parent) {
    if (node->parent->kind == NODE_WITH && node->index == 1) return true;
  }
  return false;
}

void claim_reference(Printer *printer, Node *identifier, Rule rule) {
  if (is_claimed(identifier, rule)) return;
  const Reference *use = identifier->data;
  if (use->inside_with && use->binding && !identifier->op &&
      is_behind_with(identifier, use->binding)) {
    refuse(printer, identifier, "this block-scoped variable inside `with`",
           "declare it with `var`, or name the object's properties in full");
  }
  claim(identifier, rule);
  Node *around = identifier->parent;
  bool is_target = identifier->index == 0 && around->count > 1 && around->child[1] &&
                   (around->kind == NODE_ASSIGN || around->kind == NODE_DECLARATOR ||
                    around->kind == NODE_DEFAULT);
  if (is_target && namer_of(printer, around->child[1])) keep_name(printer, around->child[1]);
  if (around->kind == NODE_DEFAULT && identifier->index == 0) around = around->parent;
  if (around->kind == NODE_PROPERTY && !around->child[0]) claim(around, RULE_VARIABLE);
}

bool is_in_own_loop_subject(const Reference *use) {
  const Node *loop = use->binding ? use->binding->scope->node : NULL;
  return loop && node_is_for_each(loop) && use->identifier->start >= loop->child[1]->start &&
         use->identifier->end <= loop->child[1]->end;
}

static bool is_constant(const Binding *binding) {
  return binding->kind == BINDING_CONST || binding->kind == BINDING_SELF;
}

bool is_guarded_target(const Node *target) {
  if (target->kind != NODE_IDENTIFIER) return true;
  if (target->flags & FLAG_BINDING) return false;
  const Reference *use = target->data;
  const Binding *binding = use->binding;
  return !binding || use->inside_with || binding->kind == BINDING_IMPORT || is_constant(binding) ||
         use->may_be_early;
}

static const char *name_at(const Variable *variable, const Node *origin) {
  if (!variable->name_in_parameters) return variable->name;
  const Node *body = variable->binding->scope->node->child[FUNCTION_BODY];
  return origin->start < body->start ? variable->name_in_parameters : variable->name;
}

void print_variable(Printer *printer, const Node *origin, const Binding *binding) {
  const Variable *variable = variable_of(binding);
  if (!variable) {
    print(printer, origin, "%S", node_text(printer->source, binding->identifier));
  } else if (variable->is_arguments) {
    print(printer, origin, "%s", arguments_of(printer, closure_of(binding->scope)));
  } else {
    print(printer, origin, variable->boxed ? "%s.value" : "%s", name_at(variable, origin));
  }
}

static void print_current_value(Printer *printer, const Reference *use) {
  if (is_in_own_loop_subject(use)) {
    print(printer, use->identifier, "%s", UNSET);
  } else {
    print_variable(printer, use->identifier, use->binding);
  }
}

// before:  x = 1
// after:   binding("x", function () { return x; }, function (v) { x = v; }).value = 1
static void print_guarded_target(Printer *printer, const Reference *use) {
  const Node *identifier = use->identifier;
  print(printer, identifier, "%h(\"%S\", function () { return ", HELPER_BINDING,
        use->binding->name);
  print_current_value(printer, use);
  if (!is_constant(use->binding)) {
    print(printer, identifier, "; }, function (@value) { ");
    print_variable(printer, identifier, use->binding);
    print(printer, identifier, " = @value");
  }
  print(printer, identifier, "; }).value");
}

// `{a}` becomes `{a: b}`.
static Precedence print_shorthand(Printer *printer, Node *property) {
  Node *value = property->child[1], *name = value->kind == NODE_DEFAULT ? value->child[0] : value;
  Slice key = node_text(printer->source, name);
  bool sets_prototype = property->parent->kind == NODE_OBJECT && slice_is(key, "__proto__");
  print(printer, property, sets_prototype ? "[\"%S\"]: %n" : "%S: %n", key, property);
  return BINDS_TIGHT;
}

Precedence print_reference(Printer *printer, Node *identifier) {
  if (identifier->kind == NODE_PROPERTY) return print_shorthand(printer, identifier);
  const Reference *use = identifier->data;
  if (identifier->op == WORD_EVAL && redeclares_at(printer, identifier))
    return print_eval(printer, identifier);
  const Binding *binding = use->binding;
  const Variable *variable = variable_of(binding);
  const Node *value = node_with_parentheses(identifier), *user = value->parent;
  bool is_guarded = variable && variable->is_guarded;
  bool is_early = is_in_own_loop_subject(use) || (is_guarded && use->may_be_early);
  bool is_called = value->index == 0 && (user->kind == NODE_CALL || user->kind == NODE_TAGGED);
  if (user->kind == NODE_UNARY && user->op == OP_DELETE && variable) {
    print(printer, identifier, "%s", variable->name);
  } else if (identifier->flags & FLAG_ASSIGNED &&
             (is_early || (is_guarded && is_constant(binding)))) {
    print_guarded_target(printer, use);
    return BINDS_CALL;
  } else if (is_early && user->kind != NODE_JSX) {
    print(printer, identifier, "%h(", HELPER_LIVE);
    print_current_value(printer, use);
    print(printer, identifier, ", \"%S\")", binding->name);
    return BINDS_CALL;
  } else if (is_wrapped_at_uses(binding)) {
    return print_wrapped_use(printer, identifier);
  } else if (is_marked_at_uses(binding) && !is_called && user->kind != NODE_JSX &&
             identifier != binding->identifier) {
    print_marked_use(printer, identifier);
    return BINDS_CALL;
  } else if (variable && variable->boxed && is_called) {
    print(printer, identifier, "0, %s.value", variable->name);
    return BINDS_SEQUENCE;
  } else {
    // In `catch (e) { var e = 1; }`, the `var` also declares the function's own `e`.
    if (binding->kind == BINDING_CATCH && identifier->flags & FLAG_BINDING &&
        identifier != binding->identifier)
      declare_in(printer, printer->frame, text_of(printer, identifier), NULL);
    print_variable(printer, identifier, binding);
  }
  return BINDS_TIGHT;
}

bool may_change_unseen(const Printer *printer, const Binding *binding) {
  const Scope *closure = binding->scope->closure;
  bool is_global = is_open_to_scripts(printer, binding);
  bool is_aliased =
      binding->kind == BINDING_PARAMETER && closure->uses & USES_ARGUMENTS && !closure->is_strict;
  return !closure_of(closure)->is_whole || is_global || is_aliased || closure->evals.count ||
         binding->kind == BINDING_IMPORT || binding->assigned_in_closure;
}

static bool is_stable(const Printer *printer, const Node *identifier) {
  const Reference *use = identifier->data;
  const Binding *binding = use->binding;
  if (!binding || use->inside_with || may_change_unseen(printer, binding)) return false;
  if (!binding->assigned && binding->kind != BINDING_VAR && !binding->redeclared) return true;
  if (use->closure) return false;
  unsigned steps = 0;
  const Node *statement = identifier;
  while (!node_is_statement(statement) && !node_is_function(statement) && steps++ < MAX_STEPS)
    statement = statement->parent;
  for (use = use->next; use && use->identifier->start < statement->end; use = use->next) {
    if (use->identifier->flags & (FLAG_ASSIGNED | FLAG_BINDING) || steps++ > MAX_STEPS)
      return false;
  }
  return steps <= MAX_STEPS;
}

void plan_stable_operands(Printer *printer, Node *node) {
  if (node_is_statement(node)) return;
  node_each_child (child, node) {
    if (suspends(child)) continue;
    Node *operand = child->kind == NODE_PROPERTY ? child->child[1]
                    : node_is_member(child)      ? child->child[0]
                                                 : child;
    if (operand->kind == NODE_IDENTIFIER && operand->data && is_stable(printer, operand))
      claim(operand, RULE_TAGGED);
  }
}

Precedence print_tagged_variable(Printer *printer, Node *identifier) {
  static const Tag STABLE = {TAG_STABLE}, PRIVATE_CATCH = {TAG_PRIVATE_CATCH};
  const Variable *variable = variable_of(binding_of(identifier));
  if (identifier->parent->kind == NODE_CATCH) {
    print(printer, identifier, "%t", &PRIVATE_CATCH);
  } else if (!variable || !variable->is_guarded ||
             !((const Reference *)identifier->data)->may_be_early) {
    print(printer, identifier, "%t", &STABLE);
  }
  return print_node(printer, identifier, BINDS_SEQUENCE);
}
