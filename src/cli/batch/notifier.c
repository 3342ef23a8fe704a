#include "batch/notifier.h"

#include <poll.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "alloc.h"

// A change is handled once events pause for SETTLE_MS, or after MAX_BURSTS of them.
enum { SETTLE_MS = 20, MAX_BURSTS = 200, RESCAN_MS = 500 };

enum {
  EVENTS = IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF
};

Notifier notifier_new(void) {
  return (Notifier){.inotify = inotify_init1(IN_CLOEXEC)};
}

void notifier_reset(Notifier *notifier) {
  for (size_t i = 0; i < notifier->watches.count; i++) free(notifier->watches.items[i].name);
  free(notifier->watches.items);
  *notifier = (Notifier){.inotify = notifier->inotify};
}

void notifier_watch_name(Notifier *notifier, const char *directory, const char *name) {
  int descriptor = inotify_add_watch(notifier->inotify, directory, EVENTS);
  if (descriptor < 0) notifier->misses_events = true;
  list_push(&notifier->watches, (Watch){descriptor, name ? copy_of(name) : NULL});
}

void notifier_watch_directory(Notifier *notifier, const char *path) {
  notifier_watch_name(notifier, path, NULL);
}

// An event without a name is about the directory itself, or says that others were lost.
static bool matters(const Notifier *notifier, const struct inotify_event *event) {
  if (!event->len) return true;
  for (size_t i = 0; i < notifier->watches.count; i++) {
    const Watch *watch = &notifier->watches.items[i];
    if (watch->descriptor == event->wd && (!watch->name || strcmp(watch->name, event->name) == 0))
      return true;
  }
  return false;
}

// Whether an event that matters came within `timeout_ms`.
static bool take_events(const Notifier *notifier, int timeout_ms) {
  alignas(struct inotify_event) char events[64 * 1024];
  if (poll(&(struct pollfd){.fd = notifier->inotify, .events = POLLIN}, 1, timeout_ms) <= 0)
    return false;
  ssize_t size = read(notifier->inotify, events, sizeof events);
  for (ssize_t at = 0; at < size;) {
    const struct inotify_event *event = (const struct inotify_event *)(events + at);
    if (matters(notifier, event)) return true;
    at += (ssize_t)(sizeof *event + event->len);
  }
  return false;
}

void notifier_wait(Notifier *notifier) {
  if (notifier->misses_events) {
    poll(NULL, 0, RESCAN_MS);
  } else {
    while (!take_events(notifier, -1)) continue;
  }
  for (int burst = 0; burst < MAX_BURSTS && take_events(notifier, SETTLE_MS);) burst++;
}
