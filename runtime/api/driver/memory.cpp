// The driver API: allocation.
#include "runtime/api/common_calls.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/thread_state.h"
#include "runtime/stream/allocate.h"
#include "runtime/stream/pool.h"

using namespace cocl::runtime;

namespace {

// For memory that CUDA does not know, `allocation` is null and every answer is zero.
void describe(const Allocation* allocation, Address pointer, CUpointer_attribute attribute, void* value) {
  const auto give = [&]<class Answer>(Answer answer) {
    using Type = decltype(answer(*allocation));
    at(static_cast<Type*>(value)) = allocation != nullptr ? answer(*allocation) : Type{};
  };
  using Known = const Allocation&;
  switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT: return give([](Known known) { return handleOf(known.context); });
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return give(
          [](Known known) { return known.kind == MemoryKind::Pinned ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE; });
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
      return give([&](Known known) { return known.kind != MemoryKind::Device ? pointerTo(pointer) : nullptr; });
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return give([&](Known) { return pointer; });
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
      return give([](Known known) { return unsigned{known.kind == MemoryKind::Managed}; });
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS: return give([](Known known) { return unsigned{known.notes->synchronous}; });
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      at(static_cast<int*>(value)) = allocation != nullptr ? allocation->context->device.ordinal() : CU_DEVICE_INVALID;
      return;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR: return give([](Known known) { return known.address; });
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    case CU_POINTER_ATTRIBUTE_MAPPING_SIZE: return give([](Known known) { return known.bytes; });
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
    case CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID: return give([](Known known) { return known.notes->serial; });
    case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
      return give([](Known known) { return known.pool != nullptr ? known.pool->serial : 0; });
    case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
      return give([](Known) { return CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE; });
    // CUDA documents these as booleans. One byte is right for a caller's `bool`, and for its zeroed integer.
    case CU_POINTER_ATTRIBUTE_MAPPED: return give([](Known) { return true; });
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
    case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE: return give([](Known) { return false; });
    case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES: return give([](Known) { return CU_MEM_HANDLE_TYPE_NONE; });
    case CU_POINTER_ATTRIBUTE_P2P_TOKENS: unsupported("a token for remote access to memory");
  }
  fail(cudaErrorInvalidValue);
}

}  // namespace

CUresult cuMemAlloc(CUdeviceptr* pointer, size_t bytes) {
  return driverCall([&] {
    require(pointer != nullptr && bytes != 0);
    *pointer = allocateDevice(currentContext(), bytes);
  });
}

CUresult cuMemAllocPitch(CUdeviceptr* pointer, size_t* pitch, size_t width, size_t height, unsigned elementBytes) {
  return driverCall([&] {
    require(pointer != nullptr && pitch != nullptr && width != 0 && height != 0);
    require(elementBytes == 4 || elementBytes == 8 || elementBytes == 16);
    const Pitched pitched = allocatePitched(currentContext(), width, height);
    *pointer = pitched.address;
    *pitch = pitched.pitch;
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* pointer, size_t bytes, unsigned flags) {
  return driverCall([&] {
    require(pointer != nullptr && bytes != 0);
    *pointer = allocateManaged(currentContext(), bytes, flags);
  });
}

CUresult cuMemFree(CUdeviceptr pointer) {
  return driverCall([&] { freeDeviceMemory(pointer); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuMemFreeHost(void* pointer) {
  return driverCall([&] { freePinned(addressOf(pointer)); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuMemHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return driverCall([&] { registerHost(currentContext(), addressOf(pointer), bytes, flags); });
}

CUresult cuMemHostUnregister(void* pointer) {
  return driverCall([&] { unregisterHost(addressOf(pointer)); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* device, void* host, unsigned flags) {
  return driverCall([&] {
    require(flags == 0);
    hostAllocationAt(addressOf(host));
    at(device) = addressOf(host);
  });
}

CUresult cuMemGetAddressRange(CUdeviceptr* base, size_t* bytes, CUdeviceptr pointer) {
  return driverCall([&] {
    const AllocationRef allocation = addressSpace().find(pointer);
    require(allocation != nullptr, cudaErrorSymbolNotFound);
    setIfWanted(base, allocation->address);
    setIfWanted(bytes, allocation->bytes);
  });
}

CUresult cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr pointer) {
  return driverCall(
      [&] {
        const AllocationRef allocation = addressSpace().find(pointer);
        require(allocation &&
                (attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || allocation->kind != MemoryKind::Device));
        describe(allocation.get(), pointer, attribute, value);
      },
      Needs::Initialization);
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** data, CUdeviceptr pointer) {
  return driverCall(
      [&] {
        const AllocationRef allocation = addressSpace().find(pointer);
        for (unsigned index = 0; index < count; ++index)
          describe(allocation.get(), pointer, spanOf(attributes, count)[index], spanOf(data, count)[index]);
      },
      Needs::Initialization);
}

CUresult cuPointerSetAttribute(const void* value, CUpointer_attribute attribute, CUdeviceptr pointer) {
  return driverCall(
      [&] {
        require(attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS);
        at(addressSpace().find(pointer).get()).notes->synchronous = at(static_cast<const char*>(value)) != 0;
      },
      Needs::Initialization);
}

CUresult cuMemPrefetchAsync(CUdeviceptr pointer, size_t bytes, CUdevice device, CUstream stream) {
  return driverCall([&] { prefetch(*streamOf(stream), pointer, bytes, device); });
}
