// Transforms of doubles for a device that has none. VkFFT writes its own OpenCL C, which such a device cannot build,
// while these kernels are CUDA and so get cocl's software arithmetic.
#pragma once

#include "runtime/libraries/fft/problem.h"

namespace cocl::fft {

size_t plainScratchBytes(const Axes& lengths);

// In place, on a dense complex array. Each element costs the sum of the lengths' prime factors.
cudaError_t transformPlainly(void* dense, void* scratch, const Axes& lengths, bool inverse, cudaStream_t stream);

}  // namespace cocl::fft
