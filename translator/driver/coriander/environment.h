// What a CUDA source has under Coriander without an #include.
#pragma once
#pragma GCC system_header

#include <assert.h>
#include <cuda.h>

#include <stdexcept>

#include "start.h"

// Coriander's status is a size_t, and its programs declare their callbacks so.
template <int = 0>
cudaError_t cudaStreamAddCallback(cudaStream_t stream, void (*callback)(cudaStream_t, size_t, void*), void* data,
                                  unsigned flags) {
  struct Call {
    static void run(cudaStream_t stream, cudaError_t status, void* pointer) {
      const Call call = *static_cast<Call*>(pointer);
      delete static_cast<Call*>(pointer);
      call.callback(stream, status, call.data);
    }
    void (*callback)(cudaStream_t, size_t, void*);
    void* data;
  };
  Call* call = new Call{callback, data};
  const cudaError_t status = cudaStreamAddCallback(stream, Call::run, call, flags);
  if (status != cudaSuccess) delete call;
  return status;
}
