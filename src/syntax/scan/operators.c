// Operators: the longest spelling wins, and the parser's state settles its role.
#include "syntax/scan/lexemes.h"

static void accept_operator(Token *token, TokenKind kind, Operator op, uint32_t length) {
  accept_token(token, kind, token->start + length);
  token->op = op;
}

// An operator that a further `=` turns into an assignment.
static void accept_compound(Slice text, Token *token, TokenKind kind, Operator op,
                            uint32_t length) {
  bool assigns = slice_at(text, token->start + length) == '=';
  accept_operator(token, assigns ? TOKEN_ASSIGN_OPERATOR : kind, op, length + assigns);
}

static void scan_sign(Slice text, Token *token, const bool *valid) {
  bool plus = text.data[token->start] == '+';
  if (slice_at(text, token->start + 1) != (plus ? '+' : '-')) {
    accept_compound(text, token, TOKEN_ADDITIVE, plus ? OP_ADD : OP_SUBTRACT, 1);
    return;
  }
  bool postfix = valid[TOKEN_POSTFIX_OPERATOR] && !token->after_line_break;
  accept_operator(token, postfix ? TOKEN_POSTFIX_OPERATOR : TOKEN_PREFIX_OPERATOR,
                  plus ? OP_INCREMENT : OP_DECREMENT, 2);
}

static void scan_star(Slice text, Token *token, const bool *valid) {
  if (slice_at(text, token->start + 1) == '*') {
    accept_compound(text, token, TOKEN_POWER, OP_POWER, 2);
    return;
  }
  TokenKind kind = valid[TOKEN_STAR] ? TOKEN_STAR : TOKEN_MULTIPLICATIVE;
  if (valid[TOKEN_GENERATOR_STAR]) kind = TOKEN_GENERATOR_STAR;
  accept_compound(text, token, kind, OP_MULTIPLY, 1);
}

static void scan_slash(Scanner *scanner, Token *token, const bool *valid) {
  if (slice_at(scanner->text, token->start + 1) == '*') {
    reject_token(scanner, token, token->start + 2, "unclosed comment");
  } else if (valid[TOKEN_REGEX]) {
    scan_regex(scanner, token);
  } else {
    accept_compound(scanner->text, token, TOKEN_MULTIPLICATIVE, OP_DIVIDE, 1);
  }
}

static void scan_less(Slice text, Token *token, const bool *valid) {
  switch (slice_at(text, token->start + 1)) {
    case '<': accept_compound(text, token, TOKEN_SHIFT, OP_SHIFT_LEFT, 2); break;
    case '=': accept_operator(token, TOKEN_RELATIONAL, OP_LESS_EQUAL, 2); break;
    default:
      accept_operator(token, valid[TOKEN_JSX_OPEN] ? TOKEN_JSX_OPEN : TOKEN_RELATIONAL, OP_LESS, 1);
  }
}

static void scan_greater(Slice text, Token *token) {
  if (slice_has_at(text, token->start, ">>>")) {
    accept_compound(text, token, TOKEN_SHIFT, OP_SHIFT_RIGHT_UNSIGNED, 3);
  } else if (slice_has_at(text, token->start, ">>")) {
    accept_compound(text, token, TOKEN_SHIFT, OP_SHIFT_RIGHT, 2);
  } else if (slice_has_at(text, token->start, ">=")) {
    accept_operator(token, TOKEN_RELATIONAL, OP_GREATER_EQUAL, 2);
  } else {
    accept_operator(token, TOKEN_RELATIONAL, OP_GREATER, 1);
  }
}

// From `=` or `!`.
static void scan_equality(Slice text, Token *token) {
  bool negated = text.data[token->start] == '!';
  unsigned char second = slice_at(text, token->start + 1);
  if (second == '=' && slice_at(text, token->start + 2) == '=') {
    accept_operator(token, TOKEN_EQUALITY, negated ? OP_STRICT_NOT_EQUAL : OP_STRICT_EQUAL, 3);
  } else if (second == '=') {
    accept_operator(token, TOKEN_EQUALITY, negated ? OP_NOT_EQUAL : OP_EQUAL, 2);
  } else if (negated) {
    accept_operator(token, TOKEN_UNARY_OPERATOR, OP_NOT, 1);
  } else if (second == '>') {
    accept_operator(token, TOKEN_EQ_GT, OP_NONE, 2);
  } else {
    accept_operator(token, TOKEN_EQ, OP_NONE, 1);
  }
}

static void scan_question_mark(Slice text, Token *token) {
  unsigned char second = slice_at(text, token->start + 1);
  if (second == '?') {
    accept_compound(text, token, TOKEN_OR, OP_COALESCE, 2);
  } else if (second == '.' && !is_digit(slice_at(text, token->start + 2))) {
    accept_operator(token, TOKEN_QMARK_DOT, OP_NONE, 2);
  } else {
    accept_operator(token, TOKEN_QMARK, OP_NONE, 1);
  }
}

void scan_operator(Scanner *scanner, Token *token, const bool *valid) {
  Slice text = scanner->text;
  unsigned char first = slice_at(text, token->start);
  bool doubled = slice_at(text, token->start + 1) == first;
  switch (first) {
    case '+':
    case '-': scan_sign(text, token, valid); break;
    case '*': scan_star(text, token, valid); break;
    case '/': scan_slash(scanner, token, valid); break;
    case '<': scan_less(text, token, valid); break;
    case '>': scan_greater(text, token); break;
    case '=':
    case '!': scan_equality(text, token); break;
    case '?': scan_question_mark(text, token); break;
    case '%': accept_compound(text, token, TOKEN_MULTIPLICATIVE, OP_REMAINDER, 1); break;
    case '^': accept_compound(text, token, TOKEN_BIT_XOR, OP_BIT_XOR, 1); break;
    case '~': accept_operator(token, TOKEN_UNARY_OPERATOR, OP_BIT_NOT, 1); break;
    case '&':
      accept_compound(text, token, doubled ? TOKEN_AND : TOKEN_BIT_AND,
                      doubled ? OP_AND : OP_BIT_AND, 1 + doubled);
      break;
    case '|':
      accept_compound(text, token, doubled ? TOKEN_OR : TOKEN_BIT_OR, doubled ? OP_OR : OP_BIT_OR,
                      1 + doubled);
      break;
    default: reject_token(scanner, token, token->start + 1, "unexpected character");
  }
}
