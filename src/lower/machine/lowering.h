// What the parts of the state-machine pass share.
//
//   machine.c          finds the generators
//   plan.c             decides which statements must be split into states
//   uses.c             finds the uses of variables that need a check or a temporary
//   variables.c        moves their variables out to the function, keeping block scope
//   eval.c, kept_constants.c   show them to a direct `eval` as they were
//   statements.c, flow.c, expressions.c, chains.c, literals.c, classes.c, patterns.c
//                      split them, giving a listing
//   listing.c, states.c   tidy the listing, and print it
//   function.c         prints the function around it
//   rewrite.c, references.c, confine.c, writer.c
//                      print a node: a copy of its text, but for the parts marked as edited
#ifndef UNWAIT_LOWER_MACHINE_LOWERING_H
#define UNWAIT_LOWER_MACHINE_LOWERING_H

#include "base/map.h"
#include "bind/scopes.h"
#include "lower/helper_use.h"
#include "lower/machine/listing.h"

// Bounds the recursion. Chains of operators, calls and `else if` do not count.
enum { MACHINE_MAX_DEPTH = 1000 };

typedef enum {
  MARK_EDITED = 1 << 0,        // it, or something in it, is not printed as a plain copy
  MARK_MACHINE = 1 << 1,       // a generator to lower
  MARK_SUSPENDS = 1 << 2,      // holds a `yield` of its function, or a function in a block
  MARK_SPLIT = 1 << 3,         // a statement that is taken apart
  MARK_IN_LOOP = 1 << 4,       // a statement that one call may run many times
  MARK_HOISTED = 1 << 5,       // a declaration whose variables have moved out to the function
  MARK_REPLACED = 1 << 6,      // printed as its note's replacement
  MARK_NAMED = 1 << 7,         // the replacement is a plain name
  MARK_STABLE = 1 << 8,        // its value cannot change, so it need not be saved
  MARK_MAY_BE_UNSET = 1 << 9,  // an identifier that may be reached before its declaration
  MARK_KEEPS_NAME = 1 << 10,   // an anonymous function whose name would be lost
  MARK_CONFINES = 1 << 11,     // a block or `switch` that gets a scope for its generators
  MARK_YIELDS = 1 << 12,       // a generator that holds a `yield`
  MARK_REFUSED = 1 << 13,
  MARK_SELF_CONTAINED = 1 << 14,  // a generator that declares its own helpers
  MARK_KEPT_CONST = 1 << 15,      // a `const` that stays one for an `eval` in or just before it
  MARK_STAYS_STRICT = 1 << 16,    // code that needs the strictness of the class that it leaves
} Mark;

// A variable that has moved out to the function.
typedef struct Variable {
  struct Variable *next;  // in its scope
  const Binding *binding;
  Slice name;
  bool renamed;
  bool shared;  // with a variable of an earlier block
  bool captured;
  bool boxed;         // each turn of a loop has its own `{value}`
  bool may_be_unset;  // holds `$unset()` until it is declared
} Variable;

typedef Vec(Variable *) Variables;

// The variables that are declared again for a direct `eval`.
typedef struct {
  const Scope *closure;  // around the expression that is wrapped
  Variables constants, unset;
  Variables uncertain;  // set or unset, as only running tells
} Shown;

// What the pass knows about a node, in its `data`.
typedef struct {
  const Scope *closure;    // of a generator
  Variable *variables;     // of a split scope; of an identifier, the one that it refers to
  Map by_name;             // of a split scope, once it has been searched
  Variables kept;          // of a generator: the variables that its function declares
  Variables captures;      // per-turn variables that closures in the node must keep
  Shown *shown;            // of the callee `eval`, or of an expression with a closure that calls it
  const Scope *strict_in;  // of a function that was moved out of a class: the sloppy generator
  Pieces replacement;
  Node *target;  // of `break` or `continue`
  Label *on_break, *on_continue;
  uint32_t next_write;  // of an identifier: where its variable may next change, or 0 if unknown
  uint32_t first_call;  // of a function declaration: nothing before this offset can call it
} Note;

