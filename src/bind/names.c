#include "bind/names.h"

// Names are short and many, so this reads eight bytes at each end rather than every byte.
static uint32_t hash_name(Slice text) {
  uint64_t first = 0, last = 0;
  if (text.length >= 8) {
    memcpy(&first, text.data, 8);
    memcpy(&last, text.data + text.length - 8, 8);
    for (uint32_t at = 8; at + 8 < text.length; at++) last = last * 31 + (uint8_t)text.data[at];
  } else if (text.length >= 4) {
    memcpy(&first, text.data, 4);
    memcpy(&last, text.data + text.length - 4, 4);
  } else if (text.length) {
    first = (uint8_t)text.data[0] << 8 | (uint8_t)text.data[text.length / 2];
    last = (uint8_t)text.data[text.length - 1];
  }
  uint64_t mixed = (first + text.length) * 0x9E3779B97F4A7C15U;
  return (uint32_t)(((mixed ^ mixed >> 32) + last) * 0xD6E8FEB86659FD93U >> 32);
}

// Where `text` is in the table, or belongs.
static Name **slot_of(const Names *names, Slice text, uint32_t hash) {
  for (uint32_t i = hash;; i++) {
    Name **slot = &names->slots[i & (names->capacity - 1)];
    if (!*slot || ((*slot)->hash == hash && slice_equals((*slot)->text, text))) return slot;
  }
}

static void resize_names(Arena *arena, Names *names, uint32_t capacity) {
  Names resized = {arena_new(arena, Name *, capacity), names->count, capacity};
  for (uint32_t i = 0; i < names->capacity; i++) {
    Name *name = names->slots[i];
    if (name) *slot_of(&resized, name->text, name->hash) = name;
  }
  *names = resized;
}

bool has_variable_named(const Bindings *bindings, Slice name) {
  return *slot_of(&bindings->names, name, hash_name(name));
}

bool mentions(const Bindings *bindings, Slice name, uint32_t start, uint32_t end) {
  const Name *known = *slot_of(&bindings->names, name, hash_name(name));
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

Name *intern_name(Arena *arena, Names *names, Slice text) {
  uint32_t hash = hash_name(text);
  Name **slot = slot_of(names, text, hash), *name = *slot;
  if (name) return name;
  name = *slot = arena_alloc(arena, sizeof *name);
  *name = (Name){text, .hash = hash};
  if (++names->count > names->capacity / 2) resize_names(arena, names, names->capacity * 4);
  return name;
}
