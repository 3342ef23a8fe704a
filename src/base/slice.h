// Borrowed runs of bytes, and growing text.
#ifndef UNWAIT_BASE_SLICE_H
#define UNWAIT_BASE_SLICE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/vec.h"

typedef struct {
  const char *data;
  uint32_t length;
} Slice;

// For printf's "%.*s".
#define SLICE_ARG(slice) (int)(slice).length, (slice).data

static inline Slice slice_of(const char *text) {
  return (Slice){text, (uint32_t)strlen(text)};
}

static inline Slice slice_range(Slice slice, uint32_t start, uint32_t end) {
  return (Slice){slice.data + start, end - start};
}

static inline bool slice_equals(Slice a, Slice b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool slice_is(Slice slice, const char *text) {
  return slice_equals(slice, slice_of(text));
}

// The byte at `offset`, or 0 past the end.
static inline unsigned char slice_at(Slice slice, uint32_t offset) {
  return offset < slice.length ? (unsigned char)slice.data[offset] : 0;
}

// Whether `text` stands at `offset`.
static inline bool slice_has_at(Slice slice, uint32_t offset, const char *text) {
  size_t length = strlen(text);
  return offset + length <= slice.length && memcmp(slice.data + offset, text, length) == 0;
}

static inline bool slice_ends_with(Slice slice, const char *text) {
  size_t length = strlen(text);
  return length <= slice.length && slice_has_at(slice, slice.length - (uint32_t)length, text);
}

static inline uint32_t byte_order_mark_length(Slice text) {
  return slice_has_at(text, 0, "\xEF\xBB\xBF") ? 3 : 0;
}

// The first offset from `from` on at which the non-empty `needle` stands, or `slice.length`.
uint32_t slice_find(Slice slice, uint32_t from, Slice needle);

// Joins the strings in `texts`, which ends with NULL.
const char *join_texts(Arena *arena, const char *const *texts);

// Places in a text, in ascending order.
typedef Vec(uint32_t) Offsets;

typedef Vec(char) Text;

static inline void text_append(Arena *arena, Text *text, Slice more) {
  vec_reserve(arena, text, more.length + 1);
  if (more.length) memcpy(text->items + text->count, more.data, more.length);
  text->count += more.length;
}

static inline void text_add(Arena *arena, Text *text, const char *more) {
  text_append(arena, text, slice_of(more));
}

// The text so far, ending with a NUL.
static inline const char *text_finish(Arena *arena, Text *text) {
  vec_reserve(arena, text, 1);
  text->items[text->count] = '\0';
  return text->items;
}

static inline Slice text_finish_slice(Arena *arena, Text *text) {
  return (Slice){text_finish(arena, text), text->count};
}

#endif
