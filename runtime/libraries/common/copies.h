// Copies in a stream, between arrays that may each be on the host or the device.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <vector>

#include "runtime/libraries/common/status.h"

namespace cocl::library {

inline void copyBytes(cudaStream_t stream, const void* source, int64_t bytes, void* out) {
  if (bytes > 0) check(cudaMemcpyAsync(out, source, bytes, cudaMemcpyDefault, stream));
}

// This and the next wait for the stream.
template <class T>
std::vector<T> download(cudaStream_t stream, const void* source, int64_t count) {
  require(count == 0 || source != nullptr);
  std::vector<T> host(count);
  copyBytes(stream, source, count * sizeof(T), host.data());
  check(cudaStreamSynchronize(stream));
  return host;
}

template <class T>
void uploadTo(cudaStream_t stream, const std::vector<T>& host, void* out) {
  copyBytes(stream, host.data(), host.size() * sizeof(T), out);
  check(cudaStreamSynchronize(stream));
}

}  // namespace cocl::library
