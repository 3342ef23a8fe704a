// Where type syntax starts. The tokens that the parser can take say what is possible at each place,
// and a look at the text settles the rest as TypeScript's own parser would.
#include "syntax/lexical.h"
#include "syntax/parse_errors.h"
#include "syntax/typescript/reader.h"

// Whether the parser gets the token.
typedef enum { GIVEN, SKIPPED } Outcome;

// The token under consideration.
typedef struct {
  Scanner *scanner;
  Token *token;
  const bool *valid;
} Spot;

static TypeReader reader_at_token(Spot spot) {
  return reader_start(spot.scanner, spot.token->start);
}

static TypeReader reader_after_token(Spot spot) {
  return reader_start(spot.scanner, spot.token->end);
}

static void erase(Spot spot, uint32_t start, uint32_t end, const char *replacement) {
  erase_range(spot.scanner->arena, &spot.scanner->typescript->erased,
              (Erasure){start, end, .replacement = replacement});
}

// The start of the token, or of the spaces between it and the token before.
static uint32_t start_with_spaces(Spot spot) {
  uint32_t start = spot.token->start;
  while (slice_at(spot.scanner->text, start - 1) == ' ') start--;
  return spot.token->after_line_break || start < spot.scanner->resume ? spot.token->start : start;
}

static uint32_t end_with_spaces(Spot spot, uint32_t end) {
  while (slice_at(spot.scanner->text, end) == ' ') end++;
  return end;
}

// Makes the token the reader's error, if it has one.
static bool report_failure(Spot spot, const TypeReader *reader) {
  if (!reader_failed(reader)) return false;
  Token found = reader->token;
  if (found.start == spot.scanner->text.length) found.kind = TOKEN_END;
  const char *error =
      reader->error ? reader->error : describe_unexpected(spot.scanner, found, reader->expected);
  *spot.token = (Token){.start = found.start};
  reject_token(spot.scanner, spot.token, found.end, error);
  return true;
}

// Erases from `start` to where the reader is, as a token of this `kind`.
static Outcome give_erased(Spot spot, TokenKind kind, uint32_t start, const TypeReader *reader) {
  if (report_failure(spot, reader)) return GIVEN;
  erase(spot, start, reader->end, NULL);
  accept_token(spot.token, kind, reader->end);
  spot.token->op = 0;
  return GIVEN;
}

static Outcome skip_range(Spot spot, uint32_t start, uint32_t end) {
  erase(spot, start, end, NULL);
  spot.token->end = end;
  return SKIPPED;
}

static Outcome skip_read(Spot spot, const TypeReader *reader) {
  return report_failure(spot, reader) ? GIVEN
                                      : skip_range(spot, start_with_spaces(spot), reader->end);
}

static Outcome skip_modifier(Spot spot) {
  return skip_range(spot, spot.token->start, end_with_spaces(spot, spot.token->end));
}

// Charges what a trial read in vain. False, with an error, once that is too much: no program that
// people write comes near the limit, and it keeps the time linear.
static bool can_afford_trial(Spot spot, uint32_t end) {
  TypeScriptScan *scan = spot.scanner->typescript;
  if (end > spot.token->start) scan->trial_budget -= end - spot.token->start;
  if (scan->trial_budget >= 0) return true;
  reject_token(spot.scanner, spot.token, spot.token->end,
               "too much of this file reads both as types and as code: add parentheses");
  return false;
}

// In a conditional, the `:` of `a ? (b) : c => d` starts a return type only if another `:` follows.
static bool is_return_type_in_conditional(Spot spot) {
  const Scanner *scanner = spot.scanner;
  switch (scanner->closed.before) {
    case TOKEN_ASYNC:
    case TOKEN_ASSIGN_OPERATOR:
    case TOKEN_CAST:
    case TOKEN_COLON:
    case TOKEN_EQ:
    case TOKEN_EQ_GT:
    case TOKEN_QMARK:
    case TOKEN_YIELD: return scanner->typescript->is_arrow_before_colon(scanner);
    default: return false;  // the parentheses are a call's
  }
}

