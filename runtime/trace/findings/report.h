// Putting a finding together, and sending it to the parent.
#ifndef UNWAIT_RUNTIME_REPORT_H
#define UNWAIT_RUNTIME_REPORT_H

#include "trace/describe.h"

UnwaitFinding *finding_new(UnwaitFindingKind kind);

void set_title(UnwaitFinding *finding, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Leaves out a clue that has no place, that is there already, or that is one too many.
void add_clue(Runtime *rt, UnwaitFinding *finding, UnwaitSite place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// Frees it. One that has the kind and the first place of an earlier one is not sent.
void finding_send(UnwaitFinding *finding);

// A part of the source that `place` is in, on one line.
Phrase source_text(Runtime *rt, UnwaitSite place, UnwaitRange range);

#endif
