// Imports and exports. The tree keeps only their local names, so the others are checked here.
#include "syntax/parse_build.h"

static void add_unique(Builder *builder, Map *names, Slice name, const Part *place,
                       const char *what) {
  if (map_get(names, name)) {
    fail_at(builder, place->start, place->end,
            arena_printf(builder->arena, "duplicate %s `%.*s`", what, SLICE_ARG(name)));
  }
  map_put(builder->arena, names, name, builder);
}

static void add_unique_key(Builder *builder, Map *names, const Node *key, const char *what) {
  if (key->kind == NODE_HOLLOW) return;
  Slice name = node_key_name(builder->arena, builder->source, key);
  add_unique(builder, names, name, &(Part){.start = key->start, .end = key->end}, what);
}

// The index of the first part that is a `token`, or the count.
static uint32_t find_part(Parts parts, TokenKind token) {
  uint32_t i = 0;
  while (i < parts.count && parts.items[i].token != token) i++;
  return i;
}

static void check_attributes(Builder *builder, Parts parts) {
  Map keys = {0};
  for (uint32_t i = find_part(parts, TOKEN_WITH); i < parts.count; i++) {
    if (parts.items[i].token == TOKEN_COLON) {
      add_unique_key(builder, &keys, parts.items[i - 1].node, "import attribute");
    }
  }
}

// A node for `parts` whose children are the local names: the nodes among the first `end` parts
// that do not follow `as`, if `as` introduces an outer name.
static Node *gather_names(Builder *builder, NodeKind kind, Parts parts, uint32_t end) {
  Node *node = new_node(builder, kind, parts, end);
  node->count = 0;
  for (uint32_t i = 1; i < end; i++) {
    Node *name = parts.items[i].node;
    if (!name || (kind == NODE_EXPORT_LIST && parts.items[i - 1].token == TOKEN_AS)) continue;
    if (name->kind == NODE_STRING) fail_on(builder, name, "a string cannot name a variable");
    if (name->kind == NODE_NAME) make_identifier(builder, name);
    set_child(node, node->count++, name);
  }
  builder->has_module_syntax = true;
  check_attributes(builder, parts);
  if (builder->typescript) note_module_clause(builder, node, parts);
  return node;
}

Node *build_import_specifier(Builder *builder, Parts parts) {
  (void)builder;
  return last_node(parts);
}

Node *build_import(Builder *builder, Parts parts) {
  uint32_t from = find_part(parts, TOKEN_FROM);
  Node *node = gather_names(builder, NODE_IMPORT, parts, from < parts.count ? from : 0);
  node_each_child (name, node) convert_to_target(builder, name, TARGET_BINDING);
  return node;
}

Node *build_export_list(Builder *builder, Parts parts) {
  uint32_t from = find_part(parts, TOKEN_FROM);
  for (uint32_t i = 1; i < from; i++) {
    if (parts.items[i].node && parts.items[i + 1].token != TOKEN_AS) {
      add_unique_key(builder, &builder->exported, parts.items[i].node, "export");
    }
  }
  return gather_names(builder, NODE_EXPORT_LIST, parts, from < parts.count ? 0 : from);
}

// Decorators before `export` go to the class.
static Node *wrap_exported(Builder *builder, NodeKind kind, Parts parts) {
  Node *decorators = parts.items[0].node;
  Node *node = gather(builder, kind, parts_range(parts, decorators != NULL, parts.count), 0);
  if (!builder->namespace_depth) builder->has_module_syntax = true;
  if (!decorators) return node;
  if (builder->namespace_depth)
    fail_on(builder, decorators, "in a namespace, decorators must follow `export`");
  Node *decorated = node->child[0];
  if (decorated->child[CLASS_DECORATORS]) {
    fail_on(builder, decorators, "decorators cannot stand both before and after `export`");
  }
  set_child(decorated, CLASS_DECORATORS, decorators);
  node->start = decorated->start = decorators->start;
  return node;
}

Node *build_export(Builder *builder, Parts parts) {
  if (!last_node(parts)) return build_overload(builder, parts);
  Node *node = wrap_exported(builder, NODE_EXPORT, parts), *declaration = node->child[0];
  bool may_merge = node_is_container(declaration);
  if (may_merge || builder->namespace_depth) return node;
  for (Node *name = NULL; (name = node_next_binding(declaration, name));) {
    add_unique_key(builder, &builder->exported, name, "export");
  }
  return node;
}

Node *build_export_default(Builder *builder, Parts parts) {
  const Part *keyword = &parts.items[find_part(parts, TOKEN_DEFAULT)];
  if (builder->namespace_depth) {
    fail_at(builder, keyword->start, keyword->end, "a namespace cannot have a default export");
  }
  add_unique(builder, &builder->exported, slice_of("default"), keyword, "export");
  return wrap_exported(builder, NODE_EXPORT_DEFAULT, parts);
}
