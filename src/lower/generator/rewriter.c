#include "lower/generator/rewriter.h"

static Slice joined(Arena *arena, const char *const *texts) {
  size_t length = 0;
  for (const char *const *text = texts; *text; text++) length += strlen(*text);
  char *start = arena_alloc(arena, length + 1), *end = start;
  *end = '\0';
  for (const char *const *text = texts; *text; text++) end = stpcpy(end, *text);
  return (Slice){start, (uint32_t)length};
}

const char *join_texts(Rewriter *rewriter, const char *const *texts) {
  return joined(rewriter->unit->arena, texts).data;
}

Body *open_body(Rewriter *rewriter) {
  Body *body = arena_new(rewriter->unit->arena, Body, 1);
  body->outer = rewriter->body;
  rewriter->body = body;
  return body;
}

const char *close_body(Rewriter *rewriter) {
  Body *body = rewriter->body;
  rewriter->body = body->outer;
  const char *temporaries =
      body->temporaries.count ? text_finish(rewriter->unit->arena, &body->temporaries) : "";
  if (!body->has_helpers) return temporaries;
  return join(rewriter, temporaries, helpers_close_scope(rewriter->helpers));
}

void replace_with(Rewriter *rewriter, uint32_t start, uint32_t end, const char *const *texts) {
  Arena *arena = rewriter->unit->arena;
  Slice text = texts[1] ? joined(arena, texts) : slice_of(texts[0]);
  if (text.length || end > start)
    vec_push(arena, &rewriter->edits, (Edit){start, end, text, EDIT_REPLACE});
}

void backdate_last_edit(Rewriter *rewriter, uint32_t count) {
  Edits *edits = &rewriter->edits;
  Edit last = vec_last(edits);
  memmove(edits->items + count + 1, edits->items + count, (edits->count - count - 1) * sizeof last);
  edits->items[count] = last;
}

void insert_earlier(Rewriter *rewriter, uint32_t count, uint32_t offset, const char *text) {
  if (!*text) return;
  insert(rewriter, offset, text);
  backdate_last_edit(rewriter, count);
}

void add_edit(Rewriter *rewriter, EditKind kind, uint32_t offset) {
  vec_push(rewriter->unit->arena, &rewriter->edits, (Edit){offset, offset, .kind = kind});
}

void remove_token(Rewriter *rewriter, uint32_t start, uint32_t end) {
  while (slice_at(rewriter->source, end) == ' ') end++;
  replace(rewriter, start, end, "");
}

bool just_edited(const Rewriter *rewriter, uint32_t offset) {
  return rewriter->edits.count && vec_last(&rewriter->edits).end == offset;
}

// Only a string can hold a NUL, so it can be escaped.
const char *source_of(Rewriter *rewriter, const Node *node) {
  Arena *arena = rewriter->unit->arena;
  Text text = {0};
  for (Slice rest = node_text(rewriter->source, node); rest.length;) {
    uint32_t plain = (uint32_t)strnlen(rest.data, rest.length);
    text_append(arena, &text, slice_range(rest, 0, plain));
    if (plain == rest.length) break;
    text_add(arena, &text, "\\x00");
    rest = slice_range(rest, plain + 1, rest.length);
  }
  return text_finish(arena, &text);
}

const char *fresh_name(Rewriter *rewriter, const char *stem) {
  return arena_printf(rewriter->unit->arena, "%s%s%u", rewriter->helpers->prefix, stem,
                      ++rewriter->name_count);
}

void open_call(Rewriter *rewriter, const Node *node) {
  if (node_heads_new(node)) insert(rewriter, node->start, "(");
}

void close_call(Rewriter *rewriter, const Node *node) {
  if (node_heads_new(node)) insert(rewriter, node->end, ")");
}

uint32_t scope_start(const Rewriter *rewriter, const Node *scope, const char **separator) {
  const Node *last = NULL;
  node_each_child (statement, scope) {
    if (!(statement->flags & FLAG_DIRECTIVE)) break;
    last = statement;
  }
  bool at_file_start = !last && scope->kind == NODE_PROGRAM;
  *separator = at_file_start                                         ? ""
               : last && rewriter->source.data[last->end - 1] != ';' ? "; "
                                                                     : " ";
  if (at_file_start) return skip_trivia(rewriter->source, 0);
  return last ? last->end : scope->start + 1;
}

// Every statement comes with a space after it, which is not wanted at the end of a line.
void insert_statements(Rewriter *rewriter, uint32_t offset, const char *separator,
                       const char *statements) {
  if (!*statements) return;
  insert(rewriter, offset, separator, statements);
  if (slice_at(rewriter->source, offset) <= ' ') vec_last(&rewriter->edits).text.length--;
}
