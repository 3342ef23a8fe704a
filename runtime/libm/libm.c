// The C library's mathematics, loaded when first called. Linked as usual, libm adds 350 KB to every
// run, since the dynamic linker then chooses among its variants for each function.
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *find(const char *name) {
  void *library = dlopen("libm.so.6", RTLD_LAZY);
  void *function = library ? dlsym(library, name) : NULL;
  if (function) return function;
  fprintf(stderr, "unwait: error: %s\n", dlerror());
  _exit(EXIT_FAILURE);
}

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
#define FORWARD(Result, name, parameters, arguments)             \
  __attribute__((visibility("hidden"))) Result name parameters { \
    static Result(*function) parameters;                         \
    if (!function) function = (Result(*) parameters)find(#name); \
    return function arguments;                                   \
  }

#define UNARY(name) FORWARD(double, name, (double x), (x))
#define BINARY(name) FORWARD(double, name, (double x, double y), (x, y))

// clang-format off
UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt) UNARY(ceil)
UNARY(cos) UNARY(cosh) UNARY(exp) UNARY(expm1) UNARY(fabs) UNARY(floor) UNARY(log) UNARY(log10)
UNARY(log1p) UNARY(log2) UNARY(round) UNARY(sin) UNARY(sinh) UNARY(sqrt) UNARY(tan) UNARY(tanh)
UNARY(trunc) BINARY(atan2) BINARY(fmax) BINARY(fmin) BINARY(fmod) BINARY(hypot) BINARY(pow)
FORWARD(long, lrint, (double x), (x))
FORWARD(long long, llround, (double x), (x))
    // clang-format on
    // NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
