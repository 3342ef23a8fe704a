// The parent's side of a trace.
#include <limits.h>
#include <signal.h>

#include "trace/chance.h"
#include "trace/child.h"
#include "trace/recorder.h"

typedef struct {
  const UnwaitTracer *tracer;
  void (*on_read)(const char *path);
  UnwaitStep last;
  // Output that passed no hook gets steps of its own, which moves the child's numbers up.
  HeapList(uint32_t) numbers;
  uint32_t count;
  uint64_t bytes;  // of output
  Plan plan;       // of a replay
  Surroundings surroundings;
  uint32_t departures;
} Trace;

static void prepare(void *context) {
  const Trace *trace = context;
  signal(SIGINT, SIG_DFL);
  recorder_install();
  if (trace->tracer->replay) chance_install(&trace->plan, &trace->surroundings);
}

// The program may have changed its directory.
static void send_read(const char *path) {
  char resolved[PATH_MAX];
  if (realpath(path, resolved)) child_send(MESSAGE_READ, resolved, strlen(resolved) + 1);
}

static bool pass_on(Trace *trace, UnwaitStep *step) {
  enum { BYTES_PER_STEP = 256 };
  const UnwaitTracer *tracer = trace->tracer;
  if (trace->bytes > (uint64_t)tracer->max_steps * BYTES_PER_STEP) return false;
  if (step->kind != UNWAIT_STEP_RETURN) {
    if (trace->count == tracer->max_steps) return false;
    if (step->number) heap_push(&trace->numbers, trace->count + 1);
    step->number = ++trace->count;
  }
  if (step->cause) step->cause = trace->numbers.items[step->cause - 1];
  if (step->resumes) step->resumes = trace->numbers.items[step->resumes - 1];
  if (step->kind == UNWAIT_STEP_OUTPUT) {
    trace->bytes += step->length;
    snprintf(step->action, sizeof step->action, step->fd == MESSAGE_STDOUT ? "stdout" : "stderr");
  }
  trace->last = *step;
  tracer->on_step(tracer->context, step);
  return true;
}

static bool receive(void *context, MessageKind kind, char *bytes, uint32_t size) {
  Trace *trace = context;
  if (kind == MESSAGE_SOURCE) {
    size_t name_size = strlen(bytes) + 1;
    trace->tracer->on_source(trace->tracer->context, bytes, bytes + name_size, size - name_size);
  } else if (kind == MESSAGE_DEPARTURE) {
    trace->departures++;
  } else if (kind == MESSAGE_READ) {
    trace->on_read(bytes);
  } else if (kind == MESSAGE_STEP) {
    UnwaitStep *step = (UnwaitStep *)bytes;
    step->frames = (const UnwaitFrame *)(step + 1);
    step->text = (const char *)(step->frames + step->depth);
    step->length = bytes + size - step->text;
    return pass_on(trace, step);
  } else if (kind == MESSAGE_FINDING && trace->tracer->on_finding) {
    trace->tracer->on_finding(trace->tracer->context, (UnwaitFinding *)bytes);
  } else if (kind == MESSAGE_STDOUT || kind == MESSAGE_STDERR) {
    return pass_on(trace, &(UnwaitStep){UNWAIT_STEP_OUTPUT, .turn = trace->last.turn, .fd = kind,
                                        .time = trace->last.time, .text = bytes, .length = size});
  }
  return true;
}

bool unwait_replay_settings(const char *id, UnwaitSettings *settings) {
  Plan plan;
  bool is_valid = plan_from_id(id, &plan, settings);
  plan_release(&plan);
  return is_valid;
}

// An interrupt ends only the program, so that there is still a trace of it.
UnwaitEnding unwait_trace(const UnwaitProgram *program, const UnwaitSettings *settings,
                          const UnwaitTracer *tracer) {
  Trace trace = {.tracer = tracer, .on_read = program->on_read};
  if (tracer->replay) {
    plan_from_id(tracer->replay, &trace.plan, &(UnwaitSettings){0});
    trace.surroundings = chance_surroundings();
  }
  UnwaitProgram in_child = *program;
  if (program->on_read) in_child.on_read = send_read;
  sighandler_t on_interrupt = signal(SIGINT, SIG_IGN);
  UnwaitEnding ending = child_run(&(Child){
      &in_child, settings, real_seconds() + tracer->max_seconds, prepare, receive, &trace});
  signal(SIGINT, on_interrupt);
  ending.has_strayed = trace.departures < trace.plan.deviations.count + trace.plan.draws.count;
  plan_release(&trace.plan);
  heap_free(trace.numbers.items);
  return ending;
}
