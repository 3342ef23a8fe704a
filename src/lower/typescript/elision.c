// Imports that are used only as types, and exports of types. Types are not in the tree, so a name
// that no identifier refers to is one of those.
#include "lower/typescript/rules.h"
#include "syntax/lexical.h"

// A name at the top level that is imported or exported.
typedef struct {
  bool is_imported;
  bool is_erased, is_value;     // as for an ErasedName
  uint32_t uses, declarations;  // of that spelling, in any scope
} Candidate;

typedef struct {
  Stripper *stripper;
  Map candidates;
  Vec(Slice) jsx_factories;
  uint64_t lengths[128];  // by their first byte: spares most identifiers the search
} Elision;

static uint64_t *lengths_of(Elision *elision, Slice name) {
  return &elision->lengths[name.data[0] & 0x7F];
}

static uint64_t length_bit(Slice name) {
  return (uint64_t)1 << name.length % 64;
}

static Candidate *add_candidate(Elision *elision, Slice name) {
  Candidate *candidate = map_get(&elision->candidates, name);
  if (candidate) return candidate;
  candidate = arena_new(elision->stripper->arena, Candidate, 1);
  map_put(elision->stripper->arena, &elision->candidates, name, candidate);
  *lengths_of(elision, name) |= length_bit(name);
  return candidate;
}

static Candidate *candidate_for(Elision *elision, const Node *identifier) {
  Slice name = name_of(elision->stripper, identifier);
  return *lengths_of(elision, name) & length_bit(name) ? map_get(&elision->candidates, name) : NULL;
}

// The `a` of `export default a` or `export = a`, or NULL.
static Node *sole_exported_name(const Node *statement) {
  bool exports =
      statement->kind == NODE_EXPORT_DEFAULT || statement->kind == NODE_EXPORT_ASSIGNMENT;
  return exports && statement->child[0]->kind == NODE_IDENTIFIER ? statement->child[0] : NULL;
}

static void find_candidates(Elision *elision) {
  Stripper *stripper = elision->stripper;
  node_each_child (statement, stripper->program) {
    const Node *exported = sole_exported_name(statement);
    if (exported) add_candidate(elision, name_of(stripper, exported));
    if (statement->kind != NODE_IMPORT && statement->kind != NODE_EXPORT_LIST) continue;
    node_each_child (name, statement) {
      add_candidate(elision, name_of(stripper, name))->is_imported |=
          statement->kind == NODE_IMPORT;
    }
  }
  vec_each (erased, &stripper->facts->erased_names) {
    // With aliases, which are bound, any name may be asked about.
    Candidate *candidate = stripper->bindings.top ? add_candidate(elision, erased->name)
                                                  : map_get(&elision->candidates, erased->name);
    if (!candidate || !erased->is_at_top_level) continue;
    candidate->is_erased = true;
    candidate->is_value |= erased->is_value;
  }
}

// The spellings alone settle it, unless one is declared somewhere besides an import.
static void count_occurrences(Elision *elision) {
  Stripper *stripper = elision->stripper;
  if (!elision->candidates.count) return;
  bool is_in_doubt = false;
  vec_each (each, &stripper->facts->identifiers) {
    Candidate *candidate = (*each)->kind == NODE_IDENTIFIER ? candidate_for(elision, *each) : NULL;
    if (!candidate) continue;
    *((*each)->flags & FLAG_BINDING ? &candidate->declarations : &candidate->uses) += 1;
    is_in_doubt |= candidate->uses &&
                   (candidate->is_erased ? candidate->declarations > 0
                                         : candidate->is_imported && candidate->declarations > 1);
  }
  if (is_in_doubt) need_bindings(stripper);
}

static bool is_elided(const Node *node) {
  return node->flags & FLAG_ELIDED;
}

// A use in an enum or a namespace that was replaced means a member, of which the binder knows
// nothing.
static bool is_referred_to(const Node *identifier) {
  const Binding *binding = binding_of(identifier);
  for (const Reference *each = binding->references; each; each = each->next) {
    const Node *use = each->identifier;
    if (!(use->flags & FLAG_BINDING) && !is_elided(use) && !is_claimed(use, RULE_REPLACED))
      return true;
  }
  return false;
}

// Whether JSX will be compiled to calls of `name`: React, or what `@jsx` or `@jsxFrag` names.
static bool is_jsx_factory(const Elision *elision, Slice name) {
  vec_each (factory, &elision->jsx_factories) {
    if (slice_equals(*factory, name)) return true;
  }
  return false;
}

static void find_jsx_factories(Elision *elision) {
  const Stripper *stripper = elision->stripper;
  Slice source = stripper->unit->source;
  vec_push(stripper->arena, &elision->jsx_factories, slice_of("React"));
  for (uint32_t at = 0; (at = slice_find(source, at, slice_of("@jsx"))) < source.length;) {
    Slice pragma = slice_range(source, at + 1, word_end(source, at + 1));
    for (at += 1 + pragma.length; is_ascii_space(slice_at(source, at));) at++;
    if (!slice_is(pragma, "jsx") && !slice_is(pragma, "jsxFrag") && !slice_is(pragma, "jsxfrag"))
      continue;
    vec_push(stripper->arena, &elision->jsx_factories,
             slice_range(source, at, word_end(source, at)));
  }
}

