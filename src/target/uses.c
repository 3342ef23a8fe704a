#include "target/uses.h"

#include "base/map.h"
#include "regexp/regexp.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"

// The set `features` if `condition` holds. It is not evaluated unless the target lacks one of them.
#define USED_IF(features, condition) (unit->lacking & (features) && (condition) ? (features) : 0)

static FeatureSet number_features(Slice text) {
  unsigned char base = text.data[0] == '0' ? slice_at(text, 1) | 0x20 : 0;
  return (base == 'b' || base == 'o' ? FEATURE(BINARY_OCTAL) : 0) |
         (text.data[text.length - 1] == 'n' ? FEATURE(BIGINT) : 0) |
         (memchr(text.data, '_', text.length) ? FEATURE(NUMERIC_SEPARATORS) : 0);
}

static FeatureSet string_features(Slice text) {
  FeatureSet used = 0;
  for (uint32_t at = 0; at < text.length; at++) {
    if (text.data[at] == '\\') {
      if (slice_has_at(text, ++at, "u{")) used |= FEATURE(CODE_POINT_ESCAPES);
    } else if (text.data[at] == '\xE2' && line_break_length(text, at)) {
      used |= FEATURE(JSON_STRINGS);
    }
  }
  return used;
}

static bool is_astral_name(Slice text) {
  return has_astral_character(text) || memchr(text.data, '{', text.length);
}

static bool has_invalid_escapes(const Unit *unit, const Node *template) {
  if (template->parent->kind != NODE_TAGGED || template->index == 0) return false;
  for (uint32_t i = 0; i <= template->count; i++) {
    if (has_invalid_escape(template_part(unit, template, i))) return true;
  }
  return false;
}

uint32_t trailing_comma(const Unit *unit, const Node *list) {
  if (!list->count) return 0;
  const Node *last = list->child[list->count - 1];
  if (last->end + 1 >= list->end) return 0;
  uint32_t next = token_after(unit, last);
  return unit->source.data[next] == ',' ? next : 0;
}

bool is_in_strict_code(const Node *node) {
  do {
    node = node->parent;
    if (node->kind == NODE_CLASS) return true;
  } while (node->parent && !node_is_function(node));
  return node->flags & FLAG_STRICT;
}

// ES5 allows a key twice only for a getter and a setter, or for two values in sloppy code.
static bool has_duplicate_keys(const Unit *unit, const Node *object) {
  enum { VALUE = 1 << METHOD_PLAIN };
  if (object->count < 2) return false;
  Map seen = {0};
  uint8_t *kinds = arena_new(unit->arena, uint8_t, object->count);
  node_each_child (member, object) {
    const Node *key = member_key(member);
    if (!key || key->kind == NODE_COMPUTED_KEY) continue;
    Slice name = key_name(unit->arena, unit->source, key);
    uint8_t kind = member->kind == NODE_METHOD ? 1 << member->op : VALUE;
    uint8_t *earlier = map_get(&seen, name);
    if (!earlier) {
      map_put(unit->arena, &seen, name, earlier = &kinds[member->index]);
    } else if (*earlier == VALUE && kind == VALUE ? is_in_strict_code(object)
                                                  : *earlier & (kind | VALUE) || kind == VALUE) {
      return true;
    }
    *earlier |= kind;
  }
  return false;
}

// The function or class member whose `super` it is.
static const Node *super_owner(const Node *node) {
  for (; node->parent; node = node->parent) {
    NodeKind around = node->parent->kind;
    if (around == NODE_STATIC_BLOCK ||
        ((around == NODE_METHOD || around == NODE_FIELD) && node->index == MEMBER_VALUE))
      return node->parent;
  }
  return NULL;
}

static bool is_object_super(const Node *node) {
  const Node *owner = super_owner(node);
  return owner && owner->parent->kind == NODE_OBJECT;
}

