#include "promise/rejections.h"

#include "loop/loop.h"
#include "promise/promise.h"

typedef HeapList(Ref) Promises;

typedef struct Rejections {
  Promises unhandled, handled_late;
  bool task_posted;
} Rejections;

void rejections_install(Runtime *rt) {
  rt->rejections = heap_zeroed(sizeof(Rejections));
}

static void promises_free(Runtime *rt, Promises *promises) {
  for (uint32_t i = 0; i < promises->count; i++) {
    JS_FreeValue(rt->ctx, ref_value(promises->items[i]));
  }
  heap_free(promises->items);
}

void rejections_free(Runtime *rt) {
  promises_free(rt, &rt->rejections->unhandled);
  promises_free(rt, &rt->rejections->handled_late);
  heap_free(rt->rejections);
}

// Most rejections are handled at once. Dropping those from the end keeps a loop that catches many
// of them, without ever emptying the queue, in flat memory.
static void drop_handled(Runtime *rt, Promises *promises) {
  while (promises->count) {
    JSValue last = ref_value(promises->items[promises->count - 1]);
    if (!promise_of(last)->handled) return;
    promises->count--;
    JS_FreeValue(rt->ctx, last);
  }
}

void rejections_note_unhandled(Runtime *rt, JSValueConst promise) {
  drop_handled(rt, &rt->rejections->unhandled);
  heap_push(&rt->rejections->unhandled, ref_new(promise));
}

void rejections_note_handled(Runtime *rt, JSValueConst promise) {
  heap_push(&rt->rejections->handled_late, ref_new(promise));
}

// Listeners may add to `list`; those wait for the next batch.
static void report_batch(Runtime *rt, Promises *list, bool handled, const char *event) {
  Promises batch = *list;
  *list = (Promises){0};
  for (uint32_t i = 0; i < batch.count; i++) {
    JSValueConst object = ref_value(batch.items[i]);
    Promise *promise = promise_of(object);
    if (promise->handled != handled) continue;
    promise->reported = true;
    JSValueConst arguments[] = {object, promise->result};
    loop_tell_host(rt, event, 2, arguments);
  }
  promises_free(rt, &batch);
}

static void report(Runtime *rt) {
  report_batch(rt, &rt->rejections->handled_late, true, "rejectionHandled");
  report_batch(rt, &rt->rejections->unhandled, false, "unhandledRejection");
}

static NATIVE(report_task) {
  runtime_of(ctx)->rejections->task_posted = false;
  report(runtime_of(ctx));
  return JS_UNDEFINED;
}

bool rejections_process(Runtime *rt) {
  Rejections *rejections = rt->rejections;
  drop_handled(rt, &rejections->unhandled);
  if (!rejections->unhandled.count && !rejections->handled_late.count) return false;
  if (!loop_model(rt)->is_page) {
    report(rt);
    return true;
  }
  if (!rejections->task_posted) {
    rejections->task_posted = true;
    JSValue task = JS_NewCFunction(rt->ctx, report_task, "", 0);
    loop_post(rt, PHASE_POLL, task, 0, NULL);
    JS_FreeValue(rt->ctx, task);
  }
  return false;
}
