// An inspection as a graph for Graphviz.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "views/display.h"
#include "views/inspect_formats.h"

// For inside a quoted string of the DOT language.
static void print_escaped(const char *text) {
  for (const char *end = text + strlen(text); text < end;) {
    Glyph glyph = glyph_at(text, end - text);
    printf(*text == '"' || *text == '\\' ? "\\%s" : "%s", *text == '&' ? "&amp;" : glyph.text);
    text += glyph.length;
  }
}

static void print_dot_state(uint32_t function, const UnwaitState *state) {
  static const char *const STYLES[] = {
      [UNWAIT_EDGE_NEXT] = "solid",
      [UNWAIT_EDGE_RESUME] = "bold",
      [UNWAIT_EDGE_CATCH] = "dashed",
      [UNWAIT_EDGE_FINALLY] = "dotted",
  };
  printf("    f%u_%u [label=\"state %u\\nline %u", function, state->number, state->number,
         state->line);
  for (uint32_t i = 0; i < state->kept_count; i++) {
    fputs(i ? ", " : "\\nkeeps ", stdout);
    print_escaped(state->kept[i]);
  }
  printf("\"%s];\n", state->may_return ? ", peripheries=2" : "");
  for (uint32_t i = 0; i < state->successor_count; i++) {
    UnwaitEdge edge = state->successors[i];
    printf("    f%u_%u -> f%u_%u [label=\"%s\", style=%s];\n", function, state->number, function,
           edge.state, edge.kind == UNWAIT_EDGE_NEXT ? "" : EDGE_NAMES[edge.kind],
           STYLES[edge.kind]);
  }
}

void print_inspected_dot(const Inspected *file) {
  puts("digraph states {\n  node [shape=box, style=rounded];");
  for (size_t i = 0; file->machine && i < file->chosen.count; i++) {
    uint32_t index = file->chosen.items[i];
    const UnwaitFunction *function = &file->machine->functions[index];
    char *title = function_title(function);
    printf("  subgraph cluster_%u {\n    label=\"", index);
    print_escaped(title);
    puts("\";");
    free(title);
    for (uint32_t k = 0; k < function->state_count; k++)
      print_dot_state(index, &function->states[k]);
    puts("  }");
  }
  puts("}");
}
