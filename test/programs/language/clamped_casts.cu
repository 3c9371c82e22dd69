// A cast to an integer clamps, whichever instructions a target makes it with. NaN gives what PTX's cvt does.
#include <cstdint>
#include <limits>

#include "check.h"

template <class Integer, class Real>
__global__ void castEach(const Real* reals, Integer* integers) {
  integers[threadIdx.x] = static_cast<Integer>(reals[threadIdx.x]);
}

template <class Integer, class Real>
Integer expected(Real x) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(x)) return sizeof(Real) == 4 && sizeof(Integer) == 4 ? 0 : Integer(1ULL << (8 * sizeof(Integer) - 1));
  return Integer(fminl(fmaxl(truncl(x), (long double)Limits::min()), (long double)Limits::max()));
}

template <class Integer, class Real>
void checkCast() {
  std::vector<Real> reals{std::numeric_limits<Real>::signaling_NaN()};
  for (const Real size : {0.0, 1e-40, 0.75, 1.0, 2.5, 0x1p24, 0x1p31, 0x1p32, 0x1p63, 0x1p64, HUGE_VAL, double{NAN}}) {
    for (const Real x : {size, -size})
      reals.insert(reals.end(), {x, std::nextafter(x, Real{0}), std::nextafter(x, 2 * x)});
  }
  Integer* integers = device_array<Integer>(reals.size());
  castEach<<<1, reals.size()>>>(to_device(reals), integers);
  const std::vector<Integer> got = to_host(integers, reals.size());
  for (size_t at = 0; at < reals.size(); ++at) CHECK(got[at] == expected<Integer>(reals[at]));
}

template <class... Integers>
void checkCastsTo() {
  (checkCast<Integers, float>(), ...);
  (checkCast<Integers, double>(), ...);
}

int main() {
  checkCastsTo<int32_t, uint32_t, int64_t, uint64_t>();
  return finish();
}
