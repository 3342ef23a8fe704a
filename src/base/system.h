// All that the library asks of the system. In WebAssembly the host answers instead.
#ifndef UNWAIT_BASE_SYSTEM_H
#define UNWAIT_BASE_SYSTEM_H

#include "base/slice.h"

// On failure, `*fault` says why. A device or a pipe is refused, because it may never end.
bool system_read_file(Arena *arena, const char *path, Slice *contents, const char **fault);

// The absolute path with links resolved and `/` between its parts, or NULL if there is no such
// file.
char *system_real_path(Arena *arena, const char *path);

#endif
