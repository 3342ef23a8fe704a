// The explorer's search. Each run follows a plan and reports the choices that it met; each
// alternative after the plan's last deviation makes a new plan. So every path is run once, and
// those with fewer deviations, which are likelier, come first.
#include "trace/chance.h"
#include "trace/child.h"
#include "trace/findings.h"
#include "trace/outcomes.h"

enum {
  MAX_OUTPUT = 4 << 20,
  MAX_RUNS_BEYOND = 300,  // with stalls beyond the bound
};

// A plan is its parent's, and one more deviation. A root has only its start.
typedef struct {
  uint32_t start, parent, depth;
  Deviation deviation;
  uint32_t stall;
  Caller timers[2];  // that the deviation swaps, if any
} Path;

typedef HeapList(uint32_t) Indices;

typedef struct {
  uint32_t path, choices, followed;
  bool branches;    // whether its alternatives make new paths
  bool has_merged;  // with an earlier run, so it has no outcome
  Plan plan;
  UnwaitOutcome outcome;
  Phrase fork;  // the usual alternative at its first deviation
  RunLog log;
} Run;

typedef struct {
  const UnwaitBounds *bounds;
  Child child;
  UnwaitExploration result;
  Surroundings surroundings;
  HeapList(Start) starts;
  HeapList(Path) paths;
  Indices within, beyond;  // the bound on stalls
  HeapList(Phrase) forks;  // by outcome
  Delays delays;
  States states;
  bool is_cut;       // a run was, which ends the search
  bool has_dropped;  // a path within the bound
  Run run;
} Search;

static void *copy_of(const void *bytes, size_t size) {
  return memcpy(heap_alloc(size), bytes, size);
}

static char *text_copy(const char *text) {
  return copy_of(text, strlen(text) + 1);
}

static void stop(Search *search, UnwaitSearchEnd end) {
  if (search->result.end == UNWAIT_SEARCH_COMPLETE) search->result.end = end;
}

// Paths that could never get their run are dropped.
static bool add_path(Search *search, Path path) {
  bool is_within = path.stall <= search->bounds->max_stall;
  Indices *queue = is_within ? &search->within : &search->beyond;
  if (queue->count > search->bounds->max_runs + MAX_RUNS_BEYOND) {
    search->has_dropped |= is_within;
    return false;
  }
  heap_push(queue, search->paths.count);
  heap_push(&search->paths, path);
  return true;
}

static bool add_start(void *context, Start start) {
  Search *search = context;
  heap_push(&search->starts, start);
  return add_path(search, (Path){.start = search->starts.count - 1});
}

// The order of two random timers is a matter of their draws, which need no stall.
static bool swaps_random_timers(const Search *search, const Caller timers[2]) {
  return is_random_timer(&search->delays, timers[0]) && is_random_timer(&search->delays, timers[1]);
}

static void branch(Search *search, uint32_t index, const Choice *choice) {
  const Run *run = &search->run;
  Path path = search->paths.items[run->path];
  path.parent = run->path;
  path.depth++;
  for (uint32_t i = 0; i < choice->count; i++) {
    const Alternative *alternative = &choice->alternatives[i];
    if (i == choice->taken || swaps_random_timers(search, alternative->timers)) continue;
    path.deviation = (Deviation){index, i, choice->count};
    path.stall = alternative->stall > run->outcome.stall ? alternative->stall : run->outcome.stall;
    memcpy(path.timers, alternative->timers, sizeof path.timers);
    add_path(search, path);
  }
}

static void note_choice(Search *search, const Choice *choice) {
  Run *run = &search->run;
  uint32_t index = run->choices++;
  if (index == MAX_CHOICES) {
    stop(search, UNWAIT_SEARCH_ENDLESS);
  } else if (run->followed < run->plan.deviations.count) {
    const Deviation *next = &run->plan.deviations.items[run->followed];
    if (next->index != index || next->count != choice->count) return;
    if (run->followed++ == 0) run->fork = choice->alternatives[choice->usual].name;
  } else if (run->branches) {
    branch(search, index, choice);
  }
}

static bool append(UnwaitBytes *to, const char *bytes, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) heap_push(to, bytes[i]);
  return to->count <= MAX_OUTPUT;
}

