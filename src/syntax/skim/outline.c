#include "syntax/skim/outline.h"

#include "syntax/skim/context.h"
#include "syntax/skim/keywords.h"
#include "syntax/skim/outline_writer.h"

enum { MAX_DEPTH = 200, LONG_LITERAL = 12 };

typedef struct {
  Offsets hits;
  uint32_t next;  // index of the first hit that has not been passed
} HitCursor;

typedef struct {
  OutlineWriter writer;
  const Spans *spans;
  Tokens tokens;  // of the current statement at each level, outermost first
  HitCursor hot;
  uint32_t depth;
  bool too_deep;
} Skimmer;

// Tokens, by index, because `tokens` moves as inner levels are read.
typedef struct {
  uint32_t first, end;
} Run;

static void write_level(Skimmer *skimmer, uint32_t start, uint32_t end, uint32_t span,
                        bool in_braces);

// The first hit from `offset` on. Offsets must not go down from call to call.
static uint32_t next_hit(HitCursor *cursor, uint32_t offset) {
  while (cursor->next < cursor->hits.count && cursor->hits.items[cursor->next] < offset) {
    cursor->next++;
  }
  return cursor->next < cursor->hits.count ? cursor->hits.items[cursor->next] : UINT32_MAX;
}

static bool is_hot(Skimmer *skimmer, uint32_t start, uint32_t end) {
  return next_hit(&skimmer->hot, start) < end;
}

// The token at `index`, or a TOKEN_END outside `run`.
static Token token_in(const Skimmer *skimmer, Run run, uint32_t index) {
  return index >= run.first && index < run.end ? skimmer->tokens.items[index] : (Token){0};
}

static bool word_in(const Skimmer *skimmer, Run run, uint32_t index, const char *word) {
  Token token = token_in(skimmer, run, index);
  return token_is(skimmer->writer.source, &token, word);
}

static bool run_is_hot(Skimmer *skimmer, Run run) {
  const Token *tokens = skimmer->tokens.items;
  return is_hot(skimmer, tokens[run.first].start, tokens[run.end - 1].end);
}

static void write_hot_group(Skimmer *skimmer, Token group) {
  write_copy(&skimmer->writer, group.start, group.start + 1);
  write_level(skimmer, group.start + 1, group.end - 1, group.span + 1, group.kind == '{');
  skimmer->writer.written_to = group.end - 1;
  write_copy(&skimmer->writer, group.end - 1, group.end);
}

static void write_cold_group(OutlineWriter *writer, Token group, const char *filler) {
  write_copy(writer, group.start, group.start + 1);
  if (*filler && skip_trivia(writer->source, group.start + 1) < group.end - 1) {
    write_filler(writer, filler, group.start + 1, group.end - 1);
  }
  writer->written_to = group.end - 1;
  write_copy(writer, group.end - 1, group.end);
}

static void write_hot_template(Skimmer *skimmer, Token template) {
  OutlineWriter *writer = &skimmer->writer;
  const Span *spans = skimmer->spans->items;
  write_copy(writer, template.start, template.start + 1);
  for (uint32_t i = template.span + 1; i < spans[template.span].after; i = spans[i].after) {
    if (!is_hot(skimmer, spans[i].start, spans[i].end)) continue;
    writer->written_to = spans[i].start;
    write_copy(writer, spans[i].start, spans[i].start + 1);
    write_hot_group(skimmer, (Token){spans[i].start + 1, spans[i].end, i, .kind = '('});
  }
  writer->written_to = template.end - 1;
  write_copy(writer, template.end - 1, template.end);
}

static void write_literal(OutlineWriter *writer, Token token, const char *filler) {
  if (token.end - token.start <= LONG_LITERAL) {
    write_copy(writer, token.start, token.end);
  } else {
    write_gap(writer, token.start);
    write_filler(writer, filler, token.start, token.end);
  }
}

// A key may become a helper's argument, where `a, b` and `...a` would no longer be errors.
static bool may_be_key(const Skimmer *skimmer, Run run, uint32_t index) {
  char next = token_in(skimmer, run, index + 1).kind;
  return next == '(' || next == '=' || next == ':' || word_in(skimmer, run, index - 1, "super");
}

