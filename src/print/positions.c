#include "print/positions.h"

// The position in force at `output`, which is one of [low, high).
static const Position *position_among(const Positions *positions, uint32_t low, uint32_t high,
                                      uint32_t output) {
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(positions->items[middle].output <= output ? &low : &high) = middle;
  }
  return &positions->items[low];
}

// Searches outwards from `near`, in steps that double: pieces mostly follow their source.
static const Position *position_near(const Positions *positions, const Position *near,
                                     uint32_t output) {
  uint32_t low = (uint32_t)(near - positions->items), high = low + 1;
  for (uint32_t step = 1; low && positions->items[low].output > output; step *= 2) {
    high = low;
    low = low > step ? low - step : 0;
  }
  for (uint32_t step = 1; high < positions->count && positions->items[high].output <= output;
       step *= 2) {
    low = high;
    high = positions->count - high > step ? high + step : positions->count;
  }
  return position_among(positions, low, high, output);
}

static uint32_t origin_in(const Position *position, uint32_t output) {
  return position->origin + (position->copied ? output - position->output : 0);
}

uint32_t positions_find(const Positions *positions, uint32_t output) {
  if (!positions->count || output == UNWAIT_NO_SOURCE) return output;
  return origin_in(position_among(positions, 0, positions->count, output), output);
}

// A copy of earlier output splits wherever that did, from `at` on. Returns where that ends.
static const Position *add_copy(Arena *arena, Positions *positions, uint32_t output,
                                const Piece *piece, const Position *at, const Position *last) {
  for (uint32_t end = piece->origin + piece->text.length; at->output < end; at++) {
    uint32_t from = at->output > piece->origin ? at->output : piece->origin;
    vec_push(arena, positions,
             (Position){output + from - piece->origin, origin_in(at, from), at->copied});
    if (at == last) break;
  }
  return at;
}

Positions positions_of(Arena *arena, const Pieces *pieces, const Positions *earlier) {
  Positions positions = {0};
  vec_reserve(arena, &positions, (size_t)pieces->count + earlier->count);
  const Position *near = earlier->items;
  uint32_t output = 0;
  vec_each (piece, pieces) {
    if (!piece->text.length) continue;
    bool leads_further = earlier->count && piece->origin != UNWAIT_NO_SOURCE;
    if (leads_further) near = position_near(earlier, near, piece->origin);
    if (leads_further && piece->copied) {
      near = add_copy(arena, &positions, output, piece, near, &vec_last(earlier));
    } else {
      uint32_t origin = leads_further ? origin_in(near, piece->origin) : piece->origin;
      vec_push(arena, &positions, (Position){output, origin, piece->copied});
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
