// What is known of the masks that lanes give to warp operations.
#pragma once

#include "translator/sync/analysis/thread_values.h"
#include "translator/sync/analysis/uniformity.h"

namespace cocl {

class LaneMasks {
 public:
  LaneMasks(const Function& kernel, const Divergence& divergence) : values_(kernel), divergence_(divergence) {}

  // Whether a lane that the mask names gives the same mask. Otherwise the first lane would have to wait until the
  // second reaches a later operation.
  bool agrees(const Value& mask);

  // The size of the smallest aligned tiles such that no lane names one outside its own.
  uint32_t tileOf(const Value& mask);

 private:
  bool agrees(const Value& mask, SmallPtrSetImpl<const Value*>& assumed);
  bool partitionsEveryWarp(const Value& mask);

  ThreadValues values_;
  const Divergence& divergence_;
  DenseMap<const Value*, bool> agreement_;
};

// Whether the threads are convergent at each of these sync points, and each can be executed as soon as they reach it.
bool canSyncInPlace(ArrayRef<CallInst*> syncPoints, const Divergence& divergence);

}  // namespace cocl
