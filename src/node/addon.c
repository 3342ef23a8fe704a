// The Node-API addon. api.cjs checks the options, and shapes the result and the errors.
#include <stdlib.h>
#include <string.h>

#include "call.h"
#include "text.h"

// The list that both functions return, which ends with an item for each diagnostic. The code is
// left out if it did not change.
enum { CODE, MAP_HEAD, MAPPINGS, MAP_TAIL, DIAGNOSTICS };

typedef struct {
  Utf8 source, filename, input_map, target;
  UnwaitOptions options;
  UnwaitMapOptions map;
  UnwaitResult *result;
  napi_async_work work;
  napi_deferred deferred;
} Call;

static void free_call(Call *call) {
  if (!call) return;
  unwait_result_free(call->result);
  free(call->source.bytes);
  free(call->filename.bytes);
  free(call->input_map.bytes);
  free(call->target.bytes);
  free(call);
}

// NULL if memory runs out.
static Call *read_call(napi_env env, napi_callback_info info) {
  napi_value arguments[ARGUMENT_COUNT];
  Call *call = calloc(1, sizeof *call);
  if (!call || napi_get_cb_info(env, info, &(size_t){ARGUMENT_COUNT}, arguments, NULL, NULL) ||
      !text_from_js(env, arguments[SOURCE], &call->source) ||
      !text_from_js(env, arguments[FILENAME], &call->filename) ||
      !text_from_js(env, arguments[INPUT_MAP], &call->input_map) ||
      !text_from_js(env, arguments[TARGET], &call->target)) {
    free_call(call);
    return NULL;
  }
  uint32_t numbers[ARGUMENT_COUNT] = {0};
  for (int i = FORM; i < ARGUMENT_COUNT; i++) napi_get_value_uint32(env, arguments[i], &numbers[i]);
  const char *strings[] = {[FILENAME] = call->filename.bytes,
                           [INPUT_MAP] = call->input_map.bytes,
                           [TARGET] = call->target.bytes};
  call->options = options_from(strings, numbers, &call->map);
  return call;
}

// The list becomes NULL if any of its items could not be made.
static void set_item(napi_env env, napi_value *list, uint32_t index, napi_value item) {
  if (!*list || !item || napi_set_element(env, *list, index, item)) *list = NULL;
}

static napi_value new_list(napi_env env, size_t length) {
  napi_value list = NULL;
  napi_create_array_with_length(env, length, &list);
  return list;
}

static napi_value new_number(napi_env env, uint32_t number) {
  napi_value value = NULL;
  napi_create_uint32(env, number, &value);
  return value;
}

static napi_value new_string(napi_env env, const char *text) {
  return text_to_js(env, text, text ? strlen(text) : 0, NULL);
}

static napi_value describe_diagnostic(napi_env env, const UnwaitDiagnostic *diagnostic) {
  napi_value items[] = {
      new_number(env, diagnostic->severity), new_string(env, diagnostic->message),
      new_number(env, diagnostic->line),     new_number(env, diagnostic->column),
      new_string(env, diagnostic->help),     new_string(env, diagnostic->text),
  };
  napi_value list = new_list(env, sizeof items / sizeof *items);
  for (uint32_t i = 0; i < sizeof items / sizeof *items; i++) set_item(env, &list, i, items[i]);
  return list;
}

// The mappings go apart from the JSON around them, which spares JavaScript parsing and copying
// them.
static void describe_map(napi_env env, napi_value *list, const UnwaitResult *result) {
  const char *rest = result->mappings + result->mappings_length;
  set_item(env, list, MAP_HEAD, text_to_js(env, result->map, result->mappings - result->map, NULL));
  set_item(env, list, MAPPINGS, ascii_to_js(env, result->mappings, result->mappings_length));
  set_item(env, list, MAP_TAIL,
           text_to_js(env, rest, result->map + result->map_length - rest, NULL));
}

// Undefined if memory ran out.
static napi_value describe(napi_env env, Call *call) {
  const UnwaitResult *result = call ? call->result : NULL;
  napi_value list = result ? new_list(env, DIAGNOSTICS + result->diagnostic_count) : NULL;
  if (list) {
    if (result->changed)
      set_item(env, &list, CODE, text_to_js(env, result->code, result->length, &call->source));
    if (result->map) describe_map(env, &list, result);
    for (uint32_t i = 0; i < result->diagnostic_count; i++)
      set_item(env, &list, DIAGNOSTICS + i, describe_diagnostic(env, &result->diagnostics[i]));
  }
  return list ? list : new_string(env, NULL);
}

static void execute(napi_env env, void *data) {
  (void)env;
  Call *call = data;
  call->result = unwait_lower(call->source.bytes, call->source.length, &call->options);
}

static napi_value lower(napi_env env, napi_callback_info info) {
  Call *call = read_call(env, info);
  if (call) execute(env, call);
  napi_value outcome = describe(env, call);
  free_call(call);
  return outcome;
}

static void complete(napi_env env, napi_status status, void *data) {
  (void)status;
  Call *call = data;
  napi_resolve_deferred(env, call->deferred, describe(env, call));
  if (call->work) napi_delete_async_work(env, call->work);
  free_call(call);
}

static napi_value lower_in_pool(napi_env env, napi_callback_info info) {
  Call *call = read_call(env, info);
  napi_value promise = NULL;
  if (!call || napi_create_promise(env, &call->deferred, &promise)) {
    free_call(call);
  } else if (napi_create_async_work(env, NULL, new_string(env, "unwait"), execute, complete, call,
                                    &call->work) ||
             napi_queue_async_work(env, call->work)) {
    complete(env, napi_generic_failure, call);
  }
  return promise;
}

NAPI_MODULE_INIT() {
  const napi_property_descriptor functions[] = {
      {"lower", .method = lower},
      {"lowerInPool", .method = lower_in_pool},
  };
  napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions);
  return exports;
}
