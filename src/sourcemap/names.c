#include "sourcemap/names.h"

#include "syntax/lexical.h"
#include "syntax/words.h"

enum { MIN_SLOTS = 128, MAX_FIRST_SLOTS = 16 * 1024, BYTES_PER_SLOT = 16 };

static void new_slots(Names *names, uint32_t count) {
  names->slots = arena_new(names->arena, NameSlot, count);
  names->mask = count - 1;
  names->shift = __builtin_clzll(names->mask);
}

Names names_for(Arena *arena, Slice source) {
  uint32_t count = MIN_SLOTS;
  while (count < MAX_FIRST_SLOTS && count < source.length / BYTES_PER_SLOT) count *= 2;
  Names names = {.arena = arena, .source = source};
  new_slots(&names, count);
  vec_reserve(arena, &names.list, count / 4);
  return names;
}

// Only a long word's `text` is read.
static inline uint32_t hash_of(const Names *names, const NameSlot *key, const char *text) {
  uint64_t tail = 0;
  if (key->length > LANES) memcpy(&tail, text + key->length - sizeof tail, sizeof tail);
  return name_hash(names, key->head[0], key->head[1] + tail * 31);
}

static void grow(Names *names) {
  const NameSlot *old = names->slots, *end = old + names->mask + 1;
  new_slots(names, 2 * (names->mask + 1));
  for (; old < end; old++) {
    if (!old->length) continue;
    uint32_t i = hash_of(names, old, old->length > LANES ? names->list.items[old->index].data : "");
    while (names->slots[i & names->mask].length) i++;
    names->slots[i & names->mask] = *old;
  }
}

// Where one of these starts a function, Node would take it for the function's name.
static bool is_keyword(Slice word) {
  Word known = word_of(word);
  return word_is_reserved(known) || known == WORD_ASYNC || known == WORD_AWAIT ||
         known == WORD_YIELD || known == WORD_LET || known == WORD_STATIC;
}

static inline int32_t add(Names *names, NameSlot *free_slot, NameSlot key, Slice word) {
  key.index = is_keyword(word) ? NO_NAME : (int32_t)names->list.count;
  if (key.index != NO_NAME) vec_push(names->arena, &names->list, word);
  *free_slot = key;
  if (++names->used > names->mask / 2) grow(names);
  return key.index;
}

int32_t names_search(Names *names, uint32_t offset, uint32_t length) {
  Slice word = {names->source.data + offset, length};
  if (is_digit(word.data[0])) return NO_NAME;
  NameSlot key = name_key(names->source, offset, length);
  for (uint32_t i = hash_of(names, &key, word.data);; i++) {
    NameSlot *slot = &names->slots[i & names->mask];
    if (!slot->length) return add(names, slot, key, word);
    if (slot->head[0] == key.head[0] && slot->head[1] == key.head[1] && slot->length == length &&
        (length <= LANES || slice_equals(names->list.items[slot->index], word))) {
      return slot->index;
    }
  }
}
