// The state of the generator form's one walk, and the small edits that all its rules share.
//
// The tree may be hollow, and the output must not depend on that. So a rule decides from the nodes
// that the skimmer always keeps, or from the source text.
#ifndef UNWAIT_LOWER_GENERATOR_REWRITER_H
#define UNWAIT_LOWER_GENERATOR_REWRITER_H

#include "bind/functions.h"
#include "lower/helper_use.h"
#include "print/edits.h"
#include "syntax/lexical.h"

// A function body, the program or a part (see parts.h), where temporaries and helpers can be
// declared.
typedef struct Body {
  struct Body *outer;
  Text temporaries;
  bool has_helpers;
  Node *part;           // or NULL
  bool is_turn;         // the part is one that a loop repeats
  uint32_t first_edit;  // of the part
} Body;

typedef struct {
  Unit *unit;
  Slice source;
  HelperUse *helpers;
  ProgramFacts facts;
  Function *function;  // whose code the walk is in
  Body *body;
  bool wraps_top_level;
  bool has_resources;  // a `using` has been lowered
  unsigned name_count;
  Edits edits;
} Rewriter;

// Makes a new Body the current one.
Body *open_body(Rewriter *rewriter);

// Ends the current Body, and returns the declarations of its temporaries and helpers, or "".
const char *close_body(Rewriter *rewriter);

// Joins its string arguments.
#define join(rewriter, ...) join_texts(rewriter, (const char *[]){__VA_ARGS__, NULL})
const char *join_texts(Rewriter *rewriter, const char *const *texts);

// These take the new text as any number of strings.
#define replace(rewriter, start, end, ...) \
  replace_with(rewriter, start, end, (const char *[]){__VA_ARGS__, NULL})
#define insert(rewriter, offset, ...) replace(rewriter, offset, offset, __VA_ARGS__)
void replace_with(Rewriter *rewriter, uint32_t start, uint32_t end, const char *const *texts);

// These make an edit as if that had been done when there were `count` edits.
void backdate_last_edit(Rewriter *rewriter, uint32_t count);
void insert_earlier(Rewriter *rewriter, uint32_t count, uint32_t offset, const char *text);

// For the kinds of edit that have no text.
void add_edit(Rewriter *rewriter, EditKind kind, uint32_t offset);

// Removes the token [start, end) and the spaces after it.
void remove_token(Rewriter *rewriter, uint32_t start, uint32_t end);

// Whether the last edit made was an insertion at `offset`, or a replacement that ends there.
bool just_edited(const Rewriter *rewriter, uint32_t offset);

// The source of `node`, to be repeated elsewhere.
const char *source_of(Rewriter *rewriter, const Node *node);

static inline const char *helper(Rewriter *rewriter, Helper which) {
  return helper_name(rewriter->helpers, which);
}

// `stem` with our prefix.
static inline const char *own_name(Rewriter *rewriter, const char *stem) {
  return join(rewriter, rewriter->helpers->prefix, stem);
}

// `stem` with our prefix and a number that no other name in the file has.
const char *fresh_name(Rewriter *rewriter, const char *stem);

// Whether the code being walked calls the runtime's helpers.
static inline bool targets_runtime(const Rewriter *rewriter) {
  return rewriter->unit->options->helpers == UNWAIT_HELPERS_NATIVE &&
         rewriter->helpers->scope == &rewriter->helpers->file;
}

// `node` is about to become a call, which `new` would take apart: `new this.A()`.
void open_call(Rewriter *rewriter, const Node *node);
void close_call(Rewriter *rewriter, const Node *node);

// Where the first statement of a block or the program may be inserted: after the directives. The
// text must start with `*separator`.
uint32_t scope_start(const Rewriter *rewriter, const Node *scope, const char **separator);

void insert_statements(Rewriter *rewriter, uint32_t offset, const char *separator,
                       const char *statements);

#endif
