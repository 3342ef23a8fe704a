// The program itself: set-up that must come first, and top-level `await`.
#ifndef UNWAIT_LOWER_GENERATOR_TOP_LEVEL_H
#define UNWAIT_LOWER_GENERATOR_TOP_LEVEL_H

#include "lower/generator/rewriter.h"

// Whether the options ask for this program to run inside an async function.
bool top_level_needs_wrapping(const Unit *unit, const ProgramFacts *facts);

void enter_program(Rewriter *rewriter, Node *program);
void leave_program(Rewriter *rewriter, Node *program);

#endif
