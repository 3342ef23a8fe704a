// The directories of the output, created when the first file needs them.
//
// A directory that does not exist yet is filled under a hidden name and moved into place at the
// end. Its files can then be written directly, which saves a rename for each: a quarter of the
// time that a small file takes.
#ifndef UNWAIT_CLI_FOLDER_H
#define UNWAIT_CLI_FOLDER_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct Folder {
  struct Folder *parent, *first_child, *next_sibling;
  char *path;          // where it ends up
  char *working_path;  // where its files go for now; NULL until folder_open()
  mode_t mode;
  bool is_hidden;  // new in this run, so that nobody sees a file before it is complete
} Folder;

// The root has no parent, and `name` is its whole path.
Folder *folder_new(Folder *parent, const char *name, mode_t mode);

// NULL if `parent` has no such child.
Folder *folder_find(const Folder *parent, const char *name);

// Sets `working_path`, creating the directory if need be. Returns 0 or an errno value. Thread-safe.
int folder_open(Folder *folder);

// Moves every new directory from `root` down into place. Reports its own failures.
bool folder_publish(Folder *root);

// Frees `root`, which may be NULL, and all below it.
void folder_free(Folder *root);

#endif
