#include "base/unit.h"

// Past this many, more messages only bury the first.
enum { MAX_DIAGNOSTICS = 20 };

static void report(Unit *unit, UnwaitDiagnostic diagnostic) {
  if (unit->diagnostics.count < MAX_DIAGNOSTICS) {
    vec_push(unit->arena, &unit->diagnostics, diagnostic);
  }
}

void unit_error(Unit *unit, uint32_t start, uint32_t end, const char *help, const char *format,
                ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vprintf(unit->arena, format, arguments);
  va_end(arguments);
  unit->failed = true;
  report(unit, (UnwaitDiagnostic){UNWAIT_ERROR, start, end, .message = message, .help = help});
}

void unit_warning(Unit *unit, uint32_t start, uint32_t end, const char *help, const char *message) {
  report(unit, (UnwaitDiagnostic){UNWAIT_WARNING, start, end, .message = message, .help = help});
}
