#include "batch/maps.h"

#include <stdlib.h>
#include <string.h>

#include "alloc.h"
#include "batch/selection.h"
#include "files.h"
#include "paths.h"

#define SUFFIX ".map"

bool writes_map_files(const Request *request) {
  return request->source_map != MAP_NONE && request->source_map != MAP_INLINE;
}

char *map_beside(const char *output) {
  return formatted("%s" SUFFIX, output);
}

bool is_replaced_map(const Request *request, const char *path) {
  size_t length = strlen(path), stem = length - strlen(SUFFIX);
  if (!writes_map_files(request) || length < sizeof SUFFIX || strcmp(path + stem, SUFFIX) != 0)
    return false;
  char *source = formatted("%.*s", (int)stem, path);
  struct stat status;
  bool is_replaced = lstat(source, &status) == 0 && S_ISREG(status.st_mode) &&
                     (source_extension_length(request, source) || is_node_script(source));
  free(source);
  return is_replaced;
}

// The way from a directory to a file. Both are resolved paths.
static char *relative_path(const char *directory, const char *file) {
  const char *below = path_below(file, directory);
  if (below) return copy_of(below);
  char *parent = path_parent(directory), *from_parent = relative_path(parent, file);
  char *path = path_join("..", from_parent);
  free(from_parent);
  free(parent);
  return path;
}

// Nothing can be written beside a pipe or a device.
static bool is_stream(const char *path) {
  struct stat status;
  if (!path) return true;
  return stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || is_standard_output(&status));
}

static char *path_to_source(const char *output_directory, const Job *job, const char *name) {
  char *directory = path_resolve(output_directory);
  char *source = path_is_stdio(job->input) ? path_resolve(name) : copy_of(job->real_input);
  // In WebAssembly on Windows, a resolved path starts with its drive.
  bool share_root = *source == *directory && (*source == '/' || source[1] == ':');
  char *path = share_root ? relative_path(directory, source) : copy_of(name);
  free(source);
  free(directory);
  return path;
}

MapPlan map_plan_for(const Request *request, const Job *job, const char *name) {
  if (request->source_map == MAP_NONE) return (MapPlan){0};
  bool has_place = job->folder || !is_stream(request->out_file);
  const char *file = job->folder ? job->output_name
                     : has_place ? path_name(request->out_file)
                                 : NULL;
  char *directory =
      job->folder ? copy_of(job->folder->path) : path_parent(has_place ? request->out_file : ".");
  MapPlan plan = {.has_file = has_place && writes_map_files(request)};
  plan.source = path_to_source(directory, job, name);
  if (plan.has_file && request->source_map != MAP_EXTERNAL) plan.link = map_beside(file);
  plan.options = (UnwaitMapOptions){
      .file = file,
      .source = plan.source,
      .link = plan.link,
      .embed = !plan.has_file || request->source_map == MAP_BOTH,
      .follow = UNWAIT_FOLLOW_FILE,
  };
  free(directory);
  return plan;
}

void map_plan_free(MapPlan *plan) {
  free(plan->source);
  free(plan->link);
}
