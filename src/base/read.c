#include "base/read.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_into(const char *path, char *bytes, uint32_t *length) {
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0) return errno;
  ssize_t count = read(fd, bytes, *length);
  int error = count < 0 ? errno : 0;
  close(fd);
  *length = (uint32_t)count;
  return error;
}

// The source may name any path, and a device or a pipe may never end.
bool read_regular_file(Arena *arena, const char *path, Slice *contents, const char **fault) {
  struct stat status;
  int error = stat(path, &status) == 0 ? 0 : errno;
  if (!error && !S_ISREG(status.st_mode)) {
    *fault = "it is not a regular file";
    return false;
  }
  if (!error && status.st_size > INT32_MAX) error = EFBIG;
  if (!error) {
    char *bytes = arena_alloc(arena, (size_t)status.st_size);
    *contents = (Slice){bytes, (uint32_t)status.st_size};
    error = read_into(path, bytes, &contents->length);
  }
  if (error) *fault = arena_printf(arena, "%s", strerror(error));
  return !error;
}

// jansson does not survive every failed allocation, so while we call it, it takes from our arena,
// which jumps instead of failing.
static _Thread_local Arena *json_arena;

static void *allocate_json(size_t size) {
  return json_arena ? arena_alloc(json_arena, size) : malloc(size);
}

static void release_json(void *block) {
  if (!json_arena) free(block);
}

__attribute__((constructor)) static void set_up_jansson(void) {
  json_set_alloc_funcs(allocate_json, release_json);
}

static const json_t *load_json(Arena *arena, Slice text, json_error_t *error) {
  jmp_buf unwind, *outer = arena->out_of_memory;
  if (setjmp(unwind)) {
    json_arena = NULL;
    arena->out_of_memory = outer;
    longjmp(*outer, 1);
  }
  arena->out_of_memory = &unwind;
  json_arena = arena;
  const json_t *json = json_loadb(text.data, text.length, JSON_ALLOW_NUL, error);
  json_arena = NULL;
  arena->out_of_memory = outer;
  return json;
}

const json_t *read_json(Arena *arena, Slice text, const char **fault) {
  json_error_t error;
  text = slice_range(text, byte_order_mark_length(text), text.length);
  const json_t *json = load_json(arena, text, &error);
  if (!json) {
    *fault =
        arena_printf(arena, "it is not valid JSON at line %d, column %d", error.line, error.column);
  }
  return json;
}
