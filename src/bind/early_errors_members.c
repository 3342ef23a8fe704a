#include "bind/early_errors_checker.h"

struct PrivateNames {
  PrivateNames *outer;
  Map members;  // a name's latest member; the class body once a getter and a setter have paired
};

static bool has_key(const Checker *checker, const Node *key, const char *name) {
  return node_key_is(checker->unit->arena, checker->unit->source, key, name);
}

static bool is_accessor_pair(const Node *a, const Node *b) {
  return a->kind == NODE_METHOD && b->kind == NODE_METHOD && a->flags == b->flags &&
         ((a->op == METHOD_GET && b->op == METHOD_SET) ||
          (a->op == METHOD_SET && b->op == METHOD_GET));
}

static void declare_private_name(Checker *checker, Node *member) {
  const Node *key = member->child[MEMBER_KEY];
  Slice name = name_of(checker, key);
  Map *members = &checker->private_names->members;
  const Node *earlier = map_get(members, name);
  if (slice_is(name, "#constructor")) {
    report_on(checker, key, NULL, "no member can be called `#constructor`");
  } else if (earlier && !is_accessor_pair(earlier, member)) {
    report_on(checker, key, NULL, "`%.*s` is already declared", SLICE_ARG(name));
  }
  map_put(checker->unit->arena, members, name, earlier ? member->parent : member);
}

static const char *fault_in_key(const Checker *checker, const Node *member) {
  const Node *key = member->child[MEMBER_KEY];
  bool is_static = member->flags & FLAG_STATIC;
  if (is_static && has_key(checker, key, "prototype")) {
    return "a static member cannot be called `prototype`";
  }
  if (!has_key(checker, key, "constructor")) return NULL;
  if (member->kind == NODE_FIELD) return "a field cannot be called `constructor`";
  if (is_static) return NULL;
  if (member->op != METHOD_CONSTRUCTOR) return "a constructor cannot be a getter or a setter";
  bool generator = member->child[MEMBER_VALUE]->flags & FLAG_GENERATOR;
  return generator ? "a constructor cannot be a generator" : NULL;
}

static void check_constructor(Checker *checker, const Node *method, bool first) {
  const Node *key = method->child[MEMBER_KEY];
  if (!first) {
    report_on(checker, key, NULL, "a class can have only one constructor");
  } else if (method->child[MEMBER_VALUE]->flags & FLAG_ASYNC) {
    report_on(checker, key, "move the async work into a static async method that builds the object",
              "a constructor cannot be async");
  }
}

void enter_class_body(Checker *checker, const Node *body) {
  PrivateNames *names = arena_new(checker->unit->arena, PrivateNames, 1);
  names->outer = checker->private_names;
  checker->private_names = names;
  uint32_t constructors = 0;
  node_each_child (member, body) {
    if (member->kind == NODE_STATIC_BLOCK) continue;
    const Node *key = member->child[MEMBER_KEY];
    const char *fault = fault_in_key(checker, member);
    if (fault) {
      report_on(checker, key, NULL, "%s", fault);
    } else if (key->kind == NODE_PRIVATE_NAME) {
      declare_private_name(checker, member);
    } else if (member->op == METHOD_CONSTRUCTOR) {
      check_constructor(checker, member, ++constructors == 1);
    }
  }
}

void leave_class_body(Checker *checker) {
  checker->private_names = checker->private_names->outer;
}

void check_method(Checker *checker, const Node *method) {
  const Node *parameters = method->child[MEMBER_VALUE]->child[FUNCTION_PARAMETERS];
  const Node *first = node_child_from(parameters, 0);
  if (first && first->kind == NODE_HOLLOW) return;
  if (method->op == METHOD_GET && first) {
    report_on(checker, parameters, NULL, "a getter takes no parameters");
  } else if (method->op == METHOD_SET && (parameters->count != 1 || first->kind == NODE_REST)) {
    report_on(checker, parameters, NULL, "a setter takes exactly one parameter");
  }
}

static bool is_declared_privately(const Checker *checker, Slice name) {
  for (const PrivateNames *names = checker->private_names; names; names = names->outer) {
    if (map_get(&names->members, name)) return true;
  }
  return false;
}

void check_private_name(Checker *checker, const Node *name) {
  const Node *parent = name->parent;
  bool member = parent->kind == NODE_METHOD || parent->kind == NODE_FIELD;
  if (member && name->index == MEMBER_KEY && parent->parent->kind == NODE_CLASS_BODY) return;
  bool brand_check = parent->kind == NODE_BINARY && parent->op == OP_IN && name->index == 0;
  Slice spelling = name_of(checker, name);
  if (!brand_check && parent->kind != NODE_MEMBER) {
    report_on(checker, name, NULL, "a private name cannot stand here");
  } else if (!checker->skimmed && !is_declared_privately(checker, spelling)) {
    report_on(checker, name, NULL, "no class around this declares `%.*s`", SLICE_ARG(spelling));
  }
}

void check_object(Checker *checker, const Node *object) {
  uint32_t prototypes = 0;
  node_each_child (property, object) {
    if (property->kind != NODE_PROPERTY) continue;
    const Node *key = property->child[0];
    if (property->child[1]->kind == NODE_DEFAULT) {
      report_on(checker, property, "write `:` in place of `=`",
                "only a pattern can give a property a default");
    } else if (has_key(checker, key, "__proto__") && ++prototypes > 1) {
      report_on(checker, key, NULL, "`__proto__` is set twice in this object");
    }
  }
}

void check_delete(Checker *checker, const Node *node) {
  const Node *operand = node_without_parentheses(node->child[0]);
  if (operand->kind == NODE_IDENTIFIER && current_region(checker)->strict) {
    report_on(checker, node, NULL, "strict code cannot delete a variable");
  } else if (operand->kind == NODE_MEMBER && operand->child[1]->kind == NODE_PRIVATE_NAME) {
    report_on(checker, node, NULL, "a private member cannot be deleted");
  }
}
