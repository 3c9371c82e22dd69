// The approximate circular functions and tanh, for a target without instructions for them.
#pragma once

#include "translator/library/intrinsics/fast_math.h"
#include "translator/library/math/coefficients.h"

namespace cocl {

// `Primitives` has exp2 and fdivide. As in CUDA, the sine's error is absolute, and grows with the angle.
template <class Primitives>
struct WithSeries : Primitives {
  DEVICE static float sin(float x) {
    const float turns = turnsOf(x);
    const float size = math::fabs(turns);
    return ofQuarterTurn(math::copysign(__builtin_fminf(size, 0.5F - size), turns));
  }
  DEVICE static float cos(float x) { return ofQuarterTurn(0.25F - math::fabs(turnsOf(x))); }
  DEVICE static float tan(float x) { return Primitives::fdivide(sin(x), cos(x)); }

  // CUDA allows a relative error of 2^-11.
  DEVICE static float tanh(float x) {
    const float far = 1 - Primitives::fdivide(2, Primitives::exp2(math::fabs(x) * 2.88539008F) + 1);
    return math::copysign(math::fabs(x) < 0.0625F ? math::Unfused::step(x * x, x * (-1.0F / 3), x) : far, x);
  }

 private:
  // Between -1/2 and 1/2.
  DEVICE static float turnsOf(float radians) {
    const float turns = radians * (math::Constants<float>::kTwoOverPi.high / 4);
    return turns - math::rint(turns);
  }
  DEVICE static float ofQuarterTurn(float turns) { return turns * math::roughSine<math::Unfused>(turns * turns); }
};

}  // namespace cocl
