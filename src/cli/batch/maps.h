// Where the source map of a job goes, and how it names the files around it.
#ifndef UNWAIT_CLI_MAPS_H
#define UNWAIT_CLI_MAPS_H

#include "batch/plan.h"

// All zeroes if no map is wanted.
typedef struct {
  UnwaitMapOptions options;
  bool has_file;  // the map is written beside the output
  char *source, *link;
} MapPlan;

// `name` is what messages call the input. Release the result with map_plan_free().
MapPlan map_plan_for(const Request *request, const Job *job, const char *name);
void map_plan_free(MapPlan *plan);

bool writes_map_files(const Request *request);

// The caller frees it.
char *map_beside(const char *output);

// Whether `path` is the map of a source beside it, which the new map replaces.
bool is_replaced_map(const Request *request, const char *path);

#endif
