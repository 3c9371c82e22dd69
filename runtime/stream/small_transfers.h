// Small copies and fills as a kernel of the runtime's, for a driver whose own commands cost several launches each.
#pragma once

#include "runtime/stream/stream.h"

namespace cocl::runtime {

// The most that a kernel copies or fills, and that it takes from pageable memory among its arguments.
inline constexpr size_t kLargestSmallTransfer = 64 * kKiB;
inline constexpr size_t kLargestSmallUpload = 256;

// Counts a small transfer, and tells whether there have been enough to repay the kernel's build.
bool prefersKernelForSmallTransfer(Stream& stream);

// Kernels of the stream's device must reach each address as it is, and the ranges must not overlap.
void copyByKernel(Stream& stream, Address to, Address from, size_t bytes);
void fillByKernel(Stream& stream, Address to, uint32_t word, size_t bytes);
// These two are for pageable memory. The second waits, and returns false if it could not be done.
void uploadByKernel(Stream& stream, Address to, const void* from, size_t bytes);
bool downloadByKernel(Stream& stream, void* to, Address from, size_t bytes);

}  // namespace cocl::runtime
