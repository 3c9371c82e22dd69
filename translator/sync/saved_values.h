// What a thread must keep while it waits: the values that are live where it resumes.
#pragma once

#include "translator/analysis/address_spaces.h"

namespace cocl {

using CommonValues = SmallPtrSet<const Value*, 32>;

struct SavedValue {
  AllocaInst* variable = nullptr;  // the value's definition writes it, and its uses in other blocks read it
  SpaceSet spaces = 0;
  bool isLasting = false;
  std::optional<unsigned> slot;  // none for a common value, which needs no copy for each thread
};

// Values that are never live at the same place share a slot, so the slots are about as many as the busiest place needs.
struct SavedValues {
  SmallVector<SavedValue> values;
  SmallVector<unsigned> slotOwners;  // for each slot, one of its values
  DenseMap<const BasicBlock*, SmallVector<unsigned>> liveAt;
};

// `places` have no phis. What the entry block computes is never saved, nor what is cheap to compute again from the
// thread's position, the arguments and `common`, the values that are the same in all threads.
// A value that is live at one of the `lasting` places shares a slot only with its like.
SavedValues saveLiveValues(Function& kernel, ArrayRef<BasicBlock*> places, const CommonValues& common = {},
                           ArrayRef<BasicBlock*> lasting = {});

// Gives the kernel an entry block of its allocations alone, and returns the block in which its code then starts.
BasicBlock* splitOffAllocations(Function& kernel);

}  // namespace cocl
