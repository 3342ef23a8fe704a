// The scanner finds where a literal ends; what is inside it is checked here.
#include "bind/early_errors_checker.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"

void check_number(Checker *checker, const Node *node) {
  Slice text = node_text(checker->unit->source, node);
  if (text.data[0] == '0' && is_digit(slice_at(text, 1)) && current_region(checker)->strict) {
    report_on(checker, node, "write an octal number as 0o17",
              "a number cannot start with 0 in strict code");
  }
}

// Checks from `start` up to `end` or, in a template, the next substitution.
static void check_escapes(Checker *checker, uint32_t start, uint32_t end, bool in_template) {
  Slice text = slice_range(checker->unit->source, 0, end);
  bool allows_octal = !in_template && !current_region(checker)->strict;
  for (uint32_t at = start; at < end && !(in_template && slice_has_at(text, at, "${")); at++) {
    if (text.data[at] != '\\') continue;
    const char *fault = fault_in_escape(text, at, allows_octal);
    if (fault) unit_error(checker->unit, at, at + 2, NULL, "%s", fault);
    at++;
  }
}

// A tag is given even escapes that mean nothing.
static void check_template(Checker *checker, const Node *node) {
  if (node->parent->kind == NODE_TAGGED && node->index == 1) return;
  check_escapes(checker, node->start, node->end, true);
  node_each_child (substitution, node) {
    check_escapes(checker, skip_trivia(checker->unit->source, substitution->end), node->end, true);
  }
}

static void check_regex_flags(Checker *checker, const Node *node) {
  static const char known[] = "uvdgimsy";
  const char *text = checker->unit->source.data;
  unsigned seen = 0;
  for (uint32_t at = node->end - 1; text[at] != '/'; at--) {
    const char *flag = strchr(known, text[at]);
    unsigned bit = !flag ? 0 : flag < known + 2 ? 1 : 1U << (flag - known);  // `u` excludes `v`
    if (!bit || (seen & bit)) {
      unit_error(checker->unit, at, at + 1, NULL, "invalid flag of a regular expression");
      return;
    }
    seen |= bit;
  }
}

void check_quoted(Checker *checker, const Node *node) {
  switch (node->kind) {
    case NODE_STRING: check_escapes(checker, node->start, node->end, false); break;
    case NODE_TEMPLATE: check_template(checker, node); break;
    default: check_regex_flags(checker, node);
  }
}
