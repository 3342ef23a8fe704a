#include "syntax/parse_errors.h"

#include "syntax/lexical.h"

enum { LONGEST_QUOTE = 24 };

// Where the parser stopped.
typedef struct {
  const Scanner *scanner;
  Token token;
  const bool *valid;
} Stop;

static Slice token_text(const Scanner *scanner, Token token) {
  return slice_range(scanner->text, token.start, token.end);
}

// Whether `text` is among the space-separated `words`.
static bool is_one_of(Slice text, const char *words) {
  return text.length && has_word(slice_of(words), text);
}

static const Frame *innermost_bracket(const Scanner *scanner) {
  const Frame *frame = &vec_last(&scanner->frames);
  while (frame->opener == TOKEN_EQ_GT || frame->opener == TOKEN_EQ) frame--;
  return frame;
}

// `a: T` and `a?: T` where a name is declared, and `(a): T`.
static bool is_type_annotation(Stop stop) {
  const Scanner *scanner = stop.scanner;
  TokenKind previous = scanner->previous.kind, opener = innermost_bracket(scanner)->opener;
  if (stop.token.kind == TOKEN_QMARK) return opener == TOKEN_CLASS_OPEN && previous == TOKEN_NAME;
  if (stop.token.kind != TOKEN_COLON) return false;
  if (previous == TOKEN_QMARK || previous == TOKEN_RPAREN) return true;
  bool declared = stop.valid[TOKEN_EQ] && !stop.valid[TOKEN_DOT];
  bool parameter =
      stop.valid[TOKEN_EQ] && (opener == TOKEN_PARAMETERS_OPEN || opener == TOKEN_LPAREN);
  return declared || parameter || innermost_bracket(scanner)->before == TOKEN_CATCH;
}

// `Map<K, V>` stops at the `>`, `<T,>(a) => a` at the comma.
static bool ends_type_arguments(Stop stop) {
  unsigned char byte = slice_at(stop.scanner->text, stop.token.start);
  if (stop.valid[TOKEN_JSX_CLOSE])
    return byte == ',' && stop.scanner->previous.kind == TOKEN_JSX_NAME;
  return byte == '>' && stop.token.start == stop.scanner->previous.end &&
         stop.scanner->previous.kind == TOKEN_IDENTIFIER;
}

static bool looks_like_typescript(Stop stop) {
  const Scanner *scanner = stop.scanner;
  Slice text = token_text(scanner, stop.token), before = token_text(scanner, scanner->previous);
  bool after_operand = stop.valid[TOKEN_DOT] && stop.valid[TOKEN_MULTIPLICATIVE];
  bool word = is_ascii_word_byte(slice_at(text, 0));
  if (slice_is(text, "<")) return stop.valid[TOKEN_PARAMETERS_OPEN] || stop.valid[TOKEN_CLASS_OPEN];
  if (slice_is(text, "!")) return after_operand || scanner->previous.kind == TOKEN_NAME;
  if (is_one_of(before,
                "interface type declare namespace module abstract private public protected "
                "readonly override") &&
      (word || slice_is(text, "{"))) {
    return true;
  }
  if (is_one_of(text, "as satisfies")) return after_operand;
  if (is_one_of(text, "interface type declare namespace abstract"))
    return slice_is(before, "export");
  return is_one_of(text, "enum implements") || is_type_annotation(stop) ||
         ends_type_arguments(stop);
}

static const char *describe(const Scanner *scanner, Token token) {
  switch (token.kind) {
    case TOKEN_END: return "end of file";
    case TOKEN_STRING:
    case TOKEN_JSX_STRING: return "string";
    case TOKEN_REGEX: return "regular expression";
    case TOKEN_TEMPLATE_STRING:
    case TOKEN_TEMPLATE_HEAD: return "template";
    case TOKEN_TEMPLATE_MIDDLE:
    case TOKEN_TEMPLATE_TAIL: return "`}`";
    default: break;
  }
  Slice text = token_text(scanner, token);
  if (text.length > LONGEST_QUOTE) return token.kind == TOKEN_NUMBER ? "number" : "name";
  return arena_printf(scanner->arena, "`%.*s`", SLICE_ARG(text));
}

