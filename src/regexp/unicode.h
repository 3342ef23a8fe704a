// Unicode's properties and cases, as the Node that built us knows them.
#ifndef UNWAIT_REGEXP_UNICODE_H
#define UNWAIT_REGEXP_UNICODE_H

#include "regexp/char_set.h"

// Fills `set` with what `\p{name}` matches. False if there is no such property.
bool find_property(Arena *arena, Slice name, CharSet *set);

// `set` and all that equals a member when case is ignored, which `is_unicode` does differently.
// Each character of a string becomes the first of its cases.
CharSet with_all_cases(Arena *arena, CharSet set, bool is_unicode);

#endif
