// The runtime API of device code. A launch is only recorded here; see kernel_abi::ChildLaunch. Since children run one
// by one in the order of their launches, every order that streams and events can ask for already holds.
#include "translator/library/system/device_table.h"
#include "translator/library/system/heap.h"
#include "translator/library/system/records.h"
#include "translator/library/system/thread_geometry.h"

// Last, since once __device__ is defined, clang makes the standard headers ask for malloc.
#include "cuda_device_runtime_api.h"
#include "cuda_runtime_api.h"

extern "C" {
extern DEVICE cocl::kernel_abi::Header __cocl_launch_queue[];
}

namespace cocl {
namespace {

constexpr uintptr_t kOrdinaryHandle = 16;

DEVICE cudaError_t fail(cudaError_t error) {
  *__cocl_thread_word() = error;
  return error;
}

DEVICE bool isValid(dim3 grid, dim3 block) {
  constexpr uint32_t kMostThreads = 1024;
  const auto within = [](uint32_t size, uint32_t limit) { return size - 1 < limit; };
  return within(grid.x, INT32_MAX) && within(grid.y, UINT16_MAX) && within(grid.z, UINT16_MAX) &&
         within(block.x, kMostThreads) && within(block.y, kMostThreads) && within(block.z, 64) &&
         block.x * block.y * block.z <= kMostThreads;
}

}  // namespace

struct Transfer {
  char* to;
  const char* from;  // null for a fill
  size_t bytes;
  char value;
};

// Images list this kernel with its parameter, so the layout of that is a stored format.
extern "C" __global__ void __cocl_transfer(Transfer job) {
  const size_t step = size_t{groupCount(0)} * localSize(0);
  for (size_t at = (groupId(0) * localSize(0)) + localId(0); at < job.bytes; at += step)
    job.to[at] = job.from ? job.from[at] : job.value;
}

namespace {

DEVICE cudaError_t launchTransfer(const Transfer& job, cudaStream_t stream) {
  constexpr size_t kThreads = 256;
  constexpr size_t kMostBlocks = 1024;
  auto* parameters = static_cast<Transfer*>(cudaGetParameterBuffer(alignof(Transfer), sizeof(Transfer)));
  if (!parameters) return cudaErrorLaunchPendingCountExceeded;
  *parameters = job;
  const size_t blocks = (job.bytes / kThreads) + 1;
  return cudaLaunchDevice(reinterpret_cast<void*>(kernel_abi::kTransferKernel), parameters,
                          blocks < kMostBlocks ? blocks : kMostBlocks, kThreads, 0, stream);
}

DEVICE const char* describe(cudaError_t error, bool byName) {
  switch (error) {
#define COCL_RUNTIME_ERROR(name, value, text) \
  case name: return byName ? #name : (text);
#define COCL_DRIVER_ERROR(name, value, text)
#include "cocl/errors.def"
    default: return "unrecognized error code";
  }
}

}  // namespace
}  // namespace cocl

using cocl::kernel_abi::ChildLaunch;

DEVICE void* cudaGetParameterBuffer(size_t /*alignment*/, size_t size) {
  const size_t bytes =
      sizeof(ChildLaunch) + ((size + alignof(ChildLaunch) - 1) / alignof(ChildLaunch) * alignof(ChildLaunch));
  auto* launch =
      reinterpret_cast<ChildLaunch*>(cocl::reserveRecord(*__cocl_launch_queue, cocl::kernel_abi::kChildLaunch, bytes));
  if (!launch) {
    cocl::fail(cudaErrorLaunchPendingCountExceeded);
    return nullptr;
  }
  launch->kernel = 0;
  return launch + 1;
}

DEVICE cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block, unsigned sharedBytes,
                                    cudaStream_t stream) {
  if (!kernel) return cocl::fail(cudaErrorInvalidDeviceFunction);
  if (!parameters) parameters = cudaGetParameterBuffer(0, 0);
  if (!parameters) return cudaErrorLaunchPendingCountExceeded;
  if (!cocl::isValid(grid, block)) return cocl::fail(cudaErrorInvalidConfiguration);
  ChildLaunch& launch = static_cast<ChildLaunch*>(parameters)[-1];
  launch.kernel = reinterpret_cast<uint64_t>(kernel);
  launch.grid = {grid.x, grid.y, grid.z};
  launch.block = {block.x, block.y, block.z};
  launch.sharedBytes = sharedBytes;
  launch.isTail = stream == cudaStreamTailLaunch ? 1 : 0;
  return cudaSuccess;
}