// An import that the file declares again as a value can only have been a type.
static bool is_import_used(Elision *elision, const Node *name) {
  const Stripper *stripper = elision->stripper;
  if (is_jsx_factory(elision, name_of(stripper, name))) return true;
  if (!stripper->bindings.top) return candidate_for(elision, name)->uses;
  return !binding_of(name)->redeclared && is_referred_to(name);
}

// Whether `identifier` refers to no declaration that is left, but to one that was erased.
static const Candidate *erased_meaning(Elision *elision, const Node *identifier) {
  const Candidate *candidate = candidate_for(elision, identifier);
  if (!candidate || !candidate->is_erased) return NULL;
  if (!elision->stripper->bindings.top) return candidate->declarations ? NULL : candidate;
  return binding_of(identifier) ? NULL : candidate;
}

static Node *root_of(Node *path) {
  while (path->kind == NODE_MEMBER) path = path->child[0];
  return path;
}

static bool names_type(Elision *elision, Node *path) {
  Node *root = root_of(path);
  if (root->kind != NODE_IDENTIFIER) return false;
  const Candidate *erased = erased_meaning(elision, root);
  if (erased) return !erased->is_value;
  if (binding_of(root) && is_elided(binding_of(root)->identifier)) return true;
  return names_type_in_namespace(elision->stripper, path);
}

static void elide_alias(Node *variables) {
  Node *declarator = variables->child[0];
  Node *statement = variables->parent->kind == NODE_EXPORT ? variables->parent : variables;
  statement->flags |= FLAG_ELIDED;
  statement->marks = 0;
  declarator->child[0]->flags |= FLAG_ELIDED;
  root_of(declarator->child[1])->flags |= FLAG_ELIDED;
}

// `import a = b.c` goes if it names a type, or if nothing can use it. One may use those before it.
static void elide_aliases(Elision *elision, Nodes *elided) {
  Stripper *stripper = elision->stripper;
  const Nodes *constructs = &stripper->facts->constructs;
  vec_each (each, constructs) {
    if ((*each)->kind == NODE_VARIABLES && names_type(elision, (*each)->child[0]->child[1])) {
      elide_alias(*each);
    }
  }
  for (uint32_t i = constructs->count; i-- && !stripper->unit->options->verbatim_module_syntax;) {
    Node *alias = constructs->items[i];
    if (alias->kind != NODE_VARIABLES || alias->parent->kind == NODE_EXPORT) continue;
    bool is_global = alias->parent->kind == NODE_PROGRAM && alias->op == DECLARE_VAR &&
                     !stripper->facts->has_module_syntax;
    const Node *name = alias->child[0]->child[0];
    if (!is_global && !is_referred_to(name) && !is_jsx_factory(elision, name_of(stripper, name))) {
      elide_alias(alias);
    }
  }
  vec_each (each, constructs) {
    if ((*each)->kind != NODE_VARIABLES) continue;
    Node *statement = is_elided((*each)->parent) ? (*each)->parent : *each;
    if (is_elided(statement)) vec_push(stripper->arena, elided, statement);
  }
}

static bool is_type_export(Elision *elision, const Node *name, bool or_ambient) {
  const Candidate *erased = erased_meaning(elision, name);
  if (erased) return or_ambient || !erased->is_value;
  const Binding *binding = elision->stripper->bindings.top ? binding_of(name) : NULL;
  return binding && binding->kind != BINDING_IMPORT && is_elided(binding->identifier);
}

bool elide_types(Stripper *stripper) {
  Elision elision = {stripper, .candidates = {0}};
  Nodes elided = {0};
  if (stripper->facts->has_jsx) find_jsx_factories(&elision);
  vec_each (each, &stripper->facts->constructs) {
    if ((*each)->kind == NODE_VARIABLES) need_bindings(stripper);
  }
  find_candidates(&elision);
  count_occurrences(&elision);
  if (stripper->unit->failed) return false;
  elide_aliases(&elision, &elided);
  bool is_verbatim = stripper->unit->options->verbatim_module_syntax;
  node_each_child (statement, stripper->program) {
    const Node *exported = sole_exported_name(statement);
    if (exported && is_type_export(&elision, exported, false)) {
      statement->flags |= FLAG_ELIDED;
      vec_push(stripper->arena, &elided, statement);
    }
    if (statement->kind != NODE_IMPORT && statement->kind != NODE_EXPORT_LIST) continue;
    node_each_child (name, statement) {
      bool is_type = statement->kind == NODE_IMPORT
                         ? !is_verbatim && !is_import_used(&elision, name)
                         : is_type_export(&elision, name, true);
      if (is_type) name->flags |= FLAG_ELIDED;
    }
  }
  erase_elided(stripper->unit, &elided);
  node_each_child (statement, stripper->program) {
    bool is_module_item = statement->kind >= NODE_IMPORT && statement->kind <= NODE_EXPORT_LIST;
    if (is_module_item && !is_elided(statement)) return true;
  }
  return false;
}
