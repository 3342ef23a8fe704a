// Chooses each token, inserts semicolons, and follows what encloses the token.
#include "syntax/scan/lexemes.h"
#include "syntax/typescript/reader.h"

// The end of the hashbang line, or 0.
static uint32_t hashbang_end(Slice text) {
  return slice_has_at(text, byte_order_mark_length(text), "#!") ? line_end(text, 0) : 0;
}

Scanner scanner_start(Arena *arena, Slice text, Goal goal) {
  Scanner scanner = {.arena = arena, .text = text, .goal = goal};
  scanner.token = (Token){.kind = TOKEN_SEMI, .end = hashbang_end(text)};
  Context context = CONTEXT_TOP_LEVEL | (goal == GOAL_SCRIPT ? 0 : CONTEXT_ASYNC);
  vec_push(arena, &scanner.frames, (Frame){.opener = TOKEN_END, .context = context});
  return scanner;
}

// An arrow's body and a field's value have no closing token: they end with what is around them.
static inline Frame *leave_open_ended_frames(Scanner *scanner) {
  Frame *frame = &vec_last(&scanner->frames);
  for (; frame->opener == TOKEN_EQ_GT || frame->opener == TOKEN_EQ; frame--)
    scanner->frames.count--;
  return frame;
}

static void scan_dot(Scanner *scanner, Token *token) {
  if (is_digit(slice_at(scanner->text, token->start + 1))) {
    scan_number(scanner, token);
  } else if (slice_has_at(scanner->text, token->start, "...")) {
    accept_token(token, TOKEN_DOT_DOT_DOT, token->start + 3);
  } else {
    accept_token(token, TOKEN_DOT, token->start + 1);
  }
}

static TokenKind brace_role(const bool *valid) {
  if (valid[TOKEN_LBRACE]) return TOKEN_LBRACE;
  return valid[TOKEN_CLASS_OPEN] ? TOKEN_CLASS_OPEN : TOKEN_OBJECT_OPEN;
}

static inline void choose_name_role(Scanner *scanner, Token *token, const bool *valid) {
  token->kind = valid[TOKEN_NAME] ? TOKEN_NAME : TOKEN_IDENTIFIER;
  if (!word_is_plain_in_javascript(token->op)) choose_word_role(scanner, token, valid);
}

static void scan_token(Scanner *scanner, Token *token, const bool *valid) {
  unsigned char byte = slice_at(scanner->text, token->start);
  token->end = token->start + 1;
  if (starts_name(byte)) {
    scan_any_name(scanner, token);
    if (token->kind == TOKEN_NAME) choose_name_role(scanner, token, valid);
    return;
  }
  switch (byte) {
    case '(':
      token->kind = valid[TOKEN_PARAMETERS_OPEN] ? TOKEN_PARAMETERS_OPEN : TOKEN_LPAREN;
      break;
    case ')': token->kind = TOKEN_RPAREN; break;
    case '[': token->kind = TOKEN_LBRACK; break;
    case ']': token->kind = TOKEN_RBRACK; break;
    case '{': token->kind = brace_role(valid); break;
    case '}':
      token->kind = TOKEN_RBRACE;
      if (leave_open_ended_frames(scanner)->opener == TOKEN_TEMPLATE_HEAD) {
        scan_template(scanner, token);
      }
      break;
    case ',': token->kind = TOKEN_COMMA; break;
    case ';': token->kind = TOKEN_SEMI; break;
    case ':': token->kind = TOKEN_COLON; break;
    case '@': token->kind = TOKEN_AT; break;
    case '.': scan_dot(scanner, token); break;
    case '#': scan_private_name(scanner, token); break;
    case '`': scan_template(scanner, token); break;
    case '"':
    case '\'': scan_string(scanner, token); break;
    default:
      if (token->start == scanner->text.length) {
        accept_token(token, TOKEN_END, token->start);
      } else if (is_digit(byte)) {
        scan_number(scanner, token);
      } else {
        scan_operator(scanner, token, valid);
      }
  }
}

