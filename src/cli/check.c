// unwait check: parses whole files and reports their errors, and what a target lacks.
#include "batch/batch.h"
#include "commands.h"

int check_main(int argc, char **argv) {
  Request request = {.check_only = true};
  int source_type = UNWAIT_SOURCE_AUTO;
  const Option options[] = {
      {"target", 't', .value = "LIST", .joined = &request.lowering.target,
       .help = "also report what these lack: es5, or chrome53,safari10"},
      INPUT_OPTIONS(request, source_type),
      {0},
  };
  const Usage usage = {"unwait check", "FILE|DIR|- ...",
                       "Parses whole files and reports their syntax errors. Writes nothing.",
                       .options = options};
  int first = options_parse(&usage, argc, argv);
  if (first == argc) usage_error(&usage, "name a file or a directory, or - for standard input");
  require_known_target(request.lowering.target);
  request.inputs = (StringList){(const char **)argv + first, (size_t)(argc - first)};
  request.lowering.source_type = (UnwaitSourceType)source_type;
  int status = batch_main(&request);
  request_free(&request);
  return status;
}
