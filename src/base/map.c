#include "base/map.h"

static MapEntry *find_entry(const Map *map, Slice key) {
  uint32_t mask = map->capacity - 1;
  for (uint32_t i = slice_hash(key) & mask;; i = (i + 1) & mask) {
    MapEntry *entry = &map->entries[i];
    if (!entry->value || slice_equals(entry->key, key)) return entry;
  }
}

static void grow(Arena *arena, Map *map) {
  Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 8};
  grown.entries = arena_new(arena, MapEntry, grown.capacity);
  for (uint32_t i = 0; i < map->capacity; i++) {
    if (map->entries[i].value) *find_entry(&grown, map->entries[i].key) = map->entries[i];
  }
  *map = grown;
}

void *map_get(const Map *map, Slice key) {
  return map->count ? find_entry(map, key)->value : NULL;
}

void map_put(Arena *arena, Map *map, Slice key, void *value) {
  if (map->count >= map->capacity / 2) grow(arena, map);
  MapEntry *entry = find_entry(map, key);
  if (!entry->value) map->count++;
  *entry = (MapEntry){key, value};
}
