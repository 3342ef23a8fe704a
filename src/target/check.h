// `check --target`.
#ifndef UNWAIT_TARGET_CHECK_H
#define UNWAIT_TARGET_CHECK_H

#include "syntax/tree.h"
#include "target/target.h"

// Reports each place in `program` that uses something in `unit->lacking`. Module syntax gets one
// warning, since a bundler may yet remove it.
void report_lacking_syntax(Unit *unit, Node *program);

#endif
