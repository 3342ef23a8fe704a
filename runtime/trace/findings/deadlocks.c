// The pending promises form a graph of what waits for what. A path through it ends at a promise
// that only its `resolve` could settle. Many such paths are in order: the loser of a race, a worker
// that is idle, a timer that was unref'd. What is left, and any cycle, is a deadlock.
#include "trace/findings/deadlocks.h"

#include <stdlib.h>

#include "loop/loop.h"
#include "trace/findings/ledger.h"
#include "trace/findings/report.h"

enum { MOST_DEPTH = 10000 };  // of a path that is followed

typedef enum { UNSEEN, OPEN, IDLE, STUCK } Verdict;

typedef struct Wait {
  const Entry *entry;
  HeapList(struct Wait *) next;  // what it waits for
  struct Wait *waiter;           // the first pending promise that waits for it
  bool is_given_up;              // by a promise that has settled without it
  UnwaitSite place;              // of its `await`, if it is suspended in a file
  // If it is a turn at a lock: who had the last one, since where, and which wait that is held up
  // by.
  const Entry *taker;
  UnwaitSite taken;
  struct Wait *holder;
  Verdict verdicts[2];  // by whether code further up is to run after it
  enum { NOT_SEARCHED, ON_PATH, SEARCHED } search;
  bool is_told;
} Wait;

typedef HeapList(Wait *) Path;

typedef struct {
  Runtime *rt;
  Wait *waits;  // by the numbers of the entries
  uint32_t count;
  bool may_get_event;  // from a handle that does not keep the loop alive
  Path cycle;
  UnwaitFinding *finding;
  Path functions;  // that its title names
} Graph;

static bool is_pending(const Entry *entry) {
  return entry && entry->state == PROMISE_PENDING;
}

static Wait *wait_of(const Graph *graph, const Entry *entry) {
  return &graph->waits[entry->number - 1];
}

static bool is_own_function(const Wait *wait) {
  return is_own_place(wait->place);
}

static bool is_module(const Graph *graph, const Entry *entry) {
  UnwaitSite place = wait_of(graph, entry)->place;
  return place.line && !surroundings_of(graph->rt, place).in_async_function;
}

static Phrase name_of(const Graph *graph, const Entry *entry) {
  return is_module(graph, entry) ? phrase("the module") : entry_name(graph->rt, entry);
}

static void link_waits(Wait *waiter, Wait *source) {
  heap_push(&waiter->next, source);
  if (!source->waiter) source->waiter = waiter;
}

static void link_sources(Graph *graph, Wait *wait) {
  const Entry *entry = wait->entry;
  if (entry->is_suspended) wait->place = await_place(graph->rt, entry->position);
  for (uint32_t i = 0; i < entry->sources.count; i++) {
    if (!is_pending(entry->sources.items[i])) continue;
    Wait *source = wait_of(graph, entry->sources.items[i]);
    if (is_pending(entry)) link_waits(wait, source);
    source->is_given_up |= !is_pending(entry);
  }
}

// What an executor starts, and nothing awaits, is there to call its `resolve`.
static void link_executor(Graph *graph, Wait *wait) {
  const Entry *maker = wait->entry->maker;
  if (!maker || maker->kind != ENTRY_EXECUTOR || !wait->next.count || wait->waiter) return;
  if (is_pending(maker)) link_waits(wait_of(graph, maker), wait);
  wait->is_given_up |= !is_pending(maker);
}

// Locks

static const Entry *last_with_key(const Graph *graph, LockKey key) {
  const Entry *last = NULL;
  for (uint32_t i = 0; key && i < graph->count; i++) {
    const Entry *entry = graph->waits[i].entry;
    if (entry->key != key || entry->state != PROMISE_FULFILLED) continue;
    if (!last || entry->settled_at > last->settled_at) last = entry;
  }
  return last;
}

static bool is_own_call(const Graph *graph, const Entry *entry) {
  if (entry->kind != ENTRY_CALL) return false;
  bool has_awaited = entry->is_suspended || entry->passed.count;
  uint32_t position = entry->is_suspended || !has_awaited ? entry->position : *entry->passed.items;
  return has_awaited && is_own_place(await_place(graph->rt, position));
}

// `turn` is the promise by which the lock was taken.
static void set_holder(const Graph *graph, Wait *wait, const Entry *turn) {
  wait->taken = own_place_of(graph->rt, turn);
  for (const Entry *maker = turn->maker; maker; maker = maker->maker) {
    if (!wait->taker && is_own_call(graph, maker)) wait->taker = maker;
    if (!wait->holder && is_pending(maker)) wait->holder = wait_of(graph, maker);
  }
}

