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

static void write_awaiter(Trace *trace, const Awaiter *awaiter) {
  JSContext *ctx = trace->rt->ctx;
  Place place;
  if (awaiter->method) {
    trace->room--;
    fprintf(trace->out, "\n" FRAME_START "async Promise.%s (index %u)", awaiter->method,
            awaiter->detail);
  } else if (units_locate(trace->rt, awaiter->detail, &place)) {
    const char *name = text_property(ctx, awaiter->function, trace->rt->atoms.name);
    write_frame(trace, "async ", name, place);
    JS_FreeCString(ctx, name);
  }
}

JSValue stack_format(Runtime *rt, const Stack *stack) {
  char *text;
  size_t length;
  Trace trace = {rt, open_memstream(&text, &length), stack->limit};
  if (!trace.out) heap_exhausted();
  const char *raw = JS_ToCString(rt->ctx, stack->raw);
  const char *hidden = JS_IsString(stack->hidden) ? JS_ToCString(rt->ctx, stack->hidden) : NULL;
  write_engine_frames(&trace, hidden ? skip_through(raw, hidden) : raw);
  JS_FreeCString(rt->ctx, hidden);
  JS_FreeCString(rt->ctx, raw);
  for (uint32_t i = 0; i < stack->awaiters.count && trace.room > 0; i++) {
    write_awaiter(&trace, &stack->awaiters.items[i]);
  }
  if (fclose(trace.out) != 0) heap_exhausted();
  JSValue frames = JS_NewStringLen(rt->ctx, text, length);
  free(text);
  return frames;
}

// The promise that `reaction` will settle. `awaiter` is filled in if it stands for a caller, and
// borrows the function.
static JSValueConst follow(const Reaction *reaction, Awaiter *awaiter) {
  *awaiter = (Awaiter){JS_UNDEFINED, NULL, reaction->detail};
  switch (reaction->kind) {
    case REACT_ASYNC_GENERATOR:
      return async_generator_promise(reaction->target, &awaiter->function);
    case REACT_COMBINATOR: return combinator_promise(reaction->target, &awaiter->method);
    case REACT_ASYNC_FUNCTION: awaiter->function = ref_value(reaction->second); break;
    default: break;
  }
  return ref_value(reaction->target);
}

static bool is_shown(Runtime *rt, const Awaiter *awaiter) {
  return awaiter->method || (JS_IsObject(awaiter->function) && units_contain(rt, awaiter->detail));
}

// As in V8, the chain ends at a promise that several are waiting for.
Stack stack_capture(Runtime *rt, JSValue raw, JSValue hidden, int limit) {
  enum { MOST_LINKS = 1000 };  // promises can wait for each other in a circle
  Stack stack = {raw, hidden, limit, {0}};
  const Reaction *reaction = rt->jobs->running;
  for (int links = 0; reaction && (int)stack.awaiters.count < limit && links < MOST_LINKS;
       links++) {
    Awaiter awaiter;
    const Promise *promise = promise_of(follow(reaction, &awaiter));
    if (links > 0 && is_shown(rt, &awaiter)) {
      JS_DupValue(rt->ctx, awaiter.function);
      heap_push(&stack.awaiters, awaiter);
    }
    bool has_one = promise && promise->state == PROMISE_PENDING && promise->reactions.count == 1;
    reaction = has_one ? promise->reactions.items : NULL;
  }
  return stack;
}

void stack_visit(JSRuntime *engine, Stack *stack, JS_MarkFunc *mark) {
  state_visit(mark, stack->limit, stack->awaiters.count);
  value_visit(engine, stack->raw, mark);
  value_visit(engine, stack->hidden, mark);
  for (uint32_t i = 0; i < stack->awaiters.count; i++) {
    state_visit(mark, (intptr_t)stack->awaiters.items[i].method, stack->awaiters.items[i].detail);
    value_visit(engine, stack->awaiters.items[i].function, mark);
  }
  if (!mark) heap_free(stack->awaiters.items);
}
