#include "base/read.h"

#include "base/json.h"
#include "base/system.h"

bool read_file(Unit *unit, const char *path, Slice *contents, const char **fault) {
  if (!system_read_file(unit->arena, path, contents, fault)) return false;
  if (unit->options->on_read) unit->options->on_read(path);
  return true;
}

bool is_in_module_package(Unit *unit) {
  const char *filename = unit->options->filename;
  char *directory = filename ? system_real_path(unit->arena, filename) : NULL;
  for (char *slash; directory && (slash = strrchr(directory, '/'));) {
    *slash = '\0';
    if (slice_ends_with(slice_of(directory), "/node_modules")) break;
    const char *path = arena_printf(unit->arena, "%s/package.json", directory), *fault;
    Slice text;
    if (!read_file(unit, path, &text, &fault)) continue;
    const Json *type = json_member(json_parse(unit->arena, text, &fault), "type");
    return slice_is(json_as_string(type), "module");
  }
  return false;
}
