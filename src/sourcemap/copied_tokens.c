#include "sourcemap/copied_tokens.h"

// The place in a segment that is so many columns after the last: all that fit one digit.
static const char STEPS[VLQ_MORE / 2][4] = {
    "AAAA", "CAAC", "EAAE", "GAAG", "IAAI", "KAAK", "MAAM", "OAAO",
    "QAAQ", "SAAS", "UAAU", "WAAW", "YAAY", "aAAa", "cAAc", "eAAe",
};

// The last segment.
typedef struct {
  char *out;  // its end
  uint32_t offset;
  const Anchor *anchor;
} Cursor;

// Whether a token is a word cannot be predicted, so words get a loop of their own. A keyword's
// field is made like a name's, and has no length.
static inline int32_t find_names(SourceIndex *source, uint32_t base, uint64_t words,
                                 int32_t last_name, ShortVlq *fields) {
  uint64_t others = ~source->tokens[base / BLOCK].words;
  for (; words; words &= words - 1) {
    uint32_t index = (uint32_t)__builtin_ctzll(words), at = base + index;
    uint32_t length = others >> index ? (uint32_t)__builtin_ctzll(others >> index)
                                      : token_word_length(source->tokens, at);
    int32_t name = names_index(&source->names, at, length);
    int32_t mask = -(name != NO_NAME), change = (name - last_name) & mask;
    last_name += change;
    fields[index] = short_vlq(change);
    fields[index].length &= (uint32_t)mask;
  }
  return last_name;
}

static inline void write_place(Cursor *cursor, uint32_t at) {
  Point from = point_from(*cursor->anchor, cursor->offset), to = lines_advance(&cursor->anchor, at);
  uint32_t lines = to.line - from.line;
  int32_t columns = (int32_t)(to.column - from.column);
  char *out = cursor->out;
  for (uint32_t i = 0; i < lines; i += LANES) memset(out - 1 + i, ';', LANES);
  if (lines) out += lines - 1;
  out = write_vlq(out, lines ? (int32_t)to.column : columns);
  *out++ = 'A';
  cursor->out = write_vlq(write_vlq(out, (int32_t)lines), columns);
}

// Leaves `fields` empty.
static inline Cursor write_segments(Cursor cursor, uint32_t base, uint64_t starts,
                                    ShortVlq *fields) {
  for (uint32_t next_anchor = cursor.anchor[1].offset; starts; starts &= starts - 1) {
    uint32_t index = (uint32_t)__builtin_ctzll(starts), at = base + index;
    uint32_t step = at - cursor.offset;
    if (at < next_anchor && step < VLQ_MORE / 2) {
      cursor.out = mempcpy(cursor.out, STEPS[step], sizeof *STEPS);
    } else {
      write_place(&cursor, at);
      next_anchor = cursor.anchor[1].offset;
    }
    cursor.offset = at;
    ShortVlq field = fields[index];
    fields[index].length = 0;
    memcpy(cursor.out, &field.digits, sizeof field.digits);
    cursor.out += field.length;
    *cursor.out++ = ',';
  }
  return cursor;
}

static void move_on(Segment *segment, Point to) {
  Point from = segment->origin.point, *generated = &segment->generated;
  generated->line += to.line - from.line;
  generated->column =
      to.line == from.line ? generated->column + to.column - from.column : to.column;
  segment->origin.point = to;
}

uint32_t add_copied_tokens(Encoder *encoder, SourceIndex *source, const Anchor **anchor,
                           uint32_t first, uint32_t end) {
  Text *text = encoder->text;
  size_t room = BLOCK * MAX_SEGMENT_LENGTH + (size_t)vec_last(&source->lines).point.line;
  Cursor cursor = {NULL, first, *anchor};
  int32_t name = encoder->last.origin.name;
  uint64_t wanted = ~(uint64_t)1 << first % BLOCK;
  for (uint32_t base = first - first % BLOCK; base < end; base += BLOCK) {
    TokenBlock block = source->tokens[base / BLOCK];
    if (end - base < BLOCK) wanted &= ~(~(uint64_t)0 << (end - base));
    uint64_t starts = block.starts & wanted;
    wanted = ~(uint64_t)0;
    if (!starts) continue;
    if (source->names.list.count > MAX_SHORT_VLQ - BLOCK) break;
    name = find_names(source, base, starts & block.words, name, source->name_fields);
    vec_reserve(encoder->arena, text, room);
    cursor.out = text->items + text->count;
    cursor = write_segments(cursor, base, starts, source->name_fields);
    text->count = (uint32_t)(cursor.out - text->items);
  }
  encoder->last.origin.name = name;
  move_on(&encoder->last, point_from(*cursor.anchor, cursor.offset));
  *anchor = cursor.anchor;
  return cursor.offset;
}
