// Matrix operations for loops over warps. There each word of a fragment is an array with an element for each lane, so
// one call can do an operation for the whole warp, and a kernel has one function for each kind of operation.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl::matrix {

// Replaces the module's matrix operations by stand-ins. Returns whether there were any.
bool callForWholeWarps(Module& module);

// A call that each lane makes with its own words, and that gives the lane its results. The form must replace it by
// one call of `function`, with the common arguments, then the array of each word, then that of each result. A result's
// array may be one of the words'.
struct StandIn {
  static std::optional<StandIn> of(Value& value);

  CallInst* call = nullptr;
  Function* function = nullptr;
  MutableArrayRef<Use> common;  // all lanes give the same
  MutableArrayRef<Use> words;
};

}  // namespace cocl::matrix
