// Hands each node to its rule, and holds the rules that only add, drop or move a few tokens.
#include "lower/expressions/expressions.h"

#include "lower/machine/machine.h"
#include "lower/names.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"
#include "target/uses.h"

void plan_expression(Printer *printer, Node *node) {
  Node *parent = node->parent;
  switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_NAME:
    case NODE_PRIVATE_NAME: plan_astral_name(printer, node); break;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_CALL: plan_optional_link(node); break;
    case NODE_NUMBER: plan_number(printer, node); break;
    case NODE_REGEX: plan_regexp(printer, node); break;
    case NODE_PROGRAM: comment_out_hashbang(printer->unit); break;
    case NODE_OBJECT: plan_object(printer, node); break;
    case NODE_COMPUTED_KEY:
    case NODE_REST: break;  // plan_object() and plan_pattern() see these
    case NODE_SPREAD:
      if (parent->kind == NODE_ARRAY) claim(parent, RULE_EXPRESSION);
      if (parent->kind == NODE_ARGUMENTS) claim(parent->parent, RULE_CALL);
      break;
    case NODE_TEMPLATE:
      if (parent->kind == NODE_TAGGED && node->index == 1) {
        claim(parent, RULE_CALL);
        break;
      }
      claim(node, RULE_EXPRESSION);
      break;
    default: claim(node, RULE_EXPRESSION);
  }
}

void plan_split_expression(Printer *printer, Node *node) {
  if (node->kind != NODE_ARRAY && node->kind != NODE_ARGUMENTS) {
    plan_split_chain(node);
    return;
  }
  if (node->parent->kind == NODE_NEW && node->kind == NODE_ARGUMENTS)
    return;  // `construct` is less exact
  Node *spread = NULL;
  node_each_child (item, node) {
    if (spread && suspends(item)) plan_expression(printer, spread);
    if (item->kind == NODE_SPREAD) spread = item;
  }
}

// before:  f(a, b,)
// after:   f(a, b)
static Precedence print_without_trailing_comma(Printer *printer, Node *list) {
  uint32_t comma = trailing_comma(printer->unit, list);
  print_part(printer, list, list->start, comma);
  print_source(printer, comma + 1, list->end);
  return BINDS_TIGHT;
}

// before:  catch { ... }
// after:   catch (unused) { ... }
static Precedence print_catch(Printer *printer, Node *clause) {
  static const Tag PRIVATE_CATCH = {TAG_PRIVATE_CATCH};
  uint32_t after_keyword = clause->start + sizeof "catch" - 1;
  print_source(printer, clause->start, after_keyword);
  print(printer, clause, " (");
  if (suspends(clause->parent)) print(printer, clause, "%t", &PRIVATE_CATCH);
  print(printer, clause, "@unused)%r", clause, after_keyword, clause->end);
  return BINDS_TIGHT;
}

// before:  export * as a from "m";
// after:   import * as namespace from "m"; export { namespace as a };
static Precedence print_exported_namespace(Printer *printer, Node *node) {
  uint32_t start = node->start, end = start;
  for (int token = 0; token < 4; token++)
    end = module_token_end(printer->source, start = skip_trivia(printer->source, end));
  const char *name = fresh_name(printer, "namespace");
  print(printer, node, "import * as %s ", name);
  print_left_out(printer, node->start, start);
  print_source(printer, end + (printer->source.data[end] == ' '), node->end);
  print(printer, node, "%s export { %s as %S };", last_printed(printer) == ';' ? "" : ";", name,
        slice_range(printer->source, start, end));
  pass_over(printer, start, end);
  return BINDS_TIGHT;
}

Precedence print_expression(Printer *printer, Node *node) {
  switch (node->kind) {
    case NODE_MEMBER:
    case NODE_INDEX: return print_link(printer, node);
    case NODE_LOGICAL: return print_coalesce(printer, node);
    case NODE_BINARY: return print_power(printer, node);
    case NODE_ASSIGN: return print_compound_assignment(printer, node);
    case NODE_ARRAY: return print_items(printer, node);
    case NODE_OBJECT: return print_object(printer, node);
    case NODE_TEMPLATE: return print_template(printer, node);
    case NODE_STRING: return print_string(printer, node);
    case NODE_NUMBER: return print_number(printer, node);
    case NODE_REGEX: return print_regexp(printer, node);
    case NODE_EXPORT_LIST: return print_exported_namespace(printer, node);
    case NODE_CATCH: return print_catch(printer, node);
    default: return print_without_trailing_comma(printer, node);
  }
}

const char *built_in(Printer *printer, const Node *place, const char *name) {
  if (!look_up(printer->arena, scope_around(place), slice_of(name)) &&
      !is_name_written_around(printer, place->parent, slice_of(name)))
    return name;
  return join(printer, helper_name(printer->helpers, HELPER_GLOBAL), "().", name);
}

void leave_to_engine(Printer *printer, const Node *node, FeatureSet features) {
  Lowering *lowering = lowering_of(printer);
  if (!lowering->left_to_engine) lowering->first_left_to_engine = node;
  lowering->left_to_engine |= features;
}

void report_left_to_engine(Printer *printer) {
  const Lowering *lowering = lowering_of(printer);
  const char *list = NULL;
  for (FeatureSet left = lowering->left_to_engine; left; left &= left - 1) {
    Feature feature = first_feature(left);
    const char *title = feature == FEATURE_BIGINT ? "`BigInt`" : feature_title(feature);
    list = list ? join(printer, list, left & (left - 1) ? ", " : " and ", title) : title;
  }
  if (!list) return;
  const Node *node = lowering->first_left_to_engine;
  unit_warning(printer->unit, node->start, node->end,
               "such literals have become calls, which throw only when they run",
               join(printer, "the engine must provide ", list));
}
