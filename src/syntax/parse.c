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

// What is being parsed. Each has its own copy of the loop.
typedef enum { INPUT_JAVASCRIPT, INPUT_TYPESCRIPT, INPUT_OUTLINE } Input;

typedef struct {
  Scanner scanner;
  Builder builder;
  Vec(Level) stack;  // its top is passed around; `count` is not kept up
  Level *stack_limit;
  const bool *valid;  // the tokens that can come next
  // In an outline: the stretch that holds the last token, and the final one. Else NULL.
  const Stretch *stretch, *last_stretch;
  Node *program;  // NULL on an error
} Parser;

// Returns where `top` is afterwards. Below the limit there is room for a token and an empty rule.
NEVER_INLINE Level *grow_stack(Parser *parser, const Level *top) {
  parser->stack.count = (uint32_t)(top - parser->stack.items) + 1;
  vec_reserve(parser->builder.arena, &parser->stack, 64);
  parser->stack_limit = parser->stack.items + parser->stack.capacity - 2;
  return &vec_last(&parser->stack);
}

static const Stretch *stretch_at(Parser *parser, uint32_t offset) {
  while (parser->stretch < parser->last_stretch && parser->stretch[1].at <= offset)
    parser->stretch++;
  return parser->stretch;
}

static inline void build_outline_token(Parser *parser, const Token *token) {
  Builder *builder = &parser->builder;
  if (token->start == token->end) {
    build_token(builder, token, vec_last(&builder->parts).end, vec_last(&builder->parts).end);
    return;
  }
  const Stretch *first = stretch_at(parser, token->start);
  if (!first->filler && (first == parser->last_stretch || token->end <= first[1].at)) {
    uint32_t shift = first->start - first->at;
    build_token(builder, token, token->start + shift, token->end + shift);
    return;
  }
  const Stretch *last = stretch_at(parser, token->end - 1);
  uint32_t start = first->filler ? first->start : first->start + (token->start - first->at);
  uint32_t end = last->filler ? last->end : last->start + (token->end - last->at);
  build_token(builder, token, start, end);
  if (first->filler && (token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_NAME)) {
    vec_last(&builder->parts).node->kind = NODE_HOLLOW;
  }
}

// Completes the rules that `token`, a valid one, ends, and then adds it. Returns the new top of the
// stack, or NULL at the end of the text or on an error.
ALWAYS_INLINE Level *take_token(Parser *parser, Level *top, const Token *token, Input input) {
  Builder *builder = &parser->builder;
  size_t kind = token->kind;
  const uint16_t *actions = parse_entries + kind;
  size_t action = actions[top->row];
  uint32_t part_count = top->part_count;
  while (action & ACTION_REDUCE) {
    size_t rule = action & ACTION_RULE_MASK;
    top -= action >> ACTION_LENGTH_SHIFT & ACTION_LENGTH_MASK;
    uint32_t row = parse_states[parse_entries[top->row + rule]].row;
    action = actions[row];
    if (rule_builders[rule]) {
      build_rule(builder, rule, top->part_count);
      if (builder->error.message) return NULL;
      part_count = top->part_count + 1;
    }
    *++top = (Level){row, part_count};
  }
  if (action == ACTION_ACCEPT) return NULL;
  ParseState state = parse_states[action];
  parser->valid = valid_token_sets[state.valid];
  if (input == INPUT_OUTLINE) {
    build_outline_token(parser, token);
  } else if (input == INPUT_TYPESCRIPT && kind >= TOKEN_ANNOTATION && kind != TOKEN_IDENTIFIER) {
    build_typescript_token(builder, token);
  } else {
    Node *node = build_token(builder, token, token->start, token->end);
    if (input == INPUT_TYPESCRIPT && kind == TOKEN_IDENTIFIER)
      vec_push(builder->arena, &builder->typescript->facts.identifiers, node);
  }
  *++top = (Level){state.row, builder->parts.count};
  return top < parser->stack_limit ? top : grow_stack(parser, top);
}

// The same, off the hot path.
NEVER_INLINE Level *take_rare_token(Parser *parser, Level *top, const Token *token, Input input) {
  return take_token(parser, top, token, input);
}

static Level *enter_start_state(Parser *parser) {
  vec_push(parser->builder.arena, &parser->stack, (Level){parse_states[START_STATE].row, 0});
  parser->valid = valid_token_sets[parse_states[START_STATE].valid];
  return grow_stack(parser, parser->stack.items);
}

