#include "modules/units.h"

#include "engine/builtins.h"

// A text with the offsets at which its lines start, found when first needed.
typedef struct {
  const char *bytes;
  size_t length;
  HeapList(uint32_t) lines;
} Text;

typedef struct {
  UnwaitOptions options;
  uint32_t prefix;        // the length of what was put before the first line, to run it
  Text source, code;      // the source has no bytes while the unit is released
  UnwaitResult *lowered;  // with positions, made when an error first needs them
  UnwaitMap *map;         // the one that the source came with, read at the same time
} Unit;

typedef struct Units {
  HeapList(Unit) list;
} Units;

static const char *read_text(JSContext *ctx, JSValueConst object, const char *name,
                             size_t *length) {
  JSValue value = JS_GetPropertyStr(ctx, object, name);
  const char *text = JS_ToCStringLen(ctx, length, value);
  JS_FreeValue(ctx, value);
  return text;
}

// Keeps only the name, and the range of positions.
static void unit_release(JSContext *ctx, Unit *unit) {
  JS_FreeCString(ctx, unit->source.bytes);
  heap_free(unit->source.lines.items);
  heap_free(unit->code.lines.items);
  unwait_result_free(unit->lowered);
  unwait_map_close(unit->map);
  *unit = (Unit){unit->options, unit->prefix, .source.length = unit->source.length};
}

static void unit_free(JSContext *ctx, Unit *unit) {
  unit_release(ctx, unit);
  JS_FreeCString(ctx, unit->options.filename);
}

static int unit_read(Runtime *rt, JSValueConst object, Unit *unit) {
  JSContext *ctx = rt->ctx;
  *unit = (Unit){.prefix = number_property(ctx, object, "prefix")};
  // The text of an `eval` has no place to show, and may use the `super` of the code around it.
  bool is_traced = HOOK_IS_SET(throws) && !number_property(ctx, object, "evaluated");
  unit->options = (UnwaitOptions){
      .filename = read_text(ctx, object, "name", NULL),
      .form = rt->settings.form,
      .helpers = UNWAIT_HELPERS_NATIVE,
      .source_type = number_property(ctx, object, "type"),
      .top_level_await = number_property(ctx, object, "wrap") ? UNWAIT_TOP_LEVEL_AWAIT_WRAP
                                                              : UNWAIT_TOP_LEVEL_AWAIT_KEEP,
      .parse = is_traced || number_property(ctx, object, "whole") ? UNWAIT_PARSE_WHOLE
                                                                  : UNWAIT_PARSE_SKIM,
      .trace_marks = is_traced,
      .position_base = number_property(ctx, object, "base"),
  };
  unit->source.bytes = read_text(ctx, object, "source", &unit->source.length);
  if (unit->options.filename && unit->source.bytes) return 0;
  unit_free(ctx, unit);
  return -1;
}

static UnwaitResult *lower(const Unit *unit) {
  UnwaitResult *result = unwait_lower(unit->source.bytes, unit->source.length, &unit->options);
  if (!result) heap_exhausted();
  return result;
}

// The error carries the diagnostic's own text, which is what is printed if nothing catches it.
static JSValue throw_diagnostic(JSContext *ctx, const char *file, const UnwaitResult *result) {
  const UnwaitDiagnostic *problem = result->diagnostics;
  while (problem->severity != UNWAIT_ERROR) problem++;
  JS_ThrowSyntaxError(ctx, "%s", problem->message);
  JSValue error = JS_GetException(ctx);
  char stack[2 * FILENAME_MAX];
  snprintf(stack, sizeof stack, "SyntaxError: %s\n    at %s:%u:%u", problem->message, file,
           problem->line, problem->column);
  define_hidden(ctx, error, "stack", JS_NewString(ctx, stack));
  define_hidden(ctx, error, "diagnostic", JS_NewString(ctx, problem->text));
  return JS_Throw(ctx, error);
}

