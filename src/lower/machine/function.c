// Printing the plain function that stands for a generator.
//
// before:  function* f(a) { let b = yield a; return b; }
// after:   function f(a) {
//            var b;
//            return machine(function (state, sent, m) { switch (state) { ... } });
//          }
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

uint32_t find_star(Slice source, uint32_t from) {
  uint32_t at = skip_trivia(source, from);
  return slice_at(source, at) == '*' ? at : skip_trivia(source, word_end(source, at));
}

Node *last_directive(const Node *body) {
  uint32_t count = 0;
  while (count < body->count && body->child[count]->flags & FLAG_DIRECTIVE) count++;
  return count ? body->child[count - 1] : NULL;
}

// The layout of one function.
typedef struct {
  Lowering *lowering;
  Machine machine;
  Node *function, *body;
  const Scope *scope;
  uint32_t source_indent;  // the width of that of its first line
  Slice step;              // one level of indentation
  Slice outer, inner;      // the indentation of its first line, and of its statements
} Frame;

static void measure(Frame *frame) {
  Lowering *lowering = frame->lowering;
  Slice own = source_indent(lowering, frame->function->start);
  uint32_t strip = lowering->margin.strip < own.length ? lowering->margin.strip : own.length;
  frame->source_indent = own.length;
  frame->outer =
      join_slices(lowering, lowering->margin.indent, slice_range(own, strip, own.length));
  Slice last = frame->body->count
                   ? source_indent(lowering, frame->body->child[frame->body->count - 1]->start)
                   : own;
  bool deeper = last.length > own.length && last.length - own.length <= 4;
  frame->step = deeper ? slice_range(last, own.length, last.length) : slice_of("  ");
  frame->inner = join_slices(lowering, frame->outer, frame->step);
}

// Prints up to the `{` and the directives after it, and returns the offset that it came to.
static uint32_t print_head(Frame *frame) {
  Lowering *lowering = frame->lowering;
  Node *function = frame->function, *directive = last_directive(frame->body);
  uint32_t start = function->start;
  if (!node_is_method_value(function)) {
    uint32_t star = find_star(lowering->source, start);
    print_source(lowering, start, star);
    start = star + 1;
    if (word_end(lowering->source, start) > start) separate_words(lowering, star);
  }
  uint32_t end = directive ? directive->end : frame->body->start + 1;
  print_part(lowering, function, start, frame->body->start);
  print_part(lowering, frame->body, frame->body->start, end);
  if (directive && !lowering->unit->failed) end_statement(lowering, directive);
  return end;
}

static void build_listing(Frame *frame) {
  Lowering *lowering = frame->lowering;
  Machine *outer = lowering->machine, *machine = &frame->machine;
  Pieces *out = lowering->out;
  if (lowering->spare_listings.count) machine->listing = vec_pop(&lowering->spare_listings);
  lowering->machine = machine;
  lowering->out = &machine->listing.pieces;
  lowering->margin.indent = frame->inner;
  for (int level = 0; level < 3; level++) {
    lowering->margin.indent = join_slices(lowering, lowering->margin.indent, frame->step);
  }
  start_listing(lowering);
  lower_body(lowering, frame->body);
  lowering->machine = outer;
  lowering->out = out;
  if (!lowering->unit->failed) listing_finish(&machine->listing);
}

static void recycle(Lowering *lowering, const Listing *listing) {
  Listing spare = {.lines = listing->lines, .pieces = listing->pieces};
  spare.lines.count = spare.pieces.count = 0;
  vec_push(lowering->arena, &lowering->spare_listings, spare);
}

// An arrow is the only way to keep `super`.
static bool uses_arrow(const Frame *frame) {
  return frame->scope->uses_super ||
         (frame->scope->evals.count && node_is_method_value(frame->function));
}

// Code in `eval` cannot be told another name for `arguments`.
static bool passes_arguments(const Frame *frame) {
  if (!frame->scope->evals.count || uses_arrow(frame)) return false;
  for (const Binding *binding = frame->scope->bindings; binding; binding = binding->next) {
    if (binding->kind >= BINDING_LET && slice_is(binding->name, "arguments")) return false;
  }
  return true;
}

