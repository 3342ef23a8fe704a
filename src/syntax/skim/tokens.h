// Coarse tokens at one level of nesting, in which a whole bracket group is one token, cut into
// statements.
#ifndef UNWAIT_SYNTAX_SKIM_TOKENS_H
#define UNWAIT_SYNTAX_SKIM_TOKENS_H

#include "syntax/spans.h"

enum {
  TOKEN_END = 0,
  TOKEN_WORD = 'a',    // a name, keyword or number
  TOKEN_STRING = '"',  // with either quote
  TOKEN_REGEX = 'r',
  // Any other kind is the token's first byte: an opening bracket, a backquote, or one byte of an
  // operator.
};

typedef struct {
  uint32_t start, end;
  uint32_t span;  // index, if it is one
  char kind;
  uint8_t traits;  // WordTraits
  bool starts_line;
} Token;

typedef Vec(Token) Tokens;

typedef struct {
  Slice source;
  const Spans *spans;
  uint32_t end;   // of the level
  uint32_t span;  // index of the next span on it
  Token next;
} TokenReader;

// Reads [start, end), whose first span, if it has any, is `span`.
TokenReader token_reader(Slice source, const Spans *spans, uint32_t start, uint32_t end,
                         uint32_t span);

// Appends the tokens of the next statement or class member; when in doubt, of several. With
// `in_braces` false the level holds no statements, and all the rest of it is appended.
void read_statement(Arena *arena, TokenReader *reader, bool in_braces, Tokens *tokens);

static inline bool token_is(Slice source, const Token *token, const char *word) {
  return token->kind == TOKEN_WORD && slice_is(slice_range(source, token->start, token->end), word);
}

// `last` is preceded by `before`, or is its own `before` at the start of a statement.
bool ends_operand(const Token *before, const Token *last);

#endif
