#include "lower/helper_use.h"

#include "target/target.h"

static const char USUAL_PREFIX[] = HELPER_USUAL_PREFIX;

// Searches the text rather than the tree, so that hidden code and `eval` strings count too.
static const char *unused_prefix(Unit *unit) {
  const char *prefix = USUAL_PREFIX;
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
  if (helper == HELPER_WRAPPER && !lowers_to_machines(use->unit)) helper = HELPER_METHOD_WRAPPER;
  const char *name = helper_sources[helper].name;
  if (is_native(use, helper)) return joined_name(arena, NATIVE_OBJECT, ".", name);
  HelperScope *scope = use->scope;
  if (!scope->has[helper]) scope->used[scope->count++] = (uint8_t)helper;
  scope->has[helper] = true;
  if (use->prefix == USUAL_PREFIX) return helper_sources[helper].usual_name;
  if (!use->names[helper]) use->names[helper] = joined_name(arena, use->prefix, "", name);
  return use->names[helper];
}

// Usually no name differs, and the text is copied in one go.
static void declare(HelperUse *use, const HelperSource *source, Text *out) {
  Arena *arena = use->unit->arena;
  uint32_t copied_to = 0;
  for (uint32_t i = 0; i < source->mention_count; i++) {
    HelperMention mention = source->mentions[i];
    if (use->prefix == USUAL_PREFIX && use->scope->has[mention.helper]) continue;
    const char *name = helper_name(use, mention.helper);
    const char *usual_name = helper_sources[mention.helper].usual_name;
    if (name == usual_name) continue;
    text_append(arena, out, slice_range(source->text, copied_to, mention.offset));
    text_add(arena, out, name);
    copied_to = mention.offset + (uint32_t)strlen(usual_name);
  }
  text_append(arena, out, slice_range(source->text, copied_to, source->text.length));
}

// Declaring a helper names those that it needs, so they follow it.
static Text declare_used(HelperUse *use) {
  Text text = {0};
  enum { USUAL_LENGTH = 6000 };
  const HelperScope *scope = use->scope;
  if (scope->count) vec_reserve(use->unit->arena, &text, USUAL_LENGTH);
  for (unsigned i = 0; i < scope->count; i++) declare(use, &helper_sources[scope->used[i]], &text);
  return text;
}

// A line break and the indentation after it become a space.
static const char *on_one_line(Arena *arena, Text text) {
  const char *in = text_finish(arena, &text);
  char *out = text.items;
  for (const char *end; (end = strchr(in, '\n')); in = end + strspn(end, "\n ")) {
    memmove(out, in, (size_t)(end - in));
    out += end - in;
    *out++ = ' ';
  }
  *out = '\0';
  return text.items;
}

void helpers_open_scope(HelperUse *use) {
  HelperScope *scope = arena_new(use->unit->arena, HelperScope, 1);
  scope->outer = use->scope;
  use->scope = scope;
}

const char *helpers_close_scope(HelperUse *use) {
  const char *declarations = on_one_line(use->unit->arena, declare_used(use));
  use->scope = use->scope->outer;
  return declarations;
}

const char *helpers_import(const HelperUse *use) {
  return use->names_shared ? use->shared.import : "";
}

Slice helpers_for_file(HelperUse *use) {
  Text text = declare_used(use);
  return (Slice){text.items, text.count};
}
