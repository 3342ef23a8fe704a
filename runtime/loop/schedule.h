// Pending timers in Node's order: one list for each delay, and a heap of the lists.
#ifndef UNWAIT_RUNTIME_SCHEDULE_H
#define UNWAIT_RUNTIME_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

#include "engine/heap.h"
#include "trace/hooks.h"

typedef struct Deadline {
  double time;
  uint64_t order;   // breaks ties
  uint32_t moment;  // see the hook of that name
} Deadline;

static inline bool deadline_is_before(Deadline a, Deadline b) {
  if (HOOK_IS_SET(is_before)) return hooks.is_before(a, b);
  return a.time < b.time || (a.time == b.time && a.order < b.order);
}

// A member of a circular list, or its head. `next` is NULL outside any.
typedef struct Link {
  struct Link *next, *previous;
} Link;

static inline void link_make_empty(Link *head) {
  head->next = head->previous = head;
}

static inline void link_insert_before(Link *place, Link *link) {
  *link = (Link){place, place->previous};
  place->previous = place->previous->next = link;
}

static inline void link_remove(Link *link) {
  link->previous->next = link->next;
  link->next->previous = link->previous;
  link->next = NULL;
}

typedef struct TimerList {
  Link timers;        // in the order in which they were set, and so by deadline
  Deadline deadline;  // no later than that of the first
  int32_t delay;
  uint32_t heap_index;
  struct TimerList *next_in_bucket;
} TimerList;

// All zeroes is empty.
typedef struct Schedule {
  HeapList(TimerList *) heap;
  TimerList **buckets;  // by delay; as many as the heap has room for
} Schedule;

// NULL if there is none.
TimerList *schedule_find(const Schedule *schedule, int32_t delay);
TimerList *schedule_first(const Schedule *schedule);

TimerList *schedule_add(Schedule *schedule, int32_t delay, Deadline deadline);
void schedule_postpone(Schedule *schedule, TimerList *list, Deadline deadline);
void schedule_remove(Schedule *schedule, TimerList *list);

// The lists must have been removed.
void schedule_free(Schedule *schedule);

#endif
