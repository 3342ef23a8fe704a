// The one place where `trace` and `explore` reach into the runtime. Every hook is NULL in an
// ordinary run, which then pays one predictable branch for it. All values are borrowed.
#ifndef UNWAIT_RUNTIME_HOOKS_H
#define UNWAIT_RUNTIME_HOOKS_H

#include <quickjs.h>
#include <stdbool.h>
#include <stdint.h>

struct Deadline;
struct Reaction;
struct Runtime;
struct Schedule;
struct Timer;

typedef struct {
  // These are told what happens. A `phase` is a Phase, and a `task` only serves as an identity.
  void (*starting)(struct Runtime *rt);
  void (*source_loaded)(const char *name, const char *text, size_t length);
  void (*binding_made)(struct Runtime *rt, const char *name, JSValueConst binding);
  void (*turn_begins)(void);
  void (*host_told)(struct Runtime *rt, const char *event, int argc, JSValueConst *argv);
  // `is_taken` if the event was an error, and a listener of the program's dealt with it.
  void (*host_answered)(bool is_taken);
  void (*loop_ran_dry)(struct Runtime *rt);
  void (*exiting)(void);  // at once, as in process.exit()
  void (*promise_made)(struct Runtime *rt, JSValueConst promise);
  void (*executor_called)(struct Runtime *rt, JSValueConst promise, JSValueConst executor);
  void (*promise_settled)(struct Runtime *rt, JSValueConst promise, bool rejected,
                          JSValueConst value);
  void (*reacts)(struct Runtime *rt, JSValueConst promise, const struct Reaction *reaction);
  void (*async_called)(struct Runtime *rt, JSValueConst promise, JSValueConst function,
                       JSValueConst self, JSValueConst first_argument);
  void (*call_returns)(void);  // of an async function or an executor
  // An async generator goes on from a `yield`; reaches a `yield`; and has answered with its value.
  void (*generator_resumes)(struct Runtime *rt, JSValueConst generator);
  void (*generator_yields)(struct Runtime *rt, JSValueConst generator, uint32_t position);
  void (*generator_pauses)(struct Runtime *rt, JSValueConst generator);
  void (*throws)(struct Runtime *rt, JSValueConst value, uint32_t position);
  // `stack` is as the engine wrote it. An error of the engine's own is only noticed once thrown.
  void (*error_made)(struct Runtime *rt, JSValueConst error, JSValueConst stack, bool is_thrown);
  void (*awaits)(struct Runtime *rt, const struct Reaction *reaction, JSValueConst value);
  void (*module_will_await)(uint32_t position);
  // The next promise to be made is that of the `then` that resumes the module.
  void (*module_awaits)(struct Runtime *rt, JSValueConst promise);
  void (*job_queued)(struct Runtime *rt, const struct Reaction *reaction);
  void (*job_begins)(struct Runtime *rt, const struct Reaction *reaction, JSValueConst value);
  // `listener` will be posted for it. An operation of several system calls has one for all.
  void (*io_started)(struct Runtime *rt, JSValueConst listener, const char *subject);
  void (*task_queued)(struct Runtime *rt, const void *task, int phase, JSValueConst function);
  void (*task_begins)(const void *task);
  void (*callback_ends)(void);               // a job or a task
  void (*delay_given)(double milliseconds);  // for the next timer, before Node bounds it
  void (*timer_set)(struct Runtime *rt, const struct Timer *timer);
  void (*timer_cleared)(struct Runtime *rt, const struct Timer *timer);
  void (*timer_begins)(const struct Timer *timer);
  void (*timer_ends)(void);
  void (*timer_phase_begins)(void);
  void (*user_asked)(JSValueConst callback);  // on standard input
  void (*listener_added)(struct Runtime *rt, JSValueConst event_name, JSValueConst listener);
  void (*clock_read)(double time);
  // Set only while a digest is made, and called by the `gc_mark` of our classes.
  void (*value_visited)(JSValueConst value);
  void (*state_visited)(const int64_t *numbers, size_t size);

  // These answer in the runtime's place.
  bool (*takes_output)(struct Runtime *rt, int fd, const char *bytes, size_t length);
  bool (*takes_task)(struct Runtime *rt, int phase, JSValueConst function, int argc,
                     JSValueConst *argv);
  void (*poll)(struct Runtime *rt);
  uint32_t (*moment)(double time);  // names the reading of the clock that a deadline counts from
  bool (*is_before)(struct Deadline a, struct Deadline b);
  // `running` is the schedule if the deadline is that of a timer in its first list, or else NULL.
  bool (*is_due)(struct Runtime *rt, struct Deadline deadline, const struct Schedule *running);
  // Whether the loop ends with the timers phase that comes before its first turn.
  bool (*ends_before_first_turn)(struct Runtime *rt);
  bool (*frame_is_next)(struct Runtime *rt, double time);
  double (*start_date)(void);
  int (*process_id)(void);
} Hooks;

extern Hooks hooks;

// The work of a hook that is only told takes no virtual time, so that a program does the same
// whoever watches it.
void hooks_attach(JSContext *ctx);
void hook_begins(void);
void hook_ends(void);

#define HOOK_IS_SET(name) __builtin_expect(hooks.name != NULL, 0)

// HOOK(name, (arguments)) calls the hook if it is set. HOOK_OR gives `otherwise` if it is not.
#define HOOK(name, arguments) \
  (HOOK_IS_SET(name) ? (hook_begins(), hooks.name arguments, hook_ends()) : (void)0)
#define HOOK_OR(otherwise, name, arguments) (HOOK_IS_SET(name) ? hooks.name arguments : (otherwise))

#endif
