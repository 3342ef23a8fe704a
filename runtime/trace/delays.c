#include "trace/delays.h"

#include <math.h>
#include <string.h>

// Further random timers count as fixed ones.
enum { MAX_UNKNOWNS = 33 };

#define NONE UINT32_MAX

void run_log_free(RunLog *log) {
  heap_free(log->draws.items);
  heap_free(log->timers.items);
  *log = (RunLog){0};
}

static Draws draws_copy(const Draws *draws) {
  Draws copy = {0};
  for (uint32_t i = 0; i < draws->count; i++) heap_push(&copy, draws->items[i]);
  return copy;
}

static void draws_put(Draws *draws, Draw draw) {
  uint32_t at = 0;
  while (at < draws->count && draws->items[at].index < draw.index) at++;
  if (at == draws->count || draws->items[at].index != draw.index) {
    heap_push(draws, draw);
    memmove(draws->items + at + 1, draws->items + at, (draws->count - 1 - at) * sizeof draw);
  }
  draws->items[at] = draw;
}

// Which draw feeds which timer

// Of a report that a timer is set.
typedef struct {
  uint32_t draw;  // or NONE
  Feed feed;
} Source;

// The program rounds the delay in a way that we do not know.
static bool is_in_proportion(const Feed *feed, double value, int32_t delay) {
  return fabs(feed->low + value * (feed->high - feed->low) - delay) <= 1;
}

typedef enum { MATCHED, FEEDS_NOTHING, UNKNOWN } Match;

static Match match_known(const Delays *delays, const RunLog *log, uint32_t index, Source *sources) {
  DrawReport draw = log->draws.items[index];
  Match match = UNKNOWN;
  bool has_misfit = false;
  for (const Feed *feed = delays->feeds.items; feed < delays->feeds.items + delays->feeds.count;
       feed++) {
    if (feed->draw != draw.caller) continue;
    match = FEEDS_NOTHING;
    for (uint32_t i = 0; feed->timer && i < log->timers.count; i++) {
      const TimerReport *timer = &log->timers.items[i];
      if (timer->caller != feed->timer || timer->draws <= index || sources[i].draw != NONE)
        continue;
      if (feed->is_straight && !is_in_proportion(feed, draw.value, timer->given)) {
        has_misfit = true;
        continue;
      }
      sources[i] = (Source){index, *feed};
      return MATCHED;
    }
  }
  return has_misfit ? UNKNOWN : match;
}

// The first report that tells two runs apart, or the count of the shorter.
static uint32_t first_difference(const RunLog *a, const RunLog *b) {
  uint32_t i = 0;
  for (; i < a->timers.count && i < b->timers.count; i++) {
    const TimerReport *left = &a->timers.items[i], *right = &b->timers.items[i];
    if (left->event != right->event || left->caller != right->caller || left->given != right->given)
      break;
  }
  return i;
}

static bool sets_timer_at(const RunLog *log, uint32_t at, Caller caller) {
  return at < log->timers.count && caller && log->timers.items[at].caller == caller;
}

// False if the search can take no more runs.
static bool probe(Delays *delays, const Start *start, const RunLog *log, uint32_t index,
                  Source *sources) {
  RunLog ends[2] = {0};
  bool has_run = true;
  for (int i = 0; i < 2 && has_run; i++) {
    Start extreme = {start->seed, draws_copy(&start->draws), 0};
    draws_put(&extreme.draws, (Draw){index, i * (DRAW_STEPS - 1)});
    has_run = delays->probe(delays->context, extreme, &ends[i]);
  }
  Feed feed = {.draw = log->draws.items[index].caller};
  uint32_t at = first_difference(&ends[0], &ends[1]);
  Caller timer = at < log->timers.count ? log->timers.items[at].caller : 0;
  if (sets_timer_at(&ends[0], at, timer) && sets_timer_at(&ends[1], at, timer)) {
    feed = (Feed){feed.draw, timer, ends[0].timers.items[at].given, ends[1].timers.items[at].given,
                  false};
    feed.is_straight =
        is_in_proportion(&feed, log->draws.items[index].value, log->timers.items[at].given);
    sources[at] = (Source){index, feed};
  }
  if (has_run) heap_push(&delays->feeds, feed);
  for (int i = 0; i < 2; i++) run_log_free(&ends[i]);
  return has_run;
}

// The orders

// Each deadline is an unknown time and a known offset. The first unknown is the program's start,
// and each other the deadline of a random timer.
typedef struct {
  uint32_t unknown;
  int64_t offset;
} Time;

