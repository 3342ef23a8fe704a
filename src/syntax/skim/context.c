#include "syntax/skim/context.h"

#include "syntax/lexical.h"

// A name that no other spelling can mean: not a string, number or computed key.
static bool is_plain_name(Slice source, const Token *key) {
  return key->kind == TOKEN_WORD && !is_digit(slice_at(source, key->start)) &&
         !memchr(source.data + key->start, '\\', key->end - key->start);
}

void note_async_key(Arena *arena, Slice source, Siblings *siblings, const Token *key) {
  siblings->has_async_key = true;
  if (is_plain_name(source, key)) {
    map_put(arena, &siblings->names, slice_range(source, key->start, key->end), siblings);
  } else if (!is_well_known_symbol(slice_range(source, key->start, key->end))) {
    siblings->has_unknown_key = true;
  }
}

bool may_replace_async(Slice source, const Siblings *siblings, const Token *first, uint32_t count) {
  if (!siblings->has_async_key) return false;
  for (const Token *key = first; key + 2 < first + count; key++) {
    if (key[1].kind != '(' || key[2].kind != '{') continue;
    if (siblings->has_unknown_key || !is_plain_name(source, key) ||
        map_get(&siblings->names, slice_range(source, key->start, key->end))) {
      return true;
    }
  }
  return false;
}

// Code that runs while a class is defined must already see its methods wrapped.
static bool runs_with_class(Slice source, const Token *first, uint32_t count) {
  for (const Token *token = first; token < first + count; token++) {
    if (token->kind == '@') return true;
    if (!token->traits || !token_is(source, token, "static")) continue;
    const Token *after = token + 1;
    while (after < first + count && !strchr("({=;", after->kind)) after++;
    if (after < first + count && (after->kind == '{' || after->kind == '=')) return true;
  }
  return false;
}

// The first of each is enough to tell that the file is a module, and whether it exports.
static bool is_first_import_or_export(Slice source, Siblings *siblings, const Token *first,
                                      uint32_t count) {
  bool found = false;
  for (const Token *token = first; token + 1 < first + count; token++) {
    if (!token->traits || strchr("(.:", token[1].kind)) continue;
    if (!siblings->has_import && token_is(source, token, "import"))
      found = siblings->has_import = true;
    if (!siblings->has_export && token_is(source, token, "export"))
      found = siblings->has_export = true;
  }
  return found;
}

// After it, an arrow's `this` is known to exist.
static bool calls_super(Slice source, const Token *first, uint32_t count) {
  for (const Token *token = first; token + 1 < first + count; token++) {
    if (token->traits && token[1].kind == '(' && token_is(source, token, "super")) return true;
  }
  return false;
}

// A field needs its `;` once the `async` that starts the next member is gone.
static bool may_be_open_field(Slice source, const Token *first, uint32_t count, const Token *next) {
  if (first[count - 1].kind == ';' || !token_is(source, next, "async")) return false;
  uint32_t name = skip_trivia(source, next->end),
           after = skip_trivia(source, word_end(source, name));
  if (slice_has_at(source, name, "function") && slice_at(source, after) != '(') return false;
  bool has_value = first[count - 1].kind != '{';
  for (uint32_t i = 0; i < count; i++) has_value |= first[i].kind == '=';
  return has_value;
}

bool gives_context(Slice source, Siblings *siblings, const Token *first, uint32_t count,
                   const Token *next) {
  bool opens_switch = !siblings->past_first &&
                      (token_is(source, first, "case") || token_is(source, first, "default"));
  siblings->past_first = true;
  siblings->past_directives |= first->kind != TOKEN_STRING;
  return is_first_import_or_export(source, siblings, first, count) || opens_switch ||
         !siblings->past_directives || runs_with_class(source, first, count) ||
         may_replace_async(source, siblings, first, count) || calls_super(source, first, count) ||
         may_be_open_field(source, first, count, next);
}
