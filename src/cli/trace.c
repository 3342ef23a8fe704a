// `unwait trace`: runs a program, and shows each step of its event loop.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "alloc.h"
#include "commands.h"
#include "reads.h"
#include "run.h"
#include "views/display.h"
#include "views/trace_formats.h"

enum { DEFAULT_STEPS = 200000, DEFAULT_SECONDS = 10 };

typedef struct {
  Trace trace;
  const TraceFormat *format;
  struct {
    char bytes[3];
    size_t length;
  } unfinished[2];  // the start of a character, on standard output and error
} Session;

static void on_source(void *context, const char *name, const char *text, size_t length) {
  char *copy = memcpy(must_have(malloc(length + 1)), text, length);
  list_push(&((Session *)context)->trace.files, (TracedFile){copy_of(name), copy, length});
}

static void on_finding(void *context, const UnwaitFinding *finding) {
  size_t size = unwait_finding_size(finding);
  list_push(&((Session *)context)->trace.findings,
            (UnwaitFinding *)memcpy(must_have(malloc(size)), finding, size));
}

static size_t unfinished_length(const char *text, size_t length) {
  for (size_t tail = 1; tail <= 3 && tail <= length; tail++) {
    if (mbrlen(text + length - tail, tail, &(mbstate_t){0}) == (size_t)-2) return tail;
  }
  return 0;
}

// A character that is split between two writes is shown with the second.
static void add_output(Session *session, UnwaitStep step) {
  char *held = session->unfinished[step.fd - 1].bytes;
  size_t *held_length = &session->unfinished[step.fd - 1].length;
  size_t length = *held_length + step.length;
  char *text = must_have(malloc(length + 1));
  memcpy(mempcpy(text, held, *held_length), step.text, step.length);
  *held_length = unfinished_length(text, length);
  step.text = text;
  step.length = length - *held_length;
  memcpy(held, text + step.length, *held_length);
  session->format->add(&session->trace, &step);
  free(text);
}

// The first step is the start of the script. What comes without it says why there is none.
static void on_step(void *context, const UnwaitStep *step) {
  Session *session = context;
  if (!session->trace.steps && step->kind == UNWAIT_STEP_OUTPUT) {
    fwrite(step->text, 1, step->length, stderr);
    return;
  }
  session->trace.steps += step->kind != UNWAIT_STEP_RETURN;
  if (step->kind == UNWAIT_STEP_OUTPUT) {
    add_output(session, *step);
  } else {
    session->format->add(&session->trace, step);
  }
}

static char *summary_of(const Trace *trace, int seconds) {
  uint32_t steps = trace->steps;
  switch (trace->ending.how) {
    case UNWAIT_RUN_TOO_LONG:
      return formatted("The trace was cut after %u steps; --max-steps allows more.", steps);
    case UNWAIT_RUN_OUT_OF_TIME:
      return formatted("The trace was cut after %d s, at step %u; --timeout allows more.", seconds,
                       steps);
    case UNWAIT_RUN_SIGNALLED:
      return formatted("The trace was cut at step %u: a signal ended the program.", steps);
    case UNWAIT_RUN_WAITS:
      return formatted("After step %u, the program waits for the outside world.", steps);
    default:
      return formatted("The program ended at step %u, with exit status %d.", steps,
                       trace->ending.status);
  }
}

static int finish(Session *session, int seconds) {
  Trace *trace = &session->trace;
  trace->summary = summary_of(trace, seconds);
  int status = trace->steps ? session->format->finish(trace) : EXIT_BAD_INPUT;
  bool is_cut =
      trace->ending.how != UNWAIT_RUN_FINISHED && trace->ending.how != UNWAIT_RUN_NOT_LOADED;
  bool has_said_so = trace->steps && session->format == &TRACE_AS_TEXT;
  if (is_cut && !has_said_so) fprintf(stderr, "unwait: %s\n", trace->summary);
  if (trace->ending.has_strayed && trace->ending.how == UNWAIT_RUN_FINISHED) {
    fputs(
        "unwait: warning: this is not the run that the id stands for: the program, its files or "
        "its arguments have changed since it was explored\n",
        stderr);
  }
  for (size_t i = 0; i < trace->files.count; i++) {
    free(trace->files.items[i].name);
    free(trace->files.items[i].text);
  }
  free(trace->files.items);
  for (size_t i = 0; i < trace->findings.count; i++) free(trace->findings.items[i]);
  free(trace->findings.items);
  free(trace->summary);
  return finish_printing(status ? status : trace->ending.status);
}

int trace_main(int argc, char **argv) {
  RunOptions run = {0};
  const char *code = NULL, *html = NULL, *replay = NULL;
  bool json = false, all = false, real_time = false;
  int steps = DEFAULT_STEPS, seconds = DEFAULT_SECONDS;
  const Option options[] = {
      OPTION_EVAL(&code),
      RUN_OPTIONS(&run),
      {"real-time", .help = "wait for timers; a trace has virtual time by default",
       .flag = &real_time},
      {"replay", .value = "ID", .help = "make the run that explore gave this id", .text = &replay},
      {"all", .help = "also show the steps inside dependencies and built-in modules", .flag = &all},
      {"json", .help = "write Chrome's trace-event format, which Perfetto opens", .flag = &json},
      {"html", .value = "FILE", .help = "write a page to step through", .text = &html},
      {"max-steps", .value = "N", .help = "cut the trace here; default: 200000", .count = &steps},
      {"timeout", .value = "SECONDS", .help = "or here; default: 10", .count = &seconds},
      {0},
  };
  const Usage usage = {"unwait trace", "FILE|- [-- ARG...]",
                       "Runs a program, and shows each step of its event loop.",
                       .options = options};
  int first = options_parse(&usage, argc, argv);
  if (json && html) usage_error(&usage, "give --json or --html, not both");
  if (real_time && run.virtual_time)
    usage_error(&usage, "give --real-time or --virtual-time, not both");
  if (real_time && replay) usage_error(&usage, "give --real-time or --replay, not both");
  Contents input = {0};
  UnwaitProgram program = program_from(&usage, code, argc - first, argv + first, &input);
  if (html && is_same_path(html, program.path))
    usage_error(&usage, "--html would overwrite the program");
  if (html) program.on_read = note_read;
  run.virtual_time = !real_time;
  UnwaitSettings settings = run_settings(&run);
  if (replay && !unwait_replay_settings(replay, &settings))
    usage_error(&usage, "'%s' is not the id of an outcome; explore prints those", replay);
  display_start();
  Session session = {{.shows_all = all, .loop = LOOP_NAMES[settings.loop], .page_path = html},
                     .format = html   ? &TRACE_AS_PAGE
                               : json ? &TRACE_AS_EVENTS
                                      : &TRACE_AS_TEXT};
  UnwaitTracer tracer = {steps, seconds, on_source, on_step, &session, on_finding, replay};
  session.trace.ending = unwait_trace(&program, &settings, &tracer);
  free(input.data);
  return finish(&session, seconds);
}
