// Destructuring.
#ifndef UNWAIT_LOWER_PATTERNS_H
#define UNWAIT_LOWER_PATTERNS_H

#include "lower/lowering.h"

void plan_pattern(Printer *printer, Node *pattern);

static inline bool is_lowered_pattern(const Node *node) {
  return node_is_pattern(node) && node->data;
}

// For a declarator and an assignment.
PrintRule print_destructuring;

// A list of declarators or of assignments that is being printed.
typedef struct {
  Printer *printer;
  bool declares;
  const char *separator;  // goes before the next
} Steps;

// Adds the steps that give `element`, a target with or without a default, the value of `read`. That
// is evaluated once, or twice if it is `repeatable`.
void add_binding_steps(Steps *steps, Node *element, const char *read, bool repeatable);

// Prints a statement, and a space, that gives `target` the value of `read`. It is a declaration
// with `keyword`, or an assignment if that is NULL.
void print_binding_statement(Printer *printer, Node *target, const char *keyword, const char *read);

// An array pattern must close its iterator if a default or a target throws, which takes a `try`
// around the statement. Whoever prints a statement of their own that may hold a pattern calls these
// around it.
typedef struct {
  uint32_t hole, first;
} Closing;

Closing open_closing(Printer *printer, const Node *origin);
bool needs_try(Printer *printer, Closing closing);
void close_closing(Printer *printer, Closing closing, const Node *origin);

// For a statement of the source.
PrintRule print_closing;

#endif
