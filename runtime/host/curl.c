// binding:curl: single HTTP exchanges on libcurl's multi interface, which libuv drives. The library
// is opened on first use, so that the binary does not depend on it.
#include <curl/curl.h>
#include <dlfcn.h>

#include "host/bindings.h"
#include "loop/loop.h"

// clang-format off
#define CURL_FUNCTIONS(X)                                                                 \
  X(easy_cleanup) X(easy_getinfo) X(easy_init) X(easy_pause) X(easy_setopt)               \
  X(easy_strerror) X(global_cleanup) X(global_init) X(multi_add_handle) X(multi_assign)   \
  X(multi_cleanup) X(multi_info_read) X(multi_init) X(multi_remove_handle)                \
  X(multi_setopt) X(multi_socket_action) X(slist_append) X(slist_free_all)
// clang-format on

static struct {
#define X(name) __typeof__(curl_##name) *name;
  CURL_FUNCTIONS(X)
#undef X
} curl;

enum { KEEP_ALIVE_MS = 1000, WATCHDOG_MS = 1000 };

// Node's limits. They count real time, so they are no timers of the program's.
enum { CONNECT_TIMEOUT_MS = 10000, SILENCE_TIMEOUT_MS = 300000 };

typedef struct Transfer {
  struct Transfer *next, **link;  // `link` is what points to this one
  int64_t id;
  CURL *easy;
  struct curl_slist *headers;
  JSValue listener;
  HeapList(char) head;  // the lines of the response's head so far
  bool is_sent, is_paused;
  uint64_t last_progress;  // by uv_now()
  curl_off_t uploaded;
  char problem[CURL_ERROR_SIZE];
} Transfer;

typedef struct {
  HandleOwner owner;
  uv_poll_t uv;
  curl_socket_t socket;
  int events;
} Watcher;

// One per process, as libcurl's own state is. It ends when the runtime closes its timer.
static struct {
  HandleOwner owner;
  uv_timer_t timer, watchdog;
  Runtime *rt;
  CURLM *multi;
  Transfer *transfers;
  int unpaused;  // how many of the transfers
  int64_t last_id;
  struct curl_blob authorities;  // empty for the system's
} client;

