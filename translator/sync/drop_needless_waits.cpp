#include "translator/sync/drop_needless_waits.h"

#include "translator/analysis/address_spaces.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

enum class Direction : uint8_t { Backward, Forward };

// The most that the code on one side of a sync point does to memory that other threads see, up to the next separator.
ModRefInfo accessesFrom(Instruction& syncPoint, Direction direction, uint32_t separators, const AddressSpaces& spaces) {
  const bool forward = direction == Direction::Forward;
  ModRefInfo found = ModRefInfo::NoModRef;
  SmallPtrSet<const BasicBlock*, 16> seen;
  SmallVector<Instruction*> work{&syncPoint};
  const auto reach = [&](Instruction& next) {
    if (isSyncAmong(next, separators)) return;
    found |= sharedAccessOf(next, spaces);
    work.push_back(&next);
  };
  while (!work.empty() && !isModSet(found)) {
    Instruction* last = work.pop_back_val();
    if (Instruction* next = forward ? last->getNextNode() : last->getPrevNode()) {
      reach(*next);
      continue;
    }
    for (BasicBlock* block : forward ? to_vector(successors(last)) : to_vector(predecessors(last->getParent()))) {
      if (seen.insert(block).second) reach(forward ? block->front() : block->back());
    }
  }
  return found;
}

}  // namespace

void dropNeedlessWaits(Function& kernel, uint32_t separators) {
  const AddressSpaces spaces(*kernel.getParent());
  for (CallInst* syncPoint : collectSyncCalls(kernel)) {
    if (!isSyncAmong(*syncPoint, kWarpOperations & ~kExchanges) || !syncPoint->use_empty()) continue;
    const ModRefInfo before = accessesFrom(*syncPoint, Direction::Backward, separators, spaces);
    const ModRefInfo after = accessesFrom(*syncPoint, Direction::Forward, separators, spaces);
    if (isNoModRef(before) || isNoModRef(after) || !isModSet(before | after)) syncPoint->eraseFromParent();
  }
}

}  // namespace cocl
