// More of the structures that QuickJS's header hides, as far as `explore` reads them. Those that
// every run needs are in objects.h.
#ifndef UNWAIT_RUNTIME_LAYOUTS_H
#define UNWAIT_RUNTIME_LAYOUTS_H

#include "engine/objects.h"

// The engine's classes. Those that are left out have numbers all the same.
typedef enum {
  CLASS_OBJECT = 1,
  CLASS_ARRAY,
  CLASS_ERROR,
  CLASS_NUMBER,
  CLASS_STRING,
  CLASS_BOOLEAN,
  CLASS_SYMBOL,
  CLASS_ARGUMENTS,
  CLASS_MAPPED_ARGUMENTS,
  CLASS_DATE,
  CLASS_MODULE_NAMESPACE,
  CLASS_NATIVE,
  CLASS_FUNCTION,
  CLASS_BOUND_FUNCTION,
  CLASS_NATIVE_CLOSURE,
  CLASS_GENERATOR_FUNCTION,
  CLASS_KEY_ITERATOR,  // of a `for…in`
  CLASS_REGEXP,
  CLASS_ARRAY_BUFFER,
  CLASS_SHARED_ARRAY_BUFFER,
  CLASS_FIRST_VIEW,
  CLASS_LAST_VIEW = 33,
  CLASS_BIGINT,
  CLASS_MAP,
  CLASS_SET,
  CLASS_WEAK_MAP,
  CLASS_WEAK_SET,
  CLASS_ITERATOR,
  CLASS_MAP_ITERATOR = 43,
  CLASS_SET_ITERATOR,
  CLASS_ARRAY_ITERATOR,
  CLASS_STRING_ITERATOR,
  CLASS_GENERATOR = 48,
  CLASS_GLOBAL,
  CLASS_PROXY,
  CLASS_PROMISE,
  CLASS_RESOLVE,
  CLASS_REJECT,
  CLASS_ASYNC_FUNCTION,
  CLASS_ASYNC_RESOLVE,
  CLASS_ASYNC_REJECT,
  CLASS_ASYNC_GENERATOR_FUNCTION = 58,
  CLASS_WEAK_REF = 60,
  CLASS_FIRST_OF_OURS = 62,
} EngineClass;

// A member of a circular list, or its head.
typedef struct Chain {
  struct Chain *previous, *next;
} Chain;

// What starts each structure that the cycle collector knows.
typedef struct {
  int references;
  uint32_t flags;
  Chain neighbours;
} Collected;

typedef struct {
  int references;
  uint32_t length : 31, is_wide : 1;
  uint32_t hash : 30, atom_kind : 2;  // a symbol's is 2 or 3
  uint32_t next;
  char bytes[];
} StringLayout;

typedef struct {
  int references;
  uint32_t length;
  uint8_t is_wide, depth;
  JSValue left, right;
} RopeLayout;

typedef struct {
  int references;
  uint32_t count;
  uint64_t limbs[];
} BigIntLayout;

typedef struct {
  uint32_t id;
  JSAtom name;
  JSClassFinalizer *finalize;
  JSClassGCMark *mark;
  void *call, *exotic;
} ClassLayout;

typedef struct {
  char allocator_and_counts[0x60];
  StringLayout **atoms;
  int first_free_atom, class_count;
  ClassLayout *classes;
} EngineLayout;

typedef struct {
  char intrinsics[0x188];
  JSValue global, global_lexicals;
  uint64_t random_state;
  int work_left;  // until the interrupt handler is next called
  Chain modules;
  void *compile_regexp, *evaluate, *opaque;
} ContextLayout;

// A variable that a closure can see.
typedef struct {
  Collected header;
  JSValue *value;
} Cell;

typedef struct {
  uint32_t next : 26, flags : 6;
  JSAtom key;  // JS_ATOM_NULL once deleted
} ShapeEntry;

