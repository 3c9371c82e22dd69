// Host memory from the driver's own allocator for memory that kernels use in place: fine-grained SVM, or Intel's USM.
#pragma once

#include "runtime/memory/slab.h"

namespace cocl::runtime {

std::shared_ptr<Slab> createSharedSlab(Device& device, size_t bytes);

}  // namespace cocl::runtime
