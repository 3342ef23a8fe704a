#include "trace/findings/failures.h"

#include "trace/findings/report.h"

// The place at which the program got a promise, and could have awaited it.
typedef struct {
  UnwaitSite place;  // none if that is not in its own code
  UnwaitSurroundings around;
  Phrase callee;
  bool is_for_each;  // the promise went to the `forEach` that is called there
} CallSite;

static struct {
  UnwaitFinding *told;  // of what the host is hearing of
  // Findings about `forEach` wait for its callbacks, as a rejection makes a better one.
  HeapList(UnwaitFinding *) held;
  uint32_t open_callbacks;  // of `forEach`, that have not been fulfilled
} failures;

static bool has_between(const char *start, const char *end, const char *text) {
  return memmem(start, end - start, text, strlen(text));
}

// Follows the promise out of each function that only returns it.
static CallSite call_site_of(Runtime *rt, const Entry *entry) {
  CallSite site = {0};
  const char *stack = entry->stack ? JS_AtomToCString(rt->ctx, entry->stack) : NULL;
  bool is_programs = entry->kind == ENTRY_CALL && !entry->is_built_in;
  for (const char *rest = stack; rest; is_programs = true) {
    const char *before = rest;
    UnwaitSite place = next_place(rt, &rest);
    // A built-in module that calls the program, as `emit` does, has no promise to give.
    if (!place.line || (is_programs && has_between(before, rest, "(node:"))) break;
    site = (CallSite){place, surroundings_of(rt, place),
                      .is_for_each = has_between(before, rest, "at forEach (native)")};
    if (site.is_for_each || !site.around.is_returned || site.around.in_async_function) break;
    site.place = (UnwaitSite){0};
  }
  JS_FreeCString(rt->ctx, stack);
  if (!is_own_place(site.place)) return (CallSite){0};
  site.callee = source_text(rt, site.place, site.around.callee);
  return site;
}

// Not a chain that lacks its `catch`, a bare `new Promise`, or a function called where it stands.
static bool is_awaitable(const CallSite *site) {
  static const char *const OTHERS[] = {".then", ".catch", ".finally", ".reject", ")", "…"};
  size_t length = strlen(site->callee.text);
  for (int i = 0; i < COUNT_OF(OTHERS); i++) {
    size_t tail = strlen(OTHERS[i]);
    if (length >= tail && strcmp(site->callee.text + length - tail, OTHERS[i]) == 0) return false;
  }
  return length > 0;
}

static void add_origin(Runtime *rt, UnwaitFinding *finding, Origin origin, JSValueConst value) {
  static const char *const HOW[] = {
      [ORIGIN_NONE] = "was made here",
      [ORIGIN_THROWN] = "was thrown here",
      [ORIGIN_RAISED] = "arose here",
      [ORIGIN_REJECTED] = "was given to `reject` here",
  };
  UnwaitSite place = origin_place(rt, origin);
  UnwaitSite own = place_or(own_place(rt, origin.stack), own_place_of(rt, origin.first));
  add_clue(rt, finding, place_or(place, own), "%s %s", describe_failure(rt, value).text,
           HOW[place.line ? origin.kind : ORIGIN_RAISED]);
  if (place.line && !is_own_place(place)) add_clue(rt, finding, own, "this call led there");
}

static UnwaitFinding *forgotten_await(Runtime *rt, const CallSite *site, const char *consequence) {
  UnwaitFinding *finding = finding_new(UNWAIT_FINDING_FORGOTTEN_AWAIT);
  Phrase place = describe_place(site->place);
  bool is_kept = !site->around.is_dropped && !site->around.is_returned;
  if (site->is_for_each) {
    set_title(finding, "The async callback given to `forEach` at %s was never awaited.",
              place.text);
    add_clue(rt, finding, site->place, "`forEach` drops each promise, %s", consequence);
  } else {
    set_title(finding, "`%s()`, called at %s, %s.", site->callee.text, place.text,
              is_kept ? "was rejected before anything awaited it" : "was never awaited");
    add_clue(rt, finding, site->place, "its promise is %s here, %s",
             is_kept                   ? "kept"
             : site->around.is_dropped ? "dropped"
                                       : "returned",
             consequence);
  }
  return finding;
}

static const char *const ESCAPES = "so the rejection escaped the `try`";

