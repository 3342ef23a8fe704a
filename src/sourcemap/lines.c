#include "sourcemap/lines.h"

#include "base/simd.h"
#include "syntax/lexical.h"

enum { USUAL_LINE_LENGTH = 32, NEAR = 4 };

Character character_at(Slice text, uint32_t offset) {
  unsigned first = slice_at(text, offset), second = slice_at(text, offset + 1);
  bool is_out_of_range = first < 0xC2 || first > 0xF4 || (first == 0xE0 && second < 0xA0) ||
                         (first == 0xF0 && second < 0x90) || (first == 0xF4 && second >= 0x90);
  if (is_out_of_range) return (Character){1, false};
  uint32_t wanted = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4, length = 1;
  while (length < wanted && (slice_at(text, offset + length) & 0xC0) == 0x80) length++;
  return (Character){length, length == wanted};
}

static inline Anchor anchor_after(Slice text, Anchor last, uint32_t at) {
  uint32_t line_break = line_break_length(text, at);
  if (line_break) return (Anchor){at + line_break, {last.point.line + 1, 0}};
  uint32_t length = character_at(text, at).length, units = length == 4 ? 2 : 1;
  return (Anchor){at + length, {last.point.line, last.point.column + at - last.offset + units}};
}

Lines lines_of(Arena *arena, Slice text) {
  Lines lines = {0};
  Anchor last = {0};
  vec_reserve(arena, &lines, text.length / USUAL_LINE_LENGTH);
  vec_push(arena, &lines, last);
  last.offset = byte_order_mark_length(text);  // browsers and editors give it no column
  if (last.offset) vec_push(arena, &lines, last);
  for (uint32_t base = 0; base < text.length; base += BLOCK) {
    Padded spare;
    const char *block = block_at(text, base, &spare);
    uint64_t bits = 0;
    for (uint32_t i = 0; i < BLOCK; i += LANES)
      bits |= (uint64_t)find_breaks_and_wide_bytes(lanes_at(block + i)) << i;
    for (; bits; bits &= bits - 1) {
      uint32_t at = base + (uint32_t)__builtin_ctzll(bits);
      if (at < last.offset) continue;
      last = anchor_after(text, last, at);
      vec_push(arena, &lines, last);
    }
  }
  vec_push(arena, &lines, (Anchor){UINT32_MAX, {last.point.line + 1, 0}});
  return lines;
}

void lines_read_past_breaks(Slice text, Anchor *anchor, uint32_t offset) {
  Anchor last = *anchor;
  for (uint32_t base = last.offset; base < offset; base += LANES) {
    for (uint32_t bits = find_breaks_and_wide_bytes(lanes_load(text, base)); bits;
         bits &= bits - 1) {
      uint32_t at = base + (uint32_t)__builtin_ctz(bits);
      if (at >= offset) break;
      if (at >= last.offset) last = anchor_after(text, last, at);
    }
  }
  *anchor = last.offset < offset ? (Anchor){offset, point_from(last, offset)} : last;
}

const Anchor *lines_find(const Lines *lines, const Anchor *hint, uint32_t offset) {
  for (int step = 0; step < NEAR && hint->offset <= offset; step++, hint++) {
    if (hint[1].offset > offset) return hint;
  }
  const Anchor *low = lines->items;
  for (uint32_t count = lines->count; count > 1; count -= count / 2) {
    if (low[count / 2].offset <= offset) low += count / 2;
  }
  return low;
}
