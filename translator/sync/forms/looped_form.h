#pragma once

#include "translator/passes/passes.h"

namespace cocl {

// Makes one work-item run the whole block. The kernel holds all the waits, and none of them is a Suspend. Returns null.
const char* loopOverThreads(Function& kernel, const PassContext& context);

// The same with a loop over warps around loops over lanes, for blocks whose x is a multiple of 32. Unless each warp
// reaches its operations together and the block its barriers, it returns why not, and leaves the kernel of no use.
const char* loopOverWarps(Function& kernel, const PassContext& context);

}  // namespace cocl
