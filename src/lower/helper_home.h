// Where helpers are declared: in a function that is sent as text, in the one function that a script
// consists of, or at the end of the file.
#ifndef UNWAIT_LOWER_HELPER_HOME_H
#define UNWAIT_LOWER_HELPER_HOME_H

#include "lower/lowering.h"

// Whether the function `closure` may have helpers declared in it.
bool may_hold_helpers(const Printer *printer, const Closure *closure);

// The helpers in the body of a function that is sent as text are out of its parameters' sight, so
// the defaults and keys there get their own.
void plan_helpers_in_parameters(Printer *printer, const Closure *closure);

// These go around the code of such a function. The second prints what is declared there.
void open_helper_home(Printer *printer, Closure *closure);
void close_helper_home(Printer *printer, Closure *closure);

// The name of `helper` for code that `inner` adds to `outer`, a function around it.
const char *helper_name_in(Printer *printer, const Closure *outer, const Closure *inner,
                           Helper helper);

// Ends a helpers_open_scope() in `scope`, and returns the declarations.
const char *close_local_helpers(Printer *printer, Scope *scope);

// The built-ins whose names mean something else in `scope`.
GlobalSet globals_shadowed_in(Printer *printer, Scope *scope);

// Adds the file's helpers to its finished `pieces`.
void declare_file_helpers(Printer *printer, Pieces *pieces);

#endif
