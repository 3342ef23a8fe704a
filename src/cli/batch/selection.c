#include "batch/selection.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "alloc.h"
#include "paths.h"

#define LIST_OF(array) ((StringList){array, sizeof(array) / sizeof *(array)})

static const char *default_extensions[] = {"js", "mjs", "cjs", "jsx"};

// Not worth opening: common data, and languages that compile to JavaScript, hashbang and all.
static const char *foreign_extensions[] = {
    "ts",  "map", "json", "md",  "mts", "cts", "tsx", "coffee", "flow",  "html", "css",
    "txt", "yml", "yaml", "svg", "png", "gif", "jpg", "ttf",    "woff2", "wasm",
};

// Each comes out as the default extension in the same place.
static const char *typescript_extensions[] = {"ts", "mts", "cts", "tsx"};
static const char *declaration_extensions[] = {"d.ts", "d.mts", "d.cts"};

static const char *without_dot(const char *extension) {
  return extension + (*extension == '.');
}

static size_t extension_length(StringList extensions, const char *path) {
  size_t path_length = strlen(path);
  for (size_t i = 0; i < extensions.count; i++) {
    const char *extension = without_dot(extensions.items[i]);
    size_t length = strlen(extension) + 1;
    if (length > path_length) continue;
    const char *end = path + path_length - length;
    if (*end == '.' && strcmp(end + 1, extension) == 0) return length;
  }
  return 0;
}

size_t source_extension_length(const Request *request, const char *path) {
  return extension_length(
      request->extensions.count ? request->extensions : LIST_OF(default_extensions), path);
}

bool is_declaration_file(const char *path) {
  return extension_length(LIST_OF(declaration_extensions), path);
}

bool has_source_name(const Request *request, const char *path) {
  return source_extension_length(request, path) && !is_declaration_file(path);
}

bool is_typescript_file(const char *path) {
  return extension_length(LIST_OF(typescript_extensions), path) && !is_declaration_file(path);
}

static bool runs_node(char *line) {
  char *rest = NULL;
  for (char *word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
    const char *program = path_name(word);
    if (strcmp(program, "node") == 0 || strcmp(program, "nodejs") == 0) return true;
  }
  return false;
}

bool is_node_script(const char *path) {
  if (extension_length(LIST_OF(foreign_extensions), path) ||
      extension_length(LIST_OF(default_extensions), path))
    return false;
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return false;
  char start[256] = "";
  ssize_t length = read(fd, start, sizeof start - 1);
  close(fd);
  start[strcspn(start, "\r\n")] = '\0';
  return length > 2 && strncmp(start, "#!", 2) == 0 && runs_node(start + 2);
}

bool is_ignored(const Request *request, const char *path, const char *relative) {
  for (size_t i = 0; i < request->ignore.count; i++) {
    const char *pattern = request->ignore.items[i];
    if (fnmatch(pattern, path_name(path), 0) == 0 || path_matches(pattern, relative) ||
        path_matches(pattern, path)) {
      return true;
    }
  }
  return false;
}

char *output_name(const Request *request, const char *path) {
  const char *extension = request->out_extension;
  size_t old_length = extension ? source_extension_length(request, path) : 0;
  for (size_t i = 0; !old_length && i < LIST_OF(typescript_extensions).count; i++) {
    old_length = extension_length((StringList){typescript_extensions + i, 1}, path);
    if (old_length && !extension) extension = default_extensions[i];
  }
  if (!old_length) return copy_of(path);
  return formatted("%.*s.%s", (int)(strlen(path) - old_length), path, without_dot(extension));
}
