#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// Inlines the call even if its attributes forbid that.
void inlineCall(CallInst& call);

// Inlines each chosen function into all its callers, callees first, and erases the functions that nothing calls.
// The call graph must have no cycle. Returns whether anything was inlined.
bool inlineFunctions(Module& module, function_ref<bool(Function&)> chosen);

// Inlines functions until only the kernel calls `name`.
bool inlineCallersOf(Module& module, StringRef name);

// Cleans up after inlining or folding.
void simplify(Module& module);

}  // namespace cocl
