// Running the program in a child process that reports to its parent. However the program ends, and
// even if it never does, the parent has all that was reported.
#ifndef UNWAIT_RUNTIME_CHILD_H
#define UNWAIT_RUNTIME_CHILD_H

#include <sys/uio.h>

#include "runtime.h"
#include "unwait_trace.h"

typedef enum {
  MESSAGE_LOADED,  // the entry file is valid
  MESSAGE_STDOUT,  // bytes; this and the next are the numbers of their descriptors
  MESSAGE_STDERR,
  MESSAGE_SOURCE,     // a name, a NUL and the text
  MESSAGE_READ,       // the absolute path of a file, and a NUL
  MESSAGE_STEP,       // an UnwaitStep, its frames and its text
  MESSAGE_FINDING,    // an UnwaitFinding
  MESSAGE_CHOICE,     // a Choice and its alternatives
  MESSAGE_STALL,      // a uint32_t: the longest so far
  MESSAGE_REFUSAL,    // a string
  MESSAGE_DEPARTURE,  // a string: the run has followed an item of its plan
  MESSAGE_DRAW,       // a DrawReport
  MESSAGE_TIMER,      // a TimerReport
  MESSAGE_STATE,      // a digest: a uint64_t
  MESSAGE_MERGED,     // the same, of a state that is known, so the run ends
  MESSAGE_CLOCK,
  MESSAGE_WAITS,  // for the outside world, so the run ends
} MessageKind;

typedef struct {
  const UnwaitProgram *program;
  const UnwaitSettings *settings;
  double deadline;  // by real_seconds()
  // Called in the child, to set the hooks. `starting` must call child_load().
  void (*prepare)(void *context);
  // The bytes are aligned for any of our types. Returning false cuts the run.
  bool (*receive)(void *context, MessageKind kind, char *bytes, uint32_t size);
  void *context;
} Child;

double real_seconds(void);

UnwaitEnding child_run(const Child *child);

// The rest is for the child.

void child_load(Runtime *rt);

void child_send_parts(MessageKind kind, const struct iovec *parts, int count);
void child_send(MessageKind kind, const void *bytes, size_t size);

// A hash of the output and the findings that have been sent.
uint64_t child_outcome_so_far(void);

// Sends what reached descriptors 1 and 2 without passing a hook, so that it keeps its place.
void child_relay_output(void);

#endif
