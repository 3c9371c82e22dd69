// A cuDNN handle, and the temporary device memory that calls take from it.
#pragma once

#include "runtime/libraries/dnn/status.h"

struct cublasContext;

struct cudnnContext {
  cudaStream_t stream = nullptr;
  cudaMemPool_t pool = nullptr;
  cublasContext* blas = nullptr;  // Made at first use.
};

namespace cocl::dnn {

using Handle = cudnnContext;

// The cuBLAS handle, set to the same stream.
cublasContext* blasOf(Handle& handle);

// It is taken and given back in stream order, so it outlasts the work that was queued while it lived.
class Scratch {
 public:
  Scratch(const Handle& handle, size_t bytes);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  template <class T>
  T* as() const {
    return static_cast<T*>(address_);
  }

 private:
  cudaStream_t stream_;
  void* address_ = nullptr;
};

}  // namespace cocl::dnn
