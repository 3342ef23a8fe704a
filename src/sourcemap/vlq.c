#include "sourcemap/vlq.h"

#include "sourcemap/encoding.h"

// A string cannot be indexed in an initialiser.
#define DIGIT(n)               \
  ((n) < 26   ? 'A' + (n)      \
   : (n) < 52 ? 'a' - 26 + (n) \
   : (n) < 62 ? '0' - 52 + (n) \
   : (n) < 63 ? '+'            \
              : '/')
#define PAIR(low, high) (DIGIT(low) | DIGIT(high) << 8)
#define LAST_PAIR(n) PAIR((n) % VLQ_MORE + ((n) >= VLQ_MORE) * VLQ_MORE, (n) / VLQ_MORE)
#define INNER_PAIR(n) PAIR((n) % VLQ_MORE + VLQ_MORE, (n) / VLQ_MORE + VLQ_MORE)

#define EACH_4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define EACH_16(f, n) EACH_4(f, n), EACH_4(f, (n) + 4), EACH_4(f, (n) + 8), EACH_4(f, (n) + 12)
#define EACH_64(f, n) \
  EACH_16(f, n), EACH_16(f, (n) + 16), EACH_16(f, (n) + 32), EACH_16(f, (n) + 48)
#define EACH_256(f, n) \
  EACH_64(f, n), EACH_64(f, (n) + 64), EACH_64(f, (n) + 128), EACH_64(f, (n) + 192)
#define EACH_1024(f) EACH_256(f, 0), EACH_256(f, 256), EACH_256(f, 512), EACH_256(f, 768)

const uint16_t VLQ_LAST_PAIRS[] = {EACH_1024(LAST_PAIR)};
const uint16_t VLQ_INNER_PAIRS[] = {EACH_1024(INNER_PAIR)};

bool read_vlq(Slice text, uint32_t *offset, int32_t *number) {
  uint64_t bits = 0;
  for (uint32_t i = 0;; i++) {
    uint32_t value = base64_value(slice_at(text, (*offset)++));
    if (value == NOT_BASE64) return false;
    if (i < MAX_VLQ_LENGTH) {
      bits |= (uint64_t)(value % VLQ_MORE) << i * VLQ_BITS;
    } else if (value % VLQ_MORE) {  // any number of zeroes may pad a number
      return false;
    }
    if (value >= VLQ_MORE) continue;
    int32_t magnitude = (int32_t)(bits >> 1 & INT32_MAX);
    *number = bits & 1 ? -magnitude : magnitude;
    return bits <= UINT32_MAX;
  }
}
