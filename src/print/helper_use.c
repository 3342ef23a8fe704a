#include "print/helper_use.h"

#include "base/read.h"

#define GLOBAL_HOLDER "unwaitHelpers"
#define MODULE_NAME "\"unwait/helpers\""

static const char USUAL_PREFIX[] = HELPER_USUAL_PREFIX;

_Static_assert(HELPER_GLOBAL_COUNT <= sizeof(GlobalSet) * 8, "each global needs a bit");

// Searches the text rather than the tree, so that hidden code and `eval` strings count too.
static const char *unused_prefix(Unit *unit) {
  const char *prefix = USUAL_PREFIX;
  for (unsigned n = 1; slice_find(unit->source, 0, slice_of(prefix)) < unit->source.length; n++) {
    prefix = arena_printf(unit->arena, "_uw%u_", n);
  }
  return prefix;
}

void helpers_init(HelperUse *use, Unit *unit, bool is_module, bool declares_require) {
  *use =
      (HelperUse){.unit = unit, .prefix = unused_prefix(unit), .scope = &use->file, .import = ""};
  if (unit->options->helpers == UNWAIT_HELPERS_GLOBAL) use->holder = GLOBAL_HOLDER;
  if (unit->options->helpers != UNWAIT_HELPERS_IMPORT) return;
  is_module = is_module || (unit->source_type == UNWAIT_SOURCE_AUTO && is_in_module_package(unit));
  if (!is_module && declares_require) return;
  Arena *arena = unit->arena;
  use->holder = arena_printf(arena, "%shelpers", use->prefix);
  use->import = is_module
                    ? arena_printf(arena, "import * as %s from " MODULE_NAME "; ", use->holder)
                    : arena_printf(arena, "var %s = require(" MODULE_NAME "); ", use->holder);
}

// A self-contained function may be sent to another engine, so it never uses the runtime's.
static bool is_native(const HelperUse *use, Helper helper) {
  return use->unit->options->helpers == UNWAIT_HELPERS_NATIVE && use->scope == &use->file &&
         helper_sources[helper].native;
}

static const char *joined_name(Arena *arena, const char *start, const char *dot, const char *end) {
  return join_texts(arena, (const char *[]){start, dot, end, NULL});
}

void helpers_expect(HelperUse *use) {
  if (use->scope != &use->file) return;
  use->uses++;
  use->names_holder |= use->holder != NULL;
}

const char *helper_name(HelperUse *use, Helper helper) {
  helpers_expect(use);
  Arena *arena = use->unit->arena;
  const char *name = helper_sources[helper].name;
  if (use->holder && use->scope == &use->file) return joined_name(arena, use->holder, ".", name);
  if (is_native(use, helper)) return joined_name(arena, NATIVE_OBJECT, ".", name);
  HelperScope *scope = use->scope;
  if (!scope->has[helper]) scope->used[scope->count++] = (uint8_t)helper;
  scope->has[helper] = true;
  if (use->open_texts) scope->carried[helper] = true;
  if (use->prefix == USUAL_PREFIX) return helper_sources[helper].usual_name;
  if (!use->names[helper]) use->names[helper] = joined_name(arena, use->prefix, "", name);
  return use->names[helper];
}

static const HelperSource *source_of(const HelperUse *use, Helper helper) {
  bool guarded = use->guards_promise && use->scope == &use->file;
  return &helper_sources[guarded ? helper_sources[helper].guarded : helper];
}

static bool is_shadowed(const HelperUse *use, HelperMention mention) {
  return mention.kind == MENTION_GLOBAL && use->scope->shadowed >> mention.index & 1;
}

static void carry(const HelperUse *use, Helper helper, bool carried[HELPER_COUNT]) {
  if (carried[helper] || is_native(use, helper)) return;
  carried[helper] = true;
  const HelperSource *source = source_of(use, helper);
  for (uint32_t i = 0; i < source->mention_count; i++) {
    HelperMention mention = source->mentions[i];
    if (mention.kind == MENTION_HELPER) carry(use, mention.index, carried);
    if (is_shadowed(use, mention)) carry(use, HELPER_GLOBAL, carried);
  }
}

