#include "properties.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(bool holds, const char *property, const UnwaitResult *result) {
  if (holds) return;
  fprintf(stderr, "broken: %s\n", property);
  if (result && result->code) fprintf(stderr, "%.*s\n", (int)result->length, result->code);
  if (result && result->diagnostic_count) fputs(result->diagnostics[0].text, stderr);
  abort();
}

UnwaitOptions options_for(size_t size) {
  return (UnwaitOptions){
      .source_type = size % 3 ? UNWAIT_SOURCE_SCRIPT : UNWAIT_SOURCE_MODULE,
      .helpers = size % 7 ? UNWAIT_HELPERS_INLINE : UNWAIT_HELPERS_LOCAL,
      .top_level_await = size % 2 ? UNWAIT_TOP_LEVEL_AWAIT_KEEP : UNWAIT_TOP_LEVEL_AWAIT_WRAP,
      .generators = size % 5 < 2,
  };
}

bool is_valid(const char *text, size_t length, const UnwaitOptions *options) {
  UnwaitOptions without_target = *options;
  without_target.target = NULL;
  UnwaitResult *result = unwait_check(text, length, &without_target);
  bool valid = result->code;
  unwait_result_free(result);
  return valid;
}

// The helpers at the end are always the same, and parsing them would take most of the time.
static uint32_t length_without_helpers(const UnwaitResult *result) {
  const char *helpers =
      memmem(result->code, result->length, "\n\nfunction _uw", strlen("\n\nfunction _uw"));
  bool found = helpers && unwait_source_offset(result, (uint32_t)(helpers - result->code) + 2) ==
                              UNWAIT_NO_SOURCE;
  return (uint32_t)(found ? (size_t)(helpers - result->code) : result->length);
}

static void check_output(const UnwaitResult *result, size_t size, UnwaitOptions options) {
  uint32_t length = length_without_helpers(result);
  for (uint32_t offset = 0; offset < length; offset += 3) {
    uint32_t origin = unwait_source_offset(result, offset);
    require(origin <= size || origin == UNWAIT_NO_SOURCE, "positions are in the source", result);
  }
  options.parse = UNWAIT_PARSE_WHOLE;
  UnwaitResult *again = unwait_lower(result->code, length, &options);
  if (!again->code) fputs(again->diagnostics[0].text, stderr);
  require(again->code, "the output is valid", result);
  require(!again->changed, "nothing is left to lower", result);
  unwait_result_free(again);
}

void check_lowering(const uint8_t *data, size_t size, UnwaitOptions options) {
  const char *source = (const char *)data;
  // A name that starts with these bytes may come to start the output, which then reads as UTF-16.
  if (memmem(data, size, "\xFE\xFF", 2) || memmem(data, size, "\xFF\xFE", 2)) return;
  if (!is_valid(source, size, &options)) return;
  options.positions = true;
  UnwaitResult *result = unwait_lower(source, size, &options);
  if (!result->code) {
    bool by_name = false;
    for (size_t i = 0; i < result->diagnostic_count; i++) {
      by_name |= strstr(result->diagnostics[i].message, "cannot lower") ||
                 strstr(result->diagnostics[i].message, "cannot wrap") ||
                 strstr(result->diagnostics[i].message, "the target lacks") ||
                 strstr(result->diagnostics[i].message, "in a regular expression");
    }
    require(by_name, "a valid program is refused only by name", result);
  } else if (result->changed) {
    check_output(result, size, options);
  }
  unwait_result_free(result);
}
