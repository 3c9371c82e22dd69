// Operations on the bytes or halves of a word. They work on all lanes at once, by keeping each lane's top bit out of
// the arithmetic so that no carry crosses into the next.
#include "cocl/integer_intrinsics.h"
#include "translator/library/primitives.h"

namespace cocl {
namespace {

template <int kLanes>
struct Simd {
  static constexpr int kBits = 32 / kLanes;
  static constexpr uint32_t kLane = (1U << kBits) - 1;
  static constexpr uint32_t kOnes = ~0U / kLane;
  static constexpr uint32_t kTops = kOnes << (kBits - 1);

  // Fills each lane with its top bit.
  DEVICE static uint32_t spread(uint32_t a) { return (a >> (kBits - 1) & kOnes) * kLane; }
  DEVICE static uint32_t choose(uint32_t mask, uint32_t a, uint32_t b) { return (a & mask) | (b & ~mask); }
  DEVICE static uint32_t halve(uint32_t a) { return (a & ~kOnes) >> 1; }

  DEVICE static uint32_t add(uint32_t a, uint32_t b) { return ((a & ~kTops) + (b & ~kTops)) ^ ((a ^ b) & kTops); }
  DEVICE static uint32_t sub(uint32_t a, uint32_t b) { return ((a | kTops) - (b & ~kTops)) ^ (~(a ^ b) & kTops); }
  DEVICE static uint32_t haddu(uint32_t a, uint32_t b) { return (a & b) + halve(a ^ b); }
  DEVICE static uint32_t avgu(uint32_t a, uint32_t b) { return (a | b) - halve(a ^ b); }

  // Rounds away from zero.
  DEVICE static uint32_t avgs(uint32_t a, uint32_t b) {
    const uint32_t down = haddu(a ^ kTops, b ^ kTops) ^ kTops;
    return add(down, (a ^ b) & ~down >> (kBits - 1) & kOnes);
  }

  // A comparison's answer is in the top bit of each lane.
  DEVICE static uint32_t ne(uint32_t a, uint32_t b) { return (((a ^ b) | kTops) - kOnes) | (a ^ b); }
  DEVICE static uint32_t eq(uint32_t a, uint32_t b) { return ~ne(a, b); }
  DEVICE static uint32_t gtu(uint32_t a, uint32_t b) { return haddu(a, ~b); }
  DEVICE static uint32_t ltu(uint32_t a, uint32_t b) { return gtu(b, a); }
  DEVICE static uint32_t geu(uint32_t a, uint32_t b) { return ~gtu(b, a); }
  DEVICE static uint32_t leu(uint32_t a, uint32_t b) { return ~gtu(a, b); }
  DEVICE static uint32_t gts(uint32_t a, uint32_t b) { return gtu(a, b) ^ a ^ b; }
  DEVICE static uint32_t lts(uint32_t a, uint32_t b) { return gts(b, a); }
  DEVICE static uint32_t ges(uint32_t a, uint32_t b) { return ~gts(b, a); }
  DEVICE static uint32_t les(uint32_t a, uint32_t b) { return ~gts(a, b); }

  DEVICE static uint32_t maxu(uint32_t a, uint32_t b) { return choose(spread(gtu(a, b)), a, b); }
  DEVICE static uint32_t minu(uint32_t a, uint32_t b) { return choose(spread(gtu(a, b)), b, a); }
  DEVICE static uint32_t maxs(uint32_t a, uint32_t b) { return choose(spread(gts(a, b)), a, b); }
  DEVICE static uint32_t mins(uint32_t a, uint32_t b) { return choose(spread(gts(a, b)), b, a); }

  DEVICE static uint32_t addus(uint32_t a, uint32_t b) { return add(a, b) | spread(haddu(a, b)); }
  DEVICE static uint32_t subus(uint32_t a, uint32_t b) { return sub(a, b) & spread(gtu(a, b)); }
  DEVICE static uint32_t addss(uint32_t a, uint32_t b) { return saturate(a, add(a, b), ~(a ^ b)); }
  DEVICE static uint32_t subss(uint32_t a, uint32_t b) { return saturate(a, sub(a, b), a ^ b); }

  // Where the operands' signs allow an overflow, one has happened if the result's sign is not a's.
  DEVICE static uint32_t saturate(uint32_t a, uint32_t result, uint32_t possible) {
    return choose(spread(possible & (a ^ result)), spread(a) ^ ~kTops, result);
  }

  DEVICE static uint32_t neg(uint32_t a) { return sub(0, a); }
  DEVICE static uint32_t negss(uint32_t a) { return subss(0, a); }
  DEVICE static uint32_t abs(uint32_t a) { return choose(spread(a), neg(a), a); }
  DEVICE static uint32_t absss(uint32_t a) { return choose(spread(a), negss(a), a); }

  DEVICE static uint32_t absdiffs(uint32_t a, uint32_t b) { return absdiffu(a ^ kTops, b ^ kTops); }
  DEVICE static uint32_t absdiffu(uint32_t a, uint32_t b) { return maxu(a, b) - minu(a, b); }

  DEVICE static uint32_t sads(uint32_t a, uint32_t b) { return sadu(a ^ kTops, b ^ kTops); }
  DEVICE static uint32_t sadu(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (int lane = 0; lane < kLanes; ++lane) sum += absdiffu(a, b) >> lane * kBits & kLane;
    return sum;
  }
};

}  // namespace

#define UNARY(name, lanes) \
  EXPORT unsigned __v##name##lanes(unsigned a) { return Simd<lanes>::name(a); }
#define BINARY(name, lanes) \
  EXPORT unsigned __v##name##lanes(unsigned a, unsigned b) { return Simd<lanes>::name(a, b); }
#define COMPARISON(name, lanes)                                                                                        \
  EXPORT unsigned __vcmp##name##lanes(unsigned a, unsigned b) { return Simd<lanes>::spread(Simd<lanes>::name(a, b)); } \
  EXPORT unsigned __vset##name##lanes(unsigned a, unsigned b) {                                                        \
    return (Simd<lanes>::name(a, b) & Simd<lanes>::kTops) >> (Simd<lanes>::kBits - 1);                                 \
  }
#define UNARIES(name) UNARY(name, 2) UNARY(name, 4)
#define BINARIES(name) BINARY(name, 2) BINARY(name, 4)
#define COMPARISONS(name) COMPARISON(name, 2) COMPARISON(name, 4)
__COCL_UNARY_SIMD(UNARIES)
__COCL_BINARY_SIMD(BINARIES)
__COCL_SIMD_COMPARISONS(COMPARISONS)

}  // namespace cocl
