// Segments to the text of `mappings`. Each number is written as its change since the last segment.
#ifndef UNWAIT_SOURCEMAP_ENCODER_H
#define UNWAIT_SOURCEMAP_ENCODER_H

#include "sourcemap/input.h"
#include "sourcemap/vlq.h"

// With what write_vlq() may put after it.
enum { MAX_SEGMENT_LENGTH = 2 + 5 * MAX_VLQ_LENGTH };

typedef struct {
  Arena *arena;
  Text *text;  // not empty. A segment leaves a comma after it, which the first `;` replaces.
  Segment last;
  bool is_mapped;  // the last segment has an original
} Encoder;

void encoder_add(Encoder *encoder, Segment segment);

// Whether `segment` would tell a reader nothing new.
bool encoder_repeats(const Encoder *encoder, Segment segment);

void encoder_go_to_line(Encoder *encoder, uint32_t line);

#endif