static void print_declarator(Frame *frame, bool *first, const Node *origin, const char *format,
                             Slice name) {
  print(frame->lowering, frame->body, *first ? "\n%Svar " : ", ", frame->inner);
  print(frame->lowering, origin ? origin : frame->body, format, name);
  *first = false;
}

static void print_variables(Frame *frame) {
  Lowering *lowering = frame->lowering;
  bool first = true;
  if (passes_arguments(frame))
    print_declarator(frame, &first, NULL, "%Sargs = arguments", lowering->prefix);
  vec_each (each, &note_of(lowering, frame->function)->kept) {
    const Binding *binding = (*each)->binding;
    bool is_arguments =
        (*each)->renamed && binding->scope == frame->scope && binding->kind < BINDING_LET;
    print_declarator(frame, &first, binding->identifier, is_arguments ? "%S = arguments" : "%S",
                     (*each)->name);
  }
  for (uint32_t i = 0; i < frame->machine.max_temporaries; i++) {
    print_declarator(frame, &first, NULL, "%S", slice_of(temporary_name(lowering, i)));
  }
  if (!first) print(lowering, frame->body, ";");
}

static void print_functions(Frame *frame, uint32_t at) {
  Lowering *lowering = frame->lowering;
  node_each_child (statement, frame->body) {
    Node *function = node_without_labels(statement);
    if (node_is_function_declaration(function)) {
      lowering->margin = (Margin){source_indent(lowering, function->start).length, frame->inner};
      print(lowering, function, "\n%S", frame->inner);
      if (function == statement) {
        print_source(lowering, leading_comments(lowering->source, at, function), function->start);
      }
      print_node(lowering, function);
    }
    if (statement->end > at) at = statement->end;
  }
}

static void print_step_body(Frame *frame, uint32_t start) {
  Lowering *lowering = frame->lowering;
  if (frame->machine.listing.state_count) {
    print_states(lowering, &frame->machine, join_slices(lowering, frame->inner, frame->step),
                 frame->step);
    print(lowering, frame->body, "\n%S", frame->inner);
  } else {
    lowering->margin = (Margin){frame->source_indent, frame->inner};
    print_part(lowering, frame->body, start, frame->body->end - 1);
  }
}

static void print_step(Frame *frame, uint32_t start) {
  Lowering *lowering = frame->lowering;
  Node *body = frame->body;
  bool arrow = uses_arrow(frame), passes = passes_arguments(frame);
  bool applies = passes && frame->function->flags & FLAG_STRICT;
  print(lowering, body, arrow ? "\n%Sreturn %h((" : "\n%Sreturn %h(function (", frame->inner,
        HELPER_MACHINE);
  if (frame->machine.listing.state_count) print(lowering, body, "@state, @sent, @m");
  print(lowering, body, arrow ? ") => {" : ") {");
  if (passes) print(lowering, body, applies ? " return function () {" : " var arguments = @args;");
  print_step_body(frame, start);
  const Node *end = &(Node){.start = body->end - 1};
  if (applies) print(lowering, end, "}.apply(this, @args); ");
  print(lowering, end, frame->scope->uses_this && !arrow ? "}, this);" : "});");
}

void print_machine(Lowering *lowering, Node *function) {
  if (!descend(lowering, function)) return;
  Frame frame = {lowering,
                 {.function = function},
                 function,
                 function->child[FUNCTION_BODY],
                 .scope = note_of(lowering, function)->closure};
  Margin margin = lowering->margin;
  measure(&frame);
  uint32_t start = print_head(&frame);
  bool self_contained = has_mark(function, MARK_SELF_CONTAINED);
  if (self_contained) helpers_open_scope(lowering->helpers);
  if (suspends(frame.body)) build_listing(&frame);
  print_variables(&frame);
  if (suspends(frame.body)) print_functions(&frame, start);
  if (!lowering->unit->failed) print_step(&frame, start);
  if (self_contained) {
    print_text(lowering, UNWAIT_NO_SOURCE, slice_of(" "));
    print_text(lowering, UNWAIT_NO_SOURCE, slice_of(helpers_close_scope(lowering->helpers)));
  }
  print(lowering, &(Node){.start = function->end - 1}, "\n%S", frame.outer);
  print_verbatim(lowering, function->end - 1, function->end);
  if (suspends(frame.body)) recycle(lowering, &frame.machine.listing);
  lowering->margin = margin;
  lowering->depth--;
}
