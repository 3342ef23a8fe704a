// Functions whose `length` and `name` only seem to be there. Defining the two would be much of the
// cost of making such a function, and few programs ever look at them. So they are made up when
// read, and defined only before the function is changed.
#ifndef UNWAIT_RUNTIME_BARE_FUNCTION_H
#define UNWAIT_RUNTIME_BARE_FUNCTION_H

#include "runtime.h"

// The value of one of the two properties.
typedef JSValue BareProperty(JSContext *ctx, JSValueConst function, JSAtom key);

// Registers a class of such functions, which inherit from `prototype`.
void bare_class_define(Runtime *rt, JSClassID *id, JSClassDef definition, JSValueConst prototype,
                       BareProperty *property);

#endif
