// A cuDNN handle.
#pragma once

#include "runtime/libraries/common/device.h"
#include "runtime/libraries/dnn/status.h"

struct cudnnContext {
  cudaStream_t stream = nullptr;
};

namespace cocl::dnn {

using Handle = cudnnContext;

using library::Scratch;

}  // namespace cocl::dnn
