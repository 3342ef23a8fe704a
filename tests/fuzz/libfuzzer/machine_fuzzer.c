#include "properties.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  UnwaitOptions options = options_for(size);
  options.form = UNWAIT_FORM_STATE_MACHINE;
  check_lowering(data, size, options);
  return 0;
}
