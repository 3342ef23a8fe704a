// Runs the tables that tree-sitter generates from our grammar. The grammar has no conflicts and we
// stop at the first error, so one stack is enough, and the tree is built as rules complete.
#include "syntax/parse.h"

#include "syntax/parse_errors.h"
#include "syntax/typescript/reader.h"
#include "tables.h"

typedef struct {
  uint32_t row;         // of the state, in parse_entries
  uint32_t part_count;  // how many parts the builder had on entering the state
} Level;

typedef struct {
  Scanner scanner;
  Builder builder;
  Vec(Level) stack;
  const bool *valid;                      // the tokens that can come next
  const Stretch *stretch, *last_stretch;  // the one that holds the last token, and the final one
  uint32_t last_end;                      // of the last token, in the source
  Node *program;                          // NULL on an error
} Parser;

static inline void push_state(Parser *parser, uint32_t state) {
  Level level = {parse_states[state].row, parser->builder.parts.count};
  vec_push(parser->builder.arena, &parser->stack, level);
  parser->valid = valid_token_sets[parse_states[state].valid];
}

static const Stretch *stretch_at(Parser *parser, uint32_t offset) {
  while (parser->stretch < parser->last_stretch && parser->stretch[1].at <= offset)
    parser->stretch++;
  return parser->stretch;
}

static inline Place place_in_source(Parser *parser, const Token *token) {
  if (token->start == token->end) return (Place){parser->last_end, parser->last_end, false};
  const Stretch *first = stretch_at(parser, token->start),
                *last = stretch_at(parser, token->end - 1);
  uint32_t start = first->filler ? first->start : first->start + (token->start - first->at);
  parser->last_end = last->filler ? last->end : last->start + (token->end - last->at);
  return (Place){start, parser->last_end, first->filler};
}

// Completes the rules that a valid token of this `kind` ends, and returns the action that is left.
static uint32_t reduce_before(Parser *parser, TokenKind kind) {
  vec_reserve(parser->builder.arena, &parser->stack, 1);  // for a program with no statement
  Level *top = &vec_last(&parser->stack);
  uint32_t action = parse_entries[top->row + kind];
  while (action & ACTION_REDUCE) {
    uint32_t rule = action & ACTION_RULE_MASK;
    Level *below = top - (action >> ACTION_LENGTH_SHIFT & ACTION_LENGTH_MASK);
    if (action & ACTION_VISIBLE) {
      build_rule(&parser->builder, rule, below->part_count);
      if (parser->builder.error.message) break;
    }
    uint32_t row = parse_states[parse_entries[below->row + rule]].row;
    top = below + 1;
    *top = (Level){row, parser->builder.parts.count};
    action = parse_entries[row + kind];
  }
  parser->stack.count = (uint32_t)(top - parser->stack.items) + 1;
  return action;
}

// Returns false at the end of the text or on an error.
static inline bool take_token(Parser *parser, const Token *token) {
  uint32_t action = reduce_before(parser, token->kind);
  if (action >= ACTION_ACCEPT) return false;
  build_token(&parser->builder, token, place_in_source(parser, token));
  push_state(parser, action);
  return true;
}

// A `;` that stands for hidden statements does not belong to the statement before them.
static bool end_statement_before_filler(Parser *parser, const Token *token) {
  TokenKind kind =
      parser->valid[TOKEN_DO_WHILE_END] ? TOKEN_DO_WHILE_END : TOKEN_AUTOMATIC_SEMICOLON;
  if (!parser->valid[kind] || !stretch_at(parser, token->start)->filler) return true;
  return take_token(parser, &(Token){.kind = kind});
}

static void take_all_tokens(Parser *parser) {
  push_state(parser, START_STATE);
  const Token *token;
  do {
    token = scanner_next(&parser->scanner, parser->valid);
    if (token->kind == TOKEN_SEMI && !end_statement_before_filler(parser, token)) return;
    if (!parser->valid[token->kind]) {
      parser->builder.error = explain_unexpected(&parser->scanner, *token, parser->valid);
      return;
    }
  } while (take_token(parser, token));
}

// Whether the expression that `trial` is parsing goes on with `token`.
static bool continues_trial(const Parser *trial, const Token *token) {
  bool is_separator = token->kind == TOKEN_COMMA || token->kind == TOKEN_SEMI ||
                      token->kind == TOKEN_AUTOMATIC_SEMICOLON;
  return trial->valid[token->kind] && !(is_separator && trial->scanner.frames.count == 1);
}

