#include "regexp/unicode.h"

#include "unicode_tables.h"

static uint32_t read_number(const uint8_t **at) {
  uint32_t number = 0, shift = 0;
  for (; **at & 128; shift += 7) number |= (uint32_t)(*(*at)++ & 127) << shift;
  return number | (uint32_t) * (*at)++ << shift;
}

static void add_stored_set(Arena *arena, CharSet *set, const uint8_t *at) {
  for (uint32_t ranges = read_number(&at), end = 0; ranges; ranges--) {
    uint32_t first = end + read_number(&at);
    end = first + read_number(&at);
    char_set_add_range(arena, set, first, end);
  }
  for (uint32_t strings = read_number(&at); strings; strings--) {
    CharString string = {0};
    for (uint32_t length = read_number(&at); length; length--)
      vec_push(arena, &string, read_number(&at));
    char_set_add_string(arena, set, string);
  }
}

// A bit for each PropertyKind that may follow `prefix=`.
static uint32_t kinds_after(Slice prefix) {
  if (slice_is(prefix, "gc") || slice_is(prefix, "General_Category")) return 1 << CATEGORY;
  if (slice_is(prefix, "sc") || slice_is(prefix, "Script")) return 1 << SCRIPT;
  if (slice_is(prefix, "scx") || slice_is(prefix, "Script_Extensions"))
    return 1 << SCRIPT_EXTENSION;
  return 0;
}

bool find_property(Arena *arena, Slice name, CharSet *set) {
  bool is_any_emoji = slice_is(name, "RGI_Emoji");
  uint32_t kinds = 1 << CATEGORY | 1 << BINARY | 1 << OF_STRINGS;
  uint32_t equals = slice_find(name, 0, slice_of("="));
  if (equals < name.length) {
    kinds = kinds_after(slice_range(name, 0, equals));
    name = slice_range(name, equals + 1, name.length);
  }
  const char *word = arena_printf(arena, " %.*s ", SLICE_ARG(name));
  *set = (CharSet){0};
  for (size_t i = 0; i < sizeof PROPERTIES / sizeof *PROPERTIES; i++) {
    if (is_any_emoji ? PROPERTIES[i].kind == OF_STRINGS
                     : kinds >> PROPERTIES[i].kind & 1 && strstr(PROPERTIES[i].names, word))
      add_stored_set(arena, set, PROPERTY_SETS + PROPERTIES[i].offset);
  }
  char_set_tidy(set);
  return set->ranges.count || set->strings.count;
}

typedef struct {
  const CaseLink *first, *end;
} Cases;

static const CaseLink *link_from(Cases cases, uint32_t code) {
  while (cases.first < cases.end) {
    const CaseLink *middle = cases.first + (cases.end - cases.first) / 2;
    if (middle->code < code) {
      cases.first = middle + 1;
    } else {
      cases.end = middle;
    }
  }
  return cases.first;
}

static uint32_t first_case(Cases cases, uint32_t code) {
  const CaseLink *link = link_from(cases, code);
  if (link == cases.end || link->code != code) return code;
  while (link->next > link->code) link = link_from(cases, link->next);
  return link->next;
}

CharSet with_all_cases(Arena *arena, CharSet set, bool is_unicode) {
  Cases cases = {LEGACY_CASES, LEGACY_CASES + sizeof LEGACY_CASES / sizeof(CaseLink)};
  if (is_unicode)
    cases = (Cases){UNICODE_CASES, UNICODE_CASES + sizeof UNICODE_CASES / sizeof(CaseLink)};
  CharSet all = {0};
  vec_each (range, &set.ranges) {
    vec_push(arena, &all.ranges, *range);
    const CaseLink *link = link_from(cases, range->first);
    for (; link < cases.end && link->code < range->end; link++) {
      for (uint32_t code = link->next; code < range->first || code >= range->end;
           code = link_from(cases, code)->next)
        char_set_add_range(arena, &all, code, code + 1);
    }
  }
  vec_each (string, &set.strings) {
    CharString folded = {0};
    vec_each (code, string) vec_push(arena, &folded, first_case(cases, *code));
    char_set_add_string(arena, &all, folded);
  }
  char_set_tidy(&all);
  return all;
}
