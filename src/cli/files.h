// Whole files in and out, in as few system calls as can be. Unless it says otherwise, a function
// returns 0 or an errno value.
#ifndef UNWAIT_CLI_FILES_H
#define UNWAIT_CLI_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

// Start with all zeroes, reuse for any number of files, then free `data`.
typedef struct {
  char *data;  // followed by a NUL
  size_t length, capacity;
  mode_t mode;  // the permission bits that a copy should have
} Contents;

// Reads the file at `path`, or standard input for "-". One that the library would refuse for its
// size gives EFBIG, before it takes up the memory.
int read_source(const char *path, Contents *contents);

// Like strerror(), for an error from read_source().
const char *read_error_text(int error);

// The bytes for a file, borrowed, and its permission bits, which the umask does not reduce.
typedef struct {
  const char *data;
  size_t length;
  mode_t mode;
  bool is_copy;  // the bytes come from the descriptor `original` instead
  int original;
} FileImage;

// An image for one copy of a file of any size. The caller closes its `original`.
int open_original(const char *path, FileImage *image);

// Call once, before any thread starts and before the functions below. From then on a closed pipe
// or a file-size limit is an error, not a signal.
void prepare_to_write(void);

// `mode` less the umask that the process started with.
mode_t masked_mode(mode_t mode);

int write_all(int fd, const char *data, size_t length);

// Writes a file that does not exist yet. After a failure it still does not.
int create_file(const char *path, FileImage image);

// Creates or replaces `path` in one step, so that it never holds part of the bytes. A symbolic
// link is replaced, not followed. A read-only file is refused unless `image` is read-only too.
int replace_file(const char *path, FileImage image);
int replace_with_link(const char *path, const char *target);

// Like replace_file() for a path that the user named: follows links, creates missing directories
// and writes straight into a device, a pipe or what standard output already is.
int write_named_file(const char *path, FileImage image);

// All that a command which writes one file needs: refuses a file that it has read, prepares to
// write, applies the umask and reports a failure. Returns the exit status.
int save_only_output(const char *path, const char *data, size_t length, mode_t mode);

// Flushes standard output. Returns `status`, or reports that it could not be written.
int finish_printing(int status);

static inline bool is_same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool is_same_path(const char *first, const char *second);
bool is_standard_output(const struct stat *file);

// Creates the directories that lead to `path`.
int make_parents(const char *path);

#define TEMPORARY_PREFIX ".unwait-"

// An unused hidden name beside `path`. The caller frees it.
char *temporary_beside(const char *path);

#endif
