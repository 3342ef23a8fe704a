#include "print/pieces.h"

Slice pieces_join(Arena *arena, const Pieces *pieces) {
  size_t length = 0;
  vec_each (piece, pieces) length += piece->text.length;
  if (length >= UINT32_MAX) longjmp(*arena->out_of_memory, 1);
  char *text = arena_alloc(arena, length + 1), *end = text;
  vec_each (piece, pieces) {
    if (piece->text.length) memcpy(end, piece->text.data, piece->text.length);
    end += piece->text.length;
  }
  *end = '\0';
  return (Slice){text, (uint32_t)length};
}
