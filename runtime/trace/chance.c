#include "trace/chance.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "trace/child.h"

Hooks observer;

static struct {
  const Plan *plan;
  const Surroundings *surroundings;
  uint32_t choices, followed, stall;
} chance;

void chance_depart(Phrase how) {
  child_send(MESSAGE_DEPARTURE, how.text, strlen(how.text) + 1);
}

// A helper such as `sleep` serves many callers, so one frame would not do.
Caller chance_caller(Runtime *rt, UnwaitSite *place) {
  UnwaitFrame frames[4];
  uint32_t depth = describe_stack(rt, frames, COUNT_OF(frames));
  Caller caller = 0;
  for (uint32_t i = 0; i < depth; i++) {
    caller = (caller * 1000003 + frames[i].place.line) * 1009 + frames[i].place.column;
  }
  *place = depth ? frames[0].place : (UnwaitSite){0};
  return caller ? caller : 1;
}

void chance_stall(uint32_t stall) {
  if (stall <= chance.stall) return;
  chance.stall = stall;
  child_send(MESSAGE_STALL, &stall, sizeof stall);
}

uint32_t chance_longest_stall(void) {
  return chance.stall;
}

bool chance_is_on_its_own(void) {
  return chance.choices && chance.followed == chance.plan->deviations.count;
}

static uint32_t usual_of(const Alternative *alternatives, uint32_t count, uint32_t preferred) {
  for (uint32_t i = 0; i < count && alternatives[preferred].stall > chance.stall; i++) {
    if (alternatives[i].stall < alternatives[preferred].stall) preferred = i;
  }
  return preferred;
}

uint32_t choose(const Alternative *alternatives, uint32_t count, uint32_t preferred) {
  if (count == 1) return 0;
  uint32_t usual = usual_of(alternatives, count, preferred);
  Choice choice = {usual, usual, count};
  const Plan *plan = chance.plan;
  if (chance.followed < plan->deviations.count &&
      plan->deviations.items[chance.followed].index == chance.choices) {
    Deviation deviation = plan->deviations.items[chance.followed++];
    if (deviation.count ? deviation.count == count : deviation.alternative < count) {
      choice.taken = deviation.alternative;
      chance_depart(alternatives[choice.taken].name);
    }
  }
  if (chance.choices++ <= MAX_CHOICES) {
    struct iovec parts[] = {{&choice, sizeof choice},
                            {(void *)alternatives, sizeof *alternatives * count}};
    child_send_parts(MESSAGE_CHOICE, parts, COUNT_OF(parts));
  }
  chance_stall(alternatives[choice.taken].stall);
  return choice.taken;
}

static void on_starting(Runtime *rt) {
  chance_random_start(rt);
  chance_timers_start(rt);
  if (observer.starting) {
    observer.starting(rt);
  } else {
    describe_install(rt);
    child_load(rt);
  }
}

static bool on_output(Runtime *rt, int fd, const char *bytes, size_t length) {
  if (fd != MESSAGE_STDOUT && fd != MESSAGE_STDERR) return false;
  hook_begins();
  if (!observer.takes_output || !observer.takes_output(rt, fd, bytes, length)) {
    child_relay_output();
    child_send(fd, bytes, length);
  }
  hook_ends();
  return true;
}

static double planned_start_date(void) {
  return chance.surroundings->start_date;
}

static int planned_process_id(void) {
  return chance.surroundings->process_id;
}

Surroundings chance_surroundings(void) {
  return (Surroundings){(double)time(NULL) * 1e3, getpid()};
}

void chance_install(const Plan *plan, const Surroundings *surroundings) {
  chance.plan = plan;
  chance.surroundings = surroundings;
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  // With one thread, requests finish in the order in which they were made, in every run.
  setenv("UV_THREADPOOL_SIZE", "1", true);
  observer = hooks;
  if (!hooks.source_loaded) hooks.source_loaded = describe_note_source;
  hooks.starting = on_starting;
  hooks.binding_made = chance_guard_binding;
  hooks.takes_output = on_output;
  hooks.start_date = planned_start_date;
  hooks.process_id = planned_process_id;
  chance_random_install(plan);
  chance_timers_install();
  chance_tasks_install();
}
