#include "views/inspect_formats.h"

#include "alloc.h"

const char *const EDGE_NAMES[] = {
    [UNWAIT_EDGE_NEXT] = "next",
    [UNWAIT_EDGE_RESUME] = "resume",
    [UNWAIT_EDGE_CATCH] = "catch",
    [UNWAIT_EDGE_FINALLY] = "finally",
};

char *function_title(const UnwaitFunction *function) {
  return formatted("%s%s%s", function->owner, *function->owner ? "." : "",
                   *function->name ? function->name : "(anonymous)");
}
