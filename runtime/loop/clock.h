// The program's time, real or virtual, in milliseconds since it started. One per process.
#ifndef UNWAIT_RUNTIME_CLOCK_H
#define UNWAIT_RUNTIME_CLOCK_H

#include <stdbool.h>

void clock_start(bool is_virtual);

// The time, for an observer who must not disturb it.
double clock_peek(void);

// The time, for the loop.
double clock_now(void);

// The time, for the program. Virtual time creeps on with each reading, so that a busy wait ends.
double clock_read(void);

// When a timer that is set now starts. Timers set in quick succession get the same answer, unless
// the program reads the clock between them, so their order does not depend on the machine's speed.
double clock_timer_start(void);

// Counts a batch of the engine's work, which takes virtual time too.
void clock_count_work(void);

// Moves virtual time on to `time`.
void clock_jump(double time);

#endif
