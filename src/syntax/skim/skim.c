#include "syntax/skim/skim.h"

#include "syntax/lookbehind.h"
#include "syntax/skim/outline.h"

static Skimmed parse_whole(Unit *unit) {
  return (Skimmed){parse_source(unit), false};
}

static Skimmed parse_around(Unit *unit, const Spans *spans, const Offsets *hits) {
  if (!hits->count) return (Skimmed){0};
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
  for (uint32_t i = 0; i <= words->count; i++) {
    uint32_t word = i < words->count ? words->items[i] : UINT32_MAX;
    for (; span < spans->count && spans->items[span].start < word; span++) {
      if (is_generator_parameters(unit->source, spans, span))
        vec_push(unit->arena, &hits, spans->items[span].start);
    }
    if (i < words->count && !spans_hide(unit->source, spans, word))
      vec_push(unit->arena, &hits, word);
  }
  return hits;
}

Skimmed skim_async_code(Unit *unit) {
  Offsets words = {0};
  find_async_words(unit->arena, unit->source, unit->options->helpers == UNWAIT_HELPERS_NATIVE,
                   &words);
  if (!words.count && !lowers_plain_generators(unit)) return (Skimmed){0};
  const Spans *spans = spans_of(unit);
  if (!spans) return parse_whole(unit);
  Offsets hits = find_hits(unit, spans, &words);
  return parse_around(unit, spans, &hits);
}

Skimmed skim_functions(Unit *unit, const Offsets *wanted) {
  Spans spans;
  if (!find_spans(unit->arena, unit->source, &spans)) return parse_whole(unit);
  return parse_around(unit, &spans, wanted);
}
