// `unwait run`: lowers a program and runs it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "paths.h"
#include "reads.h"
#include "run.h"

const char *const LOOP_NAMES[] = {"node", "node10", "browser"};

UnwaitSettings run_settings(const RunOptions *options) {
  return (UnwaitSettings){
      .loop = options->loop,
      .form = options->form,
      .virtual_time = options->virtual_time,
      .memory_limit = (size_t)options->megabytes << 20,
  };
}

void read_program(const char *path, UnwaitProgram *program, Contents *input) {
  int error = read_source(path, input);
  if (error) {
    fprintf(stderr, "unwait: error: cannot read %s: %s\n",
            path_is_stdio(path) ? "standard input" : path, read_error_text(error));
    exit(EXIT_BAD_INPUT);
  }
  note_read(path_is_stdio(path) ? "/dev/stdin" : path);
  program->source = input->data;
  program->source_length = input->length;
}

UnwaitProgram program_from(const Usage *usage, const char *code, int count, char **operands,
                           Contents *input) {
  if (code) return (UnwaitProgram){"[eval]", code, strlen(code), count, .argv = operands};
  if (!count) usage_error(usage, "name a file, or give -e CODE");
  UnwaitProgram program = {.path = operands[0], .argc = count - 1, .argv = operands + 1};
  if (path_is_stdio(program.path)) {
    read_program("-", &program, input);
    program.path = "[stdin]";
  }
  return program;
}

int run_main(int argc, char **argv) {
  RunOptions run = {0};
  const char *code = NULL;
  const Option options[] = {
      OPTION_EVAL(&code),
      RUN_OPTIONS(&run),
      {0},
  };
  const Usage usage = {"unwait run", "FILE|- [ARG...]",
                       "Lowers a program and runs it on our own Promise and event loop.", options,
                       .stop_at_operand = true};
  int first = options_parse(&usage, argc, argv);
  Contents input = {0};
  UnwaitProgram program = program_from(&usage, code, argc - first, argv + first, &input);
  UnwaitSettings settings = run_settings(&run);
  int status = unwait_run(&program, &settings);
  free(input.data);
  return status;
}