static bool receive(void *context, MessageKind kind, char *bytes, uint32_t size) {
  Search *search = context;
  Run *run = &search->run;
  switch (kind) {
    case MESSAGE_STDOUT: return append(&run->outcome.output, bytes, size);
    case MESSAGE_STDERR: return append(&run->outcome.errors, bytes, size);
    case MESSAGE_FINDING: heap_push(&run->outcome.findings, copy_of(bytes, size)); break;
    case MESSAGE_CHOICE: note_choice(search, (const Choice *)bytes); break;
    case MESSAGE_DEPARTURE: heap_push(&run->outcome.choices, text_copy(bytes)); break;
    case MESSAGE_STALL: memcpy(&run->outcome.stall, bytes, size); break;
    case MESSAGE_DRAW: heap_push(&run->log.draws, *(const DrawReport *)bytes); break;
    case MESSAGE_TIMER: heap_push(&run->log.timers, *(const TimerReport *)bytes); break;
    case MESSAGE_STATE: states_add(&search->states, *(const uint64_t *)bytes); break;
    case MESSAGE_MERGED: run->has_merged = true; break;
    case MESSAGE_CLOCK: search->result.reads_clock = true; break;
    case MESSAGE_REFUSAL:
      if (!search->result.refusal) search->result.refusal = text_copy(bytes);
      break;
    default: break;
  }
  return true;
}

static void prepare(void *context) {
  const Search *search = context;
  chance_install(&search->run.plan, &search->surroundings);
  // A run without deviations must go on to report its timers.
  if (search->run.branches && !search->bounds->tries_all) {
    chance_merge_with(&search->states, search->run.plan.deviations.count);
  }
  findings_install();
}

// Fills `run`, whose outcome and log are the caller's. False if the run was cut.
static bool run_path(Search *search, uint32_t index, bool branches) {
  Path path = search->paths.items[index];
  Start start = search->starts.items[path.start];
  Deviation *deviations = heap_alloc(sizeof *deviations * (path.depth + 1));
  for (Path each = path; each.depth; each = search->paths.items[each.parent]) {
    deviations[each.depth - 1] = each.deviation;
  }
  Run *run = &search->run;
  *run = (Run){index, .branches = branches,
               .plan = {{deviations, path.depth, path.depth}, start.draws, start.seed}};
  UnwaitOutcome *outcome = &run->outcome;
  outcome->ending = child_run(&search->child);
  outcome->id = plan_id(&run->plan, search->child.settings);
  outcome->fails = outcome_fails(outcome);
  outcome->seed = run->log.draws.count ? start.seed : 0;
  heap_free(deviations);
  search->result.runs++;
  search->result.is_random |= outcome->seed != 0;
  UnwaitRunEnd how = outcome->ending.how;
  bool is_whole = how != UNWAIT_RUN_TOO_LONG && how != UNWAIT_RUN_OUT_OF_TIME;
  if (is_whole && run->followed < path.depth) stop(search, UNWAIT_SEARCH_UNREPEATED);
  return is_whole;
}

static void keep_outcome(Search *search) {
  Run *run = &search->run;
  UnwaitOutcome *known = outcome_find(&search->result, &run->outcome);
  run->outcome.run = search->result.runs;
  if (run->has_merged || (known && run->outcome.stall >= known->stall)) {
    outcome_free(&run->outcome);
  } else if (!known) {
    heap_push(&search->result.outcomes, run->outcome);
    heap_push(&search->forks, run->fork);
  } else {
    run->outcome.run = known->run;
    outcome_free(known);
    *known = run->outcome;
    search->forks.items[known - search->result.outcomes.items] = run->fork;
  }
}

// A run that time cut short says nothing, unless it is the only one.
static void keep_cut_outcome(Search *search) {
  UnwaitOutcome *outcome = &search->run.outcome;
  bool is_endless = outcome->ending.how == UNWAIT_RUN_TOO_LONG || search->result.runs == 1;
  stop(search, is_endless ? UNWAIT_SEARCH_ENDLESS : UNWAIT_SEARCH_OUT_OF_TIME);
  outcome_shorten(outcome);
  if (is_endless) {
    keep_outcome(search);
  } else {
    outcome_free(outcome);
  }
}

// Runs a path within the bounds, keeps its outcome and fills `log`. False if the search is over.
static bool visit(Search *search, uint32_t path, bool branches, RunLog *log) {
  if (search->is_cut) return false;
  if (search->result.runs == search->bounds->max_runs) {
    stop(search, UNWAIT_SEARCH_OUT_OF_RUNS);
    return false;
  }
  search->is_cut = !run_path(search, path, branches);
  *log = search->run.log;
  (search->is_cut ? keep_cut_outcome : keep_outcome)(search);
  return !search->is_cut;
}

