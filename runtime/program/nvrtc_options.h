// NVRTC's options, and what each asks of cocl.
#pragma once

#include <nvrtc.h>

#include <optional>
#include <string>
#include <vector>

namespace cocl::runtime {

// Ends a compilation.
struct NvrtcFailure {
  nvrtcResult result;
  std::string log;
};

NvrtcFailure nvrtcFailure(nvrtcResult result, const std::string& cause);

inline constexpr int kNvrtcArchitectures[] = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90, 100, 101, 120};

struct NvrtcOptions {
  std::vector<std::string> forCocl;
  std::vector<std::string> forClang;
  std::vector<std::string> includeFolders;
  // The program's macros and pre-included headers, as source. They follow the built-in header, so as not to change it.
  std::string macros;
  std::string preIncludes;
  std::string architecture = "compute_52";
  bool defaultDevice = false;
  bool searchesSourceFolder = true;
  bool linkTimeOptimization = false;
  bool createsPrecompiledHeader = false;
  std::optional<std::string> timeFile;
};

// Throws NvrtcFailure.
NvrtcOptions parseNvrtcOptions(const std::vector<std::string>& words);

}  // namespace cocl::runtime
