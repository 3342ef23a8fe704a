// binding:system: facts about the machine, and the names of its errors and signals.
#include <signal.h>
#include <uv.h>

#include "host/bindings.h"

static NATIVE(describe_error) {
  int number = integer_of(ctx, argv[0]);
  char name[64], description[256];
  return array_of(ctx, JS_NewString(ctx, uv_err_name_r(number, name, sizeof name)),
                  JS_NewString(ctx, uv_strerror_r(number, description, sizeof description)));
}

enum { TEXT_HOME, TEXT_HOST, TEXT_RELEASE };

static NATIVE_MAGIC(get_text) {
  uv_utsname_t system;
  if (magic == TEXT_RELEASE) return JS_NewString(ctx, uv_os_uname(&system) ? "" : system.release);
  char text[FILENAME_MAX];
  size_t size = sizeof text;
  int status = (magic == TEXT_HOME ? uv_os_homedir : uv_os_gethostname)(text, &size);
  return JS_NewString(ctx, status < 0 ? "" : text);
}

static NATIVE(get_memory) {
  return array_of(ctx, JS_NewFloat64(ctx, (double)uv_get_total_memory()),
                  JS_NewFloat64(ctx, (double)uv_get_free_memory()));
}

static NATIVE(get_parallelism) {
  return JS_NewUint32(ctx, uv_available_parallelism());
}

static NATIVE(get_processors) {
  uv_cpu_info_t *cpus = NULL;
  int count = 0;
  uv_cpu_info(&cpus, &count);
  JSValue list = JS_NewArray(ctx);
  for (int i = 0; i < count; i++) {
#define TIME(kind) JS_NewFloat64(ctx, (double)cpus[i].cpu_times.kind)
    JSValue cpu = array_of(ctx, JS_NewString(ctx, cpus[i].model), JS_NewInt32(ctx, cpus[i].speed),
                           TIME(user), TIME(nice), TIME(sys), TIME(idle), TIME(irq));
#undef TIME
    JS_DefinePropertyValueUint32(ctx, list, i, cpu, JS_PROP_C_W_E);
  }
  uv_free_cpu_info(cpus, count);
  return list;
}

JSValue system_binding(JSContext *ctx) {
#define SIGNAL(name) JS_PROP_INT32_DEF(#name, name, JS_PROP_ENUMERABLE)
  static const JSCFunctionListEntry SIGNALS[] = {
      SIGNAL(SIGHUP),  SIGNAL(SIGINT),   SIGNAL(SIGQUIT), SIGNAL(SIGILL),  SIGNAL(SIGTRAP),
      SIGNAL(SIGABRT), SIGNAL(SIGBUS),   SIGNAL(SIGFPE),  SIGNAL(SIGKILL), SIGNAL(SIGUSR1),
      SIGNAL(SIGSEGV), SIGNAL(SIGUSR2),  SIGNAL(SIGPIPE), SIGNAL(SIGALRM), SIGNAL(SIGTERM),
      SIGNAL(SIGCHLD), SIGNAL(SIGCONT),  SIGNAL(SIGSTOP), SIGNAL(SIGTSTP), SIGNAL(SIGTTIN),
      SIGNAL(SIGTTOU), SIGNAL(SIGURG),   SIGNAL(SIGXCPU), SIGNAL(SIGXFSZ), SIGNAL(SIGVTALRM),
      SIGNAL(SIGPROF), SIGNAL(SIGWINCH), SIGNAL(SIGIO),   SIGNAL(SIGSYS),
  };
  static const JSCFunctionListEntry FUNCTIONS[] = {
      JS_CFUNC_DEF("describeError", 1, describe_error),
      JS_CFUNC_MAGIC_DEF("homedir", 0, get_text, TEXT_HOME),
      JS_CFUNC_MAGIC_DEF("hostname", 0, get_text, TEXT_HOST),
      JS_CFUNC_MAGIC_DEF("release", 0, get_text, TEXT_RELEASE),
      JS_CFUNC_DEF("memory", 0, get_memory),
      JS_CFUNC_DEF("availableParallelism", 0, get_parallelism),
      JS_CFUNC_DEF("processors", 0, get_processors),
  };
  JSValue binding = object_with(ctx, FUNCTIONS, COUNT_OF(FUNCTIONS));
  define_hidden(ctx, binding, "signals", object_with(ctx, SIGNALS, COUNT_OF(SIGNALS)));
  return binding;
}
