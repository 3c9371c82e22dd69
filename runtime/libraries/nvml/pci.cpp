// NVML: a device's place on the PCI bus, and what Linux tells about that place.
#include <sched.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <sstream>
#include <string>

#include "runtime/libraries/nvml/entry.h"

namespace cocl::nvml {
namespace {

using Path = std::filesystem::path;

struct Address {
  unsigned domain = 0;
  unsigned bus = 0;
  unsigned device = 0;
  bool operator==(const Address&) const = default;
};

Address addressOf(nvmlDevice_t handle) {
  return {attributeOf(handle, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID), attributeOf(handle, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID),
          attributeOf(handle, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID)};
}

// Reads `[domain:]bus:device[.function]`.
Address parseAddress(const std::string& text) {
  std::istringstream in(std::ranges::count(text, ':') == 1 ? "0:" + text : text);
  Address address;
  std::array<char, 2> separators{};
  in >> std::hex >> address.domain >> separators[0] >> address.bus >> separators[1] >> address.device;
  require(!in.fail() && separators == std::array{':', ':'});
  return address;
}

// CUDA gives a device without a known place the address 0, which on the bus is the host's bridge.
std::optional<Path> folderOf(nvmlDevice_t handle) {
  const Address address = addressOf(handle);
  if (address == Address{}) return std::nullopt;
  std::array<char, 32> name{};
  std::snprintf(name.data(), name.size(), "%04x:%02x:%02x.0", address.domain, address.bus, address.device);
  return Path("/sys/bus/pci/devices") / name.data();
}

// Reads the start of a file. An integer may be decimal or have 0x before it.
template <class T>
std::optional<T> read(const std::optional<Path>& folder, const char* file) {
  if (!folder) return std::nullopt;
  std::ifstream in(*folder / file);
  in.unsetf(std::ios::basefield);
  T value{};
  return in >> value ? std::optional(value) : std::nullopt;
}

template <class T>
T known(const std::optional<T>& value, const char* what) {
  if (!value) unsupported((std::string(what) + ", which Linux does not tell for this device").c_str());
  return *value;
}

std::optional<Path> sensorsOf(nvmlDevice_t handle) {
  const std::optional<Path> folder = folderOf(handle);
  if (!folder) return std::nullopt;
  std::error_code absent;
  const std::filesystem::directory_iterator first(*folder / "hwmon", absent);
  return first != std::filesystem::directory_iterator() ? std::optional(first->path()) : std::nullopt;
}

template <class Info>
void describe(nvmlDevice_t handle, Info& info) {
  const Address address = addressOf(handle);
  info.domain = address.domain;
  info.bus = address.bus;
  info.device = address.device;
  std::snprintf(info.busId, sizeof info.busId, NVML_DEVICE_PCI_BUS_ID_FMT, NVML_DEVICE_PCI_BUS_ID_FMT_ARGS(&info));
  const auto id = [folder = folderOf(handle)](const char* file) { return read<unsigned>(folder, file).value_or(0); };
  info.pciDeviceId = id("device") << 16 | id("vendor");
  info.pciSubSystemId = id("subsystem_device") << 16 | id("subsystem_vendor");
}

// The first two versions of nvmlPciInfo_t end before `busId`.
nvmlReturn_t copyPciInfo(nvmlDevice_t handle, nvmlPciInfo_t* result, size_t bytes) {
  return query([&] {
    nvmlPciInfo_t info{};
    describe(handle, info);
    std::snprintf(info.busIdLegacy, sizeof info.busIdLegacy, NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT,
                  NVML_DEVICE_PCI_BUS_ID_FMT_ARGS(&info));
    std::memcpy(&at(result), &info, bytes);
  });
}

unsigned linkGeneration(nvmlDevice_t handle, const char* file) {
  constexpr std::array kGigatransfers{2.5, 5.0, 8.0, 16.0, 32.0, 64.0};
  const double rate = known(read<double>(folderOf(handle), file), "the speed of the PCIe link");
  return std::ranges::upper_bound(kGigatransfers, rate) - kGigatransfers.begin();
}

unsigned linkWidth(nvmlDevice_t handle, const char* file) {
  return known(read<unsigned>(folderOf(handle), file), "the width of the PCIe link");
}

unsigned numaNodeOf(nvmlDevice_t handle) {
  const std::optional<int> node = read<int>(folderOf(handle), "numa_node");
  return known(node == -1 ? std::nullopt : node, "the NUMA node");
}

// Linux lists them as `0-7,16-23`.
cpu_set_t nearProcessors(nvmlDevice_t handle) {
  std::istringstream list(known(read<std::string>(folderOf(handle), "local_cpulist"), "the near processors"));
  cpu_set_t processors{};
  for (unsigned first = 0; list >> first; list.ignore()) {
    unsigned last = first;
    if (list.peek() == '-') list.ignore() >> last;
    for (unsigned processor = first; processor <= last; ++processor) CPU_SET(processor, &processors);
  }
  return processors;
}

void setAffinity(const cpu_set_t& processors) {
  require(sched_setaffinity(0, sizeof processors, &processors) == 0, NVML_ERROR_UNKNOWN);
}

}  // namespace
}  // namespace cocl::nvml

