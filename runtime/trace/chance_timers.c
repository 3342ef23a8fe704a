// A real engine's timers race because any time may pass between two readings of its clock. Here a
// deadline is a moment of the timeline plus a delay, and a comparison that the timeline leaves open
// is a choice. The virtual clock is the time without stalls, and follows the choices.
#include <math.h>

#include "loop/clock.h"
#include "loop/loop.h"
#include "loop/timers.h"
#include "trace/chance.h"
#include "trace/child.h"
#include "trace/digest.h"
#include "trace/timeline.h"

typedef struct {
  double time;  // by the virtual clock
  bool starts_timer;
  UnwaitSite place;  // of that timer
  Caller caller;
} Reading;

static struct {
  Runtime *rt;
  HeapList(Reading) readings;  // by Moment
  Moment last;
  Moment now;  // what this timers phase takes for the time
  // The last reading before the microtasks of the last timer. Node then sets its one system timer
  // again, for at least 1 ms.
  Moment rearmed;
  bool is_rearmed, runs_timeout;
  bool phase_has_run;
  bool phase_may_be_later;  // it stands for the phase of a later turn too
  uint32_t turn;
  uint32_t waits;  // each may take a millisecond longer than it should, without any stall
  bool has_seen, has_ever_seen;
  double first_seen, last_seen;  // by the program, since the last moment
} times;

static Instant at(Moment moment) {
  return (Instant){moment, 0};
}

static Instant just_after(Instant instant) {
  return (Instant){instant.moment, instant.later + 1};
}

static Instant instant_of(Deadline deadline) {
  return (Instant){deadline.moment,
                   llround(deadline.time - times.readings.items[deadline.moment].time)};
}

static void require(Instant early, Instant late) {
  chance_stall(timeline_require(early, late));
}

static Moment moment_new(double time) {
  heap_push(&times.readings, (Reading){.time = time});
  return timeline_add(chance_punctual_time() + times.waits);
}

static void on_clock_read(double time) {
  if (!times.rt) return;  // the engine is seeding its own Math.random
  if (!times.has_ever_seen) child_send(MESSAGE_CLOCK, NULL, 0);
  if (!times.has_seen) times.first_seen = time;
  times.has_seen = times.has_ever_seen = true;
  times.last_seen = time;
}

// Work may take no time at all on a faster engine, but time that the program saw pass has passed.
// It sees whole milliseconds, so it can be wrong by nearly one.
static Moment read_clock(double time) {
  const double ROUNDING = 0.1;
  double passed = times.has_seen ? times.last_seen - times.first_seen - ROUNDING : 0;
  times.has_seen = false;
  Moment moment = moment_new(time);
  require((Instant){times.last, (int64_t)fmax(passed, 0)}, at(moment));
  require(at(times.now), at(moment));
  return times.last = moment;
}

// The new timer is compared with others before it is announced.
static Moment on_moment(double time) {
  Moment moment = read_clock(time);
  Reading *reading = &times.readings.items[moment];
  reading->caller = chance_caller(times.rt, &reading->place);
  return moment;
}

static void on_timer_set(Runtime *rt, const Timer *timer) {
  TELL_OBSERVER(timer_set, (rt, timer));
  if (timer->kind == TIMER_IMMEDIATE) return;
  Reading *reading = &times.readings.items[timer->deadline.moment];
  reading->starts_timer = true;
  reading->place = place_or(reading->place, function_place(rt, ref_value(timer->callback)));
  chance_report_timer((TimerReport){TIMER_IS_SET, timer->deadline.moment, reading->time,
                                    reading->caller,
                                    .delay = (int32_t)instant_of(timer->deadline).later});
}

static void on_timer_cleared(Runtime *rt, const Timer *timer) {
  TELL_OBSERVER(timer_cleared, (rt, timer));
  if (timer->kind == TIMER_IMMEDIATE || !timer->link.next) return;
  chance_report_timer((TimerReport){TIMER_IS_CLEARED, .timer = timer->deadline.moment});
}

