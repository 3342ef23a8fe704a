// Runs the tables that tree-sitter generates from our grammar. The grammar has no conflicts and we
// stop at the first error, so one stack is enough, and the tree is built as rules complete.
#include "syntax/parse.h"

#include "syntax/parse_errors.h"
#include "tree_sitter/parser.h"

const TSLanguage *tree_sitter_javascript(void);

enum { START_STATE = 1 };

typedef struct {
  uint32_t state;
  uint32_t part_count;  // how many parts the builder had on entering the state
} Level;

typedef struct {
  Scanner scanner;
  Builder builder;
  Vec(Level) stack;
  const Stretch *stretch, *last_stretch;  // the one that holds the last token, and the final one
  uint32_t last_end;                      // of the last token, in the source
  Node *program;                          // NULL on an error
} Parser;

// An index into the actions for a token, the next state for a rule, or 0.
static uint16_t table_entry(const TSLanguage *language, uint32_t state, TSSymbol symbol) {
  if (state < language->large_state_count) {
    return language->parse_table[state * language->symbol_count + symbol];
  }
  uint32_t offset = language->small_parse_table_map[state - language->large_state_count];
  const uint16_t *group = &language->small_parse_table[offset + 1];
  for (uint32_t groups = group[-1]; groups; groups--, group += 2 + group[1]) {
    for (uint32_t i = 0; i < group[1]; i++) {
      if (group[2 + i] == symbol) return group[0];
    }
  }
  return 0;
}

static const bool *valid_tokens(const TSLanguage *language, uint32_t state) {
  size_t row = language->lex_modes[state].external_lex_state;
  return &language->external_scanner.states[row * TOKEN_END];
}

static void push_state(Parser *parser, uint32_t state) {
  vec_push(parser->builder.arena, &parser->stack, (Level){state, parser->builder.parts.count});
}

static const Stretch *stretch_at(Parser *parser, uint32_t offset) {
  while (parser->stretch < parser->last_stretch && parser->stretch[1].at <= offset)
    parser->stretch++;
  return parser->stretch;
}

// Moves `token` from the outline to the source, and tells whether it starts in a filler.
static bool place_token(Parser *parser, Token *token) {
  if (token->start == token->end) {
    token->start = token->end = parser->last_end;
    return false;
  }
  const Stretch *first = stretch_at(parser, token->start),
                *last = stretch_at(parser, token->end - 1);
  token->start = first->filler ? first->start : first->start + (token->start - first->at);
  token->end = last->filler ? last->end : last->start + (token->end - last->at);
  parser->last_end = token->end;
  return first->filler;
}

// Completes the rules that `token` ends, then takes it. Returns false if it cannot come next.
static bool take_token(Parser *parser, const TSLanguage *language, Token token) {
  TSSymbol symbol = token.kind == TOKEN_END ? ts_builtin_sym_end
                                            : language->external_scanner.symbol_map[token.kind];
  for (;;) {
    uint16_t entry = table_entry(language, vec_last(&parser->stack).state, symbol);
    if (!entry) return false;
    const TSParseAction *action = &language->parse_actions[entry + 1].action;
    if (action->type == TSParseActionTypeAccept) return true;
    if (action->type == TSParseActionTypeShift) {
      bool hollow = place_token(parser, &token);
      build_token(&parser->builder, token, hollow);
      push_state(parser, action->shift.state);
      return true;
    }
    parser->stack.count -= action->reduce.child_count;
    Level below = vec_last(&parser->stack);
    build_rule(&parser->builder, action->reduce.symbol, below.part_count);
    if (parser->builder.error.message) return false;
    push_state(parser, table_entry(language, below.state, action->reduce.symbol));
  }
}

// A `;` that stands for hidden statements does not belong to the statement before them.
static bool end_statement_before_filler(Parser *parser, const TSLanguage *language, Token token,
                                        const bool *valid) {
  TokenKind kind = valid[TOKEN_DO_WHILE_END] ? TOKEN_DO_WHILE_END : TOKEN_AUTOMATIC_SEMICOLON;
  if (!valid[kind] || !stretch_at(parser, token.start)->filler) return true;
  return take_token(parser, language, (Token){.kind = kind});
}

static bool take_all_tokens(Parser *parser) {
  const TSLanguage *language = tree_sitter_javascript();
  push_state(parser, START_STATE);
  for (;;) {
    const bool *valid = valid_tokens(language, vec_last(&parser->stack).state);
    Token token = scanner_next(&parser->scanner, valid);
    bool taken =
        token.kind != TOKEN_ERROR &&
        (token.kind != TOKEN_SEMI || end_statement_before_filler(parser, language, token, valid)) &&
        take_token(parser, language, token);
    if (!taken && !parser->builder.error.message) {
      parser->builder.error = explain_unexpected(&parser->scanner, token, valid);
    }
    if (!taken || token.kind == TOKEN_END) return taken;
  }
}

static Parser parse_as(Unit *unit, Slice text, const Stretch *stretches, uint32_t count,
                       Goal goal) {
  Parser parser = {
      .scanner = scanner_start(unit->arena, text, goal),
      .builder = {.arena = unit->arena, .source = unit->source},
      .stretch = stretches,
      .last_stretch = stretches + count - 1,
  };
  unit->bytes_parsed += text.length;
  if (take_all_tokens(&parser)) {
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
  Parser parser = parse_text(unit, unit->source, &whole, 1);
  SyntaxError error = parser.builder.error;
  if (!parser.program) unit_error(unit, error.start, error.end, error.help, "%s", error.message);
  return parser.program;
}

Node *parse_outline(Unit *unit, const Outline *outline) {
  static const Stretch nothing = {0};
  Slice text = {outline->text.items, outline->text.count};
  if (!outline->stretches.count) return parse_text(unit, text, &nothing, 1).program;
  return parse_text(unit, text, outline->stretches.items, outline->stretches.count).program;
}
