// before:  function F() { return new.target; }
// after:   function F() { var _newTarget = calledAs(this, F); return _newTarget; }
//
// ES5 can tell only by the prototype of `this`. Where the source shows that to be misleading, the
// caller tells:
//
// before:  F.call(o);  Reflect.construct(F, [], G);
// after:   invoked(F, false).call(o);  Reflect.construct(invoked(F, true), [], G);
#include "lower/classes/classes.h"
#include "lower/functions.h"
#include "lower/helper_home.h"
#include "lower/lexical.h"
#include "lower/names.h"
#include "lower/variables/variables.h"

static bool can_be_constructed(const Scope *receiver) {
  const Node *function = receiver->node, *member = member_of(receiver);
  if (member) return member->kind == NODE_METHOD && member->op == METHOD_CONSTRUCTOR;
  return function->kind == NODE_FUNCTION && !(function->flags & (FLAG_ASYNC | FLAG_GENERATOR));
}

// Whether the name of the function is sure to mean the function, at the start of its body.
static bool has_reliable_name(Printer *printer, Scope *scope) {
  const Node *name = scope->node->child[FUNCTION_NAME];
  if (!name || name->op == WORD_ARGUMENTS) return false;
  const Binding *other =
      find_binding(printer->arena, scope, node_name(printer->arena, printer->source, name));
  if (other && other->kind != BINDING_SELF) return false;
  if (!(scope->node->flags & FLAG_DECLARATION)) return true;
  return !binding_of(name)->assigned && binding_of(name)->kind != BINDING_PARAMETER;
}

static bool is_called_member(Printer *printer, const Node *node, const char *name) {
  return node->kind == NODE_MEMBER && node->parent->kind == NODE_CALL && !node->index &&
         node_key_is(printer->arena, printer->source, node->child[1], name);
}

// Whether `node` is the first of three arguments of `Reflect.NAME()`.
static bool is_reflected(Printer *printer, const Node *node, const char *name) {
  const Node *arguments = node->parent;
  if (arguments->kind != NODE_ARGUMENTS || node->index || arguments->count < 3 ||
      arguments->child[1]->kind == NODE_SPREAD || arguments->child[2]->kind == NODE_SPREAD)
    return false;
  const Node *callee = arguments->parent->child[0];
  if (!is_called_member(printer, callee, name)) return false;
  const Node *object = callee->child[0];
  return object->kind == NODE_IDENTIFIER && !binding_of(object) &&
         slice_is(node_name(printer->arena, printer->source, object), "Reflect");
}

static void plan_invocations(Printer *printer, const Node *name) {
  const Binding *binding = name && name->kind == NODE_IDENTIFIER ? binding_of(name) : NULL;
  if (!binding || binding->assigned) return;
  for (const Reference *use = binding->references; use; use = use->next) {
    const Node *node = use->identifier;
    if (!use->inside_with &&
        (is_called_member(printer, node->parent, "call") ||
         is_called_member(printer, node->parent, "apply") || is_reflected(printer, node, "apply") ||
         is_reflected(printer, node, "construct")))
      claim(use->identifier, RULE_CLASS);
  }
}

Precedence print_invoked(Printer *printer, Node *name) {
  print(printer, name, "%h(%n, %s)", HELPER_INVOKED, name,
        is_reflected(printer, name, "construct") ? "true" : "false");
  return BINDS_CALL;
}

bool plan_new_target(Printer *printer, Node *node) {
  Scope *receiver = lowering_of(printer)->closure->scope->receiver;
  const Node *member = member_of(receiver);
  const Class *class = member ? class_of(member) : NULL;
  bool is_moved =
      class && class->is_lowered && (class->becomes_function || member->kind != NODE_METHOD);
  if (!is_moved && !lacks(printer, FEATURE_NEW_TARGET)) return false;
  claim(node, RULE_CLASS);
  Node *function = receiver->node;
  if (member || !can_be_constructed(receiver)) return true;
  Closure *closure = closure_of(receiver);
  if (closure->own_name) return true;
  plan_invocations(printer, function->child[FUNCTION_NAME]);
  if (function->parent->kind == NODE_DECLARATOR)
    plan_invocations(printer, function->parent->child[0]);
  if (has_reliable_name(printer, receiver)) {
    closure->own_name = text_of(printer, function->child[FUNCTION_NAME]);
  } else if (!(function->flags & FLAG_DECLARATION) || !function->child[FUNCTION_NAME]) {
    Node *namer = function->child[FUNCTION_NAME] ? NULL : namer_of(printer, function);
    if (namer) save_key(printer, namer);
    closure->own_name = fresh_name(printer, "");
    closure->is_given_name = true;
    claim(function, RULE_FUNCTION);
  } else if (!receiver->is_strict) {
    closure->own_name = "arguments.callee";
  } else {
    refuse(printer, node, "`new.target` in a function whose name is assigned or declared again",
           "give the other variable another name");
  }
  return true;
}

// A renamed declaration is printed under its new name. One that has moved keeps its own inside.
static const char *own_name_of(const Closure *closure) {
  const Node *name = closure->scope->node->child[FUNCTION_NAME];
  const Variable *variable = name ? variable_of(binding_of(name)) : NULL;
  if (!variable || !slice_is(variable->binding->name, closure->own_name)) return closure->own_name;
  return variable->restores_name ? variable->name : closure->own_name;
}

Precedence print_new_target(Printer *printer, Node *node) {
  Closure *receiver = closure_of(closure_around(node)->scope->receiver);
  if (!can_be_constructed(receiver->scope)) {
    print(printer, node, "void 0");
    return BINDS_UNARY;
  }
  const Class *class = class_constructed_by(receiver);
  const char *callee = receiver->own_name ? own_name_of(receiver)
                       : class            ? alias_of((Class *)class)
                                          : "Object";
  Helper helper = receiver->own_name ? HELPER_CALLED_AS : HELPER_CONSTRUCTED_AS;
  const char *value = join(printer, helper_name_in(printer, receiver, closure_around(node), helper),
                           "(this, ", callee, ")");
  const char *name = join(printer, printer->helpers->prefix, "newTarget");
  Precedence binds = guard_from_delete(printer, node);
  print(printer, node, "%s", kept_value(printer, receiver, USES_NEW_TARGET, name, value));
  return binds;
}

Precedence print_with_own_name(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node, *own = function->child[FUNCTION_NAME];
  const Node *namer = own ? own : namer_of(printer, function);
  const char *name = own ? NULL : name_to_write(printer, function, namer);
  bool renames = !name && !(function->flags & FLAG_DECLARATION);
  if (name) closure->own_name = name;
  if (renames) print(printer, function, "%h(", HELPER_RENAME);
  print(printer, function, "function %s", closure->own_name);
  print_parameters_and_body(printer, function, false);
  if (renames) print(printer, function, ", %s)", namer ? key_value(printer, namer) : "\"\"");
  if (!name && !renames) {
    print(printer, function, " /* %@__PURE__ */ %h(%s, \"default\");", HELPER_RENAME,
          closure->own_name);
  }
  return renames ? BINDS_CALL : BINDS_TIGHT;
}
