#include "syntax/literals.h"

#include <math.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "syntax/lexical.h"

uint32_t read_code_point(Slice text, uint32_t *at) {
  uint32_t lead = slice_at(text, (*at)++);
  if (lead < 0xC2 || lead > 0xF4) return lead;
  uint32_t trailing = 1 + (lead >= 0xE0) + (lead >= 0xF0), code = lead & (0x3F >> trailing);
  for (uint32_t i = 0; i < trailing; i++) {
    unsigned char byte = slice_at(text, *at + i);
    if ((byte & 0xC0) != 0x80) return lead;
    code = code << 6 | (byte & 0x3F);
  }
  if (code > 0x10FFFF) return lead;
  *at += trailing;
  return code;
}

uint32_t module_token_end(Slice text, uint32_t at) {
  char first = text.data[at];
  uint32_t end = word_end(text, at);
  if (first != '"' && first != '\'') return end > at ? end : at + 1;
  for (end = at + 1; text.data[end] != first;) end += 1 + (text.data[end] == '\\');
  return end + 1;
}

bool has_astral_character(Slice text) {
  for (uint32_t at = 0; at < text.length;) {
    if (slice_at(text, at) < 0xF0)
      at++;
    else if (read_code_point(text, &at) > 0xFFFF)
      return true;
  }
  return false;
}

void text_add_code_point(Arena *arena, Text *text, uint32_t code) {
  if (code >> 10 == 0xDC00 >> 10 && text->count >= 3) {
    uint32_t at = text->count - 3, high = read_code_point((Slice){text->items, text->count}, &at);
    if (high >> 10 == 0xD800 >> 10) {
      text->count -= 3;
      code = 0x10000 + ((high & 0x3FF) << 10 | (code & 0x3FF));
    }
  }
  vec_reserve(arena, text, 4);
  text->count = (uint32_t)(write_utf8(text->items + text->count, code) - text->items);
}

// Reads the escape whose backslash is at `*at`, which must not be before a line break.
static uint32_t read_escape(Slice text, uint32_t *at) {
  static const char letters[] = "bfnrtv", meanings[] = "\b\f\n\r\t\v";
  uint32_t code = 0, end = read_unicode_escape(text, *at, &code);
  if (end) {
    *at = end;
    return code;
  }
  unsigned char letter = slice_at(text, ++*at);
  if (letter == 'x') {
    *at += 3;
    return digit_value(slice_at(text, *at - 2)) * 16 + digit_value(slice_at(text, *at - 1));
  }
  if (digit_value(letter) < 8) {
    end = *at + (letter < '4' ? 3 : 2);
    for (code = 0; *at < end && digit_value(slice_at(text, *at)) < 8; ++*at)
      code = code * 8 + digit_value(text.data[*at]);
    return code;
  }
  const char *named = letter ? strchr(letters, letter) : NULL;
  code = read_code_point(text, at);
  return named ? (uint32_t)meanings[named - letters] : code;
}

Slice cooked_value(Arena *arena, Slice contents) {
  if (!memchr(contents.data, '\\', contents.length) &&
      !memchr(contents.data, '\r', contents.length))
    return contents;
  Text text = {0};
  for (uint32_t at = 0; at < contents.length;) {
    if (contents.data[at] == '\r') {
      vec_push(arena, &text, '\n');
      at += line_break_length(contents, at);
    } else if (contents.data[at] != '\\') {
      vec_push(arena, &text, contents.data[at]);
      at++;
    } else if (line_break_length(contents, at + 1)) {
      at += 1 + line_break_length(contents, at + 1);
    } else {
      text_add_code_point(arena, &text, read_escape(contents, &at));
    }
  }
  return text_finish_slice(arena, &text);
}

// Rounds once, as the language does, however many digits there are.
static double power_of_two_value(Slice digits, uint32_t bits) {
  uint64_t leading = 0;
  double scale = 1;
  for (uint32_t i = 0; i < digits.length; i++) {
    if (digits.data[i] == '_') continue;
    uint32_t digit = digit_value(digits.data[i]);
    if (leading >> (64 - bits)) {
      leading |= digit != 0;
      scale *= 1U << bits;
    } else {
      leading = leading << bits | digit;
    }
  }
  return (double)leading * scale;
}

double number_value(Arena *arena, Slice literal) {
  if (literal.data[0] == '0' && literal.length > 1) {
    unsigned char base = slice_at(literal, 1) | 0x20;
    uint32_t bits = base == 'x' ? 4 : base == 'o' ? 3 : base == 'b', octal = 1;
    if (bits) return power_of_two_value(slice_range(literal, 2, literal.length), bits);
    while (digit_value(slice_at(literal, octal)) < 8) octal++;
    if (octal == literal.length) return power_of_two_value(literal, 3);
  }
  // Without a decimal point, so that the locale has no say.
  Text digits = {0};
  long exponent = 0;
  uint32_t at = 0;
  for (bool in_fraction = false; at < literal.length && (literal.data[at] | 0x20) != 'e'; at++) {
    in_fraction |= literal.data[at] == '.';
    if (!is_digit(literal.data[at])) continue;
    vec_push(arena, &digits, literal.data[at]);
    exponent -= in_fraction;
  }
  long written = 0;
  for (uint32_t i = at; i < literal.length && written < INT32_MAX / 10; i++) {
    if (is_digit(literal.data[i])) written = written * 10 + digit_value(literal.data[i]);
  }
  exponent += slice_at(literal, at + 1) == '-' ? -written : written;
  return strtod(arena_printf(arena, "%se%ld", text_finish(arena, &digits), exponent), NULL);
}

