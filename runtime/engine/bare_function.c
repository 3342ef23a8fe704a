#include "engine/bare_function.h"

// The engine calls the hooks below for as long as a function is exotic.

static BareProperty *properties[MOST_CLASSES];

static JSValue property_of(JSContext *ctx, JSValueConst function, JSAtom key) {
  return properties[class_id_of(function)](ctx, function, key);
}

static int get_property(JSContext *ctx, JSPropertyDescriptor *descriptor, JSValueConst function,
                        JSAtom key) {
  const Atoms *atoms = &runtime_of(ctx)->atoms;
  if (key != atoms->length && key != atoms->name) return false;
  if (!descriptor) return true;
  JSValue value = property_of(ctx, function, key);
  *descriptor = (JSPropertyDescriptor){JS_PROP_CONFIGURABLE, value, JS_UNDEFINED, JS_UNDEFINED};
  return true;
}

static int list_properties(JSContext *ctx, JSPropertyEnum **list, uint32_t *count,
                           JSValueConst function MAYBE_UNUSED) {
  const Atoms *atoms = &runtime_of(ctx)->atoms;
  *count = 2;
  *list = js_malloc(ctx, *count * sizeof **list);
  (*list)[0] = (JSPropertyEnum){false, JS_DupAtom(ctx, atoms->length)};
  (*list)[1] = (JSPropertyEnum){false, JS_DupAtom(ctx, atoms->name)};
  return 0;
}

static void make_ordinary(JSContext *ctx, JSValueConst function) {
  const Atoms *atoms = &runtime_of(ctx)->atoms;
  ref_take(function)->is_exotic = false;
  define_fixed(ctx, function, atoms->length, property_of(ctx, function, atoms->length));
  define_fixed(ctx, function, atoms->name, property_of(ctx, function, atoms->name));
}

static int delete_property(JSContext *ctx, JSValueConst function, JSAtom key) {
  make_ordinary(ctx, function);
  return JS_DeleteProperty(ctx, function, key, 0);
}

static int define_property(JSContext *ctx, JSValueConst function, JSAtom key, JSValueConst value,
                           JSValueConst getter, JSValueConst setter, int flags) {
  make_ordinary(ctx, function);
  return JS_DefineProperty(ctx, function, key, value, getter, setter, flags);
}

static int prevent_extensions(JSContext *ctx, JSValueConst function) {
  make_ordinary(ctx, function);
  return JS_PreventExtensions(ctx, function);
}

void bare_class_define(Runtime *rt, JSClassID *id, JSClassDef definition, JSValueConst prototype,
                       BareProperty *property) {
  static JSClassExoticMethods methods = {get_property, list_properties, delete_property,
                                         define_property, .prevent_extensions = prevent_extensions};
  definition.exotic = &methods;
  JS_NewClass(rt->engine, JS_NewClassID(id), &definition);
  JS_SetClassProto(rt->ctx, *id, JS_DupValue(rt->ctx, prototype));
  keep_shapes(rt->ctx, prototype, rt->atoms.length, rt->atoms.name, JS_PROP_CONFIGURABLE);
  properties[*id] = property;
}
