#include "emit/source_map/mappings.h"

#include "emit/source_map/encoding.h"
#include "emit/source_map/tokens.h"
#include "syntax/lexical.h"

enum { MAX_SEGMENT_LENGTH = 1 + 5 * MAX_VLQ_LENGTH };

// Each number is written as its change since the last segment.
typedef struct {
  char *out;
  Segment last;
  bool is_mapped;  // the last segment has an original
} Encoder;

typedef struct {
  Arena *arena;
  Text *text;
  Encoder encoder;
  Slice source, code;
  const TokenBlock *tokens;
  Lines source_lines, code_lines;
  const Anchor *source_anchor, *code_anchor;
  uint32_t last_token, even_until;  // in a copy: up to the second, a byte is a column
  Names names;
  int32_t block_names[TOKEN_BLOCK];  // where a word starts
  const InputMap *input;
  uint32_t input_hint;
} Mapper;

static const Origin NOWHERE = {NO_ORIGINAL, .name = NO_NAME};

static inline char *write_change(char *out, uint32_t from, uint32_t to) {
  return write_vlq(out, (int32_t)(to - from));
}

// A segment leaves a comma after it, which the first `;` replaces.
static inline void go_to_line(Encoder *encoder, uint32_t line) {
  Point *last = &encoder->last.generated;
  if (line == last->line) return;
  encoder->out -= encoder->out[-1] == ',';
  for (; last->line < line; last->line++) *encoder->out++ = ';';
  last->column = 0;
}

static inline void encode_place(Encoder *encoder, Point generated, Origin origin) {
  Origin *last = &encoder->last.origin;
  go_to_line(encoder, generated.line);
  char *out = write_change(encoder->out, encoder->last.generated.column, generated.column);
  encoder->last.generated = generated;
  encoder->is_mapped = origin.source != NO_ORIGINAL;
  if (encoder->is_mapped) {
    out = write_vlq(out, origin.source - last->source);
    out = write_change(out, last->point.line, origin.point.line);
    out = write_varied_vlq(out, (int32_t)(origin.point.column - last->point.column));
    last->source = origin.source;
    last->point = origin.point;
  }
  encoder->out = out;
}

// The usual place: a few columns on from the last, in the code and in the source alike.
static inline void encode_step(Encoder *encoder, uint32_t columns) {
  char *out = encoder->out;
  encoder->out = mempcpy(out, "?AA?", 4);
  out[0] = out[3] = BASE64_DIGITS[vlq_unsigned((int32_t)columns)];
  encoder->last.generated.column += columns;
  encoder->last.origin.point.column += columns;
}

// Whether there is a name cannot be predicted, so one is always written, and perhaps not kept.
static inline void end_segment(Encoder *encoder, int32_t name) {
  int32_t mask = -(name != NO_NAME), change = (name - encoder->last.origin.name) & mask;
  encoder->last.origin.name += change;
  encoder->out += (write_varied_vlq(encoder->out, change) - encoder->out) & mask;
  *encoder->out++ = ',';
}

// Room for a block of segments, and for the `;` of every line.
static void make_room(Mapper *mapper) {
  Text *text = mapper->text;
  text->count = (uint32_t)(mapper->encoder.out - text->items);
  vec_reserve(mapper->arena, text,
              TOKEN_BLOCK * MAX_SEGMENT_LENGTH + vec_last(&mapper->code_lines).point.line);
  mapper->encoder.out = text->items + text->count;
}

static inline int32_t name_at(Mapper *mapper, uint32_t offset, uint32_t length) {
  return length ? names_index(mapper->arena, &mapper->names, mapper->source, offset, length)
                : NO_NAME;
}

static Point point_of(Mapper *mapper, uint32_t offset) {
  mapper->source_anchor = lines_find(&mapper->source_lines, mapper->source_anchor, offset);
  return lines_advance(&mapper->source_anchor, offset);
}

// A name holds only for the very token at which the input's segment starts.
static Origin origin_in_input(Mapper *mapper, uint32_t offset, bool is_same_token) {
  Point point = point_of(mapper, offset);
  const Segment *segment = input_map_find(mapper->input, &mapper->input_hint, point);
  if (!segment || segment->origin.source == NO_ORIGINAL) return NOWHERE;
  Origin origin = segment->origin;
  if (!is_same_token || segment->generated.column != point.column) origin.name = NO_NAME;
  return origin;
}

static bool repeats_last(const Encoder *encoder, Point generated, Origin origin) {
  if (origin.source == NO_ORIGINAL) return !encoder->is_mapped;
  const Origin *last = &encoder->last.origin;
  return encoder->is_mapped && generated.line == encoder->last.generated.line &&
         origin.name == NO_NAME && origin.source == last->source &&
         origin.point.line == last->point.line && origin.point.column == last->point.column;
}

static void add_segment(Mapper *mapper, uint32_t output, Origin origin) {
  Point generated = lines_advance(&mapper->code_anchor, output);
  if (repeats_last(&mapper->encoder, generated, origin)) return;
  encode_place(&mapper->encoder, generated, origin);
  end_segment(&mapper->encoder, origin.name);
}

// Apart from the encoding, so that the look-ups can overlap.
static inline void find_names(Mapper *mapper, uint32_t base, uint64_t words) {
  for (; words; words &= words - 1) {
    uint32_t index = (uint32_t)__builtin_ctzll(words), at = base + index;
    mapper->block_names[index] = names_index(mapper->arena, &mapper->names, mapper->source, at,
                                             token_word_length(mapper->tokens, at));
  }
}

