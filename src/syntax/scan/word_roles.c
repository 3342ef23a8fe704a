// Whether a word is a keyword, a modifier or a name. Most of those that can be either are settled
// by the token after them.
#include "syntax/scan/lexemes.h"

typedef struct {
  uint8_t kind, op;
} Keyword;

static const Keyword keywords[WORD_COUNT] = {
    [WORD_BREAK] = {TOKEN_BREAK, OP_NONE},
    [WORD_CASE] = {TOKEN_CASE, OP_NONE},
    [WORD_CATCH] = {TOKEN_CATCH, OP_NONE},
    [WORD_CLASS] = {TOKEN_CLASS, OP_NONE},
    [WORD_CONST] = {TOKEN_CONST, OP_NONE},
    [WORD_CONTINUE] = {TOKEN_CONTINUE, OP_NONE},
    [WORD_DEBUGGER] = {TOKEN_DEBUGGER, OP_NONE},
    [WORD_DEFAULT] = {TOKEN_DEFAULT, OP_NONE},
    [WORD_DELETE] = {TOKEN_UNARY_OPERATOR, OP_DELETE},
    [WORD_DO] = {TOKEN_DO, OP_NONE},
    [WORD_ELSE] = {TOKEN_ELSE, OP_NONE},
    [WORD_ENUM] = {TOKEN_NAME, WORD_ENUM},
    [WORD_EXPORT] = {TOKEN_EXPORT, OP_NONE},
    [WORD_EXTENDS] = {TOKEN_EXTENDS, OP_NONE},
    [WORD_FALSE] = {TOKEN_CONSTANT, OP_NONE},
    [WORD_FINALLY] = {TOKEN_FINALLY, OP_NONE},
    [WORD_FOR] = {TOKEN_FOR, OP_NONE},
    [WORD_FUNCTION] = {TOKEN_FUNCTION, OP_NONE},
    [WORD_IF] = {TOKEN_IF, OP_NONE},
    [WORD_IMPORT] = {TOKEN_IMPORT, OP_NONE},
    [WORD_IN] = {TOKEN_IN, OP_IN},
    [WORD_INSTANCEOF] = {TOKEN_RELATIONAL, OP_INSTANCEOF},
    [WORD_NEW] = {TOKEN_NEW, OP_NONE},
    [WORD_NULL] = {TOKEN_CONSTANT, OP_NONE},
    [WORD_RETURN] = {TOKEN_RETURN, OP_NONE},
    [WORD_SUPER] = {TOKEN_SUPER, OP_NONE},
    [WORD_SWITCH] = {TOKEN_SWITCH, OP_NONE},
    [WORD_THIS] = {TOKEN_THIS, OP_NONE},
    [WORD_THROW] = {TOKEN_THROW, OP_NONE},
    [WORD_TRUE] = {TOKEN_CONSTANT, OP_NONE},
    [WORD_TRY] = {TOKEN_TRY, OP_NONE},
    [WORD_TYPEOF] = {TOKEN_UNARY_OPERATOR, OP_TYPEOF},
    [WORD_VAR] = {TOKEN_VAR, OP_NONE},
    [WORD_VOID] = {TOKEN_UNARY_OPERATOR, OP_VOID},
    [WORD_WHILE] = {TOKEN_WHILE, OP_NONE},
    [WORD_WITH] = {TOKEN_WITH, OP_NONE},
};

// The token after `token`, scanned only if it is a name; any other is a TOKEN_END.
static Token peek(Scanner *scanner, const Token *token) {
  Token next;
  find_token(scanner, token->end, &next);
  accept_token(&next, TOKEN_END, next.start);
  if (starts_name(slice_at(scanner->text, next.start))) scan_name(scanner, &next);
  return next;
}

static bool starts_with_any(const Scanner *scanner, const Token *token, const char *bytes) {
  unsigned char byte = slice_at(scanner->text, token->start);
  return byte && strchr(bytes, byte);
}

static bool is_word(const Token *token, Word word) {
  return token->kind == TOKEN_NAME && token->op == word && !token_is_escaped(token);
}

static bool can_name_variable(const Token *token) {
  return token->kind == TOKEN_NAME && !word_is_reserved(token->op);
}

static bool starts_key(const Scanner *scanner, const Token *token) {
  return token->kind == TOKEN_NAME || starts_with_any(scanner, token, "\"'[#.0123456789");
}

