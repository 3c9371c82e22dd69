// What a library keeps for each device, and device memory that lasts for one call.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace cocl::library {

struct Device {
  cudaMemPool_t pool = nullptr;
  int multiprocessors = 0;
  bool hasDouble = false;
};

const Device& currentDevice();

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
