#pragma once

#include "translator/sync/analysis/uniformity.h"

namespace cocl {

// Takes the meetings of lanes out of the branches that only some threads take, if all waits of the kernel are then
// reached together. Otherwise it changes nothing. The kernel has one return.
void liftMeetings(Function& kernel, Level level);

}  // namespace cocl