static TokenKind modifier_role(Scanner *scanner, const Token *token, const bool *valid) {
  TokenKind kind;
  switch (token->op) {
    case WORD_GET: kind = TOKEN_GET; break;
    case WORD_SET: kind = TOKEN_SET; break;
    case WORD_STATIC: kind = TOKEN_STATIC; break;
    case WORD_ASYNC: kind = TOKEN_ASYNC; break;
    case WORD_ACCESSOR: kind = TOKEN_ACCESSOR; break;
    case WORD_DEFER:
    case WORD_SOURCE: return valid[TOKEN_IMPORT_PHASE] ? TOKEN_IMPORT_PHASE : TOKEN_NAME;
    default: return TOKEN_NAME;
  }
  if (!valid[kind]) return TOKEN_NAME;
  Token next = peek(scanner, token);
  if (next.after_line_break && (kind == TOKEN_ASYNC || kind == TOKEN_ACCESSOR)) return TOKEN_NAME;
  const char *others = kind == TOKEN_STATIC ? "*{" : kind == TOKEN_ASYNC ? "*" : "";
  return starts_key(scanner, &next) || starts_with_any(scanner, &next, others) ? kind : TOKEN_NAME;
}

// Before `(` it is a name, since `async (a)` may yet be a call.
static TokenKind async_role(Scanner *scanner, const Token *token, const bool *valid) {
  if (!valid[TOKEN_ASYNC] && !valid[TOKEN_ASYNC_DECLARATION_START]) return TOKEN_IDENTIFIER;
  Token next = peek(scanner, token);
  if (next.after_line_break) return TOKEN_IDENTIFIER;
  if (is_word(&next, WORD_FUNCTION)) {
    return valid[TOKEN_ASYNC_DECLARATION_START] ? TOKEN_ASYNC_DECLARATION_START : TOKEN_ASYNC;
  }
  bool arrow =
      can_name_variable(&next) && slice_has_at(scanner->text, peek(scanner, &next).start, "=>");
  return arrow ? TOKEN_ASYNC : TOKEN_IDENTIFIER;
}

// Whether the `await` or `yield` in `token` is followed by what could not follow a name. Out of its
// place it is then still parsed as an operator, so that early errors can say what is wrong.
static bool has_plain_operand(Scanner *scanner, const Token *token) {
  Token next = peek(scanner, token);
  if (next.after_line_break) return false;
  if (next.kind != TOKEN_NAME) return starts_with_any(scanner, &next, "\"'0123456789");
  return next.op != WORD_IN && next.op != WORD_INSTANCEOF && next.op != WORD_OF;
}

static bool starts_await_using(Scanner *scanner, const Token *token) {
  Token next = peek(scanner, token);
  if (next.after_line_break || !is_word(&next, WORD_USING)) return false;
  Token name = peek(scanner, &next);
  return !name.after_line_break && can_name_variable(&name);
}

static TokenKind await_role(Scanner *scanner, const Token *token, const bool *valid) {
  if (valid[TOKEN_FOR_AWAIT]) return TOKEN_FOR_AWAIT;
  if (!valid[TOKEN_AWAIT]) return TOKEN_IDENTIFIER;
  if (valid[TOKEN_AWAIT_USING] && starts_await_using(scanner, token)) return TOKEN_AWAIT_USING;
  bool expected = (vec_last(&scanner->frames).context & CONTEXT_ASYNC);
  return expected || has_plain_operand(scanner, token) ? TOKEN_AWAIT : TOKEN_IDENTIFIER;
}

static TokenKind yield_role(Scanner *scanner, const Token *token, const bool *valid) {
  if (!valid[TOKEN_YIELD]) return TOKEN_IDENTIFIER;
  bool expected = vec_last(&scanner->frames).context & CONTEXT_GENERATOR;
  return expected || has_plain_operand(scanner, token) ? TOKEN_YIELD : TOKEN_IDENTIFIER;
}

// No statement starts with `let [`, even one that cannot be a declaration.
static TokenKind let_role(Scanner *scanner, const Token *token, const bool *valid) {
  if (!valid[TOKEN_VAR]) return TOKEN_IDENTIFIER;
  Token next = peek(scanner, token);
  if (starts_with_any(scanner, &next, "[")) return TOKEN_LET;
  bool declares = can_name_variable(&next) || starts_with_any(scanner, &next, "{");
  return declares && (valid[TOKEN_LET] || !next.after_line_break) ? TOKEN_LET : TOKEN_IDENTIFIER;
}

