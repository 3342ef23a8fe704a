// The public entry points: running a program, and making an executable of one.
#include <fcntl.h>
#include <unistd.h>

#include "engine/builtins.h"
#include "loop/loop.h"
#include "promise/jobs.h"

#define OWN_EXECUTABLE "/proc/self/exe"
#define MAGIC "unwait-archive1"

// An executable with a program is the runtime, then the archive, and then this.
typedef struct {
  UnwaitSettings settings;
  uint64_t archive_size;
  char magic[sizeof MAGIC];
} Trailer;

JSValue call_with_program(Runtime *rt, const char *module, const char *name) {
  JSContext *ctx = rt->ctx;
  const UnwaitProgram *program = rt->program;
  JSValue arguments[] = {
      JS_NewString(ctx, program->path),
      program->source ? JS_NewStringLen(ctx, program->source, program->source_length)
                      : JS_UNDEFINED,
  };
  JSValue result = builtin_call(rt, module, name, COUNT_OF(arguments), arguments);
  JS_FreeValue(ctx, arguments[0]);
  JS_FreeValue(ctx, arguments[1]);
  if (JS_IsException(result)) loop_report_exception(rt);
  return result;
}

static int run(const UnwaitProgram *program, const UnwaitSettings *settings, const char *starter) {
  Runtime *rt = runtime_new(program, settings);
  HOOK(starting, (rt));
  JSValue is_module = call_with_program(rt, starter, "start");
  async_context_leave(rt, NULL);
  // An ES module starts from a job, so its promise jobs run before its ticks.
  if (JS_ToBool(rt->ctx, is_module) > 0) jobs_run(rt);
  loop_end_callback(rt, !JS_IsException(is_module));
  int status = runtime_finish(rt);
  runtime_free(rt);
  return status;
}

int unwait_run(const UnwaitProgram *program, const UnwaitSettings *settings) {
  return run(program, settings, "internal/loader");
}

static bool read_at(int fd, void *bytes, size_t size, off_t offset) {
  return pread(fd, bytes, size, offset) == (ssize_t)size;
}

// Returns a descriptor, or -1.
static int open_own_executable(off_t *size) {
  int fd = open(OWN_EXECUTABLE, O_RDONLY | O_CLOEXEC);
  *size = fd < 0 ? 0 : lseek(fd, 0, SEEK_END);
  return fd;
}

static char *executable_new(const char *archive, const Trailer *trailer, size_t *size) {
  off_t own_size;
  int fd = open_own_executable(&own_size);
  *size = own_size + trailer->archive_size + sizeof *trailer;
  char *bytes = malloc(*size);
  if (!bytes) heap_exhausted();
  if (read_at(fd, bytes, own_size, 0)) {
    memcpy(mempcpy(bytes + own_size, archive, trailer->archive_size), trailer, sizeof *trailer);
  } else {
    perror("unwait: error: cannot read " OWN_EXECUTABLE);
    free(bytes);
    bytes = NULL;
  }
  close(fd);
  return bytes;
}

char *unwait_compile(const UnwaitProgram *program, const UnwaitSettings *settings, size_t *size) {
  UnwaitSettings unlimited = *settings;
  unlimited.memory_limit = 0;
  Runtime *rt = runtime_new(program, &unlimited);
  runtime_note_read(rt, OWN_EXECUTABLE);
  JSValue packed = call_with_program(rt, "internal/archive", "pack");
  size_t length;
  const char *archive = JS_IsString(packed) ? JS_ToCStringLen(rt->ctx, &length, packed) : NULL;
  char *bytes =
      archive ? executable_new(archive, &(Trailer){*settings, length, MAGIC}, size) : NULL;
  JS_FreeCString(rt->ctx, archive);
  JS_FreeValue(rt->ctx, packed);
  runtime_free(rt);
  return bytes;
}

// NULL if there is none.
static char *read_archive(Trailer *trailer) {
  off_t end;
  int fd = open_own_executable(&end);
  end -= (off_t)sizeof *trailer;
  char *archive = NULL;
  if (read_at(fd, trailer, sizeof *trailer, end) &&
      memcmp(trailer->magic, MAGIC, sizeof MAGIC) == 0) {
    archive = malloc(trailer->archive_size);
    if (!archive ||
        !read_at(fd, archive, trailer->archive_size, end - (off_t)trailer->archive_size)) {
      fputs("unwait: error: cannot read the program inside this executable\n", stderr);
      runtime_exit(EXIT_FAILURE);
    }
  }
  close(fd);
  return archive;
}

bool unwait_run_embedded(int argc, char **argv, int *status) {
  Trailer trailer;
  char *archive = read_archive(&trailer);
  if (!archive) return false;
  UnwaitProgram program = {argv[0], archive, trailer.archive_size, argc - 1, .argv = argv + 1};
  *status = run(&program, &trailer.settings, "internal/archive");
  free(archive);
  return true;
}
