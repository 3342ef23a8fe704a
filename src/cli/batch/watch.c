// Events only say that something happened. What changed is found by planning afresh and comparing
// with the last plan, so renames, atomic saves and lost events need no cases of their own.
#include "batch/watch.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "batch/batch.h"
#include "batch/maps.h"
#include "batch/notifier.h"
#include "batch/report.h"
#include "paths.h"

enum { MAX_LINKS = 8 };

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
  Notifier notifier;
  Snapshot last;
  char *last_refusal;
} Watcher;

static void watch_directory(const char *path, void *context) {
  notifier_watch_directory(&((Watcher *)context)->notifier, path);
}

// Replacing any directory or link on the way to an input changes what its path means, and an atomic
// save replaces the input itself. Each shows in the directory that holds the name.
static void watch_name(Watcher *watcher, const char *path, int links_left) {
  char *holder = path_parent(path);
  if (strcmp(holder, path) != 0) {
    notifier_watch_name(&watcher->notifier, holder, path_name(path));
    watch_name(watcher, holder, links_left);
    char target[PATH_MAX + 1] = "";
    if (links_left && readlink(path, target, PATH_MAX) > 0) {
      char *next = path_join(*target == '/' ? "" : holder, target);
      watch_name(watcher, without_final_slashes(next), links_left - 1);
      free(next);
    }
  }
  free(holder);
}

static void watch_input(Watcher *watcher, const char *input) {
  char *path = copy_of(input);
  watch_name(watcher, without_final_slashes(path), MAX_LINKS);
  free(path);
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
  Plan changes = {.root = next->plan.root};
  if (!last->stamps) {  // only the first summary tells of what is not lowered
    changes.left_out = next->plan.left_out;
    changes.passed_typescript = next->plan.passed_typescript;
  }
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
  notifier_reset(&watcher->notifier);
  for (size_t i = 0; i < request->inputs.count; i++) watch_input(watcher, request->inputs.items[i]);
  Snapshot next = {.plan = plan_make(request, &(PlanObserver){watch_directory, watcher})};
  if (next.plan.refusal) {
    note_refusal(watcher, next.plan.refusal);
    plan_free(&next.plan);
    return;
  }
  forget_refusal(watcher);
  Plan changes = find_changes(&watcher->last, &next);
  remove_stale_outputs(watcher);
  if (changes.count || changes.passed_typescript) batch_run(request, &changes);
  free(changes.items);
  plan_free(&watcher->last.plan);
  free(watcher->last.stamps);
  watcher->last = next;
}

int watch_main(const Request *request) {
  Watcher watcher = {.request = request, .notifier = notifier_new()};
  update(&watcher);
  if (watcher.last_refusal) {
    forget_refusal(&watcher);
    notifier_reset(&watcher.notifier);
    return EXIT_BAD_USAGE;
  }
  if (!request->quiet) fputs("Watching for changes.\n", stderr);
  for (;;) {
    notifier_wait(&watcher.notifier);
    update(&watcher);
  }
}