static bool is_at_top_level(const Node *node) {
  while (node->parent && !node_is_function(node)) node = node->parent;
  return !node->parent;
}

static FeatureSet function_features(const Node *node) {
  if (!(node->flags & FLAG_ASYNC)) return node->flags & FLAG_GENERATOR ? FEATURE(GENERATORS) : 0;
  return node->flags & FLAG_GENERATOR ? FEATURE(ASYNC_GENERATORS) : FEATURE(ASYNC_FUNCTIONS);
}

static FeatureSet operator_features(const Node *node) {
  if (node->op == OP_POWER) return FEATURE(EXPONENT);
  if (node->kind == NODE_ASSIGN) return node->op >= OP_AND ? FEATURE(LOGICAL_ASSIGNMENT) : 0;
  if (node->op == OP_COALESCE) return FEATURE(COALESCE);
  return node->child[0]->kind == NODE_PRIVATE_NAME ? FEATURE(PRIVATE_IN) : 0;
}

static FeatureSet rest_features(const Node *node) {
  if (node->parent->kind == NODE_OBJECT_PATTERN) return FEATURE(OBJECT_SPREAD);
  const Node *outermost = node;
  while (outermost->kind >= NODE_ARRAY_PATTERN || outermost->kind == NODE_PROPERTY)
    outermost = outermost->parent;
  // ES2015 already let an assignment have a pattern here.
  bool declares = outermost->kind != NODE_ASSIGN && !node_is_for_each(outermost);
  return (node->parent->kind == NODE_PARAMETERS ? FEATURE(PARAMETERS) : 0) |
         (declares && node_is_pattern(node->child[0]) ? FEATURE(REST_PATTERNS) : 0);
}

// The tree has no nodes for the names that other modules see, nor for attributes.
static FeatureSet module_features(Slice text) {
  FeatureSet used = FEATURE(MODULES);
  bool is_after_specifier = false;
  Slice previous = {0};
  for (uint32_t at = 0, end; (at = skip_trivia(text, at)) < text.length; at = end) {
    char first = text.data[at];
    if (is_after_specifier) return first == ';' ? used : used | FEATURE(IMPORT_ATTRIBUTES);
    if (first == '*' && slice_is(previous, "export") &&
        slice_has_at(text, skip_trivia(text, at + 1), "as"))
      used |= FEATURE(EXPORTED_NAMESPACES);
    end = module_token_end(text, at);
    if (first == '"' || first == '\'') {
      is_after_specifier = slice_is(previous, "from") || slice_is(previous, "import");
      if (!is_after_specifier) used |= FEATURE(QUOTED_EXPORTS);
    }
    previous = slice_range(text, at, end);
  }
  return used;
}

