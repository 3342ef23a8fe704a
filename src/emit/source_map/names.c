#include "emit/source_map/names.h"

#include "syntax/lexical.h"
#include "syntax/words.h"

enum { MIN_SLOTS = 256, MAX_FIRST_SLOTS = 16 * 1024, BYTES_PER_SLOT = 32 };

Names names_for(Arena *arena, Slice source) {
  uint32_t count = MIN_SLOTS;
  while (count < MAX_FIRST_SLOTS && count < source.length / BYTES_PER_SLOT) count *= 2;
  return (Names){.slots = arena_new(arena, NameSlot, count), .mask = count - 1};
}

static void grow(Arena *arena, Names *names) {
  const NameSlot *old = names->slots, *end = old + names->mask + 1;
  names->mask = 2 * names->mask + 1;
  names->slots = arena_new(arena, NameSlot, (size_t)names->mask + 1);
  for (; old < end; old++) {
    if (!old->length) continue;
    uint32_t i =
        name_hash(*old, old->length > LANES ? names->list.items[old->index] : slice_of(""));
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

int32_t names_add(Arena *arena, Names *names, NameSlot *free_slot, NameSlot key, Slice word) {
  if (is_digit(slice_at(word, 0))) return NO_NAME;
  key.index = is_keyword(word) ? NO_NAME : (int32_t)names->list.count;
  if (key.index != NO_NAME) vec_push(arena, &names->list, word);
  *free_slot = key;
  if (++names->used > names->mask / 2) grow(arena, names);
  return key.index;
}