void failures_uncaught(Runtime *rt, JSValueConst error) {
  failures.told = finding_new(UNWAIT_FINDING_UNCAUGHT_ERROR);
  set_title(failures.told, "Nothing caught %s", describe_failure(rt, error).text);
  add_origin(rt, failures.told, origin_of(rt, error), error);
}

void failures_unhandled(Runtime *rt, const Entry *entry, JSValueConst reason) {
  CallSite site = call_site_of(rt, entry);
  if (!site.is_for_each && !is_awaitable(&site)) {
    failures.told = finding_new(UNWAIT_FINDING_UNHANDLED_REJECTION);
    set_title(failures.told, "Nothing handled the rejection with %s",
              describe_failure(rt, reason).text);
    add_origin(rt, failures.told, entry->origin, reason);
    UnwaitSite made = own_place_of(rt, entry);
    if (made.line != failures.told->clues[0].place.line)
      add_clue(rt, failures.told, made, "the promise that has no handler was made here");
    return;
  }
  bool escapes = site.around.has_catch && site.around.is_dropped;
  failures.told =
      forgotten_await(rt, &site, escapes ? ESCAPES : "and nothing handled the rejection");
  add_origin(rt, failures.told, entry->origin, reason);
  if (escapes) failures_answered(false);  // a listener does not make that right
}

void failures_answered(bool is_taken) {
  UnwaitFinding *finding = failures.told;
  failures.told = NULL;
  if (finding && is_taken) heap_free(finding);
  if (finding && !is_taken) finding_send(finding);
}

static void send_held(void) {
  for (uint32_t i = 0; i < failures.held.count; i++) finding_send(failures.held.items[i]);
  failures.held.count = 0;
}

void failures_flush(void) {
  failures_answered(false);
  send_held();
}

static void hold(Runtime *rt, const CallSite *site, const char *consequence) {
  for (uint32_t i = 0; i < failures.held.count; i++) {
    if (memcmp(&failures.held.items[i]->clues[0].place, &site->place, sizeof site->place) == 0)
      return;
  }
  heap_push(&failures.held, forgotten_await(rt, site, consequence));
}

static bool is_under_for_each(Runtime *rt, const Entry *call) {
  const char *stack = call->stack ? JS_AtomToCString(rt->ctx, call->stack) : NULL;
  bool found = stack && strstr(stack, "at forEach (native)");
  JS_FreeCString(rt->ctx, stack);
  return found;
}

void failures_call_suspended(Runtime *rt, Entry *call) {
  if (!is_under_for_each(rt, call)) return;
  CallSite site = call_site_of(rt, call);
  if (!site.is_for_each) return;
  if (site.around.is_read_early) hold(rt, &site, "so what the callback writes is read too early");
  // Nobody could wait for a worker that never ends.
  if (surroundings_of(rt, await_place(rt, call->position)).in_endless_loop) return;
  call->is_for_each = true;
  failures.open_callbacks++;
  if (!site.around.in_async_function || !call->maker) return;
  call->maker->open_callbacks++;
  call->maker->callback = call;
}

// As in: try { return save(); } catch {}
static void check_returned(Runtime *rt, const Entry *call, JSValueConst reason) {
  if (!call->heard || call->heard->maker != call) return;
  CallSite site = call_site_of(rt, call->heard);
  if (!site.around.is_returned || !site.around.has_catch || !is_awaitable(&site)) return;
  UnwaitFinding *finding = forgotten_await(rt, &site, ESCAPES);
  add_origin(rt, finding, call->origin, reason);
  finding_send(finding);
}

void failures_call_ends(Runtime *rt, Entry *call) {
  if (!call->open_callbacks) return;
  call->open_callbacks = 0;
  CallSite site = call_site_of(rt, call->callback);
  hold(rt, &site, phrase("so %s ended before the callbacks did", entry_name(rt, call).text).text);
}

void failures_call_settled(Runtime *rt, Entry *call, JSValueConst value) {
  if (call->state == PROMISE_REJECTED) {
    check_returned(rt, call, value);
    return;
  }
  failures_call_ends(rt, call);
  if (!call->is_for_each) return;
  if (call->maker && call->maker->open_callbacks) call->maker->open_callbacks--;
  if (--failures.open_callbacks == 0) send_held();
}