static void write_token(Skimmer *skimmer, Run run, uint32_t index) {
  OutlineWriter *writer = &skimmer->writer;
  Token token = skimmer->tokens.items[index];
  switch (token.kind) {
    case TOKEN_STRING: write_literal(writer, token, "\"\""); return;
    case TOKEN_REGEX: write_literal(writer, token, "/_/"); return;
    case '`':
    case '(':
    case '[':
    case '{': break;
    default: write_copy(writer, token.start, token.end); return;
  }
  if (is_hot(skimmer, token.start, token.end)) {
    (token.kind == '`' ? write_hot_template : write_hot_group)(skimmer, token);
  } else if (token.kind == '[' && may_be_key(skimmer, run, index)) {
    write_copy(writer, token.start, token.end);
  } else if (token.kind == '`') {
    write_literal(writer, token, "``");
  } else if (token.kind == '{') {
    write_cold_group(writer, token, "");
  } else {
    write_cold_group(writer, token, "_");
  }
}

// `index` is that of the parameters.
static Run enter_wanted_function(Skimmer *skimmer, Siblings *siblings, Run item, uint32_t index) {
  Token key = token_in(skimmer, item, index - 1);
  if (key.kind != '*')
    note_async_key(skimmer->writer.arena, skimmer->writer.source, siblings, &key);
  return (Run){index, index + 2};
}

// Follows the `async` at `index` through the function's head. Returns the tokens to keep whole: for
// an arrow, all the rest.
static Run enter_async(Skimmer *skimmer, Siblings *siblings, Run item, uint32_t index) {
  OutlineWriter *writer = &skimmer->writer;
  bool has_keyword = word_in(skimmer, item, index + 1, "function");
  uint32_t at = index + 1 + has_keyword;
  bool is_generator = token_in(skimmer, item, at).kind == '*';
  uint32_t key = at += is_generator;
  while (at < item.end && !strchr("(=", skimmer->tokens.items[at].kind) && at < key + 4) at++;
  bool has_body =
      token_in(skimmer, item, at).kind == '(' && token_in(skimmer, item, at + 1).kind == '{';
  if (has_body && at > index + 1) {
    note_async_key(writer->arena, writer->source, siblings, &skimmer->tokens.items[at - 1]);
  }
  return (Run){index, has_body ? at + 2 : item.end};
}

// The tokens that the hit at `index` makes us keep whole.
static Run enter_hit(Skimmer *skimmer, Siblings *siblings, Run item, uint32_t index) {
  if (skimmer->tokens.items[index].kind == '(')
    return enter_wanted_function(skimmer, siblings, item, index);
  if (skimmer->tokens.items[index].kind == '{') return (Run){index, index + 1};
  if (word_in(skimmer, item, index, "async")) return enter_async(skimmer, siblings, item, index);
  if (word_in(skimmer, item, index, "catch") && token_in(skimmer, item, index + 2).kind == '{')
    return (Run){index, index + 2};
  bool is_loop = word_in(skimmer, item, index - 1, "for");
  return (Run){index, is_loop ? index + 2 : index};
}

static void write_item(Skimmer *skimmer, Siblings *siblings, Run item) {
  Run whole = {0};
  for (uint32_t i = item.first; i < item.end; i++) {
    Token token = skimmer->tokens.items[i];
    if (next_hit(&skimmer->hot, token.start) == token.start) {
      Run more = enter_hit(skimmer, siblings, item, i);
      if (more.end > whole.end) whole = (Run){i < whole.end ? whole.first : more.first, more.end};
    }
    bool is_loop_head = token.kind == '(' && token_in(skimmer, item, i - 1).traits &&
                        word_in(skimmer, item, i - 1, "for");
    if (is_loop_head || (i >= whole.first && i < whole.end)) {
      write_copy(&skimmer->writer, token.start, token.end);
    } else {
      write_token(skimmer, item, i);
    }
  }
}

// Sets `item->end` to the next comma or the statement's end, and says whether it can be dropped.
static bool read_item(Skimmer *skimmer, const Siblings *siblings, Run *item, uint32_t limit) {
  const Token *tokens = skimmer->tokens.items;
  bool structural = false;
  for (item->end = item->first; item->end < limit && tokens[item->end].kind != ','; item->end++) {
    structural |= tokens[item->end].kind == ';' || tokens[item->end].kind == '@' ||
                  tokens[item->end].traits & WORD_STRUCTURAL;
  }
  uint32_t count = item->end - item->first;
  return !structural && count && !run_is_hot(skimmer, *item) &&
         !may_replace_async(skimmer->writer.source, siblings, &tokens[item->first], count);
}

// A method may be wrapped after its object is made, so later properties may replace it.
static bool may_be_wrapped_method(const Skimmer *skimmer, Run item) {
  return word_in(skimmer, item, item.first, "async") ||
         token_in(skimmer, item, item.first).kind == '*';
}

