#include "sourcemap/urls.h"

#include "syntax/lexical.h"
#include "syntax/words.h"

static bool is_among(unsigned char byte, const char *set) {
  return byte && strchr(set, byte);
}

bool url_has_scheme(Slice url) {
  uint32_t end = 0;
  while (is_ascii_word_byte(slice_at(url, end)) || is_among(slice_at(url, end), "+-.")) end++;
  return end && slice_at(url, end) == ':';
}

static Slice encode(Arena *arena, Slice path, bool strictly) {
  Text url = {0};
  if (url_has_scheme(path)) text_add(arena, &url, "./");
  for (uint32_t i = 0; i < path.length; i++) {
    unsigned char byte = slice_at(path, i);
    bool is_plain = strictly ? is_ascii_word_byte(byte) || is_among(byte, "/.-~+@")
                             : byte >= ' ' && !is_among(byte, "%?#\\");
    if (is_plain) {
      vec_push(arena, &url, (char)byte);
    } else {
      text_add(arena, &url, arena_printf(arena, "%%%02X", byte));
    }
  }
  return text_finish_slice(arena, &url);
}

Slice url_from_path(Arena *arena, Slice path) {
  return encode(arena, path, false);
}

Slice strict_url_from_path(Arena *arena, Slice path) {
  return encode(arena, path, true);
}

Slice url_decode(Arena *arena, Slice url) {
  Text text = {0};
  for (uint32_t at = 0; at < url.length; at++) {
    uint32_t high = digit_value(slice_at(url, at + 1)), low = digit_value(slice_at(url, at + 2));
    bool is_escape = url.data[at] == '%' && high < 16 && low < 16;
    vec_push(arena, &text, is_escape ? (char)(high << 4 | low) : url.data[at]);
    if (is_escape) at += 2;
  }
  return text_finish_slice(arena, &text);
}

Slice url_to_path(Arena *arena, Slice url) {
  if (slice_has_at(url, 0, "file:///")) {
    url = slice_range(url, sizeof "file://" - 1, url.length);
  } else if (url_has_scheme(url)) {
    return slice_of(arena_printf(arena, "%.*s", SLICE_ARG(url)));
  }
  uint32_t end = 0;
  while (end < url.length && !is_among(slice_at(url, end), "?#")) end++;
  return url_decode(arena, slice_range(url, 0, end));
}

static uint32_t after_last_slash(Slice url, uint32_t end) {
  while (end && url.data[end - 1] != '/') end--;
  return end;
}

// Takes the last directory off `url`, unless it has none or that is `..`.
static bool go_up(Text *url) {
  Slice text = {url->items, url->count};
  uint32_t start = url->count ? after_last_slash(text, url->count - 1) : 0;
  if (start + 1 >= url->count || slice_has_at(text, start, "../")) return false;
  url->count = start;
  return true;
}

static void add_parts(Arena *arena, Text *url, Slice path) {
  for (uint32_t at = 0, end; at < path.length; at = end) {
    const char *slash = memchr(path.data + at, '/', path.length - at);
    end = slash ? (uint32_t)(slash + 1 - path.data) : path.length;
    Slice part = slice_range(path, at, end);
    if (slice_is(part, "./") || (slice_is(part, "../") && go_up(url))) continue;
    text_append(arena, url, part);
  }
}

Slice url_resolve(Arena *arena, Slice base, Slice reference) {
  Text url = {0};
  Slice directory = slice_range(base, 0, after_last_slash(base, base.length));
  if (url_has_scheme(reference) || slice_at(reference, 0) == '/' || !directory.length) {
    text_append(arena, &url, reference);
  } else if (url_has_scheme(base) && !slice_has_at(base, 0, "file:")) {
    text_append(arena, &url, directory);
    text_append(arena, &url, reference);
  } else {
    add_parts(arena, &url, directory);
    add_parts(arena, &url, reference);
  }
  return text_finish_slice(arena, &url);
}
