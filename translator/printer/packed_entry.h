// The entry of a kernel with image::kPacksArguments. It takes one struct, and calls the kernel's body with the fields:
//
//   typedef struct { ulong a0; uint a2; } k_sum_arguments;
//   kernel void k_sum(k_sum_arguments packed) { k_sum_body((global char*)packed.a0, 0, packed.a2); }
//
// The body is a function of its own because only a parameter's `restrict` reaches a driver's optimiser.
#pragma once

#include "image/kernel_code.h"
#include "translator/ir/llvm.h"

namespace cocl {

// A parameter of the body, as it is spelt.
struct Parameter {
  std::string type;
  std::string name;
};

struct PackedEntry {
  std::string structure;  // its typedef
  std::vector<std::string> parameters;
  std::vector<std::string> statements;     // that come before the call
  std::vector<std::string> callArguments;  // for those parameters of the body
};

// `parameters` has one for each argument of the kernel.
PackedEntry packedEntryOf(const Function& kernel, ArrayRef<Parameter> parameters, StringRef entry);

}  // namespace cocl
