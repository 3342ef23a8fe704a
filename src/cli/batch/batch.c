#include "batch/batch.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "alloc.h"
#include "base/pages.h"
#include "batch/job.h"
#include "batch/report.h"
#include "reads.h"

enum { SECONDS_TO_STOP = 2, STACK_SIZE = 8 * 1024 * 1024 };

// Under `ulimit -v`, threads must leave room for the files: each reserves a stack and a heap.
enum { SPACE_PER_THREAD = 256 * 1024 * 1024 };

typedef struct {
  Outcome outcome;
  bool is_done;
} Slot;

typedef struct {
  const Request *request;
  const Plan *plan;
  atomic_size_t next_job;
  pthread_mutex_t lock;  // guards what follows
  Slot *slots;
  size_t reported;
  Report report;
} Batch;

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
static atomic_int stop_signal;

static void stop_now(int number) {
  (void)number;
  signal(stop_signal, SIG_DFL);
  raise(stop_signal);
}

// The files in hand get a little time, but one may be huge, or a pipe that never ends.
static void request_stop(int number) {
  stop_signal = number;
  signal(SIGALRM, stop_now);
  alarm(SECONDS_TO_STOP);
}

// Leaves alone a signal that the parent process has us ignore.
static void handle_stop_signals(void (*handler)(int)) {
  for (size_t i = 0; i < sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS; i++) {
    struct sigaction old;
    sigaction(STOP_SIGNALS[i], &(struct sigaction){.sa_handler = handler}, &old);
    if (old.sa_handler == SIG_IGN) sigaction(STOP_SIGNALS[i], &old, NULL);
  }
}

static void finish_job(Batch *batch, size_t index, Outcome outcome) {
  pthread_mutex_lock(&batch->lock);
  batch->slots[index] = (Slot){outcome, true};
  for (; batch->reported < batch->plan->count && batch->slots[batch->reported].is_done;
       batch->reported++) {
    Outcome *next = &batch->slots[batch->reported].outcome;
    if (!stop_signal) report_job(&batch->report, &batch->plan->items[batch->reported], next);
    free(next->messages);
  }
  report_progress(&batch->report);
  pthread_mutex_unlock(&batch->lock);
}

static void *work(void *context) {
  Batch *batch = context;
  Contents scratch = {0};
  for (size_t index; !stop_signal && (index = batch->next_job++) < batch->plan->count;) {
    finish_job(batch, index, job_run(batch->request, &batch->plan->items[index], &scratch));
  }
  free(scratch.data);
  return NULL;
}

static size_t thread_count(const Batch *batch) {
  size_t wanted = (size_t)batch->request->threads;
  cpu_set_t cores;
  if (!wanted)
    wanted = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) == 0 && wanted > space.rlim_cur / SPACE_PER_THREAD)
    wanted = space.rlim_cur / SPACE_PER_THREAD;
  return wanted < batch->plan->count ? wanted : batch->plan->count;
}

// The calling thread works too, so the jobs get done even if no thread can be started.
static void work_in_parallel(Batch *batch) {
  size_t count = thread_count(batch), started = 0;
  pthread_t *threads = must_have(calloc(count + 1, sizeof *threads));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);  // as much as a main thread usually has
  while (started + 1 < count && pthread_create(&threads[started], &attributes, work, batch) == 0)
    started++;
  pthread_attr_destroy(&attributes);
  work(batch);
  while (started) pthread_join(threads[--started], NULL);
  free(threads);
}

// If the output directory itself cannot be had, that is said once, not for every file.
static bool open_root(const Plan *plan) {
  int error = plan->root && plan->has_directory ? folder_open(plan->root) : 0;
  if (error) fprintf(stderr, "%s: error: cannot write: %s\n", plan->root->path, strerror(error));
  return !error;
}

bool batch_run(const Request *request, const Plan *plan) {
  Batch batch = {.request = request,
                 .plan = plan,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .report = report_start(request, plan)};
  batch.slots = must_have(calloc(plan->count + 1, sizeof *batch.slots));
  bool writes_files = request->out_dir || request->out_file;
  if (writes_files) handle_stop_signals(request_stop);
  bool has_output = open_root(plan);
  if (has_output) work_in_parallel(&batch);
  report_end_progress(&batch.report);
  bool is_published = has_output && (!plan->root || folder_publish(plan->root));
  if (writes_files) handle_stop_signals(SIG_DFL);
  if (stop_signal) raise(stop_signal);
  if (is_published) report_summary(&batch.report);
  free(batch.slots);
  forget_reads();
  return is_published && !batch.report.failed;
}

// A page that goes back to the system must be cleared again for the next file.
static void keep_freed_memory(void) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, HUGE_PAGE / 2);  // larger blocks are aligned, and would leave gaps
  mallopt(M_TRIM_THRESHOLD, 4 * HUGE_PAGE);
#endif
}

int batch_main(const Request *request) {
  keep_freed_memory();
  Plan plan = plan_make(request, NULL);
  int status = EXIT_BAD_USAGE;
  if (plan.refusal) {
    report_refusal(plan.refusal);
  } else {
    status = batch_run(request, &plan) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
  }
  plan_free(&plan);
  return status;
}
