#include "properties.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const TARGETS[] = {"es5",    "es2015", "es5", "es2017",   "chrome53", "es5",
                                        "es2021", "hermes", "es5", "safari14", "node8"};
  UnwaitOptions options = options_for(size);
  options.target = TARGETS[size % (sizeof TARGETS / sizeof *TARGETS)];
  check_lowering(data, size, options);
  return 0;
}