static inline bool follows_restricted_word(const Scanner *scanner) {
  static const bool is_restricted[TOKEN_KIND_COUNT] = {
      [TOKEN_RETURN] = true, [TOKEN_BREAK] = true, [TOKEN_CONTINUE] = true,
      [TOKEN_THROW] = true,  [TOKEN_YIELD] = true,
  };
  return is_restricted[scanner->previous.kind];
}

// Whether the line break before `token` is one that the language forbids.
static bool breaks_restricted_line(const Scanner *scanner, const Token *token) {
  if (!follows_restricted_word(scanner)) return token->kind == TOKEN_EQ_GT;
  return token->kind != TOKEN_FOR_IN && token->kind != TOKEN_END &&
         !strchr(";,:)]}", slice_at(scanner->text, token->start));
}

// `token` cannot come next as it is. Where the rules allow, gives a semicolon in its place.
static void insert_semicolon(Scanner *scanner, Token *token, const bool *valid) {
  bool boundary =
      token->after_line_break || token->kind == TOKEN_RBRACE || token->kind == TOKEN_END;
  if (valid[TOKEN_DO_WHILE_END] || (boundary && valid[TOKEN_AUTOMATIC_SEMICOLON])) {
    TokenKind kind = valid[TOKEN_DO_WHILE_END] ? TOKEN_DO_WHILE_END : TOKEN_AUTOMATIC_SEMICOLON;
    *token = (Token){.start = scanner->resume, .end = scanner->resume, .kind = kind};
  } else if (valid[token->kind]) {
    reject_token(scanner, token, token->end, "no line break is allowed before this");
  }
}

// There is always room for one more frame.
NEVER_INLINE const Token *make_room_for_frame(Scanner *scanner) {
  if (scanner->frames.count > MAX_NESTING + 1) {
    scanner->frames.count--;
    reject_token(scanner, &scanner->token, scanner->token.end,
                 "nesting is deeper than the limit of " NUMBER_TEXT(MAX_NESTING) " levels");
  }
  vec_reserve(scanner->arena, &scanner->frames, 1);
  return &scanner->token;
}

ALWAYS_INLINE const Token *open_frame(Scanner *scanner, Token *token, Context context) {
  const Token *previous = &scanner->previous;
  bool after_async = previous->kind == TOKEN_IDENTIFIER && previous->op == WORD_ASYNC;
  Frame frame = {token->start, token->kind, after_async ? TOKEN_ASYNC : previous->kind,
                 .context = context};
  scanner->frames.items[scanner->frames.count++] = frame;
  bool is_full =
      scanner->frames.count == scanner->frames.capacity || scanner->frames.count > MAX_NESTING;
  return is_full ? make_room_for_frame(scanner) : token;
}

static inline void close_frame(Scanner *scanner) {
  scanner->closed = *leave_open_ended_frames(scanner);
  scanner->frames.count--;
}

static Context take_modifiers(Frame *frame) {
  Context modifiers = frame->modifiers;
  frame->modifiers = 0;
  return modifiers;
}

// The context inside the `{` that comes next. A static block reserves `await`.
ALWAYS_INLINE Context block_context(const Scanner *scanner) {
  if (scanner->previous.kind == TOKEN_STATIC) return CONTEXT_ASYNC;
  TokenKind previous = scanner->previous.kind;
  bool body = (previous == TOKEN_RPAREN || previous == TOKEN_ANNOTATION) &&
              scanner->closed.opener == TOKEN_PARAMETERS_OPEN;
  return body ? scanner->closed.context : vec_last(&scanner->frames).context;
}

static Context arrow_context(Scanner *scanner) {
  bool async = scanner->previous.kind == TOKEN_RPAREN && scanner->closed.before == TOKEN_ASYNC;
  return async ? CONTEXT_ASYNC : take_modifiers(&vec_last(&scanner->frames));
}

