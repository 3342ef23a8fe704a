// The findings about errors that nothing handled, and promises that nothing awaited.
#ifndef UNWAIT_RUNTIME_FAILURES_H
#define UNWAIT_RUNTIME_FAILURES_H

#include "trace/findings/ledger.h"

// The host is about to hear of these. Unless a listener takes them, they are findings.
void failures_uncaught(Runtime *rt, JSValueConst error);
void failures_unhandled(Runtime *rt, const Entry *entry, JSValueConst reason);
void failures_answered(bool is_taken);

// A call of an async function returns to its caller unfinished; and it is over.
void failures_call_suspended(Runtime *rt, Entry *call);
void failures_call_settled(Runtime *rt, Entry *call, JSValueConst value);

// It is fulfilled, or ends the process.
void failures_call_ends(Runtime *rt, Entry *call);

// Sends what was held back. It does not use the engine.
void failures_flush(void);

#endif
