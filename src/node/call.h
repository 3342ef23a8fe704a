// A call from JavaScript, to the addon or to WebAssembly. options.cjs makes its arguments.
#ifndef UNWAIT_NODE_CALL_H
#define UNWAIT_NODE_CALL_H

#include "unwait.h"

// Four strings, of which the last three may be undefined, and then the values of enums.
// clang-format off
enum {
  SOURCE, FILENAME, INPUT_MAP, TARGET,
  FORM, ALWAYS_LOWER_ASYNC, GENERATORS, HELPERS, TOP_LEVEL_AWAIT, PARSE, SOURCE_TYPE, MAP, FOLLOW,
  VERBATIM_MODULE_SYNTAX, ASSIGN_CLASS_FIELDS,
  ARGUMENT_COUNT
};
// clang-format on

enum { MAP_NONE, MAP_RETURNED, MAP_EMBEDDED };

// Both lists have the indices above. The options point to `map`, which is filled in.
static inline UnwaitOptions options_from(const char *const *strings, const uint32_t *numbers,
                                         UnwaitMapOptions *map) {
  *map = (UnwaitMapOptions){
      .embed = numbers[MAP] == MAP_EMBEDDED,
      .omit_source_text = numbers[MAP] == MAP_RETURNED,  // JavaScript has that string already
      .follow = numbers[FOLLOW],
      .input_map = strings[INPUT_MAP],
  };
  return (UnwaitOptions){
      .filename = strings[FILENAME],
      .form = numbers[FORM],
      .target = strings[TARGET],
      .always_lower_async = numbers[ALWAYS_LOWER_ASYNC],
      .generators = numbers[GENERATORS],
      .helpers = numbers[HELPERS],
      .top_level_await = numbers[TOP_LEVEL_AWAIT],
      .parse = numbers[PARSE],
      .source_type = numbers[SOURCE_TYPE],
      .source_map = numbers[MAP] == MAP_NONE ? NULL : map,
      .verbatim_module_syntax = numbers[VERBATIM_MODULE_SYNTAX],
      .assign_class_fields = numbers[ASSIGN_CLASS_FIELDS],
  };
}

#endif
