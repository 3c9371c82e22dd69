// What a device computes in software is often a few instructions and a branch to a long path for rare operands. That
// path makes a loop look too large to unroll, and its own counting then costs as much as its work. So such a loop gets
// a hint.
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr size_t kLongestUsualPath = 40;  // instructions
constexpr unsigned kCopies = 4;

// Whether one short path takes nearly all iterations, and the loop has other paths too.
bool isShortButForRarePaths(const Loop& loop) {
  constexpr uint64_t kRare = 1000;
  size_t instructions = 0;
  size_t blocks = 0;
  const BasicBlock* block = loop.getHeader();
  for (;; ++blocks) {
    instructions += block->size();
    const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
    if (!branch || instructions > kLongestUsualPath) return false;
    if (block == loop.getLoopLatch()) return blocks + 1 < loop.getNumBlocks();
    uint64_t taken = 0;
    uint64_t passed = 0;
    if (branch->isConditional() &&
        (!extractBranchWeights(*branch, taken, passed) || std::max(taken, passed) < kRare * std::min(taken, passed)))
      return false;
    block = branch->getSuccessor(passed > taken ? 1 : 0);
    if (!loop.contains(block)) return false;
  }
}

}  // namespace

void unrollAroundRarePaths(Module& module, PassContext& context) {
  if (context.target.nativeWarps || context.target.threadLoops) return;
  for (Function* function : definitions(module)) {
    const DominatorTree dominators(*function);
    const LoopInfo loops(dominators);
    for (Loop* loop : loops.getLoopsInPreorder()) {
      const auto calls = [](const BasicBlock* block) {
        return any_of(*block, [](const Instruction& call) { return isa<CallInst>(call) && call.mayWriteToMemory(); });
      };
      if (loop->isInnermost() && hasUnrollTransformation(loop) == TM_Unspecified && none_of(loop->blocks(), calls) &&
          isShortButForRarePaths(*loop))
        addStringMetadataToLoop(loop, "llvm.loop.unroll.count", kCopies);
    }
  }
}

}  // namespace cocl
