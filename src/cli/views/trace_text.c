// A trace for the terminal: a line for each step, indented under the callback that it is part of.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "views/display.h"
#include "views/findings.h"
#include "views/trace_formats.h"

// How many callbacks are running.
static int depth;

// The steps inside dependencies and built-in modules since the last that was shown.
static struct {
  uint32_t count;
  UnwaitStep first;
  int depth;
  const char *package;  // the name of a file of the first that has any of them, or NULL
  bool has_others;
} folded;

static Style style_of(const UnwaitStep *step) {
  static const Style BY_QUEUE[] = {
      [UNWAIT_QUEUE_NONE] = STYLE_PLAIN,     [UNWAIT_QUEUE_TICK] = STYLE_MAGENTA,
      [UNWAIT_QUEUE_MICROTASK] = STYLE_CYAN, [UNWAIT_QUEUE_TIMER] = STYLE_YELLOW,
      [UNWAIT_QUEUE_IMMEDIATE] = STYLE_BLUE, [UNWAIT_QUEUE_TASK] = STYLE_BLUE,
      [UNWAIT_QUEUE_FRAME] = STYLE_BLUE,
  };
  if (step->kind == UNWAIT_STEP_ERROR || step->kind == UNWAIT_STEP_THROW) return STYLE_RED;
  bool is_async = step->kind == UNWAIT_STEP_AWAIT || step->kind == UNWAIT_STEP_YIELD ||
                  step->kind == UNWAIT_STEP_RESUME;
  return is_async ? STYLE_CYAN : BY_QUEUE[step->queue];
}

static bool is_in_entry(const Trace *trace, UnwaitSite place) {
  return strcmp(trace->files.items[place.file].name, trace->files.items->name) == 0;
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

// Of "p-queue" in "p-queue/dist/index.js", and of "@koa/router" in "@koa/router/lib/layer.js".
static size_t package_length(const char *name) {
  const char *scope = *name == '@' ? strchr(name, '/') : NULL;
  return strchrnul(scope ? scope + 1 : name, '/') - name;
}

static void fold(const Trace *trace, const UnwaitStep *step) {
  if (!folded.count++) {
    folded.first = (UnwaitStep){step->kind, .number = step->number, .time = step->time};
    folded.depth = depth;
  }
  if (!step->is_in_package) return;
  const char *name = trace->files.items[step->place.file].name;
  for (const char *at; (at = strstr(name, "node_modules/"));) name = at + strlen("node_modules/");
  if (!folded.package) folded.package = name;
  folded.has_others |= strncmp(name, folded.package, package_length(folded.package) + 1) != 0;
}

static void show_folded(const Trace *trace) {
  if (!folded.count) return;
  int outer = depth;
  depth = folded.depth;
  show_margin(trace, &folded.first);
  depth = outer;
  show(STYLE_DIM, "… %u step%s inside ", folded.count, plural(folded.count));
  if (folded.package) show_text(STYLE_DIM, folded.package, package_length(folded.package));
  show(STYLE_DIM, "%s\n",
       !folded.package     ? "built-in modules"
       : folded.has_others ? " and others"
                           : "");
  memset(&folded, 0, sizeof folded);
}

static void add(const Trace *trace, const UnwaitStep *step) {
  if (step->kind == UNWAIT_STEP_RETURN) {
    depth--;
  } else if (step->is_internal && !trace->shows_all) {
    fold(trace, step);
  } else {
    show_folded(trace);
    (step->kind == UNWAIT_STEP_PHASE    ? show_phase
     : step->kind == UNWAIT_STEP_OUTPUT ? show_output
                                        : show_action)(trace, step);
  }
  depth += step->kind == UNWAIT_STEP_RUN;
}

static int finish(const Trace *trace) {
  show_folded(trace);
  show(trace->ending.how == UNWAIT_RUN_FINISHED ? STYLE_DIM : STYLE_RED, "\n%s\n", trace->summary);
  for (size_t i = 0; i < trace->findings.count; i++) {
    putchar('\n');
    show_finding(trace->findings.items[i]);
  }
  return EXIT_SUCCESS;
}

const TraceFormat TRACE_AS_TEXT = {add, finish};
