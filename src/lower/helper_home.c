#include "lower/helper_home.h"

#include "lower/machine/machine.h"
#include "lower/names.h"
#include "lower/variables/wrappers.h"
#include "print/frames.h"

// The function that has held every use of a helper so far.
typedef struct HelperHome {
  Tag tag;
  Closure *closure;
  uint32_t uses;  // of helpers in the whole file, when it ended
  GlobalSet shadowed;
} HelperHome;

// A function that is called or handed over at once, as in an IIFE or a UMD wrapper. Any other may
// run often, and would make its helpers anew each time.
static bool wraps_script(const Printer *printer, const Closure *closure) {
  const Scope *outer = closure->scope->outer;
  if (printer->unit->options->helpers != UNWAIT_HELPERS_INLINE || outer->closure->outer ||
      outer->closure->node->flags & FLAG_MODULE)
    return false;
  if (!closure->kind && closure->scope->node->child[FUNCTION_BODY]->kind != NODE_BLOCK)
    return false;
  const Node *value = node_with_parentheses(closure->scope->node), *user = value->parent;
  if (user->kind == NODE_MEMBER) user = user->parent;
  return user->kind == NODE_CALL || user->kind == NODE_ARGUMENTS || user->kind == NODE_NEW;
}

bool may_hold_helpers(const Printer *printer, const Closure *closure) {
  return closure->is_sent || wraps_script(printer, closure);
}

void plan_helpers_in_parameters(Printer *printer, const Closure *closure) {
  Node *parameters = closure->scope->node->child[FUNCTION_PARAMETERS];
  if (!closure->is_sent || closure->lowers_parameters || closure->kind) return;
  for (Walk walk = walk_start(parameters); walk.node; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving) continue;
    bool is_value = runs_apart(node) && node->kind != NODE_IDENTIFIER;
    if (is_value && has_mark(node, MARK_EDITED))
      wrapper_around(printer, node)->holds_helpers = true;
    if (is_value || !has_mark(node, MARK_EDITED)) walk_skip(&walk);
  }
}

GlobalSet globals_shadowed_in(Printer *printer, Scope *scope) {
  GlobalSet shadowed = 0;
  Node *place = scope->outer ? scope->node : NULL;  // the top is asked once the tree is freed
  for (unsigned i = 0; i < HELPER_GLOBAL_COUNT; i++) {
    Slice name = slice_of(helper_globals[i]);
    if (look_up(printer->arena, scope, name) || is_name_written_around(printer, place, name))
      shadowed |= (GlobalSet)1 << i;
  }
  return shadowed;
}

const char *close_local_helpers(Printer *printer, Scope *scope) {
  HelperScope *local = printer->helpers->scope;
  if (local->count) local->shadowed = globals_shadowed_in(printer, scope);
  const char *declarations = helpers_close_scope(printer->helpers);
  return *declarations ? join(printer, " ", declarations) : "";
}

const char *helper_name_in(Printer *printer, const Closure *outer, const Closure *inner,
                           Helper helper) {
  HelperUse *helpers = printer->helpers;
  HelperScope *current = helpers->scope;
  for (; inner != outer; inner = closure_of(inner->scope->outer)) {
    if (inner->is_sent && helpers->scope->outer) helpers->scope = helpers->scope->outer;
  }
  const char *name = helper_name(helpers, helper);
  helpers->scope = current;
  return name;
}

void open_helper_home(Printer *printer, Closure *closure) {
  if (closure->is_sent) {
    helpers_open_scope(printer->helpers, 0);
    closure->helpers_hole = open_hole(printer, UNWAIT_NO_SOURCE);
  } else if (!printer->helpers->uses && wraps_script(printer, closure)) {
    HelperHome *home = lowering_of(printer)->home = arena_new(printer->arena, HelperHome, 1);
    *home = (HelperHome){{TAG_HELPERS}, closure, 0, 0};
  }
}

void close_helper_home(Printer *printer, Closure *closure) {
  HelperHome *home = lowering_of(printer)->home;
  if (closure->is_sent) {
    fill_hole(printer, closure->helpers_hole, close_local_helpers(printer, closure->scope));
  } else if (home && home->closure == closure && printer->helpers->uses) {
    home->uses = printer->helpers->uses;
    home->shadowed = globals_shadowed_in(printer, closure->scope);
    print_piece(printer, tag_piece(home, UNWAIT_NO_SOURCE));
  }
}

void declare_file_helpers(Printer *printer, Pieces *pieces) {
  Lowering *lowering = lowering_of(printer);
  const HelperHome *home = lowering->home;
  if (home && home->uses != lowering->helper_uses) home = NULL;
  printer->helpers->file.shadowed =
      home ? home->shadowed : globals_shadowed_in(printer, lowering->bindings.top);
  const char *declarations = helpers_for_file(printer->helpers, home);
  if (!*declarations) return;
  vec_each (piece, pieces) {
    if (!home || piece_tag(piece) != home) continue;
    *piece = (Piece){slice_of(join(printer, "; ", declarations)), UNWAIT_NO_SOURCE, false};
    return;
  }
  printer->out = pieces;
  print_text(printer, UNWAIT_NO_SOURCE, slice_of(last_printed(printer) == '\n' ? "\n" : "\n\n"));
  print_text(printer, UNWAIT_NO_SOURCE, slice_of(declarations));
}
