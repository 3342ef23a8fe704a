#include "print/edits.h"

#include "syntax/lexical.h"

static void merge(const Edit *from, size_t start, size_t middle, size_t end, Edit *to) {
  for (size_t left = start, right = middle, out = start; out < end; out++) {
    bool take_left = left < middle && (right == end || from[left].start <= from[right].start);
    to[out] = from[take_left ? left++ : right++];
  }
}

// qsort is not stable, and slow on input that is nearly in order already.
static void sort_edits(Edit *edits, size_t start, size_t end, Edit *spare) {
  if (end - start < 2) return;
  size_t middle = start + (end - start) / 2;
  sort_edits(edits, start, middle, spare);
  sort_edits(edits, middle, end, spare);
  if (edits[middle - 1].start <= edits[middle].start) return;
  merge(edits, start, middle, end, spare);
  memcpy(edits + start, spare + start, (end - start) * sizeof *edits);
}

typedef struct {
  uint32_t start, end;  // indices of pieces
} Cut;

static void paste(Arena *arena, Pieces *pieces, Cut cut) {
  size_t moved = (cut.end - cut.start) * sizeof(Piece);
  Piece *saved = memcpy(arena_alloc(arena, moved), pieces->items + cut.start, moved);
  size_t after = pieces->count - cut.end;
  memmove(pieces->items + cut.start, pieces->items + cut.end, after * sizeof(Piece));
  memcpy(pieces->items + cut.start + after, saved, moved);
}

// In minified code, a name may be inserted right after a keyword: `return{async m(){}}`.
static void keep_words_apart(Arena *arena, const Piece *before, Piece *piece) {
  if (piece->copied || !is_ascii_word_byte(slice_at(piece->text, 0))) return;
  if (!is_ascii_word_byte(slice_at(before->text, before->text.length - 1))) return;
  piece->text = slice_of(arena_printf(arena, " %.*s", SLICE_ARG(piece->text)));
}

// Until every move is done, a mark is an empty piece.
static void finish_pieces(Arena *arena, Pieces *pieces, Offsets *marks) {
  uint32_t offset = 0, kept = 0;
  vec_each (piece, pieces) {
    if (kept) keep_words_apart(arena, &pieces->items[kept - 1], piece);
    offset += piece->text.length;
    if (piece->text.length) {
      pieces->items[kept++] = *piece;
    } else {
      vec_push(arena, marks, offset);
    }
  }
  pieces->count = kept;
}

void edits_apply(Unit *unit, Edits *edits, Pieces *pieces, Offsets *marks) {
  Arena *arena = unit->arena;
  sort_edits(edits->items, 0, edits->count, arena_alloc(arena, edits->count * sizeof(Edit)));
  vec_reserve(arena, pieces, 2 * edits->count + 4);
  Cut *cuts = arena_alloc(arena, (edits->count + 1) * sizeof(Cut)), *cut = cuts;
  uint32_t copied_to = 0;
  vec_each (edit, edits) {
    pieces_copy(unit, pieces, copied_to, edit->start);
    if (edit->end > copied_to) copied_to = edit->end;
    switch (edit->kind) {
      case EDIT_REPLACE: pieces_write(unit, pieces, edit->start, edit->text); break;
      case EDIT_CUT_START: *++cut = (Cut){pieces->count, pieces->count}; break;
      case EDIT_CUT_END: cut->end = pieces->count; break;
      case EDIT_PASTE: paste(arena, pieces, *cut--); break;
      case EDIT_MARK: vec_push(arena, pieces, (Piece){.origin = edit->start}); break;
    }
  }
  pieces_copy(unit, pieces, copied_to, unit->source.length);
  finish_pieces(arena, pieces, marks);
}
