// Path names. The caller frees each `char *` result; a `const char *` points into the argument.
#ifndef UNWAIT_CLI_PATHS_H
#define UNWAIT_CLI_PATHS_H

#include <stdbool.h>

// Whether `path` is "-", which stands for standard input or output.
bool path_is_stdio(const char *path);

// Whether `name` is "." or "..".
bool path_is_dots(const char *name);

// What follows the last slash.
const char *path_name(const char *path);

// Changes `path`, and returns it.
char *without_final_slashes(char *path);

char *path_parent(const char *path);

// Leaves out a `directory` of "" or ".".
char *path_join(const char *directory, const char *name);

// The absolute path with links resolved, even if its last parts do not exist yet.
char *path_resolve(const char *path);

// The rest of `path` if it lies below `directory`, else NULL. Both are resolved paths.
const char *path_below(const char *path, const char *directory);

// Shell matching, part by part, in which `**` stands for any number of parts. A pattern that
// matches a directory matches everything in it.
bool path_matches(const char *pattern, const char *path);

#endif
