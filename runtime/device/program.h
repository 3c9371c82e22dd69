// Builds OpenCL C into a kernel, or loads the binary from the disk cache.
#pragma once

#include <set>
#include <string>

#include "runtime/device/device.h"
#include "runtime/device/kernel_cache.h"
#include "runtime/device/unoptimized_build.h"

namespace cocl::runtime {

struct KernelSource {
  std::string title;  // for messages
  std::string entry;
  std::string text;
  std::string options;
  std::string sizeAttribute;  // see image::KernelCode
  // Only for a driver that reports registers: the block's size if it is fixed, and the most registers that a thread may
  // use. 0 leaves either open.
  size_t blockThreads = 0;
  int registerLimit = 0;
  uint32_t assumedSubGroupWidth = 0;  // see image::kAssumesSubGroupWidth; 0 if any will do
  bool inBackground = false;          // if so, the build must not hold up the device's queues
  bool isForSmallLaunch = false;      // if so, it may get an UnoptimizedBuild
  bool isUnoptimized = false;         // see withoutOptimization
};

// One build of a kernel for a device.
struct BuiltKernel {
  cl::Kernel kernel;
  int registers = 0;              // 0 if the driver does not say
  size_t groupLimit = SIZE_MAX;   // the most work-items in a group, if the driver says
  uint64_t memoryListSerial = 0;  // of the MemoryList that it was last given, if any
  // What each OpenCL argument was last set to, so that a launch sets only those that differ.
  struct Argument {
    std::string identity;
    // For a pointer into an allocation: the address, and AddressSpace::removals at the time. While both are the same,
    // the address need not be looked up again.
    Address address = 0;
    uint64_t removals = 0;
  };
  std::vector<Argument> lastArguments;
  // The launch shapes seen so far, for a driver that compiles the kernel again for each new one.
  std::set<std::array<size_t, 4>> shapes;
  std::shared_ptr<UnoptimizedBuild> unoptimized;  // null for an optimised build

  bool hasEmulatedSubGroups = false;  // see Quirks::emulatesSubGroups
  uint32_t assumedSubGroupWidth = 0;
  std::set<std::array<size_t, 3>> groupsWithAssumedWidth;
  // A driver may choose the width for each kernel, and for each shape of its work-groups.
  bool hasAssumedSubGroups(const Capabilities& device, const std::array<size_t, 3>& group);
};

// What every kernel is built with, since a pointer may lie outside the buffer that it is passed with, and a buffer may
// be of any size.
inline const char* addressingOption(const Capabilities& device) {
  return device.quirks.prefersShortOffsets ? " -cl-intel-greater-than-4GB-buffer-required" : "";
}

// Throws with the build log if the driver rejects the source.
BuiltKernel buildKernel(Device& device, const KernelSource& source);

const KernelCache& userCache();
std::string cacheKeyOf(const Device& device, const KernelSource& source);
// Whether buildKernel would only load it.
bool isInCache(const Device& device, const KernelSource& source);

}  // namespace cocl::runtime