// Lines after the first of copied code lose up to `strip` blanks and gain `indent`.
typedef struct {
  uint32_t strip;
  Slice indent;
} Margin;

// The part of a `try`, or of a loop over an iterator, that a handler protects.
typedef struct Region Region;

typedef struct Machine {
  Node *function;
  Listing listing;
  Region *region;
  uint32_t temporaries, max_temporaries;  // in use now, and ever
  uint32_t expression_end;                // of the full expression being split
} Machine;

typedef struct {
  Unit *unit;
  Arena *arena;
  Slice source;
  HelperUse *helpers;
  Pieces *out;
  Margin margin;
  Machine *machine;  // the innermost
  Slice prefix;      // of our names
  const char *sent;  // the name of what a suspension gives
  Vec(const char *) temporary_names;
  Vec(Listing) spare_listings;  // printed ones, whose memory the next machine takes
  uint32_t depth;
  bool checked_whole;  // the source has been parsed without skimming
  bool has_with;       // somewhere in the file
} Lowering;

static inline bool has_mark(const Node *node, Mark mark) {
  return node && node->marks & mark;
}

static inline bool suspends(const Node *node) {
  return has_mark(node, MARK_SUSPENDS);
}

static inline void mark_edited(Node *node) {
  for (; node && !has_mark(node, MARK_EDITED); node = node->parent) node->marks |= MARK_EDITED;
}

static inline Note *note_of(Lowering *lowering, Node *node) {
  if (!node->data) node->data = arena_new(lowering->arena, Note, 1);
  return node->data;
}

static inline const Shown *shown_at(const Node *node) {
  return node->data ? ((const Note *)node->data)->shown : NULL;
}

// machine.c

// Counts one more level of recursion, which `depth--` undoes. False, with an error, past the limit.
bool descend(Lowering *lowering, const Node *node);
void refuse(Lowering *lowering, Node *node, const char *what, const char *help);
// Whether `node` is a call that the first step made to a helper.
bool is_helper_call(const Lowering *lowering, const Node *node);

// function.c

void print_machine(Lowering *lowering, Node *function);
// The `*` that is at `from` or after the word there.
uint32_t find_star(Slice source, uint32_t from);
Node *last_directive(const Node *body);

// plan.c

// Marks the statements of a generator that must be split, and the jumps that leave copied code.
void plan_machine(Lowering *lowering, const Scope *scope);
// The expression that `statement` evaluates before all else, if it can be copied after that.
Node *head_of(Node *statement);
// In `for (const x of x)`, the subject sees the loop's own, unset `x`.
bool subject_names_target(Slice source, const Node *loop);

// uses.c

// Marks the uses of a closure's variables that may be early, and notes their next writes.
void study_uses(Lowering *lowering, const Scope *closure);
// The offset from which code that runs in source order finds the variable set.
uint32_t ready_at(const Binding *binding);
// A `switch` may jump past a declaration, so that is sure to have run only within its own case.
uint32_t ready_until(const Binding *binding);
// Where the closure that holds `reference` is created, or else the reference itself.
uint32_t created_at(const Reference *reference);

// variables.c

// Decides where the variables of `closures` live. Their generators must have been planned.
void plan_variables(Lowering *lowering, const Closures *closures);
// The expression to wrap so that `closure` sees what the wrapper declares.
Node *capturing_expression(Node *closure);
// Whether one call may make `binding` many times.
bool is_per_turn(const Binding *binding);
// The variable that `identifier` declares in the split scope of `scope`.
Variable *variable_of(Lowering *lowering, Node *scope, const Node *identifier);
// Emits what entering the scope of `node` does.
void enter_scope(Lowering *lowering, Node *node);
// Emits the start of a new turn for the variables in the head of a `for` loop.
void renew_variables(Lowering *lowering, Node *loop);

// eval.c

// How the direct calls of `eval` in its closure may meet a variable.
typedef enum {
  SIGHT_SEEN = 1 << 0,
  SIGHT_HIDDEN = 1 << 1,  // one may use its name for something else
} Sight;

