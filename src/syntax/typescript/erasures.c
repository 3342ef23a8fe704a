#include "syntax/lexical.h"
#include "syntax/typescript/facts.h"

void erase_range(Arena *arena, Erasures *erased, Erasure range) {
  vec_reserve(arena, erased, 1);
  Erasure *end = erased->items + erased->count, *after = end;
  while (after > erased->items && after[-1].start >= range.end) after--;
  Erasure *first = after;
  while (first > erased->items && first[-1].end > range.start) first--;
  if (first < after) {
    if (first->start < range.start) range.start = first->start;
    if (after[-1].end > range.end) range.end = after[-1].end;
  }
  if (after < end) memmove(first + 1, after, (size_t)(end - after) * sizeof *after);
  *first = range;
  erased->count = (uint32_t)(first + 1 - erased->items + (end - after));
}

void erase_item(Arena *arena, Erasures *erased, Slice source, uint32_t start, uint32_t end) {
  while (is_blank(slice_at(source, end))) end++;
  // An overload's modifiers, or an exported namespace, are erased already.
  for (uint32_t i = erased->count; i-- && erased->items[i].end >= start;) {
    const Erasure *other = &erased->items[i];
    if (other->start < start && !other->replacement) start = other->start;
    if (other->start <= end && other->end > end && !other->replacement) end = other->end;
  }
  if (end == source.length || line_break_length(source, end)) {
    while (start > 0 && is_blank(slice_at(source, start - 1))) start--;
  }
  erase_range(arena, erased, (Erasure){start, end, .replacement = NULL});
}

static bool is_word_at(Slice source, uint32_t start, const char *word) {
  return slice_has_at(source, start, word) && word_end(source, start) == start + strlen(word);
}

// Whether what ends at `end` would take the word on the next line for its name.
static bool ends_with_modifier(Slice source, uint32_t end) {
  return ends_in_word(source, end, "get") || ends_in_word(source, end, "set") ||
         ends_in_word(source, end, "static") || ends_in_word(source, end, "let");
}

static bool continues_expression(Slice source, uint32_t start) {
  unsigned char byte = slice_at(source, start);
  return (byte && strchr("([`+-/*<;", byte)) || is_word_at(source, start, "in") ||
         is_word_at(source, start, "instanceof");
}

// before:  let a = b as T      after:  let a = b;
//          (c)()                       (c)()
static void guard_statement_ends(Unit *unit) {
  Slice source = unit->source;
  Erasure *first = unit->erased.items, *end = first + unit->erased.count;
  vec_each (statement_end, &unit->typescript->inserted_semicolons) {
    while (first < end && first->start < *statement_end) first++;
    uint32_t next = skip_trivia(source, *statement_end);
    if (first == end || first->start > next) continue;
    // What a `<` could not continue, nothing can. But `let` may have had type arguments.
    if (slice_at(source, next) == '<' && !ends_in_word(source, *statement_end, "let")) continue;
    Erasure *passed = first;
    for (; passed < end && passed->start <= next && !passed->replacement; passed++) {
      next = skip_trivia(source, passed->end);
    }
    bool is_replaced = passed < end && passed->start <= next;
    if (passed > first && ((continues_expression(source, next) && !is_replaced) ||
                           ends_with_modifier(source, *statement_end))) {
      first->replacement = ";";
    }
  }
}

// `1!.toString()`, `/a/!in b` and `a<<T>!--b`. The printer keeps words and signs apart.
static bool would_join(Slice source, uint32_t end, uint32_t start) {
  unsigned char before = slice_at(source, end - 1), after = slice_at(source, start);
  if (after != '.')
    return (before == '/' && is_ascii_word_byte(after)) || (before == '<' && after == '!');
  while (is_ascii_word_byte(slice_at(source, end - 1))) end--;
  return is_digit(before) && is_digit(slice_at(source, end));
}

static void guard_tokens(Unit *unit) {
  Erasure *end = unit->erased.items + unit->erased.count;
  for (Erasure *first = unit->erased.items, *last; first < end; first = last + 1) {
    bool replaced = first->replacement;
    for (last = first; last + 1 < end && last[1].start == last->end; last++) {
      replaced = replaced || last[1].replacement;
    }
    if (!replaced && would_join(unit->source, first->start, last->end)) {
      first->replacement = " ";
    }
  }
}

void guard_erasures(Unit *unit) {
  if (!unit->erased.count) return;
  guard_statement_ends(unit);
  guard_tokens(unit);
}
