// Orders that cannot matter lead to the same state: two reads that each fill a slot of their own
// leave the same heap, whichever came first. So a run takes a digest of its state between
// callbacks, and ends if an earlier run has been there, since all that can follow is the earlier
// one's to find. That makes n·2ⁿ runs of n! orders, and loses no outcome.
#include <limits.h>
#include <math.h>
#include <search.h>
#include <unistd.h>

#include "loop/clock.h"
#include "loop/loop.h"
#include "promise/jobs.h"
#include "trace/chance.h"
#include "trace/child.h"
#include "trace/digest.h"

// For one run, from its last deviation on: runs merge soon after that, or hardly ever. The work is
// in words, since the digests of a large heap would cost more than they save.
enum { MOST_DIGESTS = 64, MOST_WORK = 20 * 1000 * 1000 };

static const States *known;
static bool ends_if_known;
static uint32_t digests;

static int compare_digests(const void *left, const void *right) {
  return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

void states_add(States *states, uint64_t digest) {
  if (!tsearch((void *)(uintptr_t)digest, &states->tree, compare_digests)) heap_exhausted();
}

static void keep_key(void *key MAYBE_UNUSED) {}

void states_free(States *states) {
  tdestroy(states->tree, keep_key);
}

void chance_merge_with(const States *states, bool may_end) {
  known = states;
  ends_if_known = may_end;
}

// Sockets have state in the kernel.
static void give_up_if_owned(uv_handle_t *handle, void *unused MAYBE_UNUSED) {
  if (handle->data) digest_give_up();
}

void chance_reach_state(Runtime *rt, uint32_t place_in_loop) {
  if (!known || !chance_is_on_its_own() || digest_work() > MOST_WORK) return;
  if (loop_has_tasks(rt) || loop_has_frames(rt) || rt->jobs->head != rt->jobs->tail) return;
  if (digests++ >= MOST_DIGESTS) return;
  char directory[PATH_MAX] = "";
  child_relay_output();
  digest_begin(rt, operation_key(rt));
  uv_walk(loop_uv(rt), give_up_if_owned, NULL);
  digest_bytes(directory, getcwd(directory, sizeof directory) ? strlen(directory) : 0);
  digest_numbers(place_in_loop, (int64_t)child_outcome_so_far(), chance_longest_stall(),
                 (int64_t)floor(clock_peek()), rt->idle_status);
  digest_value(ref_value(rt->async_context));
  chance_random_digest();
  chance_timers_digest(rt);
  chance_tasks_digest(rt);
  uint64_t digest = digest_end();
  if (!digest) return;
  bool is_known = ends_if_known && tfind((void *)(uintptr_t)digest, &known->tree, compare_digests);
  child_send(is_known ? MESSAGE_MERGED : MESSAGE_STATE, &digest, sizeof digest);
  if (is_known) runtime_exit(EXIT_SUCCESS);
}
