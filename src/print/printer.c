// Printing a node: a copy of its text, but for the parts that rules have claimed. Code that is only
// passed through is walked without recursion, so a chain of 50,000 terms is like any other input.
#include "print/printer.h"

#include "print/frames.h"
#include "print/seams.h"
#include "syntax/lexical.h"

typedef struct {
  const Node *node;  // its bytes are the key in `replacements`
  Pieces pieces;
  const char *name;  // if it is one
  Precedence precedence;
} Replacement;

bool descend(Printer *printer, const Node *node) {
  if (printer->unit->failed) return false;
  if (printer->depth >= MAX_RULE_DEPTH) {
    unit_error(printer->unit, node->start, node->start + 1, "move a part to a function of its own",
               "nested too deeply: code that is lowered has a limit of %d levels", MAX_RULE_DEPTH);
    return false;
  }
  printer->depth++;
  return true;
}

static Replacement *new_replacement(Printer *printer, Node *node, Precedence precedence) {
  Replacement *replacement = arena_alloc(printer->arena, sizeof *replacement);
  *replacement = (Replacement){node, .precedence = precedence};
  map_put(printer->arena, &printer->replacements, pointer_key(&replacement->node), replacement);
  claim(node, RULE_REPLACED);
  return replacement;
}

void replace(Printer *printer, Node *node, Precedence precedence, const char *format, ...) {
  Pieces pieces = {0}, *out = printer->out;
  uint32_t sealed = printer->sealed;
  printer->out = &pieces;
  printer->sealed = 0;
  va_list arguments;
  va_start(arguments, format);
  vprint(printer, node, format, &arguments);
  va_end(arguments);
  printer->out = out;
  printer->sealed = sealed;
  new_replacement(printer, node, precedence)->pieces = pieces;
}

void replace_by_name(Printer *printer, Node *node, const char *name) {
  new_replacement(printer, node, BINDS_TIGHT)->name = name;
}

const char *replacing_name(const Printer *printer, const Node *node) {
  if (!is_claimed(node, RULE_REPLACED)) return NULL;
  return ((const Replacement *)map_get(&printer->replacements, pointer_key(&node)))->name;
}

static Precedence print_replacement(Printer *printer, const Node *node) {
  const Replacement *replacement = map_get(&printer->replacements, pointer_key(&node));
  pass_over(printer, node->start, node->end);
  if (replacement->name) print_text(printer, node->start, slice_of(replacement->name));
  vec_each (piece, &replacement->pieces) print_piece(printer, *piece);
  return replacement->precedence;
}

static uint32_t claims_on(const Printer *printer, const Node *node) {
  return node->marks & ((1U << printer->rule_count) - 1);
}

// The lines that a rule leaves out go to the end of its node, where they would cut off a `++`.
static bool may_lose_postfix(const Printer *printer, const Node *node) {
  const Node *user = node->parent;
  return user && user->kind == NODE_UPDATE && user->start == node->start &&
         has_line_break(printer->source, node->start, node->end);
}

static Precedence apply_rule(Printer *printer, Node *node, Precedence needed) {
  unsigned rule = (unsigned)__builtin_ctz(claims_on(printer, node));
  if (!descend(printer, node)) return BINDS_TIGHT;
  bool encloses_lines = may_lose_postfix(printer, node);
  uint32_t hole = needed > BINDS_SEQUENCE || encloses_lines ? open_hole(printer, node->start) : 0;
  uint32_t first_covered = printer->first_covered;
  printer->first_covered = printer->covered.count;
  printer->at_seam = true;
  node->marks &= ~(1U << rule);
  Precedence precedence = rule == RULE_REPLACED ? print_replacement(printer, node)
                                                : printer->rules[rule](printer, node);
  node->marks |= 1U << rule;
  if (encloses_lines) print_left_out(printer, node->start, node->end);
  if (precedence < needed || encloses_lines) {
    fill_hole(printer, hole, "(");
    print_text(printer, node->end - 1, slice_of(")"));
    precedence = BINDS_TIGHT;
  }
  print_left_out(printer, node->start, node->end);
  printer->covered.count = printer->first_covered;
  printer->first_covered = first_covered;
  printer->depth--;
  pass_over(printer, node->start, node->end);
  printer->at_seam = true;
  return precedence;
}

