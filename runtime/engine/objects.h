// A direct view of the engine's objects, for the classes that every `await` goes through. It lets a
// small record lie inside its object, and lets a dead object be used again.
#ifndef UNWAIT_RUNTIME_OBJECTS_H
#define UNWAIT_RUNTIME_OBJECTS_H

#include <quickjs.h>
#include <stdbool.h>
#include <string.h>

// QuickJS's JSObject, which its header hides. pool_open() checks that the two agree.
typedef struct Object {
  JSRefCountHeader header;
  uint8_t : 4, is_garbage : 1, : 3;
  uint8_t is_extensible : 1, : 1, is_exotic : 1, is_dense : 1, : 4;
  uint16_t class_id;
  void *neighbours[2];
  uint32_t weak_references;
  const void *shape;  // stands for its prototype and the keys of its properties
  void *properties;
  char room[3 * sizeof(void *)];  // the class's own; it starts with what JS_GetOpaque() gives
} Object;

// The engine numbers its own classes from 1 to about 60, and ours after those.
enum { MOST_CLASSES = 128 };

// A counted reference to an object, or NULL: half the size of a JSValue.
typedef Object *Ref;

// Borrows.
static inline JSValueConst ref_value(Ref ref) {
  return ref ? JS_MKPTR(JS_TAG_OBJECT, ref) : JS_UNDEFINED;
}

// Consumes `object`, which must be one.
static inline Ref ref_take(JSValue object) {
  return JS_VALUE_GET_PTR(object);
}

// NULL for anything but an object.
static inline Ref ref_new(JSValueConst value) {
  return JS_IsObject(value) ? ref_take(JS_DupValue(NULL, value)) : NULL;
}

// 0 for anything but an object.
static inline JSClassID class_id_of(JSValueConst value) {
  return JS_IsObject(value) ? ref_take(value)->class_id : 0;
}

// Where the record of `object` lies, whose class the caller knows.
static inline void *room_of(JSValueConst object) {
  return ref_take(object)->room;
}

// The record of one of the engine's C functions.
typedef struct {
  JSContext *realm;
  JSCFunctionType code;
} NativeRecord;

// Makes one of the engine's C functions run `code`, of the same type, and returns what it ran.
static inline JSCFunctionType native_exchange(JSValueConst function, JSCFunctionType code) {
  NativeRecord *record = room_of(function);
  JSCFunctionType original = record->code;
  record->code = code;
  return original;
}

// The record of an array that `is_dense`. Its `length` may be greater than `count`.
typedef struct {
  uint32_t capacity;
  JSValue *items;
  uint32_t count;
} ArrayRecord;

#define FITS_IN_ROOM(Type) _Static_assert(sizeof(Type) <= sizeof((Object){0}.room), #Type)

// Dead objects of one class. To make and free an object costs as much as a whole `await`.
typedef struct {
  JSClassID class_id;
  uint32_t count;
  JSClassFinalizer *finalize;
  const void *shape;  // of an object that nobody has changed
  Ref spares[16];
} Pool;

// Starts a static pool for a registered class, whose callbacks must accept a room of zeroes.
void pool_open(JSContext *ctx, Pool *pool, JSClassID class_id, JSClassFinalizer *finalize);

// Frees all spares, and keeps no more.
void pools_close(JSRuntime *engine);

// An object with the class's prototype, and a room of zeroes.
static inline JSValue pool_take(JSContext *ctx, Pool *pool) {
  if (pool->count) return JS_MKPTR(JS_TAG_OBJECT, pool->spares[--pool->count]);
  JSValue object = JS_NewObjectClass(ctx, (int)pool->class_id);
  memset(room_of(object), 0, sizeof ref_take(object)->room);
  return object;
}

void ref_free_last(JSRuntime *engine, Ref ref);

// Unlike JS_FreeValue(), it gives the object to its pool if it can. A finalizer may call it only
// where that cannot recurse without bound.
static inline void ref_free(JSRuntime *engine, Ref ref) {
  if (!ref) return;
  if (ref->header.ref_count > 1) {
    ref->header.ref_count--;
  } else {
    ref_free_last(engine, ref);
  }
}

#endif
