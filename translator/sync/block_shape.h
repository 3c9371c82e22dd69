// A kernel whose code serves only one shape of block says so in its attributes.
#pragma once

#include "image/launch_facts.h"
#include "translator/ir/llvm.h"

namespace cocl {

// The attribute of a kernel that runs as a row of work-items. It has their number.
inline constexpr StringLiteral kGroupItems = "cocl.group-items";

// The attribute of a kernel whose warps lie in sub-groups.
inline constexpr StringLiteral kOnSubGroups = "cocl.on-sub-groups";

// Tells the analyses the block's size.
void noteBlock(Function& kernel, const image::Size& block);
// ... and also puts it into the code.
void assumeBlock(Function& kernel, const image::Size& block);
std::optional<image::Size> assumedBlockOf(const Function& kernel);

// The calling thread's linear number.
Value* rankInBlock(IRBuilderBase& builder);

inline uint32_t threadsIn(const image::Size& block) { return block[0] * block[1] * block[2]; }

}  // namespace cocl
