// The source files of the program: lowering them, and finding the way back from lowered code.
//
// JavaScript describes one as a `Unit` (js/bindings.d.ts).
#ifndef UNWAIT_RUNTIME_UNITS_H
#define UNWAIT_RUNTIME_UNITS_H

#include "runtime.h"

typedef struct {
  const char *file;       // borrowed
  uint32_t line, column;  // from 1; columns count characters
} Place;

void units_install(Runtime *rt);
void units_free(Runtime *rt);

// `{code, hasTopLevelAwait}`, or a SyntaxError.
JSValue unit_lower(Runtime *rt, JSValueConst object);

// Makes the unit known to the functions below, in place of an earlier one of its name.
int unit_register(Runtime *rt, JSValueConst object);

// Frees the text of a unit. It is read from its file again if a stack needs it.
void units_release(Runtime *rt, const char *file);

// Turns a place in lowered code into one in the source. A file that is no unit stays as it is.
// False inside a helper.
bool units_map(Runtime *rt, Place *place);

// Enough of the source before `place` to hold a callee. Empty unless the place is a `(`, which is
// where the engine puts a call.
JSValue units_text_before_call(Runtime *rt, Place place);

// The source of the async function whose body is the `length` bytes of lowered code at `place`.
// JS_UNDEFINED if that is in no unit.
JSValue units_async_source(Runtime *rt, Place place, size_t length);

// The source of a unit, borrowed, and where in it a place is.
typedef struct {
  const UnwaitOptions *options;
  const char *text;
  size_t length;
  uint32_t offset;
} UnitSource;

bool units_source(Runtime *rt, Place place, UnitSource *found);

// Follows the source map that a unit came with, if it has one for that place in its source.
Place units_original(Runtime *rt, Place place);

// Whether, and where, the position that an `await` passed lies in a unit.
bool units_contain(Runtime *rt, uint32_t position);
bool units_locate(Runtime *rt, uint32_t position, Place *place);

#endif
