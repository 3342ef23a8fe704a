#include "syntax/skim/skim.h"

#include <stdlib.h>

#include "syntax/lookbehind.h"
#include "syntax/skim/outline.h"

static Skimmed parse_whole(Unit *unit) {
  return (Skimmed){parse_source(unit), false};
}

static Skimmed parse_around(Unit *unit, const Spans *spans, const Offsets *hits) {
  Outline outline;
  Node *program = write_outline(unit->arena, unit->source, spans, hits, &outline)
                      ? parse_outline(unit, &outline)
                      : NULL;
  return program ? (Skimmed){program, true} : parse_whole(unit);
}

// The `words` that are not in a comment or literal, merged with the generators if those are wanted.
static Offsets find_hits(Unit *unit, const Spans *spans, const Offsets *words) {
  Offsets hits = {0};
  uint32_t span = lowers_plain_generators(unit) ? 0 : spans->count;
  for (uint32_t i = 0, passed = 0; i <= words->count; i++) {
    uint32_t word = i < words->count ? words->items[i] : UINT32_MAX;
    for (; span < spans->count && spans->items[span].start < word; span++) {
      if (is_generator_parameters(unit->source, spans, span))
        vec_push(unit->arena, &hits, spans->items[span].start);
    }
    if (i < words->count && !spans_hide(unit->source, spans, word, &passed))
      vec_push(unit->arena, &hits, word);
  }
  return hits;
}

static int compare_offsets(const void *a, const void *b) {
  uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
  return (first > second) - (first < second);
}

// Adds the ascending `words` that are not in a comment or literal to `hits`, which stay ascending.
static void merge_hits(Unit *unit, const Spans *spans, const Offsets *words, Offsets *hits) {
  Offsets merged = {0};
  uint32_t taken = 0, passed = 0;
  vec_reserve(unit->arena, &merged, hits->count + words->count);
  vec_each (word, words) {
    while (taken < hits->count && hits->items[taken] < *word)
      merged.items[merged.count++] = hits->items[taken++];
    if (!spans_hide(unit->source, spans, *word, &passed)) merged.items[merged.count++] = *word;
  }
  while (taken < hits->count) merged.items[merged.count++] = hits->items[taken++];
  *hits = merged;
}

Skimmed skim_async_code(Unit *unit, const char *const *globals, unsigned count,
                        const Offsets *brackets) {
  Offsets words = {0};
  UnwaitHelpers helpers = unit->options->helpers;
  find_async_words(unit->arena, unit->source, helpers == UNWAIT_HELPERS_NATIVE, &words);
  if (!words.count && !lowers_plain_generators(unit)) return (Skimmed){0};
  const Spans *spans = spans_of(unit);
  if (!spans) return parse_whole(unit);
  Offsets hits = find_hits(unit, spans, &words);
  if (!hits.count) return (Skimmed){0};
  words.count = 0;
  find_global_words(unit->arena, unit->source, globals, count, &words);
  merge_hits(unit, spans, &words, &hits);
  if (helpers == UNWAIT_HELPERS_IMPORT) {
    words.count = 0;
    find_requires(unit->arena, unit->source, &words);
    merge_hits(unit, spans, &words, &hits);
  }
  vec_each (bracket, brackets) vec_push(unit->arena, &hits, *bracket);
  if (brackets->count) qsort(hits.items, hits.count, sizeof(uint32_t), compare_offsets);
  return parse_around(unit, spans, &hits);
}
