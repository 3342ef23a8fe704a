#include "trace/outcomes.h"

#include <string.h>

enum { KEPT_OF_CUT_OUTPUT = 2048 };

void outcome_free(UnwaitOutcome *outcome) {
  heap_free(outcome->id);
  heap_free(outcome->output.items);
  heap_free(outcome->errors.items);
  for (uint32_t i = 0; i < outcome->choices.count; i++) heap_free(outcome->choices.items[i]);
  heap_free(outcome->choices.items);
  for (uint32_t i = 0; i < outcome->findings.count; i++) heap_free(outcome->findings.items[i]);
  heap_free(outcome->findings.items);
}

static void shorten(UnwaitBytes *bytes) {
  if (bytes->count <= KEPT_OF_CUT_OUTPUT) return;
  const char *line_feed = memrchr(bytes->items, '\n', KEPT_OF_CUT_OUTPUT);
  bytes->count = line_feed ? line_feed + 1 - bytes->items : KEPT_OF_CUT_OUTPUT;
}

void outcome_shorten(UnwaitOutcome *outcome) {
  shorten(&outcome->output);
  shorten(&outcome->errors);
}

// A page has no exit status to tell of an error. A forgotten `await` alone may do no harm.
bool outcome_fails(const UnwaitOutcome *outcome) {
  for (uint32_t i = 0; i < outcome->findings.count; i++) {
    if (outcome->findings.items[i]->kind != UNWAIT_FINDING_FORGOTTEN_AWAIT) return true;
  }
  return outcome->ending.status;
}

static bool bytes_equal(UnwaitBytes a, UnwaitBytes b) {
  return a.count == b.count && (!a.count || memcmp(a.items, b.items, a.count) == 0);
}

// The words of a finding may depend on the order, where its places do not.
static bool is_same_finding(const UnwaitFinding *a, const UnwaitFinding *b) {
  bool is_same = a->kind == b->kind && a->clue_count == b->clue_count;
  for (uint32_t i = 0; i < a->clue_count && is_same; i++) {
    is_same = a->clues[i].place.line == b->clues[i].place.line &&
              a->clues[i].place.column == b->clues[i].place.column;
  }
  return is_same;
}

static bool is_same_outcome(const UnwaitOutcome *a, const UnwaitOutcome *b) {
  bool is_same = a->ending.how == b->ending.how && a->ending.status == b->ending.status &&
                 a->findings.count == b->findings.count && bytes_equal(a->output, b->output) &&
                 bytes_equal(a->errors, b->errors);
  for (uint32_t i = 0; i < a->findings.count && is_same; i++) {
    is_same = is_same_finding(a->findings.items[i], b->findings.items[i]);
  }
  return is_same;
}

UnwaitOutcome *outcome_find(const UnwaitExploration *exploration, const UnwaitOutcome *wanted) {
  for (uint32_t i = 0; i < exploration->outcomes.count; i++) {
    if (is_same_outcome(&exploration->outcomes.items[i], wanted))
      return &exploration->outcomes.items[i];
  }
  return NULL;
}

void unwait_exploration_free(UnwaitExploration *exploration) {
  for (uint32_t i = 0; i < exploration->outcomes.count; i++) {
    outcome_free(&exploration->outcomes.items[i]);
  }
  heap_free(exploration->outcomes.items);
  heap_free(exploration->refusal);
}
