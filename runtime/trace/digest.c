// The walk goes breadth first, and numbers each thing when it first meets it. Those numbers stand
// for the addresses.
#include "trace/digest.h"

#include <stddef.h>

#include "engine/layouts.h"

// The linker's bounds of this executable.
extern const char __executable_start[], end[];

#define INDEX_KEY (1U << 31)

typedef enum { THING_OBJECT, THING_CODE, THING_FRAME, THING_LEAF } Kind;

typedef struct {
  const void *address;
  Kind kind;
} Thing;

static struct {
  Runtime *rt;
  JSAtom ignored;
  uint64_t hash, work;
  bool has_given_up, has_listed_state;
  HeapList(Thing) things;
  uint32_t *table, table_size;  // of their numbers from 1, by address
  HeapList(const ShapeEntry *) elements;
} walk;

static uint64_t mix(uint64_t hash, uint64_t word) {
  __uint128_t product = (__uint128_t)(hash ^ word ^ 0xA0761D6478BD642FU) * 0xE7037ED1A0B428DBU;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
  hash = mix(hash, size);
  uint64_t word;
  for (; size >= sizeof word; size -= sizeof word, bytes = (const char *)bytes + sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = mix(hash, word);
  }
  for (word = 0; size--;) word = word << 8 | ((const uint8_t *)bytes)[size];
  return mix(hash, word);
}

void digest_number(uint64_t number) {
  walk.hash = mix(walk.hash, number);
  walk.work++;
}

void digest_bytes(const void *bytes, size_t size) {
  walk.hash = hash_bytes(walk.hash, bytes, size);
  walk.work += size / sizeof walk.hash + 1;
}

void digest_give_up(void) {
  walk.has_given_up = true;
}

uint64_t digest_work(void) {
  return walk.work;
}

void digest_count_work(uint64_t words) {
  walk.work += words;
}

static uint32_t *slot_of(const void *address) {
  uint32_t at = (uint32_t)mix(0, (uintptr_t)address);
  for (;; at++) {
    uint32_t *slot = &walk.table[at & (walk.table_size - 1)];
    if (!*slot || walk.things.items[*slot - 1].address == address) return slot;
  }
}

static void table_resize(uint32_t size) {
  heap_free(walk.table);
  walk.table = heap_zeroed(sizeof *walk.table * (walk.table_size = size));
  for (uint32_t i = 0; i < walk.things.count; i++) *slot_of(walk.things.items[i].address) = i + 1;
}

// Takes in which thing it is, or that there is none. True if it is new.
static bool meet(const void *address, Kind kind) {
  if (walk.things.count * 2 > walk.table_size) table_resize(walk.table_size * 4);
  uint32_t *slot = slot_of(address);
  bool is_new = address && !*slot;
  if (is_new) {
    heap_push(&walk.things, (Thing){address, kind});
    *slot = walk.things.count;
  }
  digest_number(*slot);
  return is_new;
}

static void take_string(const StringLayout *string) {
  digest_number(string->is_wide);
  digest_bytes(string->bytes, (size_t)string->length << string->is_wide);
}

static void take_atom(JSAtom atom) {
  const StringLayout *text =
      atom & INDEX_KEY ? NULL : ((EngineLayout *)walk.rt->engine)->atoms[atom];
  bool is_symbol = text && text->atom_kind > 1;
  digest_number(text ? is_symbol : atom);
  if (text && (!is_symbol || meet(text, THING_LEAF))) take_string(text);
}

void digest_value(JSValueConst value) {
  const void *pointer = JS_VALUE_GET_PTR(value);
  digest_number(JS_VALUE_GET_TAG(value));
  switch (JS_VALUE_GET_TAG(value)) {
    case JS_TAG_OBJECT: meet(pointer, THING_OBJECT); break;
    case JS_TAG_FUNCTION_BYTECODE: meet(pointer, THING_CODE); break;
    case JS_TAG_STRING: take_string(pointer); break;
    case JS_TAG_SYMBOL:
      if (meet(pointer, THING_LEAF)) take_string(pointer);
      break;
    case JS_TAG_STRING_ROPE:
      digest_value(((const RopeLayout *)pointer)->left);
      digest_value(((const RopeLayout *)pointer)->right);
      break;
    case JS_TAG_BIG_INT: {
      const BigIntLayout *big = pointer;
      digest_bytes(big->limbs, sizeof *big->limbs * big->count);
      break;
    }
    case JS_TAG_MODULE: digest_give_up(); break;
    case JS_TAG_SHORT_BIG_INT:
    case JS_TAG_FLOAT64: digest_number((uintptr_t)pointer); break;
    default: digest_number((uint32_t)JS_VALUE_GET_INT(value));
  }
}

