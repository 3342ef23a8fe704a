// Which of the wrapper shapes an async function gets. All but SHAPE_NESTED make the generator
// function once per closure, not once per call, which is several times faster on V8.
#ifndef UNWAIT_LOWER_GENERATOR_SHAPE_H
#define UNWAIT_LOWER_GENERATOR_SHAPE_H

#include "lower/generator/rewriter.h"

typedef enum {
  // A generator declaration or method has the scoping and the `super` of an async one, so it stays
  // where it is, and is swapped for its wrapper before any code can see it:
  //   f = async(f); ... function* f(a) {}
  //   class A { *m(a) {} } methods(A, [async, "m"]);
  SHAPE_IN_PLACE,
  //   async(function* (a) {}, "name")
  SHAPE_WRAPPED,
  // A function expression that calls itself:
  //   function () { var f = async(function* (a) {}, "f"); return f; }()
  SHAPE_SELF_CALLING,
  // One that may assign to its name, which only a real function expression reacts to rightly:
  //   mark(function (body) { return function f(_0) {
  //     return spawnCall(body || (body = function* (a) {}), this, arguments, f); }; }())
  SHAPE_SELF_NAMED,
  // In a module, an import cycle can call a declaration before any statement has run:
  //   mark(f); ... function f(_0) { return spawnCall(body, this, arguments, f); }
  //   function* body(a) {}
  SHAPE_FORWARDED,
  // For code that needs a complete function in place: one sent as text, or given to a decorator.
  //   mark(function (_0) { return spawnCall(function* (a) {}, this, arguments); })
  SHAPE_NESTED,
  // An arrow that never awaits stays an arrow, for `eval` to see through:
  //   asyncPlain((a) => eval(a))
  SHAPE_ARROW,
} Shape;

Shape shape_of(Rewriter *rewriter, Node *function);

// Whether the wrapper stands in the source, and passes each call on.
static inline bool shape_forwards(Shape shape) {
  return shape == SHAPE_SELF_NAMED || shape == SHAPE_FORWARDED || shape == SHAPE_NESTED;
}

// Whether the code of `function` goes into a generator function. Most that never await need none.
bool becomes_generator(Rewriter *rewriter, Node *function);

// Whether `function` declares the helpers that it and the functions in it use.
bool is_self_contained(const Rewriter *rewriter, Node *function);

// The helper that turns what stands in the source into the async function.
const char *wrapping_helper(Rewriter *rewriter, Node *function);

// The same for an arrow that uses `this`, which the helper takes first.
const char *arrow_helper(Rewriter *rewriter, Node *arrow);

// A nested declaration would leak out of its block in sloppy code, so a generator carries it:
//   f = mark(f().next().value, "f"); ... function* f() { return function (_0) { ... }; }
bool needs_carrier(Rewriter *rewriter, Node *function);

// The helper that a wrapper in the source calls to run `function`.
const char *spawning_helper(Rewriter *rewriter, Node *function);

// Whether `node` is a function that gets a wrapper at all.
static inline bool is_wrapped(const Node *node) {
  return node->marks & MARK_WRAPPED;
}

#endif
