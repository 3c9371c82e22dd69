// In CUDA a kernel's `_system` atomics on managed memory are atomic for the host too, since the page moves to whoever
// touches it. No OpenCL GPU promises that, so the host is kept out of that memory while such a kernel runs.
#pragma once

#include "runtime/program/plan.h"
#include "runtime/stream/mirrored_memory.h"

namespace cocl::runtime {

bool mustExcludeHost(Stream& stream, const Launch& launch, const Plan& plan);

// Calls `enqueue`, which launches the kernel.
void runExcludingHost(Stream& stream, const MirroredMemory& memory, const std::function<void()>& enqueue);

}  // namespace cocl::runtime
