#pragma once

#include "translator/sync/closed_region.h"
#include "translator/sync/forms/form.h"

namespace cocl {

// Runs the region's threads under a scheduler, which leaves no sync point in it. The whole block must be convergent at
// its fork. Unless its join is null, that must start with a barrier, and the region's own barriers must have no late
// partners.
void schedule(ClosedRegion region, const DeviceLibrary& library, bool onSubGroups);

Attempt makeResumable(Function& kernel, const PassContext& context);

}  // namespace cocl
