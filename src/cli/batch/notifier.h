// Waits until something that is watched may have changed. Where the system cannot tell, that is
// twice a second.
#ifndef UNWAIT_CLI_NOTIFIER_H
#define UNWAIT_CLI_NOTIFIER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  int descriptor;
  char *name;  // the one entry of the directory that matters, or NULL for all
} Watch;

typedef struct {
  int inotify;
  bool misses_events;  // something is missing or could not be watched, so we must keep looking
  struct {
    Watch *items;
    size_t count;
  } watches;
} Notifier;

Notifier notifier_new(void);

// Forgets what is watched. Events stay queued, so none is lost while it is all named again.
void notifier_reset(Notifier *notifier);

void notifier_watch_directory(Notifier *notifier, const char *path);
void notifier_watch_name(Notifier *notifier, const char *directory, const char *name);

// Returns once a burst of changes has settled.
void notifier_wait(Notifier *notifier);

#endif
