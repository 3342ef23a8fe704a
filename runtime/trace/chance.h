// In a child of the explorer: the hooks that turn what a real engine leaves to chance into choices.
//
//   chance.c         follows the plan
//   chance_random.c  Math.random
//   chance_timers.c  whether a timer is due yet, and which of two falls due first
//   chance_tasks.c   which I/O finishes first; frame or task
//   chance_states.c  ends a run that has come to where another has been
//   chance_world.c   stands in for the outside world
#ifndef UNWAIT_RUNTIME_CHANCE_H
#define UNWAIT_RUNTIME_CHANCE_H

#include "trace/delays.h"
#include "trace/operations.h"

// A run reports no more choices than this.
enum { MAX_CHOICES = 2000 };

typedef struct {
  uint32_t stall;  // that it takes
  Phrase name;
  Caller timers[2];  // if it is about which of two falls due first
} Alternative;

typedef struct {
  uint32_t taken, usual, count;
  Alternative alternatives[];
} Choice;

// What is the same in all runs of a search, where real runs would differ.
typedef struct {
  double start_date;
  int process_id;
} Surroundings;

Surroundings chance_surroundings(void);

// Borrows both. The hooks that are set already, to replay a run, become the observer's.
void chance_install(const Plan *plan, const Surroundings *surroundings);

extern Hooks observer;

#define TELL_OBSERVER(name, arguments) (observer.name ? observer.name arguments : (void)0)

// Returns the index of an alternative. The usual one is `preferred`, unless that takes a stall.
uint32_t choose(const Alternative *alternatives, uint32_t count, uint32_t preferred);

// Notes that the run has taken a stall of this length.
void chance_stall(uint32_t stall);

uint32_t chance_longest_stall(void);

// Whether the run has taken a deviation, or met a choice, and the plan has no more to say.
bool chance_is_on_its_own(void);

// A set of digests. All zeroes is empty.
typedef struct {
  void *tree;
} States;

void states_add(States *states, uint64_t digest);
void states_free(States *states);

// Has the run report its states and, if it `may_end`, end at one of these. Borrows them.
void chance_merge_with(const States *states, bool may_end);

// Call between callbacks, where the number says all that the loop's own stack knows.
void chance_reach_state(Runtime *rt, uint32_t place_in_loop);

enum { AT_TIMERS, AT_POLL, AT_POLL_THAT_MAY_PASS };

// Each adds its part of the state to the digest.
void chance_random_digest(void);
void chance_timers_digest(Runtime *rt);
void chance_tasks_digest(Runtime *rt);

// Tells the parent how the run has left the usual way.
void chance_depart(Phrase how);

// Also gives the innermost place.
Caller chance_caller(Runtime *rt, UnwaitSite *place);

// Fills in what only Math.random knows, and sends it.
void chance_report_timer(TimerReport report);

// Each part sets its hooks before there is a runtime, and may need to hear of that.
void chance_random_install(const Plan *plan);
void chance_random_start(Runtime *rt);
void chance_timers_install(void);
void chance_timers_start(Runtime *rt);
void chance_tasks_install(void);

// Whether any was due in this turn.
bool chance_timers_ran(void);

// The `binding_made` hook.
void chance_guard_binding(Runtime *rt, const char *name, JSValueConst binding);

// Has the loop make this call as if some I/O had finished.
void chance_hold(Runtime *rt, JSValueConst function, int argc, JSValueConst *argv);

Phrase chance_describe_operation(const Operation *operation);

// Call once the program can start I/O that really happens.
void chance_expect_io(void);

// Whether some I/O has finished, or is about to, and the program has not heard of it.
bool chance_has_io(Runtime *rt);

// The time, less the wait that such I/O has had.
double chance_punctual_time(void);

#endif
