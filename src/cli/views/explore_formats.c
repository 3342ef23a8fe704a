#include "views/explore_formats.h"

#include <stdlib.h>
#include <string.h>

#include "alloc.h"
#include "views/columns.h"
#include "views/findings.h"

enum { MAX_CHOICES_SHOWN = 6 };

// Frees `text`.
static void write_line(Column *column, Style style, char *text) {
  column_write_lines(column, style, text, strlen(text));
  free(text);
}

static char *describe_stop(const UnwaitExploration *found) {
  static const char *const REASONS[] = {
      [UNWAIT_SEARCH_OUT_OF_RUNS] = "--max-runs allows more",
      [UNWAIT_SEARCH_OUT_OF_TIME] = "--timeout allows more",
      [UNWAIT_SEARCH_ENDLESS] = "a run was too long to follow, and may be endless",
      [UNWAIT_SEARCH_UNREPEATED] = "the program did not do the same when it was run again",
  };
  return formatted("The search stopped early, after %u run%s, so there may be more: %s.",
                   found->runs, plural(found->runs), REASONS[found->end]);
}

static char *describe_single(const UnwaitExploration *found) {
  uint32_t stall = found->stall_to_differ;
  if (found->refusal) return copy_of("1 outcome, but a call was refused.");
  if (!stall) return copy_of("The order is fixed.");
  return formatted("The order is fixed unless the process is held up for %u ms or more%s.", stall,
                   found->may_differ ? ", which was not tried in full" : ": see --stall");
}

static char *describe_random(const UnwaitExploration *found) {
  uint32_t count = found->outcomes.count, seeds = found->seeds;
  if (!seeds) {
    return formatted(
        "%u outcome%s over the orders of the random delays; other values of "
        "Math.random may give more.",
        count, plural(count));
  }
  return formatted("%u outcome%s with %u seed%s for Math.random%s; other seeds may give more.",
                   count, plural(count), seeds, plural(seeds),
                   found->has_random_delays ? ", over the orders of the random delays" : "");
}

// Never "fixed" unless the search has shown it.
static char *verdict_of(const UnwaitExploration *found, const UnwaitBounds *bounds) {
  uint32_t count = found->outcomes.count;
  if (found->end != UNWAIT_SEARCH_COMPLETE) {
    char *stop = describe_stop(found);
    char *verdict = formatted("%u outcome%s so far. %s", count, plural(count), stop);
    free(stop);
    return verdict;
  }
  if (found->is_random) return describe_random(found);
  if (count == 1) return describe_single(found);
  return formatted(found->stall_to_differ
                       ? "%u outcomes, if the process is never held up for more than %u ms."
                       : "%u outcomes.",
                   count, bounds->max_stall);
}

static void write_ending(Column *column, UnwaitEnding ending) {
  if (ending.how == UNWAIT_RUN_WAITS) {
    write_line(column, STYLE_DIM, copy_of("(then it waits for the outside world)"));
  } else if (ending.how == UNWAIT_RUN_TOO_LONG || ending.how == UNWAIT_RUN_OUT_OF_TIME) {
    write_line(column, STYLE_DIM, copy_of("(the run was cut, and this is only its start)"));
  } else if (ending.status) {
    write_line(column, STYLE_RED, formatted("(exit status %d)", ending.status));
  }
}

static void write_heading(Column *column, const UnwaitExploration *found, uint32_t index) {
  const UnwaitOutcome *outcome = &found->outcomes.items[index];
  write_line(
      column, outcome->fails ? STYLE_RED : STYLE_BOLD,
      formatted("Outcome %u, id %s%s", index + 1, outcome->id, outcome->fails ? ", fails" : ""));
  if (outcome->seed && found->seeds) {
    write_line(column, STYLE_CYAN, formatted("with seed %u", outcome->seed));
  }
  for (uint32_t i = 0; i < outcome->choices.count && i < MAX_CHOICES_SHOWN; i++) {
    write_line(column, STYLE_CYAN, formatted("%s %s", i ? "and" : "if", outcome->choices.items[i]));
  }
  if (outcome->choices.count > MAX_CHOICES_SHOWN) {
    write_line(column, STYLE_CYAN,
               formatted("and %u more", outcome->choices.count - MAX_CHOICES_SHOWN));
  }
  if (outcome->stall) {
    write_line(column, STYLE_YELLOW, formatted("which takes a delay of %u ms", outcome->stall));
  }
}

static void write_output(Column *column, Style style, const char *mark, UnwaitBytes bytes) {
  for (const char *at = bytes.items, *end = at + bytes.count; at < end;) {
    const char *line_end = memchr(at, '\n', end - at);
    column_write_lines(column, STYLE_DIM, mark, strlen(mark));
    column_write(column, style, at, (line_end ? line_end : end) - at);
    at = line_end ? line_end + 1 : end;
  }
}

