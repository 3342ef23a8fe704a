// The part of binding:handles that listens, connects and looks up names. An address is an IP
// address for a TCP handle, and a path for a pipe.
#include <sys/un.h>

#include "host/handle.h"

typedef union {
  struct sockaddr any;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} Address;

static int address_parse(const char *ip, int port, Address *address) {
  return strchr(ip, ':') ? uv_ip6_addr(ip, port, &address->v6)
                         : uv_ip4_addr(ip, port, &address->v4);
}

static JSValue address_text(JSContext *ctx, const struct sockaddr *address) {
  char text[INET6_ADDRSTRLEN] = "";
  uv_ip_name(address, text, sizeof text);
  return JS_NewString(ctx, text);
}

// libuv would cut a longer path short, and use another file.
static bool is_too_long(const char *path) {
  return strlen(path) >= sizeof((struct sockaddr_un){0}.sun_path);
}

static NATIVE(ip_version) {
  Address address;
  size_t length;
  const char *text = JS_ToCStringLen(ctx, &length, argv[0]);
  if (!text) return JS_EXCEPTION;
  bool is_ip = strlen(text) == length && address_parse(text, 0, &address) == 0;
  JS_FreeCString(ctx, text);
  return JS_NewInt32(ctx, !is_ip ? 0 : address.any.sa_family == AF_INET ? 4 : 6);
}

static NATIVE(new_tcp) {
  Handle *handle = handle_new(runtime_of(ctx));
  uv_tcp_init(loop_uv(handle->rt), &handle->uv.tcp);
  return JS_DupValue(ctx, handle->object);
}

static void on_connection(uv_stream_t *stream, int status) {
  Handle *server = stream->data;
  JSContext *ctx = server->rt->ctx;
  if (status == 0) {
    Handle *peer = handle_new(server->rt);
    if (stream->type == UV_TCP) {
      uv_tcp_init(stream->loop, &peer->uv.tcp);
    } else {
      uv_pipe_init(stream->loop, &peer->uv.pipe, false);
    }
    status = uv_accept(stream, &peer->uv.stream);
    if (status == 0) {
      handle_emit(server, "connection", JS_DupValue(ctx, peer->object));
      return;
    }
    handle_close(peer);
  }
  handle_emit(server, "error", JS_NewInt32(ctx, status));
}

static int bind_to(Handle *handle, const char *name, int port) {
  if (handle->uv.any.type != UV_TCP) {
    return is_too_long(name) ? UV_EINVAL : uv_pipe_bind(&handle->uv.pipe, name);
  }
  Address address;
  int status = address_parse(name, port, &address);
  return status < 0 ? status : uv_tcp_bind(&handle->uv.tcp, &address.any, 0);
}

HANDLE_METHOD(listen_on) {
  const char *name = JS_ToCString(ctx, argv[0]);
  if (!name) return JS_EXCEPTION;
  int status = bind_to(handle, name, integer_of(ctx, argv[1]));
  if (status == 0) status = uv_listen(&handle->uv.stream, integer_of(ctx, argv[2]), on_connection);
  JS_FreeCString(ctx, name);
  return JS_NewInt32(ctx, status);
}

static void on_connect(uv_connect_t *request, int status) {
  handle_end_request(request->handle, request, "connect", status);
}

static int start_connecting(Handle *handle, uv_connect_t *request, const char *name, int port) {
  if (handle->uv.any.type != UV_TCP) {
    if (is_too_long(name)) return UV_EINVAL;
    uv_pipe_connect(request, &handle->uv.pipe, name, on_connect);
    return 0;
  }
  Address address;
  int status = address_parse(name, port, &address);
  return status < 0 ? status : uv_tcp_connect(request, &handle->uv.tcp, &address.any, on_connect);
}

HANDLE_METHOD(connect_to) {
  const char *name = JS_ToCString(ctx, argv[0]);
  if (!name) return JS_EXCEPTION;
  uv_connect_t *request = heap_alloc(sizeof *request);
  int status = start_connecting(handle, request, name, integer_of(ctx, argv[1]));
  if (status < 0) {
    heap_free(request);
    handle_emit(handle, "connect", JS_NewInt32(ctx, status));
  }
  JS_FreeCString(ctx, name);
  return JS_UNDEFINED;
}

