// Names of our own, and the places where they are declared.
#include "print/frames.h"

#include "syntax/lexical.h"
#include "target/uses.h"

const char *fresh_name(Printer *printer, const char *stem) {
  return join(printer, printer->helpers->prefix, stem, number_text(printer, ++printer->name_count));
}

void declare_in(Printer *printer, Frame *frame, const char *name, const char *value) {
  Text *variables = &frame->variables;
  if (variables->count) text_add(printer->arena, variables, ", ");
  text_add(printer->arena, variables, name);
  if (!value) return;
  text_add(printer->arena, variables, " = ");
  text_add(printer->arena, variables, value);
}

const char *new_temporary(Printer *printer) {
  const char *name = fresh_name(printer, "");
  declare_in(printer, printer->frame, name, NULL);
  return name;
}

Frame *open_frame(Printer *printer, const Node *node) {
  Frame *frame = arena_alloc(printer->arena, sizeof *frame);
  *frame = (Frame){printer->frame, node, .hole = open_hole(printer, node->start), .separator = " "};
  return printer->frame = frame;
}

// Ends the current frame, and returns its declaration, or NULL.
static const char *take_declaration(Printer *printer) {
  Frame *frame = printer->frame;
  printer->frame = frame->outer;
  if (!frame->variables.count) return NULL;
  return join(printer, "var ", text_finish(printer->arena, &frame->variables), ";");
}

void close_frame(Printer *printer) {
  const Frame *frame = printer->frame;
  const char *declaration = take_declaration(printer);
  if (!declaration) return;
  fill_hole(printer, frame->hole,
            join(printer, frame->separator, declaration, *frame->separator ? "" : " "));
}

uint32_t open_body(Printer *printer, Node *body) {
  const Node *last = NULL;
  node_each_child (statement, body) {
    if (!(statement->flags & FLAG_DIRECTIVE)) break;
    last = statement;
  }
  bool starts_file = !last && body->kind == NODE_PROGRAM;
  uint32_t end = last ? last->end : starts_file ? skip_trivia(printer->source, 0) : body->start + 1;
  // A directive is passed through like any statement, for the rules that rewrite strings.
  print_part(printer, body, body->start, end);
  if (last && last_printed(printer) != ';') print_text(printer, last->end - 1, slice_of(";"));
  open_frame(printer, &(Node){.start = end})->node = body;
  printer->frame->separator = starts_file ? "" : " ";
  return end;
}

// Whether `node` is a default or a computed key in a function's parameters.
static bool is_in_parameters(const Node *node) {
  const Node *at = node->parent;
  if (at->kind == NODE_COMPUTED_KEY && at->parent->parent->kind == NODE_OBJECT_PATTERN) {
    at = at->parent;
  } else if (at->kind != NODE_DEFAULT || node->index != 1) {
    return false;
  }
  while (at->kind == NODE_PROPERTY || (at->kind >= NODE_ARRAY_PATTERN && at->kind <= NODE_REST))
    at = at->parent;
  return at->kind == NODE_PARAMETERS;
}

bool runs_apart(const Node *node) {
  switch (node->parent->kind) {
    case NODE_ARROW: return node->index == FUNCTION_BODY && node->kind != NODE_BLOCK;
    case NODE_FIELD: return node->index == MEMBER_VALUE;
    case NODE_DEFAULT:
    case NODE_COMPUTED_KEY: return is_in_parameters(node);
    default: return false;
  }
}

// A `var` that a sloppy one declares would end up in our arrow.
static void refuse_sloppy_eval(Printer *printer, Node *value) {
  for (Walk walk = walk_start(value); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (node_is_function(node) || node->kind == NODE_CLASS) walk_skip(&walk);
    if (walk.leaving || !is_direct_eval(node) || is_in_strict_code(node)) continue;
    unit_error(printer->unit, node->start, node->end, "add \"use strict\", or move the `eval`",
               "cannot lower a sloppy `eval` in a default that needs variables of its own");
    return;
  }
}

// before:  => value                        = value
// after:   => { var t; return value; }     = (() => { var t; return value; })()
// An engine that has defaults or fields has arrows too.
void close_expression_frame(Printer *printer) {
  const Frame *frame = printer->frame;
  const char *declaration = take_declaration(printer);
  if (!declaration) return;
  bool is_body = frame->node->parent->kind == NODE_ARROW;
  if (!is_body) refuse_sloppy_eval(printer, (Node *)frame->node);
  fill_hole(printer, frame->hole,
            join(printer, is_body ? "{ " : "(() => { ", declaration, " return "));
  print(printer, &(Node){.start = frame->node->end - 1}, is_body ? "; }" : "; })()");
}