Sight sight_of(Lowering *lowering, const Binding *binding);
// Plans each direct `eval` in a generator whose variables have moved, or refuses it.
void plan_evals(Lowering *lowering, const Scope *scope);
// The declarations that go before and after the `return` of a wrapper around `node`.
void print_shown_constants(Lowering *lowering, const Node *node);
void print_shown_unset(Lowering *lowering, const Node *node);
void print_eval(Lowering *lowering, Node *callee);

// kept_constants.c

void keep_constants_at_evals(const Scope *scope);
bool is_kept_constant(const Binding *binding);
// Whether `call` is within the braces in which `binding` is a real constant.
bool shares_braces(const Binding *binding, const Node *call);
void lower_kept_constants(Lowering *lowering, Node *statement);

// writer.c

// Appends to the output. In `format`, `%s` is a string, `%S` a Slice, `%d` a uint32_t, `%n` a node,
// `%e` a node that must not be a bare sequence, `%p` a node as an operand of any operator,
// `%r` a node and two offsets as for print_part(),
// `%h` a Helper, `%l` a label, and `@` the prefix of our names. New text stands for `origin`.
void print(Lowering *lowering, const Node *origin, const char *format, ...);
void vprint(Lowering *lowering, const Node *origin, const char *format, va_list *arguments);
void print_text(Lowering *lowering, uint32_t origin, Slice text);
void print_piece(Lowering *lowering, Piece piece);
// Keeps a word that is about to be printed apart from the one before.
void separate_words(Lowering *lowering, uint32_t origin);
void print_verbatim(Lowering *lowering, uint32_t start, uint32_t end);
// Copies the source, moving its lines by the margin.
void print_source(Lowering *lowering, uint32_t start, uint32_t end);
// The blanks that start the line which `offset` is on; none if the line is very long.
Slice source_indent(const Lowering *lowering, uint32_t offset);
Slice join_slices(Lowering *lowering, Slice first, Slice second);
Slice number_text(Lowering *lowering, uint32_t number);

// rewrite.c

void print_node(Lowering *lowering, Node *node);
// Prints the children of `root` that lie in [start, end), and the text around them.
void print_part(Lowering *lowering, Node *root, uint32_t start, uint32_t end);
// Prints a function declaration that has moved, and so is left out where it stood.
void print_moved_function(Lowering *lowering, Node *function, bool named);
// Prints a `;` if the statement just printed needs one.
void end_statement(Lowering *lowering, const Node *statement);
// Prints `(`, after a `;` if it would otherwise continue the statement before `node`.
void print_opening(Lowering *lowering, Node *node);

// confine.c

// Prints a block or `switch` that declares generators, which must not escape it as functions do.
void print_confining(Lowering *lowering, Node *node);

// references.c

void print_identifier(Lowering *lowering, Node *identifier);
void print_variable(Lowering *lowering, const Node *origin, const Variable *variable);
// The text that keeps the captures and the name of a function, class or object goes around it.
void open_wrappers(Lowering *lowering, Node *node);
void close_wrappers(Lowering *lowering, Node *node);
bool is_anonymous_function(Node *node);
// Sees to it that `value`, if an anonymous function, keeps the name that its place gives it.
void keep_name(Node *value);

// flow.c

void start_listing(Lowering *lowering);
void emit(Lowering *lowering, LineKind kind, const Node *origin, const char *format, ...);
// For a line printed in steps.
void start_line(Lowering *lowering, LineKind kind, const Node *origin);
void end_line(Lowering *lowering);
// Emits the comments in [start, end), which holds no literal.
void emit_comments(Lowering *lowering, uint32_t start, uint32_t end);
// Emits the comments between the children of `node`.
void emit_own_comments(Lowering *lowering, const Node *node);
// A label that will be placed in the current region.
Label *new_label(Lowering *lowering);
void place_label(Lowering *lowering, const Node *origin, Label *label);
void emit_jump(Lowering *lowering, const Node *origin, Label *label);
// Jumps if the condition in `format` holds.
void emit_branch(Lowering *lowering, const Node *origin, Label *label, const char *format, ...);
void emit_suspension(Lowering *lowering, Node *yield);
// Prints a `break` or `continue` that leaves a copied statement.
void print_jump(Lowering *lowering, Node *jump);
Label *jump_label(const Node *jump);
// Protects what follows.
void open_catch(Lowering *lowering, const Node *origin);
void open_finally(Lowering *lowering, const Node *origin);
// Ends the protection and starts the handler.
void start_catch(Lowering *lowering, const Node *origin);
Region *start_finally(Lowering *lowering, const Node *origin);
// Goes on with what entered the handler, which `reason` names.
void end_finally(Lowering *lowering, const Node *origin, Region *region, const char *reason);
// Ends the innermost region with a handler that closes `iterator`.
void close_iterator(Lowering *lowering, const Node *origin, const char *iterator);

