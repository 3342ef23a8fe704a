// What each promise of a run is for, who made it and what it waits for. An entry outlives its
// promise, since the engine frees a function that nothing can resume. findings_install() sets
// the hooks that keep the ledger; each has done so before it calls the hook that it replaced.
#ifndef UNWAIT_RUNTIME_LEDGER_H
#define UNWAIT_RUNTIME_LEDGER_H

#include "promise/promise.h"
#include "trace/describe.h"
#include "trace/findings/locks.h"

typedef enum {
  ORIGIN_NONE,      // but an Error has the stack at which it was made
  ORIGIN_THROWN,    // by a `throw` of the program
  ORIGIN_RAISED,    // by the engine or a built-in module
  ORIGIN_REJECTED,  // by a call of `reject`
} OriginKind;

// Where a failure began.
typedef struct {
  OriginKind kind;
  uint32_t position;          // of a `throw`
  JSAtom stack;               // at that time
  const struct Entry *first;  // the promise that it rejected first
} Origin;

typedef enum {
  ENTRY_PLAIN,
  ENTRY_CALL,      // of an async function, or a request to an async generator
  ENTRY_MODULE,    // one top-level `await`
  ENTRY_EXECUTOR,  // of `new Promise`
} EntryKind;

typedef HeapList(struct Entry *) Entries;

typedef struct Entry {
  uint32_t number;  // from 1
  EntryKind kind;
  PromiseState state;
  uint32_t settled_at;  // counts the promises that have settled
  JSAtom stack;         // as the engine wrote it, when the promise was made
  JSAtom name;          // of the async function
  struct Entry *maker;  // the call or the executor on whose behalf it was made
  Entries sources;      // the promises that it has subscribed to
  struct Entry *heard;  // the one of those that was rejected
  Origin origin;        // if it is rejected
  LockKey key;
  uint32_t position;             // of the `await` that it is suspended at
  HeapList(uint32_t) passed;     // the positions of its earlier ones
  const char *method;            // of Promise, if that is what it waits with
  uint32_t timers;               // that were set to settle it, and have not fired
  const struct Entry *callback;  // the last that the call gave to `forEach`
  uint32_t open_callbacks;       // how many of those have not been fulfilled
  bool is_for_each;              // it is such a callback
  bool is_suspended, is_built_in;
  bool has_callback;    // of `then`, for when its source is fulfilled
  bool is_forever;      // its executor took no `resolve`
  bool waits_for_user;  // for the answer to a question on standard input
  bool waits_for_event;
  bool waits_for_mishap;  // a signal, or an `abort` or `error` event, which need never come
} Entry;

// In the order in which they were made.
const Entries *ledger_entries(void);

Entry *entry_of(JSValueConst promise);

// Of the promise that `reaction` works for, or NULL.
Entry *entry_of_reaction(Runtime *rt, const Reaction *reaction);

// An async generator also awaits on behalf of its last `yield`.
uint32_t position_of_yield(JSValueConst generator);

// Of a value that is being thrown, or that a promise is being rejected with.
Origin origin_of(Runtime *rt, JSValueConst value);
UnwaitSite origin_place(Runtime *rt, Origin origin);

// The innermost frame of a stack, or the innermost that is the program's own.
UnwaitSite top_place(Runtime *rt, JSAtom stack);
UnwaitSite own_place(Runtime *rt, JSAtom stack);

// The innermost place of the program's own at which this, or what made it, was made.
UnwaitSite own_place_of(Runtime *rt, const Entry *entry);

// Of a call: "save()".
Phrase entry_name(Runtime *rt, const Entry *entry);

#endif
