#include "batch/plan.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "alloc.h"
#include "batch/conflicts.h"
#include "batch/maps.h"
#include "batch/selection.h"
#include "files.h"
#include "paths.h"

typedef struct {
  const Request *request;
  const PlanObserver *observer;
  Plan plan;
  char *real_out_dir;
  const char *operand, *real_operand;
} Planner;

// One file or directory on its way into the plan. Borrows its strings.
typedef struct {
  const char *path;
  const char *relative;  // below the operand; "" for the operand itself
  Folder *folder;        // the output for the directory that holds it
} Entry;

static Job *add_job(Planner *planner, JobKind kind, Entry entry) {
  Job job = {.kind = kind,
             .input = copy_of(entry.path),
             .folder = entry.folder,
             .is_operand = !*entry.relative};
  job.real_input = *entry.relative ? path_join(planner->real_operand, entry.relative)
                                   : copy_of(planner->real_operand);
  if (job.folder && kind != JOB_FOLDER) {
    const char *name = path_name(entry.path);
    bool is_renamed = kind == JOB_SOURCE || has_source_name(planner->request, name);
    job.output_name = is_renamed ? output_name(planner->request, name) : copy_of(name);
  }
  list_push(&planner->plan, job);
  return &planner->plan.items[planner->plan.count - 1];
}

static void add_unreadable(Planner *planner, const char *path, int error) {
  add_job(planner, JOB_UNREADABLE, (Entry){path, "", NULL})->error = error;
}

static void add_file(Planner *planner, Entry entry) {
  if (has_source_name(planner->request, entry.path) || is_node_script(entry.path)) {
    add_job(planner, JOB_SOURCE, entry);
    return;
  }
  planner->plan.passed_typescript |= is_typescript_file(entry.path);
  if (planner->request->copy_files) {
    add_job(planner, JOB_COPY, entry);
  } else {
    planner->plan.left_out++;
  }
}

static void add_contents(Planner *planner, Entry directory);

static void add_directory(Planner *planner, Entry entry) {
  struct stat status;
  if (entry.folder && lstat(entry.path, &status) == 0) {
    const char *name = path_name(entry.path);
    Folder *shared = planner->request->inputs.count > 1 ? folder_find(entry.folder, name) : NULL;
    entry.folder = shared ? shared : folder_new(entry.folder, name, status.st_mode);
    if (planner->request->copy_files) add_job(planner, JOB_FOLDER, entry);
  }
  add_contents(planner, entry);
}

static int type_of(const struct dirent *found, const char *path) {
  struct stat status;
#ifdef __EMSCRIPTEN__
  bool is_known = found->d_type != DT_REG;  // which it also says of a pipe
#else
  bool is_known = found->d_type != DT_UNKNOWN;
#endif
  return !is_known && lstat(path, &status) == 0 ? (int)IFTODT(status.st_mode) : found->d_type;
}

static void add_entry(Planner *planner, Entry directory, const struct dirent *found) {
  char *path = path_join(directory.path, found->d_name);
  char *relative = path_join(directory.relative, found->d_name);
  Entry entry = {path, relative, directory.folder};
  if (!is_ignored(planner->request, path, relative) && !is_replaced_map(planner->request, path)) {
    int type = type_of(found, path);  // sockets, pipes and devices have no contents to mirror
    if (type == DT_REG) add_file(planner, entry);
    if (type == DT_DIR) add_directory(planner, entry);
    if (type == DT_LNK && entry.folder) add_job(planner, JOB_LINK, entry);
  }
  free(relative);
  free(path);
}

// What another run is still writing, or left behind when it was killed, is not input.
static int is_listed(const struct dirent *entry) {
  return !path_is_dots(entry->d_name) &&
         strncmp(entry->d_name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) != 0;
}

static int by_name(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

static void add_contents(Planner *planner, Entry directory) {
  if (planner->observer) planner->observer->entering(directory.path, planner->observer->context);
  struct dirent **entries = NULL;
  int count = scandir(directory.path, &entries, is_listed, by_name);
  if (count < 0) add_unreadable(planner, directory.path, errno);
  for (int i = 0; i < count; i++) {
    add_entry(planner, directory, entries[i]);
    free(entries[i]);
  }
  free(entries);
}

// Such an output would be read as input by the next run, or holds the user's sources already.
static void check_nested_output(Planner *planner) {
  const char *below =
      planner->real_out_dir ? path_below(planner->real_out_dir, planner->real_operand) : NULL;
  if (!below) return;
  char *relative = copy_of(below);
  bool ignored = false;
  for (char *end = relative + strlen(relative); end && !ignored; end = strrchr(relative, '/')) {
    *end = '\0';
    char *path = path_join(planner->operand, relative);
    ignored = is_ignored(planner->request, path, relative);
    free(path);
  }
  free(relative);
  if (ignored || planner->plan.refusal) return;
  planner->plan.refusal = formatted(
      "the output directory %s is inside the input %s\n"
      " help: put it elsewhere, or add `--ignore ./%s`",
      planner->request->out_dir, planner->operand, below);
}

static void add_operand(Planner *planner, const char *path) {
  const Request *request = planner->request;
  char *real_path = path_is_stdio(path) ? copy_of(path) : path_resolve(path);
  planner->operand = path;
  planner->real_operand = real_path;
  Entry entry = {path, "", planner->plan.root};
  struct stat status = {0};
  if (!path_is_stdio(path) && stat(path, &status) != 0) {
    add_unreadable(planner, path, errno);
  } else if (S_ISDIR(status.st_mode)) {
    planner->plan.has_directory = true;
    if (entry.folder) entry.folder->mode &= status.st_mode | S_IRWXU;
    if (entry.folder) add_job(planner, JOB_FOLDER, entry);
    check_nested_output(planner);
    if (entry.folder || request->check_only) add_contents(planner, entry);
  } else if (!(entry.folder || request->check_only) ||
             (!is_ignored(request, path, path) && !is_declaration_file(path))) {
    add_job(planner, JOB_SOURCE, entry);
  }
  free(real_path);
}

// "out/", "out/." and "new/../out" cannot be the target of a rename.
static Folder *new_root(const Request *request, const char *real_out_dir) {
  struct stat status;
  char *path = without_final_slashes(copy_of(request->out_dir));
  bool is_usable = !path_is_dots(path_name(path)) || stat(path, &status) == 0;
  Folder *root = folder_new(NULL, is_usable ? path : real_out_dir, masked_mode(ACCESSPERMS));
  free(path);
  return root;
}

Plan plan_make(const Request *request, const PlanObserver *observer) {
  Planner planner = {.request = request, .observer = observer};
  if (request->out_dir) {
    planner.real_out_dir = path_resolve(request->out_dir);
    planner.plan.root = new_root(request, planner.real_out_dir);
  }
  for (size_t i = 0; i < request->inputs.count; i++)
    add_operand(&planner, request->inputs.items[i]);
  if (!planner.plan.refusal) planner.plan.refusal = find_conflict(request, &planner.plan);
  free(planner.real_out_dir);
  return planner.plan;
}

void plan_free(Plan *plan) {
  for (size_t i = 0; i < plan->count; i++) {
    free(plan->items[i].input);
    free(plan->items[i].real_input);
    free(plan->items[i].output_name);
  }
  free(plan->items);
  free(plan->refusal);
  folder_free(plan->root);
}

char *job_output(const Job *job) {
  return job->output_name ? path_join(job->folder->path, job->output_name)
                          : copy_of(job->folder->path);
}
