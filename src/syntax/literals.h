// The values of literals. Text is UTF-8, in which a lone surrogate takes three bytes.
#ifndef UNWAIT_SYNTAX_LITERALS_H
#define UNWAIT_SYNTAX_LITERALS_H

#include "base/unit.h"
#include "syntax/tree.h"

// Reads the character at `*at` and moves past it. A byte that is not UTF-8 stands for itself.
uint32_t read_code_point(Slice text, uint32_t *at);

// The end of the word, string or sign at `at` in an `import` or a list of exports.
uint32_t module_token_end(Slice text, uint32_t at);

// Whether `text` holds a character past U+FFFF.
bool has_astral_character(Slice text);

// Joins a low surrogate to a high one that ends `text`.
void text_add_code_point(Arena *arena, Text *text, uint32_t code);

// What the inside of a string, or a part of a template, stands for. Its escapes must be valid.
Slice cooked_value(Arena *arena, Slice contents);

// The value of a number that is not a BigInt.
double number_value(Arena *arena, Slice literal);

// The decimal digits of a BigInt.
Slice bigint_digits(Arena *arena, Slice literal);

// The property that a key names which is not computed: `a`, `"\x61"`, and `0x10` for "16".
Slice key_name(Arena *arena, Slice source, const Node *key);

// The key of a property, method or field; for a shorthand, its variable. NULL for anything else.
static inline Node *member_key(const Node *member) {
  if (member->kind == NODE_PROPERTY) return node_child_from(member, 0);
  return member->kind == NODE_METHOD || member->kind == NODE_FIELD ? member->child[MEMBER_KEY]
                                                                   : NULL;
}

// The start of the token after `node`, past any type that was erased.
uint32_t token_after(const Unit *unit, const Node *node);

// The text of `template` before its substitution number `index`, or after the last one.
Slice template_part(const Unit *unit, const Node *template, uint32_t index);

// What is wrong with the escape at `at`, or NULL.
const char *fault_in_escape(Slice text, uint32_t at, bool allows_octal);

// Whether a part of a template has an escape that means nothing, as only a tag allows.
bool has_invalid_escape(Slice part);

#endif
