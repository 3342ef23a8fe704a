// The rules of ECMA-262 that the grammar does not enforce.
#ifndef UNWAIT_BIND_EARLY_ERRORS_H
#define UNWAIT_BIND_EARLY_ERRORS_H

#include "base/unit.h"
#include "syntax/tree.h"

typedef struct Checker Checker;

// If `program` is `skimmed`, only rules that hidden code cannot affect are checked, which include
// all that a lowering could otherwise make vanish.
Checker *start_checking(Unit *unit, const Node *program, bool skimmed);

// The binder's walk calls these while the node is in the processor's cache. It may leave out what
// is plain (plain.h), unless that is a child of a function, a class or a member.
void check_on_entering(Checker *checker, Node *node);
void check_on_leaving(Checker *checker, const Node *node);

// Once `program` has been bound.
void finish_checking(Checker *checker, const Node *program);

#endif
