// How tightly an expression binds, which tells the printer where parentheses are needed.
#ifndef UNWAIT_PRINT_PRECEDENCE_H
#define UNWAIT_PRINT_PRECEDENCE_H

#include "syntax/tree.h"

typedef enum {
  BINDS_SEQUENCE,
  BINDS_YIELD,  // looser than ECMA-262 has it: Rhino wants parentheses around a `yield` in a list
  BINDS_ASSIGN,
  BINDS_CONDITIONAL,
  BINDS_COALESCE,
  BINDS_OR,
  BINDS_AND,
  BINDS_BIT_OR,
  BINDS_BIT_XOR,
  BINDS_BIT_AND,
  BINDS_EQUALITY,
  BINDS_RELATION,
  BINDS_SHIFT,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_POWER,
  BINDS_UNARY,
  BINDS_UPDATE,
  BINDS_CALL,   // a call, or a member of one, which `new` would take apart
  BINDS_TIGHT,  // needs no parentheses anywhere; so also all that is no expression
} Precedence;

Precedence precedence_of_operator(Operator op);

// Of `node` as the source has it.
Precedence precedence_of(const Node *node);

// What an expression must have to stand where `node` does.
Precedence precedence_of_place(const Node *node);

#endif
