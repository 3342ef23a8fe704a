// The host's bindings and globals.
#include "engine/builtins.h"
#include "host/bindings.h"

const Binding HOST_BINDINGS[] = {
    {"objects", objects_binding},
    {0},
};

const LazyGlobal HOST_GLOBALS[] = {
    {"console", "console", NULL, MODELS_ALL},
    {0},
};
