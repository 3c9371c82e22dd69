#include "runtime/device/capabilities.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "image/items.h"
#include "runtime/device/features.h"
#include "runtime/support/error.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// Queries of later OpenCL versions and of extensions. A driver without one answers with an error.
constexpr cl_device_info kSvmCapabilities = 0x1053;
constexpr cl_bitfield kSvmCoarseGrain = 1U << 0;
constexpr cl_bitfield kSvmFineGrain = 1U << 1;
constexpr cl_bitfield kSvmAtomics = 1U << 3;
constexpr cl_device_info kUsmHostCapabilities = 0x4190;
constexpr cl_bitfield kUsmAccess = 1U << 0;
constexpr cl_bitfield kUsmConcurrentAtomics = 1U << 3;
constexpr cl_device_info kUuid = 0x106A;
constexpr cl_device_info kPciBusInfo = 0x410F;
constexpr cl_device_info kIntelSubGroupSizes = 0x4108;
constexpr cl_device_info kIntelUnitsPerCore = 0x4254;
constexpr cl_device_info kAmdGroupItems = 0x4031;
constexpr cl_device_info kExtensionVersions = 0x1060;
constexpr cl_device_info kNvidiaMajor = 0x4000;
constexpr cl_device_info kNvidiaMinor = 0x4001;
constexpr cl_device_info kNvidiaWatchdog = 0x4005;

DeviceClass classOf(const Capabilities& device) {
  const auto type = device.ask<cl_device_type>(CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return DeviceClass::Cpu;
  if ((type & CL_DEVICE_TYPE_GPU) == 0) return DeviceClass::Accelerator;
  return device.ask<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0 ? DeviceClass::IntegratedGpu
                                                                 : DeviceClass::DiscreteGpu;
}

// The text is like "OpenCL 3.0 NEO".
uint32_t versionOf(cl_device_id device) {
  const std::string words = cl::infoText(clGetDeviceInfo, device, CL_DEVICE_VERSION);
  constexpr size_t kMajor = sizeof "OpenCL";
  return words.size() > kMajor + 2 ? (words[kMajor] - '0') * 10 + (words[kMajor + 2] - '0') : 0;
}

std::string obstacleOf(const Capabilities& device) {
  if (device.ask<cl_bool>(CL_DEVICE_AVAILABLE) == 0) return "it is not available";
  if (device.ask<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE) == 0) return "it has no compiler";
  if (device.ask<cl_uint>(CL_DEVICE_ADDRESS_BITS) != 64) {
    return text("its addresses are not 64 bits wide",
                device.platformName == "clvk" ? "; clvk has such addresses with CLVK_SPIRV_ARCH=spir64" : "");
  }
  if (device.ask<cl_bool>(CL_DEVICE_ENDIAN_LITTLE) == 0) return "it is big-endian";
  return device.version < 12 ? "it is older than OpenCL 1.2" : "";
}

// PoCL's version ends like "RELOC, SPIR, LLVM 15.0.6, SLEEF, DISTRO". One that does not say is taken to be old.
bool hasOldLlvm(const std::string& platformVersion) {
  constexpr std::string_view kLabel = "LLVM ";
  constexpr long kFirstSound = 17;
  const size_t at = platformVersion.find(kLabel);
  return at == std::string::npos || std::strtol(&platformVersion[at + kLabel.size()], nullptr, 10) < kFirstSound;
}

image::Drivers driversOf(const Capabilities& device) {
  image::Drivers drivers = 0;
  if (device.platformName == "NVIDIA CUDA") drivers = image::kNvidia;
  // The GPU's platform ends in "Graphics" or "HD Graphics", but for some programs it takes the name of the CPU's.
  if (device.platformName.starts_with("Intel(R) OpenCL"))
    drivers = device.isCpu() ? image::kIntelCpu : image::kIntelGpu;
  if (device.platformName == "AMD Accelerated Parallel Processing" && !device.isCpu()) drivers = image::kRocm;
  if (device.platformName == "Oclgrind") drivers = image::kOclgrind;
  if (device.platformName == "rusticl") drivers = image::kRusticl;
  // Zink's name has that of the Vulkan device in it.
  if (device.name.find("llvmpipe") != std::string::npos) drivers |= image::kLlvmpipe;
  if (device.name.starts_with("zink")) drivers |= image::kZink;
  if (device.platformName == "Portable Computing Language") {
    drivers = image::kPocl;
    if (hasOldLlvm(cl::infoText(clGetPlatformInfo, device.platform, CL_PLATFORM_VERSION)))
      drivers |= image::kPoclWithOldLlvm;
  }
#ifdef __x86_64__
  if (device.isCpu()) drivers |= image::kX86Cpu;
#endif
  return drivers;
}

image::Traits traitsOf(const Capabilities& device) {
  image::Traits traits{"platform=" + device.platformName, device.isCpu() ? "cpu" : "gpu"};
  const std::string extensions = cl::infoText(clGetDeviceInfo, device.id, CL_DEVICE_EXTENSIONS);
  for (const std::string_view extension : image::splitAt(' ', extensions))
    traits.insert(std::string("extension=").append(extension));
  if (device.quirks.subGroupsNeedWholeGroup) return traits;
  for (const size_t size : device.ask<std::array<size_t, 16>>(kIntelSubGroupSizes)) {
    if (size != 0) traits.insert("sub-group-size=" + std::to_string(size));
  }
  return traits;
}

