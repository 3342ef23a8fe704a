#include "base/json.h"

#include <stdlib.h>

#include "base/utf8.h"

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

enum { UNICODE_ESCAPE_LENGTH = sizeof "\\u0000" - 1 };

// jsmn has checked the digits.
static uint32_t escaped_unit(const char *escape) {
  char digits[] = {escape[2], escape[3], escape[4], escape[5], '\0'};
  return (uint32_t)strtoul(digits, NULL, 16);
}

// Writes what the escape at `*at` stands for, and moves past it.
static char *write_unescaped(char *out, Slice text, uint32_t *at) {
  static const char CONTROLS[0x80] = {
      ['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t'};
  unsigned char letter = slice_at(text, *at + 1);
  if (letter != 'u') {
    *at += 2;
    *out = (char)(CONTROLS[letter] ? CONTROLS[letter] : letter);
    return out + 1;
  }
  uint32_t code = escaped_unit(text.data + *at);
  *at += UNICODE_ESCAPE_LENGTH;
  uint32_t pair =
      slice_has_at(text, *at, "\\u") ? join_surrogates(code, escaped_unit(text.data + *at)) : 0;
  if (pair) *at += UNICODE_ESCAPE_LENGTH;
  return write_utf8(out, pair ? pair : code);
}

static Slice unescaped(Arena *arena, Slice text) {
  char *start = arena_alloc(arena, text.length + 1), *out = start;
  for (uint32_t at = 0; at < text.length;) {
    const char *escape = memchr(text.data + at, '\\', text.length - at);
    uint32_t end = escape ? (uint32_t)(escape - text.data) : text.length;
    out = mempcpy(out, text.data + at, end - at);
    at = end;
    if (escape) out = write_unescaped(out, text, &at);
  }
  *out = '\0';
  return (Slice){start, (uint32_t)(out - start)};
}

static void read_token(Arena *arena, Slice text, const jsmntok_t *token, Json *value) {
  text = slice_range(text, (uint32_t)token->start, (uint32_t)token->end);
  if (token->type == JSMN_OBJECT || token->type == JSMN_ARRAY) {
    value->kind = token->type == JSMN_OBJECT ? JSON_IS_OBJECT : JSON_IS_LIST;
  } else if (token->type == JSMN_STRING) {
    value->kind = JSON_IS_STRING;
    value->text = unescaped(arena, text);
  } else if (slice_is(text, "true") || slice_is(text, "false")) {
    value->kind = JSON_IS_BOOLEAN;
  } else if (!slice_is(text, "null")) {
    value->kind = JSON_IS_NUMBER;
    value->text = slice_of(arena_printf(arena, "%.*s", SLICE_ARG(text)));
  }
}

static const char *describe_fault(Arena *arena, Slice text, uint32_t offset) {
  uint32_t line = 1, line_start = 0;
  for (uint32_t at = 0; at < offset; at++) {
    if (slice_at(text, at) != '\n') continue;
    line++;
    line_start = at + 1;
  }
  return arena_printf(arena, "it is not valid JSON at line %u, column %u", line,
                      offset - line_start + 1);
}

const Json *json_parse(Arena *arena, Slice text, const char **fault) {
  text = slice_range(text, byte_order_mark_length(text), text.length);
  Vec(jsmntok_t) tokens = {0};
  jsmn_parser parser;
  jsmn_init(&parser);
  int count;
  do {  // it goes on where it ran out of room
    vec_reserve(arena, &tokens, tokens.capacity + 64);
    count = jsmn_parse(&parser, text.data, text.length, tokens.items, tokens.capacity);
  } while (count == JSMN_ERROR_NOMEM);
  if (count <= 0) {
    *fault = describe_fault(arena, text, parser.pos);
    return NULL;
  }
  Json *values = arena_new(arena, Json, (size_t)count);
  for (int i = count; i-- > 0;) {
    read_token(arena, text, &tokens.items[i], &values[i]);
    if (tokens.items[i].parent < 0) continue;
    Json *parent = &values[tokens.items[i].parent];
    values[i].next_sibling = parent->first_child;
    parent->first_child = &values[i];
  }
  return values;
}

const Json *json_member(const Json *object, const char *key) {
  const Json *value = NULL;
  if (!json_is(object, JSON_IS_OBJECT)) return NULL;
  for (const Json *member = object->first_child; member; member = member->next_sibling) {
    if (slice_is(member->text, key)) value = member->first_child;
  }
  return json_is(value, JSON_IS_NULL) ? NULL : value;
}

bool json_as_index(const Json *value, uint32_t *index) {
  if (!json_is(value, JSON_IS_NUMBER)) return false;
  char *end;
  long long number = strtoll(value->text.data, &end, 10);
  *index = (uint32_t)number;
  return !*end && number >= 0 && number <= INT32_MAX;
}