// Parses the arrow as if it were a statement, and looks at what stops it.
static bool is_arrow_before_colon(const Scanner *outer) {
  enum { MAX_TRIAL_DEPTH = 32 };
  TypeScriptScan *scan = outer->typescript;
  if (scan->trial_depth == MAX_TRIAL_DEPTH) scan->trial_budget = -1;
  if (scan->trial_budget < 0) return false;
  TypeScriptScan inner = {.allows_jsx = scan->allows_jsx,
                          .trial_budget = scan->trial_budget,
                          .trial_depth = scan->trial_depth + 1,
                          .is_arrow_before_colon = is_arrow_before_colon};
  Stretch whole = {.end = outer->text.length};
  Parser trial = {.scanner = scanner_start(outer->arena, outer->text, outer->goal),
                  .builder = {.arena = outer->arena, .source = outer->text, .typescript = &inner},
                  .stretch = &whole,
                  .last_stretch = &whole};
  trial.scanner.typescript = &inner;
  trial.scanner.token.end = outer->closed.start;
  if (outer->closed.before == TOKEN_ASYNC) trial.scanner.token.kind = TOKEN_ASYNC;
  push_state(&trial, START_STATE);
  const Token *token;
  do {
    token = scanner_next(&trial.scanner, trial.valid);
  } while (continues_trial(&trial, token) && take_token(&trial, token));
  scan->trial_budget = inner.trial_budget - (token->end - outer->closed.start);
  Token after;
  find_token(outer, trial.scanner.resume, &after);
  return !trial.builder.error.message && trial.valid[TOKEN_AUTOMATIC_SEMICOLON] &&
         slice_at(outer->text, after.start) == ':';
}

static TypeScriptScan *start_typescript(const Unit *unit) {
  enum { TRIALS_PER_BYTE = 8, FREE_TRIAL_BYTES = 1 << 18 };
  if (!is_typescript(unit)) return NULL;
  TypeScriptScan *scan = arena_new(unit->arena, TypeScriptScan, 1);
  scan->allows_jsx = unit->language == LANGUAGE_TSX;
  scan->trial_budget = FREE_TRIAL_BYTES + (int64_t)TRIALS_PER_BYTE * unit->source.length;
  scan->is_arrow_before_colon = is_arrow_before_colon;
  return scan;
}

static Parser parse_as(Unit *unit, Slice text, const Stretch *stretches, uint32_t count,
                       Goal goal) {
  Parser parser = {
      .scanner = scanner_start(unit->arena, text, goal),
      .builder = {.arena = unit->arena, .source = unit->source},
      .stretch = stretches,
      .last_stretch = stretches + count - 1,
  };
  parser.scanner.typescript = parser.builder.typescript = start_typescript(unit);
  unit->bytes_parsed += text.length;
  take_all_tokens(&parser);
  if (!parser.builder.error.message) {
    bool module_syntax = parser.builder.has_module_syntax || parser.scanner.saw_top_level_await;
    bool is_module =
        goal == GOAL_MODULE || (unit->source_type == UNWAIT_SOURCE_AUTO && module_syntax);
    parser.program = build_program(&parser.builder, is_module);
  }
  return parser;
}

// A file of unknown type is read as having top-level await. It is read again as a script if that
// fails, or if it also uses `await` as a name, which no module may.
static Parser parse_text(Unit *unit, Slice text, const Stretch *stretches, uint32_t count) {
  Goal goal = unit->source_type == UNWAIT_SOURCE_MODULE   ? GOAL_MODULE
              : unit->source_type == UNWAIT_SOURCE_SCRIPT ? GOAL_SCRIPT
                                                          : GOAL_EITHER;
  Parser first = parse_as(unit, text, stretches, count, goal);
  bool in_doubt = goal == GOAL_EITHER && first.scanner.saw_top_level_await &&
                  !first.builder.has_module_syntax &&
                  (!first.program || first.scanner.saw_await_as_name);
  if (!in_doubt) return first;
  Parser second = parse_as(unit, text, stretches, count, GOAL_SCRIPT);
  bool better =
      second.program || (!first.program && second.builder.error.start > first.builder.error.start);
  return better ? second : first;
}

Node *parse_source(Unit *unit) {
  Stretch whole = {.end = unit->source.length};
  bool has_code = unit->language != LANGUAGE_DECLARATIONS;
  Parser parser = parse_text(unit, has_code ? unit->source : slice_of(""), &whole, 1);
  SyntaxError error = parser.builder.error;
  if (!parser.program) unit_error(unit, error.start, error.end, error.help, "%s", error.message);
  TypeScriptScan *scan = parser.scanner.typescript;
  if (parser.program && scan) {
    unit->erased = scan->erased;
    unit->typescript = &scan->facts;
    if (!has_code && whole.end) vec_push(unit->arena, &unit->erased, (Erasure){0, whole.end, NULL});
  }
  return parser.program;
}

Node *parse_outline(Unit *unit, const Outline *outline) {
  static const Stretch nothing = {0};
  Slice text = {outline->text.items, outline->text.count};
  if (!outline->stretches.count) return parse_text(unit, text, &nothing, 1).program;
  return parse_text(unit, text, outline->stretches.items, outline->stretches.count).program;
}
