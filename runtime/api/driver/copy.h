// The driver API's description of a copy.
#pragma once

#include <cuda.h>

#include "runtime/stream/command.h"

namespace cocl::runtime {

Copy copyOf(const CUDA_MEMCPY3D& c);

}  // namespace cocl::runtime
