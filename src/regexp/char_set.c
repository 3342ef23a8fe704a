#include "regexp/char_set.h"

#include <stdlib.h>

void char_set_add_range(Arena *arena, CharSet *set, uint32_t first, uint32_t end) {
  vec_push(arena, &set->ranges, (CharRange){first, end});
}

void char_set_add_string(Arena *arena, CharSet *set, CharString string) {
  if (string.count == 1) {
    char_set_add_range(arena, set, string.items[0], string.items[0] + 1);
  } else {
    vec_push(arena, &set->strings, string);
  }
}

void char_set_add_all(Arena *arena, CharSet *set, CharSet more) {
  vec_each (range, &more.ranges) vec_push(arena, &set->ranges, *range);
  vec_each (string, &more.strings) vec_push(arena, &set->strings, *string);
}

static int compare_ranges(const void *left, const void *right) {
  return (int)((const CharRange *)left)->first - (int)((const CharRange *)right)->first;
}

static int compare_strings(const void *left, const void *right) {
  const CharString *a = left, *b = right;
  for (uint32_t i = 0; i < a->count && i < b->count; i++) {
    if (a->items[i] != b->items[i]) return (int)a->items[i] - (int)b->items[i];
  }
  return (int)a->count - (int)b->count;
}

void char_set_tidy(CharSet *set) {
  if (set->ranges.count > 1) {
    CharRange *last = set->ranges.items;
    qsort(last, set->ranges.count, sizeof *last, compare_ranges);
    vec_each (range, &set->ranges) {
      if (range->first > last->end) *++last = *range;
      if (range->end > last->end) last->end = range->end;
    }
    set->ranges.count = (uint32_t)(last + 1 - set->ranges.items);
  }
  if (set->strings.count > 1) {
    CharString *last = set->strings.items;
    qsort(last, set->strings.count, sizeof *last, compare_strings);
    vec_each (string, &set->strings) {
      if (compare_strings(string, last)) *++last = *string;
    }
    set->strings.count = (uint32_t)(last + 1 - set->strings.items);
  }
}

CharSet char_set_between(Arena *arena, uint32_t first, uint32_t end) {
  CharSet set = {0};
  char_set_add_range(arena, &set, first, end);
  return set;
}

CharSet char_set_minus(Arena *arena, CharSet set, CharSet removed) {
  CharSet rest = {0};
  uint32_t next = 0;
  vec_each (range, &set.ranges) {
    uint32_t first = range->first;
    for (; next < removed.ranges.count && removed.ranges.items[next].first < range->end; next++) {
      CharRange hole = removed.ranges.items[next];
      if (hole.first > first) char_set_add_range(arena, &rest, first, hole.first);
      if (hole.end > first) first = hole.end;
      if (hole.end > range->end) break;
    }
    if (first < range->end) char_set_add_range(arena, &rest, first, range->end);
  }
  vec_each (string, &set.strings) {
    if (!removed.strings.count || !bsearch(string, removed.strings.items, removed.strings.count,
                                           sizeof *string, compare_strings))
      vec_push(arena, &rest.strings, *string);
  }
  return rest;
}

bool char_set_has(CharSet set, uint32_t code) {
  vec_each (range, &set.ranges) {
    if (code < range->end) return code >= range->first;
  }
  return false;
}

bool char_set_equals(CharSet a, CharSet b) {
  return a.ranges.count == b.ranges.count &&
         (!a.ranges.count ||
          memcmp(a.ranges.items, b.ranges.items, a.ranges.count * sizeof(CharRange)) == 0);
}

uint32_t char_set_size(CharSet set) {
  uint32_t size = 0;
  vec_each (range, &set.ranges) size += range->end - range->first;
  return size;
}
