// The explorer's search. Each run follows a plan and reports the choices that it met; each
// alternative after the plan's last deviation makes a new plan. So every path is run once, and
// those with fewer deviations, which are likelier, come first.
#include <time.h>
#include <unistd.h>

#include "trace/chance.h"
#include "trace/child.h"

enum {
  MAX_OUTPUT = 4 << 20,
  KEPT_OF_CUT_OUTPUT = 2048,
  MAX_RUNS_BEYOND = 300,  // with stalls beyond the bound
};

// A plan is its parent's, and one more deviation. A root has only a seed.
typedef struct {
  uint32_t parent, depth;
  Deviation deviation;
  uint32_t seed, stall;
} Path;

typedef HeapList(uint32_t) Indices;

typedef struct {
  const UnwaitBounds *bounds;
  Child child;
  UnwaitExploration result;
  HeapList(Path) paths;
  Indices within, beyond;  // the bound on stalls
  HeapList(Phrase) forks;  // by outcome: the usual alternative at its first deviation

  // Of the run in progress.
  uint32_t path, choices, followed;
  Plan plan;
  UnwaitOutcome outcome;
  Phrase fork;
  bool waits;
} Search;

static char *text_copy(const char *text) {
  return memcpy(heap_alloc(strlen(text) + 1), text, strlen(text) + 1);
}

static void stop(Search *search, UnwaitSearchEnd end) {
  if (search->result.end == UNWAIT_SEARCH_COMPLETE) search->result.end = end;
}

// Paths that could never get their run are dropped, all but one to show that some are left.
static void add_path(Search *search, Path path) {
  Indices *queue = path.stall > search->bounds->max_stall ? &search->beyond : &search->within;
  if (queue->count > search->bounds->max_runs + MAX_RUNS_BEYOND) return;
  heap_push(queue, search->paths.count);
  heap_push(&search->paths, path);
}

static void note_choice(Search *search, const Choice *choice) {
  uint32_t index = search->choices++;
  const Plan *plan = &search->plan;
  if (index == MAX_CHOICES) {
    stop(search, UNWAIT_SEARCH_ENDLESS);
  } else if (search->followed < plan->count) {
    const Deviation *next = &plan->deviations[search->followed];
    if (next->index != index || next->count != choice->count) return;
    if (search->followed++ == 0) search->fork = choice->alternatives[choice->usual].name;
    heap_push(&search->outcome.choices, text_copy(choice->alternatives[choice->taken].name.text));
  } else {
    for (uint32_t i = 0; i < choice->count; i++) {
      uint32_t stall = choice->alternatives[i].stall;
      if (stall < search->outcome.stall) stall = search->outcome.stall;
      Path path = {search->path, plan->count + 1, {index, i, choice->count}, plan->seed, stall};
      if (i != choice->taken) add_path(search, path);
    }
  }
}

static void note_randomness(Search *search) {
  search->outcome.seed = search->plan.seed;
  if (search->result.is_random) return;
  search->result.is_random = true;
  for (uint32_t seed = 2; seed <= search->bounds->seeds; seed++) {
    add_path(search, (Path){.seed = seed});
  }
}

static bool append(UnwaitBytes *to, const char *bytes, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) heap_push(to, bytes[i]);
  return to->count <= MAX_OUTPUT;
}

static bool receive(void *context, MessageKind kind, char *bytes, uint32_t size) {
  Search *search = context;
  switch (kind) {
    case MESSAGE_STDOUT: return append(&search->outcome.output, bytes, size);
    case MESSAGE_STDERR: return append(&search->outcome.errors, bytes, size);
    case MESSAGE_CHOICE: note_choice(search, (const Choice *)bytes); break;
    case MESSAGE_STALL: memcpy(&search->outcome.stall, bytes, size); break;
    case MESSAGE_RANDOM: note_randomness(search); break;
    case MESSAGE_CLOCK: search->result.reads_clock = true; break;
    case MESSAGE_WAITS: search->waits = true; break;
    case MESSAGE_REFUSAL:
      if (!search->result.refusal) search->result.refusal = text_copy(bytes);
      break;
    default: break;
  }
  return true;
}

static void prepare(void *context) {
  chance_install(&((const Search *)context)->plan);
}

static void outcome_free(UnwaitOutcome *outcome) {
  heap_free(outcome->output.items);
  heap_free(outcome->errors.items);
  for (uint32_t i = 0; i < outcome->choices.count; i++) heap_free(outcome->choices.items[i]);
  heap_free(outcome->choices.items);
}

