// The host's bindings and globals.
#include "engine/builtins.h"

const Binding HOST_BINDINGS[] = {
    {0},
};

const LazyGlobal HOST_GLOBALS[] = {
    {"console", "console", NULL, MODELS_ALL},
    {0},
};
