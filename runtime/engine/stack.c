#include "engine/stack.h"

#include <stdlib.h>

#include "modules/units.h"
#include "promise/helpers.h"
#include "promise/promise.h"

#define FRAME_START "    at "
#define BUILTIN_PREFIX "node:"

typedef struct {
  Runtime *rt;
  FILE *out;
  int room;  // for frames
} Trace;

bool stack_is_raw(const char *stack) {
  return strncmp(stack, FRAME_START, strlen(FRAME_START)) == 0;
}

static void write_frame(Trace *trace, const char *prefix, const char *name, Place place) {
  place = units_original(trace->rt, place);
  if (trace->room-- <= 0) return;
  bool named = name && *name && *name != '<';
  fprintf(trace->out, "\n" FRAME_START "%s%s%s%s:%u:%u%s", prefix, named ? name : "",
          named ? " (" : "", place.file, place.line, place.column, named ? ")" : "");
}

static bool cut_number(char *text, uint32_t *number) {
  char *colon = strrchr(text, ':');
  if (!colon) return false;
  *colon = '\0';
  *number = (uint32_t)strtoul(colon + 1, NULL, 10);
  return *number > 0;
}

// Takes apart "name (file:line:column)" or, from a syntax error, "file:line:column".
static bool parse_frame(char *text, const char **name, Place *place) {
  char *end = text + strlen(text);
  char *open = end > text && end[-1] == ')' ? strstr(text, " (") : NULL;
  *name = open ? text : NULL;
  if (open) {
    *open = end[-1] = '\0';
    text = open + 2;
  }
  place->file = text;
  return cut_number(text, &place->column) && cut_number(text, &place->line);
}

static const char *skip_through(const char *raw, const char *name) {
  size_t length = strlen(name);
  for (const char *frame = raw; length && (frame = strstr(frame, FRAME_START));) {
    frame += strlen(FRAME_START);
    if (strncmp(frame, name, length) == 0 && strncmp(frame + length, " (", 2) == 0) {
      return strchrnul(frame, '\n');
    }
  }
  return raw;
}

static const char *skip_frame(const char *raw) {
  const char *frame = strstr(raw, FRAME_START);
  return frame ? frame + 1 : raw;
}

bool stack_next_frame(Runtime *rt, const char **raw, StackFrame *frame) {
  for (const char *at; (at = strstr(*raw, FRAME_START));) {
    *raw = at += strlen(FRAME_START);
    snprintf(frame->text, sizeof frame->text, "%.*s", (int)strcspn(at, "\n"), at);
    if (strcmp(frame->text, "spawnCall (native)") == 0) {
      *raw = skip_frame(at);  // of the wrapper, which repeats the name of its body
    } else if (parse_frame(frame->text, &frame->name, &frame->place) &&
               strncmp(frame->place.file, BUILTIN_PREFIX, strlen(BUILTIN_PREFIX)) != 0 &&
               units_map(rt, &frame->place)) {
      return true;
    }
  }
  return false;
}

static void write_engine_frames(Trace *trace, const char *raw) {
  StackFrame frame;
  while (trace->room > 0 && stack_next_frame(trace->rt, &raw, &frame)) {
    write_frame(trace, "", frame.name, frame.place);
  }
}

static void write_awaiter(Trace *trace, JSValueConst function, uint32_t position) {
  JSContext *ctx = trace->rt->ctx;
  Place place;
  if (!units_locate(trace->rt, position, &place)) return;
  const char *name = text_property(ctx, function, trace->rt->atoms.name);
  write_frame(trace, "async ", name, place);
  JS_FreeCString(ctx, name);
}

// The promise that `reaction` will settle. If it stands for a waiting caller and `is_waiting`, that
// gets a frame.
static JSValueConst follow(Trace *trace, const Reaction *reaction, bool is_waiting) {
  JSValueConst promise = ref_value(reaction->target);
  JSValueConst function = ref_value(reaction->second);
  const char *method;
  switch (reaction->kind) {
    case REACT_ASYNC_GENERATOR:
      promise = async_generator_promise(reaction->target, &function);
      break;
    case REACT_ASYNC_FUNCTION: break;
    case REACT_COMBINATOR:
      promise = combinator_promise(reaction->target, &method);
      if (is_waiting && trace->room-- > 0) {
        fprintf(trace->out, "\n" FRAME_START "async Promise.%s (index %u)", method,
                reaction->detail);
      }
      return promise;
    default: return promise;
  }
  if (is_waiting) write_awaiter(trace, function, reaction->detail);
  return promise;
}

// As in V8, the chain ends at a promise that several are waiting for.
static void write_awaiters(Trace *trace) {
  enum { MOST_LINKS = 1000 };  // promises can wait for each other in a circle
  const Reaction *reaction = trace->rt->jobs->running;
  for (int links = 0; reaction && trace->room > 0 && links < MOST_LINKS; links++) {
    const Promise *promise = promise_of(follow(trace, reaction, links > 0));
    reaction = promise && promise->reactions == 1 ? &promise->only : NULL;
  }
}

JSValue stack_format(Runtime *rt, const char *raw, const char *hidden, int limit) {
  char *text;
  size_t length;
  Trace trace = {rt, open_memstream(&text, &length), limit};
  if (!trace.out) heap_exhausted();
  write_engine_frames(&trace, hidden ? skip_through(raw, hidden) : raw);
  write_awaiters(&trace);
  if (fclose(trace.out) != 0) heap_exhausted();
  JSValue stack = JS_NewStringLen(rt->ctx, text, length);
  free(text);
  return stack;
}