void describeGroups(Capabilities& device) {
  device.openGroupItems = device.ask<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  // AMD answers the standard question with the size that it prefers, and builds for that unless a kernel states
  // another.
  const size_t stated = device.has("cl_amd_device_attribute_query") ? device.ask<size_t>(kAmdGroupItems) : 0;
  device.groupItems = std::max(device.openGroupItems, stated);
  device.groupAxes = device.ask<std::array<size_t, 3>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  device.computeUnits = device.ask<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  if (!device.quirks.countsExecutionUnits) return;
  constexpr cl_uint kMostUnitsPerCore = 16;
  const auto unitsPerCore = device.ask<cl_uint>(kIntelUnitsPerCore);
  device.computeUnits = std::max(device.computeUnits / (unitsPerCore != 0 ? unitsPerCore : kMostUnitsPerCore), 1U);
}

// Drafts of the extension, before version 1, gave its constants other values.
bool hasFixedBuffers(const Capabilities& device) {
  constexpr std::string_view kName = "cl_ext_buffer_device_address";
  return device.has(kName) && std::ranges::any_of(device.ask<std::array<cl::NamedVersion, 256>>(kExtensionVersions),
                                                  [&](const cl::NamedVersion& known) {
                                                    return known.name.data() == kName && known.major() > 0;
                                                  });
}

DeviceMemory deviceMemoryOf(const Capabilities& device) {
  if (device.isCpu() || device.quirks.keepsBuffersResident) return DeviceMemory::Buffer;
  if (hasFixedBuffers(device)) return DeviceMemory::FixedBuffer;
  return device.hasSvm ? DeviceMemory::CoarseGrainedSvm : DeviceMemory::Buffer;
}

// The host never shares two kinds of memory with kernels: coarse-grained SVM, which it must unmap while they run, and
// Intel's shared USM, which is paged with SIGSEGV.
void describeMemory(Capabilities& device) {
  const Sharing allowed = settings().sharing;
  const auto svm = device.ask<cl_bitfield>(kSvmCapabilities);
  const auto usm = device.has("cl_intel_unified_shared_memory") ? device.ask<cl_bitfield>(kUsmHostCapabilities) : 0;
  device.hasSvm = (svm & kSvmCoarseGrain) != 0;
  device.deviceMemory = deviceMemoryOf(device);
  device.hasOwnMemory =
      device.isCpu() ? allowed == Sharing::OnlyTheDrivers : device.deviceClass != DeviceClass::IntegratedGpu;
  if (allowed == Sharing::None) return;
  device.sharesHostMemory = allowed == Sharing::All && device.isCpu() && (svm & kSvmFineGrain) != 0;
  if (device.quirks.reachesMappedMemory) {
    device.sharedMemory = SharedMemory::MappedBuffer;
  } else if ((usm & kUsmAccess) != 0) {
    device.sharedMemory = SharedMemory::IntelUsm;
    device.sharesConcurrently = device.sharesHostMemory || (usm & kUsmConcurrentAtomics) != 0;
  } else if ((svm & kSvmFineGrain) != 0) {
    device.sharedMemory = SharedMemory::FineGrainedSvm;
    device.sharesConcurrently = device.sharesHostMemory || (svm & kSvmAtomics) != 0;
  }
}

}  // namespace

Capabilities::Capabilities(cl_platform_id platformId, cl_device_id deviceId)
    : platform(platformId),
      id(deviceId),
      name(cl::infoText(clGetDeviceInfo, id, CL_DEVICE_NAME)),
      platformName(cl::infoText(clGetPlatformInfo, platform, CL_PLATFORM_NAME)),
      driverVersion(cl::infoText(clGetDeviceInfo, id, CL_DRIVER_VERSION)),
      version(versionOf(id)),
      uuid(ask<decltype(uuid)>(kUuid)),
      megahertz(ask<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY)),
      globalBytes(ask<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE)),
      cacheBytes(ask<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)),
      localBytes(ask<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)),
      bufferAlignment(ask<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8),
      largestBuffer(ask<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
      dividesExactly((ask<cl_bitfield>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0),
      correctsErrors(ask<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0) {
  obstacle = obstacleOf(*this);
  deviceClass = classOf(*this);
  quirks = Quirks::of(driversOf(*this));
  traits = traitsOf(*this);
  laterLanguage = laterLanguageOf(*this);
  hasDouble = has("cl_khr_fp64");
  hasAtomics64 = has("cl_khr_int64_base_atomics");
  hasWatchdog = quirks.endsLongKernels && !isCpu();
  describeGroups(*this);
  describeMemory(*this);

  const auto slot = ask<std::array<cl_uint, 4>>(kPciBusInfo);
  pci = {slot[0], slot[1], slot[2]};
  if (has("cl_nv_device_attribute_query")) {
    nvidiaArchitecture = ask<cl_uint>(kNvidiaMajor) * 10 + ask<cl_uint>(kNvidiaMinor);
    hasWatchdog = ask<cl_bool>(kNvidiaWatchdog) != 0;
  }
  features = reportedFeaturesOf(*this);
}

bool Capabilities::has(std::string_view extension) const { return traits.contains(text("extension=", extension)); }

}  // namespace cocl::runtime