// The state-machine pass names helpers without knowing which function they are for, and a driver
// may be named beside its function. So all that can run in a body are carried.
static bool runs_in_bodies(Helper helper) {
  return !helper_sources[helper].is_marker && helper != HELPER_TIE && helper != HELPER_METHODS &&
         helper != HELPER_KEEP_PROMISE && helper != HELPER_DISPOSAL;
}

// Leaves in the scope's `carried` all that the text of a lowered function may need.
static void complete_carried(const HelperUse *use) {
  HelperScope *scope = use->scope;
  bool carried[HELPER_COUNT] = {0};
  for (unsigned i = 0; i < scope->count; i++) {
    Helper helper = scope->used[i];
    if (scope->carried[helper] || runs_in_bodies(helper)) carry(use, helper, carried);
  }
  if (scope->has[HELPER_ASYNC_GENERATOR]) carry(use, HELPER_SPAWN_ASYNC_GENERATOR, carried);
  memcpy(scope->carried, carried, sizeof carried);
}

static const char *carried_list(HelperUse *use) {
  Arena *arena = use->unit->arena;
  Text list = {0};
  for (Helper helper = 0; helper < HELPER_COUNT; helper++) {
    if (!use->scope->carried[helper]) continue;
    if (list.count) text_add(arena, &list, ", ");
    text_add(arena, &list, helper_name(use, helper));
  }
  return text_finish(arena, &list);
}

// What to print in place of a mention, or NULL if it stays as it is.
static const char *respell(HelperUse *use, const HelperSource *source, HelperMention mention) {
  if (mention.kind == MENTION_CARRIED) return carried_list(use);
  if (mention.kind == MENTION_HELPER) {
    if (use->prefix == USUAL_PREFIX && use->scope->has[mention.index]) return NULL;
    const char *name = helper_name(use, mention.index);
    return name == helper_sources[mention.index].usual_name ? NULL : name;
  }
  if (!is_shadowed(use, mention)) return NULL;
  bool follows_new = slice_ends_with(slice_range(source->text, 0, mention.offset), "new ");
  return arena_printf(use->unit->arena, follows_new ? "(%s().%s)" : "%s().%s",
                      helper_name(use, HELPER_GLOBAL), helper_globals[mention.index]);
}

// Usually no name differs, and the text is copied in one go.
static void declare(HelperUse *use, const HelperSource *source, Text *out) {
  Arena *arena = use->unit->arena;
  uint32_t copied_to = 0;
  for (uint32_t i = 0; i < source->mention_count; i++) {
    HelperMention mention = source->mentions[i];
    const char *spelling = respell(use, source, mention);
    if (!spelling) continue;
    text_append(arena, out, slice_range(source->text, copied_to, mention.offset));
    text_add(arena, out, spelling);
    copied_to = mention.offset + mention.length;
  }
  text_append(arena, out, slice_range(source->text, copied_to, source->text.length));
}

// A line break and the indentation after it become a space.
static const char *joined_lines(Arena *arena, Text text) {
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

// Declaring a helper names those that it needs, so they follow it.
static const char *declare_used(HelperUse *use, bool on_one_line) {
  enum { USUAL_LENGTH = 4000 };
  Arena *arena = use->unit->arena;
  const HelperScope *scope = use->scope;
  if (!scope->count) return "";
  complete_carried(use);
  uint32_t open_texts = use->open_texts;  // those around a function's scope
  use->open_texts = 0;
  Text text = {0};
  vec_reserve(arena, &text, USUAL_LENGTH);
  for (unsigned i = 0; i < scope->count; i++) declare(use, source_of(use, scope->used[i]), &text);
  use->open_texts = open_texts;
  return on_one_line ? joined_lines(arena, text) : text_finish(arena, &text);
}

void helpers_open_scope(HelperUse *use, GlobalSet shadowed) {
  HelperScope *scope = arena_new(use->unit->arena, HelperScope, 1);
  scope->outer = use->scope;
  scope->shadowed = shadowed;
  use->scope = scope;
}

const char *helpers_close_scope(HelperUse *use) {
  const char *declarations = declare_used(use, true);
  use->scope = use->scope->outer;
  return declarations;
}

const char *helpers_import(const HelperUse *use) {
  return use->names_holder ? use->import : "";
}

const char *helpers_for_file(HelperUse *use, bool on_one_line) {
  return declare_used(use, on_one_line);
}
