// The regular-expression rewriter. An input is a byte for the flags and target, and a pattern.
#include <stdlib.h>

#include "properties.h"
#include "regexp/regexp.h"

// By the edition that first has them.
static const FeatureSet NEWER_FEATURES[] = {
    FEATURE(REGEX_UNICODE),
    FEATURE(REGEX_DOT_ALL) | FEATURE(REGEX_NAMED_GROUPS) | FEATURE(REGEX_PROPERTIES) |
        FEATURE(REGEX_LOOKBEHIND),
    FEATURE(REGEX_SETS),
    FEATURE(REGEX_MODIFIERS) | FEATURE(REGEX_DUPLICATE_NAMES),
};

static const FeatureSet KEPT =
    FEATURE(REGEX_LOOKBEHIND) | FEATURE(REGEX_NAMED_GROUPS) | FEATURE(REGEX_DUPLICATE_NAMES);

static void check_rewriting(Arena *arena, Regexp regexp, FeatureSet lacking) {
  RewrittenRegexp result = rewrite_regexp(arena, regexp, lacking);
  if (result.fault) {
    require(result.fault_at <= regexp.pattern.length, "a fault is in the pattern", NULL);
    return;
  }
  Regexp output = result.regexp;
  require(!(regexp_features(arena, output) & lacking & ~KEPT), "nothing is left to lower", NULL);
  RewrittenRegexp again = rewrite_regexp(arena, output, 0);
  require(!again.fault || strstr(again.fault, "too deeply"), "the output is valid", NULL);
  require(again.fault || slice_equals(again.regexp.pattern, output.pattern),
          "with nothing lacking, nothing changes", NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const flags[] = {"",  "i",  "ms",  "ims",  "u", "iu", "msu", "imsu",
                                      "v", "iv", "msv", "imsv", "u", "iu", "v",   "iv"};
  jmp_buf out_of_memory;
  if (setjmp(out_of_memory)) abort();
  if (!size) return 0;
  Arena arena = {.out_of_memory = &out_of_memory};
  FeatureSet lacking = 0;
  for (int edition = data[0] / 16 % 4; edition < 4; edition++) lacking |= NEWER_FEATURES[edition];
  Slice pattern = {(const char *)data + 1, (uint32_t)size - 1};
  check_rewriting(&arena, (Regexp){pattern, slice_of(flags[data[0] % 16])}, lacking);
  arena_release(&arena);
  return 0;
}
