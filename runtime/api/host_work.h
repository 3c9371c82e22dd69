// How the libraries in runtime/libraries put work on the host into a CUDA stream. Like interop.h, it is no public
// interface.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>

namespace cocl::interop {

// Changes a copy of device memory. It must not call CUDA, and a std::exception fails the stream's context. A graph
// keeps it and calls it at each launch, so it must own what it uses.
using HostWork = std::function<void(void* copy)>;

}  // namespace cocl::interop

// Copies the bytes to pinned memory, runs `work` as a host function, and copies them back. The caller does not wait.
extern "C" [[gnu::visibility("default")]] cudaError_t __coclSubmitHostWork(cudaStream_t handle, void* address,
                                                                           size_t bytes, cocl::interop::HostWork work);
