// A machine's body as a flat list of lines, and the states that they fall into.
#ifndef UNWAIT_LOWER_MACHINE_LISTING_H
#define UNWAIT_LOWER_MACHINE_LISTING_H

#include "lower/machine/machine.h"

typedef struct Label Label;

// A bit for each of a listing's `errors`.
typedef uint64_t ErrorSet;
enum { MAX_ERRORS = 64 };

// The variables of ours that may hold a value of the program's.
typedef struct {
  uint32_t temporaries;  // the first so many
  ErrorSet errors;
} Held;

// The states that a throw and a return must visit; NULL where they leave the function.
typedef struct {
  Label *on_throw, *on_return;
} Handlers;

// A place that control can be sent to. Handlers are set on arrival, never on leaving, so that a
// jump stays right when a `finally` in copied code overrides it.
struct Label {
  Tag tag;  // it stands in text for the number of its state, which is not known until the end
  uint32_t origin;  // the source offset that it stands for
  Handlers handlers;
  bool sets_on_throw, sets_on_return;  // some way here comes with other handlers
  bool used;                           // reached other than by falling into it
  bool ends_function;                  // only the final `return` follows
  Label *same_as;                      // the label that it was merged into, or NULL
  uint32_t state;                      // from 1; 0 if it starts no state
  Held held;                           // on some way here
};

typedef enum {
  LINE_CODE,              // statements, which may jump through the labels in their text
  LINE_EXIT,              // likewise, but their end is never reached
  LINE_COMMENT,           //
  LINE_TRAILING_COMMENT,  // belongs at the end of the line before
  LINE_LABEL,             //
  LINE_JUMP,              // to the label; it has no text
  LINE_BRANCH,            // likewise, if the condition in the text holds
  LINE_SUSPEND,           // yields the value of the text, if any, and resumes at the label
  LINE_DROPPED,           // found needless
} LineKind;

// A place in the finished output, for `unwait inspect`.
typedef struct {
  Tag tag;
  uint32_t offset;
} PlaceTag;

typedef struct {
  LineKind kind;
  uint32_t origin;        // the source offset that it stands for
  uint32_t first, count;  // its text, in the listing's pieces
  Label *label;
  uint32_t reason;  // for a jump or branch into a `finally`: 1 + the number that it sends; or 0
  Held holds;       // what it may write; for a suspension, what is needed after it
  Held releases;  // a suspension clears these errors, and these temporaries but for those it holds
  bool reads_last;    // its text may read what it clears
  PlaceTag *printed;  // its start and end, if the unit has `listings`
} Line;

static inline bool line_is_silent(const Line *line) {
  return line->kind == LINE_COMMENT || line->kind == LINE_TRAILING_COMMENT ||
         line->kind == LINE_DROPPED;
}

// Whether control never falls from `line` into the next.
static inline bool line_leaves(const Line *line) {
  return line->kind == LINE_EXIT || line->kind == LINE_SUSPEND ||
         (line->kind == LINE_JUMP && line->label);
}

typedef struct {
  const Node *function;  // as in its BodyTag
  Vec(Line) lines;       // starts with a label
  Pieces pieces;
  Vec(Slice) errors;  // the parameters of `catch` clauses that may be cleared
  uint32_t state_count;
  bool has_handlers;
  bool jumps;              // some state goes on with another that is not the next
  bool jumps_from_copies;  // some line's text holds a label
} Listing;

typedef struct Listings {
  Vec(Listing) all;
} Listings;

// The label that `piece` stands for, or NULL.
static inline Label *piece_label(const Piece *piece) {
  Tag *tag = piece_tag(piece);
  return tag && tag->kind == TAG_LABEL ? (Label *)tag : NULL;
}

// Fills in the PlaceTags of the finished output.
void settle_places(const Pieces *output);

// Like unwait_lower(). The listings last as long as the result.
UnwaitResult *lower_with_listings(const char *source, size_t length, const UnwaitOptions *options,
                                  Listings *listings);

// The label that stands for `label` once empty states are merged. Accepts NULL.
Label *label_resolve(Label *label);

// Merges empty states, drops needless jumps, numbers the states in source order, and finds what
// each suspension can let go of.
void listing_finish(Listing *listing);

#endif
