// Turns a request into a list of jobs, before anything is written.
#ifndef UNWAIT_CLI_PLAN_H
#define UNWAIT_CLI_PLAN_H

#include "batch/folder.h"
#include "batch/request.h"

typedef enum {
  JOB_SOURCE,      // lower or check a file
  JOB_COPY,        // copy a file that is not JavaScript
  JOB_LINK,        // recreate a symbolic link
  JOB_FOLDER,      // create `folder`, even if it stays empty
  JOB_UNREADABLE,  // report `error`
} JobKind;

typedef struct {
  JobKind kind;
  int error;
  char *input;        // as the user would type it
  char *real_input;   // absolute, with links to directories resolved
  Folder *folder;     // NULL unless the output goes to a directory
  char *output_name;  // within `folder`; NULL for JOB_FOLDER
  bool is_operand;    // named on the command line, not found in a directory
  bool in_place;      // the output is the input itself
} Job;

typedef struct {
  Job *items;  // operands in their order, and a directory's files in the order of their names
  size_t count;
  Folder *root;
  size_t left_out;  // files that only --copy-files would bring along
  bool has_directory;
  bool passed_typescript;  // a directory has TypeScript that -x does not select
  char *refusal;           // why the plan must not run, or NULL
} Plan;

// Is told of each input directory just before it is read.
typedef struct {
  void (*entering)(const char *path, void *context);
  void *context;
} PlanObserver;

// `observer` may be NULL. Release the result with plan_free().
Plan plan_make(const Request *request, const PlanObserver *observer);
void plan_free(Plan *plan);

// Where a job with a folder writes, as the user would type it. The caller frees it.
char *job_output(const Job *job);

#endif