static TokenKind using_role(Scanner *scanner, const Token *token, const bool *valid) {
  if (scanner->previous.kind == TOKEN_AWAIT_USING) return TOKEN_USING;
  if (!valid[TOKEN_USING]) return TOKEN_IDENTIFIER;
  Token next = peek(scanner, token);
  if (next.after_line_break || !can_name_variable(&next)) return TOKEN_IDENTIFIER;
  if (scanner->previous.kind != TOKEN_LPAREN || !is_word(&next, WORD_OF)) return TOKEN_USING;
  Token after_of = peek(scanner, &next);  // `for (using of a)` or `for (using of = a;;)`
  return starts_with_any(scanner, &after_of, "=") ? TOKEN_USING : TOKEN_IDENTIFIER;
}

// `import defer * as a`, `import source a from` and `import source from from`.
static TokenKind phase_role(Scanner *scanner, const Token *token, const bool *valid) {
  if (!valid[TOKEN_IMPORT_PHASE]) return TOKEN_IDENTIFIER;
  Token next = peek(scanner, token);
  bool phase = token->op == WORD_DEFER
                   ? starts_with_any(scanner, &next, "*")
                   : next.kind == TOKEN_NAME && peek(scanner, &next).kind == TOKEN_NAME;
  return phase ? TOKEN_IMPORT_PHASE : TOKEN_IDENTIFIER;
}

static TokenKind if_valid(const bool *valid, TokenKind kind, TokenKind otherwise) {
  return valid[kind] ? kind : otherwise;
}

static TokenKind contextual_role(Scanner *scanner, const Token *token, const bool *valid) {
  switch (token->op) {
    case WORD_ASYNC: return async_role(scanner, token, valid);
    case WORD_AWAIT: return await_role(scanner, token, valid);
    case WORD_YIELD: return yield_role(scanner, token, valid);
    case WORD_LET: return let_role(scanner, token, valid);
    case WORD_USING: return using_role(scanner, token, valid);
    case WORD_DEFER:
    case WORD_SOURCE: return phase_role(scanner, token, valid);
    case WORD_AS: return if_valid(valid, TOKEN_AS, TOKEN_IDENTIFIER);
    case WORD_OF: return if_valid(valid, TOKEN_OF, TOKEN_IDENTIFIER);
    case WORD_FROM: return if_valid(valid, TOKEN_FROM, TOKEN_IDENTIFIER);
    case WORD_ASSERT:  // the older spelling of `with` after a module's name
      return valid[TOKEN_WITH] && !valid[TOKEN_IDENTIFIER] && !token->after_line_break
                 ? TOKEN_WITH
                 : TOKEN_IDENTIFIER;
    default: return TOKEN_IDENTIFIER;
  }
}

static TokenKind keyword_role(Scanner *scanner, const Token *token, const bool *valid) {
  switch (token->op) {
    case WORD_FUNCTION: return if_valid(valid, TOKEN_FUNCTION_DECLARATION_START, TOKEN_FUNCTION);
    case WORD_CLASS: return if_valid(valid, TOKEN_CLASS_DECLARATION_START, TOKEN_CLASS);
    case WORD_IN: return if_valid(valid, TOKEN_FOR_IN, TOKEN_IN);
    case WORD_IMPORT: {
      Token next = peek(scanner, token);
      return starts_with_any(scanner, &next, "(.") ? TOKEN_IMPORT_EXPRESSION : TOKEN_IMPORT;
    }
    default: return keywords[token->op].kind;
  }
}

// An escaped word is never a keyword. Early errors refuse it if it spells a reserved one.
void choose_word_role(Scanner *scanner, Token *token, const bool *valid) {
  if (token_is_escaped(token)) return;
  if (valid[TOKEN_NAME]) {
    token->kind = modifier_role(scanner, token, valid);
  } else if (word_is_reserved(token->op)) {
    token->kind = keyword_role(scanner, token, valid);
    token->op = keywords[token->op].op;
  } else {
    token->kind = contextual_role(scanner, token, valid);
  }
}
