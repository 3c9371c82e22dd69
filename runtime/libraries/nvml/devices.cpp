// NVML: what CUDA knows about a device. NVML's indices are CUDA's ordinals.
#include <strings.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>

#include "runtime/libraries/nvml/entry.h"

namespace cocl::nvml {
namespace {

std::string uuidOf(CUdevice device) {
  CUuuid uuid{};
  check(cuDeviceGetUuid(&uuid, device));
  std::string text = "GPU-";
  for (size_t index = 0; index < sizeof uuid.bytes; ++index) {
    if (index == 4 || index == 6 || index == 8 || index == 10) text += '-';
    std::array<char, 3> digits{};
    std::snprintf(digits.data(), digits.size(), "%02x", static_cast<unsigned char>(uuid.bytes[index]));
    text += digits.data();
  }
  return text;
}

nvmlMemory_t memoryOf(CUdevice device) {
  // A context of its own, since releasing the primary one could reset it.
  CUcontext context = nullptr;
  check(cuCtxCreate(&context, 0, device));
  size_t free = 0;
  size_t total = 0;
  const CUresult result = cuMemGetInfo(&free, &total);
  cuCtxDestroy(context);
  check(result);
  return {.total = total, .free = free, .used = total - free};
}

unsigned highestMegahertz(nvmlDevice_t handle, nvmlClockType_t type) {
  deviceOf(handle);
  require(type < NVML_CLOCK_COUNT);
  if (type == NVML_CLOCK_VIDEO) unsupported("the video clock");
  if (type != NVML_CLOCK_MEM) return attributeOf(handle, CU_DEVICE_ATTRIBUTE_CLOCK_RATE) / 1000;
  // Benchmarks compute a peak bandwidth from this, and stop if they cannot.
  library::report("NVML", ": ", "OpenCL does not tell the memory's clock, so this is cudaDeviceProp's nominal one");
  return attributeOf(handle, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE) / 1000;
}

nvmlDeviceArchitecture_t architectureOf(unsigned major, unsigned minor) {
  if (major == 8) return minor == 9 ? NVML_DEVICE_ARCH_ADA : NVML_DEVICE_ARCH_AMPERE;
  return major == 9 ? NVML_DEVICE_ARCH_HOPPER : NVML_DEVICE_ARCH_BLACKWELL;
}

}  // namespace

unsigned deviceCount() {
  int count = 0;
  return cuDeviceGetCount(&count) == CUDA_SUCCESS ? count : 0;
}

nvmlDevice_t handleOf(CUdevice device) { return std::bit_cast<nvmlDevice_t>(intptr_t{device} + 1); }

CUdevice deviceOf(nvmlDevice_t handle) {
  const uintptr_t index = std::bit_cast<uintptr_t>(handle) - 1;
  require(index < deviceCount());
  return static_cast<CUdevice>(index);
}

nvmlDevice_t findDevice(const std::function<bool(nvmlDevice_t)>& matches) {
  const auto count = static_cast<CUdevice>(deviceCount());
  CUdevice device = 0;
  while (device < count && !matches(handleOf(device))) ++device;
  require(device < count, NVML_ERROR_NOT_FOUND);
  return handleOf(device);
}

unsigned attributeOf(nvmlDevice_t handle, CUdevice_attribute attribute) {
  int value = 0;
  check(cuDeviceGetAttribute(&value, attribute, deviceOf(handle)));
  return value;
}

}  // namespace cocl::nvml

using namespace cocl::nvml;

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned* count) {
  return query([&] { at(count) = deviceCount(); });
}

nvmlReturn_t nvmlDeviceGetCount(unsigned* count) { return nvmlDeviceGetCount_v2(count); }

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t* handle) {
  return query([&] {
    require(index < deviceCount());
    at(handle) = handleOf(static_cast<CUdevice>(index));
  });
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* handle) {
  return nvmlDeviceGetHandleByIndex_v2(index, handle);
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* uuid, nvmlDevice_t* handle) {
  return query([&] {
    require(uuid != nullptr && handle != nullptr);
    *handle = findDevice([&](nvmlDevice_t each) { return strcasecmp(uuidOf(deviceOf(each)).c_str(), uuid) == 0; });
  });
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t handle, unsigned* index) {
  return query([&] { at(index) = deviceOf(handle); });
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t handle, char* uuid, unsigned length) {
  return query([&] { copyText(uuidOf(deviceOf(handle)), uuid, length); });
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t handle, char* name, unsigned length) {
  return query([&] {
    // NVML promises that this size is enough, and OpenCL's names can be longer.
    std::array<char, NVML_DEVICE_NAME_V2_BUFFER_SIZE> whole{};
    check(cuDeviceGetName(whole.data(), whole.size(), deviceOf(handle)));
    const std::string_view text = whole.data();
    copyText(length >= NVML_DEVICE_NAME_BUFFER_SIZE ? text.substr(0, length - 1) : text, name, length);
  });
}

