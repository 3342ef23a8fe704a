// The `//# sourceMappingURL=` comments that tie a file to its map.
#ifndef UNWAIT_SOURCEMAP_MAP_COMMENT_H
#define UNWAIT_SOURCEMAP_MAP_COMMENT_H

#include "base/unit.h"

typedef struct {
  uint32_t start, end;
  Slice url;
} MapComment;

typedef Vec(MapComment) MapComments;

// Those of the unit's source, in order. Only the last counts, but files that were joined keep
// theirs, and one of those would count if the last were gone.
MapComments find_map_comments(Unit *unit);

// Adds them all to what the unit erases, because their maps do not fit the edited text.
void erase_map_comments(Unit *unit);

// A line to end `code` with, which points to the file at `path`...
Slice linking_comment(Arena *arena, Slice code, const char *path);

// ...and `code` with a line that holds `map` itself.
Slice with_embedded_map(Arena *arena, Slice code, Slice map);

#endif
