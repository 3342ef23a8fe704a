// The `//# sourceMappingURL=` comment that may end a file.
#ifndef UNWAIT_EMIT_MAP_COMMENT_H
#define UNWAIT_EMIT_MAP_COMMENT_H

#include "emit/pieces.h"

// The comment, without the line break after it; empty if there is none.
Slice find_map_comment(Slice source);

// Takes the comment out of `pieces`, because its map does not fit the edited text.
void drop_map_comment(Pieces *pieces);

#endif