// `token` is one that the parser will take, so brackets match. Returns it.
ALWAYS_INLINE const Token *follow_frames(Scanner *scanner, Token *token, TokenKind kind) {
  Frame *frame = &vec_last(&scanner->frames);
  switch (kind) {
    case TOKEN_LPAREN:
    case TOKEN_LBRACK:
    case TOKEN_OBJECT_OPEN:
    case TOKEN_CLASS_OPEN:
    case TOKEN_TEMPLATE_HEAD:
    case TOKEN_JSX_OPEN:
    case TOKEN_QMARK: return open_frame(scanner, token, frame->context);
    case TOKEN_LBRACE: return open_frame(scanner, token, block_context(scanner));
    case TOKEN_PARAMETERS_OPEN: return open_frame(scanner, token, take_modifiers(frame));
    case TOKEN_EQ_GT: return open_frame(scanner, token, arrow_context(scanner));
    case TOKEN_EQ: return frame->opener == TOKEN_CLASS_OPEN ? open_frame(scanner, token, 0) : token;
    case TOKEN_RPAREN:
    case TOKEN_RBRACK:
    case TOKEN_RBRACE:
    case TOKEN_JSX_SLASH:
    case TOKEN_JSX_CLOSING_OPEN:
    case TOKEN_TEMPLATE_TAIL: close_frame(scanner); break;
    case TOKEN_COLON:
      if (leave_open_ended_frames(scanner)->opener == TOKEN_QMARK) close_frame(scanner);
      break;
    case TOKEN_COMMA:
    case TOKEN_SEMI:
    case TOKEN_FOR_IN:
    case TOKEN_AUTOMATIC_SEMICOLON: leave_open_ended_frames(scanner); break;
    case TOKEN_ASYNC:
    case TOKEN_ASYNC_DECLARATION_START: frame->modifiers |= CONTEXT_ASYNC; break;
    case TOKEN_IDENTIFIER:
      // Only now: before a semicolon is inserted in front of it, any `await` looks like a name.
      if (token->op == WORD_AWAIT && !token_is_escaped(token) && !scanner->await_name_end)
        scanner->await_name_end = token->end;
      break;
    case TOKEN_GENERATOR_STAR: frame->modifiers |= CONTEXT_GENERATOR; break;
    case TOKEN_AWAIT:
    case TOKEN_AWAIT_USING:
    case TOKEN_FOR_AWAIT:
      if (frame->context & CONTEXT_TOP_LEVEL) scanner->saw_top_level_await = true;
      break;
    default: break;
  }
  return token;
}

// finish_token() for a token that may be TypeScript's, or need a semicolon before it.
NEVER_INLINE const Token *finish_doubtful_token(Scanner *scanner, const bool *valid) {
  Token *token = &scanner->token;
  while (scanner->typescript &&
         (may_be_typescript(token->kind, token->op) || !valid[token->kind]) &&
         rescan_as_typescript(scanner, token, valid)) {
    scanner->resume = token->end;
    find_token(scanner, token->end, token);
    scan_token(scanner, token, valid);
  }
  if (!valid[token->kind] || (token->after_line_break && breaks_restricted_line(scanner, token))) {
    insert_semicolon(scanner, token, valid);
  }
  return valid[token->kind] ? follow_frames(scanner, token, token->kind) : token;
}

// Whether the token, which is of `kind`, can be given as it is.
ALWAYS_INLINE bool is_settled(const Scanner *scanner, const bool *valid, TokenKind kind) {
  const Token *token = &scanner->token;
  if (!valid[kind]) return false;
  if (token->after_line_break && (follows_restricted_word(scanner) || kind == TOKEN_EQ_GT))
    return false;
  if (kind == TOKEN_RPAREN) {
    const Frame *frame = &vec_last(&scanner->frames);
    return !scanner->typescript || (!frame->annotated && frame->opener != TOKEN_EQ_GT);
  }
  return !scanner->typescript || !may_be_typescript(kind, token->op);
}

// What is left to do once `scanner->token` is scanned as JavaScript.
NEVER_INLINE const Token *finish_token(Scanner *scanner, const bool *valid) {
  TokenKind kind = scanner->token.kind;
  return is_settled(scanner, valid, kind) ? follow_frames(scanner, &scanner->token, kind)
                                          : finish_doubtful_token(scanner, valid);
}

