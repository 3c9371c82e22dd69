// Visits the corresponding elements of several tensors, whatever their strides.
#pragma once

#include "runtime/libraries/dnn/tensor.h"

namespace cocl::dnn {

inline constexpr int kMaxOperands = 6;

// Where one element is in each operand.
struct Offsets {
  int of[kMaxOperands] = {};
};

// Its dimensions run from the fastest, and those that lie end to end in every operand are one.
struct Walk {
  static constexpr int kMaxRank = 5;
  int rank = 0;
  unsigned count = 1;
  unsigned size[kMaxRank] = {};
  int stride[kMaxRank][kMaxOperands] = {};

#ifdef __CUDACC__
  __device__ Offsets offsets(unsigned index, Offsets at = {}) const {
#pragma unroll
    for (int d = 0; d < kMaxRank; ++d) {
      if (d >= rank) break;
      const unsigned rest = d + 1 < rank ? index / size[d] : 0;
      const int position = index - rest * size[d];
#pragma unroll
      for (int operand = 0; operand < kMaxOperands; ++operand) at.of[operand] += position * stride[d][operand];
      index = rest;
    }
    return at;
  }
#endif
};

// In a reduction the second operand is the result, and its sizes of 1 mark the dimensions that are reduced.
enum class Dimensions { All, Kept, Reduced };

// The first operand gives the shape and the order. The others are broadcast to it.
Walk walkOver(std::initializer_list<Layout> operands, Dimensions which = Dimensions::All);

}  // namespace cocl::dnn