// `: T =>` is one token. A line break may not stay before its `=>`.
static Outcome read_arrow_return_type(Spot spot) {
  bool in_doubt = spot.valid[TOKEN_COLON] && !spot.scanner->closed.annotated;
  TypeReader reader = reader_after_token(spot);
  uint32_t tried = spot.scanner->typescript->tried.count;
  reader.on_trial = in_doubt;
  skip_return_type(&reader);
  spot.scanner->typescript->tried.count = tried;
  if (in_doubt) {
    bool is_arrow = reader.next == READ_ARROW && is_return_type_in_conditional(spot);
    if (!can_afford_trial(spot, reader.end) || !is_arrow) return GIVEN;
  }
  if (reader.next != READ_ARROW) reader_fail(&reader, "`=>`");
  if (report_failure(spot, &reader)) return GIVEN;
  Token *token = spot.token;
  if (token->after_line_break ||
      has_line_break(spot.scanner->text, token->start, reader.token.start)) {
    erase(spot, spot.scanner->previous.end, reader.token.end, " =>");
  } else {
    erase(spot, start_with_spaces(spot), reader.end, NULL);
    token->start = reader.token.start;
  }
  *token = (Token){.start = token->start, .end = reader.token.end, .kind = TOKEN_EQ_GT};
  return GIVEN;
}

// From the `:`, `?` or `!` on.
static Outcome read_annotation(Spot spot) {
  TypeReader reader = reader_at_token(spot);
  if (reader.next != ':') reader_advance(&reader);
  if (reader_take(&reader, ':')) {
    (spot.scanner->previous.kind == TOKEN_RPAREN ? skip_return_type : skip_type)(&reader);
  }
  Frame *frame = &vec_last(&spot.scanner->frames);
  if (frame->opener == TOKEN_LPAREN && spot.valid[TOKEN_DOT]) frame->annotated = true;
  return give_erased(spot, TOKEN_ANNOTATION, start_with_spaces(spot), &reader);
}

static Outcome read_colon(Spot spot) {
  const Scanner *scanner = spot.scanner;
  if (scanner->previous.kind == TOKEN_RPAREN && spot.valid[TOKEN_EQ_GT]) {
    return read_arrow_return_type(spot);
  }
  return spot.valid[TOKEN_ANNOTATION] ? read_annotation(spot) : GIVEN;
}

static Outcome read_question_mark(Spot spot) {
  bool after_key = (spot.valid[TOKEN_ANNOTATION] || spot.valid[TOKEN_PARAMETERS_OPEN]) &&
                   !spot.valid[TOKEN_DOT] &&
                   vec_last(&spot.scanner->frames).opener == TOKEN_CLASS_OPEN;
  if (after_key && spot.scanner->previous.kind != TOKEN_RPAREN) {  // `a?: T` or `a?()`
    return skip_range(spot, spot.token->start, spot.token->end);
  }
  if (!spot.valid[TOKEN_ANNOTATION] || !spot.valid[TOKEN_DOT]) return GIVEN;
  unsigned char next = reader_after_token(spot).next;
  return next == ':' || next == ',' || next == ')' || next == '=' ? read_annotation(spot) : GIVEN;
}

// What ends an operand, as `!` and type arguments do, cannot end an arrow's parameters.
static Outcome skip_operand_suffix(Spot spot, uint32_t end) {
  Slice text = spot.scanner->text;
  if (slice_has_at(text, skip_trivia(text, end), "=>")) return GIVEN;
  return skip_range(spot, start_with_spaces(spot), end);
}

// `a!` and `let a!: T`.
static Outcome read_exclamation_mark(Spot spot) {
  if (spot.token->after_line_break) return GIVEN;
  bool after_operand = spot.valid[TOKEN_DOT] && spot.valid[TOKEN_LPAREN];
  if (after_operand) return skip_operand_suffix(spot, spot.token->end);
  return spot.valid[TOKEN_ANNOTATION] ? read_annotation(spot) : GIVEN;
}

// Parentheses that hold an annotation must be an arrow's.
static Outcome read_closing_parenthesis(Spot spot) {
  const Frame *frame = &vec_last(&spot.scanner->frames);
  while (frame->opener == TOKEN_EQ_GT) frame--;
  if (!frame->annotated || !spot.valid[TOKEN_RPAREN]) return GIVEN;
  TypeReader reader = reader_after_token(spot);
  if (reader.next != READ_ARROW && reader.next != ':') reader_fail(&reader, "`=>`");
  report_failure(spot, &reader);
  return GIVEN;
}

// The end of the type arguments that the token starts, or 0.
static uint32_t try_type_arguments(Spot spot) {
  TypeScriptScan *scan = spot.scanner->typescript;
  uint32_t start = spot.token->start;
  while (scan->next_tried < scan->tried.count &&
         scan->tried.items[scan->next_tried].start < start) {
    scan->next_tried++;
  }
  if (scan->next_tried < scan->tried.count && scan->tried.items[scan->next_tried].start == start) {
    return scan->tried.items[scan->next_tried].end;
  }
  scan->tried.count = scan->next_tried = 0;
  TypeReader reader = reader_at_token(spot);
  reader.on_trial = true;
  skip_type_arguments(&reader);
  return can_afford_trial(spot, reader.end) ? scan->tried.items[0].end : 0;
}

