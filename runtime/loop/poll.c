#include "loop/poll.h"

#include <math.h>
#include <string.h>

#include "loop/clock.h"
#include "loop/loop.h"

uv_loop_t *poller_uv(Poller *poller) {
  if (poller->started) return &poller->uv;
  int error = uv_loop_init(&poller->uv);
  if (error) {
    fprintf(stderr, "unwait: error: cannot start the event loop: %s\n", uv_strerror(error));
    runtime_exit(EXIT_FAILURE);
  }
  uv_timer_init(&poller->uv, &poller->alarm);
  poller->started = true;
  return &poller->uv;
}

bool poller_is_alive(Poller *poller) {
  return poller->started && uv_loop_alive(&poller->uv);
}

static void note_if_unreferenced(uv_handle_t *handle, void *found) {
  bool has_far_end =
      handle->type == UV_TCP || handle->type == UV_NAMED_PIPE || handle->type == UV_PROCESS;
  *(bool *)found |= has_far_end && uv_is_active(handle) && !uv_has_ref(handle);
}

bool poller_has_unreferenced_handle(Poller *poller) {
  bool found = false;
  if (poller->started) uv_walk(&poller->uv, note_if_unreferenced, &found);
  return found;
}

// libuv may run its timers before it polls, and would then go on to block.
static void on_alarm(uv_timer_t *alarm) {
  uv_stop(alarm->loop);
}

static void sleep_for(double milliseconds) {
  time_t seconds = (time_t)(milliseconds / 1e3);
  long nanoseconds = (long)((milliseconds - (double)seconds * 1e3) * 1e6);
  nanosleep(&(struct timespec){seconds, nanoseconds}, NULL);
}

static void wait_really(Poller *poller, double milliseconds) {
  if (!poller->started) {
    if (milliseconds > 0) sleep_for(milliseconds);
    return;
  }
  uv_update_time(&poller->uv);
  if (isfinite(milliseconds)) {
    uv_timer_start(&poller->alarm, on_alarm,
                   milliseconds > 0 ? (uint64_t)(milliseconds + 0.999) : 0, 0);
  }
  uv_run(&poller->uv, UV_RUN_ONCE);
  uv_timer_stop(&poller->alarm);
}

typedef union {
  struct sockaddr any;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} Address;

// One end of a TCP socket. The port is 0 if there is no such end.
typedef struct {
  in_port_t port;
  struct in6_addr host;  // an IPv4 address in its mapped form
} End;

static End end_of(const uv_handle_t *handle, bool is_far) {
  Address address = {0};
  socklen_t size = sizeof address;
  uv_os_fd_t fd;
  if (uv_fileno(handle, &fd) < 0 ||
      (is_far ? getpeername : getsockname)(fd, &address.any, &size) < 0)
    return (End){0};
  if (address.any.sa_family == AF_INET6) return (End){address.v6.sin6_port, address.v6.sin6_addr};
  if (address.any.sa_family != AF_INET) return (End){0};
  End end = {address.v4.sin_port, .host.s6_addr = {[10] = 0xFF, 0xFF}};
  memcpy(end.host.s6_addr + 12, &address.v4.sin_addr, sizeof address.v4.sin_addr);
  return end;
}

static bool is_same_end(End a, End b) {
  return a.port && a.port == b.port && IN6_ARE_ADDR_EQUAL(&a.host, &b.host);
}

typedef struct {
  End near, far;
  bool is_transfer;
  unsigned requests;  // that wait for the far end to read
} Connection;

typedef struct {
  bool has_child;
  HeapList(Connection) connections;
} Census;

static void count_handle(uv_handle_t *handle, void *data) {
  Census *census = data;
  bool is_awaited = uv_is_active(handle) && uv_has_ref(handle);
  census->has_child |= is_awaited && handle->type == UV_PROCESS;
  if (handle->type != UV_TCP && handle->type != UV_POLL) return;
  const uv_stream_t *stream = (uv_stream_t *)handle;
  bool is_writing = handle->type == UV_TCP && stream->write_queue_size;  // one write at a time
  heap_push(&census->connections,
            (Connection){end_of(handle, false), end_of(handle, true),
                         is_awaited && handle->type == UV_POLL,
                         is_writing ? 1 + (stream->shutdown_req != NULL) : 0});
}

static bool leads_to_program(const Census *census, const Connection *connection) {
  for (uint32_t i = 0; i < census->connections.count; i++) {
    const Connection *other = &census->connections.items[i];
    if (is_same_end(other->far, connection->near) && is_same_end(other->near, connection->far))
      return true;
  }
  return false;
}

// Whether a request, a child process or a transfer is on its way, as opposed to a server or a
// socket that may never hear anything, or to what waits for the program's own end of a connection.
static bool expects_completion(Poller *poller) {
  Census census = {0};
  uv_walk(&poller->uv, count_handle, &census);
  bool is_expected = census.has_child;
  unsigned own_requests = 0;
  for (uint32_t i = 0; i < census.connections.count && !is_expected; i++) {
    const Connection *connection = &census.connections.items[i];
    if (!connection->is_transfer && !connection->requests) continue;
    is_expected = !leads_to_program(&census, connection);
    own_requests += connection->requests;
  }
  heap_free(census.connections.items);
  return is_expected || poller->uv.active_reqs.count > own_requests;
}

// A transfer takes several steps that nobody hears of, such as connecting and then sending.
static void take_ready_steps(Poller *poller) {
  enum { QUIET_STEPS = 3 };
  for (int i = 0; i < QUIET_STEPS && !poller->heard; i++) wait_really(poller, 0);
}

// I/O takes no virtual time, unless it really takes longer than the next timer's whole delay.
static void wait_virtually(Poller *poller, double deadline) {
  double remaining = deadline - clock_now();
  uint64_t start = uv_hrtime();
  poller->heard = false;
  wait_really(poller, isinf(remaining) ? remaining : 0);
  while (!poller->heard && remaining > 0 && poller_is_alive(poller)) {
    take_ready_steps(poller);
    if (poller->heard || !expects_completion(poller)) break;
    wait_really(poller, remaining);
    remaining = deadline - clock_now() - (double)(uv_hrtime() - start) / 1e6;
  }
  if (!poller->heard && isfinite(deadline)) clock_jump(deadline);
}

void poller_wait(Poller *poller, double deadline) {
  if (poller->is_virtual) {
    wait_virtually(poller, deadline);
  } else {
    wait_really(poller, deadline > 0 ? deadline - clock_now() : 0);
  }
}

static void close_handle(uv_handle_t *handle, void *unused MAYBE_UNUSED) {
  const HandleOwner *owner = handle->data;
  if (!uv_is_closing(handle)) uv_close(handle, owner ? owner->release : NULL);
}

void poller_close(Poller *poller) {
  if (!poller->started) return;
  do {
    uv_walk(&poller->uv, close_handle, NULL);
    uv_run(&poller->uv, UV_RUN_DEFAULT);
  } while (uv_loop_close(&poller->uv) == UV_EBUSY);
}
