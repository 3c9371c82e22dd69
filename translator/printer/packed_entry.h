// The signature of a kernel with image::kPacksArguments, and the statements that unpack its struct:
//
//   typedef struct { ulong a0; ulong a2; uint a4; } k_sum_arguments;
//   kernel void k_sum(k_sum_arguments packed, global char* restrict a2) {
//     global char* a0 = (global char*)packed.a0;  ulong a1 = 0;
//     ulong a3 = packed.a2;                       // a2 is an anchor; see anchor-restrict-pointers
//     uint a4 = packed.a4;
#pragma once

#include "image/kernel_code.h"
#include "translator/ir/llvm.h"

namespace cocl {

// An argument of the kernel, as it is spelt.
struct Parameter {
  std::string type;
  std::string name;

  [[nodiscard]] std::string declaration() const { return type + " " + name; }
};

struct PackedEntry {
  std::string structure;  // its typedef
  std::vector<std::string> parameters;
  std::string statements;
};

// `parameters` has one for each argument of the kernel.
PackedEntry packedEntryOf(const Function& kernel, ArrayRef<Parameter> parameters, StringRef entry);

}  // namespace cocl
