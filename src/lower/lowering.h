// What the rules of the first pass share. A plan_*() function looks at a node, after all that the
// node holds, and claims it for a rule; the printer then calls that rule's print_*() function.
//
// A rule asks the tree and the bindings, never the text. It prints ES5 and `yield`, and never moves
// a suspension into a function.
#ifndef UNWAIT_LOWER_LOWERING_H
#define UNWAIT_LOWER_LOWERING_H

#include "bind/scopes.h"
#include "print/printer.h"
#include "target/target.h"

// A rule that only puts text around a node comes before those that rewrite the node. rules.c has
// their functions.
typedef enum {
  RULE_TURN_RESOURCE = RULE_REPLACED + 1,
  RULE_TURN_LABEL,
  RULE_CLOSING,
  RULE_RESOURCES,
  RULE_DECLARATION,
  RULE_REUSED,
  RULE_TRACED,
  RULE_SAVED_KEY,
  RULE_TAGGED,
  RULE_WRAPPED,
  RULE_NAMED,
  RULE_METHOD_MARKS,
  RULE_CHAIN,
  RULE_CALL,
  RULE_CLASS,
  RULE_HOST,
  RULE_SCOPE,
  RULE_LOOP,
  RULE_FUNCTION,
  RULE_SUSPENSION,
  RULE_LEXICAL,
  RULE_VARIABLE,
  RULE_PATTERN,
  RULE_MEMBER,
  RULE_EXPRESSION,
  RULE_COUNT
} Rule;

_Static_assert(1U << RULE_COUNT <= MARK_SUSPENDS, "a node's marks have a bit for each rule");

extern PrintRule *const RULES[RULE_COUNT];

static inline bool has_claims(const Node *node) {
  return node->marks & ((1U << RULE_COUNT) - 1);
}

// What a function that we lower does, as far as its driver cares.
typedef enum {
  KIND_NATIVE,  // it is not lowered
  KIND_ASYNC,
  KIND_AWAITS_ONCE,
  KIND_NEVER_AWAITS,
  KIND_ASYNC_GENERATOR,
  KIND_GENERATOR,
} FunctionKind;

// What the lowering knows of a closure: its scope's `lowered`.
typedef struct Closure {
  Scope *scope;
  FunctionKind kind;
  bool is_whole;    // all of it was parsed, however the file was skimmed
  bool is_machine;  // its body goes to the second pass
  bool is_sent;     // it is sent elsewhere as text, and so declares its own helpers
  bool has_sent_ancestor;
  bool lowers_parameters;
  bool moves_all_variables;  // none keeps its block scope
  bool moves_arguments;      // some of its code goes into a function with other `arguments`
  bool relocates_functions;  // those of its body go before the `try` that `using` needs
  uint8_t captures;          // Use: what its wrapper passes to a generator that cannot see it
  bool captures_yield;
  uint8_t declared;                 // Use: what has been given a variable in `frame`
  Frame *frame;                     // where those go, if not in the frame of its own body
  struct Closure *generator_arrow;  // the outermost arrow up to the receiver that becomes one
  struct Closure *outermost_generator;
  struct AsyncPlan *plan;
  uint32_t helpers_hole;
  uint32_t this_ready;   // the offset from which on `super()` has surely run, if it must
  const char *self;      // the variable that stands for its `this`, if one does
  const char *own_name;  // by which a function that uses `new.target` knows itself
  bool is_given_name;    // that name is one of ours
  uint32_t store_uses;   // how often it uses the private members of `this` that are in `store`
  const struct PrivateStore *store;
} Closure;

// The iterator of an array pattern, while its statement is printed.
typedef struct {
  const char *name;
  const Frame *frame;
  bool suspends;
} OpenIterator;

typedef Vec(OpenIterator) OpenIterators;

typedef struct {
  Printer printer;  // first, so that one pointer serves for both
  Bindings bindings;
  Closure *closure;     // while planning: whose code the walk is in
  Map wrappers;         // by node
  Map reused;           // by node
  Map home_objects;     // by node
  struct Class *class;  // while planning: whose body the walk is in
  FeatureSet left_to_engine;
  const Node *first_left_to_engine;
  bool has_astral_names;
  Map body_names;
  OpenIterators open_iterators;
  uint32_t machine_count;
  bool wraps_top_level;
  bool has_async_code, has_async_iteration, has_resources;
  bool awaits_in_loop;  // some lowered async function does, so speed counts for more than size
  Nodes new_symbols;    // `Symbol.asyncIterator` and its kin
  const Node *promise_patch, *suppressed_error;
  struct HelperHome *home;
  uint32_t helper_uses;     // by this pass
  const char *script_name;  // a `global_name` for the whole file, once one is needed
} Lowering;

static inline Lowering *lowering_of(Printer *printer) {
  return (Lowering *)printer;
}

static inline bool lacks(const Printer *printer, Feature feature) {
  return target_lacks(printer->unit, feature);
}

// The closure that `scope` is, or is in.
static inline Closure *closure_of(const Scope *scope) {
  return scope->closure->lowered;
}

// The closure whose code `node` is. This climbs the tree, so plans use the Lowering's instead.
static inline Closure *closure_around(const Node *node) {
  return closure_of(scope_around(node));
}

// Whether `node`, which uses `feature`, cannot stay as it is.
static inline bool must_lower(const Printer *printer, const Node *node, Feature feature) {
  return lacks(printer, feature) || (suspends(node) && closure_around(node)->is_machine);
}

// Whether the code being planned or printed in `closure` calls the helpers of `unwait run`.
static inline bool runs_on_host(const Printer *printer, const Closure *closure) {
  return printer->unit->options->helpers == UNWAIT_HELPERS_NATIVE && !closure->is_sent &&
         !closure->has_sent_ancestor;
}

// Reports that `node` cannot be lowered rightly. `what` completes "cannot lower".
void refuse(Printer *printer, const Node *node, const char *what, const char *help);

// plan.c

// Whether the lowering of `node` needs all of the closure around it, not only what the skimmer
// keeps.
bool needs_whole_closure(const Unit *unit, const Node *node);

// Claims the nodes of `program` that must change.
void plan_program(Lowering *lowering, Node *program);

// The features that rules exist for.
extern const FeatureSet LOWERED_FEATURES;

#endif
