// before:  for (let i of list) use(() => i);
// after:   for (var i of list) use(function (i) { return () => i; }(i));
#include "lower/variables/wrappers.h"

#include "lower/helper_home.h"
#include "lower/lexical.h"
#include "lower/names.h"
#include "lower/variables/eval.h"

static bool is_property_value(const Node *node) {
  return node->parent->kind == NODE_PROPERTY && node->index == 1 &&
         node->parent->parent->kind == NODE_OBJECT;
}

Node *wrapped_for(Node *closure) {
  Node *node = closure;
  if (node->kind == NODE_FUNCTION && node_is_method_value(node)) node = node->parent;
  if (!node_is_function(node)) node = node->parent;
  if (node->kind == NODE_CLASS_BODY) node = node->parent;
  if (node->kind == NODE_OBJECT || !is_property_value(node_with_parentheses(node))) return node;
  Node *object = node_with_parentheses(node)->parent->parent;
  return suspends(object) ? node : object;
}

const Wrapper *find_wrapper(Printer *printer, const Node *node) {
  return map_get(&lowering_of(printer)->wrappers, pointer_key(&node));
}

// A wrapper that is no arrow has a `new.target` of its own.
static void keep_new_target(Node *wrapped) {
  const Scope *receiver = scope_around(wrapped)->receiver;
  if (!(receiver->uses & USES_NEW_TARGET)) return;
  for (Walk walk = walk_start(wrapped); walk.node; walk_next(&walk)) {
    Node *node = walk.node;
    if (node->kind == NODE_NEW_TARGET && !is_claimed(node, RULE_CLASS) &&
        scope_around(node)->receiver == receiver)
      claim(node, RULE_LEXICAL);
  }
}

Wrapper *wrapper_around(Printer *printer, Node *node) {
  Wrapper *wrapper = (Wrapper *)find_wrapper(printer, node);
  if (wrapper) return wrapper;
  wrapper = arena_new(printer->arena, Wrapper, 1);
  wrapper->node = node;
  map_put(printer->arena, &lowering_of(printer)->wrappers, pointer_key(&wrapper->node), wrapper);
  claim(node, node->kind == NODE_IDENTIFIER ? RULE_VARIABLE : RULE_WRAPPED);
  keep_name(printer, node);
  if (node->kind == NODE_CLASS && node->flags & FLAG_DECLARATION) move_class(node);
  bool sees_arguments =
      node->kind != NODE_FUNCTION && node->kind != NODE_IDENTIFIER &&
      mentions(&lowering_of(printer)->bindings, slice_of("arguments"), node->start, node->end);
  if (sees_arguments && lacks(printer, FEATURE_ARROWS))
    closure_of(scope_around(node)->receiver)->moves_arguments = true;
  if (lacks(printer, FEATURE_ARROWS) && !node_is_function(node)) keep_new_target(node);
  return wrapper;
}

void hand_over(Printer *printer, const Variable *variable, Node *closure) {
  Variables *handed = &wrapper_around(printer, wrapped_for(closure))->handed;
  if (!handed->count || vec_last(handed) != variable) vec_push(printer->arena, handed, variable);
}

void declare_around(Printer *printer, Node *class, const char *name) {
  Wrapper *wrapper = wrapper_around(printer, class);
  vec_push(printer->arena, &wrapper->own, name);
}

static void print_handed(Printer *printer, const Wrapper *wrapper, const Node *origin) {
  vec_each (each, &wrapper->handed)
    print(printer, origin, each == wrapper->handed.items ? "%s" : ", %s", (*each)->name);
}