static void copy_gap(Printer *printer, const Node *owner, uint32_t start, uint32_t end) {
  if (owner->kind == NODE_TEMPLATE || owner->kind == NODE_STRING || owner->kind == NODE_JSX) {
    print_verbatim(printer, start, end);
  } else {
    print_source(printer, start, end);
  }
}

// A large tree is in no cache, and each child's marks will be read. The waits can overlap.
ALWAYS_INLINE void prefetch_children(const Node *node) {
  enum { MOST = 16 };
  for (uint32_t i = 0; i < node->count && i < MOST; i++) __builtin_prefetch(node->child[i]);
}

// The nodes of the next statement lie just after `statement`.
ALWAYS_INLINE void prefetch_next_statement(const Node *statement) {
  enum { LINE = 64, LENGTH = 1024 };
  for (size_t at = LINE; at < LENGTH; at += LINE) __builtin_prefetch((const char *)statement + at);
}

static bool is_body(const Node *node) {
  return node->kind == NODE_BLOCK && node_is_closure_body(node);
}

// On passing into an edited node. Returns the offset that printing has come to, which is the node's
// end if it is all done.
static uint32_t enter(Printer *printer, Node *node) {
  prefetch_children(node);
  if (node_is_statement(node) || node->kind == NODE_METHOD) prefetch_next_statement(node);
  if (has_seams(node)) {
    uint32_t hole = open_hole(printer, node->start);
    vec_push(printer->arena, &printer->seams, hole);
  }
  if (runs_apart(node)) open_frame(printer, node);
  if (!claims_on(printer, node)) return is_body(node) ? open_body(printer, node) : node->start;
  apply_rule(printer, node, precedence_of_place(node));
  return node->end;
}

static void leave(Printer *printer, const Node *node) {
  const Frame *frame = printer->frame;
  bool has_frame = frame && frame->node == node;
  bool gets_braces = has_frame && frame->variables.count && node->kind != NODE_BLOCK;
  if (has_frame) (node->kind == NODE_BLOCK ? close_frame : close_expression_frame)(printer);
  if (!has_seams(node)) return;
  uint32_t hole = vec_pop(&printer->seams);
  if (!gets_braces) mend_seams(printer, node, hole);
}

// The first child of `root` that starts at `offset` or later, or NULL.
static Node *child_at(const Node *root, uint32_t offset) {
  uint32_t low = 0, high = root->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    const Node *child = node_child_from(root, middle);
    if (child && child->start < offset) {
      low = child->index + 1;
    } else {
      high = middle;
    }
  }
  return node_child_from(root, low);
}

void print_part(Printer *printer, Node *root, uint32_t start, uint32_t end) {
  Node *first = has_mark(root, MARK_EDITED) ? child_at(root, start) : NULL;
  if (first) prefetch_children(root);
  printer->at_seam = true;
  for (Walk walk = {first, false, root}; first && walk.node != root; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving) {
      copy_gap(printer, node, start, node->end);
      start = node->end;
      leave(printer, node);
    } else if (node->start >= end && node->parent == root) {
      break;
    } else if (!has_mark(node, MARK_EDITED) || node->start < start) {
      walk_skip(&walk);
    } else {
      copy_gap(printer, node->parent, start, node->start);
      start = enter(printer, node);
      if (start < node->end || !claims_on(printer, node)) continue;
      leave(printer, node);
      walk_skip(&walk);
    }
  }
  copy_gap(printer, root, start, end);
}

static void print_unclaimed(Printer *printer, Node *node) {
  bool has_frame = has_mark(node, MARK_EDITED) && is_body(node);
  uint32_t start = has_frame ? open_body(printer, node) : node->start;
  print_part(printer, node, start, node->end);
  if (has_frame) close_frame(printer);
}

Precedence print_node(Printer *printer, Node *node, Precedence needed) {
  // What the caller prints next may continue a statement whose end has changed.
  bool is_statement = node->kind == NODE_EXPRESSION_STATEMENT && has_mark(node, MARK_EDITED);
  if (claims_on(printer, node)) return apply_rule(printer, node, needed);
  Precedence precedence = precedence_of(node);
  if (precedence < needed) print_text(printer, node->start, slice_of("("));
  print_unclaimed(printer, node);
  if (is_statement) end_statement(printer, node);
  if (precedence >= needed) return precedence;
  print_text(printer, node->end - 1, slice_of(")"));
  return BINDS_TIGHT;
}
