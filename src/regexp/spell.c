#include "regexp/spell.h"

#include "regexp/unicode.h"
#include "syntax/lexical.h"

// Alternatives.
typedef struct {
  Text text;
  uint32_t count;
  bool is_sequence;  // the only one has several atoms
} Choice;

static void add_character(Arena *arena, Text *text, uint32_t code, bool in_class, bool is_unicode) {
  static const char controls[] = "\t\n\v\f\r";
  // A bare digit could join a reference before it, and bare surrogates each other.
  bool is_plain = code >= ' ' && code < 0x7F && (in_class || !is_digit(code));
  bool needs_braces = is_unicode && code >= FIRST_HIGH && (code < LOWS_END || code >= FIRST_ASTRAL);
  if (is_plain || is_one_of(code, controls)) {
    if (!is_plain || is_one_of(code, SYNTAX_CHARACTERS) || (in_class && code == '-'))
      vec_push(arena, text, '\\');
    vec_push(arena, text, is_plain ? (char)code : "tnvfr"[code - '\t']);
    return;
  }
  text_add(arena, text, needs_braces ? "\\u{" : code < 0x100 ? "\\x" : "\\u");
  uint32_t digits = code < 0x100 ? 2 : 4 + (code >= 0x10000) + (code >= 0x100000);
  while (digits--) vec_push(arena, text, "0123456789ABCDEF"[code >> 4 * digits & 15]);
  if (needs_braces) vec_push(arena, text, '}');
}

// One atom, in a mode whose characters are those of `set`.
static const char *spell_class(Arena *arena, CharSet set, bool is_unicode) {
  CharSet all = char_set_between(arena, 0, is_unicode ? UNICODE_END : FIRST_ASTRAL);
  CharSet others = char_set_minus(arena, all, set);
  if (!others.ranges.count) return "[^]";
  if (!set.ranges.count) return "[]";
  Text text = {0};
  if (char_set_size(set) == 1) {
    add_character(arena, &text, set.ranges.items->first, false, is_unicode);
    return text_finish(arena, &text);
  }
  bool negates = others.ranges.count < set.ranges.count;
  text_add(arena, &text, negates ? "[^" : "[");
  vec_each (range, negates ? &others.ranges : &set.ranges) {
    add_character(arena, &text, range->first, true, is_unicode);
    if (range->end - range->first > 2) vec_push(arena, &text, '-');
    if (range->end - range->first > 1)
      add_character(arena, &text, range->end - 1, true, is_unicode);
  }
  vec_push(arena, &text, ']');
  return text_finish(arena, &text);
}

static void add_choice(Arena *arena, Choice *choice, const char *first, const char *second) {
  if (choice->count++) vec_push(arena, &choice->text, '|');
  text_add(arena, &choice->text, first);
  text_add(arena, &choice->text, second);
  choice->is_sequence = *first && *second;
}

static const char *finish_choice(Arena *arena, Choice *choice, bool is_repeated) {
  if (!choice->count) return "[]";
  const char *text = text_finish(arena, &choice->text);
  bool needs_group = choice->count > 1 || !*text || (choice->is_sequence && is_repeated);
  return needs_group ? arena_printf(arena, "(?:%s)", text) : text;
}

// Characters by what follows them, in the order in which each such text was first seen.
typedef struct {
  CharSet heads;
  const char *tail;
} Branch;

typedef struct {
  Vec(Branch *) all;
  Map by_tail;
} Branches;

static CharSet *heads_before(Arena *arena, Branches *branches, const char *tail) {
  Branch *branch = map_get(&branches->by_tail, slice_of(tail));
  if (!branch) {
    branch = arena_new(arena, Branch, 1);
    branch->tail = tail;
    map_put(arena, &branches->by_tail, slice_of(tail), branch);
    vec_push(arena, &branches->all, branch);
  }
  return &branch->heads;
}

static void add_pairs(Arena *arena, Choice *choice, CharSet astral) {
  enum { LOWS = LOWS_END - FIRST_LOW };
  Branches branches = {0};
  CharSet lows = {0};
  vec_each (range, &astral.ranges) {
    for (uint32_t code = range->first, end; code < range->end; code = end) {
      uint32_t block = code - code % LOWS, high = FIRST_HIGH + (code - FIRST_ASTRAL) / LOWS;
      uint32_t blocks =
          code == block && range->end - block > LOWS ? (range->end - block) / LOWS : 1;
      end = range->end < block + blocks * LOWS ? range->end : block + blocks * LOWS;
      char_set_add_range(arena, &lows, FIRST_LOW + code % LOWS, FIRST_LOW + (end - 1) % LOWS + 1);
      bool block_goes_on =
          end == range->end && range != &vec_last(&astral.ranges) && range[1].first < block + LOWS;
      if (block_goes_on) break;
      CharSet *highs = heads_before(arena, &branches, spell_class(arena, lows, false));
      char_set_add_range(arena, highs, high, high + blocks);
      lows.ranges.count = 0;
    }
  }
  vec_each (branch, &branches.all) {
    char_set_tidy(&(*branch)->heads);
    add_choice(arena, choice, spell_class(arena, (*branch)->heads, false), (*branch)->tail);
  }
}

