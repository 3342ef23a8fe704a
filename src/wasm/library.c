// What unwait.wasm exports and imports. ../node/wasm_binding.cjs is the other side.
#include <stdlib.h>

#include "alloc.h"
#include "base/system.h"
#include "node/call.h"
#include "views/inspect_formats.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#else
#define EXPORT(name)
#define IMPORT(name)
#endif

// The results, an item at a time, in the order of the addon's lists.
IMPORT("text") void give_text(const char *bytes, size_t length);
IMPORT("diagnostic")
void give_diagnostic(UnwaitSeverity severity, const char *message, uint32_t line, uint32_t column,
                     const char *help, const char *text);

// Each makes the host hold some bytes, and returns their count. If it fails, the count is negative
// and the bytes say why.
IMPORT("readFile") int32_t host_read_file(const char *path);
IMPORT("realPath") int32_t host_real_path(const char *path);
IMPORT("take") void host_take(char *bytes);

static char *take_answer(Arena *arena, int32_t count) {
  char *bytes = arena_alloc(arena, (size_t)abs(count) + 1);
  host_take(bytes);
  bytes[abs(count)] = '\0';
  return bytes;
}

bool system_read_file(Arena *arena, const char *path, Slice *contents, const char **fault) {
  int32_t count = host_read_file(path);
  char *bytes = take_answer(arena, count);
  if (count < 0) *fault = bytes;
  if (count >= 0) *contents = (Slice){bytes, (uint32_t)count};
  return count >= 0;
}

char *system_real_path(Arena *arena, const char *path) {
  int32_t count = host_real_path(path);
  return count < 0 ? NULL : take_answer(arena, count);
}

static void give_diagnostics(const UnwaitResult *result) {
  for (size_t i = 0; i < result->diagnostic_count; i++) {
    const UnwaitDiagnostic *each = &result->diagnostics[i];
    give_diagnostic(each->severity, each->message, each->line, each->column, each->help,
                    each->text);
  }
}

// A pointer is a number here, so `strings` and `numbers` are one list. False if memory ran out.
EXPORT("lower") bool lower(const char *const *strings, const uint32_t *numbers, size_t length) {
  UnwaitMapOptions map;
  UnwaitOptions options = options_from(strings, numbers, &map);
  UnwaitResult *result = unwait_lower(strings[SOURCE], length, &options);
  if (!result) return false;
  give_text(result->changed ? result->code : NULL, result->length);
  if (result->map) {
    const char *rest = result->mappings + result->mappings_length;
    give_text(result->map, result->mappings - result->map);
    give_text(result->mappings, result->mappings_length);
    give_text(rest, result->map + result->map_length - rest);
  }
  give_diagnostics(result);
  unwait_result_free(result);
  return true;
}

// Gives the page's data unless the generator form fails, and the diagnostics of the form that does.
EXPORT("inspect") bool inspect(const char *const *strings, const uint32_t *numbers, size_t length) {
  UnwaitMapOptions map;
  Inspected file =
      inspect_both_forms(strings[SOURCE], length, options_from(strings, numbers, &map));
  for (uint32_t i = 0; i < file.generator->function_count; i++) list_push(&file.chosen, i);
  char *json = file.generator->result->code ? inspected_json(&file, true) : NULL;
  give_text(json, json ? strlen(json) : 0);
  give_diagnostics(json ? file.machine_result : file.generator->result);
  free(json);
  inspected_free(&file);
  return true;
}