// Whether what is after `a<b>` makes that type arguments, and not two comparisons.
static bool can_follow_type_arguments(Scanner *scanner, uint32_t end) {
  unsigned char joined = slice_at(scanner->text, end);
  if (joined == '>' || joined == '=') return false;
  TypeReader after = reader_start(scanner, end);
  unsigned char second = slice_at(scanner->text, after.token.start + 1);
  switch (after.next) {
    case '(':
    case '`': return true;
    case '+':
    case '-': return second == after.next && after.token.after_line_break;
    case '<':
    case '>': return second == after.next || second == '=';
    case '!': return second == '=' || after.token.after_line_break;
    case READ_WORD:
      return after.token.after_line_break || after.word == WORD_AS || after.word == WORD_IN ||
             after.word == WORD_SATISFIES || after.word == WORD_INSTANCEOF;
    case READ_NUMBER:
    case READ_STRING:
    case '[':
    case '{':
    case '~':
    case '#':
    case '@': return after.token.after_line_break;
    default: return true;
  }
}

// Takes `<T>` if parameters follow it.
static bool try_type_parameters(TypeReader *reader) {
  TypeReader trial = *reader;
  skip_type_parameters(&trial);
  if (trial.next == '(') *reader = trial;
  return trial.next == '(';
}

// A line break may not stay between `async` and its `(`.
static Outcome read_async_type_parameters(Spot spot, const TypeReader *reader) {
  if (!has_line_break(spot.scanner->text, spot.token->start, reader->token.start)) {
    return skip_range(spot, spot.token->start, reader->end);
  }
  erase(spot, spot.token->start, reader->token.end, "(");
  accept_token(spot.token, TOKEN_LPAREN, reader->token.end);
  return GIVEN;
}

static Outcome read_type_arguments(Spot spot) {
  const Token *previous = &spot.scanner->previous;
  if (previous->kind == TOKEN_IDENTIFIER && previous->op == WORD_ASYNC) {
    TypeReader reader = reader_at_token(spot);
    if (try_type_parameters(&reader)) return read_async_type_parameters(spot, &reader);
    if (!can_afford_trial(spot, reader.end)) return GIVEN;
  }
  uint32_t end = try_type_arguments(spot);
  if (!end || !can_follow_type_arguments(spot.scanner, end)) return GIVEN;
  return skip_operand_suffix(spot, end);
}

// Beside JSX, only `<T,`, `<T =` and `<T extends U` start an arrow.
static bool starts_arrow_beside_jsx(Spot spot) {
  TypeReader reader = reader_start(spot.scanner, spot.token->start + 1);
  reader_take_word(&reader, WORD_CONST);
  if (!reader_take(&reader, READ_WORD)) return false;
  if (!reader_take_word(&reader, WORD_EXTENDS)) return reader.next == ',' || reader.next == '=';
  return reader.next != '=' && reader.next != '>' && reader.next != '/';
}

// `<T>a`, or the `<T>` of an arrow. Its `op` tells whether what follows needs parentheses once the
// cast is gone: `return <T>⏎a`, `() => <T>{}` and `<T>function () {}();` do.
static Outcome read_cast(Spot spot) {
  if (spot.scanner->typescript->allows_jsx && !starts_arrow_beside_jsx(spot)) return GIVEN;
  TypeReader reader = reader_at_token(spot);
  if (!try_type_parameters(&reader)) {
    reader_advance(&reader);
    skip_type(&reader);
    reader_expect(&reader, '>', "`>`");
  }
  const Token *previous = &spot.scanner->previous;
  bool starts_statement = spot.valid[TOKEN_LBRACE] || spot.valid[TOKEN_CLASS_DECLARATION_START];
  bool reads_as_statement = reader.next == '{' || reader.next == '<' || reader.next == '@' ||
                            reader.word == WORD_FUNCTION || reader.word == WORD_CLASS ||
                            reader.word == WORD_ASYNC || reader.word == WORD_LET;
  bool may_break_line = previous->kind == TOKEN_RETURN || previous->kind == TOKEN_THROW ||
                        previous->kind == TOKEN_YIELD;
  bool needs_parentheses = (starts_statement && reads_as_statement) ||
                           (may_break_line && (reader.next == '<' ||
                                               has_line_break(spot.scanner->text, spot.token->start,
                                                              reader.token.start)));
  // After `return` and a line break, the statement ends first, and this is read again.
  if (may_break_line && spot.token->after_line_break) return GIVEN;
  give_erased(spot, TOKEN_CAST, spot.token->start, &reader);
  spot.token->op = needs_parentheses;
  return GIVEN;
}

