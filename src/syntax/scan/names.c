// Names, with their escapes and their letters beyond ASCII.
#include "letter_ranges.h"
#include "syntax/scan/lexemes.h"

static bool is_name_character(uint32_t code, bool first) {
  if (code < 0x80) return is_ascii_word_byte(code) && !(first && is_digit(code));
  size_t low = 0, high = sizeof letter_ranges / sizeof *letter_ranges;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(code < letter_ranges[middle].first ? &high : &low) = middle;
  }
  return letter_ranges[low].kind >= (first ? LETTER_ANYWHERE : LETTER_NOT_FIRST);
}

// Reads the character at `at` into `code` and returns its end. A byte that is not UTF-8 is Latin-1.
static uint32_t read_character(Slice text, uint32_t at, uint32_t *code) {
  unsigned char lead = slice_at(text, at);
  uint32_t trailing = (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
  *code = trailing ? lead & (0x3FU >> trailing) : lead;
  for (uint32_t i = 1; i <= trailing; i++) {
    if ((slice_at(text, at + i) & 0xC0) != 0x80) {
      *code = lead;
      return at + 1;
    }
    *code = *code << 6 | (slice_at(text, at + i) & 0x3F);
  }
  return at + 1 + trailing;
}

// Goes on from `token->end`, where something other than an ASCII letter may belong to the name.
static void scan_unusual_name(Scanner *scanner, Token *token) {
  Slice text = scanner->text;
  for (;;) {
    uint32_t at = token->end, code;
    bool escape = slice_at(text, at) == '\\', first = at == token->start;
    uint32_t end = escape ? read_unicode_escape(text, at, &code) : read_character(text, at, &code);
    if (end && is_name_character(code, first)) {
      token->end = end;
      if (escape) token->flags = FLAG_ESCAPED;
    } else if (escape || first) {
      token->start = at;
      reject_token(scanner, token, end ? end : at + 1,
                   escape ? "invalid escape in a name" : "unexpected character");
      return;
    } else {
      break;
    }
  }
  token->op = word_of(decode_name(scanner->arena, slice_range(text, token->start, token->end)));
}

void scan_any_name(Scanner *scanner, Token *token) {
  Slice text = scanner->text;
  uint32_t end = token->start;
  for (uint32_t length = LANES; length == LANES; end += length) {
    length = (uint32_t)__builtin_ctz(~lanes_bits(plain_word_lanes(lanes_load(text, end))));
  }
  accept_token(token, TOKEN_NAME, end);
  if (slice_at(text, end) == '\\' || slice_at(text, end) >= 0x80) {
    scan_unusual_name(scanner, token);
  } else {
    token->op = word_of(slice_range(text, token->start, end));
  }
}

void scan_private_name(Scanner *scanner, Token *token) {
  uint32_t name = token->start + 1;
  if (!starts_name(slice_at(scanner->text, name))) {
    reject_token(scanner, token, name, "`#` must be followed by a name");
    return;
  }
  token->start = name;
  scan_name(scanner, token);
  if (token->kind == TOKEN_ERROR) return;
  token->start = name - 1;
  token->kind = TOKEN_PRIVATE_NAME;
  token->op = WORD_NONE;
}
