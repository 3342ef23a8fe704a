// A build tool: `embed OUT.c NAME FILE ...` lowers and compiles the built-in modules, and writes
// their bytecode as the table BUILTIN_SCRIPTS.
#include <quickjs.h>
#include <stdlib.h>

#include "../engine/builtin_globals.h"
#include "unwait.h"

#define PARAMETER(name) ", " #name
#define PARAMETERS "exports, require, module" BUILTIN_GLOBALS(PARAMETER)

static _Noreturn void fail(const char *place, const char *message) {
  fprintf(stderr, "%s: %s\n", place, message);
  exit(EXIT_FAILURE);
}

static char *read_as_function(const char *path) {
  char *text = NULL, *wrapped;
  size_t capacity = 0;
  FILE *file = fopen(path, "r");
  if (!file || getdelim(&text, &capacity, '\0', file) < 0) fail(path, "cannot read it");
  fclose(file);
  if (asprintf(&wrapped, "(function (" PARAMETERS ") {'use strict'; %s\n})", text) < 0) {
    fail(path, "out of memory");
  }
  free(text);
  return wrapped;
}

static JSValue compile(JSContext *ctx, const char *name, const char *path) {
  char *source = read_as_function(path);
  UnwaitOptions options = {
      .filename = path, .helpers = UNWAIT_HELPERS_NATIVE, .source_type = UNWAIT_SOURCE_SCRIPT};
  UnwaitResult *lowered = unwait_lower(source, strlen(source), &options);
  if (!lowered) fail(path, "out of memory");
  if (!lowered->code) fail(path, lowered->diagnostics[0].text);
  char label[FILENAME_MAX];
  snprintf(label, sizeof label, "node:%s", name);
  JSValue code = JS_Eval(ctx, lowered->code, lowered->length, label, JS_EVAL_FLAG_COMPILE_ONLY);
  if (JS_IsException(code)) {
    JSValue error = JS_GetException(ctx);
    fputs(JS_ToCString(ctx, JS_GetPropertyStr(ctx, error, "stack")), stderr);
    fail(path, JS_ToCString(ctx, error));
  }
  unwait_result_free(lowered);
  free(source);
  return code;
}

static void write_bytecode(FILE *out, JSContext *ctx, int index, JSValue code) {
  size_t size;
  uint8_t *bytes = JS_WriteObject(ctx, &size, code, JS_WRITE_OBJ_BYTECODE);
  fprintf(out, "static const uint8_t SCRIPT_%d[%zu] = {", index, size);
  for (size_t i = 0; i < size; i++) fprintf(out, "%u,", bytes[i]);
  fputs("};\n", out);
  js_free(ctx, bytes);
  JS_FreeValue(ctx, code);
}

int main(int argc, char **argv) {
  JSRuntime *engine = JS_NewRuntime();
  JS_SetStripInfo(engine, JS_STRIP_SOURCE);
  JSContext *ctx = JS_NewContext(engine);
  FILE *out = fopen(argv[1], "w");
  if (!out) fail(argv[1], "cannot write it");
  fputs("#include \"engine/builtins.h\"\n", out);
  for (int i = 2; i + 1 < argc; i += 2)
    write_bytecode(out, ctx, i, compile(ctx, argv[i], argv[i + 1]));
  fputs("const BuiltinScript BUILTIN_SCRIPTS[] = {\n", out);
  for (int i = 2; i + 1 < argc; i += 2)
    fprintf(out, "{\"%s\", SCRIPT_%d, sizeof SCRIPT_%d},\n", argv[i], i, i);
  fputs("{0}};\n", out);
  if (fclose(out) != 0) fail(argv[1], "cannot write it");
  JS_FreeContext(ctx);
  JS_FreeRuntime(engine);
  return EXIT_SUCCESS;
}
