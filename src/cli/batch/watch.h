// --watch: keeps the output up to date.
#ifndef UNWAIT_CLI_WATCH_H
#define UNWAIT_CLI_WATCH_H

#include "batch/request.h"

// Runs `request`, and then the part of it that each change calls for, until a signal ends the
// process. Returns an exit status only if it cannot start.
int watch_main(const Request *request);

#endif