static void take_values(const JSValue *values, size_t count) {
  digest_number(count);
  for (size_t i = 0; i < count; i++) digest_value(values[i]);
}

// Closures and a suspended frame may share it.
static void take_variable(const JSValue *variable) {
  if (meet(variable, THING_LEAF)) digest_value(*variable);
}

static void take_code(const CodeLayout *code) {
  take_atom(code->file);
  digest_number(code->length);
  digest_bytes(code->lines, code->lines_length);
  if (code->source) {
    digest_bytes(code->source, code->source_length);
  } else {
    take_atom(code->name);
  }
}

static void take_frame(const FrameLayout *frame) {
  take_values(frame->resolvers, 2);
  digest_number(frame->is_complete);
  if (frame->is_complete) return;
  const FunctionLayout *function = room_of(frame->function);
  digest_value(frame->function);
  digest_value(frame->self);
  digest_numbers(frame->argc, frame->next_instruction - function->code->bytes,
                 frame->end_of_slots - frame->first_slot);
  for (const JSValue *slot = frame->first_slot; slot < frame->end_of_slots; slot++) {
    take_variable(slot);
  }
}

static void take_property(const Object *object, const ShapeEntry *entry) {
  const ShapeLayout *shape = object->shape;
  const PropertyLayout *property = (PropertyLayout *)object->properties + (entry - shape->entries);
  take_atom(entry->key);
  digest_number(entry->flags);
  switch (entry->flags & JS_PROP_TMASK) {
    case JS_PROP_NORMAL: digest_value(property->value); break;
    case JS_PROP_VARREF: take_variable(property->cell->value); break;
    case JS_PROP_GETSET:
      for (int i = 0; i < 2; i++) meet(property->accessors[i], THING_OBJECT);
      break;
    default: break;  // the engine makes it on first use
  }
}

static int compare_keys(const void *left, const void *right) {
  JSAtom a = (*(const ShapeEntry *const *)left)->key, b = (*(const ShapeEntry *const *)right)->key;
  return (a > b) - (a < b);
}

// An array that was filled out of order is stored in another way, which must not show.
static void take_properties(const Object *object) {
  const ShapeLayout *shape = object->shape;
  walk.elements.count = 0;
  for (const ShapeEntry *entry = shape->entries; entry < shape->entries + shape->count; entry++) {
    if (entry->key & INDEX_KEY) {
      heap_push(&walk.elements, entry);
    } else if (entry->key && entry->key != walk.ignored) {
      take_property(object, entry);
    }
  }
  if (walk.elements.count > 1) {
    qsort(walk.elements.items, walk.elements.count, sizeof(const ShapeEntry *), compare_keys);
  }
  for (uint32_t i = 0; i < walk.elements.count; i++) take_property(object, walk.elements.items[i]);
  if (!object->is_dense || object->class_id >= CLASS_FIRST_VIEW) return;
  const ArrayRecord *array = (const ArrayRecord *)object->room;
  for (uint32_t i = 0; i < array->count; i++) {
    take_atom(i | INDEX_KEY);
    digest_number(JS_PROP_C_W_E);
    if (object->class_id == CLASS_MAPPED_ARGUMENTS) {
      take_variable(((Cell **)array->items)[i]->value);
    } else {
      digest_value(array->items[i]);
    }
  }
}

// The target of a weak reference stays in memory, without contents, once it is dead.
static bool is_dead(JSValueConst value) {
  return JS_VALUE_HAS_REF_COUNT(value) && !((JSRefCountHeader *)JS_VALUE_GET_PTR(value))->ref_count;
}

#define CONTAINER_OF(link, Type, member) \
  ((const Type *)((const char *)(link)-offsetof(Type, member)))

