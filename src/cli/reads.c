#include "reads.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "alloc.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *files;          // a tree of `struct stat`
static atomic_bool has_any;  // most runs note nothing, and need not look at their outputs

static int by_identity(const void *left, const void *right) {
  const struct stat *a = left, *b = right;
  if (a->st_dev != b->st_dev) return a->st_dev < b->st_dev ? -1 : 1;
  return (a->st_ino > b->st_ino) - (a->st_ino < b->st_ino);
}

void note_read(const char *path) {
  struct stat file;
  if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) return;
  pthread_mutex_lock(&lock);
  if (!tfind(&file, &files, by_identity)) {
    struct stat *kept = must_have(malloc(sizeof file));
    *kept = file;
    must_have(tsearch(kept, &files, by_identity));
  }
  has_any = true;
  pthread_mutex_unlock(&lock);
}

bool was_read(const char *path) {
  struct stat file;
  if (!has_any || stat(path, &file) != 0) return false;
  pthread_mutex_lock(&lock);
  bool is_found = tfind(&file, &files, by_identity);
  pthread_mutex_unlock(&lock);
  return is_found;
}

void forget_reads(void) {
  pthread_mutex_lock(&lock);
  tdestroy(files, free);
  files = NULL;
  has_any = false;
  pthread_mutex_unlock(&lock);
}
