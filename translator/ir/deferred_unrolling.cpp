#include "translator/ir/deferred_unrolling.h"

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "translator/ir/conventions.h"

namespace cocl {
namespace {

constexpr size_t kFewestRounds = 64;
constexpr size_t kLeastUnrolledSize = 2048;  // instructions
constexpr size_t kMostRegisters = 256;

// Unrolling may then turn a private array into registers. A function's argument may point to its caller's array.
bool mayIndexPrivateArray(const Loop& loop) {
  const bool inKernel = isKernel(*loop.getHeader()->getParent());
  return any_of(loop.blocks(), [&](const BasicBlock* block) {
    return any_of(*block, [&](const Instruction& step) {
      if (!isa<GetElementPtrInst>(step)) return false;
      const Value* object = getUnderlyingObject(&step);
      const auto* argument = dyn_cast<Argument>(object);
      return isa<AllocaInst, PHINode>(object) || (argument && (!inKernel || argument->hasByValAttr()));
    });
  });
}

bool isLong(const Loop& loop, ScalarEvolution& evolution) {
  const size_t rounds = evolution.getSmallConstantTripCount(&loop);
  size_t size = 0;
  for (const BasicBlock* block : loop.blocks()) size += block->size();
  return rounds > kMostRegisters ||
         (rounds >= kFewestRounds && rounds * size >= kLeastUnrolledSize && !mayIndexPrivateArray(loop));
}

bool holdsDeferredLoop(const Loop& loop) {
  return any_of(loop.getSubLoops(), [](const Loop* inner) {
    return getBooleanLoopAttribute(inner, kDeferredUnrolling) || holdsDeferredLoop(*inner);
  });
}

}  // namespace

PreservedAnalyses DeferUnrolling::run(Loop& loop, LoopAnalysisManager& /*analyses*/,
                                      LoopStandardAnalysisResults& results, LPMUpdater& /*updater*/) {
  const bool isAsked = getBooleanLoopAttribute(&loop, "llvm.loop.unroll.enable");
  // A loop around a deferred one would look short enough to unroll.
  if ((isAsked && isLong(loop, results.SE)) ||
      ((isAsked || hasUnrollTransformation(&loop) == TM_Unspecified) && holdsDeferredLoop(loop))) {
    loop.setLoopAlreadyUnrolled();
    addStringMetadataToLoop(&loop, isAsked ? kDeferredUnrolling.data() : kAroundDeferredUnrolling.data(), 1);
  }
  return PreservedAnalyses::all();
}

}  // namespace cocl
