#include "trace/operations.h"

static HeapList(Operation) operations;

JSAtom operation_key(Runtime *rt) {
  static JSAtom key;
  if (!key) key = JS_NewAtom(rt->ctx, "unwait operation");
  return key;
}

Operation *operation_of(Runtime *rt, JSValueConst listener) {
  JSPropertyDescriptor property;
  if (!is_plain_to_read(listener) ||
      JS_GetOwnProperty(rt->ctx, &property, listener, operation_key(rt)) < 1)
    return NULL;
  return &operations.items[JS_VALUE_GET_INT(property.value)];
}

// A stream starts its next read from the callback of the last, with none of the program's frames.
Operation *operation_start(Runtime *rt, JSValueConst listener, const char *subject) {
  uint32_t count = operations.count;
  UnwaitSite last = count ? operations.items[count - 1].place : (UnwaitSite){0};
  heap_push(&operations,
            (Operation){phrase("I/O on %s", subject), .place = place_or(current_place(rt), last),
                        .number = count + 1});
  JS_DefinePropertyValue(rt->ctx, listener, operation_key(rt), JS_NewInt32(rt->ctx, count),
                         PROP_HIDDEN);
  return &operations.items[count];
}
