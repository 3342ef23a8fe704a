// Run at build time: prints the tables of tree-sitter's generated parser in the form of tables.h.
// Its own form lists most states' entries, so that each look-up is a search, and most of its steps
// only rename the last symbol: an identifier is a `_left`, is an `_operand`, is an `expression`.
#include <stdio.h>
#include <stdlib.h>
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

enum { COLUMNS = 256, TOKENS = TOKEN_END + 1, MAX_STATES = ACTION_ACCEPT };
enum { MAX_ENTRIES = MAX_STATES * COLUMNS, HASH_SLOTS = 4 * (MAX_STATES + 1) };

// An action for each token, then the next state for each rule; 0 where there is none.
typedef uint16_t Row[COLUMNS];

// Gives equal rows the same number, from START_STATE on.
typedef struct {
  Row rows[MAX_STATES];
  uint32_t count;
  uint16_t slots[HASH_SLOTS];
} RowSet;

static const TSLanguage *language;
static Row generated[MAX_STATES], states[MAX_STATES];
static uint32_t state_count;

static _Noreturn void stop(const char *message) {
  fprintf(stderr, "pack_tables: %s\n", message);
  exit(1);
}

static void clear_rows(RowSet *set) {
  memset(set->slots, 0, sizeof set->slots);
  set->count = START_STATE;
}

static uint16_t number_of(RowSet *set, const Row row) {
  uint32_t hash = 0;
  for (uint32_t i = 0; i < COLUMNS; i++) hash = hash * 31 + row[i];
  for (hash ^= hash >> 15;; hash++) {
    uint16_t *slot = &set->slots[hash % HASH_SLOTS];
    if (!*slot) {
      if (set->count == MAX_STATES) stop("too many states for the encoding in tables.h");
      memcpy(set->rows[set->count], row, sizeof(Row));
      *slot = set->count++;
    }
    if (memcmp(set->rows[*slot], row, sizeof(Row)) == 0) return *slot;
  }
}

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

// Tokens and rules never share a column: there are as many kinds of token as symbols for them.
static void read_generated(void) {
  for (uint32_t state = START_STATE; state < language->state_count; state++) {
    for (uint32_t kind = 0; kind < TOKENS; kind++) {
      uint16_t index =
          look_up(state, kind == TOKEN_END ? ts_builtin_sym_end
                                           : language->external_scanner.symbol_map[kind]);
      if (index) generated[state][kind] = encode_action(index);
    }
    for (uint32_t rule = TOKENS; rule < language->symbol_count; rule++) {
      generated[state][rule] = look_up(state, rule);
    }
  }
}

static bool is_state(uint16_t entry) {
  return entry && entry < ACTION_ACCEPT;
}

static bool only_renames(uint16_t action) {
  return (action & ~ACTION_RULE_MASK) == (ACTION_REDUCE | 1 << ACTION_LENGTH_SHIFT);
}

// One of our states is a row that says, for each token, in which generated state the parser would
// be once it has done all the renaming. This is the one for entering `entered` from `below`.
static uint16_t state_after_renaming(RowSet *set, uint16_t below, uint16_t entered) {
  Row acting = {0};
  for (uint32_t kind = 0; kind < TOKENS; kind++) {
    uint16_t state = entered;
    while (only_renames(generated[state][kind])) {
      state = generated[below][generated[state][kind] & ACTION_RULE_MASK];
    }
    if (generated[state][kind]) acting[kind] = state;
  }
  return number_of(set, acting);
}

static void take_entry(RowSet *set, Row row, uint16_t from, uint32_t column) {
  uint16_t entry = generated[from][column];
  if (is_state(entry)) entry = state_after_renaming(set, from, entry);
  if (entry && row[column] && row[column] != entry)
    stop("a rule can start both before and after a renaming");
  if (entry) row[column] = entry;
}

static void remove_renaming(RowSet *set) {
  clear_rows(set);
  state_after_renaming(set, 0, START_STATE);
  for (uint32_t state = START_STATE; state < set->count; state++) {
    const uint16_t *acting = set->rows[state];
    for (uint32_t kind = 0; kind < TOKENS; kind++) {
      if (!acting[kind]) continue;
      take_entry(set, states[state], acting[kind], kind);
      uint32_t first = 0;
      while (acting[first] != acting[kind]) first++;
      for (uint32_t rule = TOKENS; first == kind && rule < COLUMNS; rule++) {
        take_entry(set, states[state], acting[kind], rule);
      }
    }
  }
  state_count = set->count;
}

static uint16_t entries[MAX_ENTRIES];
static uint32_t entry_count;

// The columns that a row uses.
typedef struct {
  const uint16_t *row;
  uint8_t columns[COLUMNS];
  uint32_t count;
} Used;

static bool fits(const Used *used, uint32_t offset) {
  for (uint32_t i = 0; i < used->count; i++) {
    uint16_t there = entries[offset + used->columns[i]];
    if (there && there != used->row[used->columns[i]]) return false;
  }
  return true;
}

// Over an earlier row that agrees with it, or else in the gaps near the end.
static uint32_t find_offset(const Used *used) {
  static uint32_t offsets[MAX_STATES], offset_count;  // where rows start
  for (uint32_t i = 0; i < offset_count; i++) {
    if (fits(used, offsets[i])) return offsets[i];
  }
  uint32_t offset = entry_count > 4 * COLUMNS ? entry_count - 4 * COLUMNS : 0;
  while (!fits(used, offset)) offset++;
  return offsets[offset_count++] = offset;
}

static uint32_t place_row(const Row row) {
  Used used = {.row = row};
  for (uint32_t i = 0; i < COLUMNS; i++) {
    if (row[i]) used.columns[used.count++] = i;
  }
  uint32_t offset = find_offset(&used);
  for (uint32_t i = 0; i < used.count; i++)
    entries[offset + used.columns[i]] = row[used.columns[i]];
  if (offset + COLUMNS > entry_count) entry_count = offset + COLUMNS;
  return offset;
}

static void print_tables(RowSet *valid_sets) {
  clear_rows(valid_sets);
  puts("// Generated by grammar/pack_tables.c.\n#include \"tables.h\"");
  puts("const ParseState parse_states[] = {{0, 0},");
  for (uint32_t state = START_STATE; state < state_count; state++) {
    Row valid = {0};
    for (uint32_t kind = 0; kind < TOKENS; kind++) valid[kind] = states[state][kind] != 0;
    printf("{%u, %u},\n", number_of(valid_sets, valid) - START_STATE, place_row(states[state]));
  }
  puts("};\nconst bool valid_token_sets[][TOKEN_KIND_COUNT] = {");
  for (uint32_t i = START_STATE; i < valid_sets->count; i++) {
    for (uint32_t kind = 0; kind < TOKENS; kind++) {
      printf("%s%d,", kind ? "" : "{", valid_sets->rows[i][kind]);
    }
    puts("},");
  }
  puts("};\nconst uint16_t parse_entries[] = {");
  for (uint32_t i = 0; i < entry_count; i++) printf("%u,%s", entries[i], i % 16 == 15 ? "\n" : "");
  puts("};");
}

int main(int count, char **arguments) {
  static RowSet scratch;
  language = tree_sitter_javascript();
  if (language->state_count > MAX_STATES || language->symbol_count > COLUMNS ||
      language->token_count != TOKENS) {
    stop("the grammar no longer fits the encoding in tables.h");
  }
  if (count != 2 || !freopen(arguments[1], "w", stdout)) stop("usage: pack_tables OUTPUT");
  read_generated();
  remove_renaming(&scratch);
  print_tables(&scratch);
  return fclose(stdout) != 0;
}
