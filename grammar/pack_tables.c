// Run at build time: prints the tables of tree-sitter's generated parser in the form of tables.h.
// Its own form lists most states' entries, so that each look-up is a search.
#include <stdio.h>
#include <string.h>

#include "tables.h"
#include "tree_sitter/parser.h"

const TSLanguage *tree_sitter_javascript(void);

// Nothing is parsed here.
bool tree_sitter_javascript_external_scanner_scan(void *payload, TSLexer *lexer,
                                                  const bool *valid) {
  (void)payload, (void)lexer, (void)valid;
  return false;
}

enum { MAX_COLUMNS = 256, MAX_ROWS = ACTION_ACCEPT, MAX_ENTRIES = MAX_ROWS * MAX_COLUMNS };

typedef struct {
  uint32_t count;
  uint16_t columns[MAX_COLUMNS], entries[MAX_COLUMNS];
} Row;

static const TSLanguage *language;
static uint16_t entries[MAX_ENTRIES];
static uint32_t entry_count;
static uint32_t offsets[MAX_ROWS], offset_count;  // where rows start

// An index into the actions for a token, the next state for a rule, or 0.
static uint16_t look_up(uint32_t state, TSSymbol symbol) {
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

// The only second action is a shift that lets libtree-sitter balance a repetition.
static uint16_t encode_action(uint16_t index) {
  const TSParseAction *action = &language->parse_actions[index + 1].action;
  if (action->type == TSParseActionTypeShift) return action->shift.state;
  if (action->type == TSParseActionTypeAccept) return ACTION_ACCEPT;
  bool visible = language->symbol_metadata[action->reduce.symbol].visible;
  return ACTION_REDUCE | (visible ? ACTION_VISIBLE : 0) |
         action->reduce.child_count << ACTION_LENGTH_SHIFT | action->reduce.symbol;
}

static void add_entry(Row *row, uint32_t column, uint16_t entry) {
  row->columns[row->count] = column;
  row->entries[row->count++] = entry;
}

// Tokens and rules never share a column: there are as many kinds of token as symbols for them.
static Row read_row(uint32_t state) {
  Row row = {0};
  for (uint32_t kind = 0; kind <= TOKEN_END; kind++) {
    uint16_t index =
        look_up(state, kind == TOKEN_END ? ts_builtin_sym_end
                                         : language->external_scanner.symbol_map[kind]);
    if (index) add_entry(&row, kind, encode_action(index));
  }
  for (uint32_t rule = language->token_count; rule < language->symbol_count; rule++) {
    uint16_t next = look_up(state, rule);
    if (next) add_entry(&row, rule, next);
  }
  return row;
}

static bool fits(const Row *row, uint32_t offset) {
  for (uint32_t i = 0; i < row->count; i++) {
    uint16_t there = entries[offset + row->columns[i]];
    if (there && there != row->entries[i]) return false;
  }
  return true;
}

// Over an earlier row that agrees with it, or else in the gaps near the end.
static uint32_t find_offset(const Row *row) {
  for (uint32_t i = 0; i < offset_count; i++) {
    if (fits(row, offsets[i])) return offsets[i];
  }
  uint32_t offset = entry_count > 4 * MAX_COLUMNS ? entry_count - 4 * MAX_COLUMNS : 0;
  while (!fits(row, offset)) offset++;
  return offsets[offset_count++] = offset;
}

static uint32_t place_row(const Row *row) {
  uint32_t offset = find_offset(row);
  for (uint32_t i = 0; i < row->count; i++) entries[offset + row->columns[i]] = row->entries[i];
  if (offset + language->symbol_count > entry_count) entry_count = offset + language->symbol_count;
  return offset;
}

static void print_states(void) {
  static bool valid[MAX_ROWS][TOKEN_KIND_COUNT];
  uint32_t valid_count = 0;
  puts("const ParseState parse_states[] = {{0, 0},");
  for (uint32_t state = START_STATE; state < language->state_count; state++) {
    Row row = read_row(state);
    bool *set = memset(valid[valid_count], 0, sizeof *valid);
    for (uint32_t i = 0; i < row.count && row.columns[i] <= TOKEN_END; i++)
      set[row.columns[i]] = true;
    uint32_t same = 0;
    while (memcmp(valid[same], set, sizeof *valid) != 0) same++;
    valid_count += same == valid_count;
    printf("{%u, %u},\n", place_row(&row), same);
  }
  puts("};\nconst bool valid_token_sets[][TOKEN_KIND_COUNT] = {");
  for (uint32_t i = 0; i < valid_count; i++) {
    for (uint32_t kind = 0; kind < TOKEN_KIND_COUNT; kind++)
      printf("%s%d,", kind ? "" : "{", valid[i][kind]);
    puts("},");
  }
  puts("};");
}

int main(int count, char **arguments) {
  language = tree_sitter_javascript();
  if (language->state_count > MAX_ROWS || language->symbol_count > MAX_COLUMNS ||
      language->token_count != TOKEN_END + 1) {
    fputs("pack_tables: the grammar no longer fits the encoding in tables.h\n", stderr);
    return 1;
  }
  if (count != 2 || !freopen(arguments[1], "w", stdout)) {
    fputs("usage: pack_tables OUTPUT\n", stderr);
    return 1;
  }
  puts("// Generated by grammar/pack_tables.c.\n#include \"tables.h\"");
  print_states();
  puts("const uint16_t parse_entries[] = {");
  for (uint32_t i = 0; i < entry_count; i++) printf("%u,%s", entries[i], i % 16 == 15 ? "\n" : "");
  puts("};");
  return fclose(stdout) != 0;
}
