// What the kernels share that give a whole block to one column.
#pragma once

#include "runtime/libraries/blas/arithmetic.cuh"
#include "runtime/libraries/solver/kernels.h"

namespace cocl::solver {

using blas::conjugated;
using blas::fromParts;
using blas::imaginaryPart;
using blas::isZero;
using blas::kThreads;
using blas::RealOf;
using blas::realPart;

inline constexpr int kLanes = 32;
inline constexpr unsigned kAllLanes = ~0U;

// A matrix with none of the options of a Matrix. These kernels are brief, so their arguments are much of their cost.
template <class T>
struct Strided {
  Strided(const Matrix& a)
      : data(a.data != nullptr ? static_cast<T*>(addressOf(a)) : nullptr),
        rowStep(a.rowStep),
        columnStep(a.columnStep) {}
  __device__ T& operator()(int64_t row, int64_t column = 0) const { return data[row * rowStep + column * columnStep]; }

  T* data;
  int64_t rowStep;
  int64_t columnStep;
};

// Combines the values of a block's threads in a fixed order, and gives each the result.
template <class T, class Combine>
__device__ __forceinline__ T combinedInBlock(T value, T* shared, const Combine& combine) {
  constexpr int kGroups = 16;
  shared[threadIdx.x] = value;
  __syncthreads();
  if (threadIdx.x < kGroups) {
    for (int i = kGroups; i < kThreads; i += kGroups) value = combine(value, shared[threadIdx.x + i]);
    shared[kThreads + threadIdx.x] = value;
  }
  __syncthreads();
  value = shared[kThreads];
  for (int i = 1; i < kGroups; ++i) value = combine(value, shared[kThreads + i]);
  return value;
}

// The room that combinedInBlock needs.
inline constexpr int kCombining = kThreads + 16;

}  // namespace cocl::solver
