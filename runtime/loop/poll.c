#include "loop/poll.h"

#include <math.h>

#include "loop/clock.h"
#include "loop/loop.h"

uv_loop_t *poller_uv(Poller *poller) {
  if (poller->started) return &poller->uv;
  int error = uv_loop_init(&poller->uv);
  if (error) {
    fprintf(stderr, "unwait: error: cannot start the event loop: %s\n", uv_strerror(error));
    runtime_exit(EXIT_FAILURE);
  }
  uv_timer_init(&poller->uv, &poller->alarm);
  poller->started = true;
  return &poller->uv;
}

bool poller_is_alive(Poller *poller) {
  return poller->started && uv_loop_alive(&poller->uv);
}

// libuv may run its timers before it polls, and would then go on to block.
static void on_alarm(uv_timer_t *alarm) {
  uv_stop(alarm->loop);
}

static void sleep_for(double milliseconds) {
  time_t seconds = (time_t)(milliseconds / 1e3);
  long nanoseconds = (long)((milliseconds - (double)seconds * 1e3) * 1e6);
  nanosleep(&(struct timespec){seconds, nanoseconds}, NULL);
}

static void wait_really(Poller *poller, double milliseconds) {
  if (!poller->started) {
    if (milliseconds > 0) sleep_for(milliseconds);
    return;
  }
  uv_update_time(&poller->uv);
  if (isfinite(milliseconds)) {
    uv_timer_start(&poller->alarm, on_alarm,
                   milliseconds > 0 ? (uint64_t)(milliseconds + 0.999) : 0, 0);
  }
  uv_run(&poller->uv, UV_RUN_ONCE);
  uv_timer_stop(&poller->alarm);
}

static void note_if_awaited(uv_handle_t *handle, void *found) {
  bool ends_by_itself = handle->type == UV_PROCESS || handle->type == UV_POLL;
  if (ends_by_itself && uv_is_active(handle) && uv_has_ref(handle)) *(bool *)found = true;
}

// Whether a request, a child process or a transfer is on its way, as opposed to a server or a
// socket that may never hear anything.
static bool expects_completion(Poller *poller) {
  bool found = poller->uv.active_reqs.count > 0;
  if (!found) uv_walk(&poller->uv, note_if_awaited, &found);
  return found;
}

// I/O takes no virtual time, unless it really takes longer than the next timer's whole delay.
static void wait_virtually(Poller *poller, double deadline) {
  double remaining = deadline - clock_now();
  uint64_t start = uv_hrtime();
  poller->heard = false;
  wait_really(poller, isinf(remaining) ? remaining : 0);
  while (!poller->heard && poller->started && remaining > 0 && expects_completion(poller)) {
    wait_really(poller, remaining);
    remaining = deadline - clock_now() - (double)(uv_hrtime() - start) / 1e6;
  }
  if (!poller->heard && isfinite(deadline)) clock_jump(deadline);
}

void poller_wait(Poller *poller, double deadline) {
  if (poller->is_virtual) {
    wait_virtually(poller, deadline);
  } else {
    wait_really(poller, deadline > 0 ? deadline - clock_now() : 0);
  }
}

static void close_handle(uv_handle_t *handle, void *unused MAYBE_UNUSED) {
  const HandleOwner *owner = handle->data;
  if (!uv_is_closing(handle)) uv_close(handle, owner ? owner->release : NULL);
}

void poller_close(Poller *poller) {
  if (!poller->started) return;
  do {
    uv_walk(&poller->uv, close_handle, NULL);
    uv_run(&poller->uv, UV_RUN_DEFAULT);
  } while (uv_loop_close(&poller->uv) == UV_EBUSY);
}
