// The approximate float functions, from AMD's instructions. Its manuals give no bound for those of the sine and cosine.
#include "translator/library/intrinsics/fast_math_series.h"
#include "translator/library/targets/amd/instructions.h"

namespace cocl {
namespace {

template <bool kFlush>
struct Instructions {
  DEVICE static float exp2(float x) { return kFlush ? amd::exp2Instruction(x) : amd::exp2(x); }
  DEVICE static float log2(float x) { return kFlush ? amd::log2Instruction(x) : amd::log2(x); }
  DEVICE static float log(float x) { return log2(x) * 0.693147181F; }

  DEVICE static float fdivide(float x, float y) {
    const float factor = !kFlush && __builtin_fabsf(y) < 0x1p-126F ? 0x1p24F : 1;
    return x * factor * amd::reciprocalInstruction(y * factor);
  }
};
using Plain = WithSeries<Instructions<false>>;
using Flushing = WithSeries<Instructions<true>>;

}  // namespace

DEFINE_APPROXIMATE_MATH

}  // namespace cocl
