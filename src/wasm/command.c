// What the command needs and emscripten lacks. command_host.js has the rest.
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "batch/notifier.h"

enum { RESCAN_MS = 250 };

void host_sleep(int milliseconds);
mode_t host_umask(mode_t mask);
char *host_real_path(const char *path, char *buffer);

mode_t umask(mode_t mask) {
  return host_umask(mask);
}

char *realpath(const char *restrict name, char *restrict resolved) {
  return host_real_path(name, resolved);
}

// There is one thread.
int sched_getaffinity(pid_t pid, size_t size, cpu_set_t *cpuset) {
  (void)pid, (void)size, (void)cpuset;
  return -1;
}

// Nothing tells of a change, so --watch keeps looking.
Notifier notifier_new(void) {
  return (Notifier){.misses_events = true};
}

void notifier_reset(Notifier *notifier) {
  (void)notifier;
}

void notifier_watch_name(Notifier *notifier, const char *directory, const char *name) {
  (void)notifier, (void)directory, (void)name;
}

void notifier_watch_directory(Notifier *notifier, const char *path) {
  (void)notifier, (void)path;
}

void notifier_wait(Notifier *notifier) {
  (void)notifier;
  host_sleep(RESCAN_MS);
}
