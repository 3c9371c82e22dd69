// What the runtime knows about an OpenCL device. The driver is identified here, so that other code can test for a
// capability or a quirk (see image/quirks.def) and need not know the vendor.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "image/target.h"
#include "runtime/device/opencl.h"

namespace cocl::runtime {

inline constexpr std::array<size_t, 3> kCudaMaxBlock{1024, 1024, 64};

using image::Quirks;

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
  // `platform=NAME`, `cpu` or `gpu`, and each `extension=NAME` and `sub-group-size=N`.
  image::Traits traits;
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
  bool dividesExactly = false;
  bool keepsSubnormals = false;
  bool correctsErrors = false;
  bool hasWatchdog = false;
  bool sharesHostMemory = false;  // kernels run in this process's address space
  bool hasOwnMemory = false;      // it has memory that kernels reach much faster than the host's
  SharedMemory sharedMemory = SharedMemory::None;
  bool sharesConcurrently = false;  // the driver promises that the host and a running kernel can use it together

  [[nodiscard]] bool isCpu() const { return deviceClass == DeviceClass::Cpu; }
  // The name of the profile that suits the device best.
  [[nodiscard]] std::string_view bestProfile() const { return image::presetSuiting(traits).name; }
  // The translator's target for this device under a profile. Throws std::invalid_argument if the profile is malformed.
  [[nodiscard]] image::Target targetFor(std::string_view profile) const;
};

}  // namespace cocl::runtime
