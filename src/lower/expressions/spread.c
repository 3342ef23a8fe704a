// before:  [a, ...b, c, , d]
// after:   append(spread([a], b), [c, , d])
//
// Each spread is run to its end before the next item is evaluated.
#include "lower/expressions/expressions.h"

// Engines parse and run nested calls by recursion.
enum { MAX_NESTED_STEPS = 16 };

Filling start_filling(Printer *printer, const Node *origin, const Helper *steps, uint32_t count) {
  Filling filling = {printer, origin, count > MAX_NESTED_STEPS ? new_temporary(printer) : NULL};
  if (filling.variable) print(printer, origin, "(%s = ", filling.variable);
  while (!filling.variable && count--) print(printer, origin, "%h(", steps[count]);
  return filling;
}

void start_step(const Filling *filling, Helper helper) {
  print(filling->printer, filling->origin, filling->variable ? ", %h(%s, " : ", ", helper,
        filling->variable);
}

Precedence end_filling(const Filling *filling) {
  if (filling->variable) print(filling->printer, filling->origin, ")");
  return BINDS_CALL;
}

static bool is_spread_at(const Printer *printer, const Node *list, uint32_t index) {
  const Node *item = list->child[index];
  return item && item->kind == NODE_SPREAD && must_lower(printer, list, FEATURE_SPREAD);
}

// Prints an array of the items from `*index` up to the next spread, and moves `*index` there.
static void print_run(Printer *printer, Node *list, uint32_t *index) {
  print(printer, list, "[");
  for (uint32_t first = *index; *index < list->count && !is_spread_at(printer, list, *index);
       ++*index) {
    Node *item = list->child[*index];
    if (*index > first && list->child[*index - 1]) print(printer, list, ",");
    if (item) print_left_out(printer, list->start, item->start);
    if (*index > first && last_printed(printer) == ',') print(printer, list, " ");
    print(printer, list, item ? "%e" : ",", item);
  }
  if (*index == list->count) print_left_out(printer, list->start, list->end);
  print(printer, list, "]");
}

Precedence print_items(Printer *printer, Node *list) {
  Vec(Helper) steps = {0};
  for (uint32_t i = 0; i < list->count; i++) {
    if (is_spread_at(printer, list, i)) {
      vec_push(printer->arena, &steps, HELPER_SPREAD);
    } else if (i && is_spread_at(printer, list, i - 1)) {
      vec_push(printer->arena, &steps, HELPER_APPEND);
    }
  }
  Filling filling = start_filling(printer, list, steps.items, steps.count);
  uint32_t index = 0;
  print_run(printer, list, &index);
  vec_each (step, &steps) {
    start_step(&filling, *step);
    if (*step == HELPER_APPEND) {
      print_run(printer, list, &index);
    } else {
      Node *spread = list->child[index++];
      print_left_out(printer, list->start, spread->child[0]->start);
      print(printer, spread, "%e", spread->child[0]);
      if (index == list->count) print_left_out(printer, list->start, list->end);
    }
    print(printer, list, ")");
  }
  return end_filling(&filling);
}
