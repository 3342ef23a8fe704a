// For the few functions where the compiler's own choice is measurably wrong. One that does nothing
// but prefetch must be inline: GCC takes it to have no effect, and drops the call.
#ifndef UNWAIT_BASE_INLINE_H
#define UNWAIT_BASE_INLINE_H

#define ALWAYS_INLINE __attribute__((always_inline)) static inline
#define NEVER_INLINE __attribute__((noinline)) static

#endif
