// Source maps, version 3.
#ifndef UNWAIT_EMIT_SOURCE_MAP_H
#define UNWAIT_EMIT_SOURCE_MAP_H

#include "emit/positions.h"

// The JSON of the map for `code`, as the unit's options ask for it. It ends with a NUL.
Slice source_map_of(Unit *unit, Slice code, const Positions *positions);

#endif
