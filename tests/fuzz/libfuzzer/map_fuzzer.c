// The source-map reader and writer. An input is a map on one line, and then the code it belongs to.
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "properties.h"

static void check_map(const UnwaitResult *result) {
  json_t *map = json_loadb(result->map, result->map_length, JSON_ALLOW_NUL, NULL);
  require(json_is_string(json_object_get(map, "mappings")), "the map is JSON", result);
  json_decref(map);

  UnwaitMap *embedded = unwait_map_open(result->code, result->length, "out.js");
  require(embedded, "we can read our own map", result);
  UnwaitPlace place;
  for (uint32_t offset = 0; offset < result->length && offset < 500; offset += 7) {
    require(!unwait_map_find(embedded, offset, &place) || place.line, "lines count from 1", result);
  }
  unwait_map_close(embedded);
}

// We write these as JSON allows, but jansson does not read them.
static bool has_lone_surrogate(const uint8_t *data, size_t size) {
  for (size_t i = 1; i < size; i++) {
    if (data[i - 1] == 0xED && data[i] >= 0xA0) return true;
  }
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *text = (const char *)data, *line_end = memchr(text, '\n', size);
  size_t map_length = line_end ? (size_t)(line_end - text) : 0;
  char *input_map = map_length ? strndup(text, map_length) : NULL;
  UnwaitOptions options = options_for(size);
  options.filename = "in.js";
  options.source_map = &(UnwaitMapOptions){.embed = true, .input_map = input_map};
  if (size % 11 < 3) options.form = UNWAIT_FORM_STATE_MACHINE;
  if (!has_lone_surrogate(data, size) && is_valid(text + map_length, size - map_length, &options)) {
    UnwaitResult *result = unwait_lower(text + map_length, size - map_length, &options);
    if (result->code) check_map(result);
    unwait_result_free(result);
  }
  free(input_map);
  return 0;
}