// A deleted entry stays for as long as an iterator stands on it.
static void take_map(const MapLayout *map) {
  for (const Chain *link = map->entries.next; link != &map->entries; link = link->next) {
    const EntryLayout *entry = CONTAINER_OF(link, EntryLayout, order);
    if (!entry->is_deleted && is_dead(entry->key)) continue;
    meet(entry, THING_LEAF);
    if (entry->is_deleted) continue;
    digest_value(entry->key);
    digest_value(entry->value);
  }
}

static void take_key_iterator(const KeyIteratorLayout *iterator) {
  digest_value(iterator->object);
  digest_numbers(iterator->index, iterator->count, iterator->is_in_prototypes);
  for (uint32_t i = 0; !iterator->is_array && i < iterator->count; i++) {
    take_atom(iterator->keys[i].atom);
    digest_number(iterator->keys[i].is_enumerable);
  }
}

static void take_engine_promise(const EnginePromise *promise) {
  digest_number(promise->state);
  digest_value(promise->result);
  for (const Chain *head = promise->reactions; head < promise->reactions + 2; head++) {
    for (const Chain *link = head->next; link != head; link = link->next) {
      take_values(((const EngineReaction *)link)->resolvers, 2);
      digest_value(((const EngineReaction *)link)->handler);
    }
  }
}

static void take_function(const FunctionLayout *function) {
  meet(function->code, THING_CODE);
  meet(function->home, THING_OBJECT);
  for (int i = 0; i < function->code->cell_count; i++) {
    take_variable(function->cells[i] ? function->cells[i]->value : NULL);
  }
}

static void on_state_visited(const int64_t *numbers, size_t size) {
  digest_bytes(numbers, size);
  walk.has_listed_state = true;
}

static void ignore_mark(JSRuntime *engine MAYBE_UNUSED, JSGCObjectHeader *header MAYBE_UNUSED) {}

// A class of ours that has a record must list all of it: see state_visit().
static void take_our_record(Ref object, const char *record) {
  const ClassLayout *class = &((EngineLayout *)walk.rt->engine)->classes[object->class_id];
  if (class->mark) {
    walk.has_listed_state = false;
    class->mark(walk.rt->engine, ref_value(object), ignore_mark);
    if (!walk.has_listed_state) digest_give_up();
  } else if (!record || (record >= __executable_start && record < end)) {
    digest_number((uintptr_t)record);
  } else {
    digest_give_up();
  }
}

// Of one of the engine's classes whose record lies apart from the object.
static void take_far_record(EngineClass class, const void *record) {
  const union {
    BoundLayout bound;
    NativeClosureLayout closure;
    BufferLayout buffer;
    ViewLayout view;
    MapIteratorLayout map_iterator;
    ListIteratorLayout list_iterator;
    GeneratorLayout generator;
    ProxyLayout proxy;
    EngineResolver resolver;
    WeakRefLayout weak;
  } *as = record;
  switch (class) {
    case CLASS_KEY_ITERATOR: take_key_iterator(record); break;
    case CLASS_MAP ... CLASS_WEAK_SET: take_map(record); break;
    case CLASS_PROMISE: take_engine_promise(record); break;
    case CLASS_ASYNC_RESOLVE ... CLASS_ASYNC_REJECT: meet(record, THING_FRAME); break;
    case CLASS_WEAK_REF:
      digest_value(is_dead(as->weak.target) ? JS_UNDEFINED : as->weak.target);
      break;
    case CLASS_BOUND_FUNCTION:
      digest_value(as->bound.target);
      digest_value(as->bound.self);
      take_values(as->bound.argv, as->bound.argc);
      break;
    case CLASS_NATIVE_CLOSURE:
      digest_numbers((intptr_t)as->closure.code, as->closure.magic);
      take_values(as->closure.data, as->closure.count);
      break;
    case CLASS_ARRAY_BUFFER ... CLASS_SHARED_ARRAY_BUFFER:
      digest_numbers(as->buffer.max_length, as->buffer.is_detached);
      digest_bytes(as->buffer.bytes, as->buffer.length);
      break;
    case CLASS_FIRST_VIEW ... CLASS_LAST_VIEW:
      meet(as->view.buffer, THING_OBJECT);
      digest_numbers(as->view.offset, as->view.length, as->view.tracks_length);
      break;
    case CLASS_MAP_ITERATOR ... CLASS_SET_ITERATOR:
      digest_value(as->map_iterator.map);
      digest_number(as->map_iterator.kind);
      meet(as->map_iterator.last, THING_LEAF);
      break;
    case CLASS_ARRAY_ITERATOR ... CLASS_STRING_ITERATOR:
      digest_value(as->list_iterator.list);
      digest_numbers(as->list_iterator.kind, as->list_iterator.index);
      break;
    case CLASS_GENERATOR:
      digest_number(as->generator.state);
      meet(as->generator.frame, THING_FRAME);
      break;
    case CLASS_PROXY:
      digest_value(as->proxy.target);
      digest_value(as->proxy.handler);
      digest_number(as->proxy.is_revoked);
      break;
    case CLASS_RESOLVE ... CLASS_REJECT:
      digest_value(as->resolver.promise);
      digest_number(as->resolver.shared->is_resolved);
      break;
    default: digest_give_up();
  }
}

