// Printing a listing as a `switch`.
#include "lower/machine/splitting.h"

// Some engines try the cases of a `switch` one by one, so a machine with more states gets two
// levels.
enum { MAX_FLAT_STATES = 32 };

typedef struct {
  Machine *machine;
  Printer *printer;
  const Listing *listing;
  const char *case_start, *line_start;  // a line break and the indentation
  uint32_t group_bits;                  // the states in one inner `switch` agree above these; or 0
  bool open_comment;                    // the output ends in what may be a `//` comment
  bool leaves;                          // the last line does not fall through
} Writer;

static uint32_t state_of(Label *label) {
  return label ? label_resolve(label)->state : 0;
}

// `side` is 0 at the start of `line`, and 1 at its end.
static void print_place(Writer *writer, const Line *line, int side) {
  if (!line->printed) return;
  line->printed[side].tag.kind = TAG_PLACE;
  print_piece(writer->printer, tag_piece(&line->printed[side], line->origin));
}

static void print_line_text(Writer *writer, const Line *line) {
  for (uint32_t i = line->first; i < line->first + line->count; i++) {
    const Piece *piece = &writer->listing->pieces.items[i];
    if (piece_label(piece)) {
      print(writer->printer, &(Node){.start = piece->origin}, "%d", state_of(piece_label(piece)));
    } else if (piece->text.data) {
      print_piece(writer->printer, *piece);
    }
  }
}

static void print_case(Writer *writer, const Node *origin, const Line *line) {
  uint32_t state = line->label->state, bits = writer->group_bits;
  if (bits && (state == 1 || state % (1U << bits) == 0)) {
    if (state > 1) print(writer->printer, origin, "%s} @state = %d;", writer->case_start, state);
    print(writer->printer, origin, "%scase %d: switch (@state) {", writer->case_start,
          state >> bits);
  }
  print(writer->printer, origin, "%s", writer->case_start);
  print_place(writer, line, 0);
  print(writer->printer, origin, "case %d:", state);
}

static void print_handlers(Writer *writer, const Node *origin, const Label *label) {
  uint32_t on_throw = state_of(label->handlers.on_throw);
  uint32_t on_return = state_of(label->handlers.on_return);
  if (label->sets_on_throw && label->sets_on_return && on_throw == on_return) {
    print(writer->printer, origin, "%s@m.onThrow = @m.onReturn = %d;", writer->line_start,
          on_throw);
    return;
  }
  if (label->sets_on_throw)
    print(writer->printer, origin, "%s@m.onThrow = %d;", writer->line_start, on_throw);
  if (label->sets_on_return) {
    print(writer->printer, origin, "%s@m.onReturn = %d;", writer->line_start, on_return);
  }
}

static void print_label(Writer *writer, const Line *line) {
  const Label *label = line->label;
  const Node *origin = &(Node){.start = label->origin};
  if (label->state) {
    print_case(writer, origin, line);
    writer->leaves = false;
  } else {
    print_place(writer, line, 0);
  }
  if (!label->ends_function && !writer->leaves)
    print_handlers(writer, &(Node){.start = line->origin}, label);
}

static void print_transfer(Writer *writer, const Node *origin, const Line *line) {
  if (line->reason)
    print(writer->printer, origin, line->label ? "@sent = %d; " : "@sent = %d;", line->reason - 1);
  if (!line->label) return;
  if (line->label->ends_function) {
    print(writer->printer, origin, "return;");
  } else {
    print(writer->printer, origin, "@state = %d; continue;", line->label->state);
  }
}

static void print_branch(Writer *writer, const Node *origin, const Line *line) {
  bool braces = !line->label->ends_function;
  print(writer->printer, origin, "if (");
  print_line_text(writer, line);
  print(writer->printer, origin, braces ? ") { " : ") ");
  print_transfer(writer, origin, line);
  if (braces) print(writer->printer, origin, " }");
}

static void print_releases(Writer *writer, const Node *origin, const Line *line) {
  const Listing *listing = writer->listing;
  for (uint32_t i = line->holds.temporaries; i < line->releases.temporaries; i++) {
    print(writer->printer, origin, "%s = ", temporary_name(writer->machine, i));
  }
  for (uint32_t i = 0; i < listing->errors.count; i++) {
    if (line->releases.errors >> i & 1)
      print(writer->printer, origin, "%S = ", listing->errors.items[i]);
  }
  print(writer->printer, origin, "null; ");
}

// after:   m.resume = 2; return f(t1);
// or:      sent = f(t1); t1 = null; m.resume = 2; return sent;
static void print_suspension(Writer *writer, const Node *origin, const Line *line) {
  Printer *printer = writer->printer;
  bool releases = line->releases.errors || line->releases.temporaries > line->holds.temporaries;
  bool evaluates_first = releases && line->reads_last;
  if (evaluates_first) {
    print(printer, origin, "@sent = ");
    print_line_text(writer, line);
    print(printer, origin, "; ");
  }
  if (releases) print_releases(writer, origin, line);
  print(printer, origin, "@m.resume = %d; return%s", line->label->state, line->count ? " " : "");
  if (evaluates_first) {
    print(printer, origin, "@sent");
  } else {
    print_line_text(writer, line);
  }
  print(printer, origin, ";");
}

static void print_line(Writer *writer, const Line *line) {
  const Node *origin = &(Node){.start = line->origin};
  if (line->kind == LINE_LABEL) {
    print_label(writer, line);
    return;
  }
  bool trails = line->kind == LINE_TRAILING_COMMENT && !writer->open_comment;
  print_text(writer->printer, line->origin, slice_of(trails ? " " : writer->line_start));
  print_place(writer, line, 0);
  switch (line->kind) {
    case LINE_JUMP: print_transfer(writer, origin, line); break;
    case LINE_BRANCH: print_branch(writer, origin, line); break;
    case LINE_SUSPEND: print_suspension(writer, origin, line); break;
    default: print_line_text(writer, line); break;
  }
  writer->open_comment = line->kind == LINE_COMMENT || line->kind == LINE_TRAILING_COMMENT;
  writer->leaves |= line_leaves(line);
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

void print_states(Machine *machine, const char *indent, const char *step) {
  Printer *printer = machine->printer;
  const Listing *listing = &machine->listing;
  const Node *origin = machine->body;
  const char *start = join(printer, "\n", indent);
  Writer writer = {machine,
                   printer,
                   listing,
                   join(printer, start, step),
                   join(printer, start, step, step),
                   .group_bits = group_bits_for(listing->state_count)};
  print(printer, origin, listing->jumps_from_copies ? "%s@states: " : "%s", start);
  print(printer, origin, listing->jumps ? "for (;;) switch (@state" : "switch (@state");
  print(printer, origin, writer.group_bits ? " >> %d) {" : ") {", writer.group_bits);
  vec_each (line, &listing->lines) {
    if (line->kind == LINE_DROPPED) continue;
    if (printer->unit->listings) line->printed = arena_new(printer->arena, PlaceTag, 2);
    print_line(&writer, line);
    print_place(&writer, line, 1);
  }
  origin = &(Node){.start = origin->end};
  if (!writer.leaves && (listing->jumps || ends_with_empty_state(listing))) {
    print(printer, origin, "%sreturn;", writer.line_start);
  }
  if (writer.group_bits) print(printer, origin, "%s}", writer.case_start);
  print(printer, origin, "%s}", start);
}
