// A hash of all that a program can reach, which does not depend on where things lie in memory. Two
// states with one digest behave alike. The reverse need not hold: what cannot be seen, such as the
// order of a WeakMap, may still tell them apart. One digest is made at a time, between callbacks.
#ifndef UNWAIT_RUNTIME_DIGEST_H
#define UNWAIT_RUNTIME_DIGEST_H

#include "runtime.h"

// Starts with the globals and the modules. Properties with the key `ignored` do not count.
void digest_begin(Runtime *rt, JSAtom ignored);

void digest_number(uint64_t number);
void digest_bytes(const void *bytes, size_t size);

#define digest_numbers(...) digest_bytes((int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}))

// And all that it leads to.
void digest_value(JSValueConst value);

// For a state with a part that cannot be read, such as a socket.
void digest_give_up(void);

// 0 if it was given up.
uint64_t digest_end(void);

// How many words all digests have taken in so far, and what else they have cost.
uint64_t digest_work(void);
void digest_count_work(uint64_t words);

// For a running hash of one's own.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