static Outcome read_angle_bracket(Spot spot) {
  const bool *valid = spot.valid;
  if (valid[TOKEN_REGEX]) return read_cast(spot);
  bool in_class_head = valid[TOKEN_CLASS_OPEN];
  bool after_operand = valid[TOKEN_DOT] && valid[TOKEN_LPAREN];
  if (after_operand && !in_class_head) return read_type_arguments(spot);
  TypeReader reader = reader_at_token(spot);
  if (after_operand || spot.scanner->previous.kind == TOKEN_QMARK_DOT) {
    skip_type_arguments(&reader);
  } else if (in_class_head || valid[TOKEN_PARAMETERS_OPEN]) {
    skip_type_parameters(&reader);
  } else {
    return GIVEN;
  }
  return skip_read(spot, &reader);
}

// `as T` or `satisfies T`. Its `op` tells whether an operator follows that binds more tightly.
static Outcome read_type_operator(Spot spot) {
  TypeReader reader = reader_after_token(spot);
  skip_type(&reader);
  bool is_doubled = slice_at(spot.scanner->text, reader.token.end) == reader.next;
  bool is_tighter = reader.next == '<' || reader.next == '>'
                        ? is_doubled
                        : reader.next && strchr("+-*/%", reader.next);
  give_erased(spot, TOKEN_TYPE_OPERATOR, start_with_spaces(spot), &reader);
  spot.token->op = is_tighter;
  return GIVEN;
}

static Outcome read_implements(Spot spot) {
  TypeReader reader = reader_after_token(spot);
  if (reader.next != READ_WORD || reader.word == WORD_EXTENDS) return GIVEN;
  do {
    skip_heritage_type(&reader);
  } while (reader_take(&reader, ','));
  if (reader.next != '{') reader_fail(&reader, "`{`");
  return skip_read(spot, &reader);
}

// Where only a statement may stand, an empty one takes the declaration's place.
static Outcome give_erased_item(Spot spot, const TypeReader *reader) {
  if (report_failure(spot, reader)) return GIVEN;
  Scanner *scanner = spot.scanner;
  Token *token = spot.token;
  bool is_module_syntax = token->kind == TOKEN_IMPORT || token->kind == TOKEN_EXPORT;
  if (is_module_syntax && scanner->frames.count == 1) {
    scanner->typescript->facts.has_module_syntax = true;
  }
  if (spot.valid[TOKEN_ERASED_DECLARATION]) {
    erase_item(scanner->arena, &scanner->typescript->erased, scanner->text, token->start,
               reader->end);
    accept_token(token, TOKEN_ERASED_DECLARATION, reader->end);
  } else {
    erase(spot, token->start, reader->end, ";");
    accept_token(token, TOKEN_SEMI, reader->end);
  }
  return GIVEN;
}

// before:  import a = require("a"); import b = a.b;
// after:   const a = require("a");  var b = a.b;
static Outcome read_import_alias(Spot spot, TypeReader *reader) {
  if (!reader_take(reader, READ_WORD) || !reader_take(reader, '=')) return GIVEN;
  bool requires = reader_take(reader, READ_WORD) && reader->next == '(';
  erase(spot, spot.token->start, spot.token->end, requires ? "const" : "var");
  spot.token->kind = requires ? TOKEN_CONST : TOKEN_VAR;
  spot.token->op = WORD_IMPORT;
  return GIVEN;
}

// A word that starts a declaration which leaves code. `export` may have come before it.
static Outcome read_declaration_keyword(Spot spot, Word word) {
  Token *token = spot.token;
  TypeReader reader = reader_after_token(spot);
  if (word == WORD_ABSTRACT && reader.word == WORD_CLASS && !reader.token.after_line_break) {
    return skip_modifier(spot);
  }
  if (!spot.valid[TOKEN_ENUM]) return GIVEN;
  if (word == WORD_IMPORT) return read_import_alias(spot, &reader);
  if (word == WORD_ENUM) {
    token->kind = TOKEN_ENUM;
  } else if (word == WORD_CONST && reader.word == WORD_ENUM) {
    accept_token(token, TOKEN_ENUM, reader.token.end);
  } else if ((word == WORD_NAMESPACE || word == WORD_MODULE) && reader_at_name(&reader)) {
    token->kind = TOKEN_NAMESPACE;
  } else if (word == WORD_EXPORT && reader.next == '=') {
    accept_token(token, TOKEN_EXPORT_EQUALS, reader.token.end);
  }
  return GIVEN;
}

