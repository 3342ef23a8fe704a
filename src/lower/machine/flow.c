// Adding lines to the listing: labels, jumps, suspensions, and the regions that handlers protect.
//
// before:  try { a(); } finally { b(); }
// after:           m.catch = m.finally = 2; a(); sent = 0;
//          case 2: m.catch = m.finally = 0; b(); if (sent) return complete(sent);
// A `finally` is sent why it runs: 0, the number of a jump, or a record of a throw or return.
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

struct Region {
  Region *outer;
  Handlers handlers;  // in force inside it
  Label *handler;
  Region *finally;     // the innermost with a `finally`, which may be this one
  Vec(Label *) exits;  // where the jumps that its `finally` holds up are going
};

void start_line(Lowering *lowering, LineKind kind, const Node *origin) {
  Machine *machine = lowering->machine;
  Listing *listing = &machine->listing;
  vec_push(lowering->arena, &listing->lines,
           (Line){kind, origin->start, .first = listing->pieces.count});
}

void end_line(Lowering *lowering) {
  Listing *listing = &lowering->machine->listing;
  vec_last(&listing->lines).count = listing->pieces.count - vec_last(&listing->lines).first;
}

void emit(Lowering *lowering, LineKind kind, const Node *origin, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start_line(lowering, kind, origin);
  vprint(lowering, origin, format, &arguments);
  end_line(lowering);
  va_end(arguments);
}

static void emit_trivia(Lowering *lowering, uint32_t start, uint32_t end, bool may_trail) {
  Slice source = lowering->source;
  uint32_t first = start;
  while (first < end && slice_at(source, first) <= ' ') first++;
  while (first < end && slice_at(source, end - 1) <= ' ') end--;
  if (first == end) return;
  bool trails = may_trail && !has_line_break(source, start, first);
  uint32_t stop = trails && slice_has_at(source, first, "//") ? line_end(source, first) : end;
  Margin margin = lowering->margin;
  lowering->margin.strip = source_indent(lowering, first).length;
  start_line(lowering, trails ? LINE_TRAILING_COMMENT : LINE_COMMENT, &(Node){.start = first});
  print_source(lowering, first, stop < end ? stop : end);
  end_line(lowering);
  lowering->margin = margin;
  if (stop < end) emit_trivia(lowering, stop, end, false);
}

void emit_comments(Lowering *lowering, uint32_t start, uint32_t end) {
  if (start >= end || !memchr(lowering->source.data + start, '/', end - start)) return;
  Slice text = slice_range(lowering->source, 0, end);
  for (uint32_t at = start; at < end; at++) {
    uint32_t token = skip_trivia(text, at);
    emit_trivia(lowering, at, token, at == start && slice_at(text, start - 1) == ';');
    at = token;
  }
}

void emit_own_comments(Lowering *lowering, const Node *node) {
  uint32_t at = node->start;
  node_each_child (child, node) {
    emit_comments(lowering, at, child->start);
    at = child->end;
  }
  emit_comments(lowering, at, node->end);
}

Label *new_label(Lowering *lowering) {
  Label *label = arena_new(lowering->arena, Label, 1);
  label->handlers = lowering->machine->region->handlers;
  return label;
}

void place_label(Lowering *lowering, const Node *origin, Label *label) {
  emit(lowering, LINE_LABEL, origin, "");
  vec_last(&lowering->machine->listing.lines).label = label;
}

void start_listing(Lowering *lowering) {
  Machine *machine = lowering->machine;
  machine->region = arena_new(lowering->arena, Region, 1);
  place_label(lowering, machine->function, new_label(lowering));
}

// Returns the first stop on the way to `label`, and in `reason` what to tell it, as in a Line.
static Label *route(Lowering *lowering, Label *label, uint32_t *reason) {
  Region *region = lowering->machine->region, *finally = region->finally;
  *reason = 0;
  if (region->handlers.on_return == label->handlers.on_return) return label;
  uint32_t exit = 0;
  while (exit < finally->exits.count && finally->exits.items[exit] != label) exit++;
  if (exit == finally->exits.count) vec_push(lowering->arena, &finally->exits, label);
  *reason = exit + 2;
  return finally->handler;
}

