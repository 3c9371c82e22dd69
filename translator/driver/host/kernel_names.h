// Matches the kernels that host code registers with those that device code defines.
//
// The two sides number a function's lambdas separately. A lambda under #ifndef __CUDA_ARCH__ shifts the later numbers
// on one side, so a kernel template gets another mangled name there, perhaps that of its neighbour. The order of the
// lambdas stays the same, and so kernels whose names differ only in those numbers are paired in order.
#pragma once

#include <map>
#include <string>

#include "translator/driver/support/text.h"

namespace cocl::driver {

struct KernelMatch {
  std::map<std::string, std::string> renamed;  // from the host's name to the device's
  Strings missing;                             // demangled
};

// Takes mangled names. Throws an Error if kernels that take lambdas cannot be paired.
KernelMatch matchKernels(const Strings& hostNames, const Strings& deviceNames);

}  // namespace cocl::driver
