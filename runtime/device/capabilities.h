// All that the runtime knows about an OpenCL device. No other file asks which vendor it is dealing with.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "image/image.h"
#include "runtime/device/opencl.h"

namespace cocl::runtime {

inline constexpr std::array<size_t, 3> kCudaMaxBlock{1024, 1024, 64};

// Where a driver departs from the specification, or goes beyond it. docs/devices.md names the test of each.
struct Quirks {
  bool takesPtx = false;                 // inline PTX and the -cl-nv options; mem_fence orders only a work-group
  bool reachesMappedMemory = false;      // a kernel can use the host address of a mapped ALLOC_HOST_PTR buffer
  bool startsKernelsUnflushed = false;   // clFlush does nothing for a kernel, at a fifth of a launch's cost
  bool buildStallsContext = false;       // a build holds up the queues of its context; loading the binary is quick
  bool runsOnlyWhenAwaited = false;      // a queue runs inside clFinish, so a wait for the host would never end
  bool checksBufferBounds = false;       // worth a buffer per allocation
  bool needsUnoptimizedCode = false;     // cannot run some intrinsics that its own optimiser forms
  bool subGroupsNeedWholeGroup = false;  // a shuffle is wrong unless the whole work-group makes it
  bool isSlowWithBarriers = false;       // on a CPU, takes minutes to build a kernel with a few dozen
  bool needsBarrierAtJoins = false;      // else, after a conditional barrier, all threads go the way of the first
  bool needsRowsAtBarriers = false;      // miscompiles conditional barriers in a work-group that is one item wide
  bool addsBarriersToLoops = false;      // and then miscompiles some of them for a work-group of one
  bool buildsAgainForBinary = false;     // asking for a binary builds code that no launch uses; it has its own cache
  bool linksAtLaunch = false;            // compiles on its own threads at a first launch, and runs the linker
  bool keepsBlocksOnStack = false;       // all private memory of a work-group, on a thread with the default stack
  bool finishSkipsFlushedWork = false;   // clFinish waits only for what came after the last clFlush
  bool losesPrivateAddresses = false;    // its vectoriser takes one, as an integer, for the same in every thread
  size_t hiddenLocalBytes = 0;           // taken from local memory when a kernel has a local argument
  const char* wrongResults = nullptr;    // a fault that cocl cannot work around, for a warning
};

enum class DeviceClass : uint8_t { DiscreteGpu, IntegratedGpu, Accelerator, Cpu };  // best first

// How the driver gives out memory that the host and kernels use in place, at one address.
enum class SharedMemory : uint8_t { None, MappedBuffer, FineGrainedSvm, IntelUsm };

struct PciAddress {
  uint32_t domain = 0;
  uint32_t bus = 0;
  uint32_t device = 0;
};

struct Capabilities {
  Capabilities(cl_platform_id platformId, cl_device_id deviceId);

  cl_platform_id platform;
  cl_device_id id;
  std::string name;
  std::string platformName;
  std::string driverVersion;
  std::string obstacle;  // why cocl cannot use the device; empty if it can
  DeviceClass deviceClass = DeviceClass::Cpu;
  Quirks quirks;
  std::array<uint8_t, 16> uuid{};
  PciAddress pci;

  uint32_t computeUnits = 0;
  uint32_t megahertz = 0;
  uint32_t nvidiaArchitecture = 0;  // 90 for sm_90; 0 for other vendors
  uint64_t globalBytes = 0;
  uint64_t cacheBytes = 0;
  uint64_t localBytes = 0;
  size_t stackBytes = 0;  // of the threads that run kernels, where that is known
  uint64_t bufferAlignment = 0;
  size_t maxThreadsPerBlock = 0;
  std::array<size_t, 3> maxBlock{};

  bool hasDouble = false;
  bool hasAtomics64 = false;
  bool hasWarpSubGroups = false;
  bool dividesExactly = false;
  bool correctsErrors = false;
  bool hasWatchdog = false;
  bool sharesHostMemory = false;  // kernels run in this process's address space
  bool hasOwnMemory = false;      // which kernels reach much faster than the host's
  SharedMemory sharedMemory = SharedMemory::None;
  bool sharesConcurrently = false;  // the driver promises that the host and a running kernel can use it together

  [[nodiscard]] bool isCpu() const { return deviceClass == DeviceClass::Cpu; }
  [[nodiscard]] image::Profile bestProfile() const {
    if (quirks.takesPtx) return image::Profile::Nvidia;
    if (quirks.isSlowWithBarriers && isCpu()) return image::Profile::Warps;
    return hasWarpSubGroups ? image::Profile::SubGroup : image::Profile::Portable;
  }
};

}  // namespace cocl::runtime
