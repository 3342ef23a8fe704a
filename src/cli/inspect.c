// `unwait inspect`: each async function beside what it becomes.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "alloc.h"
#include "commands.h"
#include "run.h"
#include "views/display.h"
#include "views/inspect_formats.h"
#include "views/page.h"

typedef struct {
  const char *function, *html;
  bool json, dot, generators;
} InspectOptions;

static void report_unknown(const Inspected *file, const char *wanted) {
  enum { MAX_LISTED = 20 };
  uint32_t count = file->generator->function_count;
  fprintf(stderr, "%s: error: no async function is named `%s`\n", file->name, wanted);
  for (uint32_t i = 0; i < count && i < MAX_LISTED; i++) {
    char *title = function_title(&file->generator->functions[i]);
    fprintf(stderr, "%s%s", i ? ", " : " help: it has ", title);
    free(title);
  }
  if (count) fputs(count > MAX_LISTED ? " and more\n" : "\n", stderr);
}

static bool choose_functions(Inspected *file, const char *wanted) {
  for (uint32_t i = 0; i < file->generator->function_count; i++) {
    const UnwaitFunction *function = &file->generator->functions[i];
    char *title = function_title(function);
    if (!wanted || strcmp(wanted, function->name) == 0 || strcmp(wanted, title) == 0) {
      list_push(&file->chosen, i);
    }
    free(title);
  }
  if (wanted && !file->chosen.count) report_unknown(file, wanted);
  return !wanted || file->chosen.count;
}

static void report_errors(const UnwaitResult *result) {
  for (size_t i = 0; i < result->diagnostic_count; i++) {
    const UnwaitDiagnostic *diagnostic = &result->diagnostics[i];
    if (diagnostic->severity == UNWAIT_ERROR) fputs(diagnostic->text, stderr);
  }
}

static int present(const Inspected *file, const InspectOptions *asked) {
  display_start();
  if (asked->html) return write_page_text(asked->html, &INSPECT_PAGE, inspected_json(file, true));
  if (asked->json) {
    char *json = inspected_json(file, false);
    puts(json);
    free(json);
  } else {
    (asked->dot ? print_inspected_dot : show_inspected)(file);
  }
  return finish_printing(EXIT_SUCCESS);
}

// If only the state-machine form refuses the file, the other is still shown.
static int inspect(const UnwaitProgram *program, const InspectOptions *asked) {
  UnwaitOptions options = {.filename = program->path, .generators = asked->generators};
  Inspected file = inspect_both_forms(program->source, program->source_length, options);
  int status = EXIT_BAD_INPUT;
  report_errors(file.generator->result);
  if (file.generator->result->code && choose_functions(&file, asked->function)) {
    report_errors(file.machine_result);
    status = present(&file, asked);
  }
  if (!file.machine) status = EXIT_BAD_INPUT;
  inspected_free(&file);
  return status;
}

int inspect_main(int argc, char **argv) {
  InspectOptions asked = {0};
  const char *code = NULL;
  const Option options[] = {
      OPTION_EVAL(&code),
      {"function", .value = "NAME", .help = "show only this one, or CLASS.NAME",
       .text = &asked.function},
      {"generators", .help = "show plain generators too", .flag = &asked.generators},
      {"json", .help = "print the functions, their forms and their states", .flag = &asked.json},
      {"dot", .help = "print the states as a graph for Graphviz", .flag = &asked.dot},
      {"html", .value = "FILE", .help = "write a page with linked code and diagrams",
       .text = &asked.html},
      {0},
  };
  const Usage usage = {"unwait inspect", "FILE|-",
                       "Shows each async function beside its generator and state-machine forms.",
                       .options = options};
  int first = options_parse(&usage, argc, argv);
  if (asked.json + asked.dot + (asked.html != NULL) > 1) {
    usage_error(&usage, "give only one of --json, --dot and --html");
  }
  Contents input = {0};
  UnwaitProgram program = program_from(&usage, code, argc - first, argv + first, &input);
  if (program.argc) usage_error(&usage, "name one file");
  if (!program.source) read_program(program.path, &program, &input);
  int status = inspect(&program, &asked);
  free(input.data);
  return status;
}
