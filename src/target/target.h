// What the engines that the output is for cannot run.
#ifndef UNWAIT_TARGET_TARGET_H
#define UNWAIT_TARGET_TARGET_H

#include "base/unit.h"

// Fills `unit->lacking` from the options: what the target lacks, and what cannot stay once that is
// lowered. Reports a target that is not known, and then returns false.
bool accept_target(Unit *unit);

// Only what some engine of the target lacks. Nothing, if there is no target.
FeatureSet lacking_in_engines(Unit *unit);

static inline bool target_lacks(const Unit *unit, Feature feature) {
  return unit->lacking >> feature & 1;
}

// Whether anything is lowered that the skimmer does not look for.
static inline bool lowers_more_than_async(const Unit *unit) {
  return unit->lacking & ~(ASYNC_FEATURES | FEATURE(GENERATORS));
}

// Whether async functions become state machines, not generators.
static inline bool lowers_to_machines(const Unit *unit) {
  return unit->options->form == UNWAIT_FORM_STATE_MACHINE || target_lacks(unit, FEATURE_GENERATORS);
}

#endif
