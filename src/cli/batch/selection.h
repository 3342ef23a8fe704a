// Which files of a directory are JavaScript, and which are ignored.
#ifndef UNWAIT_CLI_SELECTION_H
#define UNWAIT_CLI_SELECTION_H

#include "batch/request.h"

// The length of the listed extension that `path` ends with, or 0.
size_t source_extension_length(const Request *request, const char *path);

// `a.d.ts`, which holds only types and is never lowered.
bool is_declaration_file(const char *path);

// Any other TypeScript file.
bool is_typescript_file(const char *path);

// Whether a file of this name is lowered when it is found in a directory.
bool has_source_name(const Request *request, const char *path);

// Whether the regular file at `path` starts with a hashbang that runs Node.
bool is_node_script(const char *path);

// `path` is as the user would type it, and `relative` is its part below the input directory.
bool is_ignored(const Request *request, const char *path, const char *relative);

// The name of a source once it is lowered: `a.ts` gives `a.js`, or what --out-file-extension says.
// The caller frees it.
char *output_name(const Request *request, const char *path);

#endif
