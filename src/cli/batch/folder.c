#include "batch/folder.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "files.h"
#include "paths.h"

static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

Folder *folder_new(Folder *parent, const char *name, mode_t mode) {
  Folder *folder = must_have(malloc(sizeof *folder));
  *folder = (Folder){.parent = parent,
                     .path = path_join(parent ? parent->path : "", name),
                     .mode = (mode & ACCESSPERMS) | S_IRWXU};
  if (parent) {
    folder->next_sibling = parent->first_child;
    parent->first_child = folder;
  }
  return folder;
}

Folder *folder_find(const Folder *parent, const char *name) {
  Folder *child = parent->first_child;
  while (child && strcmp(path_name(child->path), name) != 0) child = child->next_sibling;
  return child;
}

// Takes over `path`.
static int create_hidden(Folder *folder, char *path) {
  if (mkdir(path, folder->mode) != 0) {
    int error = errno;
    free(path);
    return error;
  }
  folder->working_path = path;
  folder->is_hidden = true;
  return 0;
}

static int open_locked(Folder *folder) {
  if (folder->working_path) return 0;
  Folder *parent = folder->parent;
  int error = parent ? open_locked(parent) : make_parents(folder->path);
  if (error) return error;
  if (parent && parent->is_hidden) {
    return create_hidden(folder, path_join(parent->working_path, path_name(folder->path)));
  }
  // A link below the root could lead anywhere, even into the input.
  struct stat status;
  if ((parent ? lstat(folder->path, &status) : stat(folder->path, &status)) != 0) {
    return errno == ENOENT ? create_hidden(folder, temporary_beside(folder->path)) : errno;
  }
  if (!S_ISDIR(status.st_mode)) return ENOTDIR;
  folder->working_path = copy_of(folder->path);
  return 0;
}

int folder_open(Folder *folder) {
  pthread_mutex_lock(&opening);
  int error = open_locked(folder);
  pthread_mutex_unlock(&opening);
  return error;
}

// Merges, if another process has created the same directory meanwhile.
static int move_into_place(const char *from, const char *to) {
  if (rename(from, to) == 0) return 0;
  DIR *directory = errno == ENOTEMPTY || errno == EEXIST ? opendir(from) : NULL;
  if (!directory) return errno;
  int error = 0;
  for (struct dirent *entry; !error && (entry = readdir(directory));) {
    if (path_is_dots(entry->d_name)) continue;
    char *source = path_join(from, entry->d_name), *target = path_join(to, entry->d_name);
    error = move_into_place(source, target);
    free(source);
    free(target);
  }
  closedir(directory);
  return error || rmdir(from) == 0 ? error : errno;
}

bool folder_publish(Folder *root) {
  if (root->is_hidden) {
    int error = move_into_place(root->working_path, root->path);
    if (error) {
      fprintf(stderr, "%s: error: cannot move %s here: %s\n", root->path, root->working_path,
              strerror(error));
    }
    return !error;
  }
  bool succeeded = true;
  for (Folder *child = root->first_child; child; child = child->next_sibling) {
    succeeded &= folder_publish(child);
  }
  return succeeded;
}

void folder_free(Folder *root) {
  while (root) {
    Folder *next = root->next_sibling;
    folder_free(root->first_child);
    free(root->path);
    free(root->working_path);
    free(root);
    root = next;
  }
}
