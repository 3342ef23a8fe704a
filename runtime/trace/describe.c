#include "trace/describe.h"

#include <ctype.h>
#include <stdarg.h>

#include "engine/stack.h"

enum { EXCERPT_LENGTH = 44, MESSAGE_LENGTH = 120 };

typedef struct {
  char *path, *name;
  bool is_dependency;
} File;

typedef struct {
  UnwaitSite place;
  UnwaitSurroundings surroundings;
} Looked;

static struct {
  HeapList(File) files;
  HeapList(Looked) looked;  // each look parses a file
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

// The length of the folders that the two paths share, with the last slash.
static size_t shared_folders(const char *a, const char *b) {
  size_t length = 0;
  for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
    if (a[i] == '/') length = i + 1;
  }
  return length;
}

static char *relative_path(const char *path, const char *entry) {
  size_t shared = shared_folders(path, entry), ups = 0;
  for (const char *at = entry + shared; shared && *at; at++) ups += *at == '/';
  char *relative = heap_alloc(ups * strlen("../") + strlen(path) + 1), *end = relative;
  while (ups--) end = stpcpy(end, "../");
  stpcpy(end, path + shared);
  return relative;
}

static bool is_name_taken(const char *name, const char *path) {
  for (uint32_t i = 0; i < known.files.count; i++) {
    const File *file = &known.files.items[i];
    if (strcmp(file->name, name) == 0) return strcmp(file->path, path) != 0;
  }
  return false;
}

// A file is named from the entry's folder, and one of a package from that package, if it can be.
void describe_note_source(const char *name, const char *text MAYBE_UNUSED,
                          size_t length MAYBE_UNUSED) {
  static const char PACKAGES[] = "node_modules/";
  File file = {.path = memcpy(heap_alloc(strlen(name) + 1), name, strlen(name) + 1)};
  file.name = relative_path(name, known.files.count ? known.files.items->path : name);
  char *in_package = file.name;
  for (char *at; (at = strstr(in_package, PACKAGES));) in_package = at + strlen(PACKAGES);
  file.is_dependency = in_package != file.name;
  if (!is_name_taken(in_package, name)) memmove(file.name, in_package, strlen(in_package) + 1);
  if (is_name_taken(file.name, name)) file.name = file.path;
  heap_push(&known.files, file);
}

const char *describe_file(uint32_t file) {
  return known.files.items[file].name;
}

const char *describe_newest_file(void) {
  return describe_file(known.files.count - 1);
}

bool is_own_place(UnwaitSite place) {
  return place.line && !known.files.items[place.file].is_dependency;
}

bool source_at(Runtime *rt, UnwaitSite place, UnitSource *found) {
  if (!place.line) return false;
  return units_source(rt, (Place){known.files.items[place.file].path, place.line, place.column},
                      found);
}

UnwaitSurroundings surroundings_of(Runtime *rt, UnwaitSite place) {
  for (uint32_t i = 0; i < known.looked.count; i++) {
    const Looked *looked = &known.looked.items[i];
    if (memcmp(&looked->place, &place, sizeof place) == 0) return looked->surroundings;
  }
  UnitSource source;
  UnwaitSurroundings found = {0};
  if (source_at(rt, place, &source))
    unwait_surroundings(source.text, source.length, source.options, source.offset, &found);
  heap_push(&known.looked, (Looked){place, found});
  return found;
}

static UnwaitSite numbered(Place place) {
  for (uint32_t i = known.files.count; i-- > 0;) {
    bool is_it = strcmp(known.files.items[i].path, place.file) == 0;
    if (is_it) return (UnwaitSite){i, place.line, place.column};
  }
  return (UnwaitSite){0};
}

const char *raw_stack(Runtime *rt) {
  JSContext *ctx = rt->ctx;
  JSValue error = JS_CallConstructor(ctx, rt->intrinsics.engine_error, 0, NULL);
  if (JS_IsException(error)) {
    ignore_exception(ctx);
    return NULL;
  }
  const char *stack = text_property(ctx, error, rt->atoms.stack);
  JS_FreeValue(ctx, error);
  return stack;
}

bool starts_in_built_in(const char *raw) {
  const char *file = raw;
  while (file && (file = strchr(file, '('))) {
    if (strncmp(++file, "native)", strlen("native)")) != 0) break;
  }
  return file && strncmp(file, "node:", strlen("node:")) == 0;
}

UnwaitSite next_place(Runtime *rt, const char **raw) {
  UnwaitSite place = {0};
  for (StackFrame frame; !place.line && stack_next_frame(rt, raw, &frame);)
    place = numbered(frame.place);
  return place;
}