static Phrase describe_deadline(Deadline deadline) {
  const Reading *reading = &times.readings.items[deadline.moment];
  if (!reading->starts_timer && deadline.time == reading->time)
    return phrase("the task of %s", describe_place(reading->place).text);
  return phrase("the %lld ms timer of %s", (long long)instant_of(deadline).later,
                describe_place(reading->place).text);
}

// Whether `early` is no later than `late`.
typedef struct {
  Instant early, late;
  uint32_t stall_if_so, stall_if_not;
  Caller timers[2];  // if these are their deadlines
} Question;

static Question ask(Instant early, Instant late) {
  return (Question){early, late, timeline_stall_if(early, late),
                    .stall_if_not = timeline_stall_if(just_after(late), early)};
}

static bool is_open(const Question *question) {
  return question->stall_if_so != IMPOSSIBLE && question->stall_if_not != IMPOSSIBLE;
}

static bool settle(const Question *question, bool preferred, Phrase yes, Phrase no) {
  const Caller *timers = question->timers;
  Alternative alternatives[] = {{question->stall_if_not, no, {timers[0], timers[1]}},
                                {question->stall_if_so, yes, {timers[0], timers[1]}}};
  if (choose(alternatives, 2, preferred)) {
    require(question->early, question->late);
    return true;
  }
  require(just_after(question->late), question->early);
  return false;
}

// The phrases are made only for a real choice.
#define answer(question, preferred, yes, no) \
  (is_open(question) ? settle(question, preferred, yes, no) : (question)->stall_if_so != IMPOSSIBLE)

static Phrase describe_order(Deadline first, Deadline second) {
  return phrase("%s falls due before %s", describe_deadline(first).text,
                describe_deadline(second).text);
}

static bool is_before(Deadline a, Deadline b) {
  if (isinf(a.time) || isinf(b.time)) return a.time < b.time;
  bool wins_tie = a.order < b.order;
  Question question = ask(wins_tie ? instant_of(a) : just_after(instant_of(a)), instant_of(b));
  question.timers[0] = times.readings.items[a.moment].caller;
  question.timers[1] = times.readings.items[b.moment].caller;
  bool preferred = a.time < b.time || (a.time == b.time && wins_tie);
  return answer(&question, preferred, describe_order(a, b), describe_order(b, a));
}

// A turn takes a little time, so that a program that polls for a timer gets to its end.
static void on_turn_begins(void) {
  const double COST_OF_TURN = 1.0 / 256;
  clock_jump(clock_peek() + COST_OF_TURN);
  TELL_OBSERVER(turn_begins, ());
  times.turn++;
  times.phase_has_run = times.phase_may_be_later = false;
}

static void on_timer_phase_begins(void) {
  times.now = read_clock(clock_peek());
}

static void on_timer_ends(void) {
  TELL_OBSERVER(timer_ends, ());
  if (!times.runs_timeout) return;
  times.rearmed = times.last;
  times.is_rearmed = true;
}

static void on_timer_begins(const Timer *timer) {
  TELL_OBSERVER(timer_begins, (timer));
  times.runs_timeout = timer->kind != TIMER_IMMEDIATE;
  if (!times.runs_timeout) return;
  chance_report_timer((TimerReport){TIMER_FIRES, .timer = timer->deadline.moment});
}

// If a timer runs next whether it is due in this turn or only in the next, there is nothing to
// choose. Without this, each of n timers would double the number of runs.
static bool is_next_anyway(Runtime *rt, Deadline deadline, const Schedule *running) {
  if (loop_has_work(rt) || timers_have_any_immediate(rt) || chance_has_io(rt)) return false;
  if (!loop_is_alive(rt)) return false;
  if (!running) return true;
  if (!loop_model(rt)->drains_each) return false;
  deadline.order = UINT64_MAX;  // a list that must wait loses its ties
  for (uint32_t i = 1; i < running->heap.count && i <= 2; i++) {
    if (!is_before(deadline, running->heap.items[i]->deadline)) return false;
  }
  return true;
}

