#include "lower/program.h"

#include "lower/async/globals.h"
#include "lower/async/shapes.h"
#include "lower/variables/blocks.h"
#include "syntax/lexical.h"

static void report_at_word(Printer *printer, uint32_t start, bool is_error, const char *message) {
  const char *help =
      "in an entry file, `--top-level-await wrap` or `topLevelAwait: \"wrap\"` lowers it";
  uint32_t end = word_end(printer->source, start);
  if (is_error) {
    unit_error(printer->unit, start, end, help, "the target lacks %s", message);
  } else {
    unit_warning(printer->unit, start, end, help, join(printer, message, " is left as it is"));
  }
}

static const Node *first_module_resource(const Node *program) {
  node_each_child (node, program) {
    if (program->flags & FLAG_MODULE && node->kind == NODE_VARIABLES && node->op == DECLARE_USING)
      return node;
  }
  return NULL;
}

// `export {}` only says that the file is a module.
static const Node *first_export(Slice source, const Node *program) {
  node_each_child (node, program) {
    if (node->kind == NODE_EXPORT || node->kind == NODE_EXPORT_DEFAULT) return node;
    if (node->kind != NODE_EXPORT_LIST) continue;
    uint32_t open = skip_trivia(source, node->start + sizeof "export" - 1);
    if (slice_at(source, open) != '{' || slice_at(source, skip_trivia(source, open + 1)) != '}')
      return node;
  }
  return NULL;
}

void plan_top_level(Printer *printer, Node *program) {
  Unit *unit = printer->unit;
  const Node *await = ((const Scope *)program->data)->first_await;
  const Node *resource = lacks(printer, FEATURE_USING) ? first_module_resource(program) : NULL;
  FeatureSet in_engines = await || resource ? lacking_in_engines(unit) : 0;
  bool may_stay =
      !lacks(printer, FEATURE_ASYNC_FUNCTIONS) && !(in_engines & FEATURE(TOP_LEVEL_AWAIT));
  if (await && may_stay && await->kind != NODE_VARIABLES) await = NULL;
  if (!await && !resource) return;
  if (unit->options->top_level_await == UNWAIT_TOP_LEVEL_AWAIT_WRAP) {
    lowering_of(printer)->wraps_top_level = true;
    mark_edited(program);
    const Node *export = first_export(printer->source, program);
    if (!export) return;
    unit_error(unit, export->start, export->start + sizeof "export" - 1,
               "wrap only entry files: move the exports to a module that does not await",
               "cannot wrap top-level `await` in a module with exports: its importers would not "
               "wait for it");
    return;
  }
  if (await) {
    uint32_t after_for = skip_trivia(printer->source, await->start + sizeof "for" - 1);
    FeatureSet needed =
        FEATURE(TOP_LEVEL_AWAIT) | (await->kind == NODE_VARIABLES ? FEATURE(USING) : 0);
    report_at_word(printer, await->kind == NODE_FOR_OF ? after_for : await->start,
                   in_engines & needed, "top-level `await`");
  }
  if (resource)
    report_at_word(printer, resource->start, in_engines & FEATURE(USING), "top-level `using`");
}

static bool is_module_item(const Node *statement) {
  return statement->kind == NODE_IMPORT || statement->kind == NODE_EXPORT_LIST;
}

// Prints the imports, and returns the start of the first other statement.
static uint32_t print_imports(Printer *printer, Node *program, uint32_t start) {
  const Node *first = NULL;
  node_each_child (statement, program) {
    if (!first && !is_module_item(statement) && statement->start >= start) {
      first = statement;
      print_part(printer, program, start, first->start);
    }
    if (!first || !is_module_item(statement)) continue;
    print(printer, statement, "%n", statement);
    print(printer, statement, last_printed(printer) == ';' ? " " : "; ");
    replace_by_name(printer, statement, ";");
  }
  return first ? first->start : start;
}

// before:  import a from "a"; await a; import b from "b";
// after:   import a from "a"; import b from "b"; spawn(function* () { yield a; });
static void print_wrapped_program(Printer *printer, Node *program, uint32_t start) {
  Closure *closure = closure_of(program->data);
  start = print_imports(printer, program, start);
  const Node *origin = &(Node){.start = start};
  bool has_entry = runs_on_host(printer, closure);
  if (has_entry) print(printer, origin, NATIVE_OBJECT ".entry");
  print(printer, origin, has_entry || closure->is_machine ? "(" : "");
  if (closure->is_machine || !closure->kind) {
    print(printer, origin, closure->kind ? "function () {" : "(async function () {");
  } else {
    print(printer, origin, "%h(function* () {", HELPER_SPAWN);
  }
  print(printer, origin, " \"use strict\";");
  closure->frame = open_frame(printer, program);
  print(printer, origin, " ");
  open_machine_body(printer, closure, origin);
  print_statements_of(printer, program, start, program->end);
  origin = &(Node){.start = program->end};
  if (last_printed(printer) != '\n') print(printer, origin, "\n");
  close_machine_body(printer, closure, origin);
  close_frame(printer);
  print(printer, origin, closure->is_machine ? "}())" : closure->kind ? "})" : "})()");
  print(printer, origin, has_entry && !closure->is_machine ? ");\n" : ";\n");
}

void print_program(Printer *printer, Node *program) {
  Lowering *lowering = lowering_of(printer);
  uint32_t start = open_body(printer, program);
  // The import of the helpers is known last, but goes before all else.
  uint32_t import = printer->frame->hole;
  const char *separator = printer->frame->separator;
  printer->frame->hole = open_hole(printer, start);
  print_set_up(printer, &(Node){.start = start});
  if (lowering->wraps_top_level) {
    print_wrapped_program(printer, program, start);
  } else {
    print_statements_of(printer, program, start, program->end);
  }
  close_frame(printer);
  lowering->helper_uses = printer->helpers->uses;
  const char *statement = helpers_import(printer->helpers);
  if (*statement) fill_hole(printer, import, join(printer, separator, statement));
}