static const Wait *own_function_above(const Wait *wait) {
  for (uint32_t depth = 0; wait && depth < MOST_DEPTH; depth++, wait = wait->waiter) {
    if (is_own_function(wait)) return wait;
  }
  return NULL;
}

static Phrase operand_at(Runtime *rt, UnwaitSite place) {
  return source_text(rt, place, surroundings_of(rt, place).awaited);
}

static UnwaitSite passed_operand(Runtime *rt, const Entry *call, const char *operand) {
  for (uint32_t i = 0; i < call->passed.count; i++) {
    UnwaitSite place = await_place(rt, call->passed.items[i]);
    if (is_own_place(place) && strcmp(operand_at(rt, place).text, operand) == 0) return place;
  }
  return (UnwaitSite){0};
}

// A lock that is free may be taken without a promise of its own. Then the text is all there is:
// another function got past the same `await lock.acquire()`.
static void find_holder_by_text(const Graph *graph, Wait *wait) {
  const Wait *waiter = own_function_above(wait);
  if (!waiter) return;
  Phrase operand = operand_at(graph->rt, waiter->place);
  if (!strchr(operand.text, '(') || passed_operand(graph->rt, waiter->entry, operand.text).line)
    return;
  for (uint32_t i = 0; i < graph->count && !wait->holder; i++) {
    Wait *other = &graph->waits[i];
    if (!is_own_function(other)) continue;
    wait->taken = passed_operand(graph->rt, other->entry, operand.text);
    if (!wait->taken.line) continue;
    wait->holder = other;
    wait->taker = other->entry;
  }
}

// `wait` waits for no other promise. The lock is its executor's, or that of an `async acquire()`.
static void find_holder(const Graph *graph, Wait *wait) {
  const Entry *entry = wait->entry, *maker = entry->maker;
  const Entry *turn = last_with_key(graph, entry->key);
  bool is_in_call =
      maker && maker->kind == ENTRY_CALL && is_pending(maker) && wait_of(graph, maker)->waiter;
  const Entry *call_turn = is_in_call ? last_with_key(graph, maker->key) : NULL;
  if (call_turn && (!turn || call_turn->settled_at > turn->settled_at)) turn = call_turn;
  if (turn) {
    set_holder(graph, wait, turn);
  } else {
    find_holder_by_text(graph, wait);
  }
}

// Cycles

static bool leads_to(Wait *wait, const Wait *end, uint32_t depth) {
  if (wait == end) return true;
  return depth < MOST_DEPTH && wait->next.count == 1 && leads_to(*wait->next.items, end, depth + 1);
}

// A lock that is a chain of promises: each taker makes the one that the next waits for.
static void take_maker_for_holder(const Graph *graph, Wait *wait) {
  Wait unheld = *wait;
  const Entry *turn = wait->entry;
  while (turn->maker && !is_pending(turn->maker)) turn = turn->maker;
  set_holder(graph, wait, turn);
  if (wait->holder && (wait->holder->next.count != 1 || leads_to(wait->holder, wait, 0)))
    *wait = unheld;
}

// One holder proves nothing: an idle worker was also the last to take from its queue.
static bool is_deadly(const Path *path, uint32_t start) {
  uint32_t holders = 0;
  for (uint32_t i = start; i < path->count; i++) holders += !path->items[i]->next.count;
  return holders != 1;
}

static void find_cycle(Graph *graph, Wait *wait, Path *path) {
  if (graph->cycle.count || wait->search == SEARCHED || path->count == MOST_DEPTH) return;
  if (wait->search == ON_PATH) {
    uint32_t start = 0;
    while (path->items[start] != wait) start++;
    if (!is_deadly(path, start)) return;
    for (uint32_t i = start; i < path->count; i++) heap_push(&graph->cycle, path->items[i]);
    return;
  }
  wait->search = ON_PATH;
  heap_push(path, wait);
  for (uint32_t i = 0; i < wait->next.count; i++) find_cycle(graph, wait->next.items[i], path);
  if (wait->holder && !wait->entry->timers) find_cycle(graph, wait->holder, path);
  path->count--;
  wait->search = SEARCHED;
}

// Waits that are in order

static bool needs_only_one(const Entry *entry) {
  return !entry->method || strcmp(entry->method, "race") == 0 || strcmp(entry->method, "any") == 0;
}

