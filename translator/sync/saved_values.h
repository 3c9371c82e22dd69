// What a thread must keep across a sync point: the values that are live at its resume point.
#pragma once

#include "translator/analysis/address_spaces.h"

namespace cocl {

using UniformValues = SmallPtrSet<const Value*, 32>;

struct SavedValue {
  AllocaInst* variable = nullptr;  // the value's definition writes it, and its uses in other blocks read it
  SpaceSet spaces = 0;
  bool isLiveAcrossBarrier = false;
  std::optional<unsigned> slot;  // none for a uniform value, which needs no copy for each thread
};

// Values that are never live at the same resume point share a slot, so there are about as many slots as the busiest
// point needs.
struct SavedValues {
  SmallVector<SavedValue> values;
  SmallVector<unsigned> slotOwners;  // for each slot, one of its values
  DenseMap<const BasicBlock*, SmallVector<unsigned>> liveAt;
};

// `resumePoints` must have no phis. A value is not saved if the entry block computes it, or if it is cheap to compute
// again from the thread's indices, the arguments and `uniform`, the values that are the same in all threads. Values
// that are live at one of the `blockBarriers` share slots only with each other, so that the other slots can be
// warp-local.
SavedValues saveLiveValues(Function& kernel, ArrayRef<BasicBlock*> resumePoints, const UniformValues& uniform = {},
                           ArrayRef<BasicBlock*> blockBarriers = {});
// The same where only these basic blocks will be run out of order, so the values of the others need no saving.
SavedValues saveLiveValuesIn(ArrayRef<BasicBlock*> region, ArrayRef<BasicBlock*> resumePoints);

// The block in which a use needs its value. For a phi, that is the predecessor from which the value comes.
BasicBlock* blockOf(const Use& use);

// Gives the kernel an entry block of its allocations alone, and returns the block in which its code then starts.
BasicBlock* splitOffAllocations(Function& kernel);

}  // namespace cocl
