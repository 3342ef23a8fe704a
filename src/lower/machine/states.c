// Printing a listing as a `switch`.
#include "lower/machine/lowering.h"

// Some engines try the cases of a `switch` one by one, so a machine with more states gets two
// levels.
enum { MAX_FLAT_STATES = 32 };

typedef struct {
  Lowering *lowering;
  const Listing *listing;
  Slice case_start, line_start;  // a line break and the indentation
  uint32_t group_bits;           // the states in one inner `switch` agree above these; or 0
  bool open_comment;             // the output ends in what may be a `//` comment
  bool leaves;                   // the last line does not fall through
} Printer;

static uint32_t state_of(Label *label) {
  return label ? label_resolve(label)->state : 0;
}

static void print_line_text(Printer *printer, const Line *line) {
  Lowering *lowering = printer->lowering;
  for (uint32_t i = line->first; i < line->first + line->count; i++) {
    const Piece *piece = &printer->listing->pieces.items[i];
    if (piece_label(piece)) {
      print_text(lowering, piece->origin, number_text(lowering, state_of(piece_label(piece))));
    } else {
      print_piece(lowering, *piece);
    }
  }
}

static void print_case(Printer *printer, const Node *origin, uint32_t state) {
  Lowering *lowering = printer->lowering;
  uint32_t bits = printer->group_bits;
  if (bits && (state == 1 || state % (1U << bits) == 0)) {
    if (state > 1) print(lowering, origin, "%S} @state = %d;", printer->case_start, state);
    print(lowering, origin, "%Scase %d: switch (@state) {", printer->case_start, state >> bits);
  }
  print(lowering, origin, "%Scase %d:", printer->case_start, state);
}

static void print_handlers(Printer *printer, const Node *origin, const Label *label) {
  Lowering *lowering = printer->lowering;
  uint32_t on_throw = state_of(label->handlers.on_throw);
  uint32_t on_return = state_of(label->handlers.on_return);
  if (label->sets_on_throw && label->sets_on_return && on_throw == on_return) {
    print(lowering, origin, "%S@m.catch = @m.finally = %d;", printer->line_start, on_throw);
    return;
  }
  if (label->sets_on_throw)
    print(lowering, origin, "%S@m.catch = %d;", printer->line_start, on_throw);
  if (label->sets_on_return) {
    print(lowering, origin, "%S@m.finally = %d;", printer->line_start, on_return);
  }
}

static void print_label(Printer *printer, const Node *origin, const Label *label) {
  if (label->state) print_case(printer, origin, label->state);
  if (label->state) printer->leaves = false;
  if (!label->ends_function && !printer->leaves) print_handlers(printer, origin, label);
}

static void print_transfer(Printer *printer, const Node *origin, const Line *line) {
  Lowering *lowering = printer->lowering;
  if (line->reason)
    print(lowering, origin, line->label ? "@sent = %d; " : "@sent = %d;", line->reason - 1);
  if (!line->label) return;
  if (line->label->ends_function) {
    print(lowering, origin, "return;");
  } else {
    print(lowering, origin, "@state = %d; continue;", line->label->state);
  }
}

static void print_branch(Printer *printer, const Node *origin, const Line *line) {
  bool braces = !line->label->ends_function;
  print(printer->lowering, origin, "if (");
  print_line_text(printer, line);
  print(printer->lowering, origin, braces ? ") { " : ") ");
  print_transfer(printer, origin, line);
  if (braces) print(printer->lowering, origin, " }");
}

static void print_suspension(Printer *printer, const Node *origin, const Line *line) {
  print(printer->lowering, origin,
        line->count ? "@m.resume = %d; return " : "@m.resume = %d; return", line->label->state);
  print_line_text(printer, line);
  print(printer->lowering, origin, ";");
}

static void print_line(Printer *printer, const Line *line) {
  const Node *origin = &(Node){.start = line->origin};
  if (line->kind == LINE_DROPPED) return;
  if (line->kind == LINE_LABEL) {
    print_label(printer, origin, line->label);
    return;
  }
  bool trails = line->kind == LINE_TRAILING_COMMENT && !printer->open_comment;
  print_text(printer->lowering, line->origin, trails ? slice_of(" ") : printer->line_start);
  switch (line->kind) {
    case LINE_JUMP: print_transfer(printer, origin, line); break;
    case LINE_BRANCH: print_branch(printer, origin, line); break;
    case LINE_SUSPEND: print_suspension(printer, origin, line); break;
    default: print_line_text(printer, line); break;
  }
  printer->open_comment = line->kind == LINE_COMMENT || line->kind == LINE_TRAILING_COMMENT;
  printer->leaves |= line->kind == LINE_EXIT || line->kind == LINE_SUSPEND ||
                     (line->kind == LINE_JUMP && line->label);
}

static bool ends_with_empty_state(const Listing *listing) {
  const Line *line = &vec_last(&listing->lines);
  while (line_is_silent(line) && line > listing->lines.items) line--;
  return line->kind == LINE_LABEL && line->label->ends_function && line->label->state;
}

static uint32_t group_bits_for(uint32_t state_count) {
  if (state_count <= MAX_FLAT_STATES) return 0;
  uint32_t bits = 3;
  while (state_count >> bits > 1U << bits) bits++;
  return bits;
}

void print_states(Lowering *lowering, const Machine *machine, Slice indent, Slice step) {
  const Listing *listing = &machine->listing;
  const Node *origin = machine->function->child[FUNCTION_BODY];
  Slice start = join_slices(lowering, slice_of("\n"), indent);
  Printer printer = {lowering, listing, join_slices(lowering, start, step),
                     .group_bits = group_bits_for(listing->state_count)};
  printer.line_start = join_slices(lowering, printer.case_start, step);
  print(lowering, origin, listing->jumps_from_copies ? "%S@states: " : "%S", start);
  print(lowering, origin, listing->jumps ? "for (;;) switch (@state" : "switch (@state");
  print(lowering, origin, printer.group_bits ? " >> %d) {" : ") {", printer.group_bits);
  vec_each (line, &listing->lines) print_line(&printer, line);
  origin = &(Node){.start = origin->end - 1};
  if (!printer.leaves && (listing->jumps || ends_with_empty_state(listing))) {
    print(lowering, origin, "%Sreturn;", printer.line_start);
  }
  if (printer.group_bits) print(lowering, origin, "%S}", printer.case_start);
  print(lowering, origin, "%S}", start);
}
