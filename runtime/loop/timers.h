// Timeouts, intervals and immediates: when each runs.
#ifndef UNWAIT_RUNTIME_TIMERS_H
#define UNWAIT_RUNTIME_TIMERS_H

#include "loop/schedule.h"
#include "runtime.h"

typedef enum { TIMER_TIMEOUT, TIMER_INTERVAL, TIMER_IMMEDIATE } TimerKind;

typedef struct Timer {
  Link link;  // while it is pending, and then it holds a reference to its object
  Deadline deadline;
  Ref object, callback, context;
  int32_t delay;
  int32_t id;  // 0 until the program asks for a number
  int32_t argc;
  uint8_t kind;
  uint8_t nesting;  // how many timers led to this one, as far as a page cares
  bool referenced, cleared;
  JSValue argv[];
} Timer;

void timers_install(Runtime *rt);
void timers_free(Runtime *rt);

// Defines setTimeout and its kin.
void timer_functions_install(Runtime *rt);

// Starts it, or starts it over.
void timer_start(Runtime *rt, Timer *timer);
void timer_clear(Runtime *rt, Timer *timer);
void timer_set_referenced(Runtime *rt, Timer *timer, bool referenced);

// A number by which timer_find() knows the timer, until it is over.
int32_t timer_id(Runtime *rt, Timer *timer);
JSValue timer_find(Runtime *rt, uint32_t id);

bool timers_are_alive(const Runtime *rt);
bool timers_have_immediates(const Runtime *rt);  // referenced ones
bool timers_have_any_immediate(const Runtime *rt);

// What is pending, and the last number that timer_id() gave.
const Schedule *timers_schedule(const Runtime *rt);
const Link *timers_immediates(const Runtime *rt);
int32_t timers_last_id(const Runtime *rt);

// No timer is due before this, which is infinite if there is none.
Deadline timers_next(Runtime *rt);
// The deadline of a timer without delay, if it were set now.
Deadline timers_present(Runtime *rt);
// When all the pending 1 ms timers are due; 0 if there are none.
double timers_last_shortest(const Runtime *rt);

// These drain the microtasks as the model says.
void timers_run_due(Runtime *rt);
void timers_run_immediates(Runtime *rt);
void timers_run_first(Runtime *rt);  // the one of timers_next()

#endif
