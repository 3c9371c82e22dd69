// The log of a compilation, in the form of NVIDIA's. Programs read it: Jitify learns from it which headers to load.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace cocl::runtime {

// `names` has the program's name for each temporary file.
std::string nvrtcLog(std::string_view compilerOutput, const std::map<std::string, std::string>& names);

}  // namespace cocl::runtime
