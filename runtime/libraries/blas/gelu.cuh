#pragma once

namespace cocl::blas {

// GELU is x (1 + tanh(kSlope (x + kCubic x^3))) / 2, as in NVIDIA's library.
template <class Real>
struct Gelu {
  static constexpr Real kSlope = 0.7978845608028654, kCubic = 0.044715;

  __device__ explicit Gelu(Real input) : x(input), t(tanh(kSlope * (x + kCubic * x * x * x))) {}
  __device__ Real value() const { return x * (1 + t) / 2; }
  __device__ Real derivative() const { return (1 + t + x * (1 - t * t) * kSlope * (1 + 3 * kCubic * x * x)) / 2; }

  Real x;
  Real t;
};

}  // namespace cocl::blas
