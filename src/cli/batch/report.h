// What a batch says on standard error: the jobs' messages, a progress line and a summary.
#ifndef UNWAIT_CLI_REPORT_H
#define UNWAIT_CLI_REPORT_H

#include "batch/job.h"

typedef struct {
  const Request *request;
  const Plan *plan;
  size_t finished;  // jobs, in any order
  size_t changed, unchanged, copied, failed;
  double next_progress;  // when to draw the line next, in seconds; 0 for never
  bool shows_progress;
} Report;

Report report_start(const Request *request, const Plan *plan);

// Prints and counts an outcome. Call it in the plan's order.
void report_job(Report *report, const Job *job, const Outcome *outcome);

// Call it as each job finishes. The line appears only on a terminal, and only in a long run.
void report_progress(Report *report);
void report_end_progress(Report *report);

void report_summary(const Report *report);

void report_refusal(const char *refusal);

#endif
