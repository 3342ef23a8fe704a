// unwait FILE|DIR|- ...: lowers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "batch/batch.h"
#include "batch/watch.h"
#include "commands.h"
#include "files.h"
#include "paths.h"

static bool reads_stdin(const Request *request) {
  for (size_t i = 0; i < request->inputs.count; i++) {
    if (path_is_stdio(request->inputs.items[i])) return true;
  }
  return false;
}

static bool is_given_empty(const char *value) {
  return value && !*value;
}

// What is wrong with the options taken together, or NULL.
static const char *find_misuse(const Request *request) {
  const char *extension = request->out_extension;
  if (!request->inputs.count) return "name a file or a directory, or - for standard input";
  if (is_given_empty(request->out_file) || is_given_empty(request->out_dir))
    return "the output's name is empty";
  if (request->out_file && request->out_dir) return "-o and -d cannot be used together";
  if (request->lowering.generators && request->lowering.form != UNWAIT_FORM_STATE_MACHINE)
    return "--generators needs --form state-machine";
  if (request->out_file && request->out_file[strlen(request->out_file) - 1] == '/')
    return "-o names a file; for a directory, use -d DIR";
  if (request->copy_files && !request->out_dir) return "--copy-files needs -d DIR";
  if (extension && !request->out_dir) return "--out-file-extension needs -d DIR";
  if (extension && strchr(extension, '/')) return "--out-file-extension cannot hold a slash";
  if (request->watch && !request->out_file && !request->out_dir)
    return "--watch needs -o FILE or -d DIR";
  if (request->watch && reads_stdin(request)) return "--watch cannot watch standard input";
  if (request->out_dir && reads_stdin(request))
    return "standard input has no name in a directory; use -o FILE";
  return NULL;
}

// As in `unwait chek a.js` or `unwait -t es5 check a.js`, which would be told to use -d.
static void refuse_stray_word(const Usage *usage, const Request *request) {
  if (request->out_dir || request->inputs.count < 2) return;
  for (size_t i = 0; i < request->inputs.count; i++) {
    const char *word = request->inputs.items[i];
    if (path_is_stdio(word) || strpbrk(word, "./") || access(word, F_OK) == 0) continue;
    if (is_command(word)) usage_error(usage, "the command `%s` must come first", word);
    usage_error(usage, "`%s` is neither a file nor a command", word);
  }
}

static Request parse_request(int argc, char **argv) {
  Request request = {0};
  int form = -1, helpers = 0, top_level_await = 0, parse = 0, source_type = 0, source_map = 0;
  int assign_fields = 0;
  bool version = false;
  // clang-format off
  const Option options[] = {
      {"out-file", 'o', {"outfile"}, "FILE", .text = &request.out_file,
       .help = "write to FILE, not to standard output"},
      {"out-dir", 'd', {"outdir"}, "DIR", .text = &request.out_dir,
       .help = "mirror the inputs into DIR"},
      {"target", 't', .value = "LIST", .joined = &request.lowering.target,
       .help = "lower all that these lack: es5, or chrome53,safari10"},
      OPTION_FORM(&form),
      {"generators", .flag = &request.lowering.generators,
       .help = "state-machine: lower plain generators too"},
      {"helpers", .value = "inline|local|import|global", .choice = &helpers,
       .help = "in each file (default), in each function, or shared"},
      {"source-map", 's', {"source-maps", "sourcemap"}, MAP_WORDS, .choice = &source_map,
       .implied = "true", .shown = "[=inline|both|external]",
       .help = "write FILE.map, or put the map in the output"},
      {"top-level-await", .value = "keep|wrap", .choice = &top_level_await,
       .help = "leave it and warn (default), or wrap an entry file"},
      {"parse", .value = "skim|whole", .choice = &parse,
       .help = "default: skim; whole finds every syntax error"},
      {"verbatim-module-syntax", .aliases = {"verbatimModuleSyntax"},
       .flag = &request.lowering.verbatim_module_syntax,
       .help = "TypeScript: keep imports that are not marked `type`"},
      {"use-define-for-class-fields", .aliases = {"useDefineForClassFields"},
       .value = "true|false", .choice = &assign_fields,
       .help = "TypeScript: false assigns fields in the constructor"},
      {"copy-files", 'D', .flag = &request.copy_files,
       .help = "also copy the files that are not lowered"},
      {"out-file-extension", .value = "EXT", .text = &request.out_extension,
       .help = "give the lowered files this extension"},
      {"allow-overwrite", .flag = &request.allow_overwrite,
       .help = "let an output replace its input"},
      {"watch", 'w', .flag = &request.watch, .help = "lower again whatever changes"},
      INPUT_OPTIONS(request, source_type),
      {"verbose", .flag = &request.verbose, .help = "say of each file how much was parsed"},
      {"version", 'V', .flag = &version, .help = "show the version"},
      {0},
  };
  // clang-format on
  const Usage usage = {
      "unwait", "FILE|DIR|- ...",
      "Lowers async code, or all that a target lacks, and strips TypeScript's types.",
      .options = options, .print_more_help = print_commands};
  int first = options_parse(&usage, argc, argv);
  if (version) {
    printf("unwait %s\n", unwait_version());
    exit(finish_printing(EXIT_SUCCESS));
  }
  request.inputs = (StringList){(const char **)argv + first, (size_t)(argc - first)};
  if (request.out_file && path_is_stdio(request.out_file)) request.out_file = NULL;
  require_known_target(request.lowering.target);
  request.lowering.always_lower_async = form >= 0;
  if (form >= 0) request.lowering.form = (UnwaitForm)form;
  request.lowering.helpers = (UnwaitHelpers)helpers;
  request.lowering.top_level_await = (UnwaitTopLevelAwait)top_level_await;
  request.lowering.parse = (UnwaitParse)parse;
  request.lowering.source_type = (UnwaitSourceType)source_type;
  request.lowering.assign_class_fields = assign_fields;
  request.source_map = (MapMode)source_map;
  const char *misuse = find_misuse(&request);
  if (misuse) usage_error(&usage, "%s", misuse);
  refuse_stray_word(&usage, &request);
  return request;
}

int lower_main(int argc, char **argv) {
  Request request = parse_request(argc, argv);
  prepare_to_write();
  int status = request.watch ? watch_main(&request) : batch_main(&request);
  request_free(&request);
  return status;
}
