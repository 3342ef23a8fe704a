// What the parts of the state-machine pass share.
//
//   machine.c          finds and parses the bodies
//   plan.c             decides which statements must be split into states, and hoists variables
//   statements.c, flow.c, expressions.c, calls.c, literals.c
//                      split them, giving a listing
//   listing.c, states.c   tidy the listing, and print it
//   body.c             prints what stands for a body: its variables, and the call of its driver
#ifndef UNWAIT_LOWER_MACHINE_SPLITTING_H
#define UNWAIT_LOWER_MACHINE_SPLITTING_H

#include "lower/machine/listing.h"
#include "lower/machine/machine.h"

// The rules of this pass's printer.
enum { RULE_BODY = RULE_REPLACED + 1, RULE_JUMP, RULE_HOISTED, MACHINE_RULE_COUNT };

enum {
  MARK_BODY = 1 << 8,            // the generator that we parse a body as; `data` is its BodyTag
  MARK_SPLIT = 1 << 9,           // a statement that is taken apart
  MARK_STABLE = 1 << 10,         // a variable whose value stays the same throughout its expression
  MARK_FIXED_CALLEE = 1 << 11,   // a helper, or an object of ours whose methods never change
  MARK_PRIVATE_CATCH = 1 << 12,  // the parameter of a `catch` that no closure can read
  MARK_REFUSED = 1 << 13,
};

// The `data` of a split loop, `switch` or labelled statement. That of a jump is the statement.
typedef struct {
  Label *on_break, *on_continue;
} JumpLabels;

// A `var` or a caught error, which the function around the machine declares.
typedef struct {
  const Node *identifier;
  bool is_private_error;  // only `catch` clauses that no closure reads have this name
  ErrorSet bit;           // if so, and it has been given one
} Variable;

// A private error whose `catch` clause is being split.
typedef struct CaughtError {
  struct CaughtError *outer;
  ErrorSet bit;
  uint64_t needed_until;  // a `finish_order`
} CaughtError;

// Ranks nodes by when they are done. Of two that end together, as in `e.x = yield`, the outer one
// is done later.
static inline uint64_t finish_order(const Node *node) {
  return (uint64_t)node->end << 32 | (UINT32_MAX - node->start);
}

// The part of a `try` that a handler protects.
typedef struct Region Region;

typedef struct Machine Machine;

typedef struct {
  Printer printer;   // first, so that a rule can find the rest
  Machine *machine;  // the innermost that is being split
  const char *sent;  // the name of what a suspension gives
  Vec(const char *) temporary_names;
  Vec(Listing) spare_listings;  // printed ones, whose memory the next machine takes
} MachinePass;

struct Machine {
  MachinePass *pass;
  Printer *printer;
  const BodyTag *tag;
  Node *body;
  Vec(Variable *) variables;
  Map variables_by_name;
  Listing listing;
  Region *region;
  CaughtError *caught;
  uint32_t temporaries, max_temporaries;  // in use now, and ever
  Node *first_yield;
  bool has_more_yields;
};

// machine.c

void refuse_to_split(Machine *machine, Node *node, const char *what, const char *help);

// body.c

Precedence print_machine_body(Printer *printer, Node *generator);

// plan.c

// Marks the statements that must be split and the jumps that leave copied code, and collects the
// variables.
void plan_machine(Machine *machine);
// The expression that `statement` evaluates before all else, if it can be copied after that.
Node *leading_expression(Node *statement);
Variable *hoisted_variable(Machine *machine, const Node *identifier);
// The `finish_order` from which no suspension in `clause` needs its parameter to be kept.
uint64_t error_needed_until(Machine *machine, Node *clause);

// flow.c

void start_listing(Machine *machine);
void emit_line(Machine *machine, LineKind kind, const Node *origin, const char *format, ...);
// For a line printed in steps.
void start_line(Machine *machine, LineKind kind, const Node *origin);
void end_line(Machine *machine);
// Emits the comments in [start, end), which holds no literal.
void emit_comments(Machine *machine, uint32_t start, uint32_t end);
// Emits the comments between the children of `node`.
void emit_own_comments(Machine *machine, const Node *node);
// A label that will be placed in the current region.
Label *new_label(Machine *machine);
void place_label(Machine *machine, const Node *origin, Label *label);
void emit_jump(Machine *machine, const Node *origin, Label *label);
// Jumps if the condition in `format` holds.
void emit_branch(Machine *machine, const Node *origin, Label *label, const char *format, ...);
// Only the first `kept` temporaries are needed after it.
void emit_suspension(Machine *machine, Node *yield, uint32_t kept);
// Prints a `break` or `continue` that leaves a copied statement.
Precedence print_jump_to_state(Printer *printer, Node *jump);
Label *jump_label(const Node *jump);
// Protects what follows.
void open_catch(Machine *machine, const Node *origin);
void open_finally(Machine *machine, const Node *origin);
// Ends the protection and starts the handler.
void start_catch(Machine *machine, const Node *origin);
Region *start_finally(Machine *machine, const Node *origin);
// Goes on with what entered the handler, which `reason` names.
void end_finally(Machine *machine, const Node *origin, Region *region, const char *reason);

// statements.c

void split_body(Machine *machine);
// Prints a `var` in copied code as the assignments in it.
Precedence print_hoisted_variables(Printer *printer, Node *variables);
// Where the comments that lead up to `node` start, given the end of what is before it.
uint32_t leading_comments(Slice source, uint32_t from, const Node *node);

// expressions.c

// Emits the part of `node` up to its last suspension. Printing it then gives the rest.
void split_expression(Machine *machine, Node *node);
// Emits all of `node`, dropping its value.
void emit_effect(Machine *machine, Node *node);
// Emits all of `test`, and jumps if its truth is `sense`.
void emit_test(Machine *machine, Node *test, bool sense, Label *label);

// Evaluates `node` now, so that printing it once, after a suspension, gives that value.
void evaluate_ahead(Machine *machine, Node *node);
// Likewise, for a node that is printed several times.
void evaluate_for_reuse(Machine *machine, Node *node);
// Likewise, for a value that must outlast the expression. Returns the temporary.
const char *evaluate_into_temporary(Machine *machine, Node *node);
// Whether printing `node` has no effect, and gives the same value throughout its expression.
bool is_unchanging(const Machine *machine, Node *node);

// The next free temporary. Setting `temporaries` back frees it.
const char *take_temporary(Machine *machine);
const char *temporary_name(Machine *machine, uint32_t index);
void emit_store(Machine *machine, const char *temporary, Node *value);
// The last child of `node` that suspends, or NULL.
Node *last_suspending_child(const Node *node);

// calls.c

// Member accesses, calls and tagged templates.
void split_chain(Machine *machine, Node *top);

// literals.c

// Splits an array, an argument list, a template, `new`, `import()` or JSX.
void split_list(Machine *machine, Node *list);
void split_object(Machine *machine, Node *object);

// states.c

// Prints a finished listing as a `switch` at `indent`. Each level inside adds `step`.
void print_states(Machine *machine, const char *indent, const char *step);

#endif
