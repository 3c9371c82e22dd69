#include "runtime/device/discovery.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <map>
#include <string_view>

#include "runtime/support/error.h"
#include "runtime/support/process_state.h"
#include "runtime/support/thread_stacks.h"

namespace cocl::runtime {
namespace {

// The list that a clGet*IDs function gives after its leading arguments.
template <class Id, class Query, class... Subject>
std::vector<Id> idsFrom(Query query, Subject... subject) {
  cl_uint count = 0;
  if (query(subject..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  if (query(subject..., count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

void addDevices(const std::vector<cl_platform_id>& platforms, std::vector<Capabilities>& all) {
  for (cl_platform_id platform : platforms) {
    for (cl_device_id device : idsFrom<cl_device_id>(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      // A driver that is installed twice lists its devices twice.
      if (std::ranges::find(all, device, &Capabilities::id) == all.end()) all.emplace_back(platform, device);
    }
  }
}

// Containers often have NVIDIA's driver but not the file that tells the loader about it.
std::vector<cl_platform_id> unlistedPlatforms() {
  void* driver = dlopen("libnvidia-opencl.so.1", RTLD_LAZY | RTLD_LOCAL);
  if (driver == nullptr) return {};
  using Lookup = void* (*)(const char*);
  const auto lookup = reinterpret_cast<Lookup>(dlsym(driver, "clGetExtensionFunctionAddress"));
  void* list = lookup == nullptr ? nullptr : lookup("clIcdGetPlatformIDsKHR");
  if (list == nullptr) return {};
  return idsFrom<cl_platform_id>(reinterpret_cast<decltype(&clGetPlatformIDs)>(list));
}

// False when something like Oclgrind has taken the loader's place.
bool loaderIsInCharge() {
  Dl_info origin{};
  return dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &origin) == 0 ||
         std::string_view(origin.dli_fname).find("libOpenCL") != std::string_view::npos;
}

std::string lowered(std::string words) {
  for (char& letter : words) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return words;
}

std::string uuidText(const Capabilities& device) {
  std::string spelled = "gpu";
  for (size_t index = 0; index < device.uuid.size(); ++index) {
    if (index == 0 || (index >= 4 && index <= 10 && index % 2 == 0)) spelled += '-';
    std::array<char, 3> digits{};
    std::snprintf(digits.data(), digits.size(), "%02x", device.uuid[index]);
    spelled += digits.data();
  }
  return spelled;
}

bool isNumber(const std::string& word) { return word.find_first_not_of("-0123456789") == std::string::npos; }

bool matchesId(const Capabilities& device, size_t index, const std::string& word) {
  return word == std::to_string(index) || (word.starts_with("gpu-") && uuidText(device).starts_with(word));
}

bool matchesDescription(const Capabilities& device, const std::string& word) {
  if (word == "cpu") return device.isCpu();
  if (word == "gpu") return device.deviceClass <= DeviceClass::IntegratedGpu;
  return !isNumber(word) && lowered(device.name + '\n' + device.platformName).find(word) != std::string::npos;
}

// Adds the devices that a comma-separated list names. Returns the first word that names none, where it stops.
std::optional<std::string> addListed(const std::vector<Capabilities>& all, const std::string& list, bool byDescription,
                                     std::vector<size_t>& chosen) {
  for (size_t start = 0; start <= list.size();) {
    const size_t end = std::min(list.find(',', start), list.size());
    std::string word = lowered(list.substr(start, end - start));
    word.erase(0, word.find_first_not_of(' '));
    bool found = false;
    for (size_t index = 0; index < all.size() && all[index].obstacle.empty(); ++index) {
      if (!matchesId(all[index], index, word) && !(byDescription && matchesDescription(all[index], word))) continue;
      found = true;
      if (std::ranges::find(chosen, index) == chosen.end()) chosen.push_back(index);
    }
    if (!found) return word;
    start = end + 1;
  }
  return std::nullopt;
}

[[noreturn]] void noneMatches(const std::string& request) {
  fail(cudaErrorNoDevice, request + " selects no device; `cocl --devices` lists them");
}

}  // namespace

std::vector<Capabilities> discoverDevices() {
  const DriverStart start;
  std::vector<Capabilities> all;
#ifdef __x86_64__
  // With AVX-512 and LLVM 22, llvmpipe computes `c ? copysign(y, x) : x` wrongly. It reads this when it is loaded.
  if (__builtin_cpu_supports("avx512f")) setenv("GALLIUM_OVERRIDE_CPU_CAPS", "avx", 0);
#endif
  {
    const LargeThreadStacks stacks;
    addDevices(idsFrom<cl_platform_id>(clGetPlatformIDs), all);
    for (Capabilities& device : all) {
      if (device.isCpu() && device.quirks.keepsBlocksOnStack)
        device.stackBytes = stacks.bytesOfEach(device.computeUnits);
    }
  }
  if (!(settings().icdVendors || settings().icdFilenames) && loaderIsInCharge()) addDevices(unlistedPlatforms(), all);
  std::multimap<std::pair<bool, DeviceClass>, const Capabilities*> ranks;  // equals keep the platforms' order
  for (const Capabilities& device : all)
    ranks.emplace(std::pair(!device.obstacle.empty(), device.deviceClass), &device);
  std::vector<Capabilities> ranked;
  ranked.reserve(all.size());
  for (const auto& [rank, device] : ranks) ranked.push_back(*device);
  return ranked;
}

std::vector<size_t> chooseDevices(const std::vector<Capabilities>& all, const Settings& requested) {
  if (all.empty()) fail(cudaErrorNoDevice, kHowToGetDevice);
  if (!all[0].obstacle.empty()) fail(cudaErrorNoDevice, text(all[0].name, " cannot be used: ", all[0].obstacle));

  std::vector<size_t> chosen;
  if (requested.device) {
    if (const auto stray = addListed(all, *requested.device, true, chosen)) noneMatches("COCL_DEVICE=" + *stray);
  } else if (requested.visibleDevices) {
    addListed(all, *requested.visibleDevices, false, chosen);
    if (chosen.empty()) noneMatches("CUDA_VISIBLE_DEVICES=" + *requested.visibleDevices);
  } else {
    // Programs share work evenly among their devices, so they get only devices like the first.
    const size_t first = requested.deviceOffset;
    for (size_t index = first; index < all.size() && all[index].obstacle.empty(); ++index) {
      if (all[index].platform == all[first].platform && all[index].deviceClass == all[first].deviceClass) {
        chosen.push_back(index);
      }
    }
    if (chosen.empty()) noneMatches(text("CL_GPUOFFSET=", first));
  }
  return chosen;
}

}  // namespace cocl::runtime
