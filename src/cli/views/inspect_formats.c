#include "views/inspect_formats.h"

#include <stdlib.h>

#include "alloc.h"

const char *const EDGE_NAMES[] = {
    [UNWAIT_EDGE_NEXT] = "next",
    [UNWAIT_EDGE_RESUME] = "resume",
    [UNWAIT_EDGE_CATCH] = "catch",
    [UNWAIT_EDGE_FINALLY] = "finally",
};

Inspected inspect_both_forms(const char *source, size_t length, UnwaitOptions options) {
  Inspected file = {.name = options.filename ? options.filename : ""};
  for (int form = 0; form < 2; form++) {
    options.form = form;
    file.owned[form] = must_have(unwait_inspect(source, length, &options));
  }
  file.generator = file.owned[UNWAIT_FORM_GENERATOR];
  file.machine_result = file.owned[UNWAIT_FORM_STATE_MACHINE]->result;
  if (file.machine_result->code) file.machine = file.owned[UNWAIT_FORM_STATE_MACHINE];
  return file;
}

void inspected_free(Inspected *file) {
  free(file->chosen.items);
  for (int form = 0; form < 2; form++) unwait_inspection_free(file->owned[form]);
}

char *function_title(const UnwaitFunction *function) {
  return formatted("%s%s%s", function->owner, *function->owner ? "." : "",
                   *function->name ? function->name : "(anonymous)");
}
