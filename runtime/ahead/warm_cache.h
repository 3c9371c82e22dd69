#pragma once

#include <string>
#include <vector>

namespace cocl::runtime {

// `cocl --warm-cache`: builds all kernels of the files that the arguments name, for the devices that a program would
// see. Prints a summary and each failure, and returns whether there was none. Throws if it cannot begin.
bool warmCache(const std::vector<std::string>& arguments);

}  // namespace cocl::runtime
