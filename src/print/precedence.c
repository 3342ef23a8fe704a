#include "print/precedence.h"

Precedence precedence_of_operator(Operator op) {
  switch (op) {
    case OP_COALESCE: return BINDS_COALESCE;
    case OP_OR: return BINDS_OR;
    case OP_AND: return BINDS_AND;
    case OP_BIT_OR: return BINDS_BIT_OR;
    case OP_BIT_XOR: return BINDS_BIT_XOR;
    case OP_BIT_AND: return BINDS_BIT_AND;
    case OP_POWER: return BINDS_POWER;
    default: break;
  }
  if (op >= OP_EQUAL) return BINDS_EQUALITY;
  if (op >= OP_LESS) return BINDS_RELATION;
  if (op >= OP_SHIFT_LEFT) return BINDS_SHIFT;
  return op >= OP_MULTIPLY ? BINDS_PRODUCT : BINDS_SUM;
}

Precedence precedence_of(const Node *node) {
  switch (node->kind) {
    case NODE_SEQUENCE: return BINDS_SEQUENCE;
    case NODE_YIELD: return BINDS_YIELD;
    case NODE_ASSIGN:
    case NODE_ARROW: return BINDS_ASSIGN;
    case NODE_CONDITIONAL: return BINDS_CONDITIONAL;
    case NODE_BINARY:
    case NODE_LOGICAL: return precedence_of_operator(node->op);
    case NODE_UNARY:
    case NODE_AWAIT: return BINDS_UNARY;
    case NODE_UPDATE:
    case NODE_NUMBER: return BINDS_UPDATE;  // a `.` would continue `1`
    case NODE_NEW: return node->child[1] ? BINDS_TIGHT : BINDS_UPDATE;
    case NODE_CALL:
    case NODE_IMPORT_CALL: return BINDS_CALL;
    default: return BINDS_TIGHT;
  }
}

static Precedence precedence_of_operand(const Node *node) {
  Operator op = node->parent->op;
  if (op == OP_POWER) return node->index == 0 ? BINDS_UPDATE : BINDS_POWER;
  // `??` does not mix with `||` and `&&`.
  if (op == OP_COALESCE) return BINDS_BIT_OR;
  return precedence_of_operator(op) + node->index;
}

Precedence precedence_of_place(const Node *node) {
  const Node *parent = node->parent;
  switch (parent->kind) {
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_TAGGED:
    case NODE_CALL:
    case NODE_NEW:
      if (node->index) return BINDS_SEQUENCE;
      return node_heads_new(node) ? BINDS_TIGHT : BINDS_CALL;
    case NODE_CLASS:
    case NODE_UPDATE: return BINDS_CALL;
    case NODE_DECORATORS: return BINDS_TIGHT;
    case NODE_UNARY:
    case NODE_AWAIT: return BINDS_UNARY;
    case NODE_BINARY:
    case NODE_LOGICAL: return precedence_of_operand(node);
    case NODE_CONDITIONAL: return node->index == 0 ? BINDS_COALESCE : BINDS_ASSIGN;
    case NODE_ASSIGN:
    case NODE_DECLARATOR: return BINDS_YIELD;
    case NODE_FOR_OF: return BINDS_ASSIGN;
    case NODE_TEMPLATE:
    case NODE_PARENTHESIZED: return BINDS_SEQUENCE;
    default: return node_is_statement(parent) ? BINDS_SEQUENCE : BINDS_ASSIGN;
  }
}
