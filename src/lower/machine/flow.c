// Adding lines to the listing: labels, jumps, suspensions, and the regions that handlers protect.
//
// before:  try { a(); } finally { b(); }
// after:           m.onThrow = m.onReturn = 2; a(); sent = 0;
//          case 2: m.onThrow = m.onReturn = 0; b(); if (sent) return complete(sent);
// A `finally` is sent why it runs: 0, the number of a jump, or a record of a throw or return.
#include "lower/machine/splitting.h"
#include "syntax/lexical.h"

struct Region {
  Region *outer;
  Handlers handlers;  // in force inside it
  Label *handler;
  Region *finally;     // the innermost with a `finally`, which may be this one
  Vec(Label *) exits;  // where the jumps that its `finally` holds up are going
};

void start_line(Machine *machine, LineKind kind, const Node *origin) {
  Listing *listing = &machine->listing;
  Arena *arena = machine->printer->arena;
  // Part of no line: it keeps the printer from joining two.
  vec_push(arena, &listing->pieces, (Piece){slice_of("\n"), origin->start, false});
  vec_push(arena, &listing->lines,
           (Line){kind, origin->start, .first = listing->pieces.count,
                  .holds.temporaries = machine->temporaries});
}

void end_line(Machine *machine) {
  Listing *listing = &machine->listing;
  vec_last(&listing->lines).count = listing->pieces.count - vec_last(&listing->lines).first;
}

void emit_line(Machine *machine, LineKind kind, const Node *origin, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start_line(machine, kind, origin);
  vprint(machine->printer, origin, format, &arguments);
  end_line(machine);
  va_end(arguments);
}

static void emit_trivia(Machine *machine, uint32_t start, uint32_t end, bool may_trail) {
  Slice source = machine->printer->source;
  uint32_t first = start;
  while (first < end && slice_at(source, first) <= ' ') first++;
  while (first < end && slice_at(source, end - 1) <= ' ') end--;
  if (first == end) return;
  bool trails = may_trail && !has_line_break(source, start, first);
  uint32_t stop = trails && slice_has_at(source, first, "//") ? line_end(source, first) : end;
  Margin margin = machine->printer->margin;
  machine->printer->margin.strip = source_indent(machine->printer, first).length;
  start_line(machine, trails ? LINE_TRAILING_COMMENT : LINE_COMMENT, &(Node){.start = first});
  print_source(machine->printer, first, stop < end ? stop : end);
  end_line(machine);
  machine->printer->margin = margin;
  if (stop < end) emit_trivia(machine, stop, end, false);
}

void emit_comments(Machine *machine, uint32_t start, uint32_t end) {
  if (start >= end || !memchr(machine->printer->source.data + start, '/', end - start)) return;
  Slice text = slice_range(machine->printer->source, 0, end);
  for (uint32_t at = start; at < end; at++) {
    uint32_t token = skip_trivia(text, at);
    emit_trivia(machine, at, token, at == start && slice_at(text, start - 1) == ';');
    at = token;
  }
}

void emit_own_comments(Machine *machine, const Node *node) {
  uint32_t at = node->start;
  node_each_child (child, node) {
    emit_comments(machine, at, child->start);
    at = child->end;
  }
  emit_comments(machine, at, node->end);
}

Label *new_label(Machine *machine) {
  Label *label = arena_new(machine->printer->arena, Label, 1);
  label->tag.kind = TAG_LABEL;
  label->handlers = machine->region->handlers;
  return label;
}

void place_label(Machine *machine, const Node *origin, Label *label) {
  emit_line(machine, LINE_LABEL, origin, "");
  vec_last(&machine->listing.lines).label = label;
  label->origin = origin->start;
}

void start_listing(Machine *machine) {
  machine->listing.function = machine->tag->function;
  machine->region = arena_new(machine->printer->arena, Region, 1);
  place_label(machine, machine->body, new_label(machine));
}

// Returns the first stop on the way to `label`, and in `reason` what to tell it, as in a Line.
static Label *route(Machine *machine, Label *label, uint32_t *reason) {
  Region *region = machine->region, *finally = region->finally;
  *reason = 0;
  if (region->handlers.on_return == label->handlers.on_return) return label;
  uint32_t exit = 0;
  while (exit < finally->exits.count && finally->exits.items[exit] != label) exit++;
  if (exit == finally->exits.count) vec_push(machine->printer->arena, &finally->exits, label);
  *reason = exit + 2;
  return finally->handler;
}

