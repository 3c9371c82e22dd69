// The distributions as the generators' kernels use them. `raw` takes as many numbers from a state as it gives at once,
// or one from a quasirandom point's bits; `finish` turns each into a Value.
#pragma once

#include <curand_kernel.h>

#include <concepts>

#include "runtime/libraries/rand/generator.h"

namespace cocl::rand {

using Philox = curandStatePhilox4_32_10;

template <class Word>
struct Bits {
  using Raw = Word;
  using Value = Word;
  __COCL_RANDOM static Word raw(Word bits) { return bits; }
  __COCL_RANDOM static Word raw(auto* state) { return curand(state); }
  __COCL_RANDOM static uint4 raw(Philox* state) { return curand4(state); }
  __COCL_RANDOM static Word finish(Word bits) { return bits; }
};

struct UniformFloat {
  using Raw = float;
  using Value = float;
  __COCL_RANDOM static float raw(std::integral auto bits) { return _curand_uniform(bits); }
  __COCL_RANDOM static float raw(auto* state) { return curand_uniform(state); }
  __COCL_RANDOM static float4 raw(Philox* state) { return curand_uniform4(state); }
  __COCL_RANDOM static float finish(float uniform) { return uniform; }
};

struct UniformDouble {
  using Raw = double;
  using Value = double;
  __COCL_RANDOM static double raw(std::integral auto bits) { return _curand_uniform_double(bits); }
  __COCL_RANDOM static double raw(auto* state) { return curand_uniform_double(state); }
  __COCL_RANDOM static double4 raw(Philox* state) { return curand_uniform4_double(state); }
  __COCL_RANDOM static double finish(double uniform) { return uniform; }
};

template <class Real>
struct NormalShape {
  using Raw = Real;
  using Value = Real;
  Real mean, stddev;
  bool exponentiate;

  explicit NormalShape(const Request& request)
      : mean(request.mean), stddev(request.stddev), exponentiate(request.distribution == Distribution::kLogNormal) {}

  __COCL_RANDOM Real finish(Real normal) const {
    const Real scaled = mean + stddev * normal;
    return exponentiate ? __cocl::random::exponential(scaled) : scaled;
  }
};

struct NormalFloat : NormalShape<float> {
  using NormalShape::NormalShape;
  __COCL_RANDOM static float raw(std::integral auto bits) { return _curand_normal_icdf(bits); }
  __COCL_RANDOM static float2 raw(auto* state) { return curand_normal2(state); }
  __COCL_RANDOM static float4 raw(Philox* state) { return curand_normal4(state); }
};

struct NormalDouble : NormalShape<double> {
  using NormalShape::NormalShape;
  __COCL_RANDOM static double raw(std::integral auto bits) { return _curand_normal_icdf_double(bits); }
  __COCL_RANDOM static double2 raw(auto* state) { return curand_normal2_double(state); }
  __COCL_RANDOM static double4 raw(Philox* state) { return curand_normal4_double(state); }
};

template <class Word>
struct TabulatedPoisson : Bits<Word> {
  using Value = unsigned;
  const curandDiscreteDistribution_st* table;

  __COCL_RANDOM unsigned finish(Word bits) const {
    if (table->method == CURAND_M2) return table->pick(bits);
    const double uniform = _curand_uniform_double(bits);
    unsigned low = 0, high = table->length - 1;
    while (low < high) {
      const unsigned middle = (low + high) / 2;
      if (table->columns()[middle].cut < uniform)
        low = middle + 1;
      else
        high = middle;
    }
    return table->least + low;
  }
};

struct ApproximatePoisson {
  using Raw = float;
  using Value = unsigned;
  double mean, stddev;
  __COCL_RANDOM static float raw(std::integral auto bits) { return _curand_normal_icdf(bits); }
  __COCL_RANDOM static float raw(auto* state) { return curand_normal(state); }
  __COCL_RANDOM static float4 raw(Philox* state) { return curand_normal4(state); }
  __COCL_RANDOM unsigned finish(float normal) const { return __cocl::random::roundedNormal(normal, mean, stddev); }
};

// Calls `fill` with the draw that answers the request, for a generator of Words.
template <class Word>
void withDraw(curandGenerator_st& generator, const Request& request, curandMethod_t poissonMethod, auto fill) {
  switch (request.distribution) {
    case Distribution::kBits:
      require(request.wide == (sizeof(Word) == 8), CURAND_STATUS_TYPE_ERROR);
      return fill(Bits<Word>());
    case Distribution::kUniform: return request.wide ? fill(UniformDouble()) : fill(UniformFloat());
    case Distribution::kNormal:
    case Distribution::kLogNormal: return request.wide ? fill(NormalDouble(request)) : fill(NormalFloat(request));
    case Distribution::kPoisson:
      if (poissonMethod == CURAND_DISCRETE_GAUSS) return fill(ApproximatePoisson{request.mean, sqrt(request.mean)});
      return fill(
          TabulatedPoisson<Word>{{}, generator.poissonTables.get(generator.backend, request.mean, poissonMethod)});
  }
}

}  // namespace cocl::rand
