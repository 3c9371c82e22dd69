#include "translator/driver/options/architecture.h"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

using enum Architecture::Features;

// The compute capability that a device reports, unless the program holds code for a newer one.
constexpr Architecture kNative = {.number = 80};

}  // namespace

Architecture architectureNamed(const std::string& name) {
  if (name == "native" || name == "all" || name == "all-major") return kNative;
  for (const std::string_view prefix : {"sm_", "compute_", "lto_"}) {
    if (!name.starts_with(prefix)) continue;
    uint32_t number = 0;
    const std::string_view suffix = std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number).ptr;
    if (number < 10) break;
    if (suffix.empty()) return {number, Baseline};
    if (suffix == "f") return {number, Family};
    if (suffix == "a") return {number, Specific};
  }
  throw Error("unknown GPU architecture '" + name + "'; expected a name such as sm_80, compute_80, native or all");
}

// nvcc compiles for every requested architecture, and a GPU runs the code that fits it. cocl compiles for one. Host
// code picks kernels and tile sizes by the compute capability, so the choice must be one that a device can report. The
// oldest of those needs the fewest instructions that cocl lacks.
Architecture chooseArchitecture(const std::vector<Architecture>& requested) {
  if (requested.empty()) return kNative;
  return std::ranges::max(requested, {}, [](Architecture architecture) {
    const bool isReportable = architecture.number >= kNative.number;
    const int64_t number = architecture.number;
    return std::tuple(isReportable, isReportable ? -number : number, architecture.features);
  });
}

Strings deviceMacros(Architecture architecture) {
  const std::string number = std::to_string(architecture.number);
  const std::string value = "=" + number + "0";
  Strings macros = {"-U__CUDA_ARCH__", "-D__CUDA_ARCH__" + value};
  if (architecture.features != Baseline) macros.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__" + value);
  if (architecture.features == Specific)
    append(macros, {"-D__CUDA_ARCH_SPECIFIC__" + value, "-D__CUDA_ARCH_FEAT_SM" + number + "_ALL"});
  return macros;
}

}  // namespace cocl::driver
