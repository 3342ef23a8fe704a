#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "../base/pages.h"
#include "alloc.h"
#include "options.h"
#include "paths.h"
#include "reads.h"
#include "unwait.h"

enum { SPARE_CAPACITY = 128 * 1024, COPY_CHUNK = 128 * 1024 };

static mode_t initial_umask;
static unsigned long long run_id;

// Whether a read or write that just failed only found a non-blocking pipe not ready.
static bool waited_for(int fd, short event) {
  return errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1) > 0;
}

static bool reserve(Contents *contents, size_t needed) {
  if (needed <= contents->capacity) return true;
  size_t capacity = needed + contents->length + SPARE_CAPACITY;
  char *data = pages_alloc(&capacity);
  if (!data) return false;
  if (contents->length) memcpy(data, contents->data, contents->length);
  free(contents->data);
  contents->data = data;
  contents->capacity = capacity;
  return true;
}

static int read_all(int fd, Contents *contents) {
  struct stat status;
  if (fstat(fd, &status) != 0) return errno;
  bool is_regular = S_ISREG(status.st_mode);
  size_t expected = is_regular ? (size_t)status.st_size : 0;
  contents->mode =
      is_regular && fd != STDIN_FILENO ? status.st_mode & ACCESSPERMS : masked_mode(DEFFILEMODE);
  contents->length = 0;
  for (;;) {
    size_t least = expected > contents->length ? expected : contents->length;
    if (least > (size_t)UNWAIT_MAX_SOURCE_MIB << 20) return EFBIG;
    // One spare byte shows whether the file has grown, and one is for the NUL.
    if (!reserve(contents, least + 2)) return ENOMEM;
    ssize_t count =
        read(fd, contents->data + contents->length, contents->capacity - contents->length - 1);
    if (count < 0 && waited_for(fd, POLLIN)) continue;
    if (count < 0) return errno;
    contents->length += (size_t)count;
    if (count == 0 || contents->length == expected) break;
  }
  contents->data[contents->length] = '\0';
  return 0;
}

int read_source(const char *path, Contents *contents) {
  if (path_is_stdio(path)) return read_all(STDIN_FILENO, contents);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return errno;
  int error = read_all(fd, contents);
  close(fd);
  return error;
}

#define QUOTED(text) #text
#define DIGITS_OF(number) QUOTED(number)

const char *read_error_text(int error) {
  return error == EFBIG
             ? "the file is larger than the limit of " DIGITS_OF(UNWAIT_MAX_SOURCE_MIB) " MiB"
             : strerror(error);
}

int open_original(const char *path, FileImage *image) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return errno;
  struct stat status;
  int error = fstat(fd, &status) == 0 ? 0 : errno;
  if (error) {
    close(fd);
  } else {
    *image = (FileImage){.mode = status.st_mode & ACCESSPERMS, .is_copy = true, .original = fd};
  }
  return error;
}

void prepare_to_write(void) {
  initial_umask = umask(0);  // so that open() sets a mode exactly, without an fchmod() per file
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  // Process ids repeat from one container to the next, and a killed run leaves its names taken.
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  run_id = (unsigned long long)getpid() << 32 | (unsigned long long)now.tv_nsec;
}

mode_t masked_mode(mode_t mode) {
  return mode & ~initial_umask;
}

int write_all(int fd, const char *data, size_t length) {
  while (length) {
    ssize_t count = write(fd, data, length);
    if (count < 0 && waited_for(fd, POLLOUT)) continue;
    if (count < 0) return errno;
    data += count;
    length -= (size_t)count;
  }
  return 0;
}

static int copy_all(int from, int to) {
  char chunk[COPY_CHUNK];
  for (;;) {
    ssize_t count = read(from, chunk, sizeof chunk);
    if (count <= 0) return count < 0 ? errno : 0;
    int error = write_all(to, chunk, (size_t)count);
    if (error) return error;
  }
}

