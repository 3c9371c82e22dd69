// Sets a kernel's arguments and puts it in a stream's queue.
#pragma once

#include "runtime/program/plan.h"
#include "runtime/stream/mirrored_memory.h"
#include "runtime/stream/stream.h"

namespace cocl::runtime {

// Allocates in `buffers` whatever the kernel needs and is not there yet. The caller has called
// Stream::orderAfterOthers. `resuming` continues a kernel that has suspended.
// Returns why, having run nothing, if the driver refuses the launch.
std::optional<Refusal> dispatch(Stream& stream, const Launch& launch, const Plan& plan, const MirroredMemory& memory,
                                LaunchBuffers& buffers, bool resuming = false);

std::string spelled(dim3 size);

}  // namespace cocl::runtime
