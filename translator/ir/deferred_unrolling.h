// `#pragma unroll` on a long loop helps a GPU, and costs a CPU's driver seconds. Stored bitcode serves both, so it
// keeps such a loop rolled, with a mark for unroll-deferred-loops.
#pragma once

#include <llvm/Transforms/Scalar/LoopPassManager.h>

#include "translator/ir/llvm.h"

namespace cocl {

inline constexpr StringLiteral kDeferredUnrolling = "cocl.deferred-unrolling";
// Marks a loop without a hint that holds such a loop.
inline constexpr StringLiteral kAroundDeferredUnrolling = "cocl.around-deferred-unrolling";

// It must run on each loop just before LLVM's full unrolling, so that it sees the inner loops unrolled.
struct DeferUnrolling : PassInfoMixin<DeferUnrolling> {
  static PreservedAnalyses run(Loop& loop, LoopAnalysisManager& analyses, LoopStandardAnalysisResults& results,
                               LPMUpdater& updater);
};

}  // namespace cocl