// Suspend has no native implementation, so a kernel that calls this is lowered for Target::portable() even where there
// are native warps.
__host__ __device__ cudaError_t cudaDeviceSynchronize() {
  if (__atomic_load_n(&__cocl_launch_queue->used, __ATOMIC_RELAXED) != 0)
    __cocl_sync(cocl::SyncOperation::Suspend, 0, 0, 0);
  return cudaSuccess;
}

__host__ __device__ cudaError_t cudaPeekAtLastError() { return static_cast<cudaError_t>(*__cocl_thread_word()); }

__host__ __device__ cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  *__cocl_thread_word() = cudaSuccess;
  return error;
}

// For PTX. Source has it inline, and so under another name.
DEVICE void setConditional(uint32_t* handle, uint32_t value) asm("cudaGraphSetConditional");
DEVICE void setConditional(uint32_t* handle, uint32_t value) { *handle = value; }

__host__ __device__ const char* cudaGetErrorName(cudaError_t error) { return cocl::describe(error, true); }
__host__ __device__ const char* cudaGetErrorString(cudaError_t error) { return cocl::describe(error, false); }

__host__ __device__ cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

__host__ __device__ cudaError_t cudaGetDevice(int* device) {
  *device = __cocl_device_table->ordinal;
  return cudaSuccess;
}

__host__ __device__ cudaError_t cudaGetDeviceCount(int* count) {
  *count = __cocl_device_table->deviceCount;
  return cudaSuccess;
}

// A kernel knows only its own device.
__host__ __device__ cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const cocl::kernel_abi::DeviceTable& table = *__cocl_device_table;
  if (device < 0 || device >= table.deviceCount) return cocl::fail(cudaErrorInvalidDevice);
  if (device != table.ordinal) return cocl::fail(cudaErrorNotSupported);
  const auto index = static_cast<size_t>(attribute);
  if (index >= table.attributes.size() || table.attributes[index] == cocl::kernel_abi::DeviceTable::kNoAttribute)
    return cocl::fail(cudaErrorInvalidValue);
  *value = table.attributes[index];
  return cudaSuccess;
}

__host__ __device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  if (flags != cudaStreamNonBlocking) return cocl::fail(cudaErrorInvalidValue);
  *stream = reinterpret_cast<cudaStream_t>(cocl::kOrdinaryHandle);
  return cudaSuccess;
}

__host__ __device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  if (flags != cudaEventDisableTiming) return cocl::fail(cudaErrorInvalidValue);
  *event = reinterpret_cast<cudaEvent_t>(cocl::kOrdinaryHandle);
  return cudaSuccess;
}

__host__ __device__ cudaError_t cudaStreamDestroy(cudaStream_t /*stream*/) { return cudaSuccess; }
__host__ __device__ cudaError_t cudaEventDestroy(cudaEvent_t /*event*/) { return cudaSuccess; }
__host__ __device__ cudaError_t cudaEventRecord(cudaEvent_t /*event*/, cudaStream_t /*stream*/) { return cudaSuccess; }
__host__ __device__ cudaError_t cudaStreamWaitEvent(cudaStream_t /*stream*/, cudaEvent_t /*event*/,
                                                    unsigned /*flags*/) {
  return cudaSuccess;
}

__host__ __device__ cudaError_t cudaMalloc(void** memory, size_t bytes) {
  *memory = cocl::allocateFromHeap(bytes);
  return *memory ? cudaSuccess : cocl::fail(cudaErrorMemoryAllocation);
}

__host__ __device__ cudaError_t cudaFree(void* memory) {
  cocl::returnToHeap(memory);
  return cudaSuccess;
}

__host__ __device__ cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                                                cudaStream_t stream) {
  if (kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) return cocl::fail(cudaErrorInvalidMemcpyDirection);
  if (!from && bytes != 0) return cocl::fail(cudaErrorInvalidValue);
  return cocl::launchTransfer({static_cast<char*>(to), static_cast<const char*>(from), bytes, 0}, stream);
}

__host__ __device__ cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return cocl::launchTransfer({static_cast<char*>(to), nullptr, bytes, static_cast<char>(value)}, stream);
}