static bool obeys_rearming(const Runtime *rt) {
  return times.is_rearmed && rt->settings.loop == UNWAIT_LOOP_NODE;
}

static void wait_for(Runtime *rt, Deadline deadline) {
  times.waits += clock_peek() < deadline.time;
  clock_jump(deadline.time);
  Moment now = moment_new(clock_peek());
  require(at(times.now), at(now));
  require(instant_of(deadline), at(now));
  if (!times.phase_has_run && obeys_rearming(rt)) require(just_after(at(times.rearmed)), at(now));
  times.now = now;
}

static bool has_fallen_due(Deadline deadline, const Question *question, bool preferred) {
  Phrase name = is_open(question) ? describe_deadline(deadline) : (Phrase){""};
  return answer(question, preferred, phrase("%s is due in turn %u", name.text, times.turn),
                phrase("%s is not due yet in turn %u", name.text, times.turn));
}

static bool has_system_timer_fired(Moment now, bool preferred) {
  Question question = ask(just_after(at(times.rearmed)), at(now));
  return answer(&question, preferred,
                phrase("turn %u comes a millisecond or more after the last timer", times.turn),
                phrase("turn %u comes within a millisecond of the last timer", times.turn));
}

// Setting a timer updates libuv's idea of the time. Node 10, and Node 20 if that happens in the
// last timer's microtasks, then go on with the timers that have become due.
static bool resumes_phase(Runtime *rt, Deadline deadline) {
  bool is_old = !loop_model(rt)->drains_each;
  if (times.last <= (is_old ? times.now : times.rearmed)) return false;
  Question question = ask(instant_of(deadline), at(times.last));
  if (question.stall_if_so == IMPOSSIBLE) return false;
  if (!is_old) {
    Alternative versions[] = {
        {0, .name = phrase("the timers phase of turn %u ends", times.turn)},
        {question.stall_if_so,
         .name = phrase("the timers phase of turn %u goes on, as on Node 20", times.turn)}};
    if (!choose(versions, 2, 0)) return false;
  }
  if (!has_fallen_due(deadline, &question, !is_old)) return false;
  if (!is_old && !has_system_timer_fired(times.last, true)) return false;
  times.now = read_clock(clock_peek());
  return true;
}

static bool is_due_on_node(Runtime *rt, Deadline deadline, const Schedule *running) {
  Question question = ask(instant_of(deadline), at(times.now));
  bool is_first = !times.phase_has_run;
  if ((is_first || is_open(&question)) && is_next_anyway(rt, deadline, running)) {
    times.phase_may_be_later |= question.stall_if_not != IMPOSSIBLE;
    wait_for(rt, deadline);
    return true;
  }
  question = ask(question.early, question.late);  // other choices may have settled it
  if (has_fallen_due(deadline, &question, deadline.time <= times.readings.items[times.now].time)) {
    return !is_first || !obeys_rearming(rt) || has_system_timer_fired(times.now, true);
  }
  if (is_first || running) return false;
  // If only timers are left, the next turn comes to the same.
  return !is_next_anyway(rt, deadline, NULL) && resumes_phase(rt, deadline);
}

// A page asks only when the timer is next, and its other choices have been made.
static bool is_due(Runtime *rt, Deadline deadline, const Schedule *running) {
  if (isinf(deadline.time)) return false;
  if (!running) chance_reach_state(rt, AT_TIMERS);
  if (loop_model(rt)->is_page) {
    times.now = times.last;
    wait_for(rt, deadline);
    return true;
  }
  if (!is_due_on_node(rt, deadline, running)) return false;
  times.phase_has_run = true;
  clock_jump(deadline.time);
  return true;
}

