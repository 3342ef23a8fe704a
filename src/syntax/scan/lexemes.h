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
// counts as a token.
void skip_to_token(const Scanner *scanner, Token *token);

// Gives `token` only its start and `after_line_break`: it is the first from `offset` on.
static inline void find_token(const Scanner *scanner, uint32_t offset, Token *token) {
  offset += slice_at(scanner->text, offset) == ' ' && offset > 0;
  *token = (Token){.start = offset};
  unsigned char byte = slice_at(scanner->text, offset);
  if ((signed char)byte <= ' ' || byte == '/' || byte == '<' || byte == '-')
    skip_to_token(scanner, token);
}

// Gives a TOKEN_NAME with its Word, whatever role the word has.
void scan_name(Scanner *scanner, Token *token);
void scan_private_name(Scanner *scanner, Token *token);
void scan_number(Scanner *scanner, Token *token);
void scan_string(Scanner *scanner, Token *token);
void scan_regex(Scanner *scanner, Token *token);

// From a backquote or from the `}` that ends a substitution.
void scan_template(Scanner *scanner, Token *token);

// Gives `token`, a TOKEN_NAME, the kind that the word has here.
void choose_word_role(Scanner *scanner, Token *token, const bool *valid);

// Operators, and the punctuation that starts like one.
void scan_operator(Scanner *scanner, Token *token, const bool *valid);

// The next token of a JSX tag, or the first after the text between tags.
void next_jsx_token(Scanner *scanner, Token *token, const bool *valid);

#endif
