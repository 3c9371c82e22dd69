#include "runtime/device/features.h"

#include <algorithm>

#include "runtime/support/text.h"

namespace cocl::runtime {
namespace {

constexpr cl_device_info kHalfConfig = 0x1033;
constexpr cl_device_info kAtomicCapabilities = 0x1063;
constexpr cl_device_info kFenceCapabilities = 0x1064;
constexpr cl_bitfield kAllOrdersAtDeviceScope = 0b100111;
constexpr cl_device_info kLanguageVersions = 0x1066;
constexpr cl_device_info kDotProductCapabilities = 0x1073;
constexpr cl_bitfield kDotsPackedBytes = 1U << 0;
constexpr cl_device_info kFloatAtomicCapabilities = 0x4231;
constexpr cl_device_info kDoubleAtomicCapabilities = 0x4232;
constexpr cl_bitfield kAddsInGlobalAndLocal = 1U << 1 | 1U << 17;
constexpr cl_device_info kAmdWavefrontWidth = 0x4043;

bool reports(const Capabilities& device, cl_device_info question, cl_bitfield bits) {
  return (device.ask<cl_bitfield>(question) & bits) == bits;
}

// OpenCL C 2.0 has all of it, and 3.0 makes it optional.
bool hasDeviceScope(const Capabilities& device) {
  if (device.laterLanguage != "CL3.0") return !device.laterLanguage.empty();
  return reports(device, kAtomicCapabilities, kAllOrdersAtDeviceScope) &&
         reports(device, kFenceCapabilities, kAllOrdersAtDeviceScope);
}

// The name is like "gfx90a:sramecc+:xnack-", whose last digit is hexadecimal.
uint32_t amdArchitectureOf(const std::string& name) {
  const std::string model = name.substr(0, name.find(':'));
  if (!model.starts_with("gfx") || model.size() < 6 || model.find_first_not_of("0123456789abcdef", 3) != model.npos)
    return 0;
  const auto family = static_cast<uint32_t>(std::strtoul(model.substr(3, model.size() - 4).c_str(), nullptr, 10)) * 10;
  const auto step = static_cast<uint32_t>(std::strtoul(&model.back(), nullptr, 16));
  // gfx909 and gfx90c are processors' graphics with the instructions of gfx900, and lack those of gfx908 and gfx90a.
  return family == 900 && (step == 9 || step > 10) ? family : family + step;
}

// The matrix extension works in the narrowest sub-groups that the device has.
uint32_t matrixWidthOf(const Capabilities& device) {
  if (!device.has("cl_intel_subgroup_matrix_multiply_accumulate")) return 0;
  for (const uint32_t width : {8, 16}) {
    if (device.traits.contains(text("sub-group-size=", width))) return width;
  }
  return 0;
}

}  // namespace

std::string laterLanguageOf(const Capabilities& device) {
  const auto languages = device.ask<std::array<cl::NamedVersion, 16>>(kLanguageVersions);
  if (std::ranges::find(languages, 3U, &cl::NamedVersion::major) != languages.end()) return "CL3.0";
  return cl::infoText(clGetDeviceInfo, device.id, CL_DEVICE_OPENCL_C_VERSION).starts_with("OpenCL C 2.") ? "CL2.0" : "";
}

image::Target reportedFeaturesOf(const Capabilities& device) {
  image::Target has;
  has.quirks = device.quirks.forTranslator();
  has.hasDouble = device.hasDouble;
  has.exactDivide = device.dividesExactly;
  has.softDouble = !device.hasDouble;
  has.softAtomics64 = !device.hasAtomics64;
  // A CPU's driver has a library that is exact, whatever the processor.
  has.softFma = !device.isCpu() && !reports(device, CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_FMA);
  has.flushesSubnormals = !reports(device, CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_DENORM);
  has.coherentMemory = device.quirks.reportsRaces;
  has.packedArguments = device.quirks.paysForEachArgument && (device.quirks.keepsBuffersResident || device.isCpu());
  // PTX has all the rest, so NVIDIA's code never depends on the driver's extensions.
  if (device.nvidiaArchitecture != 0) return has;

  has.deviceScope = hasDeviceScope(device);
  has.hasHalf = device.has("cl_khr_fp16") && reports(device, kHalfConfig, CL_FP_DENORM);
  const bool addsFloats = device.has("cl_ext_float_atomics") && has.deviceScope;
  has.floatAtomics = addsFloats && reports(device, kFloatAtomicCapabilities, kAddsInGlobalAndLocal);
  has.doubleAtomics = addsFloats && device.hasDouble && device.hasAtomics64 &&
                      reports(device, kDoubleAtomicCapabilities, kAddsInGlobalAndLocal);
  has.dotProducts =
      device.has("cl_khr_integer_dot_product") && reports(device, kDotProductCapabilities, kDotsPackedBytes);
  has.matrixWidth = matrixWidthOf(device);
  if (device.has("cl_amd_device_attribute_query")) {
    has.architecture = amdArchitectureOf(device.name);
    has.subGroupWidth = device.ask<cl_uint>(kAmdWavefrontWidth);
  }
  return has;
}

}  // namespace cocl::runtime