// A turn always follows the first timers phase, and runs the immediates that are not referenced.
// None follows a later phase that leaves nothing else.
static bool ends_before_first_turn(Runtime *rt) {
  if (!times.phase_may_be_later || loop_is_alive(rt) || !timers_have_any_immediate(rt))
    return false;
  Alternative turns[] = {
      {0, .name = phrase("the last timer is due in turn %u", times.turn)},
      {0, .name = phrase("the last timer is not due yet in turn %u", times.turn)}};
  return choose(turns, 2, 0);
}

bool chance_timers_ran(void) {
  return times.phase_has_run;
}

enum { MOST_DEADLINES_IN_DIGEST = 128 };

typedef struct {
  uint32_t count;
  Moment moments[MOST_DEADLINES_IN_DIGEST];
  uint64_t orders[MOST_DEADLINES_IN_DIGEST];
} Deadlines;

static void digest_deadline(Deadlines *all, Deadline deadline) {
  if (all->count == MOST_DEADLINES_IN_DIGEST) {
    digest_give_up();
    return;
  }
  digest_numbers(instant_of(deadline).later, (int64_t)deadline.time);
  for (uint32_t i = 0; i < all->count; i++) digest_number(all->orders[i] < deadline.order);
  all->moments[all->count] = deadline.moment;
  all->orders[all->count++] = deadline.order;
}

static int compare_delays(const void *left, const void *right) {
  return (*(TimerList *const *)left)->delay - (*(TimerList *const *)right)->delay;
}

// The shape of the schedule's heap shows how it grew, so the lists go by their delays.
void chance_timers_digest(Runtime *rt) {
  const Schedule *schedule = timers_schedule(rt);
  const TimerList *lists[MOST_DEADLINES_IN_DIGEST];
  uint32_t count = schedule->heap.count;
  if (count > MOST_DEADLINES_IN_DIGEST) {
    digest_give_up();
    return;
  }
  for (uint32_t i = 0; i < count; i++) lists[i] = schedule->heap.items[i];
  qsort(lists, count, sizeof(TimerList *), compare_delays);
  Deadlines all = {3, {times.last, times.now, times.rearmed}, {0}};
  for (uint32_t i = 0; i < count; i++) {
    digest_number(lists[i]->delay);
    digest_deadline(&all, lists[i]->deadline);
    for (const Link *link = lists[i]->timers.next; link != &lists[i]->timers; link = link->next) {
      digest_value(ref_value(((const Timer *)link)->object));
      digest_deadline(&all, ((const Timer *)link)->deadline);
    }
  }
  timeline_digest(all.moments, all.count);
  const Link *immediates = timers_immediates(rt);
  for (const Link *link = immediates->next; link != immediates; link = link->next) {
    digest_value(ref_value(((const Timer *)link)->object));
  }
  digest_numbers(timers_last_id(rt), times.is_rearmed, times.last > times.rearmed,
                 times.last > times.now, times.phase_has_run, times.turn == 1,
                 times.turn == 1 && times.phase_may_be_later, times.waits,
                 times.has_seen ? (int64_t)times.first_seen : -1,
                 times.has_seen ? (int64_t)(times.last_seen - times.first_seen) : -1);
}

void chance_timers_start(Runtime *rt) {
  times.rt = rt;
  moment_new(0);
}

void chance_timers_install(void) {
  hooks.turn_begins = on_turn_begins;
  hooks.timer_phase_begins = on_timer_phase_begins;
  hooks.timer_set = on_timer_set;
  hooks.timer_cleared = on_timer_cleared;
  hooks.timer_begins = on_timer_begins;
  hooks.timer_ends = on_timer_ends;
  hooks.clock_read = on_clock_read;
  hooks.moment = on_moment;
  hooks.is_before = is_before;
  hooks.is_due = is_due;
  hooks.ends_before_first_turn = ends_before_first_turn;
}
