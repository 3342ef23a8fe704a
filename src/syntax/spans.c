#include "syntax/spans.h"

#include "base/simd.h"
#include "syntax/lexical.h"
#include "syntax/lookbehind.h"

enum { NO_GROUP = UINT32_MAX, UNSURE = 0 };

// While a group is open, its `after` holds the index of the group around it.
typedef struct {
  Arena *arena;
  Slice source;
  Spans spans;
  Offsets pragmas;
  uint32_t open;    // the innermost open group
  uint32_t closed;  // the group that closed last
} Scan;

// Each step below takes the offset of the byte that it handles, and returns where to go on, or
// UNSURE.

static inline uint32_t add_literal(Scan *scan, uint32_t start, uint32_t end) {
  vec_push(scan->arena, &scan->spans, (Span){start, end, scan->spans.count + 1});
  return end;
}

static inline void open_group(Scan *scan, uint32_t at) {
  vec_push(scan->arena, &scan->spans, (Span){at, 0, scan->open});
  scan->open = scan->spans.count - 1;
}

static inline void close_group(Scan *scan, uint32_t at) {
  Span *group = &scan->spans.items[scan->open];
  scan->closed = scan->open;
  scan->open = group->after;
  group->end = at + 1;
  group->after = scan->spans.count;
}

// The next `a`, `b` or backslash from `at` on, or the end.
static inline uint32_t find_stop(Slice source, uint32_t at, signed char a, signed char b) {
  for (; at < source.length; at += LANES) {
    Lanes lanes = lanes_load(source, at);
    uint32_t bits = lanes_bits((lanes == a) | (lanes == b) | (lanes == '\\'));
    if (bits) return at + (uint32_t)__builtin_ctz(bits);
  }
  return source.length;
}

static uint32_t scan_string(Scan *scan, uint32_t start) {
  Slice source = scan->source;
  signed char quote = (signed char)source.data[start];
  for (uint32_t at = start + 1; (at = find_stop(source, at, quote, '\n')) < source.length;) {
    if (source.data[at] == quote) return add_literal(scan, start, at + 1);
    if (source.data[at] == '\n') break;
    at += slice_has_at(source, at + 1, "\r\n") ? 3 : 2;
  }
  return UNSURE;
}

// `at` is in the text of the innermost open group, a template.
static uint32_t scan_template_text(Scan *scan, uint32_t at) {
  Slice source = scan->source;
  while ((at = find_stop(source, at, '`', '$')) < source.length) {
    if (source.data[at] == '`') {
      close_group(scan, at);
      return at + 1;
    }
    if (slice_has_at(source, at, "${")) {
      open_group(scan, at);
      return at + 2;
    }
    at += source.data[at] == '\\' ? 2 : 1;
  }
  return UNSURE;
}

static uint32_t scan_regex(Scan *scan, uint32_t start) {
  Slice source = scan->source;
  bool in_class = false;
  for (uint32_t at = start + 1; at < source.length; at++) {
    switch (source.data[at]) {
      case '\\': at++; break;
      case '[': in_class = true; break;
      case ']': in_class = false; break;
      case '\n':
      case '\r': return UNSURE;
      case '/':
        if (!in_class) return add_literal(scan, start, word_end(source, at + 1));
        break;
      default: break;
    }
  }
  return UNSURE;
}

static Expectation expectation(const Scan *scan, uint32_t at) {
  const Span *spans = scan->spans.items;
  return expectation_at((Lookbehind){scan->source, spans, at, scan->spans.count, NULL},
                        scan->closed == NO_GROUP ? NULL : &spans[scan->closed],
                        scan->open == NO_GROUP ? NULL : &spans[scan->open]);
}

static uint32_t scan_slash(Scan *scan, uint32_t at) {
  unsigned char next = slice_at(scan->source, at + 1);
  if (next == '/' || next == '*') {
    if (is_pragma(scan->source, at)) vec_push(scan->arena, &scan->pragmas, at);
    return add_literal(
        scan, at,
        next == '/' ? line_end(scan->source, at + 2) : block_comment_end(scan->source, at));
  }
  switch (expectation(scan, at)) {
    case EXPECT_OPERAND: return scan_regex(scan, at);
    case EXPECT_OPERATOR: return at + 1;
    default: return UNSURE;
  }
}

static uint32_t scan_less_than(Scan *scan, uint32_t at) {
  unsigned char next = slice_at(scan->source, at + 1);
  if (next == '<' || next == '=') return at + 2;
  if (slice_has_at(scan->source, at, "<!--")) return UNSURE;
  return expectation(scan, at) == EXPECT_OPERATOR ? at + 1 : UNSURE;
}

// An escaped ASCII letter could spell a word that we look for.
static uint32_t scan_escape(const Scan *scan, uint32_t at) {
  bool maybe_ascii =
      slice_has_at(scan->source, at, "\\u{") ||
      (slice_has_at(scan->source, at, "\\u00") && slice_at(scan->source, at + 4) < '8');
  return maybe_ascii ? UNSURE : at + 1;
}