using namespace cocl::nvml;

nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char* busId, nvmlDevice_t* handle) {
  return query([&] {
    require(busId != nullptr && handle != nullptr);
    const Address wanted = parseAddress(busId);
    *handle = findDevice([&](nvmlDevice_t each) { return addressOf(each) == wanted; });
  });
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* busId, nvmlDevice_t* handle) {
  return nvmlDeviceGetHandleByPciBusId_v2(busId, handle);
}

nvmlReturn_t nvmlDeviceGetPciInfo_v3(nvmlDevice_t handle, nvmlPciInfo_t* info) {
  return copyPciInfo(handle, info, sizeof *info);
}

nvmlReturn_t nvmlDeviceGetPciInfo_v2(nvmlDevice_t handle, nvmlPciInfo_t* info) {
  return copyPciInfo(handle, info, offsetof(nvmlPciInfo_t, busId));
}

nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t handle, nvmlPciInfo_t* info) {
  return nvmlDeviceGetPciInfo_v2(handle, info);
}

nvmlReturn_t nvmlDeviceGetPciInfoExt(nvmlDevice_t handle, nvmlPciInfoExt_t* info) {
  return query([&] {
    require(at(info).version == nvmlPciInfoExt_v1, NVML_ERROR_ARGUMENT_VERSION_MISMATCH);
    describe(handle, *info);
    const unsigned deviceClass = read<unsigned>(folderOf(handle), "class").value_or(0);
    info->baseClass = deviceClass >> 16;
    info->subClass = deviceClass >> 8 & 0xFF;
  });
}

nvmlReturn_t nvmlDeviceGetCurrPcieLinkGeneration(nvmlDevice_t handle, unsigned* generation) {
  return query([&] { at(generation) = linkGeneration(handle, "current_link_speed"); });
}

nvmlReturn_t nvmlDeviceGetGpuMaxPcieLinkGeneration(nvmlDevice_t handle, unsigned* generation) {
  return query([&] { at(generation) = linkGeneration(handle, "max_link_speed"); });
}

// The folder above a device's is that of the port that it is plugged into.
nvmlReturn_t nvmlDeviceGetMaxPcieLinkGeneration(nvmlDevice_t handle, unsigned* generation) {
  return query([&] {
    at(generation) = std::min(linkGeneration(handle, "max_link_speed"), linkGeneration(handle, "../max_link_speed"));
  });
}

nvmlReturn_t nvmlDeviceGetCurrPcieLinkWidth(nvmlDevice_t handle, unsigned* lanes) {
  return query([&] { at(lanes) = linkWidth(handle, "current_link_width"); });
}

nvmlReturn_t nvmlDeviceGetMaxPcieLinkWidth(nvmlDevice_t handle, unsigned* lanes) {
  return query(
      [&] { at(lanes) = std::min(linkWidth(handle, "max_link_width"), linkWidth(handle, "../max_link_width")); });
}

nvmlReturn_t nvmlDeviceGetNumaNodeId(nvmlDevice_t handle, unsigned* node) {
  return query([&] { at(node) = numaNodeOf(handle); });
}

nvmlReturn_t nvmlDeviceGetCpuAffinity(nvmlDevice_t handle, unsigned words, unsigned long* processors) {
  return query([&] {
    require(words > 0 && processors != nullptr);
    const cpu_set_t near = nearProcessors(handle);
    std::fill_n(processors, words, 0);
    std::memcpy(processors, &near, std::min(sizeof near, words * sizeof *processors));
  });
}

nvmlReturn_t nvmlDeviceGetCpuAffinityWithinScope(nvmlDevice_t handle, unsigned words, unsigned long* processors,
                                                 nvmlAffinityScope_t scope) {
  if (scope == NVML_AFFINITY_SCOPE_NODE) return nvmlDeviceGetCpuAffinity(handle, words, processors);
  return query([] { unsupported("the processors of a device's socket"); });
}

nvmlReturn_t nvmlDeviceSetCpuAffinity(nvmlDevice_t handle) {
  return query([&] { setAffinity(nearProcessors(handle)); });
}

nvmlReturn_t nvmlDeviceClearCpuAffinity(nvmlDevice_t handle) {
  return query([&] {
    deviceOf(handle);
    cpu_set_t all;
    std::memset(&all, 0xFF, sizeof all);
    setAffinity(all);
  });
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t handle, nvmlTemperatureSensors_t sensor, unsigned* celsius) {
  return query([&] {
    require(sensor == NVML_TEMPERATURE_GPU);
    at(celsius) = known(read<unsigned>(sensorsOf(handle), "temp1_input"), "the temperature") / 1000;
  });
}

nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t handle, unsigned* milliwatts) {
  return query([&] {
    const std::optional<Path> sensors = sensorsOf(handle);
    const std::optional<unsigned> average = read<unsigned>(sensors, "power1_average");
    at(milliwatts) = known(average ? average : read<unsigned>(sensors, "power1_input"), "the power") / 1000;
  });
}
