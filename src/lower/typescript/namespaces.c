// before:  namespace N { export let a = 1; export function f() { return a; } }
// after:   var N; (function (N) { N.a = 1; function f() { return N.a; } N.f = f; })(N || (N = {}));
// Several declarations may add to one namespace or enum, and each sees what the others export.
#include <stdlib.h>

#include "lower/typescript/rules.h"
#include "syntax/literals.h"

static uint32_t name_start(const Container *container) {
  return container->node->child[0]->start;
}

// The last container whose name starts at or before `offset`, or NULL.
static Container *container_from(const Stripper *stripper, uint32_t offset) {
  uint32_t low = 0, high = stripper->containers.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (name_start(stripper->containers.items[middle]) <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low ? stripper->containers.items[low - 1] : NULL;
}

Container *container_of(const Stripper *stripper, const Node *node) {
  return container_from(stripper, node->child[0]->start);
}

// The innermost container whose body holds `offset`, or NULL.
static Container *container_around(const Stripper *stripper, uint32_t offset) {
  Container *container = offset ? container_from(stripper, offset - 1) : NULL;
  while (container && container->node->end <= offset) container = container->outer;
  return container;
}

static Member *add_member(Stripper *stripper, Space *space, Slice name) {
  Member *member = map_get(&space->members, name);
  if (member) return member;
  member = arena_new(stripper->arena, Member, 1);
  map_put(stripper->arena, &space->members, name, member);
  return member;
}

Node *constant_value(const Binding *binding) {
  if (!binding || binding->kind != BINDING_CONST) return NULL;
  const Node *declarator = binding->identifier->parent;
  return declarator->kind == NODE_DECLARATOR ? declarator->child[1] : NULL;
}

static void add_exports(Stripper *stripper, const Container *container) {
  const Node *body = container->node->child[1];
  if (body->kind != NODE_BLOCK) return;
  const Scope *scope = container->node->data;
  if (scope->first_await) {
    unit_error(stripper->unit, scope->first_await->start, scope->first_await->end, NULL,
               "a namespace cannot use `await`");
  } else if (scope->suspensions) {
    unit_error(stripper->unit, body->start, body->end, NULL, "a namespace cannot use `yield`");
  }
  node_each_child (statement, body) {
    if (statement->kind != NODE_EXPORT) continue;
    claim(statement, RULE_TYPESCRIPT);
    Node *declaration = statement->child[0];
    if (declaration->kind != NODE_VARIABLES && !node_next_binding(declaration, NULL))
      unit_error(stripper->unit, statement->start, statement->end, NULL, "an export needs a name");
    for (Node *name = NULL; (name = node_next_binding(declaration, name));) {
      add_member(stripper, container->space, name_of(stripper, name))->constant =
          constant_value(binding_of(name));
    }
  }
}

// Exported declarations merge through the space that they are in; others through their variable.
static void find_space(Stripper *stripper, Container *container) {
  const Node *name = container->node->child[0];
  Binding *binding = binding_of(name);
  Member *member = container->is_exported
                       ? add_member(stripper, container->outer->space, name_of(stripper, name))
                       : NULL;
  Space *space = member && member->space ? member->space : binding->lowered;
  if (!space) space = arena_new(stripper->arena, Space, 1);
  if (member) member->space = space;
  binding->lowered = container->space = space;
}

static int compare_containers(const void *a, const void *b) {
  uint32_t first = name_start(*(Container *const *)a), second = name_start(*(Container *const *)b);
  return (first > second) - (first < second);
}

static void find_containers(Stripper *stripper) {
  vec_each (node, &stripper->facts->constructs) {
    if (!node_is_container(*node)) continue;
    Container *container = arena_new(stripper->arena, Container, 1);
    container->node = *node;
    container->object = text_of(&stripper->printer, (*node)->child[0]);
    vec_push(stripper->arena, &stripper->containers, container);
  }
  if (!stripper->containers.count) return;
  qsort(stripper->containers.items, stripper->containers.count, sizeof(Container *),
        compare_containers);
}

static bool is_exported_variable(Node *name) {
  const Node *declaration = name ? declaration_of(name) : NULL;
  return declaration && declaration->kind == NODE_DECLARATOR &&
         declaration->parent->parent->kind == NODE_EXPORT;
}

// The container, of `container` and those around it, whose property `identifier` stands for; or
// NULL.
static const Container *owner_of(const Stripper *stripper, const Container *container,
                                 const Node *identifier) {
  const Binding *binding = binding_of(identifier);
  Slice name = name_of(stripper, identifier);
  for (; container; container = container->outer) {
    const Node *scope = binding ? binding->scope->node : NULL;
    if (scope == container->node)
      return is_exported_variable(binding->identifier) ? container : NULL;
    if (scope && scope->start > name_start(container)) return NULL;
    if (map_get(&container->ambient_names, name)) return NULL;
    const Member *member = map_get(&container->space->members, name);
    if (member && member->is_enum_member == (container->node->kind == NODE_ENUM)) return container;
  }
  return NULL;
}

// How far a path leads through the namespaces and enums of this file.
typedef struct {
  const Member *member;  // at its end
  bool is_type;          // it stops at a name that was erased
} Found;

static Found follow_path(Stripper *stripper, Node *path) {
  Node *node = path;
  while (node_is_member(node)) node = node->child[0];
  if (node->kind != NODE_IDENTIFIER) return (Found){0};
  Slice name = name_of(stripper, node);
  const Container *around = container_around(stripper, node->start);
  const Container *owner = owner_of(stripper, around, node);
  const Binding *binding = binding_of(node);
  for (; around && !owner && !binding; around = around->outer) {
    if (map_get(&around->space->types, name)) return (Found){.is_type = true};
  }
  const Member *member = owner ? map_get(&owner->space->members, name) : NULL;
  const Space *space = member ? member->space : binding ? binding->lowered : NULL;
  while (node != path) {
    node = node->parent;
    const Node *key = node->child[1];
    if (!space || (key->kind != NODE_NAME && key->kind != NODE_STRING)) return (Found){0};
    name = key_name(stripper->arena, stripper->unit->source, key);
    member = map_get(&space->members, name);
    if (!member) return (Found){.is_type = map_get(&space->types, name)};
    space = member->space;
  }
  return (Found){member, false};
}

const Member *member_named_by(Stripper *stripper, Node *path) {
  return follow_path(stripper, path).member;
}

bool names_type_in_namespace(Stripper *stripper, Node *path) {
  return follow_path(stripper, path).is_type;
}

// Calls `visit` for each identifier in a container, with the innermost one around it.
static void visit_identifiers(Stripper *stripper, void visit(Stripper *, Container *, Node *)) {
  vec_each (outermost, &stripper->containers) {
    if ((*outermost)->outer) continue;
    for (Walk walk = walk_start((*outermost)->node); walk.node; walk_next(&walk)) {
      if (walk.leaving || walk.node->kind != NODE_IDENTIFIER) continue;
      Container *container = container_around(stripper, walk.node->start);
      if (container) visit(stripper, container, walk.node);
    }
  }
}

// A declaration inside may hide the name by which a container's function knows its object.
static void avoid_hiding(Stripper *stripper, Container *container, Node *identifier) {
  if (!(identifier->flags & FLAG_BINDING)) return;
  Slice name = name_of(stripper, identifier);
  for (; container; container = container->outer) {
    if (slice_is(name, container->object)) {
      container->object = unused_name(stripper, container->object);
    }
  }
}

static void qualify(Stripper *stripper, Container *container, Node *identifier) {
  Printer *printer = &stripper->printer;
  const Node *parent = identifier->parent;
  if (!identifier->data || (node_is_container(parent) && identifier->index == 0)) return;
  const Container *owner = owner_of(stripper, container, identifier);
  if (!owner) return;
  if (identifier->flags & FLAG_BINDING && !is_exported_variable(identifier)) {
    unit_error(stripper->unit, identifier->start, identifier->end, NULL,
               "`%s` must be exported by all its declarations, or by none",
               text_of(printer, identifier));
  }
  if (identifier->flags & FLAG_BINDING && is_exported_variable(identifier)) {
    const Node *export = declaration_of(identifier)->parent->parent;
    if (export->parent != owner->node->child[1]) {
      unit_error(stripper->unit, export->start, export->end, NULL,
                 "an export must be at the top level of its namespace");
    }
  }
  if (parent->kind == NODE_DEFAULT && identifier->index == 0) parent = parent->parent;
  bool is_shorthand = parent->kind == NODE_PROPERTY && !parent->child[0];
  const char *name = text_of(printer, identifier);
  replace_by_name(
      printer, identifier,
      join(printer, is_shorthand ? name : "", is_shorthand ? ": " : "", owner->object, ".", name));
}

void plan_containers(Stripper *stripper) {
  find_containers(stripper);
  if (!stripper->containers.count) return;
  need_bindings(stripper);
  if (stripper->unit->failed) return;
  vec_each (each, &stripper->containers) {
    Container *container = *each;
    Node *node = container->node, *parent = node->parent;
    container->outer = container_around(stripper, name_start(container));
    container->depth = container->outer ? container->outer->depth + 1 : 0;
    stripper->printer.depth = container->depth;  // searches go through all that are around
    if (!descend(&stripper->printer, node)) return;
    stripper->printer.depth = 0;
    container->is_exported =
        container->outer && (parent->kind == NODE_NAMESPACE || parent->kind == NODE_EXPORT);
    if (parent->kind == NODE_EXPORT) claim(parent, RULE_TYPESCRIPT);
    find_space(stripper, container);
    (node->kind == NODE_ENUM ? add_enum_members : add_exports)(stripper, container);
  }
  vec_each (name, &stripper->facts->erased_names) {
    Container *container = container_around(stripper, name->at);
    if (!container) continue;
    if (!name->is_value) map_put(stripper->arena, &container->space->types, name->name, name);
    if (name->is_value && name->is_exported) add_member(stripper, container->space, name->name);
    if (name->is_value && !(name->is_exported && name->is_variable) &&
        name->block == container->node->child[1]->start)
      map_put(stripper->arena, &container->ambient_names, name->name, name);
  }
  visit_identifiers(stripper, avoid_hiding);
  visit_identifiers(stripper, qualify);
}

// Only the first declaration of a name declares its variable.
static bool declares_variable(const Node *container) {
  const Binding *binding = binding_of(container->child[0]);
  return !binding->function &&
         (binding->identifier == container->child[0] || binding->kind == BINDING_IMPORT);
}

void open_container(Printer *printer, const Container *container) {
  const Node *node = container->node, *place = node->parent;
  if (place->kind == NODE_EXPORT) place = place->parent;
  if (declares_variable(node)) {
    print(printer, node,
          place->kind == NODE_PROGRAM || place->kind == NODE_NAMESPACE ? "var %n; " : "let %n; ",
          node->child[0]);
  } else if (place->kind != NODE_NAMESPACE) {
    separate_statement(printer, node);
  }
  print(printer, node, "(function (%s) ", container->object);
}

void close_container(Printer *printer, const Container *container) {
  const Node *end = &(Node){.start = container->node->end - 1};
  const char *name = text_of(printer, container->node->child[0]);
  if (container->is_exported) {
    const char *property = join(printer, container->outer->object, ".", name);
    print(printer, end, ")(%s = %s || (%s = {}));", name, property, property);
  } else {
    print(printer, end, ")(%s || (%s = {}));", name, name);
  }
}

void print_namespace(Printer *printer, Node *node) {
  const Container *container = container_of(stripper_of(printer), node);
  Node *body = node->child[1];
  open_container(printer, container);
  print_left_out(printer, node->start, body->start);
  print(printer, node, body->kind == NODE_BLOCK ? "%n" : "{ %n }", body);
  close_container(printer, container);
}

// The names in them have been qualified, so the declarators are assignments.
static void print_exported_variables(Printer *printer, Node *variables) {
  const char *separator = NULL;
  node_each_child (declarator, variables) {
    if (!declarator->child[1]) continue;
    bool is_pattern = node_is_pattern(declarator->child[0]);
    if (separator) {
      print(printer, declarator, separator);
      print_left_out(printer, variables->start, declarator->start);
    } else if (is_pattern) {
      separate_statement(printer, variables);
    }
    print(printer, declarator, is_pattern ? "(%n)" : "%n", declarator);
    separator = ", ";
  }
  if (separator) {
    print(printer, &(Node){.start = variables->end - 1}, ";");
  } else {
    separate_statement(printer, variables);
  }
}

void print_export(Printer *printer, Node *node) {
  Node *declaration = node->child[0];
  const Container *container = container_around(stripper_of(printer), node->start);
  if (node_is_container(declaration)) {
    print(printer, node, !container && declares_variable(declaration) ? "export %n" : "%n",
          declaration);
  } else if (declaration->kind == NODE_VARIABLES) {
    print_exported_variables(printer, declaration);
  } else {
    const char *name = text_of(printer, node_next_binding(declaration, NULL));
    print(printer, node, "%n %s.%s = %s;", declaration, container->object, name, name);
  }
}
