// Printing what stands for a body.
//
// before:  function f(a) { ⟦var b = yield a; return b;⟧ }
// after:   function f(a) {
//            var b;
//            return run(function f(state, sent, m) { switch (state) { ... } });
//          }
#include "lower/machine/splitting.h"

typedef struct {
  const char *step;           // one level of indentation
  const char *outer, *inner;  // the indentation of the function, and of its statements
} Layout;

static const char *copy_of(Printer *printer, Slice text) {
  Text copy = {0};
  text_append(printer->arena, &copy, text);
  return text_finish(printer->arena, &copy);
}

// The closing brace tells the function's indentation better than the end of a long head does.
static Layout measure(Printer *printer, const Node *body) {
  Slice own = source_indent(printer, body->end);
  if (own.data + own.length != printer->source.data + body->end)
    own = source_indent(printer, body->start);
  Slice last = body->count ? source_indent(printer, body->child[body->count - 1]->start) : own;
  bool deeper = last.length > own.length && last.length - own.length <= 4;
  uint32_t strip = printer->margin.strip < own.length ? printer->margin.strip : own.length;
  Layout layout = {
      .step = deeper ? copy_of(printer, slice_range(last, own.length, last.length)) : "  ",
      .outer = join(printer, copy_of(printer, printer->margin.indent),
                    copy_of(printer, slice_range(own, strip, own.length))),
  };
  layout.inner = join(printer, layout.outer, layout.step);
  return layout;
}

static void build_listing(Machine *machine, const Layout *layout) {
  MachinePass *pass = machine->pass;
  Printer *printer = machine->printer;
  Machine *outer = pass->machine;
  Pieces *out = printer->out;
  if (pass->spare_listings.count) machine->listing = vec_pop(&pass->spare_listings);
  pass->machine = machine;
  printer->out = &machine->listing.pieces;
  printer->margin.indent =
      slice_of(join(printer, layout->inner, layout->step, layout->step, layout->step));
  start_listing(machine);
  split_body(machine);
  pass->machine = outer;
  printer->out = out;
  if (!printer->unit->failed) listing_finish(&machine->listing);
}

static void put_away(MachinePass *pass, const Listing *listing) {
  Listings *wanted = pass->printer.unit->listings;
  if (wanted) {
    vec_push(pass->printer.arena, &wanted->all, *listing);
    return;
  }
  Listing spare = {.lines = listing->lines, .pieces = listing->pieces};
  spare.lines.count = spare.pieces.count = 0;
  vec_push(pass->printer.arena, &pass->spare_listings, spare);
}

static void print_variables(Machine *machine, const Layout *layout) {
  Printer *printer = machine->printer;
  uint32_t named = machine->variables.count, count = named + machine->max_temporaries;
  for (uint32_t i = 0; i < count; i++) {
    print(printer, machine->body, i ? ", " : "\n%svar ", layout->inner);
    if (i < named) {
      const Node *identifier = machine->variables.items[i]->identifier;
      print_source(printer, identifier->start, identifier->end);
    } else {
      print(printer, machine->body, "%s", temporary_name(machine, i - named));
    }
  }
  if (count) print(printer, machine->body, ";");
}

static void print_functions(Machine *machine, const Layout *layout) {
  Printer *printer = machine->printer;
  uint32_t at = machine->body->start;
  node_each_child (statement, machine->body) {
    Node *function = node_without_labels(statement);
    if (node_is_function_declaration(function)) {
      printer->margin =
          (Margin){source_indent(printer, function->start).length, slice_of(layout->inner)};
      print(printer, function, "\n%s", layout->inner);
      if (function == statement)
        print_source(printer, leading_comments(printer->source, at, function), function->start);
      print_node(printer, function, BINDS_SEQUENCE);
    }
    at = statement->end;
  }
}

// The runtime's drivers do everything themselves.
static bool has_native_driver(const Machine *machine) {
  const Printer *printer = machine->printer;
  return printer->unit->options->helpers == UNWAIT_HELPERS_NATIVE &&
         helper_sources[machine->tag->driver].native &&
         printer->helpers->scope == &printer->helpers->file;
}

