#include "syntax/skim/calls.h"

#include "syntax/lexical.h"
#include "syntax/spans.h"

// Code of this length almost surely has some function that needs the helpers which we would save.
enum { MAX_SCOPE_LENGTH = 16384 };

static bool follows_new(Slice text, uint32_t at) {
  while (at && is_ascii_space(slice_at(text, at - 1))) at--;
  return slice_ends_with(slice_range(text, 0, at), "new") || slice_at(text, at - 1) == '/';
}

bool count_calls(Unit *unit, const Node *scope, const Node *name, uint32_t *calls) {
  if (scope->end - scope->start > MAX_SCOPE_LENGTH) return false;
  Slice text = slice_range(unit->source, 0, scope->end), word = node_text(unit->source, name);
  Slice code = slice_range(text, scope->start, scope->end);
  if (may_escape_name(code, word) || has_word(code, slice_of("eval"))) return false;
  bool is_private = name->kind == NODE_PRIVATE_NAME;
  if (is_private) word = slice_range(word, 1, word.length);
  *calls = 0;
  for (uint32_t at = scope->start, passed = 0;
       (at = (is_private ? find_word : find_variable)(text, at, word)) < text.length; at++) {
    if (at == name->start + is_private || (is_private && text.data[at - 1] != '#')) continue;
    const Spans *spans = spans_of(unit);
    if (spans && spans_hide(unit->source, spans, at, &passed)) continue;
    if (slice_at(text, at + word.length) != '(' || follows_new(text, at)) return false;
    ++*calls;
  }
  return true;
}

bool may_read_constructor(const Unit *unit) {
  Slice source = unit->source;
  return source.length > MAX_SCOPE_LENGTH ||
         slice_find(source, 0, slice_of(".constructor")) < source.length;
}