static Outcome read_statement_start(Spot spot, Word word) {
  bool may_be_erased = word == WORD_TYPE || word == WORD_INTERFACE || word == WORD_DECLARE ||
                       word == WORD_IMPORT || word == WORD_EXPORT;
  if (may_be_erased && spot.valid[TOKEN_IF]) {
    TypeReader reader = reader_at_token(spot);
    if (skip_erased_statement(&reader)) return give_erased_item(spot, &reader);
  }
  return read_declaration_keyword(spot, word);
}

static bool is_typescript_modifier(Word word) {
  return word == WORD_PUBLIC || word == WORD_PROTECTED || word == WORD_PRIVATE ||
         word == WORD_READONLY || word == WORD_OVERRIDE;
}

static Outcome read_member_start(Spot spot, Word word) {
  TypeReader reader = reader_at_token(spot);
  if (spot.valid[TOKEN_ERASED_DECLARATION] && skip_erased_member(&reader)) {
    return give_erased_item(spot, &reader);
  }
  if (!is_typescript_modifier(word)) return GIVEN;
  reader_advance(&reader);
  bool modifies = !reader.token.after_line_break && (reader_at_key(&reader) || reader.next == '*');
  return modifies ? skip_modifier(spot) : GIVEN;
}

// `private a`: the name, which is given in place of the modifiers, has FLAG_TYPESCRIPT.
static Outcome read_parameter_modifiers(Spot spot) {
  TypeReader reader = reader_at_token(spot), ahead = reader_ahead(&reader);
  while (is_typescript_modifier(reader.word) && reader_on_same_line(&ahead, READ_WORD)) {
    reader = ahead;
    reader_advance(&ahead);
  }
  if (reader.token.start == spot.token->start) return GIVEN;
  if (word_is_reserved(reader.word)) reader_fail(&reader, "a name");
  if (report_failure(spot, &reader)) return GIVEN;
  erase(spot, spot.token->start, end_with_spaces(spot, reader.end), NULL);
  *spot.token = reader.token;
  spot.token->kind = TOKEN_IDENTIFIER;
  spot.token->flags |= FLAG_TYPESCRIPT;
  return GIVEN;
}

static Outcome read_this_parameter(Spot spot) {
  TypeReader reader = reader_after_token(spot);
  if (reader_take(&reader, ':')) skip_type(&reader);
  if (!reader_take(&reader, ',') && reader.next != ')') reader_fail(&reader, "`,` or `)`");
  if (report_failure(spot, &reader)) return GIVEN;
  return skip_range(spot, spot.token->start, end_with_spaces(spot, reader.end));
}

// `type a`, `type a as b` and their comma. `type` and `type as a` name something called `type`.
static Outcome read_type_specifier(Spot spot) {
  TypeReader reader = reader_after_token(spot);
  TypeReader last = reader;
  uint32_t words = 0;
  for (; words < 3 && (reader.next == READ_WORD || reader.next == READ_STRING); words++) {
    last = reader;
    reader_advance(&reader);
  }
  if (words % 2 == 0) return GIVEN;
  note_erased_name(&last, (ErasedName){.is_at_top_level = true});
  bool is_last = !reader_take(&reader, ',');
  if (is_last && reader.next != '}') reader_fail(&reader, "`,` or `}`");
  if (report_failure(spot, &reader)) return GIVEN;
  Scanner *scanner = spot.scanner;
  if (is_last && scanner->previous.kind == TOKEN_COMMA && !spot.token->after_line_break &&
      scanner->resume <= scanner->previous.end + 1) {
    return skip_range(spot, scanner->previous.start, reader.end);
  }
  erase_item(scanner->arena, &scanner->typescript->erased, scanner->text, spot.token->start,
             reader.end);
  spot.token->end = reader.end;
  return SKIPPED;
}

static bool starts_parameter(Spot spot) {
  TokenKind previous = spot.scanner->previous.kind;
  return previous == TOKEN_PARAMETERS_OPEN ||
         (previous == TOKEN_COMMA &&
          vec_last(&spot.scanner->frames).opener == TOKEN_PARAMETERS_OPEN);
}

