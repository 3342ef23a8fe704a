// A trace for the terminal: a line for each step, indented under the callback that it is part of.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "views/display.h"
#include "views/trace_formats.h"

// How many callbacks are running.
static int depth;

static Style style_of(const UnwaitStep *step) {
  static const Style BY_QUEUE[] = {
      [UNWAIT_QUEUE_NONE] = STYLE_PLAIN,     [UNWAIT_QUEUE_TICK] = STYLE_MAGENTA,
      [UNWAIT_QUEUE_MICROTASK] = STYLE_CYAN, [UNWAIT_QUEUE_TIMER] = STYLE_YELLOW,
      [UNWAIT_QUEUE_IMMEDIATE] = STYLE_BLUE, [UNWAIT_QUEUE_TASK] = STYLE_BLUE,
      [UNWAIT_QUEUE_FRAME] = STYLE_BLUE,
  };
  if (step->kind == UNWAIT_STEP_ERROR) return STYLE_RED;
  return step->kind == UNWAIT_STEP_AWAIT ? STYLE_CYAN : BY_QUEUE[step->queue];
}

static bool is_in_entry(const Trace *trace, UnwaitSite place) {
  const TracedFile *file = &trace->files.items[place.file], *entry = trace->files.items;
  return file == entry || (file->length == entry->length && strcmp(file->name, entry->name) == 0);
}

static void show_margin(const Trace *trace, const UnwaitStep *step) {
  show(STYLE_DIM, "%5u %7.0f ", step->number, step->time);
  bool has_line = step->place.line && is_in_entry(trace, step->place);
  show(STYLE_DIM, "%5.0u  ", has_line ? step->place.line : 0);
  printf("%*s", step->kind == UNWAIT_STEP_PHASE ? 0 : 2 + 2 * depth, "");
}

static void end_line(const Trace *trace, const UnwaitStep *step) {
  if (step->place.line && !is_in_entry(trace, step->place)) {
    const char *name = trace->files.items[step->place.file].name;
    show(STYLE_DIM, "  at ");
    show_text(STYLE_DIM, name, strlen(name));
    show(STYLE_DIM, ":%u", step->place.line);
  }
  putchar('\n');
}

static void show_output(const Trace *trace, const UnwaitStep *step) {
  bool is_error = step->fd != 1;
  for (const char *at = step->text, *end = at + step->length; at < end;) {
    const char *line_end = memchr(at, '\n', end - at);
    show_margin(trace, step);
    show(is_error ? STYLE_RED : STYLE_GREEN, is_error ? "! " : "> ");
    show_text(is_error ? STYLE_RED : STYLE_GREEN, at, (line_end ? line_end : end) - at);
    putchar('\n');
    at = line_end ? line_end + 1 : end;
  }
}

static void show_phase(const Trace *trace, const UnwaitStep *step) {
  if (step->number == 1) show(STYLE_DIM, " step      ms  line\n");
  show_margin(trace, step);
  if (step->turn) show(STYLE_BOLD, "turn %u: ", step->turn);
  show(STYLE_BOLD, step->number == 1 ? "%.*s\n" : "%.*s phase\n", (int)step->length, step->text);
}

static void show_action(const Trace *trace, const UnwaitStep *step) {
  show_margin(trace, step);
  show(style_of(step), "%s: ", step->action);
  show_text(STYLE_PLAIN, step->text, step->length);
  if (step->kind == UNWAIT_STEP_RUN || step->kind == UNWAIT_STEP_CANCEL) {
    show(STYLE_DIM, "  (%s at step %u)", step->queue == UNWAIT_QUEUE_TIMER ? "set" : "queued",
         step->cause);
  }
  if (step->kind == UNWAIT_STEP_QUEUE && step->queue == UNWAIT_QUEUE_TASK) {
    show(STYLE_DIM, "  (because of step %u)", step->cause);
  }
  end_line(trace, step);
}

static void add(const Trace *trace, const UnwaitStep *step) {
  switch (step->kind) {
    case UNWAIT_STEP_RETURN: depth--; break;
    case UNWAIT_STEP_PHASE: show_phase(trace, step); break;
    case UNWAIT_STEP_OUTPUT: show_output(trace, step); break;
    default: show_action(trace, step); break;
  }
  depth += step->kind == UNWAIT_STEP_RUN;
}

static int finish(const Trace *trace) {
  show(trace->ending.how == UNWAIT_RUN_FINISHED ? STYLE_DIM : STYLE_RED, "\n%s\n", trace->summary);
  return EXIT_SUCCESS;
}

const TraceFormat TRACE_AS_TEXT = {add, finish};