// Each run of items that can be dropped becomes one `_`.
static void write_statement(Skimmer *skimmer, Siblings *siblings, Run statement, bool keeps_end) {
  OutlineWriter *writer = &skimmer->writer;
  Token last = skimmer->tokens.items[statement.end - 1];
  uint32_t limit = statement.end - (last.kind == ';');
  bool keep_all = false, dropping = false;
  for (Run item = {statement.first, 0}; item.first <= limit; item.first = item.end + 1) {
    bool drop = read_item(skimmer, siblings, &item, limit) && !keep_all &&
                (item.end < limit || (item.first > statement.first && !keeps_end));
    const Token *tokens = skimmer->tokens.items;
    if (drop && dropping) {
      writer->written_to = vec_last(&writer->outline.stretches).end = tokens[item.end - 1].end;
      continue;
    }
    if (item.first > statement.first) write_token(skimmer, statement, item.first - 1);
    if (drop) {
      write_gap(writer, tokens[item.first].start);
      write_filler(writer, "_", tokens[item.first].start, tokens[item.end - 1].end);
    } else {
      write_item(skimmer, siblings, item);
      keep_all |= may_be_wrapped_method(skimmer, item);
    }
    dropping = drop;
  }
  if (last.kind == ';') write_copy(writer, last.start, last.end);
}

// The helpers at the end of a file or a body must not finish a last statement that was cut short.
static bool may_be_cut(const Skimmer *skimmer, Run statement) {
  const Token *last = &skimmer->tokens.items[statement.end - 1];
  const Token *before = statement.end - statement.first > 1 ? last - 1 : last;
  return last->kind != ';' &&
         (skimmer->depth == 1 || (last->kind != '{' && !ends_operand(before, last)));
}

// In `for (…) f = () => {} g()`, the braces that a loop's body may get would hide the missing `;`.
static bool may_lack_semicolon(const Skimmer *skimmer, Run statement, const Token *next) {
  const Token *tokens = skimmer->tokens.items;
  if (next->starts_line || tokens[statement.end - 1].kind != '{') return false;
  for (uint32_t i = statement.first; i < statement.end; i++) {
    if (tokens[i].traits & WORD_HEADER) return true;
  }
  return false;
}

static void write_separator(OutlineWriter *writer, char kept_last, const Token *next) {
  if (kept_last && kept_last != ';') {
    write_filler(writer, ";", writer->written_to, writer->written_to);
  }
  writer->written_to = next->start;
}

static void write_statements(Skimmer *skimmer, TokenReader *reader, bool in_braces) {
  OutlineWriter *writer = &skimmer->writer;
  Siblings siblings = {0};
  char kept_last = 0;
  bool dropped = true, keeps_next = false;
  for (uint32_t first = skimmer->tokens.count; reader->next.kind != TOKEN_END;) {
    skimmer->tokens.count = first;
    read_statement(writer->arena, reader, in_braces, &skimmer->tokens);
    Run statement = {first, skimmer->tokens.count};
    const Token *tokens = &skimmer->tokens.items[first];
    bool needed =
        gives_context(writer->source, &siblings, tokens, statement.end - first, &reader->next);
    bool is_open = in_braces && reader->next.kind == TOKEN_END && may_be_cut(skimmer, statement);
    needed |= is_open || keeps_next;
    bool hot = run_is_hot(skimmer, statement);
    keeps_next = hot && may_lack_semicolon(skimmer, statement, &reader->next);
    if (hot || needed) {
      if (dropped) write_separator(writer, kept_last, tokens);
      kept_last = vec_last(&skimmer->tokens).kind;
      write_statement(skimmer, &siblings, statement, is_open);
    }
    dropped = !hot && !needed;
  }
}

static void write_level(Skimmer *skimmer, uint32_t start, uint32_t end, uint32_t span,
                        bool in_braces) {
  OutlineWriter *writer = &skimmer->writer;
  skimmer->too_deep |= skimmer->depth == MAX_DEPTH;
  if (skimmer->too_deep) return;
  skimmer->depth++;
  uint32_t token_count = skimmer->tokens.count;
  TokenReader reader = token_reader(writer->source, skimmer->spans, start, end, span);
  write_statements(skimmer, &reader, in_braces);
  skimmer->tokens.count = token_count;
  skimmer->depth--;
}

bool write_outline(Arena *arena, Slice source, const Spans *spans, const Offsets *hits,
                   Outline *outline) {
  Skimmer skimmer = {{arena, source, .written_to = 0}, spans, .hot = {*hits, 0}};
  write_level(&skimmer, 0, source.length, 0, true);
  *outline = skimmer.writer.outline;
  return !skimmer.too_deep;
}