static int write_image(int fd, FileImage image) {
  return image.is_copy ? copy_all(image.original, fd) : write_all(fd, image.data, image.length);
}

static int write_and_close(int fd, FileImage image) {
  int error = write_image(fd, image);
  return close(fd) != 0 && !error ? errno : error;
}

int create_file(const char *path, FileImage image) {
  int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, image.mode);
  if (fd < 0) return errno;
  int error = write_and_close(fd, image);
  if (error) unlink(path);
  return error;
}

char *temporary_beside(const char *path) {
  static atomic_uint serial;
  return formatted("%.*s" TEMPORARY_PREFIX "%llx-%u", (int)(path_name(path) - path), path, run_id,
                   serial++);
}

static int move_or_discard(const char *temporary, const char *path) {
  int error = rename(temporary, path) == 0 ? 0 : errno;
  if (error) unlink(temporary);
  return error;
}

int replace_file(const char *path, FileImage image) {
  struct stat old;
  if ((image.mode & S_IWUSR) && lstat(path, &old) == 0 && !(old.st_mode & S_IWUSR)) return EACCES;
  char *temporary = temporary_beside(path);
  int error = create_file(temporary, image);
  if (!error) error = move_or_discard(temporary, path);
  free(temporary);
  return error;
}

int replace_with_link(const char *path, const char *target) {
  char *temporary = temporary_beside(path);
  int error = symlink(target, temporary) == 0 ? move_or_discard(temporary, path) : errno;
  free(temporary);
  return error;
}

int make_parents(const char *path) {
  char *parent = path_parent(path);
  mode_t mode = masked_mode(ACCESSPERMS);
  int error = mkdir(parent, mode) == 0 ? 0 : errno;
  if (error == ENOENT && strcmp(parent, path) != 0) {
    error = make_parents(parent);
    if (!error && mkdir(parent, mode) != 0) error = errno;
  }
  free(parent);
  return error == EEXIST ? 0 : error;
}

bool is_standard_output(const struct stat *file) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && is_same_file(&output, file);
}

int write_named_file(const char *path, FileImage image) {
  struct stat old;
  bool exists = stat(path, &old) == 0;
  if (!exists && errno != ENOENT) return errno;
  if (!exists && *path && path[strlen(path) - 1] == '/') return EISDIR;
  if (exists && is_standard_output(&old)) return write_image(STDOUT_FILENO, image);
  if (exists && !S_ISREG(old.st_mode)) {
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    return fd < 0 ? errno : write_and_close(fd, image);
  }
  // A file that the user has made private or executable stays so.
  if (exists && (old.st_mode & S_IWUSR))
    image.mode = (old.st_mode & ACCESSPERMS) | (image.mode & S_IXUSR);
  char *resolved = path_resolve(path);
  int error = exists ? 0 : make_parents(resolved);
  if (!error) error = replace_file(resolved, image);
  free(resolved);
  return error;
}

int save_only_output(const char *path, const char *data, size_t length, mode_t mode) {
  if (was_read(path)) {
    fprintf(stderr,
            "unwait: error: the output would overwrite the input %s\n help: write elsewhere\n",
            path);
    return EXIT_BAD_USAGE;
  }
  prepare_to_write();
  int error = write_named_file(path, (FileImage){data, length, .mode = masked_mode(mode)});
  if (error) fprintf(stderr, "unwait: error: cannot write %s: %s\n", path, strerror(error));
  return error ? EXIT_BAD_INPUT : EXIT_SUCCESS;
}

int finish_printing(int status) {
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  fprintf(stderr, "unwait: error: cannot write standard output: %s\n", strerror(errno));
  return EXIT_BAD_INPUT;
}

bool is_same_path(const char *first, const char *second) {
  struct stat a, b;
  return stat(first, &a) == 0 && stat(second, &b) == 0 && is_same_file(&a, &b);
}
