#include "print/seams.h"

#include "syntax/lexical.h"

// How far back the line before a statement is searched for a comment.
enum { MAX_LINE_LENGTH = 400 };

static bool ends_in_semicolon_by_rule(const Node *node) {
  switch (node->kind) {
    case NODE_VARIABLES:
      return !node_is_loop(node->parent) || node->index == node->parent->count - 1 ||
             node->parent->kind == NODE_DO_WHILE;
    case NODE_EXPORT_DEFAULT: return !(node->child[0]->flags & FLAG_DECLARATION);
    case NODE_EXPRESSION_STATEMENT:
    case NODE_DO_WHILE:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_RETURN:
    case NODE_THROW:
    case NODE_DEBUGGER:
    case NODE_FIELD: return true;
    default: return false;
  }
}

void end_statement(Printer *printer, const Node *statement) {
  while (statement->kind == NODE_IF || statement->kind == NODE_WITH ||
         statement->kind == NODE_LABELLED ||
         (node_is_loop(statement) && statement->kind != NODE_DO_WHILE)) {
    const Node *last = statement->child[statement->count - 1];
    statement = last ? last : statement->child[1];
  }
  if (ends_in_semicolon_by_rule(statement) && last_printed(printer) != ';')
    print_text(printer, statement->end - 1, slice_of(";"));
}

// An arrow's value must not start like a block, nor a default export like a declaration.
static bool is_guarded_value(const Node *node) {
  NodeKind around = node->parent->kind;
  if (around == NODE_ARROW) return node->index == FUNCTION_BODY && node->kind != NODE_BLOCK;
  return around == NODE_EXPRESSION_STATEMENT ||
         (around == NODE_EXPORT_DEFAULT && !(node->flags & FLAG_DECLARATION));
}

bool has_seams(const Node *node) {
  return ends_in_semicolon_by_rule(node) || is_guarded_value(node);
}

// The first piece after `hole` that has text.
static Piece first_after(const Printer *printer, uint32_t hole) {
  for (uint32_t i = hole + 1; i < printer->out->count; i++) {
    Piece piece = printer->out->items[i];
    if (piece.text.length && !slice_is(piece.text, " ")) return piece;
  }
  return (Piece){slice_of(";"), 0, false};
}

static bool starts_like_statement(Slice text, NodeKind around) {
  if (text.data[0] == '{') return around != NODE_EXPORT_DEFAULT;
  Slice word = slice_range(text, 0, word_end(text, 0));
  return around != NODE_ARROW && (slice_is(word, "function") || slice_is(word, "class"));
}

// Whether the source has a `;` or a `{` before `statement`, and no comment that could hold it. The
// statement before may be hidden, so the tree cannot tell.
static bool follows_boundary(Slice source, const Node *statement) {
  uint32_t end = statement->start;
  while (end && is_ascii_space(slice_at(source, end - 1))) end--;
  if (!end) return true;
  if (source.data[end - 1] != ';' && source.data[end - 1] != '{') return false;
  if (!has_line_break(source, end, statement->start)) return true;
  for (uint32_t at = end - 1; at && source.data[at] != '\n'; at--) {
    bool may_open_comment = source.data[at] == source.data[at - 1] && strchr("/-", source.data[at]);
    if (may_open_comment || end - at > MAX_LINE_LENGTH) return false;
  }
  return true;
}

static bool is_listed(const Node *statement) {
  NodeKind list = statement->parent->kind;
  return list == NODE_BLOCK || list == NODE_CASE || list == NODE_PROGRAM;
}

bool follows_let(Slice source, const Node *list, uint32_t index) {
  const Node *before = index ? list->child[index - 1] : NULL;
  return before && ends_in_word(source, before->end, "let");
}

static bool may_continue_statement(char byte) {
  return byte && strchr("([`+-*/<", byte);
}

// Nothing could follow `() => {}`, but much can follow the function or call that it has become.
static void keep_end(Printer *printer, const Node *node) {
  if (!printer->out->count) return;
  const Piece *last = &vec_last(printer->out);
  bool ends_as_before = last->copied && last->origin + last->text.length == node->end;
  if (ends_as_before && last_printed(printer) != '}') return;
  uint32_t next = skip_trivia(printer->source, node->end);
  if (may_continue_statement((char)slice_at(printer->source, next)) ||
      (!ends_as_before && (printer->unit->erased.count || node->kind == NODE_FIELD))) {
    end_statement(printer, node);
  }
}

void mend_seams(Printer *printer, const Node *node, uint32_t hole) {
  Piece first = first_after(printer, hole);
  bool starts_as_before = first.copied && first.origin == node->start;
  if (is_guarded_value(node)) {
    if (starts_as_before || !starts_like_statement(first.text, node->parent->kind)) return;
    fill_hole(printer, hole, "(");
    print_text(printer, node->end - 1, slice_of(")"));
    return;
  }
  if (!starts_as_before && is_listed(node) &&
      (may_continue_statement(first.text.data[0]) ||
       follows_let(printer->source, node->parent, node->index)) &&
      !follows_boundary(printer->source, node)) {
    fill_hole(printer, hole, ";");
  }
  keep_end(printer, node);
}

void print_as_statement(Printer *printer, Node *expression) {
  uint32_t hole = open_hole(printer, expression->start);
  print_node(printer, expression, BINDS_SEQUENCE);
  Slice text = first_after(printer, hole).text;
  bool is_enclosed = starts_like_statement(text, NODE_EXPRESSION_STATEMENT) ||
                     slice_is(slice_range(text, 0, word_end(text, 0)), "let");
  if (is_enclosed) fill_hole(printer, hole, "(");
  print_text(printer, expression->end - 1, slice_of(is_enclosed ? ");" : ";"));
}
