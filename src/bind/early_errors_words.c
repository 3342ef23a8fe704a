#include "bind/early_errors_checker.h"
#include "syntax/lexical.h"

// Whether `function` is passed to a method called `name`.
static bool is_passed_to(const Checker *checker, const Node *function, const char *name) {
  if (function->parent->kind != NODE_ARGUMENTS) return false;
  const Node *callee = function->parent->parent->child[0];
  return callee->kind == NODE_MEMBER &&
         slice_is(node_text(checker->unit->source, callee->child[1]), name);
}

static const char *how_to_make_async(const Checker *checker, const Node *function) {
  bool arrow = function->kind == NODE_ARROW;
  if (node_is_method_value(function)) {
    switch (function->parent->op) {
      case METHOD_PLAIN: return "mark this method `async`";
      case METHOD_CONSTRUCTOR:
        return "a constructor cannot be async: move this into a static async method that builds "
               "the object";
      default: return "a getter or setter cannot be async: make it an async method";
    }
  }
  if (is_passed_to(checker, function, "map")) {
    return arrow ? "mark this arrow `async` and pass the array to Promise.all()"
                 : "mark this function `async` and pass the array to Promise.all()";
  }
  if (is_passed_to(checker, function, "forEach")) {
    return "forEach() does not wait: use a `for...of` loop in an async function";
  }
  return arrow ? "mark this arrow `async`" : "mark this function `async`";
}

typedef struct {
  const char *place, *help;
} Objection;

// Why nothing can be awaited here; no `place` if something can.
static Objection object_to_await(const Checker *checker) {
  const Region *region = current_region(checker);
  const Node *owner = region->owner;
  if (region->in_parameters) {
    return (Objection){"in the parameters of a function",
                       "move it into the body of an async function"};
  }
  switch (owner->kind) {
    case NODE_PROGRAM:
      if (checker->is_module) return (Objection){0};
      return (Objection){"at the top level of a script",
                         "move it into an async function, or make the file a module"};
    case NODE_STATIC_BLOCK:
      return (Objection){"in a static block", "move it into a static async method"};
    case NODE_FIELD:
      return (Objection){"in the value of a class field",
                         "keep the promise in the field, and await it in an async method"};
    default:
      if (owner->flags & FLAG_ASYNC) return (Objection){0};
      return (Objection){"inside a function that is not async", how_to_make_async(checker, owner)};
  }
}

void check_await(Checker *checker, const Node *node) {
  Objection objection = object_to_await(checker);
  if (!objection.place) return;
  Slice source = checker->unit->source;
  bool loop = node->kind == NODE_FOR_OF;
  const char *what = loop ? "for await" : node->kind == NODE_VARIABLES ? "await using" : "await";
  uint32_t start = loop ? skip_trivia(source, word_end(source, node->start)) : node->start;
  unit_error(checker->unit, start, word_end(source, start), objection.help, "`%s` %s", what,
             objection.place);
}

void check_yield(Checker *checker, const Node *node) {
  const Region *region = current_region(checker);
  if (region->in_parameters) {
    report_at_keyword(checker, node, "move it into the body of a generator",
                      "`yield` in the parameters of a function");
  } else if (!region->yield_reserved) {
    report_at_keyword(checker, node, "only a `function*` or a `*method` can yield",
                      "`yield` outside a generator");
  }
}

// `await (a)` and `await [a]` parse as uses of a variable where `await` is no operator.
static void check_await_as_name(Checker *checker, const Node *name) {
  bool reserved_here = current_region(checker)->await_reserved;
  if (!reserved_here && !checker->is_module) return;
  bool meant_as_operator = name->kind == NODE_IDENTIFIER && !name->flags && !reserved_here &&
                           name->parent->kind != NODE_PROPERTY && object_to_await(checker).place;
  if (meant_as_operator) {
    check_await(checker, name);
  } else {
    report_on(checker, name, "choose another name", "`await` cannot be a name %s",
              checker->is_module ? "in a module" : "in an async function or a static block");
  }
}

void check_word(Checker *checker, const Node *name) {
  const Region *region = current_region(checker);
  Word word = name->op;
  bool written = name->flags & (FLAG_BINDING | FLAG_ASSIGNED);
  const char *fault = NULL;
  if (word == WORD_AWAIT) {
    check_await_as_name(checker, name);
  } else if (word_is_reserved(word)) {
    fault = "is a reserved word";
  } else if (word == WORD_YIELD && region->yield_reserved) {
    fault = "cannot be a name in a generator";
  } else if (word_is_reserved_in_strict_code(word) && region->strict) {
    fault = "is a reserved word in strict code";
  } else if ((word == WORD_EVAL || word == WORD_ARGUMENTS) && written && region->strict) {
    fault = "cannot be declared or assigned in strict code";
  } else if (word == WORD_ARGUMENTS && name->kind == NODE_IDENTIFIER && !region->allows_arguments) {
    fault = "cannot be used in a class field or a static block";
  }
  if (!fault) return;
  Slice spelling = name_of(checker, name);
  report_on(checker, name, NULL, "`%.*s` %s", SLICE_ARG(spelling), fault);
}

void check_super(Checker *checker, const Node *node) {
  const Region *region = current_region(checker);
  const Node *use = node->parent;
  bool property = use->kind == NODE_INDEX ||
                  (use->kind == NODE_MEMBER && use->child[1]->kind != NODE_PRIVATE_NAME);
  if (node->index != 0 || (use->flags & FLAG_OPTIONAL) || !(property || use->kind == NODE_CALL)) {
    report_on(checker, node, NULL, "`super` must be followed by arguments or a public property");
  } else if (property && !region->allows_super_property) {
    report_on(checker, node, NULL, "`super` outside a method");
  } else if (!property && !region->allows_super_call) {
    report_on(checker, node, NULL, "`super()` outside the constructor of a class with `extends`");
  }
}

void check_new_target(Checker *checker, const Node *node) {
  if (!current_region(checker)->allows_new_target) {
    report_on(checker, node, NULL, "`new.target` outside a function");
  }
}