static void take_object(Ref object) {
  const void *room = object->room, *record = *(const void *const *)room;
  digest_number(object->class_id * 2 + object->is_extensible);
  meet(((const ShapeLayout *)object->shape)->prototype, THING_OBJECT);
  take_properties(object);
  switch (object->class_id) {
    case CLASS_OBJECT ... CLASS_ERROR:
    case CLASS_ARGUMENTS ... CLASS_MAPPED_ARGUMENTS:
    case CLASS_MODULE_NAMESPACE:
    case CLASS_ITERATOR:
    case CLASS_GLOBAL: break;
    case CLASS_NUMBER ... CLASS_SYMBOL:
    case CLASS_DATE:
    case CLASS_BIGINT: digest_value(*(const JSValue *)room); break;
    case CLASS_FUNCTION:
    case CLASS_GENERATOR_FUNCTION:
    case CLASS_ASYNC_FUNCTION:
    case CLASS_ASYNC_GENERATOR_FUNCTION: take_function(room); break;
    case CLASS_NATIVE:
      digest_numbers((intptr_t)((const NativeLayout *)room)->code,
                     ((const NativeLayout *)room)->magic);
      break;
    case CLASS_REGEXP:  // its source, and its compiled form with the flags
      for (int i = 0; i < 2 && record; i++) take_string(((const StringLayout *const *)room)[i]);
      break;
    case CLASS_FIRST_OF_OURS ... UINT16_MAX: take_our_record(object, record); break;
    default: take_far_record(object->class_id, record);
  }
}

static void take_module(const ModuleLayout *module) {
  take_atom(module->name);
  digest_numbers(module->status, module->dependencies_left, module->has_failed);
  digest_value(module->function);
  digest_value(module->promise);
  digest_value(module->error);
  digest_value(module->meta);
}

void digest_begin(Runtime *rt, JSAtom ignored) {
  enum { FIRST_TABLE_SIZE = 1 << 14 };
  const ContextLayout *context = (ContextLayout *)rt->ctx;
  walk.rt = rt;
  walk.ignored = ignored;
  walk.hash = walk.things.count = 0;
  walk.has_given_up = false;
  table_resize(walk.table_size ? walk.table_size : FIRST_TABLE_SIZE);
  digest_value(context->global);
  digest_value(context->global_lexicals);
  take_values(rt->kept.items, rt->kept.count);
  for (const Chain *link = context->modules.next; link != &context->modules; link = link->next) {
    take_module(CONTAINER_OF(link, ModuleLayout, order));
  }
}

uint64_t digest_end(void) {
  hooks.value_visited = digest_value;
  hooks.state_visited = on_state_visited;
  for (uint32_t i = 0; i < walk.things.count && !walk.has_given_up; i++) {
    Thing thing = walk.things.items[i];
    if (thing.kind == THING_OBJECT) take_object((Ref)thing.address);
    if (thing.kind == THING_CODE) take_code(thing.address);
    if (thing.kind == THING_FRAME) take_frame(thing.address);
  }
  hooks.value_visited = NULL;
  hooks.state_visited = NULL;
  return walk.has_given_up ? 0 : walk.hash | 1;
}