// The way that suits every token, from a place before which there are only spaces.
NEVER_INLINE const Token *next_of_any_kind(Scanner *scanner, const bool *valid) {
  Token *token = &scanner->token;
  if (may_start_trivia(slice_at(scanner->text, token->start)))
    skip_to_token(scanner, token, &scanner->pragmas);
  scan_token(scanner, token, valid);
  return finish_token(scanner, valid);
}

NEVER_INLINE const Token *next_in_jsx(Scanner *scanner, const bool *valid) {
  Token *token = &scanner->token;
  next_jsx_token(scanner, token, valid);
  return valid[token->kind] ? follow_frames(scanner, token, token->kind) : token;
}

NEVER_INLINE const Token *next_string(Scanner *scanner, const bool *valid) {
  scan_string(scanner, &scanner->token);
  return finish_token(scanner, valid);
}

NEVER_INLINE const Token *next_word(Scanner *scanner, const bool *valid) {
  choose_name_role(scanner, &scanner->token, valid);
  return finish_token(scanner, valid);
}

// finish_token() for a `kind` that is known when this is compiled, so that little of it is left.
ALWAYS_INLINE const Token *finish_as(Scanner *scanner, const bool *valid, TokenKind kind) {
  Token *token = &scanner->token;
  token->kind = kind;
  token->op = 0;
  return is_settled(scanner, valid, kind) ? follow_frames(scanner, token, kind)
                                          : finish_doubtful_token(scanner, valid);
}

// Three tokens in four are a plain name or one of a few marks. Those take a short way, which calls
// nothing and so saves no registers.
const Token *scanner_next(Scanner *scanner, const bool valid[TOKEN_KIND_COUNT]) {
  Token *token = &scanner->token;
  uint32_t at = scanner->resume = token->end;
  scanner->previous = *token;
  if (valid[TOKEN_JSX_CLOSE] | valid[TOKEN_JSX_STRING] | valid[TOKEN_JSX_CLOSING_OPEN]) {
    return next_in_jsx(scanner, valid);
  }
  *token = (Token){.start = at};
  if (!at || at + 2 * LANES + 2 > scanner->text.length) return next_of_any_kind(scanner, valid);
  const char *text = scanner->text.data;
  if (text[at] == '\n') {
    at += 1 + (uint32_t)__builtin_ctz(~lanes_bits(lanes_at(text + at + 1) == ' '));
    token->after_line_break = true;
  } else {
    at += text[at] == ' ';
  }
  token->start = at;
  token->end = at + 1;
  switch (text[at]) {
    case 'a' ... 'z':
    case 'A' ... 'Z':
    case '_':
    case '$':
      if (!scan_short_name(text + at, token)) break;
      if (token->op) return next_word(scanner, valid);
      return valid[TOKEN_NAME] ? finish_as(scanner, valid, TOKEN_NAME)
                               : finish_as(scanner, valid, TOKEN_IDENTIFIER);
    case '(':
      if (valid[TOKEN_PARAMETERS_OPEN]) break;
      return finish_as(scanner, valid, TOKEN_LPAREN);
    case ')': return finish_as(scanner, valid, TOKEN_RPAREN);
    case '[': return finish_as(scanner, valid, TOKEN_LBRACK);
    case ']': return finish_as(scanner, valid, TOKEN_RBRACK);
    case '{':
      if (!valid[TOKEN_LBRACE]) break;
      return finish_as(scanner, valid, TOKEN_LBRACE);
    case '}':
      if (!valid[TOKEN_RBRACE]) break;
      return finish_as(scanner, valid, TOKEN_RBRACE);
    case ',': return finish_as(scanner, valid, TOKEN_COMMA);
    case ';': return finish_as(scanner, valid, TOKEN_SEMI);
    case ':': return finish_as(scanner, valid, TOKEN_COLON);
    case '"':
    case '\'': return next_string(scanner, valid);
    case '.':
      if (text[at + 1] <= '9') break;
      return finish_as(scanner, valid, TOKEN_DOT);
    case '=':
      if (text[at + 1] == '=' || text[at + 1] == '>') break;
      return finish_as(scanner, valid, TOKEN_EQ);
    default: break;
  }
  return next_of_any_kind(scanner, valid);
}
