#include "lower/helper_use.h"

// Searches the text rather than the tree, so that hidden code and `eval` strings count too.
static const char *unused_prefix(Unit *unit) {
  const char *prefix = "_uw_";
  for (unsigned n = 1; slice_find(unit->source, 0, slice_of(prefix)) < unit->source.length; n++) {
    prefix = arena_printf(unit->arena, "_uw%u_", n);
  }
  return prefix;
}

void helpers_init(HelperUse *use, Unit *unit, bool is_module) {
  *use = (HelperUse){.unit = unit, .prefix = unused_prefix(unit), .scope = &use->file};
  use->shared = find_shared_helpers(unit, use->prefix, is_module);
}

// A self-contained function may be sent to another engine, so it never uses the runtime's.
static bool is_native(const HelperUse *use, Helper helper) {
  return use->unit->options->helpers == UNWAIT_HELPERS_NATIVE && use->scope == &use->file &&
         helper_sources[helper].native;
}

static const char *joined_name(Arena *arena, const char *start, const char *dot, const char *end) {
  char *name = arena_alloc(arena, strlen(start) + strlen(dot) + strlen(end) + 1);
  stpcpy(stpcpy(stpcpy(name, start), dot), end);
  return name;
}

const char *helper_name(HelperUse *use, Helper helper) {
  Arena *arena = use->unit->arena;
  if (use->shared.holder && use->scope == &use->file) {
    use->names_shared = true;
    return joined_name(arena, use->shared.holder, ".", helper_sources[helper].name);
  }
  if (helper == HELPER_WRAPPER && use->unit->options->form == UNWAIT_FORM_GENERATOR)
    helper = HELPER_METHOD_WRAPPER;
  const char *name = helper_sources[helper].name;
  if (is_native(use, helper)) return joined_name(arena, NATIVE_OBJECT, ".", name);
  HelperScope *scope = use->scope;
  if (!scope->has[helper]) scope->used[scope->count++] = (uint8_t)helper;
  scope->has[helper] = true;
  if (!use->names[helper]) use->names[helper] = joined_name(arena, use->prefix, "", name);
  return use->names[helper];
}

static void declare(HelperUse *use, Helper helper, bool one_line, Text *out) {
  Arena *arena = use->unit->arena;
  static const char stops[] = {HELPER_REFERENCE, '\n', '\0'};
  for (const char *at = helper_sources[helper].text; *at;) {
    size_t plain = one_line ? strcspn(at, stops) : (size_t)(strchrnul(at, HELPER_REFERENCE) - at);
    text_append(arena, out, (Slice){at, (uint32_t)plain});
    at += plain;
    if (*at == HELPER_REFERENCE) {
      text_add(arena, out, helper_name(use, (Helper)((uint8_t)at[1] - HELPER_INDEX_BASE)));
      at += 2;
    } else if (*at) {
      text_add(arena, out, " ");
      at += strspn(at, "\n ");
    }
  }
  text_add(arena, out, one_line ? " " : "\n");
}

// Declaring a helper names those that it needs, so they follow it.
static const char *declare_used(HelperUse *use, bool one_line) {
  Text text = {0};
  enum { USUAL_LENGTH = 6000 };
  const HelperScope *scope = use->scope;
  if (scope->count) vec_reserve(use->unit->arena, &text, USUAL_LENGTH);
  for (unsigned i = 0; i < scope->count; i++) declare(use, scope->used[i], one_line, &text);
  return text_finish(use->unit->arena, &text);
}

void helpers_open_scope(HelperUse *use) {
  HelperScope *scope = arena_new(use->unit->arena, HelperScope, 1);
  scope->outer = use->scope;
  use->scope = scope;
}

const char *helpers_close_scope(HelperUse *use) {
  const char *declarations = declare_used(use, true);
  use->scope = use->scope->outer;
  return declarations;
}

const char *helpers_import(const HelperUse *use) {
  return use->names_shared ? use->shared.import : "";
}

const char *helpers_for_file(HelperUse *use) {
  return declare_used(use, false);
}
