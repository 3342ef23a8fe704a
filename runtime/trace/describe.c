#include "trace/describe.h"

#include <ctype.h>
#include <stdarg.h>

#include "engine/stack.h"

enum { EXCERPT_LENGTH = 44 };

static struct {
  HeapList(const char *) files;  // the units own the names
  JSValueConst function_to_string;
  JSClassID proxy_class;
  JSAtom message;
} known;

Phrase phrase(const char *format, ...) {
  Phrase result;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(result.text, sizeof result.text, format, arguments);
  va_end(arguments);
  return result;
}

void describe_install(Runtime *rt) {
  static const char PROXY[] = "new Proxy({}, {})";
  JSContext *ctx = rt->ctx;
  known.proxy_class = JS_GetClassID(runtime_keep(rt, JS_Eval(ctx, PROXY, sizeof PROXY - 1, "", 0)));
  known.function_to_string =
      runtime_keep(rt, JS_GetPropertyStr(ctx, rt->intrinsics.function_prototype, "toString"));
  known.message = JS_NewAtom(ctx, "message");
}

void describe_note_source(const char *name, const char *text MAYBE_UNUSED,
                          size_t length MAYBE_UNUSED) {
  heap_push(&known.files, name);
}

static UnwaitSite numbered(Place place) {
  for (uint32_t i = known.files.count; i-- > 0;) {
    bool is_it = strcmp(known.files.items[i], place.file) == 0;
    if (is_it) return (UnwaitSite){i, place.line, place.column};
  }
  return (UnwaitSite){0};
}

uint32_t describe_stack(Runtime *rt, UnwaitFrame *frames, uint32_t room) {
  JSContext *ctx = rt->ctx;
  JSValue error = JS_CallConstructor(ctx, rt->intrinsics.engine_error, 0, NULL);
  if (JS_IsException(error)) {
    ignore_exception(ctx);
    return 0;
  }
  const char *stack = text_property(ctx, error, rt->atoms.stack), *rest = stack;
  uint32_t count = 0;
  for (StackFrame frame; rest && count < room && stack_next_frame(rt, &rest, &frame);) {
    frames[count] = (UnwaitFrame){.place = numbered(frame.place)};
    if (frame.name && *frame.name != '<') {
      snprintf(frames[count].name, sizeof frames->name, "%s", frame.name);
    }
    count += frames[count].place.line != 0;
  }
  JS_FreeCString(ctx, stack);
  JS_FreeValue(ctx, error);
  return count;
}

UnwaitSite current_place(Runtime *rt) {
  UnwaitFrame frame;
  return describe_stack(rt, &frame, 1) ? frame.place : (UnwaitSite){0};
}

bool is_plain_to_read(JSValueConst value) {
  return JS_IsObject(value) && JS_GetClassID(value) != known.proxy_class;
}

UnwaitSite function_place(Runtime *rt, JSValueConst function) {
  JSContext *ctx = rt->ctx;
  if (!is_plain_to_read(function)) return (UnwaitSite){0};
  const char *file = text_property(ctx, function, rt->atoms.fileName);
  Place place = {file, number_property(ctx, function, "lineNumber"),
                 number_property(ctx, function, "columnNumber")};
  UnwaitSite found = file && units_map(rt, &place) ? numbered(place) : (UnwaitSite){0};
  JS_FreeCString(ctx, file);
  return found;
}

UnwaitSite await_place(Runtime *rt, uint32_t position) {
  Place place;
  return units_locate(rt, position, &place) ? numbered(place) : (UnwaitSite){0};
}

Phrase describe_place(UnwaitSite place) {
  if (!place.line) return phrase("a built-in module");
  const char *file = known.files.items[place.file];
  if (strcmp(file, known.files.items[0]) == 0) return phrase("line %u", place.line);
  return phrase("%s:%u", basename(file), place.line);
}

// The start of `value` as a string, on one line. Consumes it. Empty if it is an exception.
static Phrase excerpt(JSContext *ctx, JSValue value) {
  const char *text = JS_IsException(value) ? NULL : JS_ToCString(ctx, value), *at = text;
  if (!text) ignore_exception(ctx);
  Phrase result = {""};
  size_t length = 0;
  for (; at && *at && (length < EXCERPT_LENGTH || (*at & 0xC0) == 0x80); at++) {
    bool is_space = isspace((unsigned char)*at);
    if (is_space && length && result.text[length - 1] == ' ') continue;
    result.text[length++] = is_space ? ' ' : *at;
  }
  if (at && *at) result = phrase("%s…", result.text);
  JS_FreeCString(ctx, text);
  JS_FreeValue(ctx, value);
  return result;
}

// Empty unless the object itself holds a string there.
static Phrase own_text(JSContext *ctx, JSValueConst object, JSAtom key) {
  JSPropertyDescriptor property;
  if (!is_plain_to_read(object) || JS_GetOwnProperty(ctx, &property, object, key) < 1) {
    return (Phrase){""};
  }
  JS_FreeValue(ctx, property.getter);
  JS_FreeValue(ctx, property.setter);
  if (JS_IsString(property.value)) return excerpt(ctx, property.value);
  JS_FreeValue(ctx, property.value);
  return (Phrase){""};
}

Phrase describe_function(Runtime *rt, JSValueConst function) {
  JSContext *ctx = rt->ctx;
  if (!is_plain_to_read(function)) return phrase("a function");
  const char *file = text_property(ctx, function, rt->atoms.fileName);
  bool is_built_in = file && !numbered((Place){file, 1, 1}).line && *file != '<';
  JS_FreeCString(ctx, file);
  Phrase name = own_text(ctx, function, rt->atoms.name);
  if (*name.text) return phrase(is_built_in ? "built-in %s()" : "%s()", name.text);
  if (is_built_in) return phrase("a built-in callback");
  Phrase text = excerpt(ctx, JS_Call(ctx, known.function_to_string, function, 0, NULL));
  const char *helper = strstr(text.text, "__unwait");
  if (helper) return phrase("%.*s…", (int)(helper - text.text), text.text);
  return *text.text && !strstr(text.text, "[native code]") ? text : phrase("a function");
}

Phrase describe_async_function(Runtime *rt, JSValueConst function) {
  if (*own_text(rt->ctx, function, rt->atoms.name).text) return describe_function(rt, function);
  return phrase("the async code of %s", describe_place(function_place(rt, function)).text);
}

static Phrase describe_error(Runtime *rt, JSValueConst error) {
  JSValue prototype = JS_GetPrototype(rt->ctx, error);
  Phrase name = own_text(rt->ctx, prototype, rt->atoms.name);
  JS_FreeValue(rt->ctx, prototype);
  return phrase("%s: %s", *name.text ? name.text : "Error",
                own_text(rt->ctx, error, known.message).text);
}

Phrase describe_value(Runtime *rt, JSValueConst value) {
  JSContext *ctx = rt->ctx;
  if (JS_IsSymbol(value)) return phrase("a symbol");
  if (!JS_IsObject(value)) {
    return phrase(JS_IsString(value) ? "\"%s\"" : "%s", excerpt(ctx, JS_DupValue(ctx, value)).text);
  }
  if (JS_IsFunction(ctx, value)) return describe_function(rt, value);
  if (JS_IsError(ctx, value)) return describe_error(rt, value);
  return phrase(is_plain_to_read(value) && JS_IsArray(ctx, value) ? "an array" : "an object");
}
