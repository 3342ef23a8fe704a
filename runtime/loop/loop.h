// The event loop. libuv polls and does the I/O; the order of callbacks is decided here, so no
// JavaScript may run inside a libuv callback: post it.
#ifndef UNWAIT_RUNTIME_LOOP_H
#define UNWAIT_RUNTIME_LOOP_H

#include <uv.h>

#include "runtime.h"

// How the loops of Node, Node 10 and the browser differ.
typedef struct {
  const char *name;
  const char *host;  // the built-in module that hears of errors, rejections and the end
  bool is_page;      // one task a turn, timers by deadline, and no `process`
  bool drains_each;  // microtasks run after each timer or immediate, not after each batch
  // Since libuv 1.45, the loop asks whether it is alive after the timers instead of before them.
  // That shows only in whether an unreferenced timer or immediate still runs.
  bool ends_with_timers;
  bool error_ends_interval;
} Model;

typedef enum {
  PHASE_PENDING,
  PHASE_POLL,  // a page has no phases, and makes a task of these first three
  PHASE_CLOSE,
  PHASE_FRAME,
  PHASE_TICK,  // process.nextTick
  PHASE_COUNT,
} Phase;

// What the `data` of a handle starts with, unless it is NULL. A handle that is still open when the
// runtime is freed is closed with this callback.
typedef struct {
  uv_close_cb release;
} HandleOwner;

void loop_install(Runtime *rt);
void loop_free(Runtime *rt);

const Model *loop_model(const Runtime *rt);

// Its active, referenced handles and its requests keep the program alive.
uv_loop_t *loop_uv(Runtime *rt);

// Whether an event could still come from outside, were the program to stay.
bool loop_has_unreferenced_handle(Runtime *rt);

// Call when I/O on `subject` starts, for which `listener` will be posted.
void loop_expect(Runtime *rt, JSValueConst listener, const char *subject);

// Queues a call, which keeps the program alive until it has run.
void loop_post(Runtime *rt, Phase phase, JSValueConst function, int argc, JSValueConst *argv);

// Calls a function now. An exception is an uncaught error, and gives false.
bool loop_call(Runtime *rt, JSValueConst function, JSValueConst self, int argc, JSValueConst *argv);

// The same in an async context, which it borrows.
bool loop_call_in(Runtime *rt, Ref context, JSValueConst function, JSValueConst self, int argc,
                  JSValueConst *argv);

// Treats the pending exception as uncaught, which may end the process.
void loop_report_exception(Runtime *rt);

// Calls the export `event` of the model's host module.
void loop_tell_host(Runtime *rt, const char *event, int argc, JSValueConst *argv);

// Runs ticks and microtasks, and reports unhandled rejections, until nothing is left of them or a
// tick throws.
void loop_drain(Runtime *rt);

// Drains, unless the callback threw. On Node an error unwinds the drain too, even if a listener
// handles it. What is left then waits for the next callback, at the latest for the immediates.
void loop_end_callback(Runtime *rt, bool returned);
bool loop_owes_drain(const Runtime *rt);

bool loop_is_alive(Runtime *rt);

// Whether a task or an immediate is queued, so that the loop will not wait.
bool loop_has_work(const Runtime *rt);
bool loop_has_tasks(const Runtime *rt);
bool loop_has_frames(const Runtime *rt);

// Takes turns for as long as the loop is alive.
void loop_run(Runtime *rt);

#endif
