// Which values are uniform, and which basic blocks are convergent, within a thread block or a warp. LLVM's uniformity
// analysis does the propagation. The sources of divergence are stated here, since for LLVM even blockIdx is one.
#pragma once

#include "translator/ir/builtins.h"
#include "translator/ir/llvm.h"

namespace cocl {

// The group of threads that are compared. Level::Warp is right only in a kernel that assumes its block, or for blocks
// whose x is a multiple of 32.
enum class Level : uint8_t { Block, Warp };

struct Divergence {
  SmallPtrSet<const Instruction*, 32> instructions;
  SmallPtrSet<const BasicBlock*, 16> blocks;  // some threads may skip these, or run them more often than others

  template <class Instructions>
  [[nodiscard]] bool areConvergent(const Instructions& all) const {
    return none_of(all, [&](const Instruction* one) { return blocks.contains(one->getParent()); });
  }
};

Divergence findDivergence(Function& kernel, Level level);
// Like Level::Warp, for aligned tiles of so many lanes: a power of two, and above 32 only in an assumed block.
Divergence findDivergenceInTiles(Function& kernel, uint32_t lanes);

bool readsThreadIndex(const Instruction& instruction);

}  // namespace cocl
