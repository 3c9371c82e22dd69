// Which pass lowers each LLVM intrinsic. An intrinsic of no family needs a definition in the device library.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

enum class IntrinsicFamily : uint8_t { None, Hint, Integer, Float, Copy, SpaceTest, Fence };

IntrinsicFamily familyOf(Intrinsic::ID id);

SmallVector<IntrinsicInst*> collectIntrinsics(Module& module, IntrinsicFamily family);

}  // namespace cocl
