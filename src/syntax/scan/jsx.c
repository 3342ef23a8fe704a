// The tokens of JSX, which shares only `{`, `}` and `=` with JavaScript.
#include "syntax/scan/lexemes.h"
#include "syntax/typescript/reader.h"

// A whole `a-b`, `a:b` or `a.b.c`.
static void scan_jsx_name(Slice text, Token *token) {
  uint32_t end = word_end(text, token->start);
  while (slice_at(text, end) == '-' || slice_at(text, end) == ':' || slice_at(text, end) == '.') {
    end = word_end(text, end + 1);
  }
  accept_token(token, TOKEN_JSX_NAME, end);
}

// It has no escapes, and may span lines.
static void scan_jsx_string(Scanner *scanner, Token *token) {
  Slice text = scanner->text;
  uint32_t end = slice_find(text, token->start + 1, (Slice){text.data + token->start, 1});
  if (end < text.length) {
    accept_token(token, TOKEN_JSX_STRING, end + 1);
  } else {
    reject_token(scanner, token, token->start + 1, "unclosed string");
  }
}

// The name of the tag whose `<` or `</` ends at `offset`; empty for a fragment.
static Slice tag_name(const Scanner *scanner, uint32_t offset) {
  Token name;
  find_token(scanner, offset, &name);
  scan_jsx_name(scanner->text, &name);
  return slice_range(scanner->text, name.start, name.end);
}

static void check_closing_tag(Scanner *scanner, Token *token) {
  Slice name = tag_name(scanner, vec_last(&scanner->frames).start + 1);
  if (slice_equals(name, tag_name(scanner, token->end))) return;
  reject_token(scanner, token, token->end,
               arena_printf(scanner->arena, "expected the closing tag `</%.*s>`", SLICE_ARG(name)));
}

static void scan_jsx_open(Scanner *scanner, Token *token) {
  Token next;
  find_token(scanner, token->start + 1, &next);
  bool closing = slice_at(scanner->text, next.start) == '/';
  accept_token(token, closing ? TOKEN_JSX_CLOSING_OPEN : TOKEN_JSX_OPEN,
               (closing ? next.start : token->start) + 1);
  if (closing) check_closing_tag(scanner, token);
}

static Token skip_jsx_text(const Scanner *scanner) {
  Slice text = scanner->text;
  uint32_t at = scanner->previous.end;
  while (at < text.length && text.data[at] != '<' && text.data[at] != '{') at++;
  return (Token){.start = at};
}

void next_jsx_token(Scanner *scanner, Token *token, const bool *valid) {
  Slice text = scanner->text;
  if (valid[TOKEN_JSX_CLOSING_OPEN]) {
    *token = skip_jsx_text(scanner);
  } else {
    find_token(scanner, scanner->previous.end, token);
    bool has_type_arguments = slice_at(text, token->start) == '<' && !valid[TOKEN_JSX_OPEN];
    if (has_type_arguments && scanner->typescript) skip_jsx_type_arguments(scanner, token);
    if (token->kind == TOKEN_ERROR) return;
  }
  unsigned char byte = slice_at(text, token->start);
  switch (byte) {
    case '<': scan_jsx_open(scanner, token); break;
    case '>': accept_token(token, TOKEN_JSX_CLOSE, token->start + 1); break;
    case '/': accept_token(token, TOKEN_JSX_SLASH, token->start + 1); break;
    case '=': accept_token(token, TOKEN_EQ, token->start + 1); break;
    case '{': accept_token(token, TOKEN_LBRACE, token->start + 1); break;
    case '"':
    case '\'': scan_jsx_string(scanner, token); break;
    default:
      if (token->start == text.length) {
        accept_token(token, TOKEN_END, token->start);
      } else if (starts_name(byte) && byte != '\\') {
        scan_jsx_name(text, token);
      } else {
        reject_token(scanner, token, token->start + 1, "unexpected character in a JSX tag");
      }
  }
}
