#include "engine/objects.h"

#include "engine/layouts.h"
#include "runtime.h"

static Pool *pools[MOST_CLASSES];

static bool has_expected_layout(JSContext *ctx, JSValueConst specimen, JSClassID class_id) {
  Ref object = ref_take(specimen);
  void *opaque;
  JS_SetOpaque(specimen, ctx);
  memcpy(&opaque, object->room, sizeof opaque);
  JS_SetOpaque(specimen, NULL);
  bool is_context_known = ((ContextLayout *)ctx)->opaque == runtime_of(ctx);
  return is_context_known && opaque == ctx && object->class_id == class_id &&
         object->is_extensible && !object->is_garbage && !object->weak_references &&
         class_id < MOST_CLASSES;
}

void pool_open(JSContext *ctx, Pool *pool, JSClassID class_id, JSClassFinalizer *finalize) {
  *pool = (Pool){.class_id = class_id, .finalize = finalize};
  JSValueConst specimen = runtime_keep(runtime_of(ctx), pool_take(ctx, pool));
  if (!has_expected_layout(ctx, specimen, class_id)) {
    fputs("unwait: error: built with a release of QuickJS that it does not know\n", stderr);
    runtime_exit(EXIT_FAILURE);
  }
  pool->shape = ref_take(specimen)->shape;
  pools[class_id] = pool;
}

void pools_close(JSRuntime *engine) {
  for (int class_id = 0; class_id < MOST_CLASSES; class_id++) {
    Pool *pool = pools[class_id];
    pools[class_id] = NULL;
    while (pool && pool->count) JS_FreeValueRT(engine, ref_value(pool->spares[--pool->count]));
  }
}

// Whether no program could tell it from a new object, and the cycle collector has no claim on it.
static bool is_as_new(const Pool *pool, const Object *object) {
  return object->shape == pool->shape && object->is_extensible && !object->weak_references &&
         !object->is_garbage;
}

void ref_free_last(JSRuntime *engine, Ref ref) {
  JSValue object = JS_MKPTR(JS_TAG_OBJECT, ref);
  Pool *pool = ref->class_id < MOST_CLASSES ? pools[ref->class_id] : NULL;
  if (pool && is_as_new(pool, ref)) {
    pool->finalize(engine, object);
    memset(ref->room, 0, sizeof ref->room);
    if (pool->count < COUNT_OF(pool->spares)) {
      pool->spares[pool->count++] = ref;
      return;
    }
  }
  JS_FreeValueRT(engine, object);
}
