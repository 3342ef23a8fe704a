#include "trace/hooks.h"

Hooks hooks;
