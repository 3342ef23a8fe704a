#include "print/positions.h"

static const Position *position_at(const Positions *positions, uint32_t output) {
  uint32_t low = 0, high = positions->count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(positions->items[middle].output <= output ? &low : &high) = middle;
  }
  return &positions->items[low];
}

static uint32_t origin_in(const Position *position, uint32_t output) {
  return position->origin + (position->copied ? output - position->output : 0);
}

uint32_t positions_find(const Positions *positions, uint32_t output) {
  if (!positions->count || output == UNWAIT_NO_SOURCE) return output;
  return origin_in(position_at(positions, output), output);
}

// A copy of earlier output splits wherever that did.
static void add_copy(Arena *arena, Positions *positions, uint32_t output, const Piece *piece,
                     const Positions *earlier) {
  const Position *last = &vec_last(earlier);
  uint32_t end = piece->origin + piece->text.length;
  for (const Position *at = position_at(earlier, piece->origin); at <= last && at->output < end;
       at++) {
    uint32_t from = at->output > piece->origin ? at->output : piece->origin;
    vec_push(arena, positions,
             (Position){output + from - piece->origin, origin_in(at, from), at->copied});
  }
}

Positions positions_of(Arena *arena, const Pieces *pieces, const Positions *earlier) {
  Positions positions = {0};
  uint32_t output = 0;
  vec_each (piece, pieces) {
    if (!piece->text.length) continue;
    if (piece->copied && earlier->count) {
      add_copy(arena, &positions, output, piece, earlier);
    } else {
      vec_push(arena, &positions,
               (Position){output, positions_find(earlier, piece->origin), piece->copied});
    }
    output += piece->text.length;
  }
  return positions;
}

Positions positions_through(Arena *arena, const Positions *later, const Positions *earlier) {
  if (!later->count) return *earlier;
  Pieces pieces = {0};
  vec_each (at, later) {
    uint32_t end = at < &vec_last(later) ? at[1].output : UINT32_MAX / 2;
    vec_push(arena, &pieces, (Piece){{NULL, end - at->output}, at->origin, at->copied});
  }
  return positions_of(arena, &pieces, earlier);
}
