// What went wrong in a run: deadlocks, forgotten awaits and failures. See findings/.
#ifndef UNWAIT_RUNTIME_FINDINGS_H
#define UNWAIT_RUNTIME_FINDINGS_H

// Call in the child, which then sends a MESSAGE_FINDING for each. The hooks that this sets go on to
// call those that were set before. Others must call describe_install() and describe_note_source().
void findings_install(void);

#endif
