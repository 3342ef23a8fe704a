// What `check` looks for besides the errors that every command reports.
#ifndef UNWAIT_TARGET_CHECK_H
#define UNWAIT_TARGET_CHECK_H

#include "syntax/tree.h"
#include "target/target.h"

// Reports each regular expression in `program` whose pattern is invalid. The flags must be valid.
void report_invalid_patterns(Unit *unit, Node *program);

// Reports each place in `program` that uses something in `unit->lacking`. Module syntax gets one
// warning, since a bundler may yet remove it.
void report_lacking_syntax(Unit *unit, Node *program);

#endif
