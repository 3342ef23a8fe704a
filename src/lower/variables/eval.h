// Direct `eval` among variables that have moved.
#ifndef UNWAIT_LOWER_VARIABLES_EVAL_H
#define UNWAIT_LOWER_VARIABLES_EVAL_H

#include "lower/variables/wrappers.h"

// Whether the literal code that `call` runs holds `word`. `#` stands for any private name.
bool eval_mentions(const Printer *printer, const Node *call, Slice word);
// Whether any code that it may run does.
bool eval_may_mention(const Printer *printer, const Node *call, Slice word);

// How the direct calls of `eval` in its closure may meet a variable.
typedef enum {
  EVAL_SEES = 1 << 0,
  EVAL_MISSES = 1 << 1,  // one may use its name for something else
} EvalView;

EvalView view_from_evals(Printer *printer, const Binding *binding);

// Whether the variable gives its name up, to be declared again around those calls.
bool is_redeclared_for_eval(const Printer *printer, const Binding *binding, EvalView view);

// Before the variables of a machine move: chooses the constants that stay.
void keep_constants_at_evals(const Scope *closure);
bool is_kept_constant(const Node *variables);
void print_kept_constants(Printer *printer, Node *variables);

// After they have moved: plans each direct `eval` in `closure`, or refuses it.
void plan_evals(Printer *printer, const Closure *closure);

// The declarations that go before and after the `return` of a wrapper.
void print_constants_for_eval(Printer *printer, const Wrapper *wrapper);
void print_unset_for_eval(Printer *printer, const Wrapper *wrapper);

static inline bool redeclares_at(Printer *printer, const Node *callee) {
  return find_wrapper(printer, callee);
}

Precedence print_eval(Printer *printer, Node *callee);

#endif
