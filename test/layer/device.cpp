// What the platform and the device say about themselves.
#include <algorithm>
#include <array>
#include <cstring>

#include "image/items.h"
#include "test/layer/layer.h"

namespace cocl::layer {
namespace {

constexpr cl_device_info kAmdGroupItems = 0x4031;
constexpr cl_device_info kAmdWavefrontWidth = 0x4043;
constexpr cl_device_info kIntelUnitsPerCore = 0x4254;
constexpr cl_device_info kIntelSubGroupSizes = 0x4108;
constexpr cl_device_info kPciBusInfo = 0x410F;
constexpr cl_device_info kUsmHostCapabilities = 0x4190;

std::span<const std::byte> bytesOf(const std::string& words) {
  return std::as_bytes(std::span(words.c_str(), words.size() + 1));
}

std::string textOf(cl_device_id device, cl_device_info question) {
  return ask<std::array<char, 8192>>(next.clGetDeviceInfo, device, question).data();
}

bool isHidden(std::string_view extension) {
  if (extension == "cl_khr_fp64") return role().lacksDouble;
  if (extension.starts_with("cl_khr_int64_")) return role().lacksAtomics64;
  return extension == "cl_intel_unified_shared_memory" || extension == "cl_ext_buffer_device_address";
}

std::string extensionsOf(cl_device_id device) {
  std::string listed;
  const std::string real = textOf(device, CL_DEVICE_EXTENSIONS);
  for (const std::string_view extension : image::splitAt(' ', real)) {
    if (!isHidden(extension)) listed.append(extension).append(" ");
  }
  if (role().statedGroup != 0) listed += "cl_amd_device_attribute_query ";
  if (role().hasDotProducts) listed += "cl_khr_integer_dot_product ";
  if (role().matrixUnit != 0) listed += "cl_intel_subgroup_matrix_multiply_accumulate ";
  if (role().hasHostUsm) listed += "cl_intel_unified_shared_memory ";
  if (role().hasFixedBuffers) listed += "cl_ext_buffer_device_address ";
  return listed;
}

std::vector<cl_name_version> versionedExtensionsOf(cl_device_id device) {
  std::vector<cl_name_version> versioned;
  const std::string listed = extensionsOf(device);
  for (const std::string_view extension : image::splitAt(' ', listed)) {
    cl_name_version& entry = versioned.emplace_back(cl_name_version{CL_MAKE_VERSION(1, 0, 0), {}});
    extension.copy(entry.name, sizeof entry.name - 1);
  }
  return versioned;
}

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info question, size_t room, void* value, size_t* written) {
  if (question == CL_PLATFORM_NAME && !role().platform.empty())
    return answer(bytesOf(role().platform), room, value, written);
  return next.clGetPlatformInfo(platform, question, room, value, written);
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info question, size_t room, void* value, size_t* written) {
  const auto pass = [&] { return next.clGetDeviceInfo(device, question, room, value, written); };
  const auto give = [&](const auto& given) {
    return answer(std::as_bytes(std::span(&given, 1)), room, value, written);
  };
  const auto giveText = [&](const std::string& words) { return answer(bytesOf(words), room, value, written); };
  const auto giveAtMost = [&](size_t most) {
    return give(std::min(ask<size_t>(next.clGetDeviceInfo, device, question), most));
  };
  const Role& is = role();
  switch (question) {
    // The matrix unit is played on Intel's CPU driver, whose quirks must still be avoided.
    case CL_DEVICE_TYPE: return is.matrixUnit != 0 ? pass() : give(cl_device_type{CL_DEVICE_TYPE_GPU});
    case kIntelSubGroupSizes: return is.matrixUnit != 0 ? give(std::array<size_t, 3>{is.matrixUnit, 16, 32}) : pass();
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return give(cl_bool{CL_FALSE});
    case CL_DEVICE_NAME: return is.name.empty() ? pass() : giveText(is.name);
    // What is cached about one role must not serve another, or the real device.
    case CL_DRIVER_VERSION: return giveText(textOf(device, question) + " as " + is.text);
    case CL_DEVICE_EXTENSIONS: return giveText(extensionsOf(device));
    case CL_DEVICE_EXTENSIONS_WITH_VERSION: {
      const std::vector<cl_name_version> versioned = versionedExtensionsOf(device);
      return answer(std::as_bytes(std::span(versioned)), room, value, written);
    }
    case CL_DEVICE_SINGLE_FP_CONFIG: return give(ask<cl_bitfield>(next.clGetDeviceInfo, device, question) | CL_FP_FMA);
    case CL_DEVICE_DOUBLE_FP_CONFIG: return is.lacksDouble ? give(cl_bitfield{0}) : pass();
    case CL_DEVICE_SVM_CAPABILITIES: return give(cl_bitfield{is.hasSvm ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : 0U});
    case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR:
      return is.hasDotProducts ? give(cl_bitfield{CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR}) : pass();
    case kUsmHostCapabilities: return give(cl_bitfield{is.hasHostUsm});
    case CL_DEVICE_LOCAL_MEM_SIZE: return giveAtMost(is.local);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return giveAtMost(is.buffer);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return giveAtMost(is.group);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: {
      const size_t most = std::min({ask<size_t>(next.clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                                    std::max(is.group, is.statedGroup), is.axis});
      return give(std::array{most, most, most});
    }
    case kPciBusInfo: return give(std::array<cl_uint, 4>{0, static_cast<cl_uint>(is.pciBus), 0, 0});
    case kAmdGroupItems: return is.statedGroup != 0 ? give(is.statedGroup) : pass();
    case kAmdWavefrontWidth: return is.statedGroup != 0 ? give(cl_uint{32}) : pass();
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return is.executionUnits != 0 ? give(static_cast<cl_uint>(is.executionUnits)) : pass();
    case kIntelUnitsPerCore: return is.executionUnits != 0 ? give(cl_uint{16}) : pass();
    default: return pass();
  }
}

}  // namespace

void playDevice(cl_icd_dispatch& table) {
  table.clGetPlatformInfo = getPlatformInfo;
  table.clGetDeviceInfo = getDeviceInfo;
}

}  // namespace cocl::layer
