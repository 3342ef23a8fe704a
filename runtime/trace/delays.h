// Where Math.random feeds the delay of a timer, the explorer searches the orders that such timers
// can fire in, instead of hoping for a lucky seed.
//
// Two probes, with a draw at its least and its greatest, tell which timer it feeds and over what
// range. Then, at each point of a run where a timer fired, the ranges tell which other timer could
// have come first, and with which draws. Those draws start a new run. So each order is run once,
// and with numbers that Math.random can really give.
#ifndef UNWAIT_RUNTIME_DELAYS_H
#define UNWAIT_RUNTIME_DELAYS_H

#include "trace/plan.h"

enum { MAX_DRAW_REPORTS = 256, MAX_TIMER_REPORTS = 2000 };

// Stands for the innermost frames of the program's stack. Never 0.
typedef uint32_t Caller;

typedef struct {
  double value;
  Caller caller;
} DrawReport;

typedef enum { TIMER_IS_SET, TIMER_FIRES, TIMER_IS_CLEARED } TimerEvent;

typedef struct {
  TimerEvent event;
  uint32_t timer;  // an identity
  // The rest is about its setting.
  double time;
  Caller caller;
  int32_t delay, given;  // Node makes 1 ms of a delay that is given as 0
  uint32_t draws;        // made before
} TimerReport;

// What a run has reported. It tells of timers only if it took no deviation.
typedef struct {
  HeapList(DrawReport) draws;
  HeapList(TimerReport) timers;
} RunLog;

void run_log_free(RunLog *log);

// How a run draws, and how many timers fire in it before its order is open to change.
typedef struct {
  uint32_t seed;
  Draws draws;
  uint32_t settled;
} Start;

// What a place in the program does with its draws.
typedef struct {
  Caller draw, timer;  // no timer if they feed none
  int32_t low, high;   // the delays for the least and the greatest draw
  bool is_straight;    // and those between are in proportion
} Feed;

typedef struct {
  HeapList(Feed) feeds;
  int32_t shortest;  // of the delays that the loop allows
  // Each of these takes the draws over, and gives false when the search can take no more.
  bool (*probe)(void *context, Start start, RunLog *log);
  bool (*add)(void *context, Start start);
  void *context;
} Delays;

// Adds a start for each order that first differs from that of `log` after its settled timers.
void delays_vary(Delays *delays, const Start *start, const RunLog *log);

// Whether the orders cover the run's draws, so that other seeds need not be tried for them.
bool delays_cover(const Delays *delays, const RunLog *log);

bool is_random_timer(const Delays *delays, Caller timer);

#endif
