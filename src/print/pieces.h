// Output as a list of pieces, from which the text and the position table both follow.
#ifndef UNWAIT_PRINT_PIECES_H
#define UNWAIT_PRINT_PIECES_H

#include "base/unit.h"

typedef struct {
  Slice text;       // if its length is 0, `data` is NULL or a tag: see tag_piece()
  uint32_t origin;  // the source offset it was copied from or stands for, or UNWAIT_NO_SOURCE
  bool copied;
} Piece;

typedef Vec(Piece) Pieces;

// Appends the source's [start, end).
static inline void pieces_copy(Unit *unit, Pieces *pieces, uint32_t start, uint32_t end) {
  if (start >= end) return;
  vec_push(unit->arena, pieces, (Piece){slice_range(unit->source, start, end), start, true});
}

// Appends new `text`, which must outlive the pieces.
static inline void pieces_write(Unit *unit, Pieces *pieces, uint32_t origin, Slice text) {
  if (text.length) vec_push(unit->arena, pieces, (Piece){text, origin, false});
}

// A piece with no text, by which a pass finds a place in its output again.
static inline Piece tag_piece(const void *tag, uint32_t origin) {
  return (Piece){{tag, 0}, origin, false};
}

static inline void *piece_tag(const Piece *piece) {
  return piece->text.length ? NULL : (void *)piece->text.data;
}

// The joined text, with a NUL after it.
Slice pieces_join(Arena *arena, const Pieces *pieces);

#endif
