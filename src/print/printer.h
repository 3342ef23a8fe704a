// The one way to emit code. It copies the source, and stops only at the nodes that a rule has
// claimed. A rule says what stands for its node; the printer sees to parentheses, semicolons, the
// space between words, temporaries, and the comments and line breaks that the rule left out.
//
//   // before:  a ?? b
//   // after:   (t = a) !== null && t !== void 0 ? t : b
//   Precedence print_coalesce(Printer *printer, Node *node) {
//     const char *value = new_temporary(printer);
//     print(printer, node, "(%s = %e) !== null && %s !== void 0 ? %s : %e", value, node->child[0],
//           value, value, node->child[1]);
//     return BINDS_CONDITIONAL;
//   }
#ifndef UNWAIT_PRINT_PRINTER_H
#define UNWAIT_PRINT_PRINTER_H

#include "base/map.h"
#include "print/helper_use.h"
#include "print/pieces.h"
#include "print/precedence.h"

typedef struct Printer Printer;

// Prints what stands for `node`, and says how tightly that binds. If several rules claim a node,
// the first is called, and printing the same node from there goes on with the next, or copies it.
typedef Precedence PrintRule(Printer *printer, Node *node);

// A node's `marks` hold a bit for each rule that has claimed it, and these.
enum {
  RULE_REPLACED = 0,        // the printer's own: see replace()
  MARK_SUSPENDS = 1 << 29,  // it holds a suspension of the function that it is in
  MARK_EDITED = 1 << 30,    // a rule has claimed it, or something in it
};

// Bounds the recursion through rules. Code that is only passed through does not count.
enum { MAX_RULE_DEPTH = 1000 };

// Lines after the first of copied code lose up to `strip` blanks and gain `indent`.
typedef struct {
  uint32_t strip;
  Slice indent;
} Margin;

// A place where variables of ours can be declared: the program, a function's body, or an expression
// that runs apart from both, as a field's value and a parameter's default do.
typedef struct Frame {
  struct Frame *outer;
  const Node *node;
  Text variables;  // declarators, with commas between
  uint32_t hole;   // the piece that becomes their declaration
  const char *separator;
  const char *scratch[2];  // temporaries for values that are used at once, or NULL
} Frame;

struct Printer {
  Unit *unit;
  Arena *arena;
  Slice source;
  HelperUse *helpers;
  PrintRule *const *rules;  // by their bit in `marks`
  uint32_t rule_count;
  Pieces *out;
  Margin margin;
  Frame *frame;
  const void *helper_tag;  // goes before each `%h`, if it is set
  bool keeps_left_out;     // comments and line breaks that a rule drops follow what it printed

  // The printer's own.
  uint32_t depth, name_count, next_erasure;
  uint32_t sealed;           // no piece before this index may grow
  bool at_seam;              // the next text must not run into the last
  Vec(UnwaitRange) covered;  // the source that the rules under way have printed
  uint32_t first_covered;    // where the innermost one's part of that starts
  Offsets seams;             // the holes before the open nodes that seams.c must look at
  Map replacements;
};

static inline bool has_mark(const Node *node, uint32_t mark) {
  return node && node->marks & mark;
}

static inline bool suspends(const Node *node) {
  return has_mark(node, MARK_SUSPENDS);
}

static inline void mark_edited(Node *node) {
  for (; node && !has_mark(node, MARK_EDITED); node = node->parent) node->marks |= MARK_EDITED;
}

static inline void claim(Node *node, unsigned rule) {
  node->marks |= 1U << rule;
  mark_edited(node);
}

// False while that rule is printing the node.
static inline bool is_claimed(const Node *node, unsigned rule) {
  return has_mark(node, 1U << rule);
}

// writer.c: text

