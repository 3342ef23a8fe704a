#include "batch/job.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "batch/maps.h"
#include "batch/selection.h"
#include "paths.h"
#include "reads.h"

static void add_message(Outcome *outcome, const char *text) {
  size_t length = strlen(text), needed = outcome->messages_length + length + 1;
  if (needed > outcome->messages_room) {
    outcome->messages_room = 2 * needed;
    outcome->messages = must_have(realloc(outcome->messages, outcome->messages_room));
  }
  memcpy(outcome->messages + outcome->messages_length, text, length + 1);
  outcome->messages_length += length;
}

static void fail_because(Outcome *outcome, const char *path, const char *action,
                         const char *cause) {
  char *message = formatted("%s: error: cannot %s: %s\n", path, action, cause);
  add_message(outcome, message);
  free(message);
  outcome->failed = true;
}

static void fail(Outcome *outcome, const char *path, const char *action, int error) {
  fail_because(outcome, path, action, strerror(error));
}

static void fail_in_folder(Outcome *outcome, const Job *job, int error) {
  char *path = job_output(job);
  fail(outcome, path, "write", error);
  free(path);
}

static const char *input_name(const Request *request, const Job *job) {
  if (!path_is_stdio(job->input)) return job->input;
  return request->stdin_name ? request->stdin_name : "<stdin>";
}

static int write_in_folder(const Job *job, FileImage image) {
  int error = folder_open(job->folder);
  if (error) return error;
  char *path = path_join(job->folder->working_path, job->output_name);
  error = job->folder->is_hidden ? create_file(path, image) : replace_file(path, image);
  free(path);
  return error;
}

// The plan has ruled out the sources. Which maps and package.json files are read shows only now.
static bool spares_inputs(const Request *request, const Job *job, Outcome *outcome) {
  if (!job->folder && !request->out_file) return true;
  char *path = job->folder ? job_output(job) : copy_of(request->out_file);
  bool is_input = was_read(path);
  if (is_input) {
    fail_because(outcome, path, "write",
                 "it was read as an input\n help: write elsewhere, or add --allow-overwrite");
  }
  free(path);
  return !is_input;
}

static void write_output(const Request *request, const Job *job, FileImage image,
                         Outcome *outcome) {
  if (!spares_inputs(request, job, outcome)) return;
  if (job->folder) {
    int error = write_in_folder(job, image);
    if (error) fail_in_folder(outcome, job, error);
  } else if (request->out_file) {
    int error = write_named_file(request->out_file, image);
    if (error) fail(outcome, request->out_file, "write", error);
  } else {
    int error = write_all(STDOUT_FILENO, image.data, image.length);
    if (error) fail(outcome, "<stdout>", "write", error);
  }
}

static void write_map(const Request *request, const Job *job, FileImage image, Outcome *outcome) {
  Request for_map = *request;
  Job beside = *job;
  char *name = map_beside(job->folder ? job->output_name : request->out_file);
  for_map.out_file = beside.output_name = name;
  write_output(&for_map, &beside, image, outcome);
  free(name);
}

// The map goes first, so that no output ever points to one that could not be written.
static void write_result(const Request *request, const Job *job, const UnwaitResult *result,
                         bool has_map_file, mode_t mode, Outcome *outcome) {
  if (has_map_file && spares_inputs(request, job, outcome))
    write_map(request, job,
              (FileImage){result->map, result->map_length, .mode = mode & DEFFILEMODE}, outcome);
  if (!outcome->failed && (result->changed || !job->in_place))
    write_output(request, job, (FileImage){result->code, result->length, .mode = mode}, outcome);
}

static void lower_source(const Request *request, const Job *job, const Contents *source,
                         Outcome *outcome) {
  UnwaitOptions options = request->lowering;
  options.filename = input_name(request, job);
  if (!request->allow_overwrite) options.on_read = note_read;
  MapPlan map = map_plan_for(request, job, options.filename);
  if (request->source_map != MAP_NONE) options.source_map = &map.options;
  UnwaitResult *result =
      (request->check_only ? unwait_check : unwait_lower)(source->data, source->length, &options);
  map_plan_free(&map);
  if (!result) {
    fail(outcome, options.filename, request->check_only ? "check" : "lower", ENOMEM);
    return;
  }
  for (size_t i = 0; i < result->diagnostic_count; i++) {
    const UnwaitDiagnostic *diagnostic = &result->diagnostics[i];
    add_message(outcome, diagnostic->text);
    if (path_is_stdio(job->input) && diagnostic->help && strstr(diagnostic->help, "TypeScript"))
      add_message(outcome, " help: standard input gets a name from `--filename app.ts`\n");
  }
  if (request->verbose && result->code) {
    char *note =
        formatted("%s: %s; parsed %zu of %zu bytes\n", options.filename,
                  result->lowered ? "lowered" : "unchanged", result->bytes_parsed, source->length);
    add_message(outcome, note);
    free(note);
  }
  outcome->failed = !result->code;
  outcome->changed = result->lowered;
  if (result->code && !request->check_only)
    write_result(request, job, result, map.has_file, source->mode, outcome);
  unwait_result_free(result);
}

static void process_source(const Request *request, const Job *job, Contents *contents,
                           Outcome *outcome) {
  int error = read_source(job->input, contents);
  if (error) {
    fail_because(outcome, input_name(request, job), "read", read_error_text(error));
  } else {
    lower_source(request, job, contents, outcome);
  }
}

static void copy_file(const Request *request, const Job *job, Outcome *outcome) {
  FileImage image;
  int error = open_original(job->input, &image);
  if (error) {
    fail(outcome, job->input, "read", error);
    return;
  }
  write_output(request, job, image, outcome);
  close(image.original);
}

// Whether `path` leads to a file that this run mirrors, and so may rename.
static bool leads_to_input(const Request *request, const char *path) {
  char *real_path = realpath(path, NULL);
  struct stat status;
  bool is_file = real_path && stat(real_path, &status) == 0 && S_ISREG(status.st_mode);
  bool is_input = false;
  for (size_t i = 0; is_file && !is_input && i < request->inputs.count; i++) {
    char *directory = path_resolve(request->inputs.items[i]);
    is_input = path_below(real_path, directory) != NULL;
    free(directory);
  }
  free(real_path);
  return is_input;
}

static void recreate_link(const Request *request, const Job *job, Outcome *outcome) {
  char original[PATH_MAX + 1] = "";
  if (readlink(job->input, original, PATH_MAX) < 0) {
    fail(outcome, job->input, "read", errno);
    return;
  }
  bool is_renamed = has_source_name(request, original) && original[0] != '/' &&
                    leads_to_input(request, job->input);
  char *target = is_renamed ? output_name(request, original) : copy_of(original);
  int error = folder_open(job->folder);
  if (!error) {
    char *path = path_join(job->folder->working_path, job->output_name);
    error = replace_with_link(path, target);
    free(path);
  }
  if (error) fail_in_folder(outcome, job, error);
  free(target);
}

Outcome job_run(const Request *request, const Job *job, Contents *scratch) {
  Outcome outcome = {0};
  if (job->in_place && job->kind != JOB_SOURCE) return outcome;
  switch (job->kind) {
    case JOB_SOURCE: process_source(request, job, scratch, &outcome); break;
    case JOB_COPY: copy_file(request, job, &outcome); break;
    case JOB_LINK: recreate_link(request, job, &outcome); break;
    case JOB_UNREADABLE: fail(&outcome, job->input, "read", job->error); break;
    case JOB_FOLDER: {
      int error = folder_open(job->folder);
      if (error) fail_in_folder(&outcome, job, error);
    }
  }
  return outcome;
}
