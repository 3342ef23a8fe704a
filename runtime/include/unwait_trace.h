// Looking inside a running program: each step of its event loop, and each order that it can print
// in. The program runs in child processes, so call these before starting any thread.
#ifndef UNWAIT_TRACE_H
#define UNWAIT_TRACE_H

#include <stdint.h>

#include "unwait_runtime.h"

typedef enum {
  UNWAIT_RUN_FINISHED,
  UNWAIT_RUN_NOT_LOADED,   // the entry file is missing or invalid; standard error says why
  UNWAIT_RUN_TOO_LONG,     // it was cut at the limit on steps or on output
  UNWAIT_RUN_OUT_OF_TIME,  // it was cut at the limit on time
  UNWAIT_RUN_SIGNALLED,    // the status is 128 and the signal
  UNWAIT_RUN_WAITS,  // exploring or replaying: it waits for the outside world, as an idle server
                     // does
} UnwaitRunEnd;

typedef struct {
  UnwaitRunEnd how;
  int status;
  bool has_strayed;  // replaying: the run did not meet the choices that the id speaks of
} UnwaitEnding;

typedef enum {
  UNWAIT_STEP_PHASE,
  UNWAIT_STEP_QUEUE,   // a callback joins a queue, or a timer is set
  UNWAIT_STEP_CANCEL,  // the one of step `cause` leaves it
  UNWAIT_STEP_RUN,     // the one of step `cause` leaves it and runs
  UNWAIT_STEP_RETURN,  // the end of the run `cause`; has no number of its own
  UNWAIT_STEP_CALL,    // of an async function
  UNWAIT_STEP_AWAIT,
  UNWAIT_STEP_SETTLE,
  UNWAIT_STEP_OUTPUT,
  UNWAIT_STEP_ERROR,  // an uncaught one, or news of an unhandled rejection
  UNWAIT_STEP_IO,     // its start
  UNWAIT_STEP_THROW,
  UNWAIT_STEP_YIELD,   // an async generator pauses
  UNWAIT_STEP_RESUME,  // and goes on
} UnwaitStepKind;

typedef enum {
  UNWAIT_QUEUE_NONE,
  UNWAIT_QUEUE_TICK,
  UNWAIT_QUEUE_MICROTASK,
  UNWAIT_QUEUE_TIMER,
  UNWAIT_QUEUE_IMMEDIATE,
  UNWAIT_QUEUE_TASK,
  UNWAIT_QUEUE_FRAME,
} UnwaitQueue;

typedef struct {
  uint32_t file;          // counts the calls of `on_source`, from 0
  uint32_t line, column;  // from 1; 0 where there is no place in the program
} UnwaitSite;

typedef struct {
  UnwaitSite place;
  char name[52];  // may be empty
} UnwaitFrame;

typedef struct {
  UnwaitStepKind kind;
  UnwaitQueue queue;
  uint32_t number;     // from 1
  uint32_t cause;      // the step that led to this one, or 0
  uint32_t resumes;    // the `await` or `yield` that this goes on from, or 0
  uint32_t turn;       // of the loop; 0 before the first
  int fd;              // of output
  bool is_internal;    // to a dependency or a built-in module
  bool is_in_package;  // its place is in `node_modules`
  double time;         // in milliseconds
  double due;          // of a timer
  UnwaitSite place;
  char action[24];   // "timer set"
  const char *text;  // what the action is about; any bytes
  uint32_t length;
  uint32_t depth;
  const UnwaitFrame *frames;  // the call stack, innermost first
} UnwaitStep;

typedef enum {
  UNWAIT_FINDING_DEADLOCK,         // async functions that nothing is left to resume
  UNWAIT_FINDING_FORGOTTEN_AWAIT,  // also an async callback given to `forEach`
  UNWAIT_FINDING_UNHANDLED_REJECTION,
  UNWAIT_FINDING_UNCAUGHT_ERROR,
} UnwaitFindingKind;

