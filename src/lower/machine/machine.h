// The second pass: the bodies of the generators that the first has printed become state machines.
//
// before:  function f(a) { ⟦var b = yield a; return b;⟧ }
// after:   function f(a) { var b; return run(function f(state, sent, m) { switch ... }); }
//
// The first pass has left only `var`s in the statements that must be split, and functions only at
// the top of a body. It has taken apart the classes, patterns, `for…of` loops and optional chains
// that suspend. It tells the rest through tags in its output.
#ifndef UNWAIT_LOWER_MACHINE_MACHINE_H
#define UNWAIT_LOWER_MACHINE_MACHINE_H

#include "print/printer.h"

typedef enum {
  TAG_BODY_START,     // before the statements of a generator, in a function that has no `*`
  TAG_BODY_END,       // after them
  TAG_STABLE,         // before a variable whose value stays the same throughout its expression
  TAG_FIXED_CALLEE,   // before a helper or a method of ours, which a call may read at any time
  TAG_PRIVATE_CATCH,  // before the parameter of a `catch` that no closure can read
  TAG_HELPERS,        // where the file's helpers go, if not at its end; never inside a body
  TAG_LABEL,          // the second pass's own: see listing.h
  TAG_PLACE,          // likewise
} TagKind;

typedef struct {
  TagKind kind;
} Tag;

// The tag of TAG_BODY_START.
typedef struct {
  Tag tag;
  const Node *function;  // or the program; for listings alone, since the tree is else freed
  Helper driver;         // HELPER_RUN, HELPER_RUN_GENERATOR or HELPER_RUN_ASYNC_GENERATOR
  const char *name;      // for the step function, which stack traces show; may be ""
  const char *before;    // text that goes before the step function, as the first argument
  const char *owner;     // the driver's third argument, or NULL
  bool passes_this;      // `this` is the driver's second argument
  bool is_arrow;         // the step function must be an arrow, which has no name
  bool is_inside_with;
  bool hoists;             // even without a suspension, its `var`s belong to the function around it
  bool keeps_own_helpers;  // it is sent as text, so it declares the helpers that this pass adds
  GlobalSet shadowed;      // for those
} BodyTag;

// Rewrites `first`, the first pass's output, whose joined text is the unit's source. The result has
// no tags but TAG_HELPERS and, if the unit has `listings`, TAG_PLACE.
Pieces lower_to_machines(Unit *unit, const Pieces *first, HelperUse *helpers);

#endif
