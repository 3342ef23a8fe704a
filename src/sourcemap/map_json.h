// A source map's JSON, read and checked as ECMA-426 says.
#ifndef UNWAIT_SOURCEMAP_MAP_JSON_H
#define UNWAIT_SOURCEMAP_MAP_JSON_H

#include "sourcemap/input.h"

typedef struct {
  Arena *arena;
  Slice url;          // of the map, from the source; empty if it is no file
  InputMap map;       // with its segments in the order that they came in
  const char *fault;  // why the map cannot be used
  const char *flaw;   // a rule that it breaks, with no harm to the places that it gives
} MapReader;

// False after a fault.
bool read_map_json(MapReader *reader, Slice text);

// Notes the fault, and returns false.
bool refuse_map(MapReader *reader, const char *fault);

#endif
