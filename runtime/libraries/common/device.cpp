#include "runtime/libraries/common/device.h"

#include <map>
#include <mutex>

#include "runtime/api/interop.h"
#include "runtime/libraries/common/status.h"

namespace cocl::library {
namespace {

// Scratch memory stays for the next call, up to this part of the device's memory.
constexpr uint64_t kKeptPart = 16;

Device describe(int ordinal) {
  interop::OpenClDevice openCl;
  check(__coclCurrentDevice(&openCl));
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, ordinal));
  Device device{openCl, ordinal, properties.multiProcessorCount};

  cudaMemPoolProps pool{};
  pool.allocType = cudaMemAllocationTypePinned;
  pool.location = {cudaMemLocationTypeDevice, ordinal};
  check(cudaMemPoolCreate(&device.pool, &pool));
  uint64_t kept = properties.totalGlobalMem / kKeptPart;
  check(cudaMemPoolSetAttribute(device.pool, cudaMemPoolAttrReleaseThreshold, &kept));
  return device;
}

}  // namespace

const Device& currentDevice() {
  static std::mutex mutex;
  // Never destroyed, since static destructors may destroy handles.
  static auto& devices = *new std::map<int, Device>;
  int ordinal = 0;
  check(cudaGetDevice(&ordinal));
  const std::lock_guard lock(mutex);
  const auto found = devices.find(ordinal);
  return found != devices.end() ? found->second : devices[ordinal] = describe(ordinal);
}

void releaseScratch() noexcept {
  const cudaError_t earlier = cudaPeekAtLastError();
  try {
    check(cudaDeviceSynchronize());
    check(cudaMemPoolTrimTo(currentDevice().pool, 0));
  } catch (const std::exception&) {
    if (earlier == cudaSuccess) cudaGetLastError();
  }
}

Scratch::Scratch(cudaStream_t stream, size_t bytes) : stream_(stream) {
  if (bytes > 0) check(cudaMallocFromPoolAsync(&data_, bytes, currentDevice().pool, stream));
}

Scratch::~Scratch() {
  if (data_ != nullptr) cudaFreeAsync(data_, stream_);
}

}  // namespace cocl::library
