#include "paths.h"

#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "alloc.h"

bool path_is_stdio(const char *path) {
  return strcmp(path, "-") == 0;
}

bool path_is_dots(const char *name) {
  return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

char *without_final_slashes(char *path) {
  for (size_t end = strlen(path); end > 1 && path[end - 1] == '/'; end--) path[end - 1] = '\0';
  return path;
}

char *path_parent(const char *path) {
  char *scratch = copy_of(path);
  char *parent = copy_of(dirname(scratch));
  free(scratch);
  return parent;
}

char *path_join(const char *directory, const char *name) {
  // "./-" stays, so that it is not taken for standard input.
  if (!*directory || (strcmp(directory, ".") == 0 && !path_is_stdio(name))) return copy_of(name);
  char *path = must_have(malloc(strlen(directory) + strlen(name) + 2));
  char *end = stpcpy(path, directory);
  if (end[-1] != '/') *end++ = '/';
  stpcpy(end, name);
  return path;
}

char *path_resolve(const char *path) {
  char *resolved = realpath(path, NULL);
  if (resolved) return resolved;
  char *parent = path_parent(path);
  if (strcmp(parent, path) == 0) return parent;
  char *scratch = copy_of(path);
  const char *name = basename(scratch);
  char *base = path_resolve(parent);
  if (strcmp(name, "..") == 0) {
    resolved = path_parent(base);
  } else {
    resolved = strcmp(name, ".") == 0 ? copy_of(base) : path_join(base, name);
  }
  free(base);
  free(scratch);
  free(parent);
  return resolved;
}

const char *path_below(const char *path, const char *directory) {
  size_t length = strcmp(directory, "/") == 0 ? 0 : strlen(directory);
  return strncmp(path, directory, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

// Skips slashes and "." parts.
static const char *next_part(const char *path) {
  while (path[0] == '/' || (path[0] == '.' && path[1] == '/')) path++;
  return path;
}

bool path_matches(const char *pattern, const char *path) {
  pattern = next_part(pattern);
  path = next_part(path);
  if (!*pattern) return true;
  int pattern_length = (int)strcspn(pattern, "/"), name_length = (int)strcspn(path, "/");
  if (pattern_length == 2 && strncmp(pattern, "**", 2) == 0) {
    return path_matches(pattern + 2, path) || (*path && path_matches(pattern, path + name_length));
  }
  char glob[PATH_MAX], name[NAME_MAX + 1];
  snprintf(glob, sizeof glob, "%.*s", pattern_length, pattern);
  snprintf(name, sizeof name, "%.*s", name_length, path);
  return *path && fnmatch(glob, name, 0) == 0 &&
         path_matches(pattern + pattern_length, path + name_length);
}
