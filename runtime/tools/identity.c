// Stands in for the library's entry points until src/unwait.c exists.
#include <stdlib.h>

#include "unwait.h"

UnwaitResult *unwait_lower(const char *source, size_t length, const UnwaitOptions *options) {
  (void)options;
  UnwaitResult *result = malloc(sizeof *result);
  if (result) *result = (UnwaitResult){.code = source, .length = length};
  return result;
}

UnwaitResult *unwait_check(const char *source, size_t length, const UnwaitOptions *options) {
  return unwait_lower(source, length, options);
}

void unwait_result_free(UnwaitResult *result) {
  free(result);
}

uint32_t unwait_source_offset(const UnwaitResult *result, uint32_t offset) {
  (void)result;
  return offset;
}

const char *unwait_version(void) {
  return "";
}
