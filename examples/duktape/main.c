// Gives modern JavaScript to Duktape, an ES5 engine: lowers a script as it is loaded, and runs it.
//
//   cc main.c -o async-duk $(pkg-config --cflags --libs unwait duktape)
//   ./async-duk countdown.js
#include <duktape.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwait.h>

enum { MAX_SCRIPT_SIZE = 1 << 20 };

// The host's own part of the event loop: `sleep` is a promise, and `nextTimer` says how long to
// wait for the first one that is due.
static const char TIMERS[] =
    "var timers = [], now = 0;"
    "function sleep(ms) {"
    "  return new Promise(function (wake) {"
    "    var at = 0;"
    "    while (at < timers.length && timers[at].due <= now + ms) at++;"
    "    timers.splice(at, 0, { due: now + ms, wake: wake });"
    "  });"
    "}"
    "function nextTimer() { return timers.length ? timers[0].due - now : -1; }"
    "function fireTimer() { now = timers[0].due; timers.shift().wake(); }";

static duk_ret_t print(duk_context *engine) {
  puts(duk_safe_to_string(engine, 0));
  return 0;
}

// Leaves the value on the stack, in place of the last one.
static bool evaluate(duk_context *engine, const char *code, size_t length) {
  duk_set_top(engine, 0);
  if (duk_peval_lstring(engine, code, length) == 0) return true;
  fprintf(stderr, "%s\n", duk_safe_to_stacktrace(engine, -1));
  return false;
}

static bool run(duk_context *engine, const char *code) {
  return evaluate(engine, code, strlen(code));
}

static bool lower_and_run(duk_context *engine, const char *source, size_t length,
                          const char *name) {
  UnwaitOptions options = {
      .filename = name,
      .target = "duktape",
      .helpers = UNWAIT_HELPERS_GLOBAL,
      .top_level_await = UNWAIT_TOP_LEVEL_AWAIT_WRAP,
  };
  UnwaitResult *result = unwait_lower(source, length, &options);
  if (!result) {
    fputs("out of memory\n", stderr);
    return false;
  }
  for (size_t i = 0; i < result->diagnostic_count; i++) fputs(result->diagnostics[i].text, stderr);
  bool succeeded = result->code && evaluate(engine, result->code, result->length);
  unwait_result_free(result);
  return succeeded;
}

// Promise jobs run after the script and after each callback. An unhandled rejection is thrown.
static bool run_loop(duk_context *engine) {
  while (run(engine, "unwaitHelpers.runJobs(); nextTimer()")) {
    int milliseconds = duk_get_int(engine, -1);
    if (milliseconds < 0) return true;
    usleep((useconds_t)milliseconds * 1000);
    if (!run(engine, "fireTimer()")) break;
  }
  return false;
}

static bool read_script(const char *name, char *source, size_t *length) {
  FILE *file = fopen(name, "rb");
  *length = file ? fread(source, 1, MAX_SCRIPT_SIZE, file) : 0;
  bool is_whole = file && feof(file);
  if (*length == MAX_SCRIPT_SIZE) {
    fprintf(stderr, "%s: the script is too large\n", name);
  } else if (!is_whole) {
    perror(name);
  }
  if (file) fclose(file);
  return is_whole;
}

int main(int argc, char **argv) {
  static char source[MAX_SCRIPT_SIZE];
  size_t length;
  if (argc != 2) {
    fputs("usage: async-duk SCRIPT\n", stderr);
    return 2;
  }
  duk_context *engine = read_script(argv[1], source, &length) ? duk_create_heap_default() : NULL;
  if (!engine) return EXIT_FAILURE;
  duk_push_c_function(engine, print, 1);
  duk_put_global_string(engine, "print");
  bool succeeded = run(engine, unwait_helpers_script_with_promise()) && run(engine, TIMERS) &&
                   lower_and_run(engine, source, length, argv[1]) && run_loop(engine);
  duk_destroy_heap(engine);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
