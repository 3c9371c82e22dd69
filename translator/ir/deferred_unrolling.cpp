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

}  // namespace

PreservedAnalyses DeferUnrolling::run(Loop& loop, LoopAnalysisManager& /*analyses*/,
                                      LoopStandardAnalysisResults& results, LPMUpdater& /*updater*/) {
  if (!getBooleanLoopAttribute(&loop, "llvm.loop.unroll.enable")) return PreservedAnalyses::all();
  const size_t rounds = results.SE.getSmallConstantTripCount(&loop);
  size_t size = 0;
  for (const BasicBlock* block : loop.blocks()) size += block->size();
  if (rounds > kMostRegisters ||
      (rounds >= kFewestRounds && rounds * size >= kLeastUnrolledSize && !mayIndexPrivateArray(loop))) {
    loop.setLoopAlreadyUnrolled();
    addStringMetadataToLoop(&loop, kDeferredUnrolling.data(), 1);
  }
  return PreservedAnalyses::all();
}

}  // namespace cocl