static FeatureSet features_of(const Unit *unit, const Node *node) {
  Slice source = unit->source, text = node_text(source, node);
  const Node *parent = node->parent;
  switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_NAME:
    case NODE_PRIVATE_NAME: return USED_IF(FEATURE(ASTRAL_NAMES), is_astral_name(text));
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_CALL: return node->flags & FLAG_OPTIONAL ? FEATURE(OPTIONAL_CHAINS) : 0;
    case NODE_PARAMETERS:
    case NODE_ARGUMENTS: return USED_IF(FEATURE(TRAILING_COMMAS), trailing_comma(unit, node));
    case NODE_STRING:
      return unit->lacking & (FEATURE(JSON_STRINGS) | FEATURE(CODE_POINT_ESCAPES))
                 ? string_features(text)
                 : 0;
    case NODE_NUMBER: return text.length > 1 ? number_features(text) : 0;
    case NODE_REGEX: return regexp_features(unit->arena, split_regexp(text));
    case NODE_TEMPLATE:
      return FEATURE(TEMPLATES) |
             USED_IF(FEATURE(TEMPLATE_REVISION), has_invalid_escapes(unit, node));
    case NODE_BINARY:
    case NODE_LOGICAL:
    case NODE_ASSIGN: return operator_features(node);
    case NODE_VARIABLES:
      if (node->op < DECLARE_USING) return node->op == DECLARE_VAR ? 0 : FEATURE(BLOCK_SCOPING);
      return FEATURE(USING) | USED_IF(FEATURE(TOP_LEVEL_AWAIT),
                                      node->op == DECLARE_AWAIT_USING && is_at_top_level(node));
    case NODE_FOR_OF:
      if (!(node->flags & FLAG_ASYNC)) return FEATURE(FOR_OF);
      return FEATURE(ASYNC_GENERATORS) | USED_IF(FEATURE(TOP_LEVEL_AWAIT), is_at_top_level(node));
    case NODE_AWAIT: return USED_IF(FEATURE(TOP_LEVEL_AWAIT), is_at_top_level(node));
    case NODE_CATCH: return node->child[0] ? 0 : FEATURE(OPTIONAL_CATCH);
    case NODE_FUNCTION:
      return function_features(node) | (is_block_function(node) ? FEATURE(BLOCK_FUNCTIONS) : 0);
    case NODE_ARROW: return function_features(node) | FEATURE(ARROWS);
    case NODE_CLASS: return FEATURE(CLASSES);
    case NODE_METHOD:
      if (parent->kind == NODE_OBJECT) return node->op == METHOD_PLAIN ? FEATURE(SHORTHAND) : 0;
      return node->child[MEMBER_KEY]->kind == NODE_PRIVATE_NAME ? FEATURE(PRIVATE_METHODS) : 0;
    case NODE_FIELD:
      return FEATURE(CLASS_FIELDS) | (node->flags & FLAG_ACCESSOR ? FEATURE(DECORATORS) : 0);
    case NODE_STATIC_BLOCK: return FEATURE(STATIC_BLOCKS);
    case NODE_DECORATORS: return FEATURE(DECORATORS);
    case NODE_COMPUTED_KEY: return parent->parent->kind == NODE_OBJECT ? FEATURE(COMPUTED_KEYS) : 0;
    case NODE_PROPERTY:
      return !node->child[0] && parent->kind == NODE_OBJECT ? FEATURE(SHORTHAND) : 0;
    case NODE_OBJECT: return USED_IF(FEATURE(DUPLICATE_KEYS), has_duplicate_keys(unit, node));
    case NODE_SPREAD:
      if (parent->kind == NODE_JSX_EXPRESSION) return 0;
      return parent->kind == NODE_OBJECT ? FEATURE(OBJECT_SPREAD) : FEATURE(SPREAD);
    case NODE_SUPER: return USED_IF(FEATURE(OBJECT_SUPER), is_object_super(node));
    case NODE_NEW_TARGET: return FEATURE(NEW_TARGET);
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN: return FEATURE(DESTRUCTURING);
    case NODE_DEFAULT: return parent->kind == NODE_PARAMETERS ? FEATURE(PARAMETERS) : 0;
    case NODE_REST: return rest_features(node);
    case NODE_JSX: return parent->kind == NODE_JSX ? 0 : FEATURE(JSX);
    case NODE_IMPORT:
    case NODE_EXPORT_LIST:
      return unit->lacking & (MODULE_FEATURES | FEATURE(EXPORTED_NAMESPACES))
                 ? module_features(text)
                 : 0;
    case NODE_EXPORT:
    case NODE_EXPORT_DEFAULT: return FEATURE(MODULES);
    case NODE_IMPORT_CALL: return FEATURE(DYNAMIC_IMPORT);
    case NODE_IMPORT_META: return FEATURE(IMPORT_META);
    case NODE_PROGRAM:
      return slice_has_at(source, byte_order_mark_length(source), "#!") ? FEATURE(HASHBANG) : 0;
    default: return 0;
  }
}

FeatureSet features_lacking_in(const Unit *unit, const Node *node) {
  return features_of(unit, node) & unit->lacking;
}
