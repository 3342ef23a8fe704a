#include "target/target.h"

#include <strings.h>

#include "engine_table.h"
#include "syntax/lexical.h"
#include "syntax/words.h"

// The first feature of each edition, from ES2015 on, and then of `esnext`.
static const Feature EDITION_STARTS[] = {
    FEATURE_ARROWS,
    FEATURE_EXPONENT,
    FEATURE_ASYNC_FUNCTIONS,
    FEATURE_ASYNC_GENERATORS,
    FEATURE_OPTIONAL_CATCH,
    FEATURE_OPTIONAL_CHAINS,
    FEATURE_LOGICAL_ASSIGNMENT,
    FEATURE_CLASS_FIELDS,
    FEATURE_HASHBANG,
    FEATURE_REGEX_SETS,
    FEATURE_REGEX_MODIFIERS,
    FEATURE_USING,
    FEATURE_JSX,
};
enum {
  FIRST_YEAR = 2015,
  LAST_YEAR = FIRST_YEAR + sizeof EDITION_STARTS / sizeof *EDITION_STARTS - 2,
  FIRST_NUMBERED = 6,  // ES2015 is also ES6
};

// Once `cause` is lowered, `effects` cannot stay. A row comes before those of its effects.
static const struct {
  FeatureSet cause, effects;
} DEPENDENCIES[] = {
    // The `try` that closes a pattern's iterator would end the scope of a `let`.
    {FEATURE(DESTRUCTURING), FEATURE(BLOCK_SCOPING)},
    // They declare bindings that are local to a block, or that have a dead zone.
    {FEATURE(BLOCK_SCOPING), FEATURE(BLOCK_FUNCTIONS) | FEATURE(CLASSES) | FEATURE(FOR_OF) |
                                 FEATURE(DESTRUCTURING) | FEATURE(PARAMETERS)},
    // A pattern moves into the body, and the parameters after it must follow.
    {FEATURE(DESTRUCTURING), FEATURE(PARAMETERS) | FEATURE(REST_PATTERNS)},
    // Lowered parameters read `arguments`, and a generator must bind them before its body runs.
    {FEATURE(PARAMETERS), FEATURE(ARROWS) | FEATURE(GENERATORS)},
    // `super` does not reach into a plain function, nor can it be called with `apply`.
    {FEATURE(ARROWS) | FEATURE(SPREAD) | FEATURE(NEW_TARGET), FEATURE(CLASSES)},
    {FEATURE(ARROWS) | FEATURE(SHORTHAND) | FEATURE(COMPUTED_KEYS), FEATURE(OBJECT_SUPER)},
    {FEATURE(CLASSES), FEATURE(CLASS_FIELDS)},
    {FEATURE(CLASS_FIELDS), FEATURE(PRIVATE_METHODS) | FEATURE(STATIC_BLOCKS)},
    {FEATURE(PRIVATE_METHODS), FEATURE(PRIVATE_IN)},
    {FEATURE(GENERATORS), FEATURE(ASYNC_FUNCTIONS)},
    {FEATURE(ASYNC_FUNCTIONS), FEATURE(ASYNC_GENERATORS)},
    {FEATURE(ASYNC_GENERATORS), FEATURE(USING)},
    {FEATURE(TEMPLATES), FEATURE(TEMPLATE_REVISION)},
    {FEATURE(REGEX_UNICODE), FEATURE(REGEX_PROPERTIES)},
    {FEATURE(REGEX_PROPERTIES), FEATURE(REGEX_SETS)},
    {FEATURE(REGEX_NAMED_GROUPS), FEATURE(REGEX_DUPLICATE_NAMES)},
};

static bool is_named(Slice name, const char *known) {
  return name.length == strlen(known) && strncasecmp(name.data, known, name.length) == 0;
}

static Slice trimmed(Slice text) {
  uint32_t start = 0, end = text.length;
  while (start < end && is_ascii_space(text.data[start])) start++;
  while (end > start && is_ascii_space(text.data[end - 1])) end--;
  return slice_range(text, start, end);
}

// Reads `12`, `12.2` or `12.2.1`.
static bool read_version(Slice text, uint32_t *version) {
  uint32_t parts[3] = {0}, part = 0;
  for (uint32_t at = 0; at < text.length; at++) {
    if (text.data[at] == '.' && part < 2 && is_digit(slice_at(text, at + 1))) {
      part++;
    } else if (is_digit(text.data[at])) {
      parts[part] = parts[part] * 10 + digit_value(text.data[at]);
      if (parts[part] > (part ? MAX_MINOR_VERSION : MAX_MAJOR_VERSION)) return false;
    } else {
      return false;
    }
  }
  *version = VERSION(parts[0], parts[1], parts[2]);
  return text.length;
}

