// Where comments and literals end.
#include "syntax/scan/lexemes.h"

#include "base/simd.h"

// The end of the comment at `at`, which is before `token`, or 0 if none is there.
static uint32_t comment_end(const Scanner *scanner, Token *token, uint32_t at) {
  Slice text = scanner->text;
  if (slice_has_at(text, at, "/*")) {
    uint32_t end = block_comment_end(text, at);
    if (end && !token->after_line_break) token->after_line_break = has_line_break(text, at, end);
    return end;
  }
  bool html = slice_has_at(text, at, "<!--") ||
              (slice_has_at(text, at, "-->") && (token->after_line_break || token->start == 0));
  bool to_line_end = slice_has_at(text, at, "//") || (html && scanner->goal != GOAL_MODULE);
  return to_line_end ? line_end(text, at) : 0;
}

void skip_to_token(const Scanner *scanner, Token *token, Offsets *pragmas) {
  Slice text = scanner->text;
  uint32_t at = token->start;
  for (uint32_t end = at; at < text.length; at = end) {
    unsigned char byte = (unsigned char)text.data[end++];
    if (is_ascii_space(byte)) {
      Lanes lanes = lanes_load(text, at);
      uint32_t spaces = lanes_bits((lanes == ' ') | lanes_between(lanes, '\t', '\r'));
      uint32_t length = (uint32_t)__builtin_ctz(~spaces);
      uint32_t breaks = lanes_bits((lanes == '\n') | (lanes == '\r'));
      token->after_line_break |= (breaks & ((1U << length) - 1)) != 0;
      end = at + length;
    } else if (byte == '/' || byte == '<' || byte == '-') {
      end = comment_end(scanner, token, at);
      if (!end) break;
      // After an inserted semicolon, the same comments are passed again.
      if (is_pragma(text, at) && pragmas && (!pragmas->count || vec_last(pragmas) < at))
        vec_push(scanner->arena, pragmas, at);
    } else if (byte >= 0x80) {
      end = at + wide_space_length(text, at);
      if (end == at) break;
      if (line_break_length(text, at)) token->after_line_break = true;
    } else {
      break;
    }
  }
  token->start = at;
}

// The end of the digits at `at`, which single underscores may separate.
static uint32_t digits_end(Slice text, uint32_t at, uint32_t base) {
  while (digit_value(slice_at(text, at)) < base) {
    at++;
    if (slice_at(text, at) == '_' && digit_value(slice_at(text, at + 1)) < base) at++;
  }
  return at;
}

static uint32_t fraction_and_exponent_end(Slice text, uint32_t at) {
  if (slice_at(text, at) == '.') at = digits_end(text, at + 1, 10);
  if ((slice_at(text, at) | 0x20) != 'e') return at;
  uint32_t digits = at + 1 + (slice_at(text, at + 1) == '+' || slice_at(text, at + 1) == '-');
  return is_digit(slice_at(text, digits)) ? digits_end(text, digits, 10) : at;
}

// `017` is octal and ends there; `019` is decimal and may go on.
static uint32_t zero_led_number_end(Slice text, uint32_t at) {
  bool octal = true;
  for (; is_digit(slice_at(text, at)); at++) octal = octal && slice_at(text, at) < '8';
  return octal ? at : fraction_and_exponent_end(text, at);
}

static uint32_t number_end(Slice text, uint32_t start) {
  bool zero = slice_at(text, start) == '0';
  unsigned char second = slice_at(text, start + 1), letter = second | 0x20;
  if (zero && (is_digit(second) || second == '_')) return zero_led_number_end(text, start);
  uint32_t base = !zero ? 10 : letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  uint32_t digits = base == 10 ? start : start + 2, end = digits_end(text, digits, base);
  if (end > digits && slice_at(text, end) == 'n') return end + 1;
  if (base == 10) return fraction_and_exponent_end(text, end);
  return end > digits ? end : start + 1;
}

void scan_number(Scanner *scanner, Token *token) {
  Lanes lanes = lanes_load(scanner->text, token->start);
  uint32_t digits = (uint32_t)__builtin_ctz(~lanes_bits(lanes_between(lanes, '0', '9')));
  uint32_t joined = lanes_bits(lanes | ascii_word_lanes(lanes) | (lanes == '.')) | 1U << LANES;
  if (!(joined >> digits & 1)) {  // a whole number, as most are
    accept_token(token, TOKEN_NUMBER, token->start + digits);
    return;
  }
  accept_token(token, TOKEN_NUMBER, number_end(scanner->text, token->start));
  uint32_t joined_end = word_end(scanner->text, token->end);
  if (joined_end > token->end) reject_token(scanner, token, joined_end, "invalid number");
}

// The first offset from `at` on that holds one of four bytes, or the end of the text.
static uint32_t find_any(Slice text, uint32_t at, const signed char bytes[4]) {
  for (; at < text.length; at += LANES) {
    Lanes lanes = lanes_load(text, at);
    uint32_t bits = lanes_bits((lanes == bytes[0]) | (lanes == bytes[1]) | (lanes == bytes[2]) |
                               (lanes == bytes[3]));
    if (bits) return at + (uint32_t)__builtin_ctz(bits);
  }
  return text.length;
}

void scan_string(Scanner *scanner, Token *token) {
  Slice text = scanner->text;
  const signed char stops[] = {(signed char)text.data[token->start], '\\', '\n', '\r'};
  uint32_t at = find_any(text, token->start + 1, stops);
  while (slice_at(text, at) == '\\') {
    at = find_any(text, at + (slice_has_at(text, at + 1, "\r\n") ? 3 : 2), stops);
  }
  if (slice_at(text, at) == (unsigned char)stops[0]) {
    accept_token(token, TOKEN_STRING, at + 1);
  } else {
    reject_token(scanner, token, token->start + 1, "unclosed string");
  }
}

void scan_template(Scanner *scanner, Token *token) {
  static const signed char stops[] = {'`', '\\', '$', '$'};
  Slice text = scanner->text;
  bool first = text.data[token->start] == '`';
  for (uint32_t at = token->start + 1; (at = find_any(text, at, stops)) < text.length;) {
    if (text.data[at] == '`') {
      accept_token(token, first ? TOKEN_TEMPLATE_STRING : TOKEN_TEMPLATE_TAIL, at + 1);
      return;
    }
    if (slice_has_at(text, at, "${")) {
      accept_token(token, first ? TOKEN_TEMPLATE_HEAD : TOKEN_TEMPLATE_MIDDLE, at + 2);
      return;
    }
    at += text.data[at] == '\\' ? 2 : 1;
  }
  if (!first) token->start = vec_last(&scanner->frames).start;
  reject_token(scanner, token, token->start + 1, "unclosed template");
}

void scan_regex(Scanner *scanner, Token *token) {
  Slice text = scanner->text;
  bool in_class = false;
  for (uint32_t at = token->start + 1; at < text.length && !line_break_length(text, at); at++) {
    char byte = text.data[at];
    if (byte == '/' && !in_class) {
      accept_token(token, TOKEN_REGEX, word_end(text, at + 1));
      return;
    }
    if (byte == '[' || byte == ']') in_class = byte == '[';
    if (byte == '\\' && !line_break_length(text, at + 1)) at++;
  }
  reject_token(scanner, token, token->start + 1, "unclosed regular expression");
}
