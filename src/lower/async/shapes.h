// Async functions and generators. Each stays a function of the same name and length, in the same
// place, and hands its code to a driver.
#ifndef UNWAIT_LOWER_ASYNC_SHAPES_H
#define UNWAIT_LOWER_ASYNC_SHAPES_H

#include "lower/lowering.h"

// V8 gives a generator function its own prototype and object shape on its first call, which costs
// a microsecond. So each shape makes it once per closure, where it can.
typedef enum {
  // A declaration:
  //   function f(a) { return spawn(_f, this, [a]); } function* _f(a) {}
  SHAPE_SIBLING,
  // An expression that is handed to other code:
  //   async(spawn, function* f(a) {})
  SHAPE_WRAPPED,
  // A method, or whatever needs a function of its own around the body:
  //   f(a) { return spawn(_f || (_f = function* f(a) {}), this, [a]); }
  SHAPE_NESTED,
  // A declaration in a `case`, where terser and esbuild mistake the scope of a plain function:
  //   function* f(a) {}   and for each use of it:   wrapperOf(f, async, spawn)
  SHAPE_WRAPPED_AT_USES,
  // A state machine, whose variables are those of the function itself:
  //   function f(a) { var b; return run(function f(state, sent, m) {}, this); }
  SHAPE_FUSED,
} Shape;

typedef struct AsyncPlan {
  Shape shape;
  bool is_marked;          // other code may see it, and must take it for what it was
  bool is_property;        // a method that is printed as `key: function`
  bool is_expression;      // as it is printed
  bool loses_name;         // as it is written, so the mark gives it
  bool shares_parameters;  // its body has none, and sees those of the function around it
  const char *name;        // of the function that stands for it, if it has one
  const char *body;        // the name of the generator or of the step function
  const char *tie;         // a variable that it must use, so that a bundler keeps its mark
} AsyncPlan;

// Whether the `async` or the `*` of `function` is lowered.
bool loses_its_keyword(const Unit *unit, const Node *function);

// Sets the `kind` and `is_machine` of a closure that is being entered.
void choose_kind(Printer *printer, Closure *closure);

// Whether its code goes into a real generator, which has its own `this`, `arguments` and `super`.
static inline bool has_generator_body(const Closure *closure) {
  return closure->kind && closure->kind != KIND_NEVER_AWAITS && !closure->is_machine;
}

static inline bool is_fused(const Closure *closure) {
  return closure->plan && closure->plan->shape == SHAPE_FUSED;
}

// Whether the parameters of `closure` are all that it can see of its arguments.
bool has_listable_arguments(const Closure *closure);

// Whether the function that stands for a lowered one can spell `parameter` as the author did.
static inline bool can_be_forwarded(const Node *parameter) {
  return parameter->kind == NODE_IDENTIFIER && !has_mark(parameter, MARK_EDITED) &&
         parameter->op != WORD_ARGUMENTS;
}

// Whether the generator of a method gets its way to `super` as a first parameter, so that one
// generator function serves all calls.
bool takes_super(const Closure *closure);

// Whether the step function of a machine must be an arrow, to see what the code around it does.
bool has_arrow_step(const Printer *printer, const Closure *closure);

// Whether `closure` is a machine whose step function has its own `this` and `arguments`.
static inline bool has_function_step(const Printer *printer, const Closure *closure) {
  return closure->is_machine && !has_arrow_step(printer, closure);
}

// Whether an arrow must be the plain function that has the code in SHAPE_NESTED.
bool has_arrow_body(const Printer *printer, const Closure *closure);

void plan_lowered_function(Printer *printer, Closure *closure);

// Completes the plan, which must wait until the variables around the function are planned.
AsyncPlan *plan_of(Printer *printer, Closure *closure);

// Gives the lowered function that `binding` holds SHAPE_WRAPPED_AT_USES, if that suits it.
void plan_function_in_case(const Binding *binding);
bool is_wrapped_at_uses(const Binding *binding);
Precedence print_wrapped_use(Printer *printer, Node *identifier);

Precedence print_lowered_function(Printer *printer, Closure *closure);
Precedence print_lowered_method(Printer *printer, Node *method);

// These go around the statements of `closure`, and do nothing unless it is a machine.
void open_machine_body(Printer *printer, Closure *closure, const Node *origin);
void close_machine_body(Printer *printer, const Closure *closure, const Node *origin);

#endif