// A `;` that stands for hidden statements does not belong to the statement before them.
static Level *end_statement_before_filler(Parser *parser, Level *top, const Token *token) {
  TokenKind kind =
      parser->valid[TOKEN_DO_WHILE_END] ? TOKEN_DO_WHILE_END : TOKEN_AUTOMATIC_SEMICOLON;
  if (!parser->valid[kind] || !stretch_at(parser, token->start)->filler) return top;
  return take_rare_token(parser, top, &(Token){.kind = kind}, INPUT_OUTLINE);
}

ALWAYS_INLINE void take_tokens_of(Parser *parser, Input input) {
  for (Level *top = enter_start_state(parser); top;) {
    const Token *token = scanner_next(&parser->scanner, parser->valid);
    if (input == INPUT_OUTLINE && token->kind == TOKEN_SEMI) {
      top = end_statement_before_filler(parser, top, token);
      if (!top) return;
    }
    if (!parser->valid[token->kind]) {
      parser->builder.error = explain_unexpected(&parser->scanner, *token, parser->valid);
      return;
    }
    top = take_token(parser, top, token, input);
  }
}

NEVER_INLINE void take_all_tokens(Parser *parser) {
  if (parser->stretch) {
    take_tokens_of(parser, INPUT_OUTLINE);
  } else if (parser->builder.typescript) {
    take_tokens_of(parser, INPUT_TYPESCRIPT);
  } else {
    take_tokens_of(parser, INPUT_JAVASCRIPT);
  }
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
  Parser trial = {.scanner = scanner_start(outer->arena, outer->text, outer->goal),
                  .builder = {.arena = outer->arena,
                              .nodes = outer->arena,
                              .source = outer->text,
                              .typescript = &inner}};
  trial.scanner.typescript = &inner;
  trial.scanner.token.end = outer->closed.start;
  if (outer->closed.before == TOKEN_ASYNC) trial.scanner.token.kind = TOKEN_ASYNC;
  Level *top = enter_start_state(&trial);
  const Token *token;
  do {
    token = scanner_next(&trial.scanner, trial.valid);
  } while (continues_trial(&trial, token) &&
           (top = take_rare_token(&trial, top, token, INPUT_TYPESCRIPT)));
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
      .builder = {.arena = unit->arena,
                  .nodes = unit->trees ? unit->trees : unit->arena,
                  .source = unit->source},
      .stretch = stretches,
      .last_stretch = count ? stretches + count - 1 : NULL,
  };
  parser.scanner.typescript = parser.builder.typescript = start_typescript(unit);
  unit->bytes_parsed += text.length;
  arena_expect(parser.builder.nodes, text.length);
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
                  (!first.program || first.scanner.await_name_end);
  if (!in_doubt) return first;
  Parser second = parse_as(unit, text, stretches, count, GOAL_SCRIPT);
  bool better =
      second.program || (!first.program && second.builder.error.start > first.builder.error.start);
  return better ? second : first;
}

Node *parse_source(Unit *unit) {
  uint32_t length = unit->source.length;
  bool has_code = unit->language != LANGUAGE_DECLARATIONS;
  Parser parser = parse_text(unit, has_code ? unit->source : slice_of(""), NULL, 0);
  SyntaxError error = parser.builder.error;
  if (!parser.program) unit_error(unit, error.start, error.end, error.help, "%s", error.message);
  TypeScriptScan *scan = parser.scanner.typescript;
  if (parser.program && !scan) {
    Offsets *pragmas = arena_new(unit->arena, Offsets, 1);
    *pragmas = parser.scanner.pragmas;
    unit->pragmas = pragmas;
  }
  if (parser.program && scan) {
    // Stripping looks for no early errors, but this one would garble what follows it.
    uint32_t end = parser.scanner.await_name_end;
    if (end && parser.program->flags & FLAG_MODULE) {
      unit_error(unit, end - (uint32_t)strlen("await"), end, NULL,
                 "`await` cannot be a name in a module");
      return NULL;
    }
    unit->erased = scan->erased;
    unit->typescript = &scan->facts;
    scan->facts.has_module_syntax |= parser.builder.has_module_syntax;
    if (!has_code && length)
      vec_push(unit->arena, &unit->erased, (Erasure){.end = length, .takes_lines = true});
  }
  return parser.program;
}

Node *parse_outline(Unit *unit, const Outline *outline) {
  Slice text = {outline->text.items, outline->text.count};
  return parse_text(unit, text, outline->stretches.items, outline->stretches.count).program;
}
