// `await` becomes `yield`. In an async generator, where `yield` is taken, it yields a signal.
#ifndef UNWAIT_LOWER_GENERATOR_SUSPENSIONS_H
#define UNWAIT_LOWER_GENERATOR_SUSPENSIONS_H

#include "lower/generator/rewriter.h"

// Whether the code being walked is lowered: it is async, or a top level that gets wrapped.
bool in_async_code(const Rewriter *rewriter);

// An expression that awaits `value`, for the `await` at `position`. It binds like `yield`.
const char *awaiting(Rewriter *rewriter, const char *value, uint32_t position);

void enter_await(Rewriter *rewriter, Node *node);
void leave_await(Rewriter *rewriter, Node *node);

// For `yield` and `return`.
void enter_generator_step(Rewriter *rewriter, Node *node);
void leave_generator_step(Rewriter *rewriter, Node *node);

// On leaving a statement or field that may lack its `;`.
void keep_statement_end(Rewriter *rewriter, const Node *node);

#endif
