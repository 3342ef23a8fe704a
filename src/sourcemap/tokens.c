// Every byte starts as a candidate. Literals and comments are struck out first, then the spaces and
// the insides of words, a block at a time, and last the insides of operators.
#include "sourcemap/tokens.h"

#include "base/simd.h"
#include "syntax/lexical.h"
#include "syntax/spans.h"

typedef struct {
  Slice source;
  TokenBlock *blocks;
  bool knows_literals;
} Scan;

static const uint64_t ALL = ~(uint64_t)0;

static inline void strike(const Scan *scan, uint32_t start, uint32_t end) {
  TokenBlock *block = &scan->blocks[start / BLOCK], *last = &scan->blocks[end / BLOCK];
  uint64_t struck = ALL << start % BLOCK;
  for (; block < last; block++, struck = ALL) block->starts &= ~struck;
  last->starts &= ~struck | ALL << end % BLOCK;
}

static void strike_from_words(const Scan *scan, uint32_t offset) {
  scan->blocks[offset / BLOCK].words &= ~((uint64_t)1 << offset % BLOCK);
}

// What stays is each backquote, `${` and `}`.
static void strike_template_text(const Scan *scan, const Span *spans, uint32_t index) {
  uint32_t text = spans[index].start + 1;
  for (uint32_t i = index + 1; i < spans[index].after; i = spans[i].after) {
    strike(scan, text, spans[i].start);
    strike_from_words(scan, spans[i].start);
    strike(scan, spans[i].start + 1, spans[i].start + 2);
    text = spans[i].end;
  }
  strike(scan, text, spans[index].end - 1);
}

static void strike_literals(const Scan *scan, const Spans *spans) {
  for (uint32_t i = 0; i < spans->count; i++) {
    const Span *span = &spans->items[i];
    char first = scan->source.data[span->start];
    if ((first == '(') | ((first | 0x20) == '{') | (first == '$')) continue;
    if (first == '`') {
      strike_template_text(scan, spans->items, i);
    } else {
      strike(scan, span->start + !span_is_comment(scan->source, span), span->end);
    }
  }
}

typedef struct {
  uint64_t blanks, wide, words, digits, dots, hashes, operators;
} Classes;

static inline Classes classify(Slice source, uint32_t base) {
  Classes classes = {0};
  Padded spare;
  const char *block = block_at(source, base, &spare);
  for (uint32_t i = 0; i < BLOCK; i += LANES) {
    Lanes byte = lanes_at(block + i), digits = lanes_between(byte, '0', '9');
    Lanes operators = lanes_between(byte, '<', '?') |
                      (lanes_between(byte, '*', '/') & (byte != ',')) |
                      lanes_between(byte, '%', '&') | (byte == '!') | (byte == '^') | (byte == '|');
    classes.blanks |= (uint64_t)lanes_bits(lanes_between(byte, 0, ' ')) << i;
    classes.wide |= (uint64_t)lanes_bits(byte) << i;
    classes.words |= (uint64_t)lanes_bits(ascii_word_lanes(byte) | byte) << i;
    classes.digits |= (uint64_t)lanes_bits(digits) << i;
    classes.dots |= (uint64_t)lanes_bits(byte == '.') << i;
    classes.hashes |= (uint64_t)lanes_bits(byte == '#') << i;
    classes.operators |= (uint64_t)lanes_bits(operators) << i;
  }
  return classes;
}

static void strike_wide_spaces(const Scan *scan, uint32_t base, uint64_t wide) {
  for (; wide; wide &= wide - 1) {
    uint32_t at = base + (uint32_t)__builtin_ctzll(wide);
    uint32_t end = at + wide_space_length(scan->source, at);
    strike(scan, at, end);
    for (; at < end; at++) strike_from_words(scan, at);
  }
}

static uint32_t operator_length(Slice source, uint32_t at) {
  unsigned char first = slice_at(source, at), second = slice_at(source, at + 1),
                third = slice_at(source, at + 2);
  switch (first) {
    case '.': return second == '.' && third == '.' ? 3 : 1;
    case '=':
    case '!': return second == '=' ? 2 + (third == '=') : 1 + (first == '=' && second == '>');
    case '+':
    case '-': return 1 + (second == first || second == '=');
    case '?': return second == '?' ? 2 + (third == '=') : 1 + (second == '.' && !is_digit(third));
    case '/': return 1 + (second == '=');
    default: {
      uint32_t length = second != first ? 1 : first == '>' && third == '>' ? 3 : 2;
      return length + (slice_at(source, at + length) == '=');
    }
  }
}

static inline void join_operators(const Scan *scan, uint32_t base, uint64_t operators) {
  const TokenBlock *block = &scan->blocks[base / BLOCK];
  uint64_t followed = operators & (operators >> 1 | (uint64_t)1 << (BLOCK - 1));
  for (; followed &= block->starts; followed &= followed - 1) {
    uint32_t at = base + (uint32_t)__builtin_ctzll(followed);
    strike(scan, at + 1, at + operator_length(scan->source, at));
  }
}

static inline void scan_block(const Scan *scan, uint32_t base) {
  TokenBlock *block = &scan->blocks[base / BLOCK];
  if (!block->starts) {
    block->words = 0;
    return;
  }
  Classes classes = classify(scan->source, base);
  strike_wide_spaces(scan, base, classes.wide & block->starts);
  uint64_t words = block->words &= classes.words;
  uint64_t after_words =
      (words | classes.hashes) << 1 | (base ? block[-1].words >> (BLOCK - 1) : 0);
  uint64_t points = classes.dots & classes.digits << 1 & classes.digits >> 1;
  block->starts &= ~(classes.blanks | (words & after_words) | points | points << 1);
  if (scan->knows_literals) join_operators(scan, base, classes.operators);
}

const TokenBlock *find_tokens(Unit *unit) {
  Slice source = unit->source;
  const Spans *spans = spans_of(unit);
  size_t size = (source.length / BLOCK + 1) * sizeof(TokenBlock);
  Scan scan = {source, memset(arena_alloc(unit->arena, size), 0xFF, size), spans != NULL};
  if (spans) strike_literals(&scan, spans);
  for (uint32_t base = 0; base <= source.length; base += BLOCK) scan_block(&scan, base);
  return scan.blocks;
}
