// Words and places for what the program is doing. None of this runs the program's own code.
#ifndef UNWAIT_RUNTIME_DESCRIBE_H
#define UNWAIT_RUNTIME_DESCRIBE_H

#include "modules/units.h"
#include "unwait_trace.h"

// Text that is cut to fit.
typedef struct {
  char text[160];
} Phrase;

Phrase phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Call before the program runs.
void describe_install(Runtime *rt);

// The `source_loaded` hook, which numbers the files.
void describe_note_source(const char *name, const char *text, size_t length);

// Fills `frames` from the innermost on, and returns how many there are.
uint32_t describe_stack(Runtime *rt, UnwaitFrame *frames, uint32_t room);

// Where the program is now; where a function is written; where an `await` is.
UnwaitSite current_place(Runtime *rt);
UnwaitSite function_place(Runtime *rt, JSValueConst function);
UnwaitSite await_place(Runtime *rt, uint32_t position);

static inline UnwaitSite place_or(UnwaitSite place, UnwaitSite otherwise) {
  return place.line ? place : otherwise;
}

// "line 3" in the entry file, "util.js:3" in another, or "a built-in module".
Phrase describe_place(UnwaitSite place);

// Whether `value` is an object but no proxy, whose traps would run the program's code.
bool is_plain_to_read(JSValueConst value);

// "name()", or the start of its text.
Phrase describe_function(Runtime *rt, JSValueConst function);

// "name()", or where it is: its text would be the lowered one.
Phrase describe_async_function(Runtime *rt, JSValueConst function);

Phrase describe_value(Runtime *rt, JSValueConst value);

#endif
