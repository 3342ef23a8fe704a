#include "views/findings.h"

#include <stdio.h>
#include <string.h>

#include "views/display.h"

static void show_string(Style style, const char *text) {
  show_text(style, text, strlen(text));
}

void show_finding(const UnwaitFinding *finding) {
  show_string(STYLE_RED, finding->title);
  putchar('\n');
  for (uint32_t i = 0; i < finding->clue_count; i++) {
    const UnwaitClue *clue = &finding->clues[i];
    fputs("  ", stdout);
    show_string(STYLE_BOLD, clue->file);
    show(STYLE_BOLD, ":%u: ", clue->place.line);
    show_string(STYLE_PLAIN, clue->text);
    fputs("\n      ", stdout);
    show_string(STYLE_DIM, clue->code);
    putchar('\n');
  }
}

json_t *json_finding(const UnwaitFinding *finding) {
  static const char *const KINDS[] = {
      [UNWAIT_FINDING_DEADLOCK] = "deadlock",
      [UNWAIT_FINDING_FORGOTTEN_AWAIT] = "forgotten-await",
      [UNWAIT_FINDING_UNHANDLED_REJECTION] = "unhandled-rejection",
      [UNWAIT_FINDING_UNCAUGHT_ERROR] = "uncaught-error",
  };
  json_t *places = json_array();
  for (uint32_t i = 0; i < finding->clue_count; i++) {
    const UnwaitClue *clue = &finding->clues[i];
    json_array_append_new(places,
                          json_pack("{so si si so so}", "file", json_c_text(clue->file), "line",
                                    clue->place.line, "column", clue->place.column, "text",
                                    json_c_text(clue->text), "code", json_c_text(clue->code)));
  }
  return json_pack("{ss so so}", "kind", KINDS[finding->kind], "title", json_c_text(finding->title),
                   "places", places);
}
