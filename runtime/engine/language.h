// The globals of the language itself that the engine lacks, or that must lower code.
#ifndef UNWAIT_RUNTIME_LANGUAGE_H
#define UNWAIT_RUNTIME_LANGUAGE_H

#include "runtime.h"

// Fills `rt->atoms`, and defines Symbol.dispose and Symbol.asyncDispose.
void atoms_install(Runtime *rt);
void atoms_free(Runtime *rt);

// Defines `Function`, `eval`, Array.fromAsync and `__unwait`.
void language_install(Runtime *rt);

#endif