static void aim_last_line(Lowering *lowering, Label *label) {
  Line *line = &vec_last(&lowering->machine->listing.lines);
  line->label = route(lowering, label, &line->reason);
}

void emit_jump(Lowering *lowering, const Node *origin, Label *label) {
  emit(lowering, LINE_JUMP, origin, "");
  aim_last_line(lowering, label);
}

void emit_branch(Lowering *lowering, const Node *origin, Label *label, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start_line(lowering, LINE_BRANCH, origin);
  vprint(lowering, origin, format, &arguments);
  end_line(lowering);
  aim_last_line(lowering, label);
  va_end(arguments);
}

void emit_suspension(Lowering *lowering, Node *yield) {
  Node *operand = yield->child[0];
  if (yield->flags & FLAG_DELEGATE) {
    emit(lowering, LINE_SUSPEND, yield, "%h(%n)", HELPER_YIELD_ALL, operand);
  } else {
    emit(lowering, LINE_SUSPEND, yield, operand ? "%n" : "", operand);
  }
  Label *resumed = new_label(lowering);
  aim_last_line(lowering, resumed);
  place_label(lowering, yield, resumed);
}

Label *jump_label(const Node *jump) {
  const Note *target = ((const Note *)jump->data)->target->data;
  return jump->kind == NODE_BREAK ? target->on_break : target->on_continue;
}

void print_jump(Lowering *lowering, Node *jump) {
  uint32_t reason;
  Label *label = route(lowering, jump_label(jump), &reason);
  bool alone = jump->parent->kind != NODE_BLOCK && jump->parent->kind != NODE_CASE;
  if (alone) print(lowering, jump, "{ ");
  if (reason) print(lowering, jump, "@sent = %d; ", reason - 1);
  separate_words(lowering, jump->start);
  print(lowering, jump,
        alone ? "@state = %l; continue @states; }" : "@state = %l; continue @states;", label);
}

static void open_region(Lowering *lowering, const Node *origin, bool has_finally) {
  Machine *machine = lowering->machine;
  Region *outer = machine->region, *region = arena_new(lowering->arena, Region, 1);
  *region = (Region){outer, outer->handlers, new_label(lowering), outer->finally, .exits = {0}};
  region->handlers.on_throw = region->handler;
  if (has_finally) {
    region->handlers.on_return = region->handler;
    region->finally = region;
  }
  region->handler->used = region->handler->sets_on_throw = true;
  region->handler->sets_on_return = has_finally;
  machine->region = region;
  place_label(lowering, origin, new_label(lowering));
}

void open_catch(Lowering *lowering, const Node *origin) {
  open_region(lowering, origin, false);
}

void open_finally(Lowering *lowering, const Node *origin) {
  open_region(lowering, origin, true);
}

void start_catch(Lowering *lowering, const Node *origin) {
  Region *region = lowering->machine->region;
  lowering->machine->region = region->outer;
  place_label(lowering, origin, region->handler);
}

static void enter_finally(Lowering *lowering, const Node *origin) {
  Machine *machine = lowering->machine;
  emit(lowering, LINE_JUMP, origin, "");
  vec_last(&machine->listing.lines).label = machine->region->handler;
  vec_last(&machine->listing.lines).reason = 1;
}

Region *start_finally(Lowering *lowering, const Node *origin) {
  Region *region = lowering->machine->region;
  enter_finally(lowering, origin);
  start_catch(lowering, origin);
  return region;
}

void end_finally(Lowering *lowering, const Node *origin, Region *region, const char *reason) {
  for (uint32_t i = 0; i < region->exits.count; i++) {
    emit_branch(lowering, origin, region->exits.items[i], "%s === %d", reason, i + 1);
  }
  emit(lowering, LINE_CODE, origin, "if (%s) return %h(%s);", reason, HELPER_COMPLETE, reason);
}

void close_iterator(Lowering *lowering, const Node *origin, const char *iterator) {
  Region *region = start_finally(lowering, origin);
  emit(lowering, LINE_CODE, origin, "%s.close(@sent);", iterator);
  end_finally(lowering, origin, region, lowering->sent);
}
