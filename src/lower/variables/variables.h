// Block scope on engines and in state machines that have none: `let`, `const`, classes and the
// functions in blocks move out to `var`s of their function, and behave as before.
//
// - One whose name is taken there is renamed.
// - One that may be used before its declaration starts as UNSET, which those uses check.
// - One that a closure captures in a loop is handed to the closure by value, or, if it may change
//   after that, lives in a box that each turn makes anew.
#ifndef UNWAIT_LOWER_VARIABLES_VARIABLES_H
#define UNWAIT_LOWER_VARIABLES_VARIABLES_H

#include "lower/lowering.h"

// What `$live` looks for. An object would not do, as a file may have several copies of that helper.
#define UNSET "\"@@unwait.unset\""

// A variable that does not stay as it was: its binding's `lowered`.
typedef struct {
  const Binding *binding;
  const char *name;
  const char *name_in_parameters;  // of one that the body declares again, if they must differ
  bool moved;                      // it is a `var` now
  bool renamed;
  bool restores_name;  // of its function, whose declaration has the new one
  bool is_guarded;     // its uses are checked, since the engine no longer does that
  bool is_arguments;   // see arguments_of()
  bool seen_late;      // a closure or an `eval` may read it after its block
  bool boxed;          // each turn of a loop has its own `{value}`
  bool may_be_unset;   // holds UNSET until it is declared
} Variable;

static inline Variable *variable_of(const Binding *binding) {
  return binding ? binding->lowered : NULL;
}

// Once all the code in `closure` has been planned.
void plan_variables(Printer *printer, Closure *closure);

// Makes the uses of a variable that the engine no longer guards throw where they would have: before
// its declaration, and on assignment if it is constant. Whoever declares it must start it as UNSET
// if the result's `may_be_unset` is set.
Variable *guard_variable(Printer *printer, Binding *binding);

// Whether the machine `closure` has its variables in the function around the step function.
bool hoists_variables(const Closure *closure);

// Whether the variables of `scope` have moved. Accepts NULL.
static inline bool has_moved(const Scope *scope) {
  return scope && scope->bindings && variable_of(scope->bindings) &&
         variable_of(scope->bindings)->moved;
}

// Whether one call may make `binding` many times.
static inline bool is_per_turn(const Binding *binding) {
  return binding->scope->repeats;
}

// Whether a declared function has become the value of a `var`.
static inline bool is_moved_function(const Node *function) {
  const Node *name = function->child[FUNCTION_NAME];
  const Binding *binding = name ? binding_of(name) : NULL;
  return binding && binding->scope != binding->scope->closure && has_moved(binding->scope);
}

// The `op` of a declared class that has become the value of a variable.
enum { CLASS_IS_MOVED = 1 };

static inline bool is_moved_class(const Node *class) {
  return class->op == CLASS_IS_MOVED;
}

// While planning: the declared `class` must be printed as an expression.
void move_class(Node *class);

#endif
