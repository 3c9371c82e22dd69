#include "runtime/libraries/nvml/smi_fields.h"

#include <array>
#include <stdexcept>

namespace cocl::smi {
namespace {

using Value = std::optional<std::string>;

template <auto ask>
Value text(nvmlDevice_t device) {
  std::array<char, NVML_DEVICE_NAME_V2_BUFFER_SIZE> answer{};
  return ask(device, answer.data(), answer.size()) == NVML_SUCCESS ? Value(answer.data()) : std::nullopt;
}

template <auto ask, unsigned kDivisor = 1, auto... which>
Value number(nvmlDevice_t device) {
  unsigned answer = 0;
  return ask(device, which..., &answer) == NVML_SUCCESS ? Value(std::to_string(answer / kDivisor)) : std::nullopt;
}

template <auto part>
Value mebibytes(nvmlDevice_t device) {
  nvmlMemory_t memory{};
  if (nvmlDeviceGetMemoryInfo(device, &memory) != NVML_SUCCESS) return std::nullopt;
  return std::to_string(memory.*part >> 20);
}

Value busId(nvmlDevice_t device) {
  nvmlPciInfo_t pci{};
  return nvmlDeviceGetPciInfo(device, &pci) == NVML_SUCCESS ? Value(pci.busId) : std::nullopt;
}

Value computeCapability(nvmlDevice_t device) {
  int major = 0;
  int minor = 0;
  if (nvmlDeviceGetCudaComputeCapability(device, &major, &minor) != NVML_SUCCESS) return std::nullopt;
  return std::to_string(major) + "." + std::to_string(minor);
}

nvmlReturn_t driverVersion(nvmlDevice_t /*device*/, char* version, unsigned length) {
  return nvmlSystemGetDriverVersion(version, length);
}

nvmlReturn_t deviceCount(nvmlDevice_t /*device*/, unsigned* count) { return nvmlDeviceGetCount(count); }

Value unknown(nvmlDevice_t /*device*/) { return std::nullopt; }

// clang-format off
constexpr auto kFields = std::to_array<Field>({
    {"index", "", "", "", "", "", number<nvmlDeviceGetIndex>},
    {"count", "", "", "", "", "", number<deviceCount>},
    {"driver_version", "", "", "", "", "", text<driverVersion>},
    {"compute_cap", "", "", "", "", "", computeCapability},
    {"name", "gpu_name", "", "", "", "Product Name", text<nvmlDeviceGetName>},
    {"uuid", "gpu_uuid", "", "", "", "GPU UUID", text<nvmlDeviceGetUUID>},
    {"serial", "gpu_serial", "", "", "", "Serial Number", unknown},
    {"pci.bus_id", "gpu_bus_id", "", "", "PCI", "Bus Id", busId},
    {"pcie.link.gen.current", "", "", "", "", "", number<nvmlDeviceGetCurrPcieLinkGeneration>},
    {"pcie.link.gen.max", "", "", "", "", "", number<nvmlDeviceGetMaxPcieLinkGeneration>},
    {"pcie.link.width.current", "", "", "", "", "", number<nvmlDeviceGetCurrPcieLinkWidth>},
    {"pcie.link.width.max", "", "", "", "", "", number<nvmlDeviceGetMaxPcieLinkWidth>},
    {"memory.total", "", "MiB", "MEMORY", "FB Memory Usage", "Total", mebibytes<&nvmlMemory_t::total>},
    {"memory.used", "", "MiB", "MEMORY", "FB Memory Usage", "Used", mebibytes<&nvmlMemory_t::used>},
    {"memory.free", "", "MiB", "MEMORY", "FB Memory Usage", "Free", mebibytes<&nvmlMemory_t::free>},
    {"utilization.gpu", "", "%", "UTILIZATION", "Utilization", "GPU", unknown},
    {"utilization.memory", "", "%", "UTILIZATION", "Utilization", "Memory", unknown},
    {"temperature.gpu", "", "", "TEMPERATURE", "Temperature", "GPU Current Temp",
     number<nvmlDeviceGetTemperature, 1, NVML_TEMPERATURE_GPU>},
    {"power.draw", "", "W", "POWER", "GPU Power Readings", "Power Draw", number<nvmlDeviceGetPowerUsage, 1000>},
    {"power.limit", "", "W", "POWER", "GPU Power Readings", "Current Power Limit", unknown},
    {"clocks.current.sm", "clocks.sm", "MHz", "CLOCK", "Clocks", "SM", unknown},
    {"clocks.max.sm", "", "MHz", "CLOCK", "Max Clocks", "SM", number<nvmlDeviceGetMaxClockInfo, 1, NVML_CLOCK_SM>},
    {"fan.speed", "", "%", "", "", "", unknown},
    {"pstate", "", "", "", "", "", unknown},
});
// clang-format on

}  // namespace

std::span<const Field> fields() { return kFields; }

const Field& fieldNamed(std::string_view name) {
  for (const Field& field : kFields) {
    if (field.name == name || field.alias == name) return field;
  }
  throw std::invalid_argument("the field '" + std::string(name) + "' is not supported; --help lists those that are");
}

}  // namespace cocl::smi
