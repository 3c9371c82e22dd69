// Device memory that the library owns, and copies between it and the host.
#pragma once

#include <memory>
#include <vector>

#include "runtime/libraries/common/copies.h"
#include "runtime/libraries/common/device.h"
#include "runtime/libraries/sparse/sparse_matrix.h"

namespace cocl::sparse {

using library::copyBytes;
using library::currentDevice;
using library::download;
using library::Scratch;

// Indices that last for one call, as narrow as `largest` allows.
class IndexArray {
 public:
  IndexArray(cudaStream_t stream, int64_t count, int64_t largest = INT64_MAX) : view{.wide = largest > INT32_MAX} {
    memory_ = std::make_unique<Scratch>(stream, count * view.bytes());
    view.data = memory_->data();
  }

  Indices view;

 private:
  std::unique_ptr<Scratch> memory_;
};

// Memory that a descriptor keeps between calls. It may outlive any stream, so freeing it waits for the device.
class Kept {
 public:
  Kept() = default;
  explicit Kept(size_t bytes) {
    void* data = nullptr;
    if (bytes > 0) check(cudaMalloc(&data, bytes));
    memory_.reset(data);
  }

  [[nodiscard]] void* data() const { return memory_.get(); }
  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data());
  }

 private:
  struct Free {
    void operator()(void* data) const { cudaFree(data); }
  };
  std::unique_ptr<void, Free> memory_;
};

inline void clearBytes(cudaStream_t stream, void* out, int64_t bytes) {
  if (bytes > 0) check(cudaMemsetAsync(out, 0, bytes, stream));
}

// This and the next wait for the stream.
inline int64_t readIndex(cudaStream_t stream, Indices indices, int64_t i) {
  const void* source = indices.from(i).data;
  return (indices.wide ? download<int64_t>(stream, source, 1)[0] : download<int32_t>(stream, source, 1)[0]) -
         indices.base;
}

template <class T>
Kept upload(cudaStream_t stream, const std::vector<T>& host) {
  Kept kept(host.size() * sizeof(T));
  library::uploadTo(stream, host, kept.data());
  return kept;
}

}  // namespace cocl::sparse
