// Expressions that turn out to be targets: `[a, b = 1]` is an array until the `=` after it.
#include "syntax/lexical.h"
#include "syntax/parse_build.h"

bool is_optional_chain(const Node *node) {
  while (node_is_member(node) || node->kind == NODE_CALL) {
    if (node->flags & FLAG_OPTIONAL) return true;
    node = node->child[0];
  }
  return false;
}

static void convert_reference(Builder *builder, Node *node, TargetKind kind) {
  bool binding = kind == TARGET_BINDING;
  Node *inner = binding ? node : node_without_parentheses(node);
  bool property = node_is_member(inner);
  if (inner->kind == NODE_IDENTIFIER || (property && !binding && !is_optional_chain(inner))) {
    inner->flags = (inner->flags & ~FLAG_ASSIGNED) | (binding ? FLAG_BINDING : FLAG_ASSIGNED);
  } else if (inner->kind != NODE_HOLLOW) {
    fail_on(builder, node,
            binding ? "expected a name or a pattern to declare" : "this cannot be assigned to");
  }
}

static void convert_rest(Builder *builder, Node *rest) {
  rest->kind = NODE_REST;
  NodeKind target = rest->child[0]->kind;
  if (slice_at(builder->source, skip_trivia(builder->source, rest->end)) == ',') {
    fail_on(builder, rest, "a rest element must come last, with no comma after it");
  } else if (target == NODE_ASSIGN) {
    fail_on(builder, rest, "a rest element cannot have a default");
  } else if (rest->parent->kind == NODE_OBJECT_PATTERN &&
             (target == NODE_ARRAY || target == NODE_OBJECT)) {
    fail_on(builder, rest, "the rest of an object cannot be a pattern");
  }
}

// Whether `node`, inside a pattern, is a key or a default value.
static bool stays_expression(const Node *node) {
  return (node->parent->kind == NODE_PROPERTY && node->index == 0) ||
         (node->parent->kind == NODE_DEFAULT && node->index == 1);
}

// Converts one node, and tells whether its children need converting too.
static bool convert_node(Builder *builder, Node *node, TargetKind kind) {
  switch (node->kind) {
    case NODE_ARRAY: node->kind = NODE_ARRAY_PATTERN; return true;
    case NODE_OBJECT: node->kind = NODE_OBJECT_PATTERN; return true;
    case NODE_SPREAD: convert_rest(builder, node); return true;
    case NODE_ARRAY_PATTERN:  // converted already, as the target of what is now a default
    case NODE_OBJECT_PATTERN: return kind == TARGET_BINDING;
    case NODE_PARAMETERS:
    case NODE_PROPERTY:
    case NODE_DEFAULT:
    case NODE_REST: return true;
    case NODE_ASSIGN:
      if (node->op != OP_NONE) break;
      node->kind = NODE_DEFAULT;
      return true;
    default: break;
  }
  convert_reference(builder, node, kind);
  return false;
}

// ECMA-262, B.3.9: sloppy code may assign to a call, which throws when it runs.
static bool is_assignable_call(Node *node, TargetKind kind) {
  const Node *call = node_without_parentheses(node), *user = node->parent;
  if (call->kind != NODE_CALL || kind == TARGET_BINDING || is_optional_chain(call)) return false;
  return user->kind != NODE_ASSIGN || user->op < OP_AND;
}

void convert_to_target(Builder *builder, Node *node, TargetKind kind) {
  if (node->kind == NODE_IDENTIFIER || node->kind == NODE_MEMBER) {
    convert_reference(builder, node, kind);
    return;
  }
  if (is_assignable_call(node, kind)) {
    node_without_parentheses(node)->flags |= FLAG_ASSIGNED;
    return;
  }
  if (kind == TARGET_SIMPLE || node->kind == NODE_ASSIGN) {
    convert_reference(builder, node, kind);
    return;
  }
  for (Walk walk = walk_start(node); walk.node; walk_next(&walk)) {
    if (walk.leaving) continue;
    bool kept = walk.node != node && stays_expression(walk.node);
    if (kept || !convert_node(builder, walk.node, kind)) walk_skip(&walk);
  }
}
