// `unwait compile`: writes one executable that holds the runtime and a program.
#include <stdlib.h>

#include "commands.h"
#include "files.h"
#include "reads.h"
#include "run.h"

int compile_main(int argc, char **argv) {
  RunOptions run = {0};
  const char *output = NULL;
  const Option options[] = {
      {"output", 'o', {"out-file", "outfile"}, "EXE", "the executable to write", .text = &output},
      RUN_OPTIONS(&run),
      {0},
  };
  const Usage usage = {"unwait compile", "FILE -o EXE",
                       "Writes one executable that holds the runtime and a lowered program.",
                       options, .stop_at_operand = false};
  int first = options_parse(&usage, argc, argv);
  if (argc - first != 1) usage_error(&usage, "name one file");
  if (!output) usage_error(&usage, "name the executable with -o");
  UnwaitSettings settings = run_settings(&run);
  size_t size;
  char *bytes =
      unwait_compile(&(UnwaitProgram){.path = argv[first], .on_read = note_read}, &settings, &size);
  if (!bytes) return EXIT_BAD_INPUT;
  int status = save_only_output(output, bytes, size, ACCESSPERMS);
  free(bytes);
  return status;
}
