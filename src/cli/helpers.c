// unwait helpers: prints the script that `--helpers global` needs.
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "files.h"
#include "options.h"
#include "unwait.h"

int helpers_main(int argc, char **argv) {
  bool promise = false;
  const Option options[] = {
      {"promise", .flag = &promise, .help = "add a Promise, for an engine that has none"},
      {0},
  };
  const Usage usage = {"unwait helpers", "",
                       "Prints the ES5 script to load before code lowered with --helpers global.",
                       .options = options};
  int first = options_parse(&usage, argc, argv);
  if (first < argc) usage_error(&usage, "unexpected argument `%s`", argv[first]);
  fputs(promise ? unwait_helpers_script_with_promise() : unwait_helpers_script(), stdout);
  return finish_printing(EXIT_SUCCESS);
}
