// The elements of a product's result, alone and four at a time.
#pragma once

#include "runtime/libraries/blas/product/sources.cuh"

namespace cocl::blas {

// Four neighbours in a column.
template <class T>
struct alignas(sizeof(T) < 4 ? 8 : 16) Quad {
  friend BLAS_DEVICE Quad operator+(const Quad a, const Quad b) {
    return {
        {a.values[0] + b.values[0], a.values[1] + b.values[1], a.values[2] + b.values[2], a.values[3] + b.values[3]}};
  }
  friend BLAS_DEVICE Quad operator*(T a, const Quad b) {
    return {{a * b.values[0], a * b.values[1], a * b.values[2], a * b.values[3]}};
  }

  T values[4];
};

template <class To, class From>
BLAS_DEVICE Quad<To> converted(const Quad<From> quad) {
  return {{To(quad.values[0]), To(quad.values[1]), To(quad.values[2]), To(quad.values[3])}};
}

// Where the sums are floats, memory may hold a 16-bit type instead.
template <class Sum>
BLAS_DEVICE Sum loadElement(const void* data, cudaDataType type, int64_t index) {
  if constexpr (std::is_same_v<Sum, float>) {
    if (type != CUDA_R_32F) {
      const uint16_t bits = static_cast<const uint16_t*>(data)[index];
      return type == CUDA_R_16F ? __half2float(__ushort_as_half(bits)) : __uint_as_float(uint32_t{bits} << 16);
    }
  }
  return static_cast<const Sum*>(data)[index];
}

template <class Sum>
BLAS_DEVICE void storeElement(void* data, cudaDataType type, int64_t index, Sum value) {
  if constexpr (std::is_same_v<Sum, float>) {
    if (type != CUDA_R_32F) {
      static_cast<uint16_t*>(data)[index] =
          type == CUDA_R_16F ? __half_as_ushort(__float2half(value)) : __bfloat16_as_ushort(__float2bfloat16(value));
      return;
    }
  }
  static_cast<Sum*>(data)[index] = value;
}

}  // namespace cocl::blas
