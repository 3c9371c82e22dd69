#pragma once

#include "translator/sync/analysis/uniformity.h"

namespace cocl {

// Whether the threads reach each of these waits together, and it can be carried out there and then. That takes masks
// which agree: a lane that another names must give the same mask, or the other would have to wait for a later
// operation.
bool canMeetInPlace(ArrayRef<CallInst*> waits, const Divergence& divergence);

}  // namespace cocl
