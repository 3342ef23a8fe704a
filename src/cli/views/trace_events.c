// A trace in Chrome's trace-event format. Phases and callbacks are nested slices, other steps are
// instants, and a flow leads from where a callback was queued to where it ran.
#include <stdlib.h>

#include "views/findings.h"
#include "views/trace_formats.h"

static const char *const QUEUE_NAMES[] = {
    [UNWAIT_QUEUE_NONE] = "",
    [UNWAIT_QUEUE_TICK] = "tick",
    [UNWAIT_QUEUE_MICROTASK] = "microtask",
    [UNWAIT_QUEUE_TIMER] = "timer",
    [UNWAIT_QUEUE_IMMEDIATE] = "immediate",
    [UNWAIT_QUEUE_TASK] = "task",
    [UNWAIT_QUEUE_FRAME] = "frame",
};

static struct {
  json_int_t time;  // in microseconds; each step gets one of its own, so that all can be seen
  int open_slices;
} events;

static void emit(const char *phase, json_t *event) {
  json_object_update_new(
      event, json_pack("{ss sI si si}", "ph", phase, "ts", events.time, "pid", 1, "tid", 1));
  fputs(",\n", stdout);
  json_dumpf(event, stdout, JSON_COMPACT);
  json_decref(event);
}

static void close_slices(int left) {
  for (; events.open_slices > left; events.open_slices--) emit("E", json_object());
}

static void emit_flow(const char *phase, const UnwaitStep *step, uint32_t id) {
  emit(phase, json_pack("{ss ss sI ss}", "name", QUEUE_NAMES[step->queue], "cat", "flow", "id",
                        (json_int_t)id, "bp", "e"));
}

static json_t *event_of(const Trace *trace, const UnwaitStep *step) {
  static const char *const KINDS[] = {
      [UNWAIT_STEP_PHASE] = "phase",   [UNWAIT_STEP_QUEUE] = "queue",
      [UNWAIT_STEP_CANCEL] = "cancel", [UNWAIT_STEP_RUN] = "run",
      [UNWAIT_STEP_RETURN] = "return", [UNWAIT_STEP_CALL] = "call",
      [UNWAIT_STEP_AWAIT] = "await",   [UNWAIT_STEP_SETTLE] = "settle",
      [UNWAIT_STEP_OUTPUT] = "output", [UNWAIT_STEP_ERROR] = "error",
      [UNWAIT_STEP_IO] = "io",         [UNWAIT_STEP_THROW] = "throw",
      [UNWAIT_STEP_YIELD] = "yield",   [UNWAIT_STEP_RESUME] = "resume",
  };
  json_t *text = json_text(step->text, step->length);
  json_t *arguments = json_pack("{sI so}", "step", (json_int_t)step->number, "text", text);
  if (step->queue) json_object_set_new(arguments, "queue", json_string(QUEUE_NAMES[step->queue]));
  if (step->cause) json_object_set_new(arguments, "cause", json_integer(step->cause));
  if (step->resumes) json_object_set_new(arguments, "resumes", json_integer(step->resumes));
  if (step->is_internal) json_object_set_new(arguments, "internal", json_true());
  if (step->place.line) {
    json_t *file = json_c_text(trace->files.items[step->place.file].name);
    json_object_update_new(arguments, json_pack("{so si si}", "file", file, "line",
                                                step->place.line, "column", step->place.column));
  }
  json_t *name = step->kind == UNWAIT_STEP_PHASE ? json_incref(text)
                 : step->kind == UNWAIT_STEP_RUN
                     ? json_sprintf("%s: %s", step->action, json_string_value(text))
                     : json_string(step->action);
  return json_pack("{so ss so}", "name", name, "cat", KINDS[step->kind], "args", arguments);
}

static void add(const Trace *trace, const UnwaitStep *step) {
  if (step->number == 1) {
    printf(
        "{\"displayTimeUnit\": \"ms\", \"traceEvents\": [\n{\"name\":\"thread_name\",\"ph\":\"M\","
        "\"ts\":0,\"pid\":1,\"tid\":1,\"args\":{\"name\":\"%s loop\"}}",
        trace->loop);
  }
  json_int_t time = (json_int_t)(step->time * 1e3);
  events.time++;
  if (step->kind == UNWAIT_STEP_PHASE) close_slices(0);
  if (time > events.time) events.time = time;
  if (step->kind == UNWAIT_STEP_RETURN) {
    close_slices(events.open_slices - 1);
    return;
  }
  bool opens = step->kind == UNWAIT_STEP_PHASE || step->kind == UNWAIT_STEP_RUN;
  events.open_slices += opens;
  emit(opens ? "B" : "i", event_of(trace, step));
  if (step->kind == UNWAIT_STEP_QUEUE) emit_flow("s", step, step->number);
  if (step->kind == UNWAIT_STEP_RUN) emit_flow("f", step, step->cause);
}

static int finish(const Trace *trace) {
  events.time++;
  close_slices(0);
  fputs("\n], \"otherData\": ", stdout);
  json_t *findings = json_array();
  for (size_t i = 0; i < trace->findings.count; i++)
    json_array_append_new(findings, json_finding(trace->findings.items[i]));
  print_json(json_pack("{ss si sb ss so}", "loop", trace->loop, "status", trace->ending.status,
                       "cut", trace->ending.how != UNWAIT_RUN_FINISHED, "summary", trace->summary,
                       "findings", findings));
  puts("}");
  return EXIT_SUCCESS;
}

const TraceFormat TRACE_AS_EVENTS = {add, finish};
