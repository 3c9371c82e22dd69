// NVML: starting and ending, errors, and questions about the system.
#include <algorithm>
#include <atomic>
#include <fstream>
#include <string>

#include "runtime/libraries/nvml/entry.h"

namespace cocl::nvml {
namespace {

// The first of NVIDIA's drivers for CUDA 12.8. Programs compare it with the release that brought a feature.
constexpr std::string_view kDriverVersion = "570.26";

constinit std::atomic<unsigned> users{0};

}  // namespace

bool isInitialized() { return users > 0; }

void copyText(std::string_view text, char* buffer, unsigned length) {
  require(buffer != nullptr);
  require(text.size() < length, NVML_ERROR_INSUFFICIENT_SIZE);
  *std::ranges::copy(text, buffer).out = '\0';
}

}  // namespace cocl::nvml

using namespace cocl::nvml;

nvmlReturn_t nvmlInitWithFlags(unsigned flags) {
  if (cuInit(0) != CUDA_SUCCESS && (flags & NVML_INIT_FLAG_NO_GPUS) == 0) return NVML_ERROR_DRIVER_NOT_LOADED;
  ++users;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlInit_v2() { return nvmlInitWithFlags(0); }
nvmlReturn_t nvmlInit() { return nvmlInitWithFlags(0); }

nvmlReturn_t nvmlShutdown() {
  for (unsigned seen = users; seen > 0;) {
    if (users.compare_exchange_weak(seen, seen - 1)) return NVML_SUCCESS;
  }
  return NVML_ERROR_UNINITIALIZED;
}

const char* nvmlErrorString(nvmlReturn_t result) {
#define COCL_NVML_STATUS(name, value, text) \
  case name: return text;
  switch (result) {
#include <cocl/nvml_statuses.def>
  }
  return "Unknown Error";
}

nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned length) {
  return query([&] { copyText(kDriverVersion, version, length); });
}

nvmlReturn_t nvmlSystemGetNVMLVersion(char* version, unsigned length) {
  return cocl::library::guarded<nvmlReturn_t>(
      [&] { copyText(std::string(NVML_API_VERSION_STR ".").append(kDriverVersion), version, length); });
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion_v2(int* version) {
  return cocl::library::guarded<nvmlReturn_t>([&] { check(cuDriverGetVersion(&at(version))); });
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* version) { return nvmlSystemGetCudaDriverVersion_v2(version); }

nvmlReturn_t nvmlSystemGetProcessName(unsigned process, char* name, unsigned length) {
  return query([&] {
    require(length > 0);
    std::ifstream arguments("/proc/" + std::to_string(process) + "/cmdline");
    std::string program;
    require(!std::getline(arguments, program, '\0').fail(), NVML_ERROR_NOT_FOUND);
    copyText(program.substr(0, length - 1), name, length);
  });
}

nvmlReturn_t nvmlUnitGetCount(unsigned* count) {
  return query([&] { at(count) = 0; });
}

nvmlReturn_t nvmlGetExcludedDeviceCount(unsigned* count) {
  return query([&] { at(count) = 0; });
}