uint32_t describe_stack(Runtime *rt, UnwaitFrame *frames, uint32_t room) {
  const char *stack = raw_stack(rt), *rest = stack;
  uint32_t count = 0;
  for (StackFrame frame; rest && count < room && stack_next_frame(rt, &rest, &frame);) {
    frames[count] = (UnwaitFrame){.place = numbered(frame.place)};
    if (frame.name && *frame.name != '<') {
      snprintf(frames[count].name, sizeof frames->name, "%s", frame.name);
    }
    count += frames[count].place.line != 0;
  }
  JS_FreeCString(rt->ctx, stack);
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
  const char *file = describe_file(place.file);
  if (strcmp(file, describe_file(0)) == 0) return phrase("line %u", place.line);
  return phrase("%s:%u", file, place.line);
}

// The start of `value` as a string, on one line. Consumes it. Empty if it is an exception.
static Phrase excerpt(JSContext *ctx, JSValue value, size_t room) {
  const char *text = JS_IsException(value) ? NULL : JS_ToCString(ctx, value), *at = text;
  if (!text) ignore_exception(ctx);
  Phrase result = {""};
  size_t length = 0;
  for (; at && *at && (length < room || (*at & 0xC0) == 0x80); at++) {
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
static Phrase own_text(JSContext *ctx, JSValueConst object, JSAtom key, size_t room) {
  JSPropertyDescriptor property;
  if (!is_plain_to_read(object) || JS_GetOwnProperty(ctx, &property, object, key) < 1) {
    return (Phrase){""};
  }
  JS_FreeValue(ctx, property.getter);
  JS_FreeValue(ctx, property.setter);
  if (JS_IsString(property.value)) return excerpt(ctx, property.value, room);
  JS_FreeValue(ctx, property.value);
  return (Phrase){""};
}

bool is_built_in(Runtime *rt, JSValueConst function) {
  if (!is_plain_to_read(function)) return false;
  const char *file = text_property(rt->ctx, function, rt->atoms.fileName);
  bool is_ours = file && !numbered((Place){file, 1, 1}).line && *file != '<';
  JS_FreeCString(rt->ctx, file);
  return is_ours;
}

Phrase function_name(Runtime *rt, JSValueConst function) {
  return own_text(rt->ctx, function, rt->atoms.name, EXCERPT_LENGTH);
}

Phrase describe_function(Runtime *rt, JSValueConst function) {
  JSContext *ctx = rt->ctx;
  if (!is_plain_to_read(function)) return phrase("a function");
  bool is_ours = is_built_in(rt, function);
  Phrase name = function_name(rt, function);
  if (*name.text) return phrase(is_ours ? "built-in %s()" : "%s()", name.text);
  if (is_ours) return phrase("a built-in callback");
  Phrase text =
      excerpt(ctx, JS_Call(ctx, known.function_to_string, function, 0, NULL), EXCERPT_LENGTH);
  const char *helper = strstr(text.text, "__unwait");
  if (helper) return phrase("%.*s…", (int)(helper - text.text), text.text);
  return *text.text && !strstr(text.text, "[native code]") ? text : phrase("a function");
}

Phrase describe_async_function(Runtime *rt, JSValueConst function) {
  if (*function_name(rt, function).text) return describe_function(rt, function);
  return phrase("the async code of %s", describe_place(function_place(rt, function)).text);
}

static Phrase describe_error(Runtime *rt, JSValueConst error, size_t room) {
  JSValue prototype = JS_GetPrototype(rt->ctx, error);
  Phrase name = own_text(rt->ctx, error, rt->atoms.name, EXCERPT_LENGTH);
  if (!*name.text) name = own_text(rt->ctx, prototype, rt->atoms.name, EXCERPT_LENGTH);
  JS_FreeValue(rt->ctx, prototype);
  return phrase("%s: %s", *name.text ? name.text : "Error",
                own_text(rt->ctx, error, known.message, room).text);
}

Phrase describe_value(Runtime *rt, JSValueConst value) {
  JSContext *ctx = rt->ctx;
  if (JS_IsSymbol(value)) return phrase("a symbol");
  if (!JS_IsObject(value)) {
    return phrase(JS_IsString(value) ? "\"%s\"" : "%s",
                  excerpt(ctx, JS_DupValue(ctx, value), EXCERPT_LENGTH).text);
  }
  if (JS_IsFunction(ctx, value)) return describe_function(rt, value);
  if (JS_IsError(ctx, value)) return describe_error(rt, value, EXCERPT_LENGTH);
  return phrase(is_plain_to_read(value) && JS_IsArray(ctx, value) ? "an array" : "an object");
}

Phrase describe_failure(Runtime *rt, JSValueConst value) {
  return JS_IsError(rt->ctx, value) ? describe_error(rt, value, MESSAGE_LENGTH)
                                    : describe_value(rt, value);
}
