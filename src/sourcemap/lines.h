// From byte offsets to lines and columns as source maps count them: from 0, in UTF-16 units.
#ifndef UNWAIT_SOURCEMAP_LINES_H
#define UNWAIT_SOURCEMAP_LINES_H

#include "base/simd.h"

typedef struct {
  uint32_t line, column;
} Point;

// From here to the next anchor, each byte is one column.
typedef struct {
  uint32_t offset;
  Point point;
} Anchor;

// The last anchor lies past every offset, and its `line` is the number of lines.
typedef Vec(Anchor) Lines;

Lines lines_of(Arena *arena, Slice text);

// The anchor in force at `offset`. It is found sooner if it comes just after `hint`.
const Anchor *lines_find(const Lines *lines, const Anchor *hint, uint32_t offset);

static inline Point point_from(Anchor anchor, uint32_t offset) {
  return (Point){anchor.point.line, anchor.point.column + offset - anchor.offset};
}

// Moves `*anchor` forward to `offset`.
static inline Point lines_advance(const Anchor **anchor, uint32_t offset) {
  const Anchor *at = *anchor;
  while (at[1].offset <= offset) at++;
  *anchor = at;
  return point_from(*at, offset);
}

static inline uint32_t find_breaks_and_wide_bytes(Lanes byte) {
  return lanes_bits((byte == '\n') | (byte == '\r') | byte);
}

// The slow way of lines_read_to().
void lines_read_past_breaks(Slice text, Anchor *anchor, uint32_t offset);

// The point at `offset`, for a text that has no Lines. It is read from `*anchor` on, which moves
// forward.
static inline Point lines_read_to(Slice text, Anchor *anchor, uint32_t offset) {
  uint32_t length = offset - anchor->offset;
  if (length <= LANES &&
      !(find_breaks_and_wide_bytes(lanes_load(text, anchor->offset)) & ((1U << length) - 1))) {
    anchor->offset = offset;
    return (Point){anchor->point.line, anchor->point.column += length};
  }
  lines_read_past_breaks(text, anchor, offset);
  return anchor->point;
}

typedef struct {
  uint32_t length;
  bool is_valid;  // otherwise an engine reads these bytes as one U+FFFD
} Character;

// The character whose first byte, at `offset`, is not ASCII. Half a surrogate pair counts as valid,
// because a JavaScript string may hold one.
Character character_at(Slice text, uint32_t offset);

#endif
