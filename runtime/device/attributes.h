// An OpenCL device in CUDA's terms.
#pragma once

#include <array>
#include <string>

#include "runtime/device/device.h"

namespace cocl::runtime {

// The least that any device reports, so that programs take the paths that cocl implements.
inline constexpr int kComputeCapability = 80;
inline constexpr int kWarpSize = 32;
inline constexpr int kRegistersPerUnit = 65536;
inline constexpr std::array<unsigned, 3> kMaxGrid{0x7fffffff, 65535, 65535};
inline constexpr int kGreatestStreamPriority = -5;
inline constexpr size_t kPitchAlignment = 512;
inline constexpr uint64_t kDefaultSharedLimit = 48 * kKiB;
inline constexpr uint64_t kLargestSharedLimit = 163 * kKiB;

// With CUDA, a program never runs on a GPU older than the architecture that it was compiled for, and its host code may
// check that or count on it. So the devices report at least the newest architecture among the program's objects.
void raiseComputeCapability(uint32_t architecture);

// Whether managed memory moves to the device; see memory/pager.h.
bool pagesManagedMemory(const Capabilities& device);

int attributeOf(const Device& device, cudaDeviceAttr attribute);
cudaDeviceProp propertiesOf(const Device& device);
cudaUUID_t uuidOf(const Device& device);
// Whether kernels of `device` can use the memory of `peer`.
bool canAccessPeer(const Device& device, const Device& peer);
std::string busIdOf(const Device& device);
Device& deviceWithBusId(const char* busId);

// The most local memory that a kernel may get in arrays of its own, if its driver is willing.
size_t largestLocalArray(const Capabilities& device);

}  // namespace cocl::runtime