// before:  [a\u{1F600}\uD800]
// after:   a|\uD83D\uDE00|\uD800(?![\uDC00-\uDFFF])
static void add_code_units(const Speller *speller, Choice *choice, CharSet set) {
  Arena *arena = speller->arena;
  CharSet highs = char_set_within(arena, set, FIRST_HIGH, FIRST_LOW);
  CharSet lows = char_set_within(arena, set, FIRST_LOW, LOWS_END);
  CharSet astral = char_set_within(arena, set, FIRST_ASTRAL, UNICODE_END);
  CharSet basic = char_set_within(arena, set, 0, FIRST_ASTRAL);
  bool has_all_pairs = char_set_size(astral) == UNICODE_END - FIRST_ASTRAL;
  bool may_take_half = speller->is_in_lookbehind || speller->place == PLACE_UNKNOWN ||
                       (speller->place == PLACE_SEARCH_START && !has_all_pairs);
  if (speller->basic_spelling.length && has_all_pairs && !may_take_half) {
    add_choice(arena, choice, arena_printf(arena, "(?!%s)", ANY_HIGH ANY_LOW),
               arena_printf(arena, "%.*s", SLICE_ARG(speller->basic_spelling)));
    add_choice(arena, choice, ANY_HIGH, ANY_LOW);
    return;
  }
  basic = char_set_minus(arena, basic, highs);
  if (may_take_half) basic = char_set_minus(arena, basic, lows);
  if (basic.ranges.count) add_choice(arena, choice, spell_class(arena, basic, false), "");
  add_pairs(arena, choice, astral);
  if (highs.ranges.count)
    add_choice(arena, choice, spell_class(arena, highs, false), "(?!" ANY_LOW ")");
  if (lows.ranges.count && may_take_half) {
    add_choice(arena, choice, speller->can_look_behind ? "(?<!" ANY_HIGH ")" : "^",
               spell_class(arena, lows, false));
  }
}

static void add_characters(const Speller *speller, Choice *choice, CharSet set) {
  if (!set.ranges.count) return;
  if (speller->splits_pairs) {
    add_code_units(speller, choice, set);
  } else {
    add_choice(speller->arena, choice,
               spell_class(speller->arena, set, speller->source_mode & UNICODE), "");
  }
}

// The strings of a class as a tree, which tries the longest first and stays small for emoji.
//
// before:  [\q{ab|abc|db}]
// after:   ab(?:c|)|db
//
// `strings` are sorted, and agree in their first `depth` characters, which are left out.
static Choice spell_strings(const Speller *speller, const CharString *strings, uint32_t count,
                            uint32_t depth, CharSet characters) {
  Arena *arena = speller->arena;
  Speller inner = *speller;
  inner.place = PLACE_BETWEEN_CHARACTERS;
  bool may_end = strings->count == depth;
  Branches branches = {0};
  for (uint32_t first = may_end, end; first < count; first = end) {
    uint32_t code = strings[first].items[depth];
    for (end = first; end < count && strings[end].items[depth] == code;) end++;
    Choice rest = spell_strings(&inner, strings + first, end - first, depth + 1, (CharSet){0});
    const char *tail = rest.text.count ? finish_choice(arena, &rest, false) : "";
    char_set_add_range(arena, heads_before(arena, &branches, tail), code, code + 1);
  }
  Choice choice = {0};
  vec_each (branch, &branches.all) {
    CharSet heads = (*branch)->heads;
    char_set_tidy(&heads);
    if (speller->source_mode & IGNORE_CASE) heads = with_all_cases(arena, heads, true);
    Choice head_choice = {0};
    add_characters(speller, &head_choice, heads);
    const char *head = finish_choice(arena, &head_choice, false), *tail = (*branch)->tail;
    bool is_reversed = speller->is_in_lookbehind;
    add_choice(arena, &choice, is_reversed ? tail : head, is_reversed ? head : tail);
  }
  add_characters(speller, &choice, characters);
  if (may_end) add_choice(arena, &choice, "", "");
  return choice;
}

// Lookbehind reads from right to left.
static CharSet with_strings_reversed(Arena *arena, CharSet set) {
  CharSet reversed = {0};
  vec_each (string, &set.strings) {
    CharString copy = {0};
    for (uint32_t i = string->count; i--;) vec_push(arena, &copy, string->items[i]);
    char_set_add_string(arena, &reversed, copy);
  }
  char_set_tidy(&reversed);
  reversed.ranges = set.ranges;
  return reversed;
}

const char *spell_set(const Speller *speller, CharSet set, bool is_repeated) {
  Choice choice = {0};
  if (set.strings.count) {
    if (speller->is_in_lookbehind) set = with_strings_reversed(speller->arena, set);
    choice = spell_strings(speller, set.strings.items, set.strings.count, 0, set);
  } else {
    add_characters(speller, &choice, set);
  }
  return finish_choice(speller->arena, &choice, is_repeated);
}
