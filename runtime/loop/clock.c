#include "loop/clock.h"

#include <math.h>
#include <stdint.h>
#include <sys/time.h>
#include <time.h>

#include "trace/hooks.h"

// In virtual milliseconds. A batch of work is 10,000 calls or loop iterations.
#define COST_OF_READING (1.0 / 256)
#define COST_OF_WORK (1.0 / 16)

// For how long timers may share a start, in milliseconds.
#define LONGEST_SHARE 8.0

static struct {
  bool is_virtual;
  double origin, wall_origin;
  double virtual_now;
  double shared_start;  // of the timers set since the clock was last read, or -INFINITY
} state;

static double system_time(clockid_t id) {
  struct timespec time;
  clock_gettime(id, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

void clock_start(bool is_virtual) {
  state.is_virtual = is_virtual;
  state.origin = system_time(CLOCK_MONOTONIC);
  state.wall_origin = HOOK_OR((double)(int64_t)system_time(CLOCK_REALTIME), start_date, ());
  state.virtual_now = 0;
  state.shared_start = -INFINITY;
}

double clock_peek(void) {
  return state.is_virtual ? state.virtual_now : system_time(CLOCK_MONOTONIC) - state.origin;
}

double clock_now(void) {
  state.shared_start = -INFINITY;
  return clock_peek();
}

double clock_read(void) {
  if (state.is_virtual) state.virtual_now += COST_OF_READING;
  HOOK(clock_read, (clock_peek()));
  return clock_now();
}

double clock_timer_start(void) {
  double now = clock_peek();
  if (now - state.shared_start > LONGEST_SHARE) state.shared_start = now;
  return state.shared_start;
}

void clock_count_work(void) {
  if (state.is_virtual) state.virtual_now += COST_OF_WORK;
}

void clock_jump(double time) {
  if (time <= state.virtual_now) return;
  state.virtual_now = time;
  state.shared_start = -INFINITY;
}

// The linker sends the engine's calls of gettimeofday() here, which is how `Date` gets its time.
int __wrap_gettimeofday(struct timeval *time, void *zone) {
  (void)zone;
  double elapsed = clock_read();
  double wall = state.is_virtual ? state.wall_origin + elapsed : system_time(CLOCK_REALTIME);
  int64_t microseconds = (int64_t)(wall * 1e3);
  *time = (struct timeval){microseconds / 1000000, microseconds % 1000000};
  return 0;
}
