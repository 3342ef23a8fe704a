#include "bind/names.h"

static inline Halves head_of(Slice source, uint32_t start, uint32_t length) {
  return (Halves)lanes_first(lanes_load(source, start), length < LANES ? length : LANES);
}

static inline uint32_t hash_name(Halves head, Slice text) {
  uint64_t hash = head[0] * 0x9E3779B97F4A7C15U + head[1];
  for (uint32_t at = LANES; at < text.length; at += 8) {
    uint32_t from = at + 8 < text.length ? at : text.length - 8;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U + read_bytes(text.data + from, 8);
  }
  return (uint32_t)((hash ^ hash >> 32) * 0xD6E8FEB86659FD93U >> 32);
}

// Where `text` is in the table, or belongs.
static inline Name **slot_for(const Names *names, Halves head, Slice text) {
  for (uint32_t i = hash_name(head, text);; i++) {
    Name **slot = &names->slots[i & (names->capacity - 1)];
    const Name *name = *slot;
    if (!name) return slot;
    if ((name->head[0] ^ head[0]) | (name->head[1] ^ head[1]) | (name->text.length ^ text.length))
      continue;
    if (text.length <= LANES || slice_equals(name->text, text)) return slot;
  }
}

static Name **slot_of(const Names *names, Slice text) {
  return slot_for(names, head_of(text, 0, text.length), text);
}

static void resize_names(Arena *arena, Names *names, uint32_t capacity) {
  Names resized = {arena_new(arena, Name *, capacity), names->count, capacity};
  for (uint32_t i = 0; i < names->capacity; i++) {
    Name *name = names->slots[i];
    if (name) *slot_for(&resized, (Halves){name->head[0], name->head[1]}, name->text) = name;
  }
  *names = resized;
}

bool has_variable_named(const Bindings *bindings, Slice name) {
  return *slot_of(&bindings->names, name);
}

bool mentions(const Bindings *bindings, Slice name, uint32_t start, uint32_t end) {
  const Name *known = *slot_of(&bindings->names, name);
  uint32_t low = 0, high = known ? known->places.count : 0;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (known->places.items[middle] < start) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return known && low < known->places.count && known->places.items[low] < end;
}

Names new_names(Arena *arena) {
  Names names = {0};
  resize_names(arena, &names, 256);
  return names;
}

Name *intern_name_in(Arena *arena, Names *names, Slice source, uint32_t start, uint32_t end) {
  Slice text = slice_range(source, start, end);
  Halves head = head_of(source, start, text.length);
  Name **slot = slot_for(names, head, text), *name = *slot;
  if (name) return name;
  name = *slot = arena_alloc(arena, sizeof *name);
  *name = (Name){{head[0], head[1]}, .text = text};
  if (++names->count > names->capacity / 2) resize_names(arena, names, names->capacity * 4);
  return name;
}

Name *intern_name(Arena *arena, Names *names, Slice text) {
  return intern_name_in(arena, names, text, 0, text.length);
}