static JSValue describe(JSContext *ctx, JSValueConst unit, const UnwaitResult *result) {
  JSValue object = JS_NewObject(ctx);
  JSValue code = result->changed ? JS_NewStringLen(ctx, result->code, result->length)
                                 : JS_GetPropertyStr(ctx, unit, "source");
  define_hidden(ctx, object, "code", code);
  define_hidden(ctx, object, "hasTopLevelAwait", JS_NewBool(ctx, result->has_top_level_await));
  return object;
}

JSValue unit_lower(Runtime *rt, JSValueConst object) {
  Unit unit;
  if (unit_read(rt, object, &unit) < 0) return JS_EXCEPTION;
  unit.lowered = lower(&unit);
  JSValue outcome = unit.lowered->code
                        ? describe(rt->ctx, object, unit.lowered)
                        : throw_diagnostic(rt->ctx, unit.options.filename, unit.lowered);
  unit_free(rt->ctx, &unit);
  return outcome;
}

static Unit *unit_named(Runtime *rt, const char *file) {
  for (uint32_t i = rt->units->list.count; i-- > 0;) {
    if (strcmp(rt->units->list.items[i].options.filename, file) == 0)
      return &rt->units->list.items[i];
  }
  return NULL;
}

int unit_register(Runtime *rt, JSValueConst object) {
  Unit unit;
  if (unit_read(rt, object, &unit) < 0) return -1;
  Unit *earlier = unit_named(rt, unit.options.filename);
  if (earlier) {
    unit_free(rt->ctx, earlier);
    *earlier = unit;
  } else {
    heap_push(&rt->units->list, unit);
  }
  HOOK(source_loaded, (unit.options.filename, unit.source.bytes, unit.source.length));
  return 0;
}

void units_release(Runtime *rt, const char *file) {
  Unit *unit = unit_named(rt, file);
  if (unit) unit_release(rt->ctx, unit);
}

// A released unit's file is read again, and counts only if it still has the same length.
static bool has_source(Runtime *rt, Unit *unit) {
  if (unit->source.bytes) return true;
  JSContext *ctx = rt->ctx;
  JSValue name = JS_NewString(ctx, unit->options.filename);
  JSValue source = builtin_call(rt, "internal/sources", "readSource", 1, &name);
  size_t length = 0;
  const char *bytes = JS_IsException(source) ? NULL : JS_ToCStringLen(ctx, &length, source);
  if (discard(ctx, source) < 0) ignore_exception(ctx);
  JS_FreeValue(ctx, name);
  if (length == unit->source.length) {
    unit->source.bytes = bytes;
  } else {
    JS_FreeCString(ctx, bytes);
  }
  return unit->source.bytes;
}

// For the engine only a line feed ends a line. In the source a lone carriage return does too.
static void find_lines(Text *text, bool is_source) {
  if (text->lines.count) return;
  heap_push(&text->lines, 0);
  for (uint32_t i = 0; i < text->length; i++) {
    char byte = text->bytes[i];
    bool is_lone_return = is_source && byte == '\r' && text->bytes[i + 1] != '\n';
    if (byte == '\n' || is_lone_return) heap_push(&text->lines, i + 1);
  }
}

static bool starts_character(char byte) {
  return (byte & 0xC0) != 0x80;
}

static uint32_t offset_of(Text *code, uint32_t line, uint32_t column) {
  find_lines(code, false);
  if (line == 0 || line > code->lines.count) return (uint32_t)code->length;
  uint32_t offset = code->lines.items[line - 1];
  while (column > 1 && offset < code->length) column -= starts_character(code->bytes[++offset]);
  return offset;
}

static Place place_of(Unit *unit, uint32_t offset) {
  Text *source = &unit->source;
  find_lines(source, true);
  uint32_t low = 0, high = source->lines.count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    *(source->lines.items[middle] <= offset ? &low : &high) = middle;
  }
  Place place = {unit->options.filename, low + 1, 1};
  for (uint32_t i = source->lines.items[low]; i < offset; i++) {
    place.column += starts_character(source->bytes[i]);
  }
  return place;
}