const char *describe_unexpected(const Scanner *scanner, Token token, const char *expected) {
  const char *found = describe(scanner, token);
  return expected ? arena_printf(scanner->arena, "unexpected %s, expected %s", found, expected)
                  : arena_printf(scanner->arena, "unexpected %s", found);
}

// Of the tokens that would end what is open, the one to suggest; or NULL.
static const char *suggest_closer(Stop stop) {
  const bool *valid = stop.valid;
  if (valid[TOKEN_IDENTIFIER] || valid[TOKEN_NAME]) return NULL;
  if (valid[TOKEN_AUTOMATIC_SEMICOLON]) return "`;`";
  if (valid[TOKEN_RPAREN]) return valid[TOKEN_COMMA] ? "`,` or `)`" : "`)`";
  if (valid[TOKEN_RBRACK]) return valid[TOKEN_COMMA] ? "`,` or `]`" : "`]`";
  if (valid[TOKEN_TEMPLATE_TAIL]) return "`}`";
  if (valid[TOKEN_RBRACE] && valid[TOKEN_COMMA]) return "`,` or `}`";
  if (valid[TOKEN_COLON]) return "`:`";
  if (valid[TOKEN_STAR] || valid[TOKEN_JSX_CLOSE]) return NULL;
  if (valid[TOKEN_LBRACE] || valid[TOKEN_CLASS_OPEN]) return "`{`";
  return valid[TOKEN_SEMI] ? "`;`" : NULL;
}

static const char *suggest(Stop stop) {
  if (stop.valid[TOKEN_REGEX]) return stop.valid[TOKEN_VAR] ? NULL : "an expression";
  if (stop.valid[TOKEN_IDENTIFIER] || stop.valid[TOKEN_NAME]) {
    return word_is_reserved(word_of(token_text(stop.scanner, stop.token))) ? "a name" : NULL;
  }
  return suggest_closer(stop);
}

static SyntaxError unclosed(const Scanner *scanner, const Frame *frame) {
  SyntaxError error = {frame->start, frame->start + 1, "unclosed template", NULL};
  if (frame->opener == TOKEN_JSX_OPEN) {
    error.message = "unclosed JSX element";
    error.help = scanner->typescript ? "close it; or, if this is a cast, write it with `as`"
                                     : "close it; or, if this is TypeScript, name the file .ts";
  } else if (frame->opener != TOKEN_TEMPLATE_HEAD) {
    error.message = arena_printf(scanner->arena, "unclosed `%c`", scanner->text.data[frame->start]);
  }
  return error;
}

// The scanner takes a misplaced `await` for an operator only before a word, a number or a string.
static bool follows_misplaced_await(Stop stop) {
  const Token *previous = &stop.scanner->previous;
  return previous->kind == TOKEN_IDENTIFIER && previous->op == WORD_AWAIT &&
         !token_is_escaped(previous) && stop.valid[TOKEN_DOT] &&
         !(vec_last(&stop.scanner->frames).context & CONTEXT_ASYNC) &&
         strchr("{!~", slice_at(stop.scanner->text, stop.token.start));
}

SyntaxError explain_unexpected(const Scanner *scanner, Token token, const bool *valid) {
  Stop stop = {scanner, token, valid};
  const Frame *bracket = innermost_bracket(scanner);
  const char *help = !scanner->typescript && looks_like_typescript(stop) ? TYPESCRIPT_HELP : NULL;
  if (token.kind == TOKEN_ERROR) return (SyntaxError){token.start, token.end, scanner->error, help};
  if (token.kind == TOKEN_END && bracket->opener != TOKEN_END && bracket->opener != TOKEN_QMARK) {
    return unclosed(scanner, bracket);
  }
  if (token.kind != TOKEN_END && follows_misplaced_await(stop)) {
    return (SyntaxError){scanner->previous.start, scanner->previous.end,
                         "`await` inside a function that is not async",
                         "mark the function `async`"};
  }
  return (SyntaxError){token.start, token.end, describe_unexpected(scanner, token, suggest(stop)),
                       help};
}
