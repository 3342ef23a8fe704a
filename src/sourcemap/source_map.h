// Source maps, version 3.
#ifndef UNWAIT_SOURCEMAP_SOURCE_MAP_H
#define UNWAIT_SOURCEMAP_SOURCE_MAP_H

#include "print/positions.h"

typedef struct {
  Slice json;      // ends with a NUL
  Slice mappings;  // within it
} SourceMap;

// The map for `code`, as the unit's options ask for it.
SourceMap source_map_of(Unit *unit, Slice code, const Positions *positions);

#endif
