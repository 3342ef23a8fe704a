// One text being compiled, and what was found wrong with it.
#ifndef UNWAIT_BASE_UNIT_H
#define UNWAIT_BASE_UNIT_H

#include "base/slice.h"
#include "target/features.h"
#include "unwait.h"

// Source text that is no part of the output: TypeScript's types. Its line breaks are kept.
typedef struct {
  uint32_t start, end;
  const char *replacement;  // stands first in its place, as `;` does between statements; or NULL
  bool takes_lines;         // its line breaks go too
} Erasure;

typedef Vec(Erasure) Erasures;

typedef enum {
  LANGUAGE_JAVASCRIPT,
  LANGUAGE_TYPESCRIPT,
  LANGUAGE_TSX,           // TypeScript with JSX, and so without `<T>a`
  LANGUAGE_DECLARATIONS,  // a .d.ts file, which has no code and is not read
} Language;

typedef struct {
  Arena *arena;
  Slice source;
  const UnwaitOptions *options;
  UnwaitSourceType source_type;       // the option, settled by the file name where that tells
  Language language;                  // by the file name
  FeatureSet lacking;                 // what must be lowered; see target/target.h
  Vec(UnwaitDiagnostic) diagnostics;  // only severity, range, message and help are filled in
  bool failed;                        // an error was reported
  size_t bytes_parsed;
  Arena *trees;     // for nodes alone, so that they can be freed between passes; NULL for `arena`
  Erasures erased;  // filled by the parser: in ascending order, none empty, none overlapping
  struct Listings *listings;  // where the state machines leave theirs for `inspect`, or NULL
  struct TypeScriptFacts *typescript;  // filled by the parser, for a TypeScript file
  const struct Positions *origins;     // if the source was TypeScript: the way back; else NULL
  const Offsets *pragmas;  // all the source's pragma comments, once something has scanned it whole
  struct FoundSpans *spans;               // kept by spans_of()
  struct FoundMapComments *map_comments;  // kept by find_map_comments()
} Unit;

static inline bool is_typescript(const Unit *unit) {
  return unit->language >= LANGUAGE_TYPESCRIPT;
}

static inline bool wants_positions(const Unit *unit) {
  return unit->options->positions || unit->options->source_map;
}

static inline bool lowers_plain_generators(const Unit *unit) {
  return unit->lacking & FEATURE(GENERATORS);
}

// Reports a fault in [start, end). `help` says how to mend it, or is NULL. The pass goes on.
void unit_error(Unit *unit, uint32_t start, uint32_t end, const char *help, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

void unit_warning(Unit *unit, uint32_t start, uint32_t end, const char *help, const char *message);

#endif
