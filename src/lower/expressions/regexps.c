// before:  /a.b/s        /(?<year>\d+)/                   /(?<=a)b/y
// after:   /a[^]b/       named("(?<year>\\d+)", "")       RegExp("(?<=a)b", "y")
//
// What no rewriting can give is asked of the engine at run time, so that the file still loads.
#include "lower/expressions/expressions.h"
#include "lower/names.h"
#include "regexp/regexp.h"

static const FeatureSet NAMES = FEATURE(REGEX_NAMED_GROUPS) | FEATURE(REGEX_DUPLICATE_NAMES);

static FeatureSet still_lacking(const Printer *printer, Regexp regexp) {
  return regexp_features(printer->arena, regexp) & printer->unit->lacking;
}

void plan_regexp(Printer *printer, Node *literal) {
  Regexp source = split_regexp(node_text(printer->source, literal));
  RewrittenRegexp *result = arena_alloc(printer->arena, sizeof *result);
  *result = rewrite_regexp(printer->arena, source, printer->unit->lacking);
  if (result->fault) {
    uint32_t at = literal->start + 1 + result->fault_at;
    unit_error(printer->unit, at, at + 1, NULL, "in a regular expression: %s", result->fault);
    return;
  }
  FeatureSet left = still_lacking(printer, result->regexp) & ~NAMES;
  if (left) leave_to_engine(printer, literal, left);
  literal->data = &result->regexp;
  claim(literal, RULE_EXPRESSION);
}

Precedence print_regexp(Printer *printer, Node *literal) {
  const Regexp *regexp = literal->data;
  FeatureSet left = still_lacking(printer, *regexp);
  pass_over(printer, literal->start, literal->end);
  if (!left) {
    print(printer, literal, "/%S/%S", regexp->pattern, regexp->flags);
    return BINDS_TIGHT;
  }
  const char *maker = left & NAMES ? helper_name(printer->helpers, HELPER_NAMED_GROUPS)
                                   : built_in(printer, literal, "RegExp");
  print(printer, literal, "%s(%s, \"%S\")", maker, quoted(printer, regexp->pattern), regexp->flags);
  return BINDS_CALL;
}
