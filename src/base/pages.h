// Allocation for blocks that may be large. Page faults cost more than filling such a block, so it
// asks for huge pages.
#ifndef UNWAIT_BASE_PAGES_H
#define UNWAIT_BASE_PAGES_H

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum { HUGE_PAGE = 2 * 1024 * 1024 };

// Like malloc, but may round `*size` up.
static inline void *pages_alloc(size_t *size) {
#ifdef MADV_HUGEPAGE
  if (*size >= HUGE_PAGE / 2) {
    // A short tail is not worth clearing a whole one.
    size_t huge = (*size + HUGE_PAGE * 3 / 4) / HUGE_PAGE * HUGE_PAGE;
    *size = (*size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *block = aligned_alloc(HUGE_PAGE, *size);
    if (block) madvise(block, huge, MADV_HUGEPAGE);
    return block;
  }
#endif
  return malloc(*size);
}

#endif
