// before:  `a${b}c${d}`                      tag`a${b}\n`
// after:   "a".concat(b, "c").concat(d, "")  tag(site || (site = template(["a", "\n"], raw)), b)
//
// `+` would ask an object for `valueOf`, and a single `concat` would convert `b` only after `d`
// has run. Given one argument, the `concat` of Chrome 38 does as `+` does.
#include "lower/expressions/expressions.h"
#include "lower/names.h"
#include "syntax/literals.h"

static uint32_t offset_of(const Printer *printer, Slice part) {
  return (uint32_t)(part.data - printer->source.data);
}

static void print_quoted_part(Printer *printer, const Node *template, Slice part) {
  print(printer, template, "\"");
  print_string_contents(
      printer, part,
      template->parent->kind == NODE_TAGGED && template->index ? IN_TAGGED_TEMPLATE : IN_TEMPLATE);
  print(printer, template, "\"");
}

// With the comments around it.
static void print_substitution(Printer *printer, Node *value, Slice after) {
  print_left_out(printer, value->parent->start, value->start);
  print(printer, value, "%e", value);
  print_left_out(printer, value->parent->start, offset_of(printer, after));
}

Precedence print_template(Printer *printer, Node *template) {
  Slice part = template_part(printer->unit, template, 0);
  // A string that is a statement by itself may be a directive.
  bool is_enclosed = !template->count && template->parent->kind == NODE_EXPRESSION_STATEMENT;
  if (is_enclosed) print(printer, template, "(");
  print_quoted_part(printer, template, part);
  if (is_enclosed) print(printer, template, ")");
  node_each_child (value, template) {
    Slice next = template_part(printer->unit, template, value->index + 1);
    print(printer, value, ".concat(");
    print_substitution(printer, value, next);
    part = next;
    print(printer, value, ", ");
    print_quoted_part(printer, template, part);
    print(printer, value, ")");
  }
  return template->count ? BINDS_CALL : BINDS_TIGHT;
}

static Slice raw_value(Arena *arena, Slice part) {
  Text text = {0};
  for (uint32_t at = 0; at < part.length; at++) {
    bool is_return = part.data[at] == '\r';
    vec_push(arena, &text, is_return ? '\n' : part.data[at]);
    at += is_return && slice_at(part, at + 1) == '\n';
  }
  return text_finish_slice(arena, &text);
}

static void print_strings(Printer *printer, const Node *template, bool is_raw) {
  for (uint32_t i = 0; i <= template->count; i++) {
    Slice part = template_part(printer->unit, template, i);
    print(printer, template, i ? ", " : "[");
    if (is_raw) {
      print(printer, template, "%s", quoted(printer, raw_value(printer->arena, part)));
    } else if (has_invalid_escape(part)) {
      print(printer, template, "void 0");
    } else {
      print_quoted_part(printer, template, part);
    }
  }
  print(printer, template, "]");
}

// A place gives its tag the same array each time. A `var` without a value keeps it even if the
// place runs before the file's first statement, or another script has the same text.
static void print_site(Printer *printer, Node *template) {
  const Closure *closure = closure_around(template);
  bool is_sent = closure->is_sent || closure->has_sent_ancestor;
  Frame *file = printer->frame;
  while (file->outer) file = file->outer;
  const char *site = fresh_name(printer, "site");
  if (has_global_variables(printer, closure_of(lowering_of(printer)->bindings.top)))
    site = global_name(printer, site + strlen(printer->helpers->prefix), template);
  declare_in(printer, file, site, is_sent ? "[]" : NULL);
  if (is_sent) {
    // Where its text is sent, the variable does not exist.
    const char *holder = new_temporary(printer);
    print(printer, template, "(%s = typeof %s === \"object\" ? %s : [])[0]", holder, site, site);
    site = join(printer, holder, "[0]");
  }
  print(printer, template, "%s || (%s = %h(", is_sent ? "" : site, site, HELPER_TEMPLATE);
  print_strings(printer, template, false);
  if (memchr(printer->source.data + template->start, '\\', template->end - template->start)) {
    print(printer, template, ", ");
    print_strings(printer, template, true);
  }
  print(printer, template, "))");
}

void print_tag_arguments(Printer *printer, Node *template) {
  print_site(printer, template);
  Slice part = template_part(printer->unit, template, 0);
  for (uint32_t i = 0;; i++) {
    if (i < template->count) print(printer, template, ", ");
    print_line_breaks(printer, offset_of(printer, part), offset_of(printer, part) + part.length);
    if (i == template->count) return;
    Slice next = template_part(printer->unit, template, i + 1);
    print_substitution(printer, template->child[i], next);
    part = next;
  }
}
