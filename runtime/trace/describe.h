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

// The file that was noted last, or any other: a name as short as tells it from the rest.
const char *describe_newest_file(void);
const char *describe_file(uint32_t file);

// Whether the place is in the program's own code, and not in `node_modules` or a built-in module.
bool is_own_place(UnwaitSite place);

// The source that `place` is in, with its offset. False if there is none.
bool source_at(Runtime *rt, UnwaitSite place, UnitSource *found);
UnwaitSurroundings surroundings_of(Runtime *rt, UnwaitSite place);

// The present call stack as the engine writes it. The caller frees it; NULL if there is no room.
const char *raw_stack(Runtime *rt);

bool starts_in_built_in(const char *raw);

// The place of the next frame of a raw stack that is in a file; moves `raw` past it.
UnwaitSite next_place(Runtime *rt, const char **raw);

// Fills `frames` from the innermost on, and returns how many there are.
uint32_t describe_stack(Runtime *rt, UnwaitFrame *frames, uint32_t room);

// Where the program is now; where a function is written; where an `await` is.
UnwaitSite current_place(Runtime *rt);
UnwaitSite function_place(Runtime *rt, JSValueConst function);
UnwaitSite await_place(Runtime *rt, uint32_t position);

static inline UnwaitSite place_or(UnwaitSite place, UnwaitSite otherwise) {
  return place.line ? place : otherwise;
}

// "line 3" in the entry file, "lib/util.js:3" in another, or "a built-in module".
Phrase describe_place(UnwaitSite place);

// Whether `value` is an object but no proxy, whose traps would run the program's code.
bool is_plain_to_read(JSValueConst value);

// Whether `function` is written in one of the built-in modules.
bool is_built_in(Runtime *rt, JSValueConst function);

// Empty if it has none.
Phrase function_name(Runtime *rt, JSValueConst function);

// "name()", or the start of its text.
Phrase describe_function(Runtime *rt, JSValueConst function);

// "name()", or where it is: its text would be the lowered one.
Phrase describe_async_function(Runtime *rt, JSValueConst function);

Phrase describe_value(Runtime *rt, JSValueConst value);

// The same, with more of the message of an error.
Phrase describe_failure(Runtime *rt, JSValueConst value);

#endif
