// Where the threads of a block, or of a warp, are sure to be together. LLVM's uniformity analysis does the propagation;
// what differs by nature is stated here, since for LLVM even blockIdx does.
#pragma once

#include "translator/ir/builtins.h"
#include "translator/ir/llvm.h"

namespace cocl {

// The warp level holds only for blocks whose x is a multiple of 32.
enum class Level : uint8_t { Block, Warp };

struct Divergence {
  SmallPtrSet<const Instruction*, 32> instructions;
  SmallPtrSet<const BasicBlock*, 16> blocks;  // that some threads may run while others do not, or run more often

  template <class Instructions>
  [[nodiscard]] bool areReachedTogether(const Instructions& all) const {
    return none_of(all, [&](const Instruction* one) { return blocks.contains(one->getParent()); });
  }
};

Divergence findDivergence(Function& kernel, Level level);

bool readsThreadIndex(const Instruction& instruction);

}  // namespace cocl