static void write_finding(Column *column, const UnwaitFinding *finding) {
  write_line(column, STYLE_RED, copy_of(finding->title));
  for (const UnwaitClue *clue = finding->clues; clue < finding->clues + finding->clue_count;
       clue++) {
    write_line(column, STYLE_PLAIN,
               formatted("  %s:%u: %s", clue->file, clue->place.line, clue->text));
    write_line(column, STYLE_DIM, formatted("      %s", clue->code));
  }
}

uint32_t count_failures(const UnwaitExploration *found) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < found->outcomes.count; i++) count += found->outcomes.items[i].fails;
  return count;
}

static void write_failures(Column *column, const LoopReport *report) {
  const UnwaitExploration *found = &report->found;
  uint32_t count = count_failures(found);
  if (!count) return;
  const UnwaitOutcome *first = found->outcomes.items;
  while (!first->fails) first++;
  write_line(column, STYLE_RED,
             formatted("%u outcome%s: `unwait trace --replay %s %s` shows %s, step by step.", count,
                       count == 1 ? " fails" : "s fail", first->id, report->operands,
                       count == 1 ? "it" : "the first"));
}

static void write_report(Column *column, const LoopReport *report, const UnwaitBounds *bounds) {
  const UnwaitExploration *found = &report->found;
  for (uint32_t i = 0; i < found->outcomes.count; i++) {
    const UnwaitOutcome *outcome = &found->outcomes.items[i];
    if (found->outcomes.count > 1) write_heading(column, found, i);
    write_output(column, STYLE_GREEN, "> ", outcome->output);
    write_output(column, STYLE_RED, "! ", outcome->errors);
    write_ending(column, outcome->ending);
    for (uint32_t k = 0; k < outcome->findings.count; k++)
      write_finding(column, outcome->findings.items[k]);
    column_start_line(column);
  }
  write_line(column, STYLE_BOLD, verdict_of(found, bounds));
  if (found->reads_clock) {
    write_line(column, STYLE_DIM,
               copy_of("The program reads the clock: what it makes of the time may vary."));
  }
  write_failures(column, report);
}

void show_explored(const LoopReport *reports, int count, const UnwaitBounds *bounds) {
  enum { PIPED_WIDTH = 120, UNLIMITED = 1 << 30 };
  int width = count == 1 ? UNLIMITED : column_width(display_width(PIPED_WIDTH), count);
  Column columns[MODEL_COUNT];
  const char *titles[MODEL_COUNT];
  for (int i = 0; i < count; i++) {
    columns[i] = (Column){.width = width};
    titles[i] = reports[i].loop;
  }
  if (count > 1) columns_head(columns, count, titles, "");
  for (int i = 0; i < count; i++) write_report(&columns[i], &reports[i], bounds);
  columns_flush(columns, count, "");
}

static json_t *json_outcome(const LoopReport *report, const UnwaitOutcome *outcome) {
  const UnwaitExploration *found = &report->found;
  UnwaitRunEnd how = outcome->ending.how;
  json_t *choices = json_array();
  for (uint32_t i = 0; i < outcome->choices.count; i++) {
    json_array_append_new(choices, json_c_text(outcome->choices.items[i]));
  }
  json_t *findings = json_array();
  for (uint32_t i = 0; i < outcome->findings.count; i++) {
    json_array_append_new(findings, json_finding(outcome->findings.items[i]));
  }
  return json_pack(
      "{ss sb si si ss so so si so so si so sb sb sb}", "id", outcome->id, "fails", outcome->fails,
      "run", outcome->run, "runs", found->runs, "loop", report->loop, "stdout",
      json_text(outcome->output.items, outcome->output.count), "stderr",
      json_text(outcome->errors.items, outcome->errors.count), "status", outcome->ending.status,
      "findings", findings, "choices", choices, "stall", outcome->stall, "seed",
      outcome->seed ? json_integer(outcome->seed) : json_null(), "cut",
      how == UNWAIT_RUN_TOO_LONG || how == UNWAIT_RUN_OUT_OF_TIME, "waits", how == UNWAIT_RUN_WAITS,
      "complete", found->end == UNWAIT_SEARCH_COMPLETE && !found->is_random && !found->refusal);
}

void print_explored_json(const LoopReport *reports, int count, const UnwaitBounds *bounds) {
  json_t *outcomes = json_array();
  for (const LoopReport *report = reports; report < reports + count; report++) {
    const UnwaitExploration *found = &report->found;
    for (uint32_t i = 0; i < found->outcomes.count; i++) {
      json_array_append_new(outcomes, json_outcome(report, &found->outcomes.items[i]));
    }
    if (found->end == UNWAIT_SEARCH_COMPLETE && !found->is_random) continue;
    char *verdict = verdict_of(found, bounds);
    fprintf(stderr, "unwait: %s: %s\n", report->loop, verdict);
    free(verdict);
  }
  print_json(outcomes);
}
