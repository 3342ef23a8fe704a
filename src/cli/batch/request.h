// What the user asked `unwait` or `unwait check` to do.
#ifndef UNWAIT_CLI_REQUEST_H
#define UNWAIT_CLI_REQUEST_H

#include <stdlib.h>

#include "options.h"
#include "unwait.h"

// The words of --source-map. `true` and `false` are Babel's, `linked` and `external` esbuild's.
#define MAP_WORDS "false|true|linked|inline|both|external"
typedef enum { MAP_NONE, MAP_TRUE, MAP_LINKED, MAP_INLINE, MAP_BOTH, MAP_EXTERNAL } MapMode;

typedef struct {
  StringList inputs;
  const char *out_file, *out_dir;  // at most one; with neither, standard output
  const char *out_extension;       // with or without its dot; NULL keeps each file's own
  const char *stdin_name;
  StringList extensions;  // empty for the default set
  StringList ignore;
  UnwaitOptions lowering;
  MapMode source_map;
  int threads;  // 0 for every core
  bool check_only;
  bool copy_files, allow_overwrite, quiet, verbose, watch;
} Request;

static inline void request_free(Request *request) {
  free(request->extensions.items);
  free(request->ignore.items);
  free((char *)request->lowering.target);
}

// The options that choose the input and pace the work, for a `Request`.
// clang-format off
#define INPUT_OPTIONS(request, source_type)                                                        \
  {"extensions", 'x', .value = "LIST", .list = &(request).extensions,                              \
   .help = "in directories; default: .js,.mjs,.cjs,.jsx"},                                         \
  {"ignore", .value = "GLOB", .list = &(request).ignore,                                           \
   .help = "leave out matching files and directories"},                                            \
  {"source-type", .value = "auto|script|module", .choice = &(source_type),                         \
   .help = "default: by file name, then by syntax"},                                               \
  {"filename", 'f', {"sourcefile"}, "NAME", .text = &(request).stdin_name,                         \
   .help = "what to call standard input; app.ts for TypeScript"},                                                  \
  {"jobs", 'j', .value = "N", .count = &(request).threads,                                         \
   .help = "threads; default: one for each core"},                                                 \
  {"quiet", 'q', .flag = &(request).quiet, .help = "no summary or progress line"}
// clang-format on

#endif
