// Runs LLVM's own passes and analyses. Its pass headers are slow to compile, so only this file's source includes them.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// What becomes of a long loop with `#pragma unroll`; see deferred_unrolling.h.
enum class LongLoops : uint8_t { Unroll, Defer };

// An empty module for nvptx64.
std::unique_ptr<Module> createDeviceModule(StringRef name, LLVMContext& context);

// LLVM's -O3 simplification for nvptx64. It leaves vectorising and partial unrolling to the driver's compiler.
void runOptimizer(Module& module, LongLoops longLoops = LongLoops::Unroll);

// Runs a pipeline, written as for `opt -passes`, with the costs of nvptx64.
void runLlvmPasses(Module& module, StringRef pipeline);

// Makes variadic functions take a pointer to their extra arguments.
void expandVariadicFunctions(Module& module);

// Merges neighbouring accesses into aligned vectors of up to 16 bytes.
void runAccessVectorizer(Module& module);

// The values that can differ between threads, and the terminators at which threads can diverge. The two tests give the
// sources of divergence, and the values that are uniform whatever their operands.
SmallPtrSet<const Instruction*, 32> findDivergentInstructions(Function& function,
                                                              function_ref<bool(const Value&)> differsByThread,
                                                              function_ref<bool(const Value&)> alwaysAgrees);

}  // namespace cocl
