#include "batch/report.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "views/display.h"

static const double PROGRESS_DELAY = 0.5, PROGRESS_INTERVAL = 0.1;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

Report report_start(const Request *request, const Plan *plan) {
  bool wants_progress = !request->quiet && plan->count > 1 && isatty(STDERR_FILENO);
  return (Report){.request = request,
                  .plan = plan,
                  .next_progress = wants_progress ? now() + PROGRESS_DELAY : 0};
}

void report_job(Report *report, const Job *job, const Outcome *outcome) {
  if (outcome->messages) {
    report_end_progress(report);
    fputs(outcome->messages, stderr);
  }
  if (outcome->failed) {
    report->failed++;
  } else if (job->kind == JOB_SOURCE) {
    *(outcome->changed ? &report->changed : &report->unchanged) += 1;
  } else if (job->kind == JOB_COPY && !job->in_place) {
    report->copied++;
  }
}

void report_progress(Report *report) {
  report->finished++;
  if (!report->next_progress || now() < report->next_progress) return;
  fprintf(stderr, "\r%zu of %zu files", report->finished, report->plan->count);
  report->next_progress = now() + PROGRESS_INTERVAL;
  report->shows_progress = true;
}

void report_end_progress(Report *report) {
  if (report->shows_progress) fputs("\r\033[K", stderr);
  report->shows_progress = false;
}

// -x replaces the default extensions, so beside JavaScript it must name those again.
static void hint_at_typescript(const Report *report) {
  bool has_sources = report->changed || report->unchanged || report->failed;
  if (has_sources && report->request->extensions.count) return;
  fprintf(stderr,
          " help: there are TypeScript files; to select them, add `-x %s.ts,.mts,.cts,.tsx`\n",
          has_sources ? ".js,.mjs,.cjs,.jsx," : "");
}

void report_summary(const Report *report) {
  const Request *request = report->request;
  if (request->quiet) return;
  if (request->check_only) {
    size_t count = report->unchanged + report->changed + report->failed;
    fprintf(stderr, "Checked %zu file%s: %zu with errors.\n", count, plural(count), report->failed);
  } else if (request->out_dir || request->watch) {
    size_t left_out = report->plan->left_out;
    fprintf(stderr, "Lowered %zu file%s into %s", report->changed, plural(report->changed),
            request->out_dir ? request->out_dir : request->out_file);
    if (report->unchanged) fprintf(stderr, "; %zu had nothing to lower", report->unchanged);
    if (report->copied)
      fprintf(stderr, "; copied %zu other file%s", report->copied, plural(report->copied));
    if (left_out)
      fprintf(stderr, "; left out %zu other file%s (see --copy-files)", left_out, plural(left_out));
    if (report->failed) fprintf(stderr, "; %zu failed", report->failed);
    fputs(".\n", stderr);
  }
  if (report->plan->passed_typescript) hint_at_typescript(report);
}

void report_refusal(const char *refusal) {
  fprintf(stderr, "unwait: error: %s\n", refusal);
}
