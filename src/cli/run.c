// `unwait run`: lowers a program and runs it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "files.h"
#include "run.h"

UnwaitSettings run_settings(const RunOptions *options) {
  return (UnwaitSettings){
      .loop = options->loop,
      .form = options->form,
      .virtual_time = options->virtual_time,
      .memory_limit = (size_t)options->megabytes << 20,
  };
}

int run_main(int argc, char **argv) {
  RunOptions run = {0};
  const char *code = NULL;
  const Option options[] = {
      {"eval", 'e', .value = "CODE", .help = "run CODE instead of a file", .text = &code},
      RUN_OPTIONS(&run),
      {0},
  };
  const Usage usage = {"unwait run", "FILE|- [ARG...]",
                       "Lowers a program and runs it on our own Promise and event loop.", options,
                       .stop_at_operand = true};
  int first = options_parse(&usage, argc, argv);
  if (!code && first == argc) usage_error(&usage, "name a file, or give -e CODE");
  UnwaitProgram program = {.path = code ? "[eval]" : argv[first++],
                           .source = code,
                           .source_length = code ? strlen(code) : 0};
  program.argc = argc - first;
  program.argv = argv + first;
  Contents input = {0};
  if (strcmp(program.path, "-") == 0) {
    int error = read_file("-", &input);
    if (error) {
      fprintf(stderr, "unwait: error: cannot read standard input: %s\n", strerror(error));
      return EXIT_BAD_INPUT;
    }
    program.path = "[stdin]";
    program.source = input.data;
    program.source_length = input.length;
  }
  UnwaitSettings settings = run_settings(&run);
  int status = unwait_run(&program, &settings);
  free(input.data);
  return status;
}
