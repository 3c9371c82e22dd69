// The operations on floats that CUDA rounds correctly, for devices that do not.
#include "translator/library/emulation/ieee.h"

namespace cocl::ieee {
namespace {

using F = Binary32;
using math::bitsOf;

DEVICE float real(uint32_t bits) { return math::fromBits<float>(bits); }

// Whether quotients of such numbers, and their remainders, stay normal.
DEVICE bool isModerate(uint32_t size) { return size - bitsOf(0x1p-60F) < bitsOf(0x1p60F) - bitsOf(0x1p-60F); }

DEVICE __attribute__((always_inline)) uint32_t quotientOf(uint32_t x, uint32_t y) {
  return F::divide(x, y, [](uint32_t a, uint32_t b) {
    return static_cast<uint32_t>(static_cast<float>(a) / static_cast<float>(b) * 0x1p24F);
  });
}

DEVICE __attribute__((always_inline)) uint32_t rootOf(uint32_t x) {
  return F::sqrt(x, [](uint32_t a) {
    const float scaled = static_cast<float>(a) * 0x1p25F;
    return static_cast<uint32_t>(scaled * estimateRsqrt(scaled));
  });
}

}  // namespace

// These take bits, since even fabs may flush a subnormal float.
OUT_OF_LINE EMULATION(add.f32, uint32_t, add32, uint32_t x, uint32_t y) { return F::add(x, y); }
OUT_OF_LINE EMULATION(multiply.f32, uint32_t, multiply32, uint32_t x, uint32_t y) { return F::multiply(x, y); }
OUT_OF_LINE EMULATION(fma.f32, uint32_t, fma32, uint32_t x, uint32_t y, uint32_t z) { return F::fma(x, y, z); }
OUT_OF_LINE EMULATION(divide.f32, uint32_t, divide32, uint32_t x, uint32_t y) { return quotientOf(x, y); }
OUT_OF_LINE EMULATION(sqrt.f32, uint32_t, sqrt32, uint32_t x) { return rootOf(x); }
OUT_OF_LINE EMULATION(fmod.f32, uint32_t, fmod32, uint32_t x, uint32_t y) { return F::fmod(x, y); }

// With a working fma, one step of Newton's method leaves two candidates, and their exact remainders decide.
EMULATION(divide_by_fma.f32, float, divideByFma, float x, float y) {
  if (!isModerate(F::size(bitsOf(x))) || !isModerate(F::size(bitsOf(y)))) return real(quotientOf(bitsOf(x), bitsOf(y)));
  const float inverse = 1 / y;
  const float rough = x * inverse;
  const float near = math::fma(math::fma(-rough, y, x), inverse, rough);
  const float rest = math::fma(-near, y, x);
  const float other = real(((bitsOf(rest) ^ bitsOf(x)) & F::kSign) == 0 ? bitsOf(near) + 1 : bitsOf(near) - 1);
  return math::fabs(math::fma(-other, y, x)) < math::fabs(rest) ? other : near;
}

// The product of two neighbours stands for the square of their midpoint.
EMULATION(sqrt_by_fma.f32, float, sqrtByFma, float x) {
  if (!isModerate(bitsOf(x))) return real(rootOf(bitsOf(x)));
  const float inverse = estimateRsqrt(x);
  const float rough = x * inverse;
  const float near = math::fma(math::fma(-rough, rough, x), inverse / 2, rough);
  const float below = real(bitsOf(near) - 1);
  const float above = real(bitsOf(near) + 1);
  return math::fma(-below, near, x) <= 0 ? below : (math::fma(-above, near, x) > 0 ? above : near);
}

}  // namespace cocl::ieee
