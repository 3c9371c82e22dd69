// Exact division and square roots on a device whose own are a few ulps off, and that has no fma to find out by how
// many. The remainder of the device's result is small, so a product of integers gives it even though its upper half is
// lost. Results at the edge of a binade or of the range, and the rare ones that one correction leaves wrong, take long
// division.
#include "translator/library/emulation/ieee.h"

namespace cocl::ieee {

DEVICE uint32_t longDivision(uint32_t x, uint32_t y) asm("emulated.divide.f32");
DEVICE uint64_t longDivision(uint64_t x, uint64_t y) asm("emulated.divide.f64");
DEVICE uint32_t longRoot(uint32_t x) asm("emulated.sqrt.f32");
DEVICE uint64_t longRoot(uint64_t x) asm("emulated.sqrt.f64");

namespace {

#define INLINE DEVICE __attribute__((always_inline))

template <class Word>
struct Corrected {
  using F = Format<Word>;
  using Real = typename F::Real;
  using Signed = std::make_signed_t<Word>;

  INLINE static Word digitsOf(Word x) { return (x & (F::kUnit - 1)) | F::kUnit; }
  INLINE static int exponentOf(Word x) { return static_cast<int>(F::size(x) >> F::kFractionBits); }
  // The product and the quotient of two such numbers are normal.
  INLINE static bool isModerate(Word x) {
    return static_cast<unsigned>(exponentOf(x) - ((F::kBias / 2) + 3)) < F::kBias - 5U;
  }

  // The nearest whole number to their quotient, which must be small.
  INLINE static Signed stepsIn(Signed remainder, Word step) {
    const auto top = [](Signed number) { return static_cast<float>(static_cast<int32_t>(number >> (F::kBits - 32))); };
    return static_cast<int32_t>(__builtin_rintf(top(remainder) / top(step)));
  }

  // Below a power of two the spacing halves, so that is only right if it is exact.
  INLINE static bool staysInBinade(Word digits, Signed remainder) {
    return digits - F::kUnit < F::kUnit && (digits != F::kUnit || remainder >= 0);
  }

  INLINE static Word divide(Word x, Word y) {
    const Word rough = math::bitsOf(math::fromBits<Real>(x) / math::fromBits<Real>(y));
    const Word divisor = digitsOf(y);
    const int shift = exponentOf(x) - exponentOf(y) - exponentOf(rough) + F::kBias + F::kFractionBits;
    const auto first = static_cast<Signed>((digitsOf(x) << (shift & (F::kBits - 1))) - (digitsOf(rough) * divisor));
    const Signed steps = stepsIn(first, divisor);
    const auto remainder = static_cast<Signed>(first - (steps * divisor));
    const bool isNearest = static_cast<Word>(2 * remainder) + divisor < 2 * divisor;
    if (__builtin_expect(
            isModerate(x) && isModerate(y) && isNearest && staysInBinade(digitsOf(rough) + steps, remainder), 1))
      return rough + steps;
    return longDivision(x, y);
  }

  INLINE static Word sqrt(Word x) {
    const Word rough = math::bitsOf(static_cast<Real>(__builtin_elementwise_sqrt(math::fromBits<Real>(x))));
    const int shift = exponentOf(x) - (2 * exponentOf(rough)) + F::kBias + F::kFractionBits;
    const Word square = digitsOf(x) << (shift & (F::kBits - 1));
    const Signed steps =
        stepsIn(static_cast<Signed>(square - (digitsOf(rough) * digitsOf(rough))), 2 * digitsOf(rough));
    const Word digits = digitsOf(rough) + steps;
    const auto remainder = static_cast<Signed>(square - (digits * digits));
    const bool isNearest = static_cast<Word>(remainder) + digits - 1 < 2 * digits;
    if (__builtin_expect(x < F::kSign && isModerate(x) && isNearest && staysInBinade(digits, remainder), 1))
      return rough + steps;
    return longRoot(x);
  }
};

}  // namespace

EMULATION(divide_by_remainder.f32, uint32_t, divideByRemainder, uint32_t x, uint32_t y) {
  return Corrected<uint32_t>::divide(x, y);
}
EMULATION(divide_by_remainder.f64, uint64_t, divideByRemainder, uint64_t x, uint64_t y) {
  return Corrected<uint64_t>::divide(x, y);
}
EMULATION(sqrt_by_remainder.f32, uint32_t, sqrtByRemainder, uint32_t x) { return Corrected<uint32_t>::sqrt(x); }
EMULATION(sqrt_by_remainder.f64, uint64_t, sqrtByRemainder, uint64_t x) { return Corrected<uint64_t>::sqrt(x); }

}  // namespace cocl::ieee
