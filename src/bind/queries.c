// What the rules ask about declarations and scopes.
#include "bind/scopes.h"

Node *declaration_of(Node *identifier) {
  for (Node *node = identifier->parent;; node = node->parent) {
    switch (node->kind) {
      case NODE_ARRAY_PATTERN:
      case NODE_OBJECT_PATTERN:
      case NODE_PROPERTY:
      case NODE_DEFAULT:
      case NODE_REST: break;
      default: return node;
    }
  }
}

bool has_simple_parameters(const Node *function) {
  node_each_child (each, function->child[FUNCTION_PARAMETERS]) {
    if (each->kind != NODE_IDENTIFIER && each->kind != NODE_HOLLOW) return false;
  }
  return true;
}

static bool owns_scope_of(const Node *owner, const Node *child) {
  switch (owner->kind) {
    case NODE_FIELD: return child->index == MEMBER_VALUE;
    case NODE_NAMESPACE:
    case NODE_SWITCH: return child->index > 0;
    case NODE_CLASS: return child->index >= CLASS_HERITAGE;
    case NODE_BLOCK:
    case NODE_FOR:
    case NODE_FOR_IN:
    case NODE_FOR_OF:
    case NODE_CATCH:
    case NODE_FUNCTION:
    case NODE_ARROW:
    case NODE_STATIC_BLOCK:
    case NODE_PROGRAM: return true;
    default: return false;
  }
}

Scope *scope_around(const Node *node) {
  while (!node->parent->data || !owns_scope_of(node->parent, node)) node = node->parent;
  return node->parent->data;
}

Binding *find_binding(Arena *arena, Scope *scope, Slice name) {
  enum { FEW = 8 };
  uint32_t count = 0;
  for (Binding *each = scope->bindings; each && !scope->by_name.count; each = each->next) {
    if (slice_equals(each->name, name)) return each;
    if (++count < FEW) continue;
    for (Binding *any = scope->bindings; any; any = any->next)
      map_put(arena, &scope->by_name, any->name, any);
  }
  return map_get(&scope->by_name, name);
}

Binding *look_up(Arena *arena, Scope *scope, Slice name) {
  Binding *binding = NULL;
  for (; scope && !binding; scope = scope->outer) binding = find_binding(arena, scope, name);
  return binding;
}
