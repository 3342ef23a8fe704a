#include "sourcemap/map_comment.h"

#include "sourcemap/encoding.h"
#include "sourcemap/urls.h"
#include "syntax/lexical.h"
#include "syntax/spans.h"

#define KEY "sourceMappingURL="

static uint32_t skip_blanks(Slice source, uint32_t at, uint32_t end) {
  while (at < end && slice_at(source, at) <= ' ') at++;
  return at;
}

// Adds the comment that starts at `start`, if it names a map.
static void add_comment(Unit *unit, MapComments *comments, uint32_t start) {
  Slice source = unit->source;
  if (!is_pragma(source, start)) return;
  bool is_block = slice_has_at(source, start, "/*");
  if (!is_block && !slice_has_at(source, start, "//")) return;
  uint32_t end = is_block ? block_comment_end(source, start) : line_end(source, start);
  if (!end) return;
  uint32_t to = is_block ? end - 2 : end, key = skip_blanks(source, start + 3, to);
  if (key >= to || !slice_has_at(source, key, KEY)) return;
  uint32_t from = skip_blanks(source, key + sizeof KEY - 1, to);
  while (to > from && slice_at(source, to - 1) <= ' ') to--;
  vec_push(unit->arena, comments, (MapComment){start, end, slice_range(source, from, to)});
}

// Text that ends a file, and closes no string, template, element or comment, is a comment itself.
static bool ends_file(Slice source, MapComment comment) {
  static const bool MAY_CLOSE[256] = {
      [0] = 1, ['"'] = 1, ['\''] = 1, ['`'] = 1, ['<'] = 1, ['*'] = 1};
  if (skip_trivia(source, comment.end) < source.length) return false;
  bool is_block = source.data[comment.start + 1] == '*';
  for (uint32_t at = comment.start + 2; at < source.length; at++) {
    bool is_own_end = is_block && at == comment.end - 2;
    if (MAY_CLOSE[(unsigned char)source.data[at]] && !is_own_end) return false;
  }
  return true;
}

static MapComments find_final_comment(Unit *unit, uint32_t key) {
  MapComments comments = {0};
  while (key && slice_at(unit->source, key - 1) <= ' ') key--;
  bool may_be_inside_comment = key > 3 && unit->source.data[key - 4] == '/';  // as in `///#`
  if (key >= 3 && !may_be_inside_comment) add_comment(unit, &comments, key - 3);
  if (comments.count && !ends_file(unit->source, comments.items[0])) comments.count = 0;
  return comments;
}

static MapComments search(Unit *unit) {
  Slice source = unit->source;
  MapComments comments = {0};
  if (!unit->pragmas) {
    uint32_t count = 0, last = 0;
    for (uint32_t at = 0; (at = slice_find(source, at, slice_of(KEY))) < source.length; count++)
      last = at++;
    MapComments final = count ? find_final_comment(unit, last) : comments;
    if (count == final.count || !spans_of(unit)) return final;
  }
  vec_each (start, unit->pragmas) add_comment(unit, &comments, *start);
  return comments;
}

typedef struct FoundMapComments {
  MapComments comments;
} FoundMapComments;

MapComments find_map_comments(Unit *unit) {
  if (!unit->map_comments) {
    unit->map_comments = arena_new(unit->arena, FoundMapComments, 1);
    unit->map_comments->comments = search(unit);
  }
  return unit->map_comments->comments;
}

static bool has_own_line(Slice source, MapComment comment) {
  return comment.start && source.data[comment.start - 1] == '\n';
}

void erase_map_comments(Unit *unit) {
  Slice source = unit->source;
  MapComments comments = find_map_comments(unit);
  if (!comments.count) return;
  Erasures earlier = unit->erased, *all = &unit->erased;
  *all = (Erasures){0};
  uint32_t taken = 0;
  vec_each (comment, &comments) {
    while (taken < earlier.count && earlier.items[taken].start < comment->start)
      vec_push(unit->arena, all, earlier.items[taken++]);
    if (all->count && vec_last(all).end > comment->start) continue;
    uint32_t next = comment->end + line_break_length(source, comment->end);
    bool is_last_line = next == source.length && has_own_line(source, *comment);
    // A block comment may be all that parts two tokens.
    const char *gap = next == comment->end && next < source.length ? " " : NULL;
    vec_push(unit->arena, all,
             (Erasure){comment->start, is_last_line ? next : comment->end, gap, is_last_line});
  }
  while (taken < earlier.count) vec_push(unit->arena, all, earlier.items[taken++]);
}

static const char *opening_after(Slice code) {
  return !code.length || slice_ends_with(code, "\n") ? "//# " KEY : "\n//# " KEY;
}

Slice linking_comment(Arena *arena, Slice code, const char *path) {
  Slice url = strict_url_from_path(arena, slice_of(path));
  return slice_of(arena_printf(arena, "%s%s\n", opening_after(code), url.data));
}

Slice with_embedded_map(Arena *arena, Slice code, Slice map) {
  const char *opening =
      arena_printf(arena, "%sdata:application/json;charset=utf-8;base64,", opening_after(code));
  Text text = {0};
  vec_reserve(arena, &text, code.length + strlen(opening) + (size_t)map.length / 3 * 4 + 8);
  text_append(arena, &text, code);
  text_add(arena, &text, opening);
  add_base64(arena, &text, map);
  text_add(arena, &text, "\n");
  return text_finish_slice(arena, &text);
}
