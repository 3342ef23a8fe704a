#include "target/check.h"

#include "regexp/parse.h"
#include "regexp/regexp.h"
#include "syntax/literals.h"
#include "target/uses.h"

void report_invalid_patterns(Unit *unit, Node *program) {
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    if (walk.leaving || walk.node->kind != NODE_REGEX) continue;
    Regexp regexp = split_regexp(node_text(unit->source, walk.node));
    RegexpParser parser = {.arena = unit->arena, .pattern = regexp.pattern};
    for (uint32_t i = 0; i < regexp.flags.length; i++)
      parser.mode |= mode_of_flag(regexp.flags.data[i]);
    parse_regexp(&parser);
    if (!parser.fault) continue;
    uint32_t at = walk.node->start + 1 + parser.fault_at;
    unit_error(unit, at, at + 1, NULL, "in a regular expression: %s", parser.fault);
  }
}

// Where the feature shows, which for an operator is not where its node starts.
static UnwaitRange place_of(const Unit *unit, const Node *node, Feature feature) {
  switch (feature) {
    case FEATURE_TRAILING_COMMAS: {
      uint32_t comma = trailing_comma(unit, node);
      return (UnwaitRange){comma, comma + 1};
    }
    case FEATURE_OPTIONAL_CHAINS:
    case FEATURE_COALESCE:
    case FEATURE_EXPONENT:
    case FEATURE_LOGICAL_ASSIGNMENT: {
      uint32_t start = token_after(unit, node->child[0]);
      return (UnwaitRange){start, start + 2 + (node->kind == NODE_ASSIGN)};
    }
    default: return (UnwaitRange){node->start, node->end};
  }
}

void report_lacking_syntax(Unit *unit, Node *program) {
  const char *messages[FEATURE_COUNT] = {0};
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    if (walk.leaving) continue;
    const Node *node = walk.node;
    for (FeatureSet used = features_lacking_in(unit, node); used; used &= used - 1) {
      Feature feature = first_feature(used);
      // Every engine parses these in sloppy code.
      if (feature == FEATURE_BLOCK_FUNCTIONS && !is_in_strict_code(node)) continue;
      bool is_for_bundler = MODULE_FEATURES >> feature & 1;
      if (is_for_bundler && messages[feature]) continue;
      if (!messages[feature])
        messages[feature] =
            arena_printf(unit->arena, "the target lacks %s", feature_title(feature));
      UnwaitRange place = place_of(unit, node, feature);
      // Not through unit_error(), which stops after a few.
      vec_push(unit->arena, &unit->diagnostics,
               (UnwaitDiagnostic){is_for_bundler ? UNWAIT_WARNING : UNWAIT_ERROR, place.start,
                                  place.end, .message = messages[feature],
                                  .help = is_for_bundler ? "a bundler must remove this" : NULL});
      unit->failed |= !is_for_bundler;
    }
  }
}
