// Most of a program is ES5 that no early error and no rule concerns: names, members, calls and
// operators. The binder tells it from the rest as it passes, and only the rest is checked and
// planned.
#ifndef UNWAIT_BIND_PLAIN_H
#define UNWAIT_BIND_PLAIN_H

#include "bind/scopes.h"

// Whether a name has only ASCII, or a string only ASCII and no escapes.
static inline bool has_plain_text(Slice source, const Node *node) {
  unsigned char odd = 0;
  for (uint32_t at = node->start; at < node->end; at++) {
    unsigned char byte = (unsigned char)source.data[at];
    odd |= (byte >> 7) | (byte == '\\');
  }
  return !odd;
}

static inline bool is_plain_number(Slice source, const Node *node) {
  for (uint32_t at = node->start; at < node->end; at++) {
    if ((unsigned)(source.data[at] - '0') > 9) return false;
  }
  return source.data[node->start] != '0' || node->end == node->start + 1;
}

// Whether `node` itself, in the code of `closure`, is such code. `is_plain_file` says that no name
// in the file can be other than ES5.
static inline bool is_plain(Slice source, const Node *node, const Node *closure,
                            bool is_plain_file) {
  // The flags with which a node of a kind is not plain. A table spares the jump that a switch
  // costs.
  enum { NEVER = FLAG_ESCAPED, NOT_ON_CALLS = FLAG_OPTIONAL | FLAG_ASSIGNED };
  static const uint16_t UNLESS[UINT8_MAX + 1] = {
      [NODE_MEMBER] = FLAG_OPTIONAL,
      [NODE_INDEX] = FLAG_OPTIONAL,
      [NODE_CALL] = NOT_ON_CALLS,
      [NODE_NAME] = FLAG_ESCAPED,
      [NODE_IDENTIFIER] = FLAG_ESCAPED,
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
      [NODE_BLOCK] = NEVER,
      [NODE_HOLLOW] = NEVER,
  };
  if (UNLESS[node->kind]) {
    // The built-ins that async code depends on all start with `P` or `S`.
    char first = source.data[node->start];
    bool is_special =
        (node->kind == NODE_IDENTIFIER) & ((node->op != 0) | (first == 'P') | (first == 'S'));
    bool is_name = node->kind == NODE_IDENTIFIER || node->kind == NODE_NAME;
    return !(is_special | (node->flags & UNLESS[node->kind])) &&
           (is_plain_file || !is_name || has_plain_text(source, node));
  }
  switch (node->kind) {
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