// Prints `t = value, ` for an operand of a class or an object, and lets `t` stand for it.
static void evaluate_first(Printer *printer, Node *value, bool is_key) {
  const char *temporary = new_temporary(printer);
  keep_name(printer, value);
  if (is_key) {
    value->marks &= ~(1U << RULE_SAVED_KEY);
    if (value->parent->data) {
      declare_in(printer, printer->frame, value->parent->data, NULL);
      print(printer, value, "%s = ", value->parent->data);
    }
    print(printer, value, "%s = %h(%e), ", temporary, HELPER_KEY, value);
  } else if (value->parent->kind == NODE_SPREAD) {
    print(printer, value, "%s = %h(%u || 0, []), ", temporary, HELPER_REST, value);
  } else {
    print(printer, value, "%s = %e, ", temporary, value);
  }
  // A variable for the key may be the wrapper's own.
  if (is_key && value->parent->data) {
    replace(printer, value, BINDS_ASSIGN, "%s = %s", value->parent->data, temporary);
  } else {
    replace_by_name(printer, value, temporary);
  }
}

// A suspension cannot go into the wrapper, so all that is evaluated up to the last one goes before.
static void evaluate_suspensions_first(Printer *printer, Node *holder) {
  Node *members = holder->kind == NODE_CLASS ? holder->child[CLASS_BODY] : holder;
  if (holder->kind == NODE_CLASS && holder->child[CLASS_HERITAGE])
    evaluate_first(printer, holder->child[CLASS_HERITAGE], false);
  uint32_t end = members->count;
  while (end && !suspends(members->child[end - 1])) end--;
  for (uint32_t i = 0; i < end; i++) {
    Node *member = members->child[i];
    if (member->kind == NODE_STATIC_BLOCK) continue;
    Node *key = member->kind == NODE_SPREAD ? NULL : member->child[member->kind != NODE_PROPERTY];
    if (member->kind == NODE_PROPERTY) keep_name(printer, member->child[1]);
    if (key && key->kind == NODE_COMPUTED_KEY) evaluate_first(printer, key->child[0], true);
    if (member->kind == NODE_SPREAD) evaluate_first(printer, member->child[0], false);
    if (member->kind != NODE_PROPERTY) continue;
    if (!key) claim(member, RULE_VARIABLE);
    evaluate_first(printer, member->child[1], false);
  }
}

Precedence print_wrapped(Printer *printer, Node *node) {
  const Wrapper *wrapper = find_wrapper(printer, node);
  Closure *closure =
      closure_of(node_is_function(node) ? ((Scope *)node->data)->outer : scope_around(node));
  const Node *end = &(Node){.start = node->end - 1};
  if (suspends(node)) evaluate_suspensions_first(printer, node);
  // A plain function has its own of all these, and so needs none from the wrapper.
  unsigned uses = node->kind == NODE_FUNCTION ? 0
                  : node->kind == NODE_ARROW  ? ((Scope *)node->data)->uses
                                              : closure->scope->uses;
  bool is_arrow = uses & ~(unsigned)USES_THIS && !lacks(printer, FEATURE_ARROWS);
  bool passes_this = uses & (USES_THIS | USES_SUPER_PROPERTY) && !is_arrow &&
                     !(node->kind == NODE_ARROW && lacks(printer, FEATURE_ARROWS));
  if (passes_this && !lacks(printer, FEATURE_ARROWS) &&
      node_is_derived_constructor(closure->scope->receiver->node))
    is_arrow = true, passes_this = false;
  print(printer, node, is_arrow ? "((" : "function (");
  print_handed(printer, wrapper, node);
  print(printer, node, is_arrow ? ") => { " : ") { ");
  if (wrapper->is_strict) print(printer, node, "\"use strict\"; ");
  vec_each (name, &wrapper->own) print(printer, node, "var %s; ", *name);
  print_constants_for_eval(printer, wrapper);
  if (wrapper->holds_helpers) helpers_open_scope(printer->helpers, 0);
  print(printer, node, "return %n;", node);
  if (wrapper->holds_helpers)
    print(printer, end, "%s", close_local_helpers(printer, closure->scope));
  print(printer, end, " ");
  print_unset_for_eval(printer, wrapper);
  print(printer, end, is_arrow ? "})(" : passes_this ? "}.call(this" : "}(");
  if (passes_this && wrapper->handed.count) print(printer, end, ", ");
  print_handed(printer, wrapper, end);
  print(printer, end, ")");
  return suspends(node) ? BINDS_SEQUENCE : BINDS_CALL;
}
