#pragma once

#include "translator/sync/analysis/uniformity.h"

namespace cocl {

// Whether the threads are convergent at each of these sync points, and each can be executed as soon as they reach it.
// That also needs masks that agree: if one lane's mask names another lane, that lane must give the same mask. Otherwise
// the first would have to wait until the second reaches a later operation.
bool canSyncInPlace(ArrayRef<CallInst*> syncPoints, const Divergence& divergence);

}  // namespace cocl
