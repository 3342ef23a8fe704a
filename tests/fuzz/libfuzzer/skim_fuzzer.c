// The skimmer against the whole parse. Most inputs are invalid, which tries the scanner too.
#include <string.h>

#include "properties.h"

static bool same_code(const UnwaitResult *a, const UnwaitResult *b) {
  if (!a->code || !b->code) return a->code == b->code;
  return a->length == b->length && memcmp(a->code, b->code, a->length) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *source = (const char *)data;
  UnwaitOptions options = options_for(size);
  if (size % 11 < 3) options.form = UNWAIT_FORM_STATE_MACHINE;
  UnwaitResult *skimmed = unwait_lower(source, size, &options);
  if (is_valid(source, size, &options)) {
    options.parse = UNWAIT_PARSE_WHOLE;
    UnwaitResult *whole = unwait_lower(source, size, &options);
    require(same_code(skimmed, whole), "skimming gives the same output", skimmed);
    unwait_result_free(whole);
  } else if (skimmed->changed) {
    require(!is_valid(skimmed->code, skimmed->length, &options), "invalid stays invalid", skimmed);
  }
  unwait_result_free(skimmed);
  return 0;
}
