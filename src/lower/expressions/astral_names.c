// ES5 has no way to spell a name with a character past U+FFFF.
//
// before:  var 𠮷 = a.𠮷, \u{62} = { 𠮷: 1 };
// after:   var u20BB7_ = a["𠮷"], \u0062 = { "𠮷": 1 };
#include "lower/expressions/expressions.h"
#include "lower/names.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"
#include "syntax/parse.h"
#include "target/uses.h"

void plan_astral_name(Printer *printer, const Node *name) {
  lowering_of(printer)->has_astral_names = true;
  mark_edited(lowering_of(printer)->bindings.top->node);
  if (name->kind != NODE_IDENTIFIER ||
      !has_astral_character(node_name(printer->arena, printer->source, name)))
    return;
  const Node *holder = name->flags & FLAG_BINDING ? declaration_of((Node *)name) : name->parent;
  if (holder->kind == NODE_DECLARATOR && name->flags & FLAG_BINDING) holder = holder->parent;
  if (holder->kind == NODE_IMPORT || holder->kind == NODE_EXPORT_LIST ||
      (name->flags & FLAG_BINDING && holder->parent->kind == NODE_EXPORT))
    refuse(printer, name, "this name, which other modules use", "bundle the modules first");
}

// The first character stays an escape, lest the name become a keyword.
static const char *plain_name(Printer *printer, Slice name) {
  Text text = {0};
  for (uint32_t at = 0; at < name.length;) {
    uint32_t start = at, code = read_code_point(name, &at);
    bool is_bare =
        at == start + 1 && (start || code == '#' || code >= 0x80 || has_astral_character(name));
    text_add(printer->arena, &text,
             code >= 0x10000
                 ? arena_printf(printer->arena, "%su%X_", printer->helpers->prefix, code)
                 : arena_printf(printer->arena, is_bare ? "%c" : "\\u%04X", code));
  }
  return text_finish(printer->arena, &text);
}

// The pieces being copied, of which those before `offset` in their joined text are done.
typedef struct {
  Arena *arena;
  Pieces from, to;
  uint32_t next, offset;
} Splicer;

static void advance(Splicer *splicer, uint32_t offset, bool keeps) {
  while (splicer->offset < offset && splicer->next < splicer->from.count) {
    Piece *rest = &splicer->from.items[splicer->next], taken = *rest;
    if (taken.text.length > offset - splicer->offset) {
      taken.text.length = offset - splicer->offset;
      rest->text = slice_range(rest->text, taken.text.length, rest->text.length);
      if (rest->copied) rest->origin += taken.text.length;
    } else {
      splicer->next++;
    }
    splicer->offset += taken.text.length;
    if (keeps || !taken.text.length) vec_push(splicer->arena, &splicer->to, taken);
  }
}

static void splice(Splicer *splicer, uint32_t start, uint32_t end, const char *text) {
  advance(splicer, start, true);
  uint32_t origin = splicer->from.items[splicer->next].origin;
  vec_push(splicer->arena, &splicer->to, (Piece){slice_of(text), origin, false});
  advance(splicer, end, false);
}

static void respell(Printer *printer, Splicer *splicer, Slice code, const Node *node) {
  Slice name = node_name(printer->arena, code, node);
  const Node *user =
      node->parent->kind == NODE_DEFAULT && !node->index ? node->parent->parent : node->parent;
  const char *text = plain_name(printer, name), *string = quoted(printer, name);
  if (has_astral_character(name) && user->kind == NODE_PROPERTY && !user->child[0]) {
    text = join(printer, string, ": ", text);
  } else if (has_astral_character(name) && node->kind == NODE_NAME && user->kind == NODE_MEMBER) {
    uint32_t dot = skip_trivia(code, user->child[0]->end);
    splice(splicer, dot, dot + 1, "[");
    text = join(printer, string, "]");
  } else if (has_astral_character(name) && node->kind == NODE_NAME && member_key(user) == node) {
    text = string;
  }
  splice(splicer, node->start, node->end, text);
}

void respell_astral_names(Printer *printer, Pieces *pieces) {
  Unit output = {printer->arena, pieces_join(printer->arena, pieces), &(UnwaitOptions){0},
                 printer->unit->source_type, .lacking = FEATURE(ASTRAL_NAMES)};
  Node *program = parse_source(&output);
  if (!program) {
    refuse(printer, &(Node){0}, "the names in this file that go past U+FFFF", NULL);
    return;
  }
  Splicer splicer = {.arena = printer->arena, .from = *pieces};
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    if (!walk.leaving && features_lacking_in(&output, walk.node))
      respell(printer, &splicer, output.source, walk.node);
  }
  advance(&splicer, UINT32_MAX, true);
  *pieces = splicer.to;
}
