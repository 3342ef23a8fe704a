#include "trace/child.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "engine/builtins.h"
#include "trace/digest.h"

enum { ALIGNMENT = 8, CHUNK = 1 << 16, MAX_PARTS = 3 };

typedef struct {
  uint32_t kind, size;
} Header;

// In memory that both processes share, so that the parent can go on where the child stopped.
typedef struct {
  int files[2];  // what stands for standard output and error
  off_t relayed[2];
} Strays;

static Strays *strays;
static int channel = -1;
static uint64_t outcome_so_far[3];  // of standard output, standard error and the findings

double real_seconds(void) {
  return (double)uv_hrtime() / 1e9;
}

static int checked(int result) {
  if (result >= 0) return result;
  perror("unwait: error: cannot run the program");
  runtime_exit(EXIT_FAILURE);
}

static size_t padding(size_t size) {
  return -size % ALIGNMENT;
}

// A blocking write to a pipe is whole, since the child handles no signal that does not restart it.
void child_send_parts(MessageKind kind, const struct iovec *parts, int count) {
  static const char ZEROES[ALIGNMENT];
  Header header = {kind, 0};
  struct iovec all[MAX_PARTS + 2] = {{&header, sizeof header}};
  for (int i = 0; i < count; i++) header.size += (all[i + 1] = parts[i]).iov_len;
  if (kind == MESSAGE_STDOUT || kind == MESSAGE_STDERR || kind == MESSAGE_FINDING) {
    uint64_t *hash = &outcome_so_far[kind == MESSAGE_FINDING ? 2 : kind - MESSAGE_STDOUT];
    for (int i = 0; i < count; i++) *hash = hash_bytes(*hash, parts[i].iov_base, parts[i].iov_len);
  }
  all[count + 1] = (struct iovec){(void *)ZEROES, padding(header.size)};
  if (writev(channel, all, count + 2) < 0) runtime_exit(EXIT_FAILURE);
}

void child_send(MessageKind kind, const void *bytes, size_t size) {
  child_send_parts(kind, &(struct iovec){(void *)bytes, size}, 1);
}

uint64_t child_outcome_so_far(void) {
  return hash_bytes(0, outcome_so_far, sizeof outcome_so_far);
}

static bool send_stray(void *unused MAYBE_UNUSED, MessageKind kind, char *bytes, uint32_t size) {
  child_send(kind, bytes, size);
  return true;
}

static bool relay(const Child *to) {
  static char bytes[CHUNK];
  for (int i = 0; i < 2; i++) {
    for (ssize_t got; (got = pread(strays->files[i], bytes, CHUNK, strays->relayed[i])) > 0;) {
      strays->relayed[i] += got;
      if (!to->receive(to->context, MESSAGE_STDOUT + i, bytes, got)) return false;
    }
  }
  return true;
}

void child_relay_output(void) {
  relay(&(Child){.receive = send_stray});
}

void child_load(Runtime *rt) {
  discard(rt->ctx, call_with_program(rt, "internal/loader", "loadEntry"));
  child_send(MESSAGE_LOADED, NULL, 0);
}

static _Noreturn void be_child(const Child *child, int write_end) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  channel = write_end;
  for (int i = 0; i < 2; i++) dup2(strays->files[i], STDOUT_FILENO + i);
  child->prepare(child->context);
  runtime_exit(unwait_run(child->program, child->settings));
}

typedef struct {
  const Child *child;
  char *bytes;
  size_t length, capacity;
  bool loaded, waits;
} Inbox;

// Hands over the messages that are whole. False if the receiver wants no more.
static bool deliver(Inbox *inbox) {
  size_t at = 0;
  while (inbox->length - at >= sizeof(Header)) {
    Header *header = (Header *)(inbox->bytes + at);
    size_t size = sizeof *header + header->size + padding(header->size);
    if (inbox->length - at < size) break;
    inbox->loaded |= header->kind == MESSAGE_LOADED;
    inbox->waits |= header->kind == MESSAGE_WAITS;
    const Child *child = inbox->child;
    if (!child->receive(child->context, header->kind, (char *)(header + 1), header->size)) {
      return false;
    }
    at += size;
  }
  if (at) memmove(inbox->bytes, inbox->bytes + at, inbox->length -= at);
  return true;
}

static UnwaitRunEnd listen_to(int fd, Inbox *inbox) {
  for (;;) {
    double milliseconds = ceil((inbox->child->deadline - real_seconds()) * 1e3);
    if (milliseconds <= 0) return UNWAIT_RUN_OUT_OF_TIME;
    if (poll(&(struct pollfd){fd, POLLIN, 0}, 1, (int)fmin(milliseconds, INT32_MAX)) < 1) continue;
    if (inbox->capacity - inbox->length < CHUNK) {
      inbox->bytes = heap_resize(inbox->bytes, inbox->capacity = inbox->length * 2 + CHUNK);
    }
    ssize_t got = read(fd, inbox->bytes + inbox->length, inbox->capacity - inbox->length);
    if (got <= 0 && inbox->waits) return UNWAIT_RUN_WAITS;
    if (got <= 0) return inbox->loaded ? UNWAIT_RUN_FINISHED : UNWAIT_RUN_NOT_LOADED;
    inbox->length += got;
    if (!deliver(inbox)) return UNWAIT_RUN_TOO_LONG;
  }
}

static UnwaitEnding be_parent(const Child *child, pid_t pid, int read_end) {
  enum { SIGNALLED = 128 };
  Inbox inbox = {.child = child};
  UnwaitRunEnd how = listen_to(read_end, &inbox);
  heap_free(inbox.bytes);
  bool is_cut = how == UNWAIT_RUN_TOO_LONG || how == UNWAIT_RUN_OUT_OF_TIME;
  if (is_cut) kill(pid, SIGKILL);
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
  if (how != UNWAIT_RUN_TOO_LONG && !relay(child))
    return (UnwaitEnding){.how = UNWAIT_RUN_TOO_LONG};
  if (is_cut) return (UnwaitEnding){.how = how};
  if (WIFSIGNALED(status))
    return (UnwaitEnding){UNWAIT_RUN_SIGNALLED, .status = SIGNALLED + WTERMSIG(status)};
  return (UnwaitEnding){how, .status = WEXITSTATUS(status)};
}

UnwaitEnding child_run(const Child *child) {
  strays = mmap(NULL, sizeof *strays, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  checked(strays == MAP_FAILED ? -1 : 0);
  for (int i = 0; i < 2; i++) strays->files[i] = checked(memfd_create("output", MFD_CLOEXEC));
  int ends[2];
  checked(pipe2(ends, O_CLOEXEC));
  fflush(NULL);
  pid_t pid = checked(fork());
  close(ends[pid != 0]);
  if (pid == 0) be_child(child, ends[1]);
  UnwaitEnding ending = be_parent(child, pid, ends[0]);
  close(ends[0]);
  for (int i = 0; i < 2; i++) close(strays->files[i]);
  munmap(strays, sizeof *strays);
  return ending;
}