static bool probe(void *context, Start start, RunLog *log) {
  Search *search = context;
  heap_push(&search->starts, start);
  heap_push(&search->paths, (Path){.start = search->starts.count - 1});
  return visit(search, search->paths.count - 1, false, log);
}

static void vary_draws(Search *search, Path path, const RunLog *log) {
  Start start = search->starts.items[path.start];
  if (!path.depth) delays_vary(&search->delays, &start, log);
  if (search->result.seeds || delays_cover(&search->delays, log)) return;
  search->result.seeds = search->bounds->seeds;
  for (uint32_t seed = 2; seed <= search->bounds->seeds; seed++) {
    add_start(search, (Start){.seed = seed});
  }
}

static void search_within_bound(Search *search) {
  add_start(search, (Start){.seed = 1});
  bool goes_on = true;
  for (uint32_t next = 0; goes_on && next < search->within.count; next++) {
    Path path = search->paths.items[search->within.items[next]];
    if (swaps_random_timers(search, path.timers)) continue;  // as was not known when it was added
    RunLog log = {0};
    goes_on = visit(search, search->within.items[next], true, &log);
    if (goes_on) vary_draws(search, path, &log);
    run_log_free(&log);
  }
  if (search->has_dropped) stop(search, UNWAIT_SEARCH_OUT_OF_RUNS);
  for (uint32_t i = 0; i < search->delays.feeds.count; i++) {
    search->result.has_random_delays |= search->delays.feeds.items[i].timer != 0;
  }
}

static uint32_t *shortest_stall_beyond(const Search *search) {
  uint32_t *best = NULL;
  for (uint32_t i = 0; i < search->beyond.count; i++) {
    uint32_t *each = &search->beyond.items[i];
    if (!best || search->paths.items[*each].stall < search->paths.items[*best].stall) best = each;
  }
  return best;
}

// Before we call an order fixed, we look for the shortest stall that would change it.
static void search_beyond_bound(Search *search) {
  UnwaitExploration *result = &search->result;
  bool looks_fixed =
      result->end == UNWAIT_SEARCH_COMPLETE && result->outcomes.count == 1 && !result->is_random;
  uint32_t *next;
  for (uint32_t runs = 0; (next = shortest_stall_beyond(search)); runs++) {
    uint32_t path = *next;
    result->stall_to_differ = search->paths.items[path].stall;
    result->may_differ = true;
    if (!looks_fixed || runs == MAX_RUNS_BEYOND || result->runs == search->bounds->max_runs) return;
    *next = search->beyond.items[--search->beyond.count];
    bool is_whole = run_path(search, path, true);
    bool differs = !search->run.has_merged && !outcome_find(result, &search->run.outcome);
    outcome_free(&search->run.outcome);
    run_log_free(&search->run.log);
    result->may_differ = !is_whole;
    if (differs) return;
  }
  result->stall_to_differ = 0;
}

// The first outcome took no deviation: what leads to it is not taking those of the others.
static void explain_first_outcome(Search *search) {
  UnwaitOutcome *first = &search->result.outcomes.items[0];
  for (uint32_t i = 1; i < search->forks.count; i++) {
    const char *fork = search->forks.items[i].text;
    bool is_new = *fork && search->result.outcomes.items[i].seed == first->seed;
    for (uint32_t k = 0; k < first->choices.count; k++) {
      is_new &= strcmp(first->choices.items[k], fork) != 0;
    }
    if (is_new) heap_push(&first->choices, text_copy(fork));
  }
}

UnwaitExploration unwait_explore(const UnwaitProgram *program, const UnwaitSettings *settings,
                                 const UnwaitBounds *bounds) {
  UnwaitSettings virtual_settings = *settings;
  virtual_settings.virtual_time = true;
  Search search = {bounds, .surroundings = chance_surroundings()};
  search.child = (Child){program, &virtual_settings, real_seconds() + bounds->max_seconds,
                         prepare, receive,           &search};
  search.delays =
      (Delays){.shortest = settings->loop != UNWAIT_LOOP_BROWSER, probe, add_start, &search};
  search_within_bound(&search);
  search_beyond_bound(&search);
  explain_first_outcome(&search);
  for (uint32_t i = 0; i < search.starts.count; i++) heap_free(search.starts.items[i].draws.items);
  states_free(&search.states);
  heap_free(search.starts.items);
  heap_free(search.paths.items);
  heap_free(search.within.items);
  heap_free(search.beyond.items);
  heap_free(search.forks.items);
  heap_free(search.delays.feeds.items);
  return search.result;
}