static bool lacking_in_edition(Slice number, FeatureSet *lacking) {
  for (uint32_t year = FIRST_YEAR - 1, version; year <= LAST_YEAR; year++) {
    if (read_version(number, &version) &&
        (version == VERSION(year - FIRST_YEAR + FIRST_NUMBERED, 0, 0) ||
         (year >= FIRST_YEAR && version == VERSION(year, 0, 0)))) {
      *lacking |= ALL_FEATURES & ALL_FEATURES << EDITION_STARTS[year + 1 - FIRST_YEAR];
      return true;
    }
  }
  return false;
}

static const Engine *find_engine(Slice name) {
  for (const Engine *engine = ENGINES; *engine->name; engine++) {
    if (is_named(name, engine->name)) return engine;
  }
  return NULL;
}

static const char *list_targets(Arena *arena) {
  Text text = {0};
  text_add(arena, &text,
           arena_printf(arena, "the editions are es5, es%d to es%d and esnext; the engines are",
                        FIRST_YEAR, LAST_YEAR));
  for (const Engine *engine = ENGINES; *engine->name; engine++) {
    text_add(arena, &text,
             arena_printf(arena, "%s %s%s", engine == ENGINES ? "" : ",", engine->name,
                          engine->default_version ? "" : "N"));
  }
  text_add(arena, &text, ", where N is a version such as 53 or 10.1");
  return text_finish(arena, &text);
}

// Returns the name in `item`, and sets `*number` to the rest.
static Slice split_version(Slice item, Slice *number) {
  uint32_t split = 0;
  while (split < item.length && !is_digit(item.data[split])) split++;
  *number = slice_range(item, split, item.length);
  return trimmed(slice_range(item, 0, split));
}

static bool is_before_es5(Slice item) {
  Slice number, name = split_version(item, &number);
  uint32_t version;
  return is_named(name, "ie") && read_version(number, &version) && version < VERSION(9, 0, 0);
}

// Adds what one edition or engine lacks. False if `item` names none.
static bool add_lacking(Slice item, FeatureSet *lacking) {
  if (is_named(item, "esnext")) return true;
  Slice number, name = split_version(item, &number);
  if (is_named(name, "es")) return lacking_in_edition(number, lacking);
  const Engine *engine = find_engine(name);
  if (!engine) return false;
  uint32_t version = engine->default_version;
  if ((number.length || !version) && !read_version(number, &version)) return false;
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    uint32_t since = engine->since[feature];
    if (!since || version < since) *lacking |= (FeatureSet)1 << feature;
  }
  return true;
}

FeatureSet lacking_in_engines(Unit *unit) {
  FeatureSet lacking = 0;
  if (!unit->options->target) return lacking;
  Slice list = slice_of(unit->options->target);
  for (uint32_t start = 0, end; start <= list.length; start = end + 1) {
    end = slice_find(list, start, slice_of(","));
    Slice item = trimmed(slice_range(list, start, end));
    if (!add_lacking(item, &lacking)) {
      unit_error(unit, 0, 0, list_targets(unit->arena), "unknown target `%.*s`", SLICE_ARG(item));
      break;
    }
    if (is_before_es5(item))
      unit_error(unit, 0, 0, "the oldest is ie9", "the target `%.*s` lacks ES5", SLICE_ARG(item));
  }
  return lacking;
}

bool accept_target(Unit *unit) {
  const UnwaitOptions *options = unit->options;
  bool wants_machines = options->form == UNWAIT_FORM_STATE_MACHINE;
  FeatureSet lacking = lacking_in_engines(unit) & ~MODULE_FEATURES;
  if (!options->target || options->always_lower_async || wants_machines) lacking |= ASYNC_FEATURES;
  if (options->generators && wants_machines) lacking |= FEATURE(GENERATORS);
  for (size_t i = 0; i < sizeof DEPENDENCIES / sizeof *DEPENDENCIES; i++) {
    if (lacking & DEPENDENCIES[i].cause) lacking |= DEPENDENCIES[i].effects;
  }
  unit->lacking = lacking;
  return !unit->failed;
}
