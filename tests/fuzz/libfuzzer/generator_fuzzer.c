#include "properties.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  check_lowering(data, size, options_for(size));
  return 0;
}
