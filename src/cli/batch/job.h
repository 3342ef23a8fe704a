// Carries out one job of a plan.
#ifndef UNWAIT_CLI_JOB_H
#define UNWAIT_CLI_JOB_H

#include "batch/plan.h"
#include "files.h"

typedef struct {
  char *messages;  // for standard error, or NULL; the caller frees them
  size_t messages_length, messages_room;
  bool failed;
  bool changed;  // the file had something to lower
} Outcome;

// Prints no message. Threads may run jobs at once, each with a `scratch` of its own.
Outcome job_run(const Request *request, const Job *job, Contents *scratch);

#endif
