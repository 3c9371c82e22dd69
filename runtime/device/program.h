// OpenCL C in, a kernel out, by way of the disk cache.
#pragma once

#include <set>
#include <string>

#include "runtime/device/device.h"
#include "runtime/device/kernel_cache.h"

namespace cocl::runtime {

struct KernelSource {
  std::string title;  // for messages
  std::string entry;
  std::string text;
  std::string options;
  std::string sizeAttribute;  // see image::KernelCode
  // For a driver that reports registers: the block's size if it is fixed, and a limit on them.
  size_t blockThreads = 0;
  int registerLimit = 0;
  bool inBackground = false;  // if so, the build must not hold up the device's queues
};

// One build of a kernel for a device.
struct BuiltKernel {
  cl::Kernel kernel;
  int registers = 0;  // 0 if the driver does not say
  // What each OpenCL argument was last set to, so that a launch sets only those that differ.
  struct Argument {
    std::string identity;
    // For a buffer of plain device memory: the address that led to it, and when; see AddressSpace::removals.
    Address address = 0;
    uint64_t removals = 0;
  };
  std::vector<Argument> lastArguments;
  // The shapes that it was launched in, for a driver that compiles for each.
  std::set<std::array<size_t, 4>> shapes;
};

// Throws with the build log if the driver rejects the source.
BuiltKernel buildKernel(Device& device, const KernelSource& source);

const KernelCache& userCache();
std::string cacheKeyOf(const Device& device, const KernelSource& source);

}  // namespace cocl::runtime
