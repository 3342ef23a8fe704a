#include "syntax/lexical.h"

#include "syntax/words.h"

uint32_t wide_space_length(Slice text, uint32_t offset) {
  unsigned first = slice_at(text, offset), second = slice_at(text, offset + 1);
  if (first == 0xC2) return second == 0xA0 ? 2 : 0;
  unsigned third = slice_at(text, offset + 2);
  if ((first & 0xF0) != 0xE0 || (second & 0xC0) != 0x80 || (third & 0xC0) != 0x80) return 0;
  unsigned code = (first & 0x0F) << 12 | (second & 0x3F) << 6 | (third & 0x3F);
  bool space = code == 0x1680 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 ||
               code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000 ||
               code == 0xFEFF;
  return space ? 3 : 0;
}

uint32_t line_end(Slice text, uint32_t offset) {
  for (; offset < text.length; offset += LANES) {
    Lanes lanes = lanes_load(text, offset);
    uint32_t bits = lanes_bits((lanes == '\n') | (lanes == '\r') | (lanes == (signed char)0xE2));
    for (; bits; bits &= bits - 1) {
      uint32_t found = offset + (uint32_t)__builtin_ctz(bits);
      if (line_break_length(text, found)) return found;
    }
  }
  return text.length;
}

bool has_line_break(Slice text, uint32_t start, uint32_t end) {
  return line_end(slice_range(text, 0, end), start) < end;
}

uint32_t block_comment_end(Slice text, uint32_t offset) {
  uint32_t found = slice_find(text, offset + 2, slice_of("*/"));
  return found < text.length ? found + 2 : 0;
}

static bool starts_line_comment(Slice text, uint32_t offset, bool first_on_line) {
  switch (text.data[offset]) {
    case '/': return slice_at(text, offset + 1) == '/';
    case '<': return slice_has_at(text, offset, "<!--");
    case '-': return first_on_line && slice_has_at(text, offset, "-->");
    case '#': return slice_at(text, offset + 1) == '!';
    default: return false;
  }
}

uint32_t skip_trivia(Slice text, uint32_t offset) {
  uint32_t start = offset;
  while (offset < text.length) {
    unsigned char byte = (unsigned char)text.data[offset];
    if (is_ascii_space(byte)) {
      offset++;
    } else if (byte >= 0x80 && wide_space_length(text, offset)) {
      offset += wide_space_length(text, offset);
    } else if (byte == '/' && slice_at(text, offset + 1) == '*') {
      uint32_t end = block_comment_end(text, offset);
      offset = end ? end : text.length;
    } else if (starts_line_comment(
                   text, offset, byte == '-' && (!start || has_line_break(text, start, offset)))) {
      offset = line_end(text, offset);
    } else {
      break;
    }
  }
  return offset;
}

uint32_t word_end(Slice text, uint32_t offset) {
  for (;;) {
    Lanes byte = lanes_load(text, offset);
    uint32_t length = (uint32_t)__builtin_ctz(~lanes_bits(ascii_word_lanes(byte)));
    offset += length;
    if (length == LANES) continue;
    if (slice_at(text, offset) < 0x80 || wide_space_length(text, offset)) return offset;
    offset++;
  }
}

bool ends_in_word(Slice text, uint32_t end, const char *word) {
  return slice_ends_with(slice_range(text, 0, end), word) &&
         !is_ascii_word_byte(slice_at(text, end - (uint32_t)strlen(word) - 1));
}

uint32_t find_word(Slice text, uint32_t from, Slice word) {
  for (uint32_t at = from; (at = slice_find(text, at, word)) < text.length; at++) {
    bool joined = (at > 0 && is_ascii_word_byte(slice_at(text, at - 1))) ||
                  is_ascii_word_byte(slice_at(text, at + word.length));
    if (!joined) return at;
  }
  return text.length;
}

uint32_t find_variable(Slice text, uint32_t from, Slice word) {
  for (uint32_t at = from; (at = find_word(text, at, word)) < text.length; at++) {
    if (at < 2 || text.data[at - 1] != '.' || text.data[at - 2] == '.') return at;
  }
  return text.length;
}

bool is_well_known_symbol(Slice key) {
  return slice_has_at(key, 0, "[Symbol.") && word_end(key, sizeof "[Symbol." - 1) == key.length - 1;
}

bool may_escape_name(Slice text, Slice name) {
  bool is_ascii = true;
  for (uint32_t i = 0; i < name.length; i++) {
    if (name.data[i] == '\\') return true;
    is_ascii &= slice_at(name, i) < 0x80;
  }
  for (uint32_t at = 0, code; (at = slice_find(text, at, slice_of("\\u"))) < text.length; at++) {
    if (!read_unicode_escape(text, at, &code)) continue;
    if (code < 0x80 ? memchr(name.data, (int)code, name.length) != NULL : !is_ascii) return true;
  }
  return false;
}