typedef struct {
  Collected header;
  uint8_t is_hashed;
  uint32_t hash, hash_mask;
  int capacity, count, deleted;
  void *next;
  Ref prototype;
  ShapeEntry entries[];
} ShapeLayout;

// Which member counts is in the flags of the shape's entry.
typedef union {
  JSValue value;
  Ref accessors[2];
  Cell *cell;
} PropertyLayout;

typedef struct {
  Collected header;
  uint8_t mode, traits[2];
  const uint8_t *bytes;
  int length;
  JSAtom name;
  void *variables, *cell_names;
  uint16_t counts[5];
  void *realm, *constants;
  int constant_count, cell_count;
  // The rest is there only if the code was compiled with its lines, as all of ours is.
  JSAtom file;
  int source_length, lines_length;
  const uint8_t *lines;
  const char *source;
} CodeLayout;

typedef struct {
  const CodeLayout *code;
  Cell **cells;
  Ref home;
} FunctionLayout;

// A generator or an async function of the engine's, while it is suspended.
typedef struct {
  Collected header;
  JSValue self;
  int argc, throws, is_complete;
  JSValue resolvers[2];
  void *caller;
  JSValue function;
  JSValue *first_slot, *variables;
  void *cells;
  const uint8_t *next_instruction;
  int argument_count, mode;
  JSValue *end_of_slots;
} FrameLayout;

typedef struct {
  int state;
  FrameLayout *frame;
} GeneratorLayout;

typedef struct {
  JSValue target, self;
  int argc;
  JSValue argv[];
} BoundLayout;

typedef struct {
  void *code;
  uint8_t length, count;
  uint16_t magic;
  JSValue data[];
} NativeClosureLayout;

typedef struct {
  void *realm, *code;
  uint8_t length, convention;
  int16_t magic;
} NativeLayout;

typedef struct {
  int length, max_length;
  uint8_t is_detached, is_shared;
  const char *bytes;
} BufferLayout;

typedef struct {
  Chain others;
  Ref object, buffer;
  uint32_t offset, length;
  int tracks_length;
} ViewLayout;

typedef struct {
  int references;
  int8_t is_deleted;
  Chain order;
  void *next_in_bucket;
  JSValue key, value;
} EntryLayout;

typedef struct {
  int is_weak;
  Chain entries;
} MapLayout;

typedef struct {
  JSValue map;
  int kind;
  const EntryLayout *last;
} MapIteratorLayout;

// Of an array or a string.
typedef struct {
  JSValue list;
  uint32_t kind, index;
} ListIteratorLayout;

typedef struct {
  JSValue object;
  uint32_t index, count;
  uint8_t is_in_prototypes, is_array;
  JSPropertyEnum *keys;
} KeyIteratorLayout;

typedef struct {
  JSValue target, handler;
  uint8_t is_function, is_revoked;
} ProxyLayout;

typedef struct {
  Chain others;
  int kind;
  JSValue target;
} WeakRefLayout;

// The engine's own promises serve only modules.
typedef struct {
  Chain order;
  JSValue resolvers[2], handler;
} EngineReaction;

typedef struct {
  JSPromiseStateEnum state;
  Chain reactions[2];  // for fulfilment and for rejection
  int is_handled;
  JSValue result;
} EnginePromise;

typedef struct {
  JSValue promise;
  struct {
    int references, is_resolved;
  } * shared;
} EngineResolver;

typedef struct {
  Collected header;
  JSAtom name;
  Chain order;
  struct {
    void *items;
    int count, capacity;
  } tables[4];
  JSValue namespace, function;
  void *native;
  uint8_t has_await, is_resolved, has_function, status;
  int search_indices[2];
  void *search_stack, *parents;
  int parent_count, parent_capacity, dependencies_left, is_async;
  int64_t rank;
  void *cycle_root;
  JSValue promise, resolvers[2];
  uint8_t has_failed;
  JSValue error, meta;
} ModuleLayout;

#endif