// `most[a][b]` is how much later than `a` the unknown `b` can be, by all that is required so far.
typedef struct {
  uint32_t count;
  int64_t most[MAX_UNKNOWNS][MAX_UNKNOWNS];
} Bounds;

typedef struct {
  Time set;  // when its timer was
  const TimerReport *timer;
  const Source *source;
} Unknown;

typedef struct {
  uint32_t timer;
  Time deadline;
  double actual;  // the deadline in the run that we have
} Pending;

typedef struct {
  Delays *delays;
  const Start *start;
  const RunLog *log;
  Bounds bounds;
  Unknown unknowns[MAX_UNKNOWNS];
  HeapList(Pending) pending;  // in the order of their setting
  Pending last_fired;
} Orders;

static bool can_precede(const Bounds *bounds, Time early, Time late, int64_t gap) {
  return bounds->most[early.unknown][late.unknown] + late.offset - early.offset >= gap;
}

// Requires that `late` is at least `gap` after `early`, unless it cannot be.
static bool require(Bounds *bounds, Time early, Time late, int64_t gap) {
  if (!can_precede(bounds, early, late, gap)) return false;
  int64_t step = late.offset - early.offset - gap;
  for (uint32_t a = 0; a < bounds->count; a++) {
    for (uint32_t b = 0; b < bounds->count; b++) {
      int64_t through = bounds->most[a][late.unknown] + step + bounds->most[early.unknown][b];
      if (through < bounds->most[a][b]) bounds->most[a][b] = through;
    }
  }
  return true;
}

static Time add_unknown(Orders *orders, Unknown unknown) {
  Bounds *bounds = &orders->bounds;
  const Feed *feed = &unknown.source->feed;
  int64_t least = (int64_t)fmax(fmin(feed->low, feed->high), orders->delays->shortest);
  int64_t greatest = (int64_t)fmax(feed->low, feed->high);
  if (least > unknown.timer->delay) least = unknown.timer->delay;
  if (greatest < unknown.timer->delay) greatest = unknown.timer->delay;
  uint32_t added = bounds->count++, base = unknown.set.unknown;
  for (uint32_t i = 0; i < added; i++) {
    bounds->most[i][added] = bounds->most[i][base] + unknown.set.offset + greatest;
    bounds->most[added][i] = bounds->most[base][i] - unknown.set.offset - least;
  }
  orders->unknowns[added] = unknown;
  return (Time){added, 0};
}

static void set_timer(Orders *orders, const TimerReport *timer, const Source *source) {
  Time now = orders->last_fired.deadline;
  now.offset += llround(timer->time - orders->last_fired.actual);
  bool is_random = source->draw != NONE && orders->bounds.count < MAX_UNKNOWNS;
  Time deadline = is_random ? add_unknown(orders, (Unknown){now, timer, source})
                            : (Time){now.unknown, now.offset + timer->delay};
  heap_push(&orders->pending, (Pending){timer->timer, deadline, timer->time + timer->delay});
}

// The draw at which the delay crosses `level`. Off a straight line, we go by the draw that we have.
static double draw_at(const Orders *orders, const Unknown *unknown, double level) {
  const Feed *feed = &unknown->source->feed;
  bool rises = feed->high > feed->low;
  double from = feed->low + !rises, to = feed->high + rises;
  if (feed->is_straight) return (level - from) / (to - from);
  double value = orders->log->draws.items[unknown->source->draw].value;
  double known = unknown->timer->given + 0.5;
  if ((level < known) == rises) return value * (level - from) / (known - from);
  return value + (1 - value) * (level - known) / (to - known);
}

// The roundest step that gives the delay, for a short id.
static uint32_t step_for(const Orders *orders, const Unknown *unknown, int64_t delay) {
  double ends[] = {draw_at(orders, unknown, (double)delay + 0.25) * DRAW_STEPS,
                   draw_at(orders, unknown, (double)delay + 0.75) * DRAW_STEPS};
  uint32_t least = (uint32_t)fmin(fmax(fmin(ends[0], ends[1]), 0), DRAW_STEPS - 1);
  uint32_t step = (uint32_t)fmin(fmax(fmax(ends[0], ends[1]), 0), DRAW_STEPS - 1);
  while (step && (step & (step - 1)) >= least) step &= step - 1;
  return step;
}

