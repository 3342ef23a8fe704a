// What must hold for any input. A breach prints the output or its first diagnostic, and aborts.
#ifndef UNWAIT_FUZZ_PROPERTIES_H
#define UNWAIT_FUZZ_PROPERTIES_H

#include "unwait.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void require(bool holds, const char *property, const UnwaitResult *result);

// Options that vary with the input's length, so that every byte of it stays program text.
UnwaitOptions options_for(size_t size);

bool is_valid(const char *text, size_t length, const UnwaitOptions *options);

// A valid program is refused by name or gives valid output with nothing left to lower, and every
// place in that maps into the source.
void check_lowering(const uint8_t *data, size_t size, UnwaitOptions options);

#endif