// Appends to the output. New text stands for the start of `origin`. In `format`:
//   %n  a node, with its own rules applied    %e  the same, as an argument or an assigned value
//   %u  the same, as an operator's operand    %p  the same, before a `.` or a `(`
//   %w  the same, for the place that it has in the source
//   %r  a node and two offsets, as for print_part()
//   %s  a string    %S  a Slice    %d  a uint32_t    %h  a Helper    %t  a pointer, for tag_piece()
//   %%  a percent sign    %@  an at sign    @  the prefix of our names
void print(Printer *printer, const Node *origin, const char *format, ...);
void vprint(Printer *printer, const Node *origin, const char *format, va_list *arguments);
void print_text(Printer *printer, uint32_t origin, Slice text);
void print_piece(Printer *printer, Piece piece);

// Copies the source, without what is erased, and moves its lines by the margin.
void print_source(Printer *printer, uint32_t start, uint32_t end);
// Copies the text of a literal, whose lines must not move.
void print_verbatim(Printer *printer, uint32_t start, uint32_t end);

// Prints now, not at the end of the rule, the comments and line breaks in the parts of [start, end)
// that the rule has not printed. Those parts must hold no template and no regular expression.
void print_left_out(Printer *printer, uint32_t start, uint32_t end);
// Prints only the line breaks of [start, end): for a literal that was written anew.
void print_line_breaks(Printer *printer, uint32_t start, uint32_t end);
// Says that [start, end) is printed elsewhere, so that its comments and lines are not kept here.
void pass_over(Printer *printer, uint32_t start, uint32_t end);

// A place in the output for text that is known later, while `out` is still the same.
uint32_t open_hole(Printer *printer, uint32_t origin);
void fill_hole(Printer *printer, uint32_t hole, const char *text);

// The last byte printed, or 0.
char last_printed(const Printer *printer);

// The blanks that start the line which `offset` is on; none if the line is very long.
Slice source_indent(const Printer *printer, uint32_t offset);

// Joins its string arguments.
#define join(printer, ...) join_texts((printer)->arena, (const char *[]){__VA_ARGS__, NULL})
// The source of a name or a literal, as a string.
const char *text_of(Printer *printer, const Node *node);
const char *number_text(Printer *printer, uint32_t number);

// printer.c: nodes

// Prints `node`, in parentheses if it binds less tightly than `needed`. Returns how that binds.
Precedence print_node(Printer *printer, Node *node, Precedence needed);
// Prints the children of `root` that lie in [start, end), and the text around them.
void print_part(Printer *printer, Node *root, uint32_t start, uint32_t end);
// Prints `expression;` as a statement, whatever it starts with.
void print_as_statement(Printer *printer, Node *expression);
// Prints a `;` if `statement`, which was just printed, ends without one that it needs.
void end_statement(Printer *printer, const Node *statement);

// From now on `node` is printed as `format` is now, and binds so tightly.
void replace(Printer *printer, Node *node, Precedence precedence, const char *format, ...);
// Likewise, as a name.
void replace_by_name(Printer *printer, Node *node, const char *name);
// The name that `node` has been replaced by, or NULL.
const char *replacing_name(const Printer *printer, const Node *node);

// Counts one more level of a rule's own recursion, which `depth--` undoes. False, with an error,
// past the limit, and after any other error.
bool descend(Printer *printer, const Node *node);

// frames.c: variables of ours

// `stem` with our prefix and a number that no other name in the file has.
const char *fresh_name(Printer *printer, const char *stem);
// A fresh variable of the current frame. All turns of a loop share it.
const char *new_temporary(Printer *printer);
// Declares `name` in `frame`, with the text `value` if that is not NULL.
void declare_in(Printer *printer, Frame *frame, const char *name, const char *value);

// The printer opens the frames of the code that it passes through. A rule that prints a body, or
// that moves code into a function of its own, calls these around the statements.
Frame *open_frame(Printer *printer, const Node *node);
void close_frame(Printer *printer);
// Prints `body`, a block or the program, up to the end of its directives, and opens its frame.
// Returns the offset that it came to.
uint32_t open_body(Printer *printer, Node *body);

#endif