// The unit that was run under this name, with its positions, or NULL.
static Unit *find_mapped(Runtime *rt, const char *file) {
  Unit *unit = unit_named(rt, file);
  if (!unit || !has_source(rt, unit)) return NULL;
  if (!unit->lowered) {
    unit->options.positions = true;
    unit->lowered = lower(unit);
    unit->code = (Text){.bytes = unit->lowered->code, .length = unit->lowered->length};
    unit->map = unwait_map_open(unit->source.bytes, unit->source.length, file);
    if (unit->map) runtime_note_read(rt, unwait_map_path(unit->map));
  }
  return unit->code.bytes ? unit : NULL;
}

static uint32_t code_offset(Unit *unit, Place place) {
  uint32_t skipped = place.line == 1 ? unit->prefix : 0;
  return offset_of(&unit->code, place.line, place.column > skipped ? place.column - skipped : 1);
}

static uint32_t source_offset(const Unit *unit, size_t offset) {
  if (offset >= unit->code.length) return (uint32_t)unit->source.length;
  return unit->lowered->changed ? unwait_source_offset(unit->lowered, offset) : offset;
}

bool units_map(Runtime *rt, Place *place) {
  Unit *unit = find_mapped(rt, place->file);
  if (!unit) return true;
  uint32_t offset = source_offset(unit, code_offset(unit, *place));
  if (offset == UNWAIT_NO_SOURCE) return false;
  *place = place_of(unit, offset);
  return true;
}

bool units_source(Runtime *rt, Place place, UnitSource *found) {
  Unit *unit = find_mapped(rt, place.file);
  if (!unit) return false;
  find_lines(&unit->source, true);
  *found = (UnitSource){&unit->options, unit->source.bytes, unit->source.length,
                        offset_of(&unit->source, place.line, place.column)};
  return true;
}

Place units_original(Runtime *rt, Place place) {
  Unit *unit = find_mapped(rt, place.file);
  if (!unit || !unit->map) return place;
  find_lines(&unit->source, true);
  UnwaitPlace found;
  return unwait_map_find(unit->map, offset_of(&unit->source, place.line, place.column), &found)
             ? (Place){found.file, found.line, found.column}
             : place;
}

JSValue units_text_before_call(Runtime *rt, Place place) {
  enum { MOST_BYTES = 2000 };
  Unit *unit = find_mapped(rt, place.file);
  if (!unit) return JS_NewString(rt->ctx, "");
  find_lines(&unit->source, true);
  uint32_t end = offset_of(&unit->source, place.line, place.column);
  uint32_t length = end < MOST_BYTES ? end : MOST_BYTES;
  if (unit->source.bytes[end] != '(') length = 0;
  return JS_NewStringLen(rt->ctx, unit->source.bytes + end - length, length);
}

JSValue units_async_source(Runtime *rt, Place place, size_t length) {
  Unit *unit = find_mapped(rt, place.file);
  if (!unit) return JS_UNDEFINED;
  const char *source = unit->source.bytes;
  uint32_t first = code_offset(unit, place);
  uint32_t start = source_offset(unit, first), last = source_offset(unit, first + length - 1);
  if (start > last || last >= unit->source.length) return JS_UNDEFINED;
  while (start > 0 && strncmp(source + start, "async", strlen("async")) != 0) start--;
  return JS_NewStringLen(rt->ctx, source + start, last - start + 1);
}

static Unit *unit_at(Runtime *rt, uint32_t position) {
  for (uint32_t i = 0; i < rt->units->list.count; i++) {
    Unit *unit = &rt->units->list.items[i];
    if (position - unit->options.position_base < unit->source.length) return unit;
  }
  return NULL;
}

bool units_contain(Runtime *rt, uint32_t position) {
  return unit_at(rt, position);
}

bool units_locate(Runtime *rt, uint32_t position, Place *place) {
  Unit *unit = unit_at(rt, position);
  if (!unit || !has_source(rt, unit)) return false;
  *place = place_of(unit, position - unit->options.position_base);
  return true;
}

void units_install(Runtime *rt) {
  rt->units = heap_zeroed(sizeof(Units));
}

void units_free(Runtime *rt) {
  for (uint32_t i = 0; i < rt->units->list.count; i++)
    unit_free(rt->ctx, &rt->units->list.items[i]);
  heap_free(rt->units->list.items);
  heap_free(rt->units);
}
