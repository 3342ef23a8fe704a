// Most of a program is ES5 that no early error and no rule concerns: names, members, calls and
// operators. The binder tells it from the rest as it passes, and only the rest is checked and
// planned.
#ifndef UNWAIT_BIND_PLAIN_H
#define UNWAIT_BIND_PLAIN_H

#include "base/simd.h"
#include "bind/scopes.h"

// Whether a name has only ASCII, or a string only ASCII and no escapes.
static inline bool has_plain_text(Slice source, const Node *node) {
  for (uint32_t at = node->start;; at += LANES) {
    Lanes lanes = lanes_load(source, at);
    uint32_t odd = lanes_bits(lanes | (lanes == '\\')), left = node->end - at;
    if (left <= LANES) return !(odd & ((1U << left) - 1));
    if (odd) return false;
  }
}

static inline bool is_plain_number(Slice source, const Node *node) {
  for (uint32_t at = node->start; at < node->end; at++) {
    if ((unsigned)(source.data[at] - '0') > 9) return false;
  }
  return source.data[node->start] != '0' || node->end == node->start + 1;
}

// `has_plain_names` says that only an escape can make a name in the file other than ES5.
static inline bool is_plain_identifier(Slice source, const Node *node, bool has_plain_names) {
  // The built-ins that async code depends on all start with `P` or `S`.
  char first = source.data[node->start];
  return !(node->op | (node->flags & FLAG_ESCAPED) | (first == 'P') | (first == 'S')) &&
         (has_plain_names || has_plain_text(source, node));
}

// True for most plain nodes, and without the jump that the switch in is_plain() costs.
static inline bool is_plain_operation(const Node *node, bool has_plain_names) {
  // The flags with which a node of a kind is not plain.
  enum { NEVER = FLAG_ESCAPED };
  static const uint16_t UNLESS[UINT8_MAX + 1] = {
      [NODE_MEMBER] = FLAG_OPTIONAL,
      [NODE_INDEX] = FLAG_OPTIONAL,
      [NODE_CALL] = FLAG_OPTIONAL | FLAG_ASSIGNED,
      [NODE_NAME] = FLAG_ESCAPED,
      [NODE_CONSTANT] = NEVER,
      [NODE_NEW] = NEVER,
      [NODE_ARRAY] = NEVER,
      [NODE_UPDATE] = NEVER,
      [NODE_CONDITIONAL] = NEVER,
      [NODE_SEQUENCE] = NEVER,
      [NODE_PARENTHESIZED] = NEVER,
      [NODE_DECLARATOR] = NEVER,
      [NODE_EXPRESSION_STATEMENT] = NEVER,
      [NODE_EMPTY] = NEVER,
      [NODE_IF] = NEVER,
      [NODE_THROW] = NEVER,
      [NODE_TRY] = NEVER,
      [NODE_HOLLOW] = NEVER,
  };
  return UNLESS[node->kind] && !(node->flags & UNLESS[node->kind]) &&
         (has_plain_names || node->kind != NODE_NAME);
}

// For any other node, in the code of `closure`.
static inline bool is_plain(Slice source, const Node *node, const Node *closure) {
  switch (node->kind) {
    case NODE_BLOCK: return true;
    case NODE_NAME:
    case NODE_STRING: return has_plain_text(source, node);
    case NODE_NUMBER: return is_plain_number(source, node);
    case NODE_ARGUMENTS: return !node->count || node->child[node->count - 1]->end == node->end - 1;
    case NODE_BINARY:
    case NODE_LOGICAL: return node->op != OP_POWER && node->op != OP_COALESCE && node->op != OP_IN;
    case NODE_ASSIGN: return node->op < OP_POWER;
    case NODE_UNARY: return node->op != OP_DELETE;
    case NODE_PROPERTY: return node->child[0];
    case NODE_THIS:
      return closure->kind == NODE_FUNCTION && closure->parent->op != METHOD_CONSTRUCTOR;
    case NODE_RETURN:
      return node_is_function(closure) && !(closure->flags & FLAG_GENERATOR) &&
             closure->parent->op != METHOD_CONSTRUCTOR;
    default: return false;
  }
}

#endif
