// What each function uses of its surroundings, which a generator function would not pass on.
#ifndef UNWAIT_BIND_FUNCTIONS_H
#define UNWAIT_BIND_FUNCTIONS_H

#include "base/unit.h"
#include "syntax/tree.h"

typedef enum {
  USES_EARLY_THIS = 1 << 0,  // `this`, where `super()` may not have run yet
  USES_ARGUMENTS = 1 << 1,
  USES_NEW_TARGET = 1 << 2,
  USES_SUPER_PROPERTY = 1 << 3,
  USES_SUPER_CALL = 1 << 4,
  USES_OUTER_YIELD = 1 << 5,  // a variable named `yield` that is declared outside
} Use;

// For a function, an arrow, a field's value, a static block or the program: the node's `data`.
typedef struct Function {
  Node *node;
  struct Function *outer;
  struct Function *owner;        // of `this` and `arguments`: itself, unless it is an arrow
  struct Function *async_arrow;  // the outermost one from here up to the owner, or NULL
  struct Function *async_root;   // the outermost async function from here up, or NULL

  // Uses, from all the way down, are noted in `async_arrow`, `super` in `owner` as well, and
  // `yield` in `async_root`.
  unsigned uses;
  bool declares_arguments, assigns_arguments;
  bool has_eval;        // direct, here or in any function inside
  Node *lexical_eval;   // one whose text mentions `arguments`, `new.target` or `super`
  bool precedes_super;  // an arrow that may be made before `super()` has run
  Node *first_await;    // its own: an `await`, a `for await` or an `await using`
  uint32_t suspensions;
  uint32_t this_ready;  // the offset from which on `super()` has surely run, if it must
} Function;

// Bits in a node's `marks`.
enum {
  MARK_ARGUMENTS = 1 << 0,    // an identifier `arguments` that an async arrow takes from outside
  MARK_YIELD = 1 << 1,        // a variable or label `yield` inside an async function
  MARK_OUTER_YIELD = 1 << 2,  // such a variable that is declared outside it
  MARK_RESOURCES = 1 << 3,    // a block, loop or program with a `using` declaration
  MARK_ASYNC_RESOURCES = 1 << 4,
  MARK_SUSPENDING_TARGET = 1 << 5,   // a `for...of` that suspends before its `of`
  MARK_SUSPENDING_SUBJECT = 1 << 6,  // or after it
  MARK_BEFORE_SPREAD = 1 << 7,       // a member of an object literal that a spread follows
  MARK_WRAPPED = 1 << 8,           // an async function, or a plain generator that is to be lowered
  MARK_DECLARES_WRAPPED = 1 << 9,  // a block, switch or program that declares one
  MARK_LABELLED_TURN = 1 << 10,    // a loop whose `continue` has become a `break` out of its body
  MARK_STAND_IN = 1 << 11,         // the name of a function that is declared under another
};

typedef struct {
  Function *top;
  bool has_export, has_async_function, has_async_iteration;
} ProgramFacts;

ProgramFacts analyse_functions(Unit *unit, Node *program);

// Whether `node` starts a Function.
static inline bool opens_function(const Node *node) {
  return node_is_function(node) || node->kind == NODE_STATIC_BLOCK || node->kind == NODE_PROGRAM ||
         (node->kind == NODE_FIELD && node->child[MEMBER_VALUE]);
}

// Follows a walk, to be called on each step: first on entering a node, last on leaving it. Returns
// the Function whose code the walk is then in, given that it was in `current`.
static inline Function *function_after_step(Function *current, const Walk *walk) {
  const Node *node = walk->node, *parent = node->parent;
  if (parent && parent->kind == NODE_FIELD && node->index == MEMBER_VALUE) {
    current = walk->leaving ? ((Function *)parent->data)->outer : parent->data;
    if (walk->leaving) return current;
  }
  if (node->kind == NODE_FIELD || !opens_function(node)) return current;
  return walk->leaving ? ((Function *)node->data)->outer : node->data;
}

#endif
