#pragma once

#include "translator/support/llvm.h"

namespace cocl {

// The plain accesses to shared memory before which the lanes of a warp must meet: another lane has written or read the
// same place, with no wait between. It finds them by trying one warp, so it may miss some, or name one too many.
SmallVector<Instruction*> findLaneConflicts(Function& kernel);

}  // namespace cocl