// A delay stays as it is if it can, and otherwise goes to the middle of the room that is left.
static Draws solve(const Orders *orders, Bounds *bounds) {
  Draws draws = draws_copy(&orders->start->draws);
  for (uint32_t i = 1; i < bounds->count; i++) {
    const Unknown *unknown = &orders->unknowns[i];
    int64_t least = -bounds->most[i][unknown->set.unknown] - unknown->set.offset;
    int64_t greatest = bounds->most[unknown->set.unknown][i] - unknown->set.offset;
    int64_t delay = unknown->timer->delay;
    if (delay < least || delay > greatest) {
      delay = (least + greatest) / 2;
      draws_put(&draws, (Draw){unknown->source->draw, step_for(orders, unknown, delay)});
    }
    require(bounds, unknown->set, (Time){i, 0}, delay);
    require(bounds, (Time){i, 0}, unknown->set, -delay);
  }
  return draws;
}

// Adds a start in which `first` fires next, if there is one. False if the search can take no more.
static bool try_first(const Orders *orders, const Pending *first, uint32_t fired) {
  Bounds bounds = orders->bounds;
  for (uint32_t i = 0; i < orders->pending.count; i++) {
    const Pending *other = &orders->pending.items[i];
    bool wins_tie = other->deadline.unknown == first->deadline.unknown && first <= other;
    if (!require(&bounds, first->deadline, other->deadline, !wins_tie)) return true;
  }
  Start start = {orders->start->seed, solve(orders, &bounds), fired + 1};
  return orders->delays->add(orders->delays->context, start);
}

// False if the search can take no more.
static bool fire(Orders *orders, const Pending *timer, uint32_t fired) {
  const Pending *all = orders->pending.items, *end = all + orders->pending.count;
  for (const Pending *rival = all; rival < end && fired >= orders->start->settled; rival++) {
    bool can_win = rival->deadline.unknown != timer->deadline.unknown &&
                   can_precede(&orders->bounds, rival->deadline, timer->deadline, 1);
    if (can_win && !try_first(orders, rival, fired)) return false;
  }
  for (const Pending *rival = all; rival < end; rival++) {
    if (rival->deadline.unknown == timer->deadline.unknown) continue;
    int64_t gap = llround(fmin(rival->actual - timer->actual, 1));
    require(&orders->bounds, timer->deadline, rival->deadline, gap);
  }
  orders->last_fired = *timer;
  return true;
}

static void add_orders(Delays *delays, const Start *start, const RunLog *log,
                       const Source *sources) {
  Orders orders = {delays, start, log, .bounds.count = 1};
  for (uint32_t i = 0, fired = 0; i < log->timers.count; i++) {
    const TimerReport *report = &log->timers.items[i];
    if (report->event == TIMER_IS_SET) {
      set_timer(&orders, report, &sources[i]);
      continue;
    }
    Pending *timer = orders.pending.items, *end = timer + orders.pending.count;
    while (timer < end && timer->timer != report->timer) timer++;
    if (timer == end) continue;
    if (report->event == TIMER_FIRES && !fire(&orders, timer, fired++)) break;
    memmove(timer, timer + 1, (end - timer - 1) * sizeof *timer);
    orders.pending.count--;
  }
  heap_free(orders.pending.items);
}

void delays_vary(Delays *delays, const Start *start, const RunLog *log) {
  if (!log->draws.count || !log->timers.count) return;
  Source *sources = heap_alloc(sizeof *sources * log->timers.count);
  for (uint32_t i = 0; i < log->timers.count; i++) sources[i].draw = NONE;
  bool goes_on = true;
  for (uint32_t i = 0; i < log->draws.count && goes_on; i++) {
    goes_on =
        match_known(delays, log, i, sources) != UNKNOWN || probe(delays, start, log, i, sources);
  }
  if (goes_on) add_orders(delays, start, log, sources);
  heap_free(sources);
}

bool delays_cover(const Delays *delays, const RunLog *log) {
  for (uint32_t i = 0; i < log->draws.count; i++) {
    bool is_known = false;
    for (uint32_t k = 0; k < delays->feeds.count; k++) {
      if (delays->feeds.items[k].draw != log->draws.items[i].caller) continue;
      if (!delays->feeds.items[k].is_straight) return false;
      is_known = true;
    }
    if (!is_known) return false;
  }
  return log->draws.count <= MAX_DRAW_REPORTS;
}

bool is_random_timer(const Delays *delays, Caller timer) {
  for (uint32_t i = 0; timer && i < delays->feeds.count; i++) {
    if (delays->feeds.items[i].timer == timer) return true;
  }
  return false;
}
