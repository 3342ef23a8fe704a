#include "lower/machine/listing.h"

Label *label_resolve(Label *label) {
  Label *root = label;
  while (root && root->same_as) root = root->same_as;
  while (label != root) {
    Label *next = label->same_as;
    label->same_as = root;
    label = next;
  }
  return root;
}

static void arrive(Label *label, Handlers from) {
  label->sets_on_throw |= from.on_throw != label->handlers.on_throw;
  label->sets_on_return |= from.on_return != label->handlers.on_return;
}

static void merge(Label *label, Label *into) {
  into = label_resolve(into);
  if (into == label) return;
  label->same_as = into;
  if (!label->used) return;  // so far, only handlers are
  arrive(into, label->handlers);
  into->sets_on_throw |= label->sets_on_throw;
  into->sets_on_return |= label->sets_on_return;
  into->used = true;
}

// A label that only leads to another one stands for that one. The first stays, as the entry.
static void merge_empty_states(Listing *listing) {
  const Line *next = NULL;
  for (uint32_t i = listing->lines.count; i-- > 0;) {
    Line *line = &listing->lines.items[i];
    if (line_is_silent(line)) continue;
    if (line->kind == LINE_LABEL && !next) line->label->ends_function = true;
    if (line->kind == LINE_LABEL && next) {
      bool forwards = next->kind == LINE_JUMP && !next->reason && i > 0;
      if (next->kind == LINE_LABEL || forwards) merge(line->label, next->label);
      if (line->label->same_as && i > 0) line->kind = LINE_DROPPED;
      if (line->label->same_as) continue;
    }
    next = line;
  }
}

static bool falls_into(const Listing *listing, const Line *jump) {
  const Line *next = jump + 1, *end = listing->lines.items + listing->lines.count;
  while (next < end && line_is_silent(next)) next++;
  return next < end && next->kind == LINE_LABEL && next->label == jump->label;
}

// What holds between two lines.
typedef struct {
  Listing *listing;
  bool reached;
  Handlers handlers;
} Flow;

static void use_label(const Flow *flow, Label *label) {
  label->used = true;
  if (flow->reached) arrive(label, flow->handlers);
}

static void use_labels_in_text(const Flow *flow, const Line *line) {
  Listing *listing = flow->listing;
  for (uint32_t i = line->first; i < line->first + line->count; i++) {
    Label *label = piece_label(&listing->pieces.items[i]);
    if (!label) continue;
    use_label(flow, label_resolve(label));
    listing->jumps = listing->jumps_from_copies = true;
  }
}

static void follow_jump(Flow *flow, Line *line) {
  if (line->kind == LINE_JUMP && (!flow->reached || falls_into(flow->listing, line))) {
    if (!flow->reached || !line->reason) line->kind = LINE_DROPPED;
    line->label = NULL;
    return;
  }
  if (!line->label->ends_function) {
    use_label(flow, line->label);
    flow->listing->jumps = true;
  }
  flow->reached &= line->kind == LINE_BRANCH;
}

static void follow(Flow *flow, Line *line) {
  switch (line->kind) {
    case LINE_CODE: use_labels_in_text(flow, line); break;
    case LINE_LABEL:
      if (flow->reached) arrive(line->label, flow->handlers);
      flow->reached |= line->label->used;
      flow->handlers = line->label->handlers;
      break;
    case LINE_SUSPEND:
      use_label(flow, line->label);
      line->label->origin = line->origin;
      flow->reached = false;
      break;
    case LINE_EXIT:
      use_labels_in_text(flow, line);
      flow->reached = false;
      break;
    case LINE_JUMP:
    case LINE_BRANCH: follow_jump(flow, line); break;
    default: break;
  }
}

static Held held_by_either(Held a, Held b) {
  return (Held){a.temporaries > b.temporaries ? a.temporaries : b.temporaries, a.errors | b.errors};
}

// Returns whether that is news to `label`, which may be NULL.
static bool carry_to(Label *label, Held held) {
  if (!label) return false;
  label = label_resolve(label);
  Held before = label->held;
  label->held = held_by_either(before, held);
  return label->held.temporaries != before.temporaries || label->held.errors != before.errors;
}

// Follows what is held through the lines once. Returns whether a label has learnt something.
static bool carry_held(Listing *listing) {
  bool learnt = false;
  Held held = {0};
  Handlers handlers = {0};
  vec_each (line, &listing->lines) {
    if (line_is_silent(line)) continue;
    if (line->kind == LINE_LABEL) {
      held = held_by_either(held, line->label->held);
      handlers = line->label->handlers;
      continue;
    }
    held = held_by_either(held, line->holds);
    learnt |= carry_to(handlers.on_throw, held);
    learnt |= carry_to(handlers.on_return, held);
    if (line->kind == LINE_SUSPEND) {
      line->releases = (Held){held.temporaries, held.errors & ~line->holds.errors};
      held = line->holds;
    }
    learnt |= carry_to(line->label, held);
    for (uint32_t i = 0; listing->jumps_from_copies && i < line->count; i++) {
      learnt |= carry_to(piece_label(&listing->pieces.items[line->first + i]), held);
    }
    if (line_leaves(line)) held = (Held){0};
  }
  return learnt;
}

// The end of a `try` only tells its `finally` why it runs, which cannot throw. That state sets both
// handlers anew, so none need be set on the way.
static void drop_unused_handlers(Listing *listing) {
  const Line *next = NULL, *after = NULL;
  for (uint32_t i = listing->lines.count; i-- > 0;) {
    const Line *line = &listing->lines.items[i];
    if (line_is_silent(line)) continue;
    if (line->kind == LINE_LABEL && after && next->kind == LINE_JUMP && !next->label &&
        after->kind == LINE_LABEL && after->label->sets_on_throw && after->label->sets_on_return &&
        !after->label->ends_function)
      line->label->sets_on_throw = line->label->sets_on_return = false;
    after = next;
    next = line;
  }
}

void settle_places(const Pieces *output) {
  uint32_t offset = 0;
  vec_each (piece, output) {
    Tag *tag = piece_tag(piece);
    if (tag && tag->kind == TAG_PLACE) ((PlaceTag *)tag)->offset = offset;
    offset += piece->text.length;
  }
}

void listing_finish(Listing *listing) {
  merge_empty_states(listing);
  Line *entry = &listing->lines.items[0];
  label_resolve(entry->label)->used = true;
  if (entry->label->same_as) entry->kind = LINE_DROPPED;
  Flow flow = {listing, .reached = true};
  vec_each (line, &listing->lines) {
    line->label = label_resolve(line->label);
    follow(&flow, line);
  }
  vec_each (line, &listing->lines) {
    if (line->kind == LINE_LABEL && line->label->used) line->label->state = ++listing->state_count;
  }
  drop_unused_handlers(listing);
  while (carry_held(listing)) continue;
}
