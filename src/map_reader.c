// The public functions that look places up in a map.
#include <stdlib.h>

#include "sourcemap/input.h"
#include "sourcemap/urls.h"

struct UnwaitMap {
  Arena arena;
  const InputMap *input;  // with paths in place of URLs
  Lines lines;
};

static void read_map(UnwaitMap *map, Slice code, const char *filename) {
  Arena *arena = &map->arena;
  Unit unit = {arena, code, .options = &(UnwaitOptions){.filename = filename}};
  map->input = find_input_map(&unit, &(UnwaitMapOptions){.follow = UNWAIT_FOLLOW_FILE});
  if (!map->input) return;
  map->lines = lines_of(arena, code);
  Slice base = url_from_path(arena, slice_of(filename ? filename : ""));
  vec_each (original, &map->input->originals) {
    if (original->url.data)
      original->url = url_to_path(arena, url_resolve(arena, base, original->url));
  }
}

UnwaitMap *unwait_map_open(const char *code, size_t length, const char *filename) {
  UnwaitMap *volatile map = length <= INT32_MAX ? calloc(1, sizeof(UnwaitMap)) : NULL;
  if (!map) return NULL;
  jmp_buf out_of_memory;
  map->arena.out_of_memory = &out_of_memory;
  if (!setjmp(out_of_memory)) {
    read_map(map, (Slice){code, (uint32_t)length}, filename);
    map->arena.out_of_memory = NULL;
    if (map->input) return map;
  }
  unwait_map_close(map);
  return NULL;
}

const char *unwait_map_path(const UnwaitMap *map) {
  return map->input->path;
}

bool unwait_map_find(const UnwaitMap *map, uint32_t offset, UnwaitPlace *place) {
  if (offset > INT32_MAX) return false;
  const Anchor *anchor = lines_find(&map->lines, map->lines.items, offset);
  const Segment *segment =
      input_map_find(map->input, &(uint32_t){0}, lines_advance(&anchor, offset));
  if (!segment || segment->origin.source == NO_ORIGINAL) return false;
  Origin origin = segment->origin;
  *place = (UnwaitPlace){map->input->originals.items[origin.source].url.data, origin.point.line + 1,
                         origin.point.column + 1};
  return place->file != NULL;
}

void unwait_map_close(UnwaitMap *map) {
  if (!map) return;
  arena_release(&map->arena);
  free(map);
}
