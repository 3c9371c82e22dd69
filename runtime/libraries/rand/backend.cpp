#include "runtime/libraries/rand/backend.h"

#include <cstdlib>
#include <cstring>

namespace cocl::rand {
namespace {

// While it lives, this thread may allocate and wait although a stream is being captured.
class RelaxedCapture {
 public:
  RelaxedCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  RelaxedCapture(const RelaxedCapture&) = delete;
  ~RelaxedCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

void freeOnDevice(void* address) {
  const RelaxedCapture relaxed;
  cudaFree(address);
}

Memory allocateOnDevice(size_t bytes) {
  const RelaxedCapture relaxed;
  void* address = nullptr;
  const cudaError_t error = cudaMalloc(&address, bytes);
  require(error != cudaErrorMemoryAllocation, CURAND_STATUS_ALLOCATION_FAILED);
  require(error == cudaSuccess, CURAND_STATUS_INITIALIZATION_FAILED);
  return {address, freeOnDevice};
}

}  // namespace

Memory copyToDevice(std::span<const std::byte> bytes) {
  Memory memory = allocateOnDevice(bytes.size());
  const RelaxedCapture relaxed;
  cudaStream_t stream = nullptr;
  require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess,
          CURAND_STATUS_INITIALIZATION_FAILED);
  const bool copied =
      cudaMemcpyAsync(memory.get(), bytes.data(), bytes.size(), cudaMemcpyHostToDevice, stream) == cudaSuccess &&
      cudaStreamSynchronize(stream) == cudaSuccess;
  cudaStreamDestroy(stream);
  require(copied, CURAND_STATUS_INITIALIZATION_FAILED);
  return memory;
}

bool Backend::capturing() const {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  if (!onHost_) cudaStreamIsCapturing(stream_, &status);
  return status != cudaStreamCaptureStatusNone;
}

Memory Backend::allocate(size_t bytes) const {
  if (!onHost_) return allocateOnDevice(bytes);
  Memory memory(std::malloc(bytes), std::free);
  require(memory != nullptr, CURAND_STATUS_ALLOCATION_FAILED);
  return memory;
}

Memory Backend::copy(std::span<const std::byte> bytes) const {
  if (!onHost_) return copyToDevice(bytes);
  Memory memory = allocate(bytes.size());
  std::memcpy(memory.get(), bytes.data(), bytes.size());
  return memory;
}

void Backend::replace(Memory& old, Memory fresh) {
  if (wasCaptured_ || capturing()) retired_.push_back(std::move(old));
  old = std::move(fresh);
}

void Backend::launch(const void* kernel, dim3 grid, unsigned threads, void** arguments) {
  wasCaptured_ |= capturing();
  const cudaError_t error = cudaLaunchKernel(kernel, grid, threads, arguments, 0, stream_);
  require(error == cudaSuccess, CURAND_STATUS_LAUNCH_FAILURE);
}

}  // namespace cocl::rand