// statements.c

void lower_body(Lowering *lowering, Node *body);
// What the head of a `for…in` or `for…of` loop assigns.
Node *loop_target(Lowering *lowering, Node *head);
// Where the comments that lead up to `node` start, given the end of what is before it.
uint32_t leading_comments(Slice source, uint32_t from, const Node *node);

// expressions.c

// Emits the part of `node` up to its last suspension. Printing it then gives the rest.
void lower_expression(Lowering *lowering, Node *node);
// Lowers `node` and saves its value, so that printing it later, or again, gives that value.
void pin(Lowering *lowering, Node *node);
// Like `pin`, for a node that is printed only once.
void hold(Lowering *lowering, Node *node);
bool is_repeatable(const Lowering *lowering, Node *node);
// Like `pin`, for a value that must outlast the expression. Returns its temporary.
const char *save(Lowering *lowering, Node *node);
// Lowers and pins the object and key of an assignment's target.
void pin_target(Lowering *lowering, Node *target);
// Emits all of `node`, dropping its value.
void lower_effect(Lowering *lowering, Node *node);
// Emits all of `test`, and jumps if its truth is `sense`.
void lower_condition(Lowering *lowering, Node *test, bool sense, Label *label);
const char *new_temporary(Lowering *lowering);
const char *temporary_name(Lowering *lowering, uint32_t index);
// Whether a statement that starts as `node` does would be taken for another kind.
bool starts_like_statement(Slice source, const Node *node);
void emit_store(Lowering *lowering, const char *temporary, Node *value);
// From now on `node` is printed as `format` is now, or as the name of a temporary.
void replace(Lowering *lowering, Node *node, const char *format, ...);
void replace_by_name(Lowering *lowering, Node *node, const char *name);
// The last child of `node` that suspends, or NULL.
Node *last_suspending_child(const Node *node);

// chains.c

// Member accesses, calls and tagged templates.
void lower_chain(Lowering *lowering, Node *top);

// literals.c

// Lowers the children of an array, an argument list, a template, `new`, `import()` or JSX.
void lower_list(Lowering *lowering, Node *list);
void lower_object(Lowering *lowering, Node *object);

// Evaluates what a member of an object or a class must before a later one suspends.
void hold_member(Lowering *lowering, Node *member);
// Like `save`, converting the value to a property key.
const char *save_key(Lowering *lowering, Node *value);

// classes.c

void lower_class(Lowering *lowering, Node *class);
// Whether `node`, in a class that suspends, must be evaluated outside it.
bool is_moved_out_of(const Node *class, const Node *node);
// Refuses a class whose name is used by a part that must be evaluated outside it.
void check_class_name(Lowering *lowering, const Scope *scope);

// The text around an expression that stands for `node` or assigns to it, to keep it strict.
const char *strict_head(const Node *node);
const char *strict_tail(const Node *node);

// patterns.c

// Emits the assignment of `value`, which is read once, to `target`.
void assign_target(Lowering *lowering, Node *target, const char *value);
// Assigns the value of `temporary` to a pattern that suspends.
void destructure(Lowering *lowering, Node *pattern, const char *temporary);

// states.c

// Prints a finished listing as a `switch` at `indent`. Each level inside adds `step`.
void print_states(Lowering *lowering, const Machine *machine, Slice indent, Slice step);

#endif
