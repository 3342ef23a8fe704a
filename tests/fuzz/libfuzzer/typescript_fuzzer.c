// Any bytes as TypeScript: no crash, and what is accepted comes out as valid JavaScript.
#include <stdio.h>
#include <string.h>

#include "properties.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  UnwaitOptions options = {.filename = size % 4 ? "a.ts" : "a.tsx",
                           .target = "esnext",
                           .positions = true,
                           .verbatim_module_syntax = size % 5 == 0,
                           .assign_class_fields = size % 3 == 0};
  UnwaitResult *result = unwait_lower((const char *)data, size, &options);
  if (result->code) {
    for (uint32_t offset = 0; offset < result->length; offset += 3) {
      require(unwait_source_offset(result, offset) <= size, "positions are in the source", result);
    }
    // Early errors are the author's, and `unwait check` finds them; a syntax error would be ours.
    UnwaitResult *again = unwait_check(result->code, result->length, NULL);
    bool is_garbled = !again->code && strncmp(again->diagnostics->message, "unexpected", 10) == 0;
    if (is_garbled) fputs(again->diagnostics->text, stderr);
    require(!is_garbled, "the output parses", result);
    unwait_result_free(again);
  }
  unwait_result_free(result);
  return 0;
}
