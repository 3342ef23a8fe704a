#include "loop/schedule.h"

static TimerList **bucket_of(const Schedule *schedule, int32_t delay) {
  return &schedule->buckets[(uint32_t)delay * 2654435761U % schedule->heap.capacity];
}

TimerList *schedule_find(const Schedule *schedule, int32_t delay) {
  TimerList *list = schedule->buckets ? *bucket_of(schedule, delay) : NULL;
  while (list && list->delay != delay) list = list->next_in_bucket;
  return list;
}

TimerList *schedule_first(const Schedule *schedule) {
  return schedule->heap.count ? schedule->heap.items[0] : NULL;
}

static void put(Schedule *schedule, uint32_t index, TimerList *list) {
  schedule->heap.items[index] = list;
  list->heap_index = index;
}

// Puts `list` where it belongs, starting from the hole at `index`.
static void sift(Schedule *schedule, uint32_t index, TimerList *list) {
  TimerList **items = schedule->heap.items;
  while (index && deadline_is_before(list->deadline, items[(index - 1) / 2]->deadline)) {
    put(schedule, index, items[(index - 1) / 2]);
    index = (index - 1) / 2;
  }
  for (uint32_t child; (child = index * 2 + 1) < schedule->heap.count; index = child) {
    bool has_sibling = child + 1 < schedule->heap.count;
    if (has_sibling && deadline_is_before(items[child + 1]->deadline, items[child]->deadline))
      child++;
    if (!deadline_is_before(items[child]->deadline, list->deadline)) break;
    put(schedule, index, items[child]);
  }
  put(schedule, index, list);
}

static void add_to_bucket(Schedule *schedule, TimerList *list) {
  TimerList **bucket = bucket_of(schedule, list->delay);
  list->next_in_bucket = *bucket;
  *bucket = list;
}

static void rehash(Schedule *schedule) {
  heap_free(schedule->buckets);
  schedule->buckets = heap_zeroed(sizeof *schedule->buckets * schedule->heap.capacity);
  for (uint32_t i = 0; i < schedule->heap.count; i++)
    add_to_bucket(schedule, schedule->heap.items[i]);
}

TimerList *schedule_add(Schedule *schedule, int32_t delay, Deadline deadline) {
  TimerList *list = heap_alloc(sizeof *list);
  *list = (TimerList){.deadline = deadline, .delay = delay};
  link_make_empty(&list->timers);
  bool grows = schedule->heap.count == schedule->heap.capacity;
  heap_push(&schedule->heap, list);
  if (grows) {
    rehash(schedule);
  } else {
    add_to_bucket(schedule, list);
  }
  sift(schedule, schedule->heap.count - 1, list);
  return list;
}

void schedule_postpone(Schedule *schedule, TimerList *list, Deadline deadline) {
  list->deadline = deadline;
  sift(schedule, list->heap_index, list);
}

void schedule_remove(Schedule *schedule, TimerList *list) {
  TimerList **place = bucket_of(schedule, list->delay);
  while (*place != list) place = &(*place)->next_in_bucket;
  *place = list->next_in_bucket;
  TimerList *last = schedule->heap.items[--schedule->heap.count];
  if (last != list) sift(schedule, list->heap_index, last);
  heap_free(list);
}

void schedule_free(Schedule *schedule) {
  heap_free(schedule->heap.items);
  heap_free(schedule->buckets);
}