// One of the places that a finding is about. Its texts are cut to fit.
typedef struct {
  UnwaitSite place;
  char file[256];  // as short as tells it from the others
  char text[256];  // what happened there
  char code[128];  // the line, without its indentation
} UnwaitClue;

// Something that went wrong in a run. It holds no pointer, so its bytes may be copied and compared.
typedef struct {
  UnwaitFindingKind kind;
  char title[256];  // a sentence
  uint32_t clue_count;
  UnwaitClue clues[];
} UnwaitFinding;

static inline size_t unwait_finding_size(const UnwaitFinding *finding) {
  return sizeof *finding + sizeof *finding->clues * finding->clue_count;
}

// What the callbacks get is theirs only for the call.
typedef struct {
  uint32_t max_steps;  // also allows 256 times as many bytes of output
  double max_seconds;
  // `name` is as short as tells the file from the others.
  void (*on_source)(void *context, const char *name, const char *text, size_t length);
  void (*on_step)(void *context, const UnwaitStep *step);
  void *context;
  void (*on_finding)(void *context, const UnwaitFinding *finding);  // may be NULL
  // The id of an outcome of unwait_explore(), to make that very run again, or NULL.
  const char *replay;
} UnwaitTracer;

// Sets the loop and the form that the outcome was found with. False if `id` is none.
bool unwait_replay_settings(const char *id, UnwaitSettings *settings);

// Runs the program once. All that it prints goes to the tracer.
UnwaitEnding unwait_trace(const UnwaitProgram *program, const UnwaitSettings *settings,
                          const UnwaitTracer *tracer);

typedef struct {
  uint32_t max_runs;
  double max_seconds;
  uint32_t max_stall;  // how long the process or its I/O may be held up, in milliseconds
  uint32_t seeds;      // how many to try if the program calls Math.random
  bool tries_all;      // also the orders that lead to a state that is known
} UnwaitBounds;

typedef struct {
  char *items;
  uint32_t count, capacity;
} UnwaitBytes;

typedef struct {
  char *id;                    // of a run that leads here
  bool fails;                  // by its exit status, a deadlock, or an error that nothing handled
  uint32_t run;                // the first that led here, from 1
  UnwaitBytes output, errors;  // of a run that was cut, only the start
  UnwaitEnding ending;
  uint32_t stall;  // the shortest that was found to lead here
  uint32_t seed;   // 0 unless the run called Math.random
  struct {
    char **items;  // a phrase each
    uint32_t count, capacity;
  } choices;
  struct {
    UnwaitFinding **items;
    uint32_t count, capacity;
  } findings;
} UnwaitOutcome;

typedef enum {
  UNWAIT_SEARCH_COMPLETE,
  UNWAIT_SEARCH_OUT_OF_RUNS,
  UNWAIT_SEARCH_OUT_OF_TIME,
  UNWAIT_SEARCH_ENDLESS,     // a run was cut, or met too many choices
  UNWAIT_SEARCH_UNREPEATED,  // a run did not meet the choices of an earlier one
} UnwaitSearchEnd;

typedef struct {
  struct {
    UnwaitOutcome *items;  // the first takes the usual way at each choice
    uint32_t count, capacity;
  } outcomes;
  uint32_t runs;
  UnwaitSearchEnd end;
  // 0 if no stall can give another outcome. Otherwise a stall beyond the bound that does or, if
  // `may_differ`, the shortest of those that were not tried.
  uint32_t stall_to_differ;
  bool may_differ;
  bool is_random, has_random_delays, reads_clock;
  uint32_t seeds;  // 0 if Math.random feeds only delays, whose orders were searched instead
  char *refusal;   // the first call that would have changed the outside world, or NULL
} UnwaitExploration;

// Reruns the program under virtual time, taking each choice that a real engine leaves to chance.
UnwaitExploration unwait_explore(const UnwaitProgram *program, const UnwaitSettings *settings,
                                 const UnwaitBounds *bounds);
void unwait_exploration_free(UnwaitExploration *exploration);

#endif
