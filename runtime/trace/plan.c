// An id is a row of numbers: the settings, the seed unless it is 1, and two for each draw and each
// deviation. A digit holds four bits, and a fifth says that the number goes on. The last digit is a
// check on the others, against slips in copying.
#include "trace/plan.h"

#include <string.h>

static const char DIGITS[] = "0123456789abcdefghjkmnpqrstvwxyz";

enum { GOES_ON = 16, LOOPS = UNWAIT_LOOP_BROWSER + 1, FORMS = 2 };

void plan_release(Plan *plan) {
  heap_free(plan->deviations.items);
  heap_free(plan->draws.items);
}

// A round step ends in zeroes, which take no digits once they lead.
static uint32_t mirrored(uint32_t step) {
  uint32_t result = 0;
  for (uint32_t bit = 1; bit < DRAW_STEPS; bit *= 2) result = result * 2 + !!(step & bit);
  return result;
}

static char check_digit(const char *id, size_t length) {
  enum { PRIME = 31 };
  uint32_t sum = 1;
  for (size_t i = 0; i < length; i++) sum = (sum * 11 + (strchr(DIGITS, id[i]) - DIGITS)) % PRIME;
  return DIGITS[sum];
}

static void write_number(UnwaitBytes *id, uint32_t number) {
  for (; number >= GOES_ON; number /= GOES_ON) heap_push(id, DIGITS[GOES_ON + number % GOES_ON]);
  heap_push(id, DIGITS[number]);
}

char *plan_id(const Plan *plan, const UnwaitSettings *settings) {
  UnwaitBytes id = {0};
  bool is_machine = settings->form == UNWAIT_FORM_STATE_MACHINE;
  write_number(&id, settings->loop + LOOPS * (is_machine + FORMS * (plan->seed != 1)));
  if (plan->seed != 1) write_number(&id, plan->seed);
  for (uint32_t i = 0, next = 0; i < plan->draws.count; next = plan->draws.items[i++].index + 1) {
    write_number(&id, (plan->draws.items[i].index - next) * 2 + 1);
    write_number(&id, mirrored(plan->draws.items[i].step));
  }
  const Deviation *deviations = plan->deviations.items;
  for (uint32_t i = 0, next = 0; i < plan->deviations.count; next = deviations[i++].index + 1) {
    write_number(&id, (deviations[i].index - next) * 2);
    write_number(&id, deviations[i].alternative);
  }
  char check = check_digit(id.items, id.count);
  heap_push(&id, check);
  heap_push(&id, '\0');
  return id.items;
}

// The check digit, which is not read, must follow.
static bool read_number(const char **at, uint32_t *number) {
  *number = 0;
  for (uint64_t unit = 1; unit < UINT32_MAX && (*at)[1]; unit *= GOES_ON) {
    uint32_t digit = strchr(DIGITS, *(*at)++) - DIGITS;
    *number += digit % GOES_ON * unit;
    if (digit < GOES_ON) return true;
  }
  return false;
}

bool plan_from_id(const char *id, Plan *plan, UnwaitSettings *settings) {
  *plan = (Plan){.seed = 1};
  size_t length = strlen(id);
  if (!length || strspn(id, DIGITS) < length || id[length - 1] != check_digit(id, length - 1)) {
    return false;
  }
  uint32_t head;
  if (!read_number(&id, &head) || head >= LOOPS * FORMS * 2) return false;
  if (head >= LOOPS * FORMS && !read_number(&id, &plan->seed)) return false;
  settings->loop = head % LOOPS;
  settings->form = head / LOOPS % FORMS ? UNWAIT_FORM_STATE_MACHINE : UNWAIT_FORM_GENERATOR;
  for (uint32_t next[2] = {0}, key, value; id[1];) {
    if (!read_number(&id, &key) || !read_number(&id, &value)) return false;
    uint32_t index = next[key % 2] + key / 2;
    next[key % 2] = index + 1;
    if (key % 2) {
      heap_push(&plan->draws, (Draw){index, mirrored(value)});
    } else {
      heap_push(&plan->deviations, (Deviation){index, value, 0});
    }
  }
  return true;
}
