// Top-level `await` that is not lowered, and so is the engine's to run.
#ifndef UNWAIT_RUNTIME_TOP_LEVEL_AWAIT_H
#define UNWAIT_RUNTIME_TOP_LEVEL_AWAIT_H

#include "runtime.h"

// Call while the global `Promise` is still the engine's.
void top_level_await_install(Runtime *rt);

#endif
