#include "base/map.h"

#include "base/simd.h"

// A key of up to eight bytes as one number, which tells it from all others of its length. It is
// made of reads that overlap, since a loop over so few bytes would mostly be mispredicted.
static inline uint64_t read_short_key(const char *key, uint32_t length) {
  if (length >= 4) return read_bytes(key, 4) | read_bytes(key + length - 4, 4) << 32;
  if (!length) return 0;
  return read_bytes(key, 1) | read_bytes(key + length / 2, 1) << 8 |
         read_bytes(key + length - 1, 1) << 16;
}

static inline uint32_t hash_of(Slice key) {
  const uint64_t odd = 0x9E3779B97F4A7C15U;
  uint64_t hash = key.length;
  for (uint32_t at = 0; at + 8 < key.length; at += 8) {
    hash = (hash ^ read_bytes(key.data + at, 8)) * odd;
    hash ^= hash >> 32;
  }
  hash ^= key.length > 8 ? read_bytes(key.data + key.length - 8, 8)
                         : read_short_key(key.data, key.length);
  hash *= odd;
  return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}

static inline bool has_key(const MapEntry *entry, Slice key, uint32_t hash) {
  if (entry->hash != hash || entry->length != key.length) return false;
  return key.length > 8
             ? memcmp(entry->key, key.data, key.length) == 0
             : read_short_key(entry->key, key.length) == read_short_key(key.data, key.length);
}

static inline MapEntry *find_entry(const Map *map, Slice key, uint32_t hash) {
  uint32_t mask = map->capacity - 1;
  for (uint32_t i = hash & mask;; i = (i + 1) & mask) {
    MapEntry *entry = &map->entries[i];
    if (!entry->value || has_key(entry, key, hash)) return entry;
  }
}

static void grow(Arena *arena, Map *map) {
  Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 8};
  grown.entries = arena_new(arena, MapEntry, grown.capacity);
  for (const MapEntry *entry = map->entries; map->count && entry < map->entries + map->capacity;
       entry++) {
    if (!entry->value) continue;
    uint32_t i = entry->hash;
    while (grown.entries[i & (grown.capacity - 1)].value) i++;
    grown.entries[i & (grown.capacity - 1)] = *entry;
  }
  *map = grown;
}

void *map_get(const Map *map, Slice key) {
  return map->count ? find_entry(map, key, hash_of(key))->value : NULL;
}

void map_put(Arena *arena, Map *map, Slice key, void *value) {
  if (map->count >= map->capacity / 2) grow(arena, map);
  uint32_t hash = hash_of(key);
  MapEntry *entry = find_entry(map, key, hash);
  if (!entry->value) map->count++;
  *entry = (MapEntry){key.data, key.length, hash, value};
}
