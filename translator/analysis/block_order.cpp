#include "translator/analysis/block_order.h"

#include <llvm/Analysis/CFG.h>

namespace cocl {

std::vector<BasicBlock*> structuredOrder(Function& function, const LoopInfo& loops) {
  const ReversePostOrderTraversal<Function*> traversal(&function);
  std::vector<BasicBlock*> blocks(traversal.begin(), traversal.end());

  // A block's key is the key of its loop's header, which was seen before it, and then its own position.
  DenseMap<const BasicBlock*, SmallVector<size_t>> keys;
  for (const auto [position, block] : enumerate(blocks)) {
    const Loop* around = loops.getLoopFor(block);
    if (around && around->getHeader() == block) around = around->getParentLoop();
    SmallVector<size_t> key = around ? keys[around->getHeader()] : SmallVector<size_t>();
    key.push_back(position);
    keys[block] = std::move(key);
  }
  std::ranges::sort(blocks, [&](const BasicBlock* a, const BasicBlock* b) { return keys.at(a) < keys.at(b); });
  return blocks;
}

bool isReducible(Function& function) {
  const DominatorTree dominators(function);
  ReversePostOrderTraversal<Function*> traversal(&function);
  return !containsIrreducibleCFG<BasicBlock*>(traversal, LoopInfo(dominators));
}

}  // namespace cocl