static bool needs_guard(const Machine *machine) {
  return machine->listing.has_handlers && !has_native_driver(machine);
}

static bool may_suspend_twice(const Machine *machine) {
  for (const Node *node = machine->first_yield; node && node != machine->body;
       node = node->parent) {
    if (node_is_loop(node) && has_mark(node, MARK_SPLIT)) return true;
  }
  return machine->has_more_yields;
}

static Helper driver_of(const Machine *machine) {
  if (machine->tag->driver != HELPER_RUN || has_native_driver(machine)) return machine->tag->driver;
  return machine->listing.has_handlers || may_suspend_twice(machine) ? HELPER_RUN : HELPER_RUN_ONCE;
}

// The runtime leaves code without a source out of its stacks.
static const Node *origin_of_call(const Machine *machine, const Node *origin) {
  static const Node nowhere = {.start = UNWAIT_NO_SOURCE};
  return has_native_driver(machine) ? &nowhere : origin;
}

static void open_driver_call(Machine *machine) {
  Printer *printer = machine->printer;
  const BodyTag *tag = machine->tag;
  const Node *body = machine->body;
  print(printer, origin_of_call(machine, body), "return %h(", driver_of(machine));
  print(printer, body, "%s", tag->before ? tag->before : "");
  if (needs_guard(machine)) print(printer, body, "%h(", HELPER_GUARD);
  print(printer, body, tag->is_arrow ? "(" : "function %s(", tag->name);
  if (machine->listing.state_count) print(printer, body, "@state, @sent, @m");
  print(printer, body, tag->is_arrow ? ") => {" : ") {");
}

static void close_driver_call(Machine *machine, const Node *end) {
  Printer *printer = machine->printer;
  const BodyTag *tag = machine->tag;
  print(printer, end, needs_guard(machine) ? "})" : "}");
  end = origin_of_call(machine, end);
  if (tag->passes_this || tag->owner) print(printer, end, tag->passes_this ? ", this" : ", void 0");
  if (tag->owner) print(printer, end, ", %s", tag->owner);
  print(printer, end, ");");
  if (!tag->keeps_own_helpers) return;
  print_text(printer, UNWAIT_NO_SOURCE,
             slice_of(join(printer, " ", helpers_close_scope(printer->helpers))));
}

static void print_split_body(Machine *machine, const Node *end) {
  Printer *printer = machine->printer;
  Layout layout = measure(printer, machine->body);
  plan_machine(machine);
  build_listing(machine, &layout);
  print_variables(machine, &layout);
  print_functions(machine, &layout);
  print(printer, machine->body, "\n%s", layout.inner);
  open_driver_call(machine);
  if (!printer->unit->failed)
    print_states(machine, join(printer, layout.inner, layout.step), layout.step);
  print(printer, end, "\n%s", layout.inner);
  close_driver_call(machine, end);
  print(printer, end, "\n%s", layout.outer);
  put_away(machine->pass, &machine->listing);
}

static void print_whole_body(Machine *machine, const Node *end) {
  Node *body = machine->body;
  print(machine->printer, body, " ");
  open_driver_call(machine);
  print_part(machine->printer, body, body->start, body->end);
  close_driver_call(machine, end);
  print(machine->printer, end, " ");
}

Precedence print_machine_body(Printer *printer, Node *generator) {
  Machine machine = {(MachinePass *)printer, printer, generator->data,
                     .body = generator->child[FUNCTION_BODY]};
  const Node end = {.start = generator->end};
  Margin margin = printer->margin;
  if (machine.tag->keeps_own_helpers) {
    helpers_open_scope(printer->helpers, machine.tag->shadowed);
    // The driver must know the signal that the first pass declared, in this function or around it.
    printer->helpers->scope->has[HELPER_AWAIT] = true;
  }
  if (suspends(machine.body) || machine.tag->hoists) {
    print_split_body(&machine, &end);
  } else {
    print_whole_body(&machine, &end);
  }
  printer->margin = margin;
  return BINDS_TIGHT;
}
