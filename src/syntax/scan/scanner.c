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
static Frame *leave_open_ended_frames(Scanner *scanner) {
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

static void scan_token(Scanner *scanner, Token *token, const bool *valid) {
  unsigned char byte = slice_at(scanner->text, token->start);
  token->end = token->start + 1;
  if (starts_name(byte)) {
    scan_name(scanner, token);
    if (token->kind == TOKEN_NAME) choose_word_role(scanner, token, valid);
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

// Whether the line break before `token` is one that the language forbids.
static bool breaks_restricted_line(const Scanner *scanner, const Token *token) {
  switch (scanner->previous.kind) {
    case TOKEN_RETURN:
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
    case TOKEN_THROW:
    case TOKEN_YIELD:
      return token->kind != TOKEN_FOR_IN && token->kind != TOKEN_END &&
             !strchr(";,:)]}", slice_at(scanner->text, token->start));
    default: return token->kind == TOKEN_EQ_GT;
  }
}

// `token` cannot come next as it is. Where the rules allow, gives a semicolon in its place.
static void insert_semicolon(Scanner *scanner, Token *token, const bool *valid) {
  bool boundary =
      token->after_line_break || token->kind == TOKEN_RBRACE || token->kind == TOKEN_END;
  if (valid[TOKEN_DO_WHILE_END] || (boundary && valid[TOKEN_AUTOMATIC_SEMICOLON])) {
    TokenKind kind = valid[TOKEN_DO_WHILE_END] ? TOKEN_DO_WHILE_END : TOKEN_AUTOMATIC_SEMICOLON;
    *token = (Token){scanner->resume, scanner->resume, .kind = kind};
  } else if (valid[token->kind]) {
    reject_token(scanner, token, token->end, "no line break is allowed before this");
  }
}

static void next_javascript_token(Scanner *scanner, Token *token, const bool *valid) {
  for (;; scanner->resume = token->end) {
    find_token(scanner, scanner->resume, token);
    scan_token(scanner, token, valid);
    if (!scanner->typescript || !rescan_as_typescript(scanner, token, valid)) break;
  }
  if (!valid[token->kind] || (token->after_line_break && breaks_restricted_line(scanner, token))) {
    insert_semicolon(scanner, token, valid);
  }
}

static void open_frame(Scanner *scanner, Token *token, Context context) {
  if (scanner->frames.count > MAX_NESTING) {
    reject_token(scanner, token, token->end,
                 "nesting is deeper than the limit of " NUMBER_TEXT(MAX_NESTING) " levels");
    return;
  }
  const Token *previous = &scanner->previous;
  bool after_async = previous->kind == TOKEN_IDENTIFIER && previous->op == WORD_ASYNC;
  Frame frame = {token->start, token->kind, after_async ? TOKEN_ASYNC : previous->kind,
                 .context = context};
  vec_push(scanner->arena, &scanner->frames, frame);
}

static void close_frame(Scanner *scanner) {
  scanner->closed = *leave_open_ended_frames(scanner);
  scanner->frames.count--;
}

static Context take_modifiers(Frame *frame) {
  Context modifiers = frame->modifiers;
  frame->modifiers = 0;
  return modifiers;
}

// The context inside the `{` that comes next. A static block reserves `await`.
static Context block_context(const Scanner *scanner) {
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

// `token` is one that the parser will take, so brackets match.
static void follow_frames(Scanner *scanner, Token *token) {
  Frame *frame = &vec_last(&scanner->frames);
  switch (token->kind) {
    case TOKEN_LPAREN:
    case TOKEN_LBRACK:
    case TOKEN_OBJECT_OPEN:
    case TOKEN_CLASS_OPEN:
    case TOKEN_TEMPLATE_HEAD:
    case TOKEN_JSX_OPEN:
    case TOKEN_QMARK: open_frame(scanner, token, frame->context); break;
    case TOKEN_LBRACE: open_frame(scanner, token, block_context(scanner)); break;
    case TOKEN_PARAMETERS_OPEN: open_frame(scanner, token, take_modifiers(frame)); break;
    case TOKEN_EQ_GT: open_frame(scanner, token, arrow_context(scanner)); break;
    case TOKEN_EQ:
      if (frame->opener == TOKEN_CLASS_OPEN) open_frame(scanner, token, 0);
      break;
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
    case TOKEN_GENERATOR_STAR: frame->modifiers |= CONTEXT_GENERATOR; break;
    case TOKEN_AWAIT:
    case TOKEN_AWAIT_USING:
    case TOKEN_FOR_AWAIT:
      if (frame->context & CONTEXT_TOP_LEVEL) scanner->saw_top_level_await = true;
      break;
    default: break;
  }
}

const Token *scanner_next(Scanner *scanner, const bool valid[TOKEN_KIND_COUNT]) {
  Token *token = &scanner->token;
  scanner->previous = *token;
  scanner->resume = token->end;
  if (valid[TOKEN_JSX_CLOSE] | valid[TOKEN_JSX_STRING] | valid[TOKEN_JSX_CLOSING_OPEN]) {
    next_jsx_token(scanner, token, valid);
  } else {
    next_javascript_token(scanner, token, valid);
  }
  if (valid[token->kind]) follow_frames(scanner, token);
  return token;
}
