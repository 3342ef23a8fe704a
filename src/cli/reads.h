// The files that the command has read, by whatever name, so that it writes over none of them.
// Any thread may call these.
#ifndef UNWAIT_CLI_READS_H
#define UNWAIT_CLI_READS_H

#include <stdbool.h>

void note_read(const char *path);

// False for a device or a pipe, where writing loses nothing.
bool was_read(const char *path);

void forget_reads(void);

#endif
