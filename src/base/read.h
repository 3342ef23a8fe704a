// The little that the library reads besides the source: its map, and its package.json.
#ifndef UNWAIT_BASE_READ_H
#define UNWAIT_BASE_READ_H

#include <jansson.h>

#include "base/slice.h"

// On failure, `*fault` says why, in words that show nothing of the contents.
bool read_regular_file(Arena *arena, const char *path, Slice *contents, const char **fault);

// The value belongs to the arena: do not change or release it. NULL sets `*fault`.
const json_t *read_json(Arena *arena, Slice text, const char **fault);

#endif
