// Character classes and the text between tokens, for finding our way in the source without a tree.
#ifndef UNWAIT_SYNTAX_LEXICAL_H
#define UNWAIT_SYNTAX_LEXICAL_H

#include "base/simd.h"

static inline bool is_digit(unsigned char byte) {
  return (unsigned)(byte - '0') < 10;
}

static inline bool is_blank(unsigned char byte) {
  return byte == ' ' || byte == '\t';
}

static inline bool is_ascii_space(unsigned char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline bool is_ascii_word_byte(unsigned char byte) {
  return (unsigned)((byte | 0x20) - 'a') < 26 || is_digit(byte) || byte == '_' || byte == '$';
}

// The same for sixteen bytes.
static inline Lanes plain_word_lanes(Lanes byte) {
  return lanes_between(byte | 0x20, 'a', 'z') | lanes_between(byte, '0', '9') | (byte == '$') |
         (byte == '_');
}

// With the backslash that starts an escape.
static inline Lanes ascii_word_lanes(Lanes byte) {
  return plain_word_lanes(byte) | (byte == '\\');
}

// The length of the line break at `offset`, or 0. CR LF counts as one.
static inline uint32_t line_break_length(Slice text, uint32_t offset) {
  unsigned char byte = slice_at(text, offset);
  if (byte == '\n') return 1;
  if (byte == '\r') return slice_at(text, offset + 1) == '\n' ? 2 : 1;
  bool separator = byte == 0xE2 && slice_at(text, offset + 1) == 0x80 &&
                   (slice_at(text, offset + 2) & 0xFE) == 0xA8;
  return separator ? 3 : 0;
}

// The length of the space or line break at `offset` that is not ASCII, or 0.
uint32_t wide_space_length(Slice text, uint32_t offset);

// The offset of the next line break from `offset` on, or the end of the text.
uint32_t line_end(Slice text, uint32_t offset);

bool has_line_break(Slice text, uint32_t start, uint32_t end);

// The end of the `/*` comment that starts at `offset`, or 0 if it is never closed.
uint32_t block_comment_end(Slice text, uint32_t offset);

// Whether the comment that starts at `offset` is for tools, as `//# sourceMappingURL=` is.
static inline bool is_pragma(Slice text, uint32_t offset) {
  return slice_at(text, offset + 2) == '#' || slice_at(text, offset + 2) == '@';
}

// The start of the next token from `offset` on, which must be 0 or the end of a token.
uint32_t skip_trivia(Slice text, uint32_t offset);

// The end of the name, keyword or number that `offset` is in.
uint32_t word_end(Slice text, uint32_t offset);

// Whether `word` ends at `end`, with no name character before it.
bool ends_in_word(Slice text, uint32_t end, const char *word);

// The next place from `from` on where `word` stands with no name character on either side, or the
// end of the text. Strings and comments are searched too.
uint32_t find_word(Slice text, uint32_t from, Slice word);

static inline bool has_word(Slice text, Slice word) {
  return find_word(text, 0, word) < text.length;
}

// Whether `\u` escapes, in `text` or in `name`, may hide `name` from find_word.
bool may_escape_name(Slice text, Slice name);

// Like find_word, but passes over `a.word`.
uint32_t find_variable(Slice text, uint32_t from, Slice word);

// Whether a computed key, brackets included, reads like `[Symbol.iterator]`.
bool is_well_known_symbol(Slice key);

#endif
