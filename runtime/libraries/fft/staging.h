// Copies between a user's array, of any layout and element type, and a dense complex one in float or double.
#pragma once

#include "runtime/libraries/fft/problem.h"

namespace cocl::fft {

enum class Form {
  Complex,
  Real,
  // The first half of each row of a real array's spectrum. The rest follows from symmetry.
  HalfSpectrum
};

struct UserArray {
  void* data;
  Form form;
  Precision precision;
  Axes strides;
};

// `lengths` are those of the dense array.
cudaError_t gather(const UserArray& from, void* dense, const Axes& lengths, cudaStream_t stream);
cudaError_t scatter(void* dense, const UserArray& to, const Axes& lengths, cudaStream_t stream);

// The offset of each element, in the order of a dense array.
cudaError_t listOffsets(Axes lengths, Axes strides, uint64_t* offsets, cudaStream_t stream);

}  // namespace cocl::fft