// As `String(value)` gives it, for a value that is not negative.
static Slice number_text(Arena *arena, double value) {
  enum { LONGEST_PLAIN = 21, MOST_LEADING_ZEROS = 5 };
  if (isinf(value)) return slice_of("Infinity");
  if (value < 1e15 && value == (double)(uint64_t)value)
    return slice_of(arena_printf(arena, "%.0f", value));
  const char *shortest;
  int precision = 0;
  do {
    shortest = arena_printf(arena, "%.*e", precision++, value);
  } while (strtod(shortest, NULL) != value);
  const char *e = strchr(shortest, 'e'), *zeros = "000000000000000000000";
  const char *digits = arena_printf(arena, "%c%.*s", shortest[0], precision - 1, e - precision + 1);
  int point = (int)strtol(e + 1, NULL, 10) + 1;
  if (point > LONGEST_PLAIN || point < -MOST_LEADING_ZEROS) {
    return slice_of(
        arena_printf(arena, "%c%s%se%+d", digits[0], digits[1] ? "." : "", digits + 1, point - 1));
  }
  return slice_of(point <= 0 ? arena_printf(arena, "0.%.*s%s", -point, zeros, digits)
                  : point >= precision
                      ? arena_printf(arena, "%s%.*s", digits, point - precision, zeros)
                      : arena_printf(arena, "%.*s.%s", point, digits, digits + point));
}

Slice bigint_digits(Arena *arena, Slice literal) {
  unsigned char letter = slice_at(literal, 1) | 0x20;
  uint32_t base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  Text digits = {0};
  for (uint32_t at = base == 10 ? 0 : 2; at < literal.length - 1; at++) {
    if (literal.data[at] == '_') continue;
    if (base == 10) {
      vec_push(arena, &digits, literal.data[at]);
      continue;
    }
    // The digits are kept in reverse until the end.
    uint32_t carry = digit_value(literal.data[at]);
    for (uint32_t i = 0; i < digits.count || carry || !i; i++, carry /= 10) {
      if (i == digits.count) vec_push(arena, &digits, '0');
      carry += digit_value(digits.items[i]) * base;
      digits.items[i] = (char)('0' + carry % 10);
    }
  }
  for (uint32_t i = 0; base != 10 && i < digits.count / 2; i++) {
    char digit = digits.items[i];
    digits.items[i] = digits.items[digits.count - 1 - i];
    digits.items[digits.count - 1 - i] = digit;
  }
  return text_finish_slice(arena, &digits);
}

Slice key_name(Arena *arena, Slice source, const Node *key) {
  Slice text = node_text(source, key);
  if (key->kind == NODE_STRING) return cooked_value(arena, slice_range(text, 1, text.length - 1));
  if (key->kind != NODE_NUMBER) return node_name(arena, source, key);
  return slice_ends_with(text, "n") ? bigint_digits(arena, text)
                                    : number_text(arena, number_value(arena, text));
}

static int compare_with_erasure(const void *offset, const void *item) {
  const Erasure *erasure = item;
  uint32_t at = *(const uint32_t *)offset;
  return (at >= erasure->end) - (at < erasure->start);
}

uint32_t token_after(const Unit *unit, const Node *node) {
  uint32_t at = skip_trivia(unit->source, node->end);
  while (unit->erased.count) {
    const Erasure *erasure =
        bsearch(&at, unit->erased.items, unit->erased.count, sizeof *erasure, compare_with_erasure);
    if (!erasure) break;
    at = skip_trivia(unit->source, erasure->end);
  }
  return at;
}

Slice template_part(const Unit *unit, const Node *template, uint32_t index) {
  Slice source = unit->source;
  uint32_t start = 1 + (index ? token_after(unit, template->child[index - 1]) : template->start);
  uint32_t end = start;
  while (source.data[end] != '`' && !slice_has_at(source, end, "${"))
    end += source.data[end] == '\\' ? 2 : 1;
  return slice_range(source, start, end);
}

const char *fault_in_escape(Slice text, uint32_t at, bool allows_octal) {
  unsigned char letter = slice_at(text, at + 1), next = slice_at(text, at + 2);
  uint32_t code;
  if (letter == 'u' && !read_unicode_escape(text, at, &code)) return "invalid Unicode escape";
  if (letter == 'x' && (digit_value(next) > 15 || digit_value(slice_at(text, at + 3)) > 15)) {
    return "`\\x` must be followed by two hexadecimal digits";
  }
  bool octal = is_digit(letter) && (letter != '0' || is_digit(next));
  return octal && !allows_octal ? "strict code and templates cannot escape a digit" : NULL;
}

bool has_invalid_escape(Slice part) {
  for (uint32_t at = 0; at < part.length; at++) {
    if (part.data[at] == '\\' && fault_in_escape(part, at++, false)) return true;
  }
  return false;
}
