// The generator form: async functions become generator functions, edited in place so that lines
// and comments stay where they were.
#ifndef UNWAIT_LOWER_GENERATOR_GENERATOR_H
#define UNWAIT_LOWER_GENERATOR_GENERATOR_H

#include "lower/helper_use.h"
#include "print/edits.h"

typedef struct {
  Pieces pieces;   // none if there was nothing to change
  Offsets bodies;  // in the output, the `(` of each generator function that we made
  bool is_module, has_top_level_await;
} GeneratorForm;

// Parses and rewrites the unit's source. Sets up `helpers` if there is anything to rewrite.
GeneratorForm lower_to_generators(Unit *unit, HelperUse *helpers);

#endif