HANDLE_METHOD(get_address) {
  if (handle->uv.any.type != UV_TCP) return JS_NewInt32(ctx, UV_EINVAL);
  Address address;
  int size = sizeof address;
  bool of_peer = integer_of(ctx, argv[0]);
  int status =
      (of_peer ? uv_tcp_getpeername : uv_tcp_getsockname)(&handle->uv.tcp, &address.any, &size);
  if (status < 0) return JS_NewInt32(ctx, status);
  // The port is at the same place in both families.
  return array_of(ctx, address_text(ctx, &address.any),
                  JS_NewInt32(ctx, ntohs(address.v4.sin_port)));
}

HANDLE_METHOD(set_no_delay) {
  if (handle->uv.any.type == UV_TCP) uv_tcp_nodelay(&handle->uv.tcp, integer_of(ctx, argv[0]));
  return JS_UNDEFINED;
}

HANDLE_METHOD(set_keep_alive) {
  if (handle->uv.any.type == UV_TCP) {
    uv_tcp_keepalive(&handle->uv.tcp, integer_of(ctx, argv[0]), integer_of(ctx, argv[1]));
  }
  return JS_UNDEFINED;
}

typedef struct {
  uv_getaddrinfo_t uv;
  Runtime *rt;
  JSValue callback;
} Lookup;

static void on_lookup(uv_getaddrinfo_t *request, int status, struct addrinfo *found) {
  Lookup *lookup = (Lookup *)request;
  JSContext *ctx = lookup->rt->ctx;
  JSValue result = status < 0 ? JS_NewInt32(ctx, status) : JS_NewArray(ctx);
  uint32_t count = 0;
  for (const struct addrinfo *each = found; each; each = each->ai_next) {
    JSValue text = address_text(ctx, each->ai_addr);
    JS_DefinePropertyValueUint32(ctx, result, count++, text, JS_PROP_C_W_E);
  }
  post_event(lookup->rt, lookup->callback, result);
  uv_freeaddrinfo(found);
  JS_FreeValue(ctx, lookup->callback);
  heap_free(lookup);
}

static NATIVE(look_up) {
  const char *host = JS_ToCString(ctx, argv[0]);
  if (!host) return JS_EXCEPTION;
  Lookup *lookup = heap_alloc(sizeof *lookup);
  *lookup = (Lookup){.rt = runtime_of(ctx), .callback = JS_DupValue(ctx, argv[1])};
  loop_expect(lookup->rt, argv[1], host);
  const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
  int status = uv_getaddrinfo(loop_uv(lookup->rt), &lookup->uv, on_lookup, host, NULL, &hints);
  if (status < 0) on_lookup(&lookup->uv, status, NULL);
  JS_FreeCString(ctx, host);
  return JS_UNDEFINED;
}

void sockets_install(JSContext *ctx, JSValueConst binding, JSValueConst prototype) {
  static const JSCFunctionListEntry FUNCTIONS[] = {
      JS_CFUNC_DEF("newTcp", 0, new_tcp),
      JS_CFUNC_DEF("ipVersion", 1, ip_version),
      JS_CFUNC_DEF("lookUp", 2, look_up),
  };
  static const JSCFunctionListEntry METHODS[] = {
      JS_CFUNC_DEF("listen", 3, listen_on),
      JS_CFUNC_DEF("connect", 2, connect_to),
      JS_CFUNC_DEF("address", 1, get_address),
      JS_CFUNC_DEF("setNoDelay", 1, set_no_delay),
      JS_CFUNC_DEF("setKeepAlive", 2, set_keep_alive),
  };
  JS_SetPropertyFunctionList(ctx, binding, FUNCTIONS, COUNT_OF(FUNCTIONS));
  JS_SetPropertyFunctionList(ctx, prototype, METHODS, COUNT_OF(METHODS));
}
