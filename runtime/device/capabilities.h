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

// What device memory is made of; see driver_memory.h.
enum class DeviceMemory : uint8_t { Buffer, FixedBuffer, CoarseGrainedSvm };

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
  uint32_t version = 0;       // of OpenCL: 12 for 1.2
  std::string laterLanguage;  // see laterLanguageOf
  std::string obstacle;       // why cocl cannot use the device; empty if it can
  DeviceClass deviceClass = DeviceClass::Cpu;
  Quirks quirks;
  // `platform=NAME`, `cpu` or `gpu`, and each `extension=NAME` and `sub-group-size=N`.
  image::Traits traits;
  // All that it has, with the width of its own sub-groups. Use targets.h for what to translate for.
  image::Target features;
  std::array<uint8_t, 16> uuid{};
  PciAddress pci;

  uint32_t computeUnits = 0;  // each can run a work-group of any size
  uint32_t megahertz = 0;
  uint32_t nvidiaArchitecture = 0;  // 90 for sm_90; 0 for other vendors
  uint64_t globalBytes = 0;
  uint64_t cacheBytes = 0;
  uint64_t localBytes = 0;
  size_t stackBytes = 0;  // of the threads that run kernels, where that is known
  uint64_t bufferAlignment = 0;
  uint64_t largestBuffer = 0;  // that the driver promises; it may give more
  // The most work-items in a group: in all, for a kernel that does not state its group's size, and along each axis.
  size_t groupItems = 0;
  size_t openGroupItems = 0;
  std::array<size_t, 3> groupAxes{};

  bool hasDouble = false;
  bool hasAtomics64 = false;
  bool dividesExactly = false;
  bool correctsErrors = false;
  bool hasWatchdog = false;
  bool sharesHostMemory = false;  // kernels run in this process's address space
  bool hasOwnMemory = false;      // it has memory that kernels reach much faster than the host's
  bool hasSvm = false;
  DeviceMemory deviceMemory = DeviceMemory::Buffer;
  SharedMemory sharedMemory = SharedMemory::None;
  bool sharesConcurrently = false;  // the driver promises that the host and a running kernel can use it together

  [[nodiscard]] bool isCpu() const { return deviceClass == DeviceClass::Cpu; }
  [[nodiscard]] bool has(std::string_view extension) const;
  // The answer of clGetDeviceInfo, or zero if the driver does not know the question.
  template <class T>
  [[nodiscard]] T ask(cl_device_info question) const {
    return cl::info<T>(clGetDeviceInfo, id, question);
  }
  // For the keys of whatever is cached about the device.
  [[nodiscard]] std::string identity() const { return platformName + "\n" + driverVersion + "\n" + name; }
};

}  // namespace cocl::runtime
