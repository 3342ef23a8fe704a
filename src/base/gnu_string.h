// <string.h>, with the functions of glibc's that we use and that macOS or Windows lacks.
#ifndef UNWAIT_BASE_GNU_STRING_H
#define UNWAIT_BASE_GNU_STRING_H

#include <string.h>

#if defined(__APPLE__) || defined(_WIN32)
#undef mempcpy
#undef stpcpy
#define mempcpy copy_bytes_to_end
#define stpcpy copy_string_to_end
#define memrchr find_last_byte

static inline void *mempcpy(void *to, const void *from, size_t count) {
  return (char *)memcpy(to, from, count) + count;
}

static inline char *stpcpy(char *to, const char *from) {
  return (char *)mempcpy(to, from, strlen(from) + 1) - 1;
}

static inline void *memrchr(const void *bytes, int wanted, size_t count) {
  for (const char *at = (const char *)bytes + count; at != bytes;) {
    if (*--at == (char)wanted) return (void *)at;
  }
  return NULL;
}
#endif

#endif
