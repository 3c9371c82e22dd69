// The architectures of -arch and -gencode. An architecture only decides what the preprocessor sees: the code runs on
// every device.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "translator/driver/support/text.h"

namespace cocl::driver {

struct Architecture {
  // What the suffix asks for: none, f as in sm_100f, or a as in sm_90a.
  enum class Features : uint8_t { Baseline, Family, Specific };

  uint32_t number = 0;  // __CUDA_ARCH__ / 10
  Features features = Features::Baseline;
};

// The architectures of the CUDA release that cocl stands in for. Any other number is accepted too.
inline constexpr uint32_t kListedArchitectures[] = {50, 52, 53, 60, 61, 62,  70,  72, 75,
                                                    80, 86, 87, 89, 90, 100, 101, 120};

// Throws Error for a name that is not like sm_80, compute_90a, native or all.
Architecture architectureNamed(const std::string& name);

// The one to compile for, of those that were asked for.
Architecture chooseArchitecture(const std::vector<Architecture>& requested);

// The options that define __CUDA_ARCH__ and its kin.
Strings deviceMacros(Architecture architecture);

}  // namespace cocl::driver
