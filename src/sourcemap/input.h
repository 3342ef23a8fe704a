// The map that a source came with, from the tool that wrote it.
#ifndef UNWAIT_SOURCEMAP_INPUT_H
#define UNWAIT_SOURCEMAP_INPUT_H

#include "base/unit.h"
#include "sourcemap/lines.h"
#include "sourcemap/names.h"

enum { NO_ORIGINAL = -1 };

// What some generated text stands for.
typedef struct {
  int32_t source;  // or NO_ORIGINAL, and then the rest means nothing
  Point point;
  int32_t name;  // or NO_NAME
} Origin;

typedef struct {
  Point generated;
  Origin origin;
} Segment;

// `data` is NULL in a slice that the map leaves out.
typedef struct {
  Slice url;  // relative ones start from the source's directory
  Slice text;
  bool is_ignored;  // debuggers should step over it
} Original;

typedef Vec(Original) Originals;

typedef struct {
  Originals originals;
  NameList names;
  Vec(Segment) segments;  // sorted
  const char *path;       // NULL if it was no file
  Slice debug_id;         // what the `debugId` comment of its code says
} InputMap;

// Grows along the text.
static inline uint64_t point_rank(Point point) {
  return (uint64_t)point.line << 32 | point.column;
}

// The map that `options` give or let us find. NULL if there is none, or it is broken, which is
// worth a warning.
const InputMap *find_input_map(Unit *unit, const UnwaitMapOptions *options);

// The segment that covers `point`, or NULL. Calls in ascending order that share a `*hint`, which
// starts at 0, are fastest.
const Segment *input_map_find(const InputMap *map, uint32_t *hint, Point point);

#endif