// Whether an event that need never come would end the wait, through a few wrappers at most.
static bool ends_with_mishap(const Wait *wait, uint32_t depth) {
  enum { MOST_WRAPPERS = 8 };
  if (wait->entry->waits_for_mishap) return true;
  if (!wait->next.count || depth == MOST_WRAPPERS) return false;
  bool is_one_enough = needs_only_one(wait->entry);
  for (uint32_t i = 0; i < wait->next.count; i++) {
    if (ends_with_mishap(wait->next.items[i], depth + 1) == is_one_enough) return is_one_enough;
  }
  return !is_one_enough;
}

static bool is_stuck(Graph *graph, Wait *wait, bool is_expected, uint32_t depth);

// `is_expected` if code further up is to run after it.
static bool judge(Graph *graph, Wait *wait, bool is_expected, uint32_t depth) {
  const Entry *entry = wait->entry;
  if (entry->timers || entry->waits_for_user) return false;
  if (entry->waits_for_event && graph->may_get_event) return false;
  if (is_module(graph, entry)) {
    is_expected = true;  // the exit status says so
  } else if (wait->place.line) {
    UnwaitSurroundings around = surroundings_of(graph->rt, wait->place);
    if (around.in_endless_loop) return false;
    if (!is_expected && around.in_open_loop && around.is_last) return false;
    if (!is_expected && ends_with_mishap(wait, 0)) return false;
    is_expected |= is_own_function(wait) && !around.is_last;
  } else if (entry->has_callback && !is_expected) {
    is_expected = is_own_place(top_place(graph->rt, entry->stack));
  }
  if (!wait->next.count) return is_expected || !entry->is_forever;
  uint32_t stuck = 0;
  for (uint32_t i = 0; i < wait->next.count; i++)
    stuck += is_stuck(graph, wait->next.items[i], is_expected, depth + 1);
  return needs_only_one(entry) ? stuck == wait->next.count : stuck > 0;
}

static bool is_stuck(Graph *graph, Wait *wait, bool is_expected, uint32_t depth) {
  Verdict *verdict = &wait->verdicts[is_expected];
  if (*verdict == UNSEEN && depth < MOST_DEPTH) {
    *verdict = OPEN;
    *verdict = judge(graph, wait, is_expected, depth) ? STUCK : IDLE;
  }
  return *verdict != IDLE;
}

// The finding

static bool was_found_stuck(const Wait *wait) {
  return wait->verdicts[0] == STUCK || wait->verdicts[1] == STUCK;
}

static Phrase name_of_awaited(const Graph *graph, const Wait *wait) {
  if (!wait->next.count) return phrase("a promise");
  const Entry *awaited = wait->next.items[0]->entry;
  if (awaited->method) return phrase("Promise.%s()", awaited->method);
  if (awaited->kind == ENTRY_CALL) return name_of(graph, awaited);
  Phrase operand = operand_at(graph->rt, wait->place);
  bool is_brief = *operand.text && !strchr(operand.text, '{') && !strstr(operand.text, "=>");
  return is_brief ? phrase("`%s`", operand.text) : phrase("a promise");
}

static void tell_of_end(Graph *graph, const Wait *wait, bool is_in_cycle) {
  Runtime *rt = graph->rt;
  const Entry *entry = wait->entry;
  add_clue(rt, graph->finding, place_or(top_place(rt, entry->stack), own_place_of(rt, entry)), "%s",
           is_in_cycle ? "that promise was made here"
                       : "that promise was made here, and nothing is left to settle it");
  if (!wait->taker) return;
  Phrase taker = name_of(graph, wait->taker);
  if (is_in_cycle) {
    add_clue(rt, graph->finding, wait->taken, "%s holds it up, since here", taker.text);
  } else if (wait->taken.line) {
    add_clue(rt, graph->finding, wait->taken, "%s had the turn before it here, and %s", taker.text,
             is_pending(wait->taker) ? "has not ended" : "has ended");
  }
}

static void tell_of(Graph *graph, Wait *wait, bool is_in_cycle) {
  wait->is_told = true;
  if (is_own_function(wait)) {
    heap_push(&graph->functions, wait);
    add_clue(graph->rt, graph->finding, wait->place, "%s awaits %s",
             name_of(graph, wait->entry).text, name_of_awaited(graph, wait).text);
  }
  if (!wait->next.count) tell_of_end(graph, wait, is_in_cycle);
}

static void tell_of_stuck(Graph *graph, Wait *wait, uint32_t depth) {
  if (wait->is_told || !was_found_stuck(wait) || depth == MOST_DEPTH) return;
  tell_of(graph, wait, false);
  for (uint32_t i = 0; i < wait->next.count; i++)
    tell_of_stuck(graph, wait->next.items[i], depth + 1);
}

