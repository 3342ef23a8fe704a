// Writes the pattern that matches a set.
#ifndef UNWAIT_REGEXP_SPELL_H
#define UNWAIT_REGEXP_SPELL_H

#include "regexp/parse.h"

#define ANY_HIGH "[\\uD800-\\uDBFF]"
#define ANY_LOW "[\\uDC00-\\uDFFF]"

// What is known of the place in the subject at which a term is tried. Without the flag `u`, a
// search also starts between the halves of a pair, and only lookbehind could tell the second half
// from a lone surrogate.
typedef enum {
  PLACE_BETWEEN_CHARACTERS,
  PLACE_SEARCH_START,  // perhaps inside a pair; then the same path has failed at the pair's start
  PLACE_UNKNOWN,       // perhaps inside a pair
} Place;

typedef struct {
  Arena *arena;
  Mode source_mode;   // of the term
  bool splits_pairs;  // the term had UNICODE, and the output has not
  bool can_look_behind, is_in_lookbehind;
  Place place;
  Slice basic_spelling;  // matches the set's part below U+10000, or is empty
} Speller;

// The pattern takes a quantifier as a whole if `is_repeated`, and can always stand in a sequence.
const char *spell_set(const Speller *speller, CharSet set, bool is_repeated);

#endif
