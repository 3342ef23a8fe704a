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

static bool is_silent(const Line *line) {
  return line->kind == LINE_COMMENT || line->kind == LINE_TRAILING_COMMENT ||
         line->kind == LINE_DROPPED;
}

static void merge(Label *label, Label *into) {
  into = label_resolve(into);
  if (into == label) return;
  label->same_as = into;
  into->sets_on_throw |= label->sets_on_throw;
  into->sets_on_return |= label->sets_on_return;
  into->used |= label->used;
}

// A label that only leads to another one stands for that one. The first stays, as the entry.
static void merge_empty_states(Listing *listing) {
  const Line *next = NULL;
  for (uint32_t i = listing->lines.count; i-- > 0;) {
    Line *line = &listing->lines.items[i];
    if (is_silent(line)) continue;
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
  while (next < end && is_silent(next)) next++;
  return next < end && next->kind == LINE_LABEL && next->label == jump->label;
}

static void use_labels_in_text(Listing *listing, const Line *line) {
  for (uint32_t i = line->first; i < line->first + line->count; i++) {
    Label *label = piece_label(&listing->pieces.items[i]);
    if (label) label_resolve(label)->used = listing->jumps = listing->jumps_from_copies = true;
  }
}

// Returns whether the line after `line` can be reached from it.
static bool follow(Listing *listing, Line *line, bool reached) {
  switch (line->kind) {
    case LINE_CODE: use_labels_in_text(listing, line); return reached;
    case LINE_LABEL: return reached || line->label->used;
    case LINE_SUSPEND: line->label->used = true; return false;
    case LINE_EXIT: return false;
    case LINE_JUMP:
      if (!reached) line->kind = LINE_DROPPED;
      if (!reached || falls_into(listing, line)) {
        line->label = NULL;
        return reached;
      }
      break;
    case LINE_BRANCH: break;
    default: return reached;
  }
  if (!line->label->ends_function) line->label->used = listing->jumps = true;
  return reached && line->kind == LINE_BRANCH;
}

void listing_finish(Listing *listing) {
  merge_empty_states(listing);
  Line *entry = &listing->lines.items[0];
  label_resolve(entry->label)->used = true;
  if (entry->label->same_as) entry->kind = LINE_DROPPED;
  bool reached = true;
  vec_each (line, &listing->lines) {
    line->label = label_resolve(line->label);
    reached = follow(listing, line, reached);
  }
  vec_each (line, &listing->lines) {
    if (line->kind == LINE_LABEL && line->label->used) line->label->state = ++listing->state_count;
  }
}
