// In a child of the explorer: the hooks that turn what a real engine leaves to chance into choices.
//
//   chance.c         follows the plan, and stands in for Math.random and the outside world
//   chance_timers.c  whether a timer is due yet, and which of two falls due first
//   chance_tasks.c   which I/O finishes first; frame or task
#ifndef UNWAIT_RUNTIME_CHANCE_H
#define UNWAIT_RUNTIME_CHANCE_H

#include "trace/describe.h"

// A run reports no more choices than this.
enum { MAX_CHOICES = 2000 };

typedef struct {
  uint32_t stall;  // that it takes
  Phrase name;
} Alternative;

typedef struct {
  uint32_t taken, usual, count;
  Alternative alternatives[];
} Choice;

// At its choice number `index`, which has `count` alternatives, a run takes this one.
typedef struct {
  uint32_t index, alternative, count;
} Deviation;

// Wherever the plan says nothing, a run takes the usual alternative.
typedef struct {
  const Deviation *deviations;  // in order
  uint32_t count;
  uint32_t seed;
  double start_date;
  int process_id;
} Plan;

void chance_install(const Plan *plan);

// Returns the index of an alternative. The usual one is `preferred`, unless that takes a stall.
uint32_t choose(const Alternative *alternatives, uint32_t count, uint32_t preferred);

// Notes that the run has taken a stall of this length.
void chance_stall(uint32_t stall);

void chance_timers_install(Runtime *rt);
void chance_tasks_install(void);

// Whether any was due in this turn.
bool chance_timers_ran(void);

// Call once the program can start I/O.
void chance_expect_io(void);

// Whether some I/O has finished, or is about to, and the program has not heard of it.
bool chance_has_io(Runtime *rt);

// The time, less the wait that such I/O has had.
double chance_punctual_time(void);

#endif
