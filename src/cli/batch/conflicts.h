// Finds the plans that would lose a file.
#ifndef UNWAIT_CLI_CONFLICTS_H
#define UNWAIT_CLI_CONFLICTS_H

#include "batch/plan.h"

// Says why `plan` must not run, or returns NULL; the caller frees the text. Also marks the jobs
// that --allow-overwrite lets write in place.
char *find_conflict(const Request *request, Plan *plan);

#endif
