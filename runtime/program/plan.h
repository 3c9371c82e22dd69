// Which of a kernel's codes a launch uses, and where its shared memory goes.
#pragma once

#include "runtime/device/device.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

struct Plan {
  const image::KernelCode* code = nullptr;
  size_t spillBytes = 0;             // COCL_SPILL_BYTES; 0 if shared memory is local memory
  size_t stackBytes = 0;             // COCL_STACK_BYTES; 0 if the kernel does not recurse
  bool guarded = false;              // see guard.h
  bool translatesAddresses = false;  // COCL_TRANSLATE_ADDRESSES
  bool flattensBlock = false;        // a block that is one thread wide runs as a row of work-items
};

// `stackLimit` is cudaLimitStackSize. Throws if no code of the kernel fits the device.
Plan planLaunch(const Device& device, const Launch& launch, image::Profile profile, size_t stackLimit);

inline size_t volumeOf(dim3 size) { return size_t{size.x} * size.y * size.z; }

// 0 for an argument that is not local memory.
size_t localBytesOf(const image::Argument& argument, const Launch& launch);

size_t gridStateBytesOf(const image::Argument& argument, const Launch& launch, const Plan& plan);

}  // namespace cocl::runtime