// Whether one of the program's own functions is among those that are stuck from `wait` down.
static bool stops_own_code(const Wait *wait, uint32_t depth) {
  if (!was_found_stuck(wait) || wait->is_told || depth == MOST_DEPTH) return false;
  bool found = is_own_function(wait);
  for (uint32_t i = 0; i < wait->next.count && !found; i++)
    found = stops_own_code(wait->next.items[i], depth + 1);
  return found;
}

// "a(), b() and c()", or "5 async functions" if there are many or their names repeat.
static Phrase name_functions(const Graph *graph, uint32_t count) {
  enum { MOST_NAMES = 3 };
  Phrase names = {""};
  for (uint32_t i = 0; i < count; i++) {
    Phrase name = name_of(graph, graph->functions.items[i]->entry);
    if (count > MOST_NAMES || strstr(names.text, name.text))
      return phrase("%u async functions", count);
    names = phrase("%s%s%s", names.text, !i ? "" : i + 1 < count ? ", " : " and ", name.text);
  }
  return names;
}

static void tell_of_cycle(Graph *graph) {
  const Path *cycle = &graph->cycle;
  uint32_t first = 0;
  while (first < cycle->count && !is_own_function(cycle->items[first])) first++;
  if (first == cycle->count) return;
  // With locks, a turn of the cycle starts at a holder, and goes through what that has called.
  uint32_t lock = 0;
  while (lock < cycle->count && cycle->items[lock]->next.count) lock++;
  bool has_locks = lock < cycle->count;
  if (has_locks) first = cycle->items[cycle->count - 1]->next.count ? lock + 1 : 0;
  uint32_t named = 0;
  for (uint32_t i = 0; i < cycle->count; i++) {
    Wait *wait = cycle->items[(first + i) % cycle->count];
    tell_of(graph, wait, true);
    if (has_locks && graph->functions.count > named + 1) graph->functions.count = named + 1;
    if (!wait->next.count) named = graph->functions.count;
  }
}

static void report(Graph *graph) {
  graph->finding = finding_new(UNWAIT_FINDING_DEADLOCK);
  tell_of_cycle(graph);
  uint32_t in_cycle = graph->functions.count;
  // A page that has nothing to do waits for its user.
  bool may_go_on = loop_model(graph->rt)->is_page;
  for (uint32_t i = 0; i < graph->count && !may_go_on; i++) {
    Wait *wait = &graph->waits[i];
    bool is_root = wait->next.count && !wait->waiter && !wait->is_given_up;
    if (is_root && is_stuck(graph, wait, false, 0) && stops_own_code(wait, 0))
      tell_of_stuck(graph, wait, 0);
  }
  uint32_t count = in_cycle ? in_cycle : graph->functions.count;
  if (!count) {
    heap_free(graph->finding);
    return;
  }
  const char *verb = !in_cycle    ? "can never go on"
                     : count == 1 ? "waits for itself"
                                  : "wait for each other, in a cycle";
  set_title(graph->finding, "Deadlock: %s %s.", name_functions(graph, count).text, verb);
  finding_send(graph->finding);
}

void deadlocks_report(Runtime *rt) {
  enum { MOST_LOCKS = 200 };  // each takes a pass over all promises
  const Entries *entries = ledger_entries();
  Graph graph = {rt, heap_zeroed(sizeof(Wait) * (entries->count + 1)), .count = entries->count,
                 .may_get_event = loop_has_unreferenced_handle(rt)};
  Wait *const end = graph.waits + graph.count;
  for (uint32_t i = 0; i < graph.count; i++) graph.waits[i].entry = entries->items[i];
  for (Wait *wait = graph.waits; wait < end; wait++) link_sources(&graph, wait);
  for (Wait *wait = graph.waits; wait < end; wait++) link_executor(&graph, wait);
  uint32_t locks = 0;
  for (Wait *wait = graph.waits; wait < end && locks < MOST_LOCKS; wait++) {
    if (!wait->waiter || wait->next.count) continue;
    locks++;
    find_holder(&graph, wait);
    if (!wait->holder && !wait->taker) take_maker_for_holder(&graph, wait);
  }
  Path path = {0};
  for (Wait *wait = graph.waits; wait < end; wait++) find_cycle(&graph, wait, &path);
  report(&graph);
  for (Wait *wait = graph.waits; wait < end; wait++) heap_free(wait->next.items);
  heap_free(graph.waits);
  heap_free(path.items);
  heap_free(graph.cycle.items);
  heap_free(graph.functions.items);
}
