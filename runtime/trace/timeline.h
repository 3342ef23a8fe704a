// What is known about the times at which a real engine reads its clock.
//
// Each reading is a moment: an unknown whole number of milliseconds. The run so far requires some
// moments to be at least so far from others. The timeline keeps the earliest times that meet all
// of that, which tells whether one more requirement can be met, and how late it makes the process.
#ifndef UNWAIT_RUNTIME_TIMELINE_H
#define UNWAIT_RUNTIME_TIMELINE_H

#include <stdint.h>

typedef uint32_t Moment;

typedef struct {
  Moment moment;
  int64_t later;  // milliseconds after it
} Instant;

#define IMPOSSIBLE UINT32_MAX

// A moment that comes by `latest` unless the process stalls.
Moment timeline_add(double latest);

// How long a stall it takes for `early` to be no later than `late`, or IMPOSSIBLE. One
// millisecond is mere rounding, and counts as none.
uint32_t timeline_stall_if(Instant early, Instant late);

// Adds to the digest all that the future can learn of the past through these moments.
void timeline_digest(const Moment *moments, uint32_t count);

// Requires that, which must be possible, and returns the same.
uint32_t timeline_require(Instant early, Instant late);

#endif
