// A cuDNN handle.
#pragma once

#include "runtime/libraries/common/device.h"
#include "runtime/libraries/dnn/status.h"

struct cublasContext;

struct cudnnContext {
  cudaStream_t stream = nullptr;
  cudaMemPool_t pool = nullptr;   // of the scratch memory
  cublasContext* blas = nullptr;  // Made at first use.
};

namespace cocl::dnn {

using Handle = cudnnContext;

// The cuBLAS handle, set to the same stream.
cublasContext* blasOf(Handle& handle);

using library::Scratch;

}  // namespace cocl::dnn
