#include "lower/async/marks.h"
#include "lower/async/resources.h"
#include "lower/async/suspensions.h"
#include "lower/classes/classes.h"
#include "lower/expressions/expressions.h"
#include "lower/functions.h"
#include "lower/host/host.h"
#include "lower/lexical.h"
#include "lower/loops.h"
#include "lower/lowering.h"
#include "lower/names.h"
#include "lower/patterns.h"
#include "lower/variables/blocks.h"
#include "lower/variables/declarations.h"
#include "lower/variables/references.h"
#include "lower/variables/wrappers.h"

PrintRule *const RULES[RULE_COUNT] = {
    [RULE_TURN_RESOURCE] = print_turn_with_resource,
    [RULE_TURN_LABEL] = print_labelled_turn,
    [RULE_CLOSING] = print_closing,
    [RULE_RESOURCES] = print_resources,
    [RULE_DECLARATION] = print_declaration,
    [RULE_REUSED] = print_reused,
    [RULE_TRACED] = print_traced,
    [RULE_SAVED_KEY] = print_saved_key,
    [RULE_TAGGED] = print_tagged_variable,
    [RULE_WRAPPED] = print_wrapped,
    [RULE_NAMED] = print_named,
    [RULE_METHOD_MARKS] = print_with_method_marks,
    [RULE_CHAIN] = print_chain,
    [RULE_CALL] = print_call,
    [RULE_CLASS] = print_class_part,
    [RULE_HOST] = print_for_host,
    [RULE_SCOPE] = print_scope,
    [RULE_LOOP] = print_loop,
    [RULE_FUNCTION] = print_function,
    [RULE_SUSPENSION] = print_suspension,
    [RULE_LEXICAL] = print_lexical,
    [RULE_VARIABLE] = print_reference,
    [RULE_PATTERN] = print_destructuring,
    [RULE_MEMBER] = print_class_member,
    [RULE_EXPRESSION] = print_expression,
};

const FeatureSet LOWERED_FEATURES = ASYNC_FEATURES | EXPRESSION_FEATURES | CLASS_FEATURES |
                                    FEATURE(GENERATORS) | FEATURE(ARROWS) | FEATURE(BLOCK_SCOPING) |
                                    FEATURE(BLOCK_FUNCTIONS) | FEATURE(FUNCTION_NAMES) |
                                    FEATURE(FOR_OF) | FEATURE(DESTRUCTURING) | FEATURE(PARAMETERS) |
                                    FEATURE(REST_PATTERNS) | FEATURE(TOP_LEVEL_AWAIT);

void refuse(Printer *printer, const Node *node, const char *what, const char *help) {
  unit_error(printer->unit, node->start, node->end, help, "cannot lower %s", what);
}
