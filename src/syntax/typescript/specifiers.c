// Erases what the lowering has found to import or export only types.
#include "base/sort.h"
#include "syntax/lexical.h"
#include "syntax/parse_build.h"
#include "syntax/typescript/reader.h"

// The tokens of an import, or of an export of a list.
typedef struct ModuleClause {
  Node *statement;
  Parts parts;
} ModuleClause;

void note_module_clause(Builder *builder, Node *statement, Parts parts) {
  if (builder->namespace_depth) {
    fail_at(builder, statement->start, parts.items[0].end,
            "a namespace can only export declarations");
  }
  ModuleClause *clause = arena_alloc(builder->arena, sizeof *clause);
  size_t size = parts.count * sizeof(Part);
  *clause = (ModuleClause){
      statement, {memcpy(arena_alloc(builder->arena, size), parts.items, size), parts.count}};
  vec_push(builder->arena, &builder->typescript->facts.module_clauses, clause);
}

static bool is_elided(const Part *part) {
  return part->node && part->node->flags & FLAG_ELIDED;
}

static void erase(Unit *unit, Erasures *erased, uint32_t start, uint32_t end) {
  erase_range(unit->arena, erased, (Erasure){.start = start, .end = end});
}

// The specifiers that follow `brace`, each with its comma. Returns whether any is left.
static bool erase_specifiers(Unit *unit, Erasures *erased, const Part *brace) {
  Slice source = unit->source;
  const Part *kept_comma = NULL;
  bool is_any_left = false;
  for (const Part *before = brace, *after;
       before->token != TOKEN_RBRACE && before[1].token != TOKEN_RBRACE; before = after) {
    for (after = before + 1; after->token != TOKEN_COMMA && after->token != TOKEN_RBRACE;) after++;
    if (!is_elided(before + 1)) {
      is_any_left = true;
      kept_comma = after;
    } else if (after->token == TOKEN_COMMA) {
      erase_item(unit->arena, erased, source, skip_trivia(source, before->end), after->end);
    } else if (kept_comma && !has_line_break(source, kept_comma->start, after[-1].end)) {
      erase(unit, erased, kept_comma->start, after[-1].end);
    } else {
      erase_item(unit->arena, erased, source, skip_trivia(source, before->end), after[-1].end);
    }
  }
  return is_any_left;
}

// Returns false if nothing is left, so that the statement goes.
static bool erase_in_clause(Unit *unit, Erasures *erased, Parts parts) {
  const Part *first = parts.items + 1, *end = parts.items + parts.count;
  first += first->token == TOKEN_IMPORT_PHASE;
  bool has_default = first->token == TOKEN_IDENTIFIER;
  bool keeps_default = has_default && !is_elided(first);
  if (has_default && first[1].token != TOKEN_COMMA) return keeps_default;
  const Part *list = has_default ? first + 2 : first, *last = list;
  bool is_import = parts.items[0].token == TOKEN_IMPORT;
  if (list->token == TOKEN_STRING || (list->token == TOKEN_STAR && !is_import)) return true;
  if (has_default && !keeps_default) erase(unit, erased, first->start, list->start);
  while (last + 1 < end && last->token != TOKEN_RBRACE && last[1].token != TOKEN_FROM) last++;
  bool keeps_list =
      list->token == TOKEN_STAR ? !is_elided(last) : erase_specifiers(unit, erased, list);
  // `export {}` is there to make the file a module.
  bool is_marker = !is_import && last[1].token != TOKEN_FROM &&
                   skip_trivia(unit->source, list->end) == last->start;
  if (keeps_list || is_marker || unit->options->verbatim_module_syntax) return true;
  if (keeps_default) erase(unit, erased, first->end, last->end);
  return keeps_default;
}

static int compare_starts(const void *a, const void *b) {
  uint32_t first = ((const Erasure *)a)->start, second = ((const Erasure *)b)->start;
  return (first > second) - (first < second);
}

// One of `added` swallows those of the unit's that start where it does.
static void merge_erasures(Unit *unit, Erasures *added) {
  sort_stably(unit->arena, added->items, added->count, sizeof(Erasure), compare_starts);
  Erasures old = unit->erased, all = {0};
  vec_reserve(unit->arena, &all, old.count + added->count);
  for (uint32_t i = 0, j = 0; i < old.count || j < added->count;) {
    bool is_old =
        j == added->count || (i < old.count && old.items[i].start < added->items[j].start);
    Erasure next = is_old ? old.items[i++] : added->items[j++];
    if (!all.count || vec_last(&all).end <= next.start) {
      all.items[all.count++] = next;
    } else if (vec_last(&all).end < next.end) {
      vec_last(&all).end = next.end;
    }
  }
  unit->erased = all;
}

void erase_elided(Unit *unit, const Nodes *statements) {
  Erasures added = {0}, whole = {0};
  vec_each (each, &unit->typescript->module_clauses) {
    Node *statement = (*each)->statement;
    if (erase_in_clause(unit, &added, (*each)->parts)) continue;
    statement->flags |= FLAG_ELIDED;
    erase_item(unit->arena, &added, unit->source, statement->start, statement->end);
  }
  vec_each (statement, statements) {
    whole.count = 0;
    erase_item(unit->arena, &whole, unit->source, (*statement)->start, (*statement)->end);
    vec_push(unit->arena, &added, whole.items[0]);
  }
  if (added.count) merge_erasures(unit, &added);
}
