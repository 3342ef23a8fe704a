// before:  { using file = open(); use(file); }
// after:   { var scope = resources(); try { const file = scope.add(open()); use(file); }
//            catch (error) { scope.fail(error); } finally { scope.dispose(); } }
#include "lower/async/resources.h"

#include "lower/async/suspensions.h"
#include "lower/names.h"
#include "lower/variables/references.h"

// The `data` of each lowered declaration in one block, loop or program.
typedef struct {
  const char *variable;
  const Closure *closure;
  bool is_async;
} Resources;

bool is_lowered_using(const Node *declaration) {
  return declaration->kind == NODE_VARIABLES && declaration->op >= DECLARE_USING &&
         declaration->data;
}

static Resources *resources_of(const Node *list) {
  node_each_child (child, list) {
    if (is_lowered_using(child)) return child->data;
    if (node_is_loop(list)) break;
  }
  return NULL;
}

bool has_resources(const Node *list) {
  return resources_of(list);
}

// A module's imports and exports cannot go into a `try`, and a top level that is kept is kept
// whole.
static bool must_stay(Printer *printer, const Node *declaration) {
  const Lowering *lowering = lowering_of(printer);
  const Node *list = declaration->parent;
  if (!lacks(printer, FEATURE_USING)) return true;
  if (lowering->closure->scope->outer || lowering->wraps_top_level) return false;
  if (list->kind == NODE_PROGRAM) return list->flags & FLAG_MODULE;
  node_each_child (other, list) {
    if (other->kind == NODE_VARIABLES && other->op == DECLARE_AWAIT_USING)
      return !lowers_more_than_async(printer->unit);
  }
  return false;
}

void plan_resources(Printer *printer, Node *declaration) {
  Lowering *lowering = lowering_of(printer);
  Node *list = declaration->parent;
  if (declaration->op == DECLARE_AWAIT_USING) mark_suspension(printer, declaration);
  if (must_stay(printer, declaration)) return;
  Resources *resources = resources_of(list);
  if (!resources) {
    resources = arena_alloc(printer->arena, sizeof *resources);
    *resources = (Resources){fresh_name(printer, "scope"), lowering->closure, false};
  }
  resources->is_async |= declaration->op == DECLARE_AWAIT_USING;
  declaration->data = resources;
  lowering->has_resources = true;
  claim(declaration, RULE_DECLARATION);
  if (list->kind == NODE_FOR_OF) {
    claim(list->child[2], RULE_TURN_RESOURCE);
    return;
  }
  node_each_child (declarator, declaration) {
    keep_name(printer, declarator->child[1]);
    claim(declarator->child[1], RULE_RESOURCES);
  }
  if (list->kind == NODE_FOR) claim(node_with_labels(list), RULE_RESOURCES);
  if (list->kind == NODE_BLOCK) claim(list, RULE_SCOPE);
}

void open_resources(Printer *printer, const Node *list, const Node *origin) {
  print(printer, origin, "var %s = %h(); try { ", resources_of(list)->variable, HELPER_RESOURCES);
}

void close_resources(Printer *printer, const Node *list, const Node *origin) {
  const Resources *resources = resources_of(list);
  const char *variable = resources->variable;
  print(printer, origin, " } catch (@error) { %s.fail(@error); } finally { ", variable);
  if (!resources->is_async) {
    print(printer, origin, "%s.dispose(); } ", variable);
    return;
  }
  print(printer, origin, "while (%s.dispose()) try { ", variable);
  open_await(printer, resources->closure, list);
  print(printer, origin, "%s.value", variable);
  close_await(printer, resources->closure, list);
  print(printer, origin, "; } catch (@error) { %s.fail(@error); } } ", variable);
}

static void open_adding(Printer *printer, const Node *declaration, const Node *origin) {
  print(printer, origin, "%t%s.%s(", printer->helper_tag,
        ((const Resources *)declaration->data)->variable,
        declaration->op == DECLARE_AWAIT_USING ? "addAsync" : "add");
}

// `for (using x = a;;)` disposes after the loop.
Precedence print_resources(Printer *printer, Node *node) {
  if (node->parent->kind == NODE_DECLARATOR) {
    open_adding(printer, node->parent->parent, node);
    print(printer, node, "%e)", node);
    return BINDS_CALL;
  }
  const Node *loop = node_without_labels(node), *end = &(Node){.start = node->end - 1};
  print(printer, node, "{ ");
  open_resources(printer, loop, node);
  print(printer, node, "%n", node);
  close_resources(printer, loop, end);
  print(printer, end, "}");
  return BINDS_TIGHT;
}

Precedence print_turn_with_resource(Printer *printer, Node *body) {
  const Node *loop = body->parent, *declaration = loop->child[0];
  const Node *end = &(Node){.start = body->end - 1};
  print(printer, body, "{ ");
  open_resources(printer, loop, body);
  open_adding(printer, declaration, body);
  print_variable(printer, body, binding_of(declaration->child[0]->child[0]));
  print(printer, body, "); %n", body);
  close_resources(printer, loop, end);
  print(printer, end, "}");
  return BINDS_TIGHT;
}
