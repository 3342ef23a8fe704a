// Events only say that something happened. What changed is found by planning afresh and comparing
// with the last plan, so renames, atomic saves and lost events need no cases of their own.
#include "batch/watch.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "batch/batch.h"
#include "batch/maps.h"
#include "batch/report.h"
#include "paths.h"

// A change is handled once events pause for SETTLE_MS, or after MAX_BURSTS of them.
enum { SETTLE_MS = 20, MAX_BURSTS = 200, RESCAN_MS = 500 };

enum {
  EVENTS = IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF
};

// A job, and the state that its input was in.
typedef struct {
  const Job *job;
  struct stat status;
  bool is_current;  // the next plan has a job with this output
} Stamp;

typedef struct {
  Plan plan;
  Stamp *stamps;  // one for each job, sorted by by_output()
} Snapshot;

typedef struct {
  const Request *request;
  int inotify;
  bool misses_events;  // an input is missing or could not be watched, so we must keep looking
  Snapshot last;
  char *last_refusal;
} Watcher;

static void watch_directory(const char *path, void *context) {
  Watcher *watcher = context;
  if (inotify_add_watch(watcher->inotify, path, EVENTS) < 0) watcher->misses_events = true;
}

// An atomic save replaces the file, so it is the directory that must be watched.
static void watch_holders(Watcher *watcher, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) watcher->misses_events = true;
  if (lstat(path, &status) != 0 || S_ISDIR(status.st_mode)) return;
  char *real_path = path_resolve(path);
  char *holders[] = {path_parent(path), path_parent(real_path)};
  for (int i = 0; i < 2; i++) {
    watch_directory(holders[i], watcher);
    free(holders[i]);
  }
  free(real_path);
}

static int by_output(const void *left, const void *right) {
  const Job *a = ((const Stamp *)left)->job, *b = ((const Stamp *)right)->job;
  if (!a->folder != !b->folder) return a->folder ? 1 : -1;
  if (!a->folder) return strcmp(a->input, b->input);
  int order = strcmp(a->folder->path, b->folder->path);
  return order ? order
               : strcmp(a->output_name ? a->output_name : "", b->output_name ? b->output_name : "");
}

static Stamp stamp_of(const Job *job) {
  Stamp stamp = {.job = job};
  if (job->kind == JOB_LINK) lstat(job->input, &stamp.status);
  if (job->kind == JOB_SOURCE || job->kind == JOB_COPY) stat(job->input, &stamp.status);
  return stamp;
}

static bool is_unchanged(const Stamp *old, const Stamp *new) {
  const struct stat *a = &old->status, *b = &new->status;
  return old->job->kind == new->job->kind && a->st_ino == b->st_ino && a->st_size == b->st_size &&
         a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

// Stamps `next`, and returns the jobs that differ from `last` as a plan that owns only `items`.
static Plan find_changes(Snapshot *last, Snapshot *next) {
  Plan changes = {.root = next->plan.root, .left_out = last->stamps ? 0 : next->plan.left_out};
  next->stamps = must_have(calloc(next->plan.count + 1, sizeof *next->stamps));
  for (size_t i = 0; i < next->plan.count; i++) {
    Stamp *stamp = &next->stamps[i];
    *stamp = stamp_of(&next->plan.items[i]);
    Stamp *old = last->stamps
                     ? bsearch(stamp, last->stamps, last->plan.count, sizeof *old, by_output)
                     : NULL;
    if (old) old->is_current = true;
    if (!old || !is_unchanged(old, stamp)) list_push(&changes, *stamp->job);
  }
  qsort(next->stamps, next->plan.count, sizeof *next->stamps, by_output);
  return changes;
}

static void remove_output(const Request *request, const Job *job) {
  char *path = job_output(job);
  if (job->kind == JOB_FOLDER) {
    if (job->folder->parent) rmdir(path);
  } else if (unlink(path) == 0 && !request->quiet) {
    fprintf(stderr, "Removed %s.\n", path);
  }
  if (job->kind == JOB_SOURCE && writes_map_files(request)) {
    char *map = map_beside(path);
    unlink(map);
    free(map);
  }
  free(path);
  // Without --copy-files a directory is there only for the files in it.
  const Folder *folder = job->folder;
  while (!request->copy_files && folder->parent && rmdir(folder->path) == 0)
    folder = folder->parent;
}

// Goes backwards, so that a directory comes after its contents.
static void remove_stale_outputs(const Watcher *watcher) {
  for (size_t i = watcher->last.plan.count; i-- > 0;) {
    const Stamp *stamp = &watcher->last.stamps[i];
    if (!stamp->is_current && stamp->job->folder && !stamp->job->in_place) {
      remove_output(watcher->request, stamp->job);
    }
  }
}

static void forget_refusal(Watcher *watcher) {
  free(watcher->last_refusal);
  watcher->last_refusal = NULL;
}

static void note_refusal(Watcher *watcher, const char *refusal) {
  if (!watcher->last_refusal || strcmp(watcher->last_refusal, refusal) != 0)
    report_refusal(refusal);
  forget_refusal(watcher);
  watcher->last_refusal = copy_of(refusal);
}

static void update(Watcher *watcher) {
  const Request *request = watcher->request;
  watcher->misses_events = false;
  for (size_t i = 0; i < request->inputs.count; i++)
    watch_holders(watcher, request->inputs.items[i]);
  Snapshot next = {.plan = plan_make(request, &(PlanObserver){watch_directory, watcher})};
  if (next.plan.refusal) {
    note_refusal(watcher, next.plan.refusal);
    plan_free(&next.plan);
    return;
  }
  forget_refusal(watcher);
  Plan changes = find_changes(&watcher->last, &next);
  remove_stale_outputs(watcher);
  if (changes.count) batch_run(request, &changes);
  free(changes.items);
  plan_free(&watcher->last.plan);
  free(watcher->last.stamps);
  watcher->last = next;
}

// Whether events came within `timeout_ms`.
static bool discard_events(const Watcher *watcher, int timeout_ms) {
  char events[64 * 1024];
  return poll(&(struct pollfd){.fd = watcher->inotify, .events = POLLIN}, 1, timeout_ms) > 0 &&
         read(watcher->inotify, events, sizeof events) > 0;
}

int watch_main(const Request *request) {
  // If inotify is not to be had, every watch fails and we rescan instead.
  Watcher watcher = {.request = request, .inotify = inotify_init1(IN_CLOEXEC)};
  update(&watcher);
  if (watcher.last_refusal) {
    forget_refusal(&watcher);
    return EXIT_BAD_USAGE;
  }
  if (!request->quiet) fputs("Watching for changes.\n", stderr);
  for (;;) {
    discard_events(&watcher, watcher.misses_events ? RESCAN_MS : -1);
    for (int burst = 0; burst < MAX_BURSTS && discard_events(&watcher, SETTLE_MS);) burst++;
    update(&watcher);
  }
}
