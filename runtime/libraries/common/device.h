// What a library keeps for each device, and device memory that lasts for one call.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#include "runtime/api/interop.h"

namespace cocl::library {

struct Device : interop::OpenClDevice {
  int ordinal = 0;
  int multiprocessors = 0;
  cudaMemPool_t pool = nullptr;
};

const Device& currentDevice();

// For the end of a handle. It waits for the device, as NVIDIA's libraries do because they free memory, and programs
// count on that. During a capture and at exit it does nothing.
void releaseScratch() noexcept;

// Allocated and freed in stream order, so that streams and graphs never share it.
class Scratch {
 public:
  Scratch(cudaStream_t stream, size_t bytes);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] void* data() const { return data_; }
  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  cudaStream_t stream_;
  void* data_ = nullptr;
};

}  // namespace cocl::library
