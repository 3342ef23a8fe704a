// Finding the bodies by their tags, and parsing nothing else.
#include "lower/machine/splitting.h"
#include "syntax/lexical.h"
#include "syntax/parse.h"

typedef struct {
  Tag *tag;
  uint32_t offset;  // in the joined text
} PlacedTag;

typedef Vec(PlacedTag) PlacedTags;

void refuse_to_split(Machine *machine, Node *node, const char *what, const char *help) {
  if (has_mark(node, MARK_REFUSED)) return;
  node->marks |= MARK_REFUSED;
  unit_error(machine->printer->unit, node->start, node->end, help,
             "the state-machine form cannot lower %s", what);
}

static PlacedTags place_tags(Arena *arena, const Pieces *pieces) {
  PlacedTags tags = {0};
  uint32_t offset = 0;
  vec_each (piece, pieces) {
    if (piece_tag(piece)) vec_push(arena, &tags, (PlacedTag){piece_tag(piece), offset});
    offset += piece->text.length;
  }
  return tags;
}

static void add_stretch(Arena *arena, Outline *outline, Slice text, uint32_t start, bool filler) {
  if (!text.length) return;
  vec_push(arena, &outline->stretches,
           (Stretch){outline->text.count, start, filler ? start : start + text.length, filler});
  text_append(arena, &outline->text, text);
}

// Each body becomes the declaration of a generator, whose head and braces take up no room.
static Node *parse_bodies(Unit *unit, const PlacedTags *tags) {
  Outline outline = {0};
  uint32_t depth = 0, at = 0;
  vec_each (placed, tags) {
    bool starts = placed->tag->kind == TAG_BODY_START;
    if (!starts && placed->tag->kind != TAG_BODY_END) continue;
    if (depth)
      add_stretch(unit->arena, &outline, slice_range(unit->source, at, placed->offset), at, false);
    at = placed->offset;
    add_stretch(unit->arena, &outline, slice_of(starts ? " function*_(){" : "}"), at, true);
    depth += starts ? 1 : -1;
  }
  text_finish(unit->arena, &outline.text);
  return parse_outline(unit, &outline);
}

// Goes through the tags in step with a walk of the tree.
typedef struct {
  Slice source;
  const PlacedTag *next, *end;
} TagCursor;

static void take_tags(TagCursor *cursor, Node *node) {
  for (; cursor->next < cursor->end && cursor->next->offset <= node->start; cursor->next++) {
    Tag *tag = cursor->next->tag;
    if (tag->kind == TAG_BODY_START) {
      node->data = tag;
      node->marks |= MARK_BODY;
      claim(node, RULE_BODY);
      cursor->next++;
      return;
    }
    if (node->kind != NODE_IDENTIFIER) continue;
    if (skip_trivia(cursor->source, cursor->next->offset) != node->start) continue;
    if (tag->kind == TAG_STABLE) node->marks |= MARK_STABLE;
    if (tag->kind == TAG_FIXED_CALLEE) node->marks |= MARK_STABLE | MARK_FIXED_CALLEE;
    if (tag->kind == TAG_PRIVATE_CATCH) node->marks |= MARK_PRIVATE_CATCH;
  }
}

static void mark_suspension(Node *yield) {
  Node *top = yield;
  while (!suspends(top) && !node_is_function(top)) top = top->parent;
  if (!suspends(top) && !has_mark(top, MARK_BODY)) return;  // of a generator that stays one
  for (Node *node = yield; node != top; node = node->parent) node->marks |= MARK_SUSPENDS;
}

// The lines of a literal must not move with the code around it.
static void mark_literal(Slice source, Node *literal) {
  Slice text = node_text(source, literal);
  if (literal->count || memchr(text.data, '\n', text.length)) mark_edited(literal);
}

static void mark_tree(Slice source, const PlacedTags *tags, Node *program) {
  TagCursor cursor = {source, tags->items, tags->items + tags->count};
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    if (walk.leaving) continue;
    prefetch_nodes_after(walk.node);
    switch (walk.node->kind) {
      case NODE_FUNCTION:
      case NODE_IDENTIFIER: take_tags(&cursor, walk.node); break;
      case NODE_YIELD: mark_suspension(walk.node); break;
      case NODE_STRING:
      case NODE_TEMPLATE:
      case NODE_JSX: mark_literal(source, walk.node); break;
      default: break;
    }
  }
}

static void print_file(Printer *printer, const PlacedTags *tags, const Node *program) {
  uint32_t at = 0, index = 0;
  vec_each (placed, tags) {
    Node *next = node_child_from(program, index);
    bool starts_next = next && next->data == placed->tag && next->start == placed->offset;
    if (!starts_next && placed->tag->kind != TAG_HELPERS) continue;
    print_source(printer, at, placed->offset);
    at = placed->offset;
    if (starts_next) {
      print_node(printer, next, BINDS_SEQUENCE);
      at = next->end;
      index++;
    } else {
      print_piece(printer, tag_piece(placed->tag, at));
    }
  }
  print_source(printer, at, printer->source.length);
}

Pieces lower_to_machines(Unit *unit, const Pieces *first, HelperUse *helpers) {
  static PrintRule *const rules[MACHINE_RULE_COUNT] = {
      [RULE_BODY] = print_machine_body,
      [RULE_JUMP] = print_jump_to_state,
      [RULE_HOISTED] = print_hoisted_variables,
  };
  Pieces out = {0};
  PlacedTags tags = place_tags(unit->arena, first);
  Node *program = parse_bodies(unit, &tags);
  if (!program) {
    unit_error(unit, 0, 0, "please report this fault of unwait, with the file",
               "the code that was made for the state-machine form does not parse");
    return out;
  }
  mark_tree(unit->source, &tags, program);
  enum { PIECES_PER_TAG = 16 };
  vec_reserve(unit->arena, &out, (size_t)PIECES_PER_TAG * tags.count);
  MachinePass pass = {.printer = {.unit = unit,
                                  .arena = unit->arena,
                                  .source = unit->source,
                                  .helpers = helpers,
                                  .rules = rules,
                                  .rule_count = MACHINE_RULE_COUNT,
                                  .out = &out,
                                  .margin.indent = slice_of("")}};
  pass.sent = join(&pass.printer, helpers->prefix, "sent");
  print_file(&pass.printer, &tags, program);
  return out;
}
