// The scanner's parts. Each `scan_` function is given a token with its start and completes it.
#ifndef UNWAIT_SYNTAX_SCAN_LEXEMES_H
#define UNWAIT_SYNTAX_SCAN_LEXEMES_H

#include "syntax/lexical.h"
#include "syntax/scan/scanner.h"

#define TEXT_OF(number) #number
#define NUMBER_TEXT(number) TEXT_OF(number)

static inline void accept_token(Token *token, TokenKind kind, uint32_t end) {
  token->kind = kind;
  token->end = end;
}

static inline void reject_token(Scanner *scanner, Token *token, uint32_t end, const char *error) {
  accept_token(token, TOKEN_ERROR, end);
  scanner->error = error;
}

// Whether `byte`, where a token starts, starts a name.
static inline bool starts_name(unsigned char byte) {
  return (is_ascii_word_byte(byte) && !is_digit(byte)) || byte == '\\' || byte >= 0x80;
}

// Moves the start of `token` past spaces and comments, noting any line break. An unclosed comment
// counts as a token. Adds the pragmas that are new to `pragmas`, unless that is NULL.
void skip_to_token(const Scanner *scanner, Token *token, Offsets *pragmas);

// Whether `byte` may start a space or a comment.
static inline bool may_start_trivia(unsigned char byte) {
  return (signed char)byte <= ' ' || byte == '/' || byte == '<' || byte == '-';
}

// Gives `token` only its start and `after_line_break`: it is the first from `offset` on.
static inline void find_token(const Scanner *scanner, uint32_t offset, Token *token) {
  offset += slice_at(scanner->text, offset) == ' ' && offset > 0;
  *token = (Token){.start = offset};
  if (may_start_trivia(slice_at(scanner->text, offset))) skip_to_token(scanner, token, NULL);
}

// Gives a TOKEN_NAME with its Word, whatever role the word has.
void scan_any_name(Scanner *scanner, Token *token);

// The same for a name in ASCII that is shorter than LANES; false for any other. It reads LANES
// bytes.
static inline bool scan_short_name(const char *bytes, Token *token) {
  Lanes lanes = lanes_at(bytes);
  uint32_t length = (uint32_t)__builtin_ctz(~lanes_bits(plain_word_lanes(lanes)));
  uint32_t unusual = lanes_bits(lanes | (lanes == '\\')) | 1U << LANES;
  if (unusual >> length & 1) return false;
  token->op = word_in_lanes(lanes, (Slice){bytes, length});
  accept_token(token, TOKEN_NAME, token->start + length);
  return true;
}

static inline void scan_name(Scanner *scanner, Token *token) {
  bool has_room = token->start + LANES <= scanner->text.length;
  if (!has_room || !scan_short_name(scanner->text.data + token->start, token)) {
    scan_any_name(scanner, token);
  }
}

void scan_private_name(Scanner *scanner, Token *token);
void scan_number(Scanner *scanner, Token *token);
void scan_string(Scanner *scanner, Token *token);
void scan_regex(Scanner *scanner, Token *token);

// From a backquote or from the `}` that ends a substitution.
void scan_template(Scanner *scanner, Token *token);

// Gives `token`, a name or an identifier that spells a Word, the kind that the word has here.
void choose_word_role(Scanner *scanner, Token *token, const bool *valid);

// Operators, and the punctuation that starts like one.
void scan_operator(Scanner *scanner, Token *token, const bool *valid);

// The next token of a JSX tag, or the first after the text between tags.
void next_jsx_token(Scanner *scanner, Token *token, const bool *valid);

#endif
