// The rules for the operators and literals that are newer than ES5.
#ifndef UNWAIT_LOWER_EXPRESSIONS_EXPRESSIONS_H
#define UNWAIT_LOWER_EXPRESSIONS_EXPRESSIONS_H

#include "lower/lowering.h"

#define REGEX_FEATURES                                                                   \
  (FEATURE(REGEX_STICKY) | FEATURE(REGEX_UNICODE) | FEATURE(REGEX_DOT_ALL) |             \
   FEATURE(REGEX_NAMED_GROUPS) | FEATURE(REGEX_PROPERTIES) | FEATURE(REGEX_LOOKBEHIND) | \
   FEATURE(REGEX_INDICES) | FEATURE(REGEX_SETS) | FEATURE(REGEX_MODIFIERS) |             \
   FEATURE(REGEX_DUPLICATE_NAMES))

#define EXPRESSION_FEATURES                                                                        \
  (REGEX_FEATURES | FEATURE(COMPUTED_KEYS) | FEATURE(DUPLICATE_KEYS) | FEATURE(SPREAD) |           \
   FEATURE(TEMPLATES) | FEATURE(BINARY_OCTAL) | FEATURE(CODE_POINT_ESCAPES) |                      \
   FEATURE(ASTRAL_NAMES) | FEATURE(EXPONENT) | FEATURE(TRAILING_COMMAS) | FEATURE(OBJECT_SPREAD) | \
   FEATURE(TEMPLATE_REVISION) | FEATURE(OPTIONAL_CATCH) | FEATURE(JSON_STRINGS) |                  \
   FEATURE(OPTIONAL_CHAINS) | FEATURE(COALESCE) | FEATURE(BIGINT) | FEATURE(LOGICAL_ASSIGNMENT) |  \
   FEATURE(NUMERIC_SEPARATORS) | FEATURE(HASHBANG) | FEATURE(EXPORTED_NAMESPACES))

// expressions.c

// For each object literal, and each node that uses one of the above which the target lacks.
void plan_expression(Printer *printer, Node *node);
// For each node that holds a suspension of a state machine, which cannot come after a `?.` or a
// spread.
void plan_split_expression(Printer *printer, Node *node);
PrintRule print_expression;

// An expression for the built-in `name`, at a place where a variable may hide it.
const char *built_in(Printer *printer, const Node *place, const char *name);

// Notes that `node` becomes a call which only an engine with `features`, or a polyfill, can answer.
void leave_to_engine(Printer *printer, const Node *node, FeatureSet features);
// Gives the file's one warning about those.
void report_left_to_engine(Printer *printer);

// reuse.c

// How long a value is needed, which decides the variable that keeps it. The first two are shared by
// all the code of a frame.
typedef enum {
  KEEP_FOR_TEST,      // no code of the frame runs before its last use
  KEEP_FOR_RECEIVER,  // only a property is read from it, and perhaps tested, before that
  KEEP_LONG,
} Keeping;

// Lets `node` be printed several times: the first evaluates it, and the others give the same value.
void make_reusable(Printer *printer, Node *node, Keeping keeping);
PrintRule print_reused;

// Whether evaluating `node` has no effect, and gives the same whatever has run before it.
bool is_inert(Printer *printer, Node *node);

// chains.c

void plan_optional_link(Node *link);
// Lowers each `?.` of the chain that ends in `top`.
void plan_optional_links(Node *top);
// Lowers the chain that ends in `top` if a suspension follows a `?.` in it.
void plan_split_chain(Node *top);
PrintRule print_chain;
// Prints a member without its `?.`.
PrintRule print_link;

// calls.c

// For a call, a `new` or a tagged template that has been claimed for RULE_CALL.
PrintRule print_call;
// The member whose object is the `this` of `call`, or NULL.
Node *called_member(const Node *call);
// Makes the object of `member` reusable, for long enough to be the `this` of a call, if it is one.
void keep_object(Printer *printer, Node *member);

// spread.c

// Prints an array of the values in `list`, which is an array literal or arguments.
PrintRule print_items;

// A literal that is filled by calls of helpers, each of which takes it first and returns it.
typedef struct {
  Printer *printer;
  const Node *origin;
  const char *variable;  // that holds it, if there are too many calls to nest
} Filling;

// Call this, print the literal, and for each helper call start_step(), print the other arguments,
// and print `)`. The result binds as end_filling() says.
Filling start_filling(Printer *printer, const Node *origin, const Helper *steps, uint32_t count);
void start_step(const Filling *filling, Helper helper);
Precedence end_filling(const Filling *filling);

// objects.c

void plan_object(Printer *printer, Node *object);
PrintRule print_object;

// operators.c

PrintRule print_coalesce, print_power, print_compound_assignment;

// templates.c

PrintRule print_template;
// Prints the arguments that a tag is called with, without parentheses.
void print_tag_arguments(Printer *printer, Node *template);

// literals.c

void plan_number(Printer *printer, Node *number);
PrintRule print_number, print_string;
typedef enum { IN_STRING, IN_TEMPLATE, IN_TAGGED_TEMPLATE } TextPlace;

// Prints the inside of a string, or a part of a template, as the inside of an ES5 string. A
// template's needs the quote `"`.
void print_string_contents(Printer *printer, Slice contents, TextPlace place);
void comment_out_hashbang(Unit *unit);

// regexps.c

void plan_regexp(Printer *printer, Node *literal);
PrintRule print_regexp;

// astral_names.c

void plan_astral_name(Printer *printer, const Node *name);
// Works on the finished output, because every rule spells names.
void respell_astral_names(Printer *printer, Pieces *pieces);

#endif
