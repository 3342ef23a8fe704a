// The finding about async functions that nothing is left to resume.
#ifndef UNWAIT_RUNTIME_DEADLOCKS_H
#define UNWAIT_RUNTIME_DEADLOCKS_H

#include "runtime.h"

// Call when the loop has run dry.
void deadlocks_report(Runtime *rt);

#endif