static void shorten(UnwaitBytes *bytes) {
  if (bytes->count <= KEPT_OF_CUT_OUTPUT) return;
  const char *line_feed = memrchr(bytes->items, '\n', KEPT_OF_CUT_OUTPUT);
  bytes->count = line_feed ? line_feed + 1 - bytes->items : KEPT_OF_CUT_OUTPUT;
}

// Fills `outcome`. False if the run was cut.
static bool run_path(Search *search, uint32_t index) {
  Path path = search->paths.items[index];
  Deviation *deviations = heap_alloc(sizeof *deviations * (path.depth + 1));
  for (Path each = path; each.depth; each = search->paths.items[each.parent]) {
    deviations[each.depth - 1] = each.deviation;
  }
  search->plan.deviations = deviations;
  search->plan.count = path.depth;
  search->plan.seed = path.seed;
  search->path = index;
  search->choices = search->followed = 0;
  search->outcome = (UnwaitOutcome){0};
  search->fork = (Phrase){""};
  search->waits = false;
  UnwaitEnding ending = child_run(&search->child);
  heap_free(deviations);
  search->outcome.ending = search->waits ? (UnwaitEnding){UNWAIT_RUN_WAITS, 0} : ending;
  search->result.runs++;
  bool is_whole = ending.how != UNWAIT_RUN_TOO_LONG && ending.how != UNWAIT_RUN_OUT_OF_TIME;
  if (is_whole && search->followed < path.depth) stop(search, UNWAIT_SEARCH_UNREPEATED);
  return is_whole;
}

static bool bytes_equal(UnwaitBytes a, UnwaitBytes b) {
  return a.count == b.count && (!a.count || memcmp(a.items, b.items, a.count) == 0);
}

static UnwaitOutcome *find_outcome(const Search *search) {
  const UnwaitOutcome *wanted = &search->outcome;
  for (uint32_t i = 0; i < search->result.outcomes.count; i++) {
    UnwaitOutcome *known = &search->result.outcomes.items[i];
    if (bytes_equal(known->output, wanted->output) && bytes_equal(known->errors, wanted->errors) &&
        known->ending.how == wanted->ending.how && known->ending.status == wanted->ending.status) {
      return known;
    }
  }
  return NULL;
}

static void keep_outcome(Search *search) {
  UnwaitOutcome *known = find_outcome(search);
  if (!known) {
    heap_push(&search->result.outcomes, search->outcome);
    heap_push(&search->forks, search->fork);
  } else if (search->outcome.stall < known->stall) {
    outcome_free(known);
    *known = search->outcome;
    search->forks.items[known - search->result.outcomes.items] = search->fork;
  } else {
    outcome_free(&search->outcome);
  }
}

// A run that time cut short says nothing, unless it is the only one.
static void keep_cut_outcome(Search *search) {
  bool is_endless = search->outcome.ending.how == UNWAIT_RUN_TOO_LONG || search->result.runs == 1;
  stop(search, is_endless ? UNWAIT_SEARCH_ENDLESS : UNWAIT_SEARCH_OUT_OF_TIME);
  shorten(&search->outcome.output);
  shorten(&search->outcome.errors);
  if (is_endless) {
    keep_outcome(search);
  } else {
    outcome_free(&search->outcome);
  }
}

static void search_within_bound(Search *search) {
  add_path(search, (Path){.seed = 1});
  for (uint32_t next = 0; next < search->within.count; next++) {
    if (search->result.runs == search->bounds->max_runs) {
      stop(search, UNWAIT_SEARCH_OUT_OF_RUNS);
      return;
    }
    if (!run_path(search, search->within.items[next])) {
      keep_cut_outcome(search);
      return;
    }
    keep_outcome(search);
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
    bool is_whole = run_path(search, path);
    bool differs = !find_outcome(search);
    outcome_free(&search->outcome);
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
  Search search = {bounds,
                   .plan = {.start_date = (double)time(NULL) * 1e3, .process_id = getpid()}};
  search.child = (Child){program, &virtual_settings, real_seconds() + bounds->max_seconds,
                         prepare, receive,           &search};
  search_within_bound(&search);
  search_beyond_bound(&search);
  explain_first_outcome(&search);
  heap_free(search.paths.items);
  heap_free(search.within.items);
  heap_free(search.beyond.items);
  heap_free(search.forks.items);
  return search.result;
}

void unwait_exploration_free(UnwaitExploration *exploration) {
  for (uint32_t i = 0; i < exploration->outcomes.count; i++) {
    outcome_free(&exploration->outcomes.items[i]);
  }
  heap_free(exploration->outcomes.items);
  heap_free(exploration->refusal);
}
