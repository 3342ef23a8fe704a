#include "batch/conflicts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "batch/maps.h"
#include "batch/selection.h"
#include "files.h"
#include "paths.h"

// A job's use of one real path.
typedef struct {
  char *path;
  Job *job;
  bool writes;
} Claim;

typedef struct {
  Claim *items;
  size_t count;
} Claims;

static char *refuse_overwrite(const char *input) {
  return formatted(
      "the output would overwrite the input %s\n help: write elsewhere, or add --allow-overwrite",
      input);
}

static bool map_is_input(const char *output, const char *input) {
  char *path = map_beside(output);
  bool is_same = is_same_path(path, input);
  free(path);
  return is_same;
}

static char *check_single_output(const Request *request, Plan *plan) {
  if (plan->has_directory || request->inputs.count > 1) {
    return formatted("%s cannot share one output\n help: mirror them into a directory with -d DIR",
                     plan->has_directory ? "the files of a directory" : "several inputs");
  }
  Job *job = plan->items;
  if (request->out_file && writes_map_files(request) && map_is_input(request->out_file, job->input))
    return formatted("the source map would overwrite the input %s", job->input);
  struct stat input, output;
  if (!request->out_file || stat(request->out_file, &output) != 0 || !S_ISREG(output.st_mode) ||
      (path_is_stdio(job->input) ? fstat(STDIN_FILENO, &input) : stat(job->input, &input)) != 0) {
    return NULL;
  }
  job->in_place = is_same_file(&input, &output);
  return job->in_place && !request->allow_overwrite ? refuse_overwrite(request->out_file) : NULL;
}

// Paths sort with what lies below them straight after; a path's readers come before its writers.
static int by_path(const void *left, const void *right) {
  const Claim *a = left, *b = right;
  const unsigned char *p = (unsigned char *)a->path, *q = (unsigned char *)b->path;
  while (*p && *p == *q) p++, q++;
  if (*p != *q) return (*p == '/' ? 1 : 2 * *p) - (*q == '/' ? 1 : 2 * *q);
  return a->writes != b->writes ? a->writes - b->writes : (a->job > b->job) - (a->job < b->job);
}

static char *real_output(const Folder *folder, const char *name, const char *real_root) {
  if (!folder->parent) return path_join(real_root, name);
  char *longer = path_join(path_name(folder->path), name);
  char *path = real_output(folder->parent, longer, real_root);
  free(longer);
  return path;
}

// Where the name itself is, which for a link is not where it leads.
static char *real_name(const char *path) {
  char *parent = path_parent(path), *real_parent = path_resolve(parent);
  char *name = path_join(real_parent, path_name(path));
  free(real_parent);
  free(parent);
  return name;
}

static Claims collect_claims(const Request *request, Plan *plan, const char *real_root) {
  Claims claims = {0};
  for (Job *job = plan->items; job < plan->items + plan->count; job++) {
    if (!job->output_name) continue;
    list_push(&claims, (Claim){copy_of(job->real_input), job, false});
    if (job->is_operand) list_push(&claims, (Claim){real_name(job->input), job, false});
    list_push(&claims, (Claim){real_output(job->folder, job->output_name, real_root), job, true});
    if (job->kind == JOB_SOURCE && writes_map_files(request)) {
      char *map = map_beside(claims.items[claims.count - 1].path);
      list_push(&claims, (Claim){map, job, true});
    }
  }
  if (claims.count) qsort(claims.items, claims.count, sizeof *claims.items, by_path);
  return claims;
}

static char *check_neighbours(const Request *request, const Claim *first, const Claim *second) {
  bool is_same = strcmp(first->path, second->path) == 0;
  if (!second->writes || !(is_same || (first->writes && path_below(second->path, first->path))))
    return NULL;
  if (first->writes) {
    char *output = job_output(first->job);
    char *refusal = formatted("%s and %s would both be written to %s", first->job->input,
                              second->job->input, output);
    free(output);
    return refusal;
  }
  if (!request->allow_overwrite) return refuse_overwrite(first->job->input);
  second->job->in_place = first->job == second->job;
  if (second->job->in_place) return NULL;
  // Whether it was read first would depend on the threads.
  return formatted("the output for %s would overwrite another input, %s", second->job->input,
                   first->job->input);
}

// One directory mirrored to a separate place, names unchanged, cannot collide.
static bool is_plain_mirror(const Request *request, const Plan *plan, const char *real_root) {
  if (request->inputs.count > 1 || request->out_extension || !plan->has_directory) return false;
  for (size_t i = 0; i < plan->count && request->extensions.count; i++) {
    if (is_typescript_file(plan->items[i].input)) return false;
  }
  const char *real_input = plan->items[0].real_input;
  return strcmp(real_input, real_root) != 0 && !path_below(real_input, real_root);
}

char *find_conflict(const Request *request, Plan *plan) {
  if (request->check_only) return NULL;
  if (!request->out_dir) return check_single_output(request, plan);
  char *real_root = path_resolve(request->out_dir);
  Claims claims = is_plain_mirror(request, plan, real_root)
                      ? (Claims){0}
                      : collect_claims(request, plan, real_root);
  char *refusal = NULL;
  for (size_t i = 1; i < claims.count && !refusal; i++) {
    refusal = check_neighbours(request, &claims.items[i - 1], &claims.items[i]);
  }
  for (size_t i = 0; i < claims.count; i++) free(claims.items[i].path);
  free(claims.items);
  free(real_root);
  return refusal;
}