// `-->` is a comment at the start of a line, and `i-- > 0` elsewhere.
static uint32_t scan_decrement(const Scan *scan, uint32_t at) {
  if (slice_at(scan->source, at + 1) != '-') return at + 1;
  uint32_t before = at;
  while (before && scan->source.data[before - 1] == ' ') before--;
  unsigned char last = before ? slice_at(scan->source, before - 1) : 0;
  return is_ascii_word_byte(last) || last == ']' || last == ')' ? at + 3 : UNSURE;
}

static uint32_t scan_unusual_close(Scan *scan, uint32_t at) {
  if (scan->open == NO_GROUP || scan->source.data[at] != '}' ||
      scan->source.data[scan->spans.items[scan->open].start] != '$') {
    return UNSURE;
  }
  close_group(scan, at);
  return scan_template_text(scan, at + 1);
}

static uint32_t scan_other(Scan *scan, uint32_t at) {
  switch (scan->source.data[at]) {
    case '"':
    case '\'': return scan_string(scan, at);
    case '`': open_group(scan, at); return scan_template_text(scan, at + 1);
    case '/': return scan_slash(scan, at);
    case '<': return scan_less_than(scan, at);
    case '\\': return scan_escape(scan, at);
    case '-': return scan_decrement(scan, at);
    default: return scan_unusual_close(scan, at);
  }
}

// One bit for each byte of a block.
typedef struct {
  uint64_t openers, closers, others;
} Stops;

static inline Stops find_stops(Slice source, uint32_t at) {
  Stops stops = {0};
  Padded spare;
  const char *block = block_at(source, at, &spare);
  for (uint32_t i = 0; i < BLOCK; i += LANES) {
    Lanes byte = lanes_at(block + i), folded = byte | 0x20;  // `[` and `]` become braces
    Lanes others = (byte == '"') | (byte == '\'') | (byte == '`') | (byte == '/') | (byte == '<') |
                   (byte == '\\') | ((byte == '-') & (lanes_at(block + i + 2) == '>'));
    stops.openers |= (uint64_t)lanes_bits((byte == '(') | (folded == '{')) << i;
    stops.closers |= (uint64_t)lanes_bits((byte == ')') | (folded == '}')) << i;
    stops.others |= (uint64_t)lanes_bits(others) << i;
  }
  return stops;
}

// `)` is `(` plus 1, and the other closers are their openers plus 2.
static inline bool closes_open_group(const Scan *scan, uint32_t at) {
  if (scan->open == NO_GROUP) return false;
  const char *text = scan->source.data;
  return (unsigned)(text[at] - text[scan->spans.items[scan->open].start] - 1) < 2;
}

static inline uint32_t scan_block(Scan *scan, uint32_t base) {
  Stops stops = find_stops(scan->source, base);
  for (uint64_t left = stops.openers | stops.closers | stops.others; left;) {
    uint32_t at = base + (uint32_t)__builtin_ctzll(left);
    uint64_t bit = left & -left;
    left ^= bit;
    if (bit & stops.openers) {
      open_group(scan, at);
    } else if (bit & stops.closers && closes_open_group(scan, at)) {
      close_group(scan, at);
    } else {
      uint32_t next = scan_other(scan, at);
      if (next == UNSURE || next >= base + BLOCK) return next;
      left &= ~(uint64_t)0 << (next - base);
    }
  }
  return base + BLOCK;
}

typedef struct FoundSpans {
  Spans spans;
  Offsets pragmas;
  bool is_sure;
} FoundSpans;

static FoundSpans find_spans(Arena *arena, Slice source) {
  Scan scan = {arena, source, .open = NO_GROUP, .closed = NO_GROUP};
  vec_reserve(arena, &scan.spans, source.length / 16);
  uint32_t at = byte_order_mark_length(source);
  if (slice_has_at(source, at, "#!")) at = add_literal(&scan, at, line_end(source, at));
  while (at < source.length) {
    at = scan_block(&scan, at);
    if (at == UNSURE) return (FoundSpans){0};
  }
  return (FoundSpans){scan.spans, scan.pragmas, scan.open == NO_GROUP};
}

const Spans *spans_of(Unit *unit) {
  if (!unit->spans) {
    unit->spans = arena_new(unit->arena, FoundSpans, 1);
    *unit->spans = find_spans(unit->arena, unit->source);
    if (unit->spans->is_sure) unit->pragmas = &unit->spans->pragmas;
  }
  return unit->spans->is_sure ? &unit->spans->spans : NULL;
}

void free_spans(Unit *unit) {
  if (unit->spans) vec_free(unit->arena, &unit->spans->spans);
  unit->spans = NULL;
}

bool spans_hide(Slice source, const Spans *spans, uint32_t offset, uint32_t *passed) {
  uint32_t low = *passed, high = low;
  for (uint32_t step = 8; high < spans->count && spans->items[high].start <= offset; step *= 4) {
    low = high + 1;
    high = spans->count - high > step ? high + step : spans->count;
  }
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (spans->items[middle].start <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  *passed = low;
  const Span *span = low ? &spans->items[low - 1] : NULL;
  return span && offset < span->end && !strchr("([{$", source.data[span->start]);
}
