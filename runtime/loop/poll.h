// Waiting for I/O or for a time, whichever comes first.
#ifndef UNWAIT_RUNTIME_POLL_H
#define UNWAIT_RUNTIME_POLL_H

#include <stdbool.h>
#include <uv.h>

// All zeroes is a poller that has not needed libuv yet.
typedef struct {
  bool started;
  bool is_virtual;
  bool heard;  // set by whoever posts a callback
  uv_loop_t uv;
  uv_timer_t alarm;
} Poller;

uv_loop_t *poller_uv(Poller *poller);
bool poller_is_alive(Poller *poller);

// Whether a server, a socket or a child process is open that does not keep the program alive.
bool poller_has_unreferenced_handle(Poller *poller);

// Runs libuv's callbacks, waiting for one until the clock reaches `deadline`, which may be past or
// infinite. It may return early.
void poller_wait(Poller *poller, double deadline);

// Closes what is still open, and waits for the requests in progress.
void poller_close(Poller *poller);

#endif
