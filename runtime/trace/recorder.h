// In the child of a trace: the hooks that turn what the runtime does into steps.
#ifndef UNWAIT_RUNTIME_RECORDER_H
#define UNWAIT_RUNTIME_RECORDER_H

void recorder_install(void);

#endif