// Nearly all segments are written here.
static void map_block(Mapper *mapper, uint32_t base, uint64_t starts, uint32_t shift) {
  uint64_t words = starts & mapper->tokens[base / TOKEN_BLOCK].words;
  find_names(mapper, base, words);
  Encoder *encoder = &mapper->encoder;
  uint32_t last = mapper->last_token, even_until = mapper->even_until;
  for (; starts; starts &= starts - 1) {
    uint32_t index = (uint32_t)__builtin_ctzll(starts), at = base + index;
    if ((at < even_until) & (at - last < VLQ_MORE / 2)) {
      encode_step(encoder, at - last);
    } else {
      encode_place(encoder, lines_advance(&mapper->code_anchor, at + shift),
                   (Origin){0, .point = lines_advance(&mapper->source_anchor, at)});
      even_until = mapper->source_anchor[1].offset;
    }
    end_segment(encoder, mapper->block_names[index] | NO_NAME * !(words >> index & 1));
    last = at;
  }
  mapper->last_token = last;
  mapper->even_until = even_until;
}

static void compose_block(Mapper *mapper, uint32_t base, uint64_t starts, uint32_t shift) {
  for (; starts; starts &= starts - 1) {
    uint32_t at = base + (uint32_t)__builtin_ctzll(starts);
    add_segment(mapper, at + shift, origin_in_input(mapper, at, true));
  }
}

static void map_copy(Mapper *mapper, const Position *position, uint32_t length) {
  uint32_t start = position->origin, end = start + length, shift = position->output - start;
  mapper->source_anchor = lines_find(&mapper->source_lines, mapper->source_anchor, start);
  mapper->even_until = 0;
  for (uint32_t base = start - start % TOKEN_BLOCK; base < end; base += TOKEN_BLOCK) {
    uint64_t starts = mapper->tokens[base / TOKEN_BLOCK].starts;
    if (base < start) starts &= ~(uint64_t)0 << (start - base);
    if (end - base < TOKEN_BLOCK) starts &= ~(~(uint64_t)0 << (end - base));
    if (!starts) continue;
    make_room(mapper);
    (mapper->input ? compose_block : map_block)(mapper, base, starts, shift);
  }
}

// The length of the word at `origin` if the new word at `output` is that one, perhaps with a prefix
// or a suffix of ours; otherwise 0.
static uint32_t renamed_word_length(const Mapper *mapper, uint32_t output, uint32_t origin) {
  uint32_t length = token_word_length(mapper->tokens, origin);
  if (!length || !token_starts_at(mapper->tokens, origin)) return 0;
  Slice word = {mapper->source.data + origin, length};
  Slice written = slice_range(mapper->code, output, word_end(mapper->code, output));
  if (written.length < length) return 0;
  uint32_t extra = written.length - length;
  bool has_suffix = (!extra || slice_has_at(written, length, "_uw")) &&
                    slice_equals(slice_range(written, 0, length), word);
  bool has_prefix = slice_has_at(written, 0, "_uw") && slice_at(written, extra - 1) == '_' &&
                    slice_equals(slice_range(written, extra, written.length), word);
  return has_suffix || has_prefix ? length : 0;
}

static bool continues_word(Slice code, uint32_t at) {
  return at && is_ascii_word_byte(slice_at(code, at)) && is_ascii_word_byte(slice_at(code, at - 1));
}

// Readers look no further back than the start of a line, so each line needs a segment.
static void map_new_text(Mapper *mapper, const Position *position, uint32_t length) {
  Slice text = slice_range(mapper->code, 0, position->output + length);
  uint32_t origin = position->origin, at = position->output;
  if (continues_word(text, at)) at = word_end(text, at);
  for (;; at = line_end(text, at + 1)) {
    while (at < text.length && slice_at(text, at) <= ' ') at++;
    if (at >= text.length) return;
    make_room(mapper);
    if (origin > mapper->source.length) {
      add_segment(mapper, at, NOWHERE);
      return;
    }
    uint32_t word = renamed_word_length(mapper, at, origin);
    add_segment(mapper, at,
                mapper->input
                    ? origin_in_input(mapper, origin, word)
                    : (Origin){0, point_of(mapper, origin), name_at(mapper, origin, word)});
  }
}

// The helpers at the end need one segment, at their start, and are most of a small file.
static uint32_t mapped_length(Slice code, const Positions *positions) {
  uint32_t count = positions->count;
  while (count && positions->items[count - 1].origin == UNWAIT_NO_SOURCE) count--;
  uint32_t end = count < positions->count ? positions->items[count].output : code.length;
  while (end < code.length && slice_at(code, end) <= ' ') end++;
  return end;
}

NameList add_mappings(Unit *unit, Text *out, Slice code, const Positions *positions,
                      const InputMap *input) {
  Arena *arena = unit->arena;
  Mapper mapper = {arena,        out,  {.out = out->items + out->count},
                   unit->source, code, .input = input};
  mapper.tokens = find_tokens(unit);
  mapper.source_lines = lines_of(arena, unit->source);
  mapper.code_lines = lines_of(arena, slice_range(code, 0, mapped_length(code, positions)));
  mapper.source_anchor = mapper.source_lines.items;
  mapper.code_anchor = mapper.code_lines.items;
  mapper.names = names_for(arena, unit->source);
  vec_each (position, positions) {
    uint32_t end = position == &vec_last(positions) ? code.length : position[1].output;
    (position->copied ? map_copy : map_new_text)(&mapper, position, end - position->output);
  }
  // Node 20 misreads a short segment that ends the text.
  make_room(&mapper);
  go_to_line(&mapper.encoder, mapper.encoder.last.generated.line + 1);
  out->count = (uint32_t)(mapper.encoder.out - out->items);
  return input ? input->names : mapper.names.list;
}
