// The memory that a launch can reach.
#pragma once

#include "runtime/program/plan.h"
#include "runtime/stream/mirrored_memory.h"

namespace cocl::runtime {

// The version of the kernel's code whose traits tell which memory it reaches. Inline PTX hides that, so this may have
// to translate the portable version.
const image::KernelCode& revealingCodeOf(const Launch& launch, const Plan& plan, const Device& device);

// The allocations that the kernel's arguments point to, and its module's variables.
std::vector<AllocationRef> allocationsGivenTo(const Launch& launch, const image::KernelCode& code, Context& context);

// The mirrors of those allocations, or all mirrors if the kernel follows stored pointers.
MirroredMemory mirrorsReachedBy(const Launch& launch, const Plan& plan, Stream& stream);

}  // namespace cocl::runtime
