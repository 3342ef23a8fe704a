// Runs jobs on every core, and reports on them as if they had run one after another.
#ifndef UNWAIT_CLI_BATCH_H
#define UNWAIT_CLI_BATCH_H

#include "batch/plan.h"

// Runs the plan's jobs, prints their messages and a summary, and says whether all succeeded.
// A signal to stop is obeyed once the files in hand are whole.
bool batch_run(const Request *request, const Plan *plan);

// Plans and runs `request`, and returns the exit status.
int batch_main(const Request *request);

#endif
