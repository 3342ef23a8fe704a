// Tracks rejected promises that have no handler, and tells the host of them.
#ifndef UNWAIT_RUNTIME_REJECTIONS_H
#define UNWAIT_RUNTIME_REJECTIONS_H

#include "runtime.h"

void rejections_install(Runtime *rt);
void rejections_free(Runtime *rt);

void rejections_note_unhandled(Runtime *rt, JSValueConst promise);
// For a promise that was reported as unhandled.
void rejections_note_handled(Runtime *rt, JSValueConst promise);

// Call when the microtask queue is empty. True if a listener may have queued more.
bool rejections_process(Runtime *rt);

#endif
