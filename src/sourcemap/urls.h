// The URLs in and around a source map. Every result ends with a NUL.
#ifndef UNWAIT_SOURCEMAP_URLS_H
#define UNWAIT_SOURCEMAP_URLS_H

#include "base/slice.h"

// Whether `url` starts like `https:` or `webpack:`.
bool url_has_scheme(Slice url);

// Escapes only what would make `path` lead elsewhere, so that it stays readable in `sources`.
Slice url_from_path(Arena *arena, Slice path);

// Escapes all that could end or break a comment too.
Slice strict_url_from_path(Arena *arena, Slice path);

Slice url_decode(Arena *arena, Slice url);

// The file that a relative or `file:` URL names. Any other URL stays as it is.
Slice url_to_path(Arena *arena, Slice url);

// `reference` as seen from where `base` is seen from. `base` may be relative.
Slice url_resolve(Arena *arena, Slice base, Slice reference);

#endif
