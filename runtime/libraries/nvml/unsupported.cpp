// NVML: the functions that neither OpenCL nor the host can answer.
#include "runtime/libraries/nvml/entry.h"

#define COCL_NVML(name, ...)
#define COCL_NVML_UNSUPPORTED(name, ...)                              \
  nvmlReturn_t name(__VA_ARGS__) {                                    \
    return cocl::nvml::query([] { cocl::nvml::unsupported(#name); }); \
  }
#include <cocl/nvml_functions.def>