nvmlReturn_t nvmlDeviceGetBrand(nvmlDevice_t handle, nvmlBrandType_t* brand) {
  return query([&] {
    deviceOf(handle);
    at(brand) = NVML_BRAND_UNKNOWN;
  });
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t handle, int* major, int* minor) {
  return query([&] {
    at(major) = static_cast<int>(attributeOf(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR));
    at(minor) = static_cast<int>(attributeOf(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
  });
}

nvmlReturn_t nvmlDeviceGetArchitecture(nvmlDevice_t handle, nvmlDeviceArchitecture_t* architecture) {
  return query([&] {
    at(architecture) = architectureOf(attributeOf(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                                      attributeOf(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
  });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t handle, nvmlMemory_t* memory) {
  return query([&] { at(memory) = memoryOf(deviceOf(handle)); });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t handle, nvmlMemory_v2_t* memory) {
  return query([&] {
    require(at(memory).version == nvmlMemory_v2, NVML_ERROR_ARGUMENT_VERSION_MISMATCH);
    const nvmlMemory_t now = memoryOf(deviceOf(handle));
    *memory = {.version = nvmlMemory_v2, .total = now.total, .reserved = 0, .free = now.free, .used = now.used};
  });
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t handle, nvmlClockType_t type, unsigned* megahertz) {
  return query([&] { at(megahertz) = highestMegahertz(handle, type); });
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t handle, nvmlClockType_t type, unsigned* megahertz) {
  return query([&] {
    const unsigned highest = highestMegahertz(handle, type);
    if (type != NVML_CLOCK_MEM) unsupported("the present rate of a processor's clock");
    at(megahertz) = highest;
  });
}

nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t handle, nvmlComputeMode_t* mode) {
  return query(
      [&] { at(mode) = static_cast<nvmlComputeMode_t>(attributeOf(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE)); });
}

nvmlReturn_t nvmlDeviceGetEccMode(nvmlDevice_t handle, nvmlEnableState_t* current, nvmlEnableState_t* pending) {
  return query([&] {
    const bool corrects = attributeOf(handle, CU_DEVICE_ATTRIBUTE_ECC_ENABLED) != 0;
    at(current) = at(pending) = corrects ? NVML_FEATURE_ENABLED : NVML_FEATURE_DISABLED;
  });
}

nvmlReturn_t nvmlDeviceGetP2PStatus(nvmlDevice_t handle, nvmlDevice_t peer, nvmlGpuP2PCapsIndex_t capability,
                                    nvmlGpuP2PStatus_t* status) {
  return query([&] {
    require(capability < NVML_P2P_CAPS_INDEX_UNKNOWN);
    int reaches = 0;
    check(cuDeviceCanAccessPeer(&reaches, deviceOf(handle), deviceOf(peer)));
    // Devices reach each other only through the host's memory.
    const bool asksForLink = capability == NVML_P2P_CAPS_INDEX_NVLINK || capability == NVML_P2P_CAPS_INDEX_PCI;
    at(status) = (reaches != 0 || handle == peer) && !asksForLink ? NVML_P2P_STATUS_OK : NVML_P2P_STATUS_NOT_SUPPORTED;
  });
}

nvmlReturn_t nvmlDeviceIsMigDeviceHandle(nvmlDevice_t handle, unsigned* isPart) {
  return query([&] {
    deviceOf(handle);
    at(isPart) = 0;
  });
}

nvmlReturn_t nvmlDeviceGetMaxMigDeviceCount(nvmlDevice_t handle, unsigned* count) {
  return query([&] {
    deviceOf(handle);
    at(count) = 0;
  });
}

// Callers read each field's own status, as a GPU has only some of the fields.
nvmlReturn_t nvmlDeviceGetFieldValues(nvmlDevice_t handle, int count, nvmlFieldValue_t* values) {
  return query([&] {
    deviceOf(handle);
    require(count >= 0 && values != nullptr);
    for (nvmlFieldValue_t& value : std::span(values, count)) value.nvmlReturn = NVML_ERROR_NOT_SUPPORTED;
  });
}