static bool starts_member(Spot spot) {
  return spot.valid[TOKEN_ACCESSOR];
}

static Outcome read_word(Spot spot, Word word) {
  const bool *valid = spot.valid;
  if (starts_member(spot)) return is_member_modifier(word) ? read_member_start(spot, word) : GIVEN;
  switch (word) {
    case WORD_AS:
    case WORD_SATISFIES:
      return valid[TOKEN_TYPE_OPERATOR] && !spot.token->after_line_break ? read_type_operator(spot)
                                                                         : GIVEN;
    case WORD_IMPLEMENTS: return valid[TOKEN_CLASS_OPEN] ? read_implements(spot) : GIVEN;
    case WORD_PUBLIC:
    case WORD_PROTECTED:
    case WORD_PRIVATE:
    case WORD_READONLY:
    case WORD_OVERRIDE: return starts_parameter(spot) ? read_parameter_modifiers(spot) : GIVEN;
    case WORD_TYPE:
      if (valid[TOKEN_NAME] && valid[TOKEN_RBRACE] && !valid[TOKEN_NUMBER]) {
        return read_type_specifier(spot);
      }
      // fall through
    case WORD_ABSTRACT:
    case WORD_CONST:
    case WORD_DECLARE:
    case WORD_ENUM:
    case WORD_EXPORT:
    case WORD_IMPORT:
    case WORD_INTERFACE:
    case WORD_MODULE:
    case WORD_NAMESPACE:
      return valid[TOKEN_CLASS_DECLARATION_START] ? read_statement_start(spot, word) : GIVEN;
    default: return GIVEN;
  }
}

static Outcome read_token(Spot spot) {
  Token *token = spot.token;
  switch (token->kind) {
    case TOKEN_COLON: return read_colon(spot);
    case TOKEN_QMARK: return read_question_mark(spot);
    case TOKEN_RPAREN: return read_closing_parenthesis(spot);
    case TOKEN_UNARY_OPERATOR: return token->op == OP_NOT ? read_exclamation_mark(spot) : GIVEN;
    case TOKEN_JSX_OPEN:
    case TOKEN_RELATIONAL:
    case TOKEN_SHIFT:
      return token->op == OP_LESS || token->op == OP_SHIFT_LEFT ? read_angle_bracket(spot) : GIVEN;
    case TOKEN_LBRACK: return starts_member(spot) ? read_member_start(spot, WORD_NONE) : GIVEN;
    case TOKEN_THIS:
      return spot.scanner->previous.kind == TOKEN_PARAMETERS_OPEN ? read_this_parameter(spot)
                                                                  : GIVEN;
    case TOKEN_AT:
      if (starts_parameter(spot)) {
        reject_token(spot.scanner, token, token->end, "decorators on parameters are not supported");
      }
      return GIVEN;
    case TOKEN_CONST: return read_word(spot, WORD_CONST);
    case TOKEN_EXPORT: return read_word(spot, WORD_EXPORT);
    case TOKEN_IMPORT: return read_word(spot, WORD_IMPORT);
    case TOKEN_STATIC:
    case TOKEN_NAME:
    case TOKEN_IDENTIFIER:
      return token->op && !token_is_escaped(token) ? read_word(spot, token->op) : GIVEN;
    default: return GIVEN;
  }
}

// A signature that no `{` follows is an overload.
static void end_overload(Scanner *scanner, Token *token) {
  if (token->kind == TOKEN_SEMI) {
    token->kind = TOKEN_NO_BODY;
  } else if (token->kind != TOKEN_ERROR &&
             (token->after_line_break || token->kind == TOKEN_RBRACE || token->kind == TOKEN_END)) {
    *token = (Token){.start = scanner->resume, .end = scanner->resume, .kind = TOKEN_NO_BODY};
  }
}

bool rescan_as_typescript(Scanner *scanner, Token *token, const bool *valid) {
  if (read_token((Spot){scanner, token, valid}) == SKIPPED) return true;
  if (valid[TOKEN_NO_BODY] && !valid[token->kind]) end_overload(scanner, token);
  return false;
}

void skip_jsx_type_arguments(Scanner *scanner, Token *token) {
  TypeReader reader = reader_start(scanner, token->start);
  skip_type_arguments(&reader);
  if (skip_read((Spot){scanner, token, NULL}, &reader) == SKIPPED) {
    find_token(scanner, token->end, token);
  }
}
