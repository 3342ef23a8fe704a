#include "lower/typescript/typescript.h"

#include "lower/typescript/rules.h"
#include "print/seams.h"
#include "syntax/parse.h"

void need_bindings(Stripper *stripper) {
  if (!stripper->bindings.top) stripper->bindings = bind_program(stripper->unit, stripper->program);
}

const char *unused_name(Stripper *stripper, const char *stem) {
  need_bindings(stripper);
  Printer *printer = &stripper->printer;
  for (;;) {
    const char *name = join(printer, stem, "_", number_text(printer, ++stripper->name_count));
    if (!has_variable_named(&stripper->bindings, slice_of(name))) return name;
  }
}

void separate_statement(Printer *printer, const Node *node) {
  if (node->parent->kind == NODE_EXPORT) node = node->parent;
  if (node->index && stripper_of(printer)->facts->inserted_semicolons.count) {
    print(printer, node, ";");
  }
}

static bool is_last(const Node *node) {
  return node->index == node->parent->count - 1;
}

// before:  export = a;
// after:   module.exports = a;
// It runs last, since `a` may be declared further down.
static void print_export_assignment(Printer *printer, Node *node) {
  uint32_t index = is_last(node) ? node->index : node->parent->count;
  if (follows_let(printer->source, node->parent, index)) print(printer, node, ";");
  print(printer, node, "module.exports = %e;", node->child[0]);
}

static Precedence print_construct(Printer *printer, Node *node) {
  bool is_declaration = node->kind == NODE_EXPORT || node_is_container(node);
  if (is_declaration && follows_let(printer->source, node->parent, node->index))
    print(printer, node, ";");
  switch (node->kind) {
    case NODE_ENUM: print_enum(printer, node); break;
    case NODE_NAMESPACE: print_namespace(printer, node); break;
    case NODE_EXPORT: print_export(printer, node); break;
    case NODE_CLASS_BODY: print_class_body(printer, node); break;
    case NODE_PARENTHESIZED: print(printer, node, "(%r)", node, node->start, node->end); break;
    case NODE_EXPORT_ASSIGNMENT:
      if (is_last(node)) print_export_assignment(printer, node);
      if (!is_last(node)) separate_statement(printer, node);
      break;
    default: print_with_assignments(printer, node);
  }
  return BINDS_TIGHT;
}

// Whether the file is written for CommonJS, with `export =` or `import a = require()`.
static bool is_commonjs(const Node *construct) {
  return construct->kind == NODE_EXPORT_ASSIGNMENT ||
         (construct->kind == NODE_VARIABLES && construct->op == DECLARE_CONST);
}

static void start_line(Printer *printer) {
  char last = last_printed(printer);
  if (last && last != '\n') print_text(printer, printer->source.length, slice_of("\n"));
}

// A file whose imports and exports are all gone would turn into a sloppy script with globals.
static bool needs_empty_export(const Stripper *stripper) {
  const Unit *unit = stripper->unit;
  vec_each (construct, &stripper->facts->constructs) {
    if (is_commonjs(*construct)) return false;
  }
  return stripper->facts->has_module_syntax && unit->source_type != UNWAIT_SOURCE_SCRIPT &&
         unit->options->helpers != UNWAIT_HELPERS_NATIVE;
}

static void plan(Stripper *stripper) {
  vec_each (each, &stripper->facts->constructs) {
    Node *node = *each;
    if (node->kind == NODE_METHOD) {
      plan_parameter_properties(stripper->unit, node);
    } else if (node->kind != NODE_VARIABLES && !(node->flags & FLAG_ELIDED)) {
      claim(node, RULE_TYPESCRIPT);
    }
  }
  if (stripper->unit->options->assign_class_fields) plan_assigned_fields(stripper);
}

static void print_edited_program(Stripper *stripper) {
  Printer *printer = &stripper->printer;
  Node *program = stripper->program;
  print_part(printer, program, open_body(printer, program), program->end);
  vec_each (construct, &stripper->facts->constructs) {
    Node *node = *construct;
    if (node->kind != NODE_EXPORT_ASSIGNMENT || is_last(node) || node->flags & FLAG_ELIDED)
      continue;
    start_line(printer);
    print_export_assignment(printer, node);
    start_line(printer);
  }
  close_frame(printer);
}

static void print_program(Stripper *stripper, bool adds_empty_export) {
  Printer *printer = &stripper->printer;
  if (has_mark(stripper->program, MARK_EDITED)) {
    print_edited_program(stripper);
  } else {
    print_source(printer, 0, printer->source.length);
  }
  if (!adds_empty_export) return;
  start_line(printer);
  print_text(printer, printer->source.length, slice_of("export {};\n"));
}

static void refuse_module_syntax(Unit *unit, const Node *program) {
  node_each_child (node, program) {
    if (node->kind < NODE_IMPORT || node->kind > NODE_EXPORT_LIST || node->flags & FLAG_ELIDED)
      continue;
    unit_error(unit, node->start, node->end,
               "write `import a = require(\"a\")` and `export =`, or name the file .mts",
               "cannot lower `import` and `export` to CommonJS");
    return;
  }
}

Pieces strip_typescript(Unit *unit) {
  static PrintRule *const rules[] = {[RULE_TYPESCRIPT] = print_construct};
  Pieces pieces = {0};
  Node *program = parse_source(unit);
  if (!program) return pieces;
  Stripper stripper = {
      .printer = {unit, unit->arena, unit->source, .rules = rules,
                  .rule_count = sizeof rules / sizeof *rules, .out = &pieces,
                  .keeps_left_out = true},
      .unit = unit,
      .arena = unit->arena,
      .program = program,
      .facts = unit->typescript,
  };
  plan_containers(&stripper);
  bool is_still_module = elide_types(&stripper);
  if (is_still_module && unit->source_type == UNWAIT_SOURCE_SCRIPT)
    refuse_module_syntax(unit, program);
  plan(&stripper);
  guard_erasures(unit);
  bool adds_empty_export = !is_still_module && needs_empty_export(&stripper);
  unit->typescript->is_module = is_still_module || adds_empty_export;
  if (!unit->failed) print_program(&stripper, adds_empty_export);
  return pieces;
}