static void aim_last_line(Machine *machine, Label *label) {
  Line *line = &vec_last(&machine->listing.lines);
  line->label = route(machine, label, &line->reason);
}

void emit_jump(Machine *machine, const Node *origin, Label *label) {
  emit_line(machine, LINE_JUMP, origin, "");
  aim_last_line(machine, label);
}

void emit_branch(Machine *machine, const Node *origin, Label *label, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start_line(machine, LINE_BRANCH, origin);
  vprint(machine->printer, origin, format, &arguments);
  end_line(machine);
  aim_last_line(machine, label);
  va_end(arguments);
}

void emit_suspension(Machine *machine, Node *yield, uint32_t kept) {
  Node *operand = yield->child[0];
  machine->has_more_yields = machine->first_yield;
  if (!machine->first_yield) machine->first_yield = yield;
  if (yield->flags & FLAG_DELEGATE) {
    emit_line(machine, LINE_SUSPEND, yield, "%h(%e, @m)", HELPER_YIELD_ALL, operand);
  } else {
    emit_line(machine, LINE_SUSPEND, yield, operand ? "%e" : "", operand);
  }
  Line *line = &vec_last(&machine->listing.lines);
  line->reads_last = machine->temporaries > kept;
  line->holds.temporaries = machine->temporaries = kept;
  for (const CaughtError *error = machine->caught; error; error = error->outer) {
    if (error->needed_until > finish_order(yield)) line->holds.errors |= error->bit;
    line->reads_last |= error->needed_until == finish_order(yield);
  }
  Label *resumed = new_label(machine);
  aim_last_line(machine, resumed);
  place_label(machine, yield, resumed);
}

Label *jump_label(const Node *jump) {
  const JumpLabels *target = ((const Node *)jump->data)->data;
  return jump->kind == NODE_BREAK ? target->on_break : target->on_continue;
}

Precedence print_jump_to_state(Printer *printer, Node *jump) {
  uint32_t reason;
  Label *label = route(((MachinePass *)printer)->machine, jump_label(jump), &reason);
  bool alone = jump->parent->kind != NODE_BLOCK && jump->parent->kind != NODE_CASE;
  if (alone) print(printer, jump, "{ ");
  if (reason) print(printer, jump, "@sent = %d; ", reason - 1);
  print(printer, jump, "@state = %t; continue @states;%s", label, alone ? " }" : "");
  return BINDS_TIGHT;
}

static void open_region(Machine *machine, const Node *origin, bool has_finally) {
  Region *outer = machine->region, *region = arena_new(machine->printer->arena, Region, 1);
  *region = (Region){outer, outer->handlers, new_label(machine), outer->finally, .exits = {0}};
  region->handlers.on_throw = region->handler;
  if (has_finally) {
    region->handlers.on_return = region->handler;
    region->finally = region;
  }
  // The driver clears `onThrow` before it enters a handler.
  region->handler->sets_on_throw = outer->handlers.on_throw != NULL;
  region->handler->used = machine->listing.has_handlers = true;
  region->handler->sets_on_return = has_finally;
  machine->region = region;
  place_label(machine, origin, new_label(machine));
}

void open_catch(Machine *machine, const Node *origin) {
  open_region(machine, origin, false);
}

void open_finally(Machine *machine, const Node *origin) {
  open_region(machine, origin, true);
}

void start_catch(Machine *machine, const Node *origin) {
  Region *region = machine->region;
  machine->region = region->outer;
  place_label(machine, origin, region->handler);
}

static void enter_finally(Machine *machine, const Node *origin) {
  emit_line(machine, LINE_JUMP, origin, "");
  vec_last(&machine->listing.lines).label = machine->region->handler;
  vec_last(&machine->listing.lines).reason = 1;
}

Region *start_finally(Machine *machine, const Node *origin) {
  Region *region = machine->region;
  enter_finally(machine, origin);
  start_catch(machine, origin);
  return region;
}

void end_finally(Machine *machine, const Node *origin, Region *region, const char *reason) {
  if (vec_last(&machine->listing.lines).kind == LINE_EXIT) return;
  for (uint32_t i = 0; i < region->exits.count; i++) {
    emit_branch(machine, origin, region->exits.items[i], "%s === %d", reason, i + 1);
  }
  emit_line(machine, LINE_CODE, origin, "if (%s) return %h(%s);", reason, HELPER_COMPLETE, reason);
}
