#include "emit/map_comment.h"

// Text that ends a file, and closes no string, template or comment, must be a comment itself.
Slice find_map_comment(Slice source) {
  uint32_t end = source.length;
  while (end && slice_at(source, end - 1) <= ' ') end--;
  uint32_t url = end;
  while (url && slice_at(source, url - 1) > ' ' && !strchr("\"'`*", source.data[url - 1])) url--;
  bool found = url >= 4 && slice_has_at(source, url, "sourceMappingURL=") &&
               (slice_has_at(source, url - 4, "//# ") || slice_has_at(source, url - 4, "//@ "));
  return found ? slice_range(source, url - 4, end) : (Slice){0};
}

void drop_map_comment(Pieces *pieces) {
  Piece *last = &vec_last(pieces);
  while (!last->copied && last > pieces->items) last--;
  Slice comment = last->copied ? find_map_comment(last->text) : (Slice){0};
  if (comment.length) last->text.length = (uint32_t)(comment.data - last->text.data);
}
