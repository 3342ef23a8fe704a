// Which files of a directory are JavaScript, and which are ignored.
#ifndef UNWAIT_CLI_SELECTION_H
#define UNWAIT_CLI_SELECTION_H

#include "batch/request.h"

// The length of the listed extension that `path` ends with, or 0.
size_t source_extension_length(const Request *request, const char *path);

// Whether the regular file at `path` starts with a hashbang that runs Node.
bool is_node_script(const char *path);

// `path` is as the user would type it, and `relative` is its part below the input directory.
bool is_ignored(const Request *request, const char *path, const char *relative);

// `path` with --out-file-extension applied. The caller frees it.
char *output_name(const Request *request, const char *path);

#endif
