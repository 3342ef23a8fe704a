// A class whose heritage or keys suspend. What comes up to the last suspension is evaluated before
// the class, where the code may be sloppy and the class's own names cannot be seen.
//
// before:  class { [o.p = await f(() => x)]() {} }
// after:   t = key(strictPlace(o, "p").value = yield f(function () { "use strict"; return () => x;
// }())),
//            function () { return class { [t]() {} }; }()
#include "bind/early_uses.h"
#include "lower/classes/classes.h"
#include "lower/expressions/expressions.h"
#include "lower/mangling.h"
#include "lower/names.h"
#include "lower/variables/eval.h"
#include "lower/variables/wrappers.h"
#include "syntax/literals.h"

static const char HELP[] = "compute the awaited value before the class";

static bool is_plain_member(const Node *node) {
  return node_is_member(node) && node->child[0]->kind != NODE_SUPER &&
         node->child[1]->kind != NODE_PRIVATE_NAME;
}

// Whether sloppy code would let `node` fail in silence, or make a global.
static bool is_strict_write(Node *node) {
  if (node->kind == NODE_UNARY)
    return node->op == OP_DELETE && is_plain_member(node_without_parentheses(node->child[0]));
  if (!(node->flags & FLAG_ASSIGNED)) return false;
  if (node->kind != NODE_IDENTIFIER) return is_plain_member(node);
  // The output must not depend on what the skimmer happens to keep of the code further out.
  const Binding *binding = binding_of(node);
  return !binding || binding->kind == BINDING_SELF || !closure_of(binding->scope)->is_whole;
}

static void plan_strict_write(Node *node) {
  claim(node, RULE_CLASS);
  // A `?.` must skip the helper too, and a shorthand has no room for one.
  if (node->kind == NODE_UNARY) plan_optional_links(node_without_parentheses(node->child[0]));
  Node *around = node->parent->kind == NODE_DEFAULT ? node->parent->parent : node->parent;
  if (node->kind == NODE_IDENTIFIER && around->kind == NODE_PROPERTY && !around->child[0])
    claim(around, RULE_VARIABLE);
}

static void keep_strict(Printer *printer, Node *part) {
  for (Walk walk = walk_start(part); walk.node; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving) continue;
    if (is_strict_write(node)) plan_strict_write(node);
    if (node->kind == NODE_SUPER && node->parent->flags & FLAG_ASSIGNED &&
        !loses_super(printer, lowering_of(printer)->closure->scope->receiver))
      refuse(printer, node->parent, "a write to `super` before a suspension in a class", HELP);
    if (node_is_function(node)) wrapper_around(printer, wrapped_for(node))->is_strict = true;
    if (is_direct_eval(node) && !suspends(node)) wrapper_around(printer, node)->is_strict = true;
    if (node_is_function(node) || node->kind == NODE_CLASS) walk_skip(&walk);
  }
}

Precedence print_strict_write(Printer *printer, Node *node) {
  if (node->kind == NODE_IDENTIFIER) {
    print(printer, node, "%h(function () { return %n; }, ", HELPER_REFERENCE_TO, node);
    print(printer, node, "function (@value) { \"use strict\"; %n = @value; }).value", node);
    return BINDS_CALL;
  }
  Node *member = node->kind == NODE_UNARY ? node_without_parentheses(node->child[0]) : node;
  Node *key = member->child[1];
  print(printer, node, "%h(%e, ", HELPER_STRICT_PLACE, member->child[0]);
  if (member->kind == NODE_MEMBER) {
    print(printer, key, "%s%s", key_annotation(node_text(printer->source, key)),
          key_value(printer, key));
  } else {
    print(printer, key, "%e", key);
  }
  print(printer, node, member == node ? ").value" : ").deleted");
  return BINDS_CALL;
}

static void refuse_private_names(Printer *printer, const Map *own, Node *key) {
  for (Walk walk = walk_start(key); own->count && walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (node->kind == NODE_CLASS) walk_skip(&walk);
    if (walk.leaving || node->kind != NODE_PRIVATE_NAME) continue;
    if (map_get(own, node_name(printer->arena, printer->source, node)))
      refuse(printer, node, "a private name in a key before a suspension in its class", HELP);
  }
}

static bool is_in_key_or_heritage(const Node *node, const Node *class) {
  while (node->parent != class && node->parent->parent != class->child[CLASS_BODY])
    node = node->parent;
  return node->parent == class || node->kind == NODE_COMPUTED_KEY;
}

// There the variable that the class declares stands in for the name that it has inside.
static void use_declared_name(Printer *printer, const Node *class, uint32_t end) {
  Binding *inner = ((const Scope *)class->data)->bindings;
  Binding *outer = class->flags & FLAG_DECLARATION ? binding_of(class->child[CLASS_NAME]) : NULL;
  Reference **place = outer ? &outer->references : NULL;
  for (Reference **link = &inner->references; *link && (*link)->identifier->start < end;) {
    Reference *use = *link;
    if (!is_in_key_or_heritage(use->identifier, class)) {
      link = &use->next;
      continue;
    }
    if (!outer || outer->assigned || use->identifier->flags & FLAG_ASSIGNED) {
      refuse(printer, use->identifier, "the name of a class, before a suspension in its head",
             HELP);
      return;
    }
    *link = use->next;
    while (*place && (*place)->identifier->start < use->identifier->start) place = &(*place)->next;
    use->binding = outer;
    use->next = *place;
    *place = use;
    outer->captured |= use->closure != NULL;
  }
  if (outer) note_order_of_uses(outer);
  vec_each (eval, &lowering_of(printer)->closure->scope->evals) {
    const Node *call = eval->call;
    if (call->start > class->start && call->start < end && is_in_key_or_heritage(call, class) &&
        eval_may_mention(printer, call, inner->name))
      refuse(printer, call, "a direct `eval` that may use the name of a class that suspends", HELP);
  }
}

void plan_suspending_class(Printer *printer, Node *class) {
  Node *heritage = class->child[CLASS_HERITAGE], *body = class->child[CLASS_BODY];
  bool is_sloppy = !lowering_of(printer)->closure->scope->is_strict;
  wrapper_around(printer, class);
  if (heritage && is_sloppy) keep_strict(printer, heritage);
  uint32_t count = body->count;
  while (count && !suspends(body->child[count - 1])) count--;
  Map private_names = {0};
  node_each_child (member, body) {
    Node *key = member_key(member);
    if (key && key->kind == NODE_PRIVATE_NAME)
      map_put(printer->arena, &private_names, node_name(printer->arena, printer->source, key), key);
    if (key && member->index < count && member->child[MEMBER_DECORATORS])
      refuse(printer, member, "a decorator before a suspension in the same class", HELP);
  }
  if (class->child[CLASS_DECORATORS])
    refuse(printer, class, "a decorated class that holds a suspension", HELP);
  for (uint32_t i = 0; i < count; i++) {
    Node *key = member_key(body->child[i]);
    if (!key || key->kind != NODE_COMPUTED_KEY) continue;
    refuse_private_names(printer, &private_names, key);
    if (is_sloppy) keep_strict(printer, key);
    if (key->data) declare_around(printer, class, key->data);
  }
  if (class->data)
    use_declared_name(printer, class, count ? body->child[count - 1]->end : body->start);
}
