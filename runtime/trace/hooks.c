#include "trace/hooks.h"

#include <limits.h>

#include "engine/layouts.h"

Hooks hooks;

static ContextLayout *context;
static int depth, work_left;

void hooks_attach(JSContext *ctx) {
  context = (ContextLayout *)ctx;
}

void hook_begins(void) {
  if (depth++ || !context) return;
  work_left = context->work_left;
  context->work_left = INT_MAX;
}

void hook_ends(void) {
  if (!--depth && context) context->work_left = work_left;
}
