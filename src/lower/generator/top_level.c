#include "lower/generator/top_level.h"

#include "lower/generator/declarations.h"
#include "lower/generator/resources.h"

static bool has_module_resources(const Node *program) {
  return program->marks & MARK_RESOURCES && program->flags & FLAG_MODULE;
}

bool top_level_needs_wrapping(const Unit *unit, const ProgramFacts *facts) {
  return unit->options->top_level_await == UNWAIT_TOP_LEVEL_AWAIT_WRAP &&
         (facts->top->first_await || has_module_resources(facts->top->node));
}

static void warn_of_what_stays(Rewriter *rewriter, const Node *program) {
  const char *help = "in an entry file, `--top-level-await wrap` lowers it";
  const Node *first = rewriter->facts.top->first_await;
  if (first) {
    uint32_t at = first->kind == NODE_FOR_OF
                      ? skip_trivia(rewriter->source, first->start + sizeof "for" - 1)
                      : first->start;
    unit_warning(rewriter->unit, at, at + sizeof "await" - 1, help,
                 "top-level `await` is left as it is");
  }
  node_each_child (node, program) {
    if (has_module_resources(program) && node->kind == NODE_VARIABLES &&
        node->op == DECLARE_USING) {
      unit_warning(rewriter->unit, node->start, node->start + sizeof "using" - 1, help,
                   "top-level `using` is left as it is");
      break;
    }
  }
}

// Whether what follows the word `Promise` may change the class that `then` constructs.
static bool may_steer_then(Slice source, uint32_t at) {
  if (slice_at(source, at) == ',')
    return slice_has_at(source, skip_trivia(source, at + 1), "Symbol.species");
  return slice_has_at(source, at, ".prototype,") ||
         slice_has_at(source, at, ".prototype.constructor");
}

// The helper that must run first if the program may tamper with `Promise`, or HELPER_COUNT.
static Helper promise_guard(Slice source) {
  Slice word = slice_of("Promise");
  Helper guard = HELPER_COUNT;
  for (uint32_t at = 0; (at = find_word(source, at, word)) < source.length; at++) {
    uint32_t next = at + word.length;
    if (may_steer_then(source, next)) return HELPER_GUARD_PROMISE;
    if (slice_has_at(source, next, ".prototype")) guard = HELPER_KEEP_PROMISE;
    if (slice_has_at(source, next, ".resolve")) next += sizeof ".resolve" - 1;
    next += slice_at(source, next) == ' ';
    if (slice_at(source, next) == '=' && !strchr("=>", slice_at(source, next + 1)))
      guard = HELPER_KEEP_PROMISE;
  }
  return guard;
}

static const char *set_up(Rewriter *rewriter) {
  const ProgramFacts *facts = &rewriter->facts;
  const char *text = "";
  if (targets_runtime(rewriter)) return text;
  bool awaits = facts->has_async_function || rewriter->wraps_top_level;
  Helper guard = awaits ? promise_guard(rewriter->source) : HELPER_COUNT;
  if (guard != HELPER_COUNT) text = join(rewriter, helper(rewriter, guard), "(); ");
  if (awaits && facts->has_async_iteration) {
    text = join(rewriter, text, helper(rewriter, HELPER_SYMBOL), "(\"asyncIterator\"); ");
  }
  if (rewriter->has_resources)
    text = join(rewriter, text, helper(rewriter, HELPER_DISPOSAL), "(); ");
  return text;
}

static bool is_module_item(const Node *statement) {
  return statement->kind == NODE_IMPORT || statement->kind == NODE_EXPORT_LIST;
}

// before:  import a from "a"; await a; import b from "b";
// after:   import a from "a"; import b from "b"; spawnCall(function* () { yield a; });
static uint32_t open_wrapper(Rewriter *rewriter, const Node *program) {
  const Node *first = NULL;
  node_each_child (statement, program) {
    if (!first && !is_module_item(statement) && !(statement->flags & FLAG_DIRECTIVE))
      first = statement;
    if (!first || !is_module_item(statement)) continue;
    const char *semicolon = rewriter->source.data[statement->end - 1] == ';' ? " " : "; ";
    insert(rewriter, first->start, source_of(rewriter, statement), semicolon);
    replace(rewriter, statement->start, statement->end, ";");
  }
  uint32_t start = first ? first->start : 0;
  insert(rewriter, start, targets_runtime(rewriter) ? NATIVE_OBJECT ".entry(" : "",
         helper(rewriter, HELPER_SPAWN_CALL), "(function* ");
  add_edit(rewriter, EDIT_MARK, start);
  insert(rewriter, start, "() { \"use strict\"; ");
  return start;
}

// `export {}` only says that the file is a module.
static const Node *find_export(Slice source, const Node *program) {
  node_each_child (node, program) {
    if (node->kind == NODE_EXPORT || node->kind == NODE_EXPORT_DEFAULT) return node;
    Slice text = node_text(source, node);
    if (node->kind == NODE_EXPORT_LIST && (node->count || has_word(text, slice_of("from"))))
      return node;
  }
  return NULL;
}

void enter_program(Rewriter *rewriter, Node *program) {
  const Node *export = rewriter->wraps_top_level ? find_export(rewriter->source, program) : NULL;
  if (export) {
    unit_error(rewriter->unit, export->start, export->start + sizeof "export" - 1,
               "wrap only entry files: move the exports to a module that does not await",
               "cannot wrap top-level `await` in a module with exports: its importers would not "
               "wait for it");
  }
  if (!rewriter->wraps_top_level) warn_of_what_stays(rewriter, program);
  const char *separator = "";
  uint32_t start = rewriter->wraps_top_level ? open_wrapper(rewriter, program)
                                             : scope_start(rewriter, program, &separator);
  insert_statements(rewriter, start, separator, opening_statements(rewriter, program));
}

// This is known last, but goes before all else at the top.
static void insert_prologue(Rewriter *rewriter, const Node *program) {
  const char *temporaries = text_finish(rewriter->unit->arena, &rewriter->body->temporaries);
  const char *statements = join(rewriter, set_up(rewriter), temporaries), *separator;
  if (!*statements) return;
  uint32_t start = scope_start(rewriter, program, &separator);
  insert_statements(rewriter, start, separator, statements);
  backdate_last_edit(rewriter, 0);
}

void leave_program(Rewriter *rewriter, Node *program) {
  const char *tail = resources_tail(rewriter, program);
  if (rewriter->wraps_top_level) {
    tail = join(rewriter, tail, "}, void 0, [])", targets_runtime(rewriter) ? ");" : ";");
  }
  if (*tail) {
    bool ends_line = rewriter->source.data[program->end - 1] == '\n';
    insert(rewriter, program->end, ends_line ? "" : "\n", tail, "\n");
  }
  insert_prologue(rewriter, program);
}
