#include "syntax/skim/tokens.h"

#include "syntax/lexical.h"
#include "syntax/skim/keywords.h"

static char span_token_kind(char first) {
  if (first == '/') return TOKEN_REGEX;
  return first == '\'' ? (char)TOKEN_STRING : first;
}

static inline uint32_t next_span_start(const TokenReader *reader) {
  return reader->span < reader->spans->count ? reader->spans->items[reader->span].start
                                             : UINT32_MAX;
}

static inline Token token_at(const TokenReader *reader, uint32_t at, bool after_dot) {
  unsigned char byte = (unsigned char)reader->source.data[at];
  if (!is_ascii_word_byte(byte) && byte < 0x80 && byte != '#' && byte != '\\') {
    return (Token){at, at + 1, .kind = (char)(byte ? byte : '?')};  // a NUL is not TOKEN_END
  }
  uint32_t end = word_end(reader->source, at + 1);
  unsigned traits = after_dot ? 0 : word_traits(slice_range(reader->source, at, end));
  return (Token){at, end, .kind = TOKEN_WORD, .traits = (uint8_t)traits};
}

// A line break inside a comment goes unnoticed, which at worst joins two statements.
static inline void advance(TokenReader *reader) {
  Slice source = reader->source;
  uint32_t at = reader->next.end;
  bool after_dot = reader->next.kind == '.' && (at < 2 || source.data[at - 2] != '.');
  bool starts_line = false;
  for (;;) {
    for (; at < reader->end && is_ascii_space((unsigned char)source.data[at]); at++) {
      starts_line |= source.data[at] == '\n';
    }
    if (at >= reader->end) {
      reader->next = (Token){reader->end, reader->end, .kind = TOKEN_END};
    } else if (at == next_span_start(reader)) {
      const Span *span = &reader->spans->items[reader->span];
      reader->next = (Token){at, span->end, reader->span, .kind = span_token_kind(source.data[at])};
      reader->span = span->after;
      at = span->end;
      if (span_is_comment(source, span)) continue;
    } else if (source.data[at] & 0x80 && wide_space_length(source, at)) {
      at += wide_space_length(source, at);
      continue;
    } else {
      reader->next = token_at(reader, at, after_dot);
    }
    reader->next.starts_line = starts_line;
    return;
  }
}

TokenReader token_reader(Slice source, const Spans *spans, uint32_t start, uint32_t end,
                         uint32_t span) {
  TokenReader reader = {source, spans, end, span, .next = {.start = start, .end = start}};
  advance(&reader);
  return reader;
}

bool ends_operand(const Token *before, const Token *last) {
  switch (last->kind) {
    case TOKEN_WORD: return !(last->traits & WORD_UNFINISHED);
    case '(': return !(before->traits & WORD_HEADER);
    case '[':
    case '`':
    case TOKEN_STRING:
    case TOKEN_REGEX: return true;
    default: return false;
  }
}

typedef struct {
  bool has_do;
  bool has_decorator;
} StatementFacts;

static bool statement_ends(const TokenReader *reader, const Token *before, const Token *last,
                           StatementFacts facts) {
  const Token *next = &reader->next;
  bool at_gap = last->kind == '{' ||
                (next->starts_line && !facts.has_decorator && ends_operand(before, last));
  if (last->kind != ';' && !(at_gap && (next->kind == TOKEN_WORD || next->kind == '@'))) {
    return false;
  }
  return !(next->traits & WORD_CONTINUES) &&
         !(facts.has_do && token_is(reader->source, next, "while"));
}

void read_statement(Arena *arena, TokenReader *reader, bool in_braces, Tokens *tokens) {
  StatementFacts facts = {0};
  for (uint32_t first = tokens->count; reader->next.kind != TOKEN_END;) {
    vec_push(arena, tokens, reader->next);
    advance(reader);
    if (!in_braces) continue;
    const Token *last = &vec_last(tokens), *before = tokens->count - first > 1 ? last - 1 : last;
    facts.has_do |= last->traits && token_is(reader->source, last, "do");
    facts.has_decorator |= last->kind == '@';
    if (statement_ends(reader, before, last, facts)) return;
  }
}
