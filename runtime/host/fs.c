// binding:fs: one function for each system call. Given a callback, it runs on libuv's threads and
// posts the result; given undefined, it returns it.
#include <fcntl.h>

#include "host/bindings.h"
#include "loop/loop.h"

enum { MAX_ARGUMENTS = 3 };

typedef struct {
  uv_fs_t uv;
  Runtime *rt;
  JSValue callback;
  char *bytes;  // ours, because the program can detach its own buffer while a thread uses it
} Request;

// The arguments of a call, each read as whichever type it has.
typedef struct {
  char *text[MAX_ARGUMENTS];
  int64_t integer[MAX_ARGUMENTS];
  double real[MAX_ARGUMENTS];
  Bytes bytes;
} Arguments;

static JSValue milliseconds(JSContext *ctx, uv_timespec_t time) {
  return JS_NewFloat64(ctx, (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6);
}

static JSValue stat_fields(JSContext *ctx, const uv_stat_t *stat) {
#define FIELD(name) JS_NewFloat64(ctx, (double)stat->st_##name)
  return array_of(ctx, FIELD(dev), FIELD(mode), FIELD(nlink), FIELD(uid), FIELD(gid), FIELD(rdev),
                  FIELD(blksize), FIELD(ino), FIELD(size), FIELD(blocks),
                  milliseconds(ctx, stat->st_atim), milliseconds(ctx, stat->st_mtim),
                  milliseconds(ctx, stat->st_ctim), milliseconds(ctx, stat->st_birthtim));
#undef FIELD
}

static JSValue directory_entries(JSContext *ctx, uv_fs_t *request) {
  static const int MODES[] = {
      [UV_DIRENT_FILE] = S_IFREG,    [UV_DIRENT_DIR] = S_IFDIR,  [UV_DIRENT_LINK] = S_IFLNK,
      [UV_DIRENT_FIFO] = S_IFIFO,    [UV_DIRENT_CHAR] = S_IFCHR, [UV_DIRENT_BLOCK] = S_IFBLK,
      [UV_DIRENT_SOCKET] = S_IFSOCK,
  };
  JSValue entries = JS_NewArray(ctx);
  uv_dirent_t entry;
  for (uint32_t i = 0; uv_fs_scandir_next(request, &entry) == 0; i++) {
    JSValue pair =
        array_of(ctx, file_name_new(ctx, entry.name), JS_NewInt32(ctx, MODES[entry.type]));
    JS_DefinePropertyValueUint32(ctx, entries, i, pair, JS_PROP_C_W_E);
  }
  return entries;
}

static JSValue result_of(JSContext *ctx, Request *request) {
  uv_fs_t *uv = &request->uv;
  switch (uv->result < 0 ? UV_FS_UNKNOWN : uv->fs_type) {
    case UV_FS_STAT:
    case UV_FS_LSTAT:
    case UV_FS_FSTAT: return stat_fields(ctx, &uv->statbuf);
    case UV_FS_SCANDIR: return directory_entries(ctx, uv);
    case UV_FS_READ: return bytes_new(ctx, request->bytes, uv->result);
    case UV_FS_READLINK:
    case UV_FS_REALPATH: return file_name_new(ctx, uv->ptr);
    case UV_FS_MKDTEMP: return file_name_new(ctx, uv->path);
    default: return JS_NewInt64(ctx, uv->result);
  }
}

// Frees the request, and returns its result if it has no callback to take it.
static JSValue finish(Request *request) {
  JSContext *ctx = request->rt->ctx;
  JSValue result = result_of(ctx, request);
  if (!JS_IsUndefined(request->callback)) {
    post_event(request->rt, request->callback, result);
    result = JS_UNDEFINED;
  }
  uv_fs_req_cleanup(&request->uv);
  JS_FreeValue(ctx, request->callback);
  heap_free(request->bytes);
  heap_free(request);
  return result;
}

static void on_done(uv_fs_t *request) {
  finish((Request *)request);
}

static uv_buf_t buffer_for(Request *request, size_t length, const char *contents) {
  request->bytes = heap_alloc(length + 1);
  if (contents) memcpy(request->bytes, contents, length);
  return uv_buf_init(request->bytes, length);
}

static int start(Request *request, uv_fs_type type, const Arguments *arguments, uv_fs_cb done) {
  uv_loop_t *loop = loop_uv(request->rt);
  uv_fs_t *uv = &request->uv;
  char *const *text = arguments->text;
  const int64_t *n = arguments->integer;
  const double *real = arguments->real;
  uv_buf_t buffer;
  if (type == UV_FS_COPYFILE || (type == UV_FS_OPEN && (n[1] & O_ACCMODE) != O_WRONLY))
    runtime_note_read(request->rt, text[0]);
  switch (type) {
    case UV_FS_READ:
      buffer = buffer_for(request, n[1], NULL);
      return uv_fs_read(loop, uv, n[0], &buffer, 1, n[2], done);
    case UV_FS_WRITE:
      buffer = buffer_for(request, arguments->bytes.length, arguments->bytes.data);
      return uv_fs_write(loop, uv, n[0], &buffer, 1, n[2], done);
    case UV_FS_ACCESS: return uv_fs_access(loop, uv, text[0], n[1], done);
    case UV_FS_CHMOD: return uv_fs_chmod(loop, uv, text[0], n[1], done);
    case UV_FS_CLOSE: return uv_fs_close(loop, uv, n[0], done);
    case UV_FS_COPYFILE: return uv_fs_copyfile(loop, uv, text[0], text[1], n[2], done);
    case UV_FS_FSTAT: return uv_fs_fstat(loop, uv, n[0], done);
    case UV_FS_FSYNC: return uv_fs_fsync(loop, uv, n[0], done);
    case UV_FS_FTRUNCATE: return uv_fs_ftruncate(loop, uv, n[0], n[1], done);
    case UV_FS_LINK: return uv_fs_link(loop, uv, text[0], text[1], done);
    case UV_FS_LSTAT: return uv_fs_lstat(loop, uv, text[0], done);
    case UV_FS_MKDIR: return uv_fs_mkdir(loop, uv, text[0], n[1], done);
    case UV_FS_MKDTEMP: return uv_fs_mkdtemp(loop, uv, text[0], done);
    case UV_FS_OPEN: return uv_fs_open(loop, uv, text[0], n[1], n[2], done);
    case UV_FS_READLINK: return uv_fs_readlink(loop, uv, text[0], done);
    case UV_FS_REALPATH: return uv_fs_realpath(loop, uv, text[0], done);
    case UV_FS_RENAME: return uv_fs_rename(loop, uv, text[0], text[1], done);
    case UV_FS_RMDIR: return uv_fs_rmdir(loop, uv, text[0], done);
    case UV_FS_SCANDIR: return uv_fs_scandir(loop, uv, text[0], 0, done);
    case UV_FS_STAT: return uv_fs_stat(loop, uv, text[0], done);
    case UV_FS_SYMLINK: return uv_fs_symlink(loop, uv, text[0], text[1], 0, done);
    case UV_FS_UNLINK: return uv_fs_unlink(loop, uv, text[0], done);
    case UV_FS_UTIME: return uv_fs_utime(loop, uv, text[0], real[1], real[2], done);
    default: return UV_ENOSYS;
  }
}

static NATIVE_MAGIC(fs_call) {
  Arguments arguments = {.bytes = {"", 0}};
  for (int i = 0; i < MAX_ARGUMENTS; i++) {
    JSValueConst value = argv[i + 1];
    arguments.integer[i] = integer_of(ctx, value);
    if (JS_IsNumber(value)) JS_ToFloat64(ctx, &arguments.real[i], value);
    if (JS_IsString(value)) arguments.text[i] = file_name_of(ctx, value);
    if (JS_IsObject(value)) arguments.bytes = bytes_of(ctx, value);
  }
  Request *request = heap_zeroed(sizeof *request);
  request->rt = runtime_of(ctx);
  request->callback = JS_DupValue(ctx, argv[0]);
  bool is_async = !JS_IsUndefined(argv[0]);
  if (is_async) loop_expect(request->rt, argv[0], arguments.text[0] ? arguments.text[0] : "a file");
  int status = start(request, magic, &arguments, is_async ? on_done : NULL);
  if (status < 0) request->uv.result = status;
  JSValue result = is_async && status == 0 ? JS_UNDEFINED : finish(request);
  for (int i = 0; i < MAX_ARGUMENTS; i++) heap_free(arguments.text[i]);
  return result;
}

JSValue fs_binding(JSContext *ctx) {
#define CALL(name, type) JS_CFUNC_MAGIC_DEF(name, 1 + MAX_ARGUMENTS, fs_call, UV_FS_##type)
#define CONSTANT(name) JS_PROP_INT32_DEF(#name, name, JS_PROP_ENUMERABLE)
  static const JSCFunctionListEntry CALLS[] = {
      CALL("access", ACCESS),       CALL("chmod", CHMOD),       CALL("close", CLOSE),
      CALL("copyfile", COPYFILE),   CALL("fstat", FSTAT),       CALL("fsync", FSYNC),
      CALL("ftruncate", FTRUNCATE), CALL("link", LINK),         CALL("lstat", LSTAT),
      CALL("mkdir", MKDIR),         CALL("mkdtemp", MKDTEMP),   CALL("open", OPEN),
      CALL("read", READ),           CALL("readlink", READLINK), CALL("realpath", REALPATH),
      CALL("rename", RENAME),       CALL("rmdir", RMDIR),       CALL("scandir", SCANDIR),
      CALL("stat", STAT),           CALL("symlink", SYMLINK),   CALL("unlink", UNLINK),
      CALL("utime", UTIME),         CALL("write", WRITE),
  };
  static const JSCFunctionListEntry CONSTANTS[] = {
      CONSTANT(F_OK),
      CONSTANT(R_OK),
      CONSTANT(W_OK),
      CONSTANT(X_OK),
      CONSTANT(O_RDONLY),
      CONSTANT(O_WRONLY),
      CONSTANT(O_RDWR),
      CONSTANT(O_CREAT),
      CONSTANT(O_EXCL),
      CONSTANT(O_TRUNC),
      CONSTANT(O_APPEND),
      CONSTANT(O_SYNC),
      CONSTANT(O_NOFOLLOW),
      CONSTANT(O_NONBLOCK),
      CONSTANT(S_IFMT),
      CONSTANT(S_IFREG),
      CONSTANT(S_IFDIR),
      CONSTANT(S_IFLNK),
      CONSTANT(S_IFIFO),
      CONSTANT(S_IFSOCK),
      CONSTANT(S_IFCHR),
      CONSTANT(S_IFBLK),
      JS_PROP_INT32_DEF("COPYFILE_EXCL", UV_FS_COPYFILE_EXCL, JS_PROP_ENUMERABLE),
  };
  JSValue binding = object_with(ctx, CALLS, COUNT_OF(CALLS));
  define_hidden(ctx, binding, "constants", object_with(ctx, CONSTANTS, COUNT_OF(CONSTANTS)));
  return binding;
}
