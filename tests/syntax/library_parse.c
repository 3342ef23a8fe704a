#include "library_parse.h"

#include <tree_sitter/api.h>
#include <tree_sitter/parser.h>

#include "syntax/parse_build.h"

const TSLanguage *tree_sitter_javascript(void);

// An external scanner cannot look far ahead through TSLexer, so ours reads the source itself. The
// library's tree has no room for a token's operator or word, so tokens are kept on the side.
static Scanner scanner;
static Vec(Token) tokens;

bool tree_sitter_javascript_external_scanner_scan(void *payload, TSLexer *lexer,
                                                  const bool *valid_externals) {
  (void)payload;
  bool valid[TOKEN_KIND_COUNT] = {false};
  memcpy(valid, valid_externals, TOKEN_END);
  uint32_t at = tokens.count ? vec_last(&tokens).end : 0;
  Token token = *scanner_next(&scanner, valid);
  for (; at < token.end; at++) lexer->advance(lexer, at < token.start);
  lexer->result_symbol = token.kind;
  if (valid[token.kind]) vec_push(scanner.arena, &tokens, token);
  return valid[token.kind];
}

// With every token visible, as the tree builder needs.
static TSLanguage observed_language(Arena *arena) {
  TSLanguage language = *tree_sitter_javascript();
  TSSymbolMetadata *metadata = arena_new(arena, TSSymbolMetadata, language.symbol_count);
  memcpy(metadata, language.symbol_metadata, language.symbol_count * sizeof *metadata);
  for (uint32_t i = 1; i < language.token_count; i++) metadata[i].visible = true;
  language.symbol_metadata = metadata;

  return language;
}

static const char *read_source(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
  (void)point;
  const Slice *source = payload;
  *length = source->length - offset;
  return source->data + offset;
}

static uint32_t decode_byte(const uint8_t *bytes, uint32_t length, int32_t *code) {
  (void)length;
  *code = *bytes;
  return 1;
}

static void build_from(Builder *builder, TSTreeCursor *cursor, uint32_t token_count) {
  Vec(uint32_t) firsts = {0};
  const Token *token = tokens.items;
  for (;;) {
    while (ts_tree_cursor_goto_first_child(cursor)) {
      vec_push(builder->arena, &firsts, builder->parts.count);
    }
    if (ts_node_symbol(ts_tree_cursor_current_node(cursor)) < token_count) {
      build_token(builder, token, token->start, token->end);
      token++;
    }
    while (!ts_tree_cursor_goto_next_sibling(cursor)) {
      if (!firsts.count || !ts_tree_cursor_goto_parent(cursor)) return;
      TSSymbol rule = ts_node_symbol(ts_tree_cursor_current_node(cursor));
      uint32_t first = vec_pop(&firsts);
      if (rule_builders[rule]) build_rule(builder, rule, first);
    }
  }
}

uint32_t library_token_count(void) {
  return tokens.count;
}

Node *parse_with_library(Unit *unit, uint32_t code_end) {
  bool is_module = unit->source_type == UNWAIT_SOURCE_MODULE;
  scanner = scanner_start(unit->arena, unit->source, is_module ? GOAL_MODULE : GOAL_SCRIPT);

  memset(&tokens, 0, sizeof tokens);

  TSLanguage language = observed_language(unit->arena);
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, &language);
  Slice code = slice_range(unit->source, 0, code_end);
  TSInput input = {&code, read_source, TSInputEncodingCustom, decode_byte};
  TSTree *tree = ts_parser_parse(parser, NULL, input);
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  Builder builder = {.arena = unit->arena, .nodes = unit->arena, .source = unit->source};
  if (ts_node_has_error(ts_tree_root_node(tree))) {
    unit_error(unit, 0, 0, NULL, "libtree-sitter found a syntax error");
  } else {
    build_from(&builder, &cursor, language.token_count);
  }
  ts_tree_cursor_delete(&cursor);
  ts_tree_delete(tree);
  ts_parser_delete(parser);
  return unit->failed ? NULL : build_program(&builder, is_module);
}
