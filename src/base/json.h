// Reading JSON into the arena.
#ifndef UNWAIT_BASE_JSON_H
#define UNWAIT_BASE_JSON_H

#include "base/slice.h"

typedef enum {
  JSON_IS_NULL,
  JSON_IS_BOOLEAN,
  JSON_IS_NUMBER,
  JSON_IS_STRING,
  JSON_IS_LIST,
  JSON_IS_OBJECT,
} JsonKind;

// The children of an object are its keys, and the child of a key is its value.
typedef struct Json {
  JsonKind kind;
  Slice text;  // of a string, without its escapes, or of a number; a NUL follows it
  const struct Json *first_child, *next_sibling;
} Json;

// NULL sets `*fault`, to words that show nothing of the text.
const Json *json_parse(Arena *arena, Slice text, const char **fault);

// The functions below take NULL for a value that is missing.

static inline bool json_is(const Json *value, JsonKind kind) {
  return value && value->kind == kind;
}

// NULL if the member is missing or `null`.
const Json *json_member(const Json *object, const char *key);

// NULL if there is none, or `list` is no list.
static inline const Json *json_first_item(const Json *list) {
  return json_is(list, JSON_IS_LIST) ? list->first_child : NULL;
}

#define json_each(item, list) \
  for (const Json *item = json_first_item(list); item; item = item->next_sibling)

// `data` is NULL if the value is no string.
static inline Slice json_as_string(const Json *value) {
  return json_is(value, JSON_IS_STRING) ? value->text : (Slice){0};
}

// False unless the value is a whole number from 0 to INT32_MAX.
bool json_as_index(const Json *value, uint32_t *index);

#endif
