#include "sourcemap/mappings.h"

#include "sourcemap/copied_tokens.h"
#include "syntax/lexical.h"

typedef struct {
  Encoder encoder;
  SourceIndex source;
  Slice code;
  const Anchor *source_anchor;
  Anchor code_anchor;
  const InputMap *input;
  uint32_t input_hint;
} Mapper;

static const Origin NOWHERE = {NO_ORIGINAL, .name = NO_NAME};

static inline Point point_of(Mapper *mapper, uint32_t offset) {
  const Anchor *anchor = mapper->source_anchor;
  if (offset < anchor->offset || offset >= anchor[1].offset)
    mapper->source_anchor = lines_find(&mapper->source.lines, anchor, offset);
  return lines_advance(&mapper->source_anchor, offset);
}

static inline Origin origin_in_source(Mapper *mapper, uint32_t offset, uint32_t name_length) {
  SourceIndex *source = &mapper->source;
  int32_t name = name_length ? names_index(&source->names, offset, name_length) : NO_NAME;
  return (Origin){0, point_of(mapper, offset), name};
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

static Segment segment_at(Mapper *mapper, uint32_t output, Origin origin) {
  return (Segment){lines_read_to(mapper->code, &mapper->code_anchor, output), origin};
}

static inline void add_segment(Mapper *mapper, uint32_t output, Origin origin) {
  Segment segment = segment_at(mapper, output, origin);
  if (!encoder_repeats(&mapper->encoder, segment)) encoder_add(&mapper->encoder, segment);
}

static void compose_copy(Mapper *mapper, const Position *position, uint32_t length) {
  const TokenBlock *tokens = mapper->source.tokens;
  uint32_t end = position->origin + length, shift = position->output - position->origin;
  for (uint32_t at = position->origin; (at = token_from(tokens, at, end)) < end; at++)
    add_segment(mapper, at + shift, origin_in_input(mapper, at, true));
}

// Only its first token needs looking for in the code.
static void map_copy(Mapper *mapper, const Position *position, uint32_t length) {
  const TokenBlock *tokens = mapper->source.tokens;
  Encoder *encoder = &mapper->encoder;
  uint32_t end = position->origin + length, shift = position->output - position->origin;
  for (uint32_t at = position->origin; (at = token_from(tokens, at, end)) < end; at++) {
    Origin origin = origin_in_source(mapper, at, token_word_length(tokens, at));
    encoder_add(encoder, segment_at(mapper, at + shift, origin));
    at = add_copied_tokens(encoder, &mapper->source, &mapper->source_anchor, at, end);
    mapper->code_anchor = (Anchor){at + shift, encoder->last.generated};
  }
}

// The length of the word at `origin` if the new word at `output` is that one, perhaps with a prefix
// or a suffix of ours; otherwise 0.
static uint32_t renamed_word_length(const Mapper *mapper, uint32_t output, uint32_t origin) {
  uint32_t length = token_word_length(mapper->source.tokens, origin);
  if (!length || !token_starts_at(mapper->source.tokens, origin)) return 0;
  Slice word = {mapper->source.text.data + origin, length};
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
    if (origin > mapper->source.text.length) {
      add_segment(mapper, at, NOWHERE);
      return;
    }
    uint32_t word = renamed_word_length(mapper, at, origin);
    add_segment(mapper, at,
                mapper->input ? origin_in_input(mapper, origin, word)
                              : origin_in_source(mapper, origin, word));
  }
}

NameList add_mappings(Unit *unit, Text *out, Slice code, const Positions *positions,
                      const InputMap *input) {
  Arena *arena = unit->arena;
  Mapper mapper = {
      .encoder = {.arena = arena, .text = out},
      .source = {.text = unit->source,
                 .tokens = find_tokens(unit),
                 .lines = lines_of(arena, unit->source)},
      .code = code,
      .code_anchor = {.offset = byte_order_mark_length(code)},
      .input = input,
  };
  mapper.source_anchor = mapper.source.lines.items;
  if (!input) mapper.source.names = names_for(arena, unit->source);
  vec_each (position, positions) {
    uint32_t end = position == &vec_last(positions) ? code.length : position[1].output;
    uint32_t length = end - position->output;
    if (!position->copied) {
      map_new_text(&mapper, position, length);
    } else if (input) {
      compose_copy(&mapper, position, length);
    } else {
      map_copy(&mapper, position, length);
    }
  }
  // Node 20 misreads a short segment that ends the text.
  encoder_go_to_line(&mapper.encoder, mapper.encoder.last.generated.line + 1);
  return input ? input->names : mapper.source.names.list;
}
