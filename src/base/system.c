#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
enum { READ_FLAGS = O_RDONLY | O_BINARY | O_NOINHERIT };
#else
enum { READ_FLAGS = O_RDONLY | O_CLOEXEC | O_NONBLOCK };
#endif

static int read_into(const char *path, char *bytes, uint32_t *length) {
  int fd = open(path, READ_FLAGS);
  if (fd < 0) return errno;
  ssize_t count = read(fd, bytes, *length);
  int error = count < 0 ? errno : 0;
  close(fd);
  *length = (uint32_t)count;
  return error;
}

bool system_read_file(Arena *arena, const char *path, Slice *contents, const char **fault) {
  struct stat status;
  int error = stat(path, &status) == 0 ? 0 : errno;
  if (!error && !S_ISREG(status.st_mode)) {
    *fault = "it is not a regular file";
    return false;
  }
  if (!error && status.st_size >= INT32_MAX) error = EFBIG;
  if (!error) {
    char *bytes = arena_alloc(arena, (size_t)status.st_size);
    *contents = (Slice){bytes, (uint32_t)status.st_size};
    error = read_into(path, bytes, &contents->length);
  }
  if (error) *fault = arena_printf(arena, "%s", strerror(error));
  return !error;
}

char *system_real_path(Arena *arena, const char *path) {
  char *resolved = arena_alloc(arena, PATH_MAX);
#ifdef _WIN32
  if (access(path, F_OK) != 0 || !_fullpath(resolved, path, PATH_MAX)) return NULL;
  for (char *separator = resolved; (separator = strchr(separator, '\\'));) *separator = '/';
  return resolved;
#else
  return realpath(path, resolved);
#endif
}