static bool open_library(void) {
  void *library = dlopen("libcurl.so.4", RTLD_NOW);
  if (!library) library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
  if (!library) return false;
#define X(name) \
  if (!(*(void **)&curl.name = dlsym(library, "curl_" #name))) return false;
  CURL_FUNCTIONS(X)
#undef X
  return curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

static void emit(Transfer *transfer, const char *event, JSValue value) {
  post_event(client.rt, transfer->listener, JS_NewString(client.rt->ctx, event), value);
}

// libcurl does not watch the connections that it keeps, so their servers would wait for ever to
// see them closed. They go with the multi handle.
static void drop_idle_connections(uv_timer_t *timer MAYBE_UNUSED) {
  curl.multi_cleanup(client.multi);
  client.multi = NULL;
}

// As on Node, a body that nobody reads does not keep the program alive.
static void count_unpaused(int change) {
  client.unpaused += change;
  (client.unpaused > 0 ? uv_ref : uv_unref)((uv_handle_t *)&client.timer);
}

static void transfer_free(Transfer *transfer) {
  curl.multi_remove_handle(client.multi, transfer->easy);
  curl.easy_cleanup(transfer->easy);
  curl.slist_free_all(transfer->headers);
  *transfer->link = transfer->next;
  if (transfer->next) transfer->next->link = transfer->link;
  if (!transfer->is_paused) count_unpaused(-1);
  if (!client.transfers) {
    uv_timer_stop(&client.watchdog);
    uv_timer_start(&client.timer, drop_idle_connections, KEEP_ALIVE_MS, 0);
  }
  JS_FreeValue(client.rt->ctx, transfer->listener);
  heap_free(transfer->head.items);
  heap_free(transfer);
}

static const char *kind_of_failure(const Transfer *transfer, CURLcode code) {
  switch (code) {
    case CURLE_COULDNT_RESOLVE_HOST: return "lookup";
    case CURLE_COULDNT_CONNECT: return transfer->is_sent ? "closed" : "connect";
    case CURLE_OPERATION_TIMEDOUT: return transfer->is_sent ? "silence" : "connectTimeout";
    case CURLE_SSL_CONNECT_ERROR: return "handshake";
    case CURLE_PEER_FAILED_VERIFICATION: return "certificate";
    case CURLE_SEND_ERROR: return "write";
    case CURLE_RECV_ERROR: return "read";
    case CURLE_ABORTED_BY_CALLBACK:
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE: return "closed";
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY: return "protocol";
    default: return "other";
  }
}

static void transfer_finish(Transfer *transfer, CURLcode code) {
  JSContext *ctx = client.rt->ctx;
  if (code == CURLE_OK) {
    emit(transfer, "end", JS_UNDEFINED);
  } else {
    long error_number = 0, verdict = 0;
    curl.easy_getinfo(transfer->easy, CURLINFO_OS_ERRNO, &error_number);
    curl.easy_getinfo(transfer->easy, CURLINFO_SSL_VERIFYRESULT, &verdict);
    if (code == CURLE_COULDNT_RESOLVE_HOST) error_number = -UV_EAI_NONAME;
    const char *problem = transfer->problem[0] ? transfer->problem : curl.easy_strerror(code);
    emit(transfer, "error",
         array_of(ctx, JS_NewString(ctx, kind_of_failure(transfer, code)),
                  JS_NewString(ctx, problem), JS_NewInt64(ctx, -error_number),
                  JS_NewInt64(ctx, verdict)));
  }
  transfer_free(transfer);
}

static void note_progress(Transfer *transfer) {
  transfer->last_progress = uv_now(client.timer.loop);
}

// libcurl's own limit is on the mean speed, which would end a stream of rare events.
static void end_silent_transfers(uv_timer_t *watchdog) {
  for (Transfer *transfer = client.transfers, *next; transfer; transfer = next) {
    next = transfer->next;
    curl_off_t before = transfer->uploaded;
    curl.easy_getinfo(transfer->easy, CURLINFO_SIZE_UPLOAD_T, &transfer->uploaded);
    if (transfer->is_paused || transfer->uploaded != before) note_progress(transfer);
    if (uv_now(watchdog->loop) - transfer->last_progress >= SILENCE_TIMEOUT_MS) {
      transfer_finish(transfer, CURLE_OPERATION_TIMEDOUT);
    }
  }
}

static void advance(curl_socket_t socket, int events) {
  int count;
  curl.multi_socket_action(client.multi, socket, events, &count);
  for (const CURLMsg *message; (message = curl.multi_info_read(client.multi, &count));) {
    Transfer *transfer;
    curl.easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
    if (message->msg == CURLMSG_DONE) transfer_finish(transfer, message->data.result);
  }
}

// Before 1.45, libuv runs a timer of 0 ms that is set here in the same pass. A fast download would
// then go on to its end before the program could pause it.
static void on_timer(uv_timer_t *timer) {
  advance(CURL_SOCKET_TIMEOUT, 0);
  if (uv_is_active((uv_handle_t *)timer) && uv_timer_get_due_in(timer) == 0) {
    uv_timer_start(timer, on_timer, 1, 0);
  }
}

static int set_timer(CURLM *multi MAYBE_UNUSED, long milliseconds, void *data MAYBE_UNUSED) {
  uv_timer_stop(&client.timer);
  if (milliseconds >= 0) uv_timer_start(&client.timer, on_timer, milliseconds, 0);
  return 0;
}

// After an error libuv stops polling. libcurl learns which error it is by trying the socket.
static void on_ready(uv_poll_t *poll, int status, int events) {
  const Watcher *watcher = poll->data;
  if (status < 0) {
    events = watcher->events;
    uv_poll_start(poll, events, on_ready);
  }
  advance(watcher->socket, (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
                               (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static void watcher_free(uv_handle_t *poll) {
  heap_free(poll->data);
}

static int watch_socket(CURL *easy MAYBE_UNUSED, curl_socket_t socket, int wanted,
                        void *data MAYBE_UNUSED, void *assigned) {
  Watcher *watcher = assigned;
  if (wanted == CURL_POLL_REMOVE) {
    if (watcher) uv_close((uv_handle_t *)&watcher->uv, watcher_free);
    return 0;
  }
  if (!watcher) {
    watcher = heap_alloc(sizeof *watcher);
    *watcher = (Watcher){{watcher_free}, .uv.data = watcher, .socket = socket};
    if (uv_poll_init_socket(client.timer.loop, &watcher->uv, socket) < 0) {
      heap_free(watcher);
      return -1;
    }
    curl.multi_assign(client.multi, socket, watcher);
  }
  watcher->events =
      (wanted & CURL_POLL_IN ? UV_READABLE : 0) | (wanted & CURL_POLL_OUT ? UV_WRITABLE : 0);
  return uv_poll_start(&watcher->uv, watcher->events, on_ready) < 0 ? -1 : 0;
}

// The watchers are being closed too, so libcurl must not call back.
static void client_free(uv_handle_t *timer MAYBE_UNUSED) {
  if (client.multi) {
    curl.multi_setopt(client.multi, CURLMOPT_SOCKETFUNCTION, NULL);
    curl.multi_setopt(client.multi, CURLMOPT_TIMERFUNCTION, NULL);
    while (client.transfers) transfer_free(client.transfers);
    drop_idle_connections(&client.timer);
  }
  client.rt = NULL;
  heap_free(client.authorities.data);
  curl.global_cleanup();
}

static bool client_start(Runtime *rt) {
  if (client.multi) return true;
  if (!client.rt) {
    if (!open_library()) return false;
    client.rt = rt;
    client.owner.release = client_free;
    client.timer.data = &client;
    uv_timer_init(loop_uv(rt), &client.timer);
    uv_timer_init(loop_uv(rt), &client.watchdog);
    uv_unref((uv_handle_t *)&client.watchdog);
  }
  if (!(client.multi = curl.multi_init())) return false;
  curl.multi_setopt(client.multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
  curl.multi_setopt(client.multi, CURLMOPT_TIMERFUNCTION, set_timer);
  return true;
}

static size_t on_head_line(const char *line, size_t size MAYBE_UNUSED, size_t length, void *data) {
  Transfer *transfer = data;
  for (size_t i = 0; i < length; i++) heap_push(&transfer->head, line[i]);
  if (length > 0 && (line[0] == '\r' || line[0] == '\n')) {
    emit(transfer, "head", bytes_new(client.rt->ctx, transfer->head.items, transfer->head.count));
    transfer->head.count = 0;
    note_progress(transfer);
  }
  return length;
}

static size_t on_body(const char *bytes, size_t size MAYBE_UNUSED, size_t length, void *data) {
  Transfer *transfer = data;
  if (transfer->is_paused) return CURL_WRITEFUNC_PAUSE;
  note_progress(transfer);
  if (length > 0) emit(transfer, "data", bytes_new(client.rt->ctx, bytes, length));
  return length;
}

// When a connection that it reused dies unanswered, libcurl sends the request again, although the
// server may have acted on it. These two refuse that, on a new connection and on a kept one.
static int before_connecting(void *data, curl_socket_t socket MAYBE_UNUSED,
                             curlsocktype purpose MAYBE_UNUSED) {
  const Transfer *transfer = data;
  return transfer->is_sent ? CURL_SOCKOPT_ERROR : CURL_SOCKOPT_OK;
}

static int before_sending(void *data, char *peer MAYBE_UNUSED, char *local MAYBE_UNUSED,
                          int peer_port MAYBE_UNUSED, int local_port MAYBE_UNUSED) {
  Transfer *transfer = data;
  if (transfer->is_sent) return CURL_PREREQFUNC_ABORT;
  transfer->is_sent = true;
  note_progress(transfer);
  return CURL_PREREQFUNC_OK;
}

enum { ARGUMENT_TARGET, ARGUMENT_HEADERS, ARGUMENT_BODY, ARGUMENT_LISTENER };

// The headers come as bytes, each ended by a NUL, since their values are Latin-1.
static void describe_request(JSContext *ctx, Transfer *transfer, JSValueConst *argv) {
  CURL *easy = transfer->easy;
  char **target = strings_of(ctx, argv[ARGUMENT_TARGET]);
  curl.easy_setopt(easy, CURLOPT_CUSTOMREQUEST, target[0]);
  curl.easy_setopt(easy, CURLOPT_URL, target[1]);
  curl.easy_setopt(easy, CURLOPT_NOBODY, (long)(strcmp(target[0], "HEAD") == 0));
  strings_free(ctx, target);

  Bytes lines = bytes_of(ctx, argv[ARGUMENT_HEADERS]);
  for (size_t at = 0; at < lines.length; at += strlen(lines.data + at) + 1) {
    transfer->headers = curl.slist_append(transfer->headers, lines.data + at);
  }
  curl.easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);

  if (JS_IsNull(argv[ARGUMENT_BODY])) return;
  Bytes body = bytes_of(ctx, argv[ARGUMENT_BODY]);
  curl.easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body.length);
  curl.easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, body.data);
}

static void configure(Transfer *transfer) {
  CURL *easy = transfer->easy;
  curl.easy_setopt(easy, CURLOPT_PRIVATE, transfer);
  curl.easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->problem);
  curl.easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_head_line);
  curl.easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
  curl.easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
  curl.easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
  curl.easy_setopt(easy, CURLOPT_SOCKOPTFUNCTION, before_connecting);
  curl.easy_setopt(easy, CURLOPT_SOCKOPTDATA, transfer);
  curl.easy_setopt(easy, CURLOPT_PREREQDATA, transfer);
  curl.easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS);
  curl.easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
  if (client.authorities.data) curl.easy_setopt(easy, CURLOPT_CAINFO_BLOB, &client.authorities);
  curl.easy_setopt(easy, CURLOPT_PROXY, "");  // Node ignores http_proxy too
  curl.easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
}

// NULL, with an exception pending, without a libcurl that can be kept from sending a request twice.
static CURL *easy_new(JSContext *ctx) {
  CURL *easy = client_start(runtime_of(ctx)) ? curl.easy_init() : NULL;
  if (easy && curl.easy_setopt(easy, CURLOPT_PREREQFUNCTION, before_sending) == CURLE_OK)
    return easy;
  if (easy) curl.easy_cleanup(easy);
  JS_ThrowTypeError(ctx, "fetch needs libcurl.so.4, 7.80 or later (Debian's package: libcurl4)");
  return NULL;
}

static NATIVE(start_transfer) {
  CURL *easy = easy_new(ctx);
  if (!easy) return JS_EXCEPTION;
  Transfer *transfer = heap_alloc(sizeof *transfer);
  *transfer = (Transfer){client.transfers, &client.transfers, ++client.last_id, easy,
                         .listener = JS_DupValue(ctx, argv[ARGUMENT_LISTENER])};
  if (transfer->next) transfer->next->link = &transfer->next;
  client.transfers = transfer;
  loop_expect(runtime_of(ctx), transfer->listener, "a request");
  configure(transfer);
  describe_request(ctx, transfer, argv);
  note_progress(transfer);
  if (!transfer->next) {
    uv_timer_stop(&client.timer);
    uv_timer_start(&client.watchdog, end_silent_transfers, WATCHDOG_MS, WATCHDOG_MS);
  }
  count_unpaused(1);
  curl.multi_add_handle(client.multi, easy);
  advance(CURL_SOCKET_TIMEOUT, 0);  // so that the loop sees a socket before virtual time moves on
  return JS_NewInt64(ctx, client.last_id);
}

// NULL once it is over.
static Transfer *transfer_of(JSContext *ctx, JSValueConst id) {
  int64_t wanted = integer_of(ctx, id);
  Transfer *transfer = client.transfers;
  while (transfer && transfer->id != wanted) transfer = transfer->next;
  return transfer;
}

static NATIVE(cancel_transfer) {
  Transfer *transfer = transfer_of(ctx, argv[0]);
  if (transfer) transfer_free(transfer);
  return JS_UNDEFINED;
}

// The pause begins when `on_body` next has something.
static NATIVE(set_paused) {
  Transfer *transfer = transfer_of(ctx, argv[0]);
  bool is_paused = integer_of(ctx, argv[1]);
  if (!transfer || transfer->is_paused == is_paused) return JS_UNDEFINED;
  transfer->is_paused = is_paused;
  count_unpaused(is_paused ? -1 : 1);
  if (is_paused) return JS_UNDEFINED;
  CURLcode code = curl.easy_pause(transfer->easy, CURLPAUSE_CONT);
  if (code != CURLE_OK) transfer_finish(transfer, code);
  advance(CURL_SOCKET_TIMEOUT, 0);
  return JS_UNDEFINED;
}

static NATIVE(get_system_authorities) {
  CURL *easy = easy_new(ctx);
  if (!easy) return JS_EXCEPTION;
  const char *path = NULL;
  curl.easy_getinfo(easy, CURLINFO_CAINFO, &path);
  JSValue result = path ? JS_NewString(ctx, path) : JS_UNDEFINED;
  curl.easy_cleanup(easy);
  return result;
}

static NATIVE(set_authorities) {
  Bytes pem = bytes_of(ctx, argv[0]);
  void *copy = memcpy(heap_alloc(pem.length + 1), pem.data, pem.length);
  client.authorities = (struct curl_blob){copy, pem.length, CURL_BLOB_NOCOPY};
  return JS_UNDEFINED;
}

JSValue curl_binding(JSContext *ctx) {
  static const JSCFunctionListEntry FUNCTIONS[] = {
      JS_CFUNC_DEF("start", 4, start_transfer),
      JS_CFUNC_DEF("cancel", 1, cancel_transfer),
      JS_CFUNC_DEF("setPaused", 2, set_paused),
      JS_CFUNC_DEF("systemAuthorities", 0, get_system_authorities),
      JS_CFUNC_DEF("setAuthorities", 1, set_authorities),
  };
  return object_with(ctx, FUNCTIONS, COUNT_OF(FUNCTIONS));
}
