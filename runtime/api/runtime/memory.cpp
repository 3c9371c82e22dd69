// The runtime API: allocation.
#include "runtime/api/common_calls.h"
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/registry.h"
#include "runtime/api/thread_state.h"
#include "runtime/stream/allocate.h"

using namespace cocl::runtime;

namespace {

// The pointer is null after a failure.
template <class Allocate>
void give(void** pointer, const Allocate& allocate) {
  at(pointer) = nullptr;
  *pointer = pointerTo(allocate(currentContext()));
}

int deviceIn(cudaMemLocation location) {
  require(location.type != cudaMemLocationTypeInvalid);
  return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

int locationTypeOf(int device) {
  return device == cudaInvalidDeviceId ? cudaMemLocationTypeInvalid
         : device == cudaCpuDeviceId   ? cudaMemLocationTypeHost
                                       : cudaMemLocationTypeDevice;
}

void describe(const Advice& advice, cudaMemRangeAttribute attribute, void* data, size_t bytes) {
  const auto answers = spanOf(static_cast<int*>(data), bytes / sizeof(int));
  require(bytes > 0 && bytes % sizeof(int) == 0 &&
          (answers.size() == 1 || attribute == cudaMemRangeAttributeAccessedBy));
  switch (attribute) {
    case cudaMemRangeAttributeReadMostly: answers[0] = advice.isReadMostly; return;
    case cudaMemRangeAttributePreferredLocation:
    case cudaMemRangeAttributePreferredLocationId: answers[0] = advice.preferredDevice; return;
    case cudaMemRangeAttributePreferredLocationType: answers[0] = locationTypeOf(advice.preferredDevice); return;
    case cudaMemRangeAttributeLastPrefetchLocation:
    case cudaMemRangeAttributeLastPrefetchLocationId: answers[0] = advice.lastPrefetchDevice; return;
    case cudaMemRangeAttributeLastPrefetchLocationType: answers[0] = locationTypeOf(advice.lastPrefetchDevice); return;
    case cudaMemRangeAttributeAccessedBy:
      std::ranges::fill(answers, cudaInvalidDeviceId);
      std::copy_n(advice.accessingDevices.begin(), std::min(answers.size(), advice.accessingDevices.size()),
                  answers.begin());
      return;
  }
  fail(cudaErrorInvalidValue);
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return runtimeCall([&] { give(pointer, [&](Context& context) { return allocateDevice(context, bytes); }); });
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return runtimeCall([&] { give(pointer, [&](Context& context) { return allocateManaged(context, bytes, flags); }); });
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return runtimeCall([&] { give(pointer, [&](Context& context) { return allocatePinned(context, bytes, flags); }); });
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) { return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault); }

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return runtimeCall([&] {
    require(pointer != nullptr && pitch != nullptr);
    const Pitched pitched = allocatePitched(currentContext(), width, height);
    *pointer = pointerTo(pitched.address);
    *pitch = pitched.pitch;
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  return runtimeCall([&] {
    require(pointer != nullptr);
    const Pitched pitched = allocatePitched(currentContext(), extent.width, multiplyAdd(extent.height, extent.depth));
    *pointer = {pointerTo(pitched.address), pitched.pitch, extent.width, extent.height};
  });
}

cudaError_t cudaFree(void* pointer) {
  return runtimeCall(
      [&] {
        currentContext();
        freeDeviceMemory(addressOf(pointer));
      },
      AtExit::Succeed);
}

cudaError_t cudaFreeHost(void* pointer) {
  return runtimeCall([&] { freePinned(addressOf(pointer)); }, AtExit::Succeed);
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return runtimeCall([&] { registerHost(currentContext(), addressOf(pointer), bytes, flags); });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return runtimeCall([&] { unregisterHost(addressOf(pointer)); }, AtExit::Succeed);
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
  return runtimeCall([&] {
    require(flags == 0);
    hostAllocationAt(addressOf(host));
    at(device) = host;
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* host) {
  return runtimeCall([&] { at(flags) = hostAllocationAt(addressOf(host))->flags; });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return runtimeCall([&] {
    Device& device = currentContext().device;
    setIfWanted(free, freeBytes(device));
    setIfWanted(total, device.capabilities().globalBytes);
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return runtimeCall([&] {
    boundContext();
    void* address = const_cast<void*>(pointer);
    at(attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address};
    const AllocationRef allocation = addressSpace().find(addressOf(pointer));
    if (!allocation) return;
    constexpr std::array kTypes{cudaMemoryTypeDevice, cudaMemoryTypeManaged, cudaMemoryTypeHost};
    *attributes = {kTypes[static_cast<size_t>(allocation->kind)], allocation->context->device.ordinal(), address,
                   allocation->kind == MemoryKind::Device ? nullptr : address};
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return runtimeCall([&] { at(pointer) = pointerTo(registeredSymbol(currentContext(), symbol).address); });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return runtimeCall([&] { at(bytes) = registeredSymbol(currentContext(), symbol).bytes; });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t stream) {
  return runtimeCall([&] { prefetch(*streamOf(stream), addressOf(pointer), bytes, device); });
}

cudaError_t cudaMemPrefetchAsync_v2(const void* pointer, size_t bytes, cudaMemLocation location, unsigned flags,
                                    cudaStream_t stream) {
  return runtimeCall([&] {
    require(flags == 0);
    prefetch(*streamOf(stream), addressOf(pointer), bytes, deviceIn(location));
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device) {
  return runtimeCall([&] { advise(addressOf(pointer), bytes, advice, device); });
}

cudaError_t cudaMemAdvise_v2(const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
  return runtimeCall([&] {
    advise(addressOf(pointer), bytes, advice,
           location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId);
  });
}

cudaError_t cudaMemRangeGetAttribute(void* data, size_t bytes, cudaMemRangeAttribute attribute, const void* pointer,
                                     size_t rangeBytes) {
  return cudaMemRangeGetAttributes(&data, &bytes, &attribute, 1, pointer, rangeBytes);
}

cudaError_t cudaMemRangeGetAttributes(void** data, size_t* sizes, cudaMemRangeAttribute* attributes, size_t count,
                                      const void* pointer, size_t rangeBytes) {
  return runtimeCall([&] {
    const Advice advice = adviceFor(addressOf(pointer), rangeBytes);
    for (size_t index = 0; index < count; ++index)
      describe(advice, spanOf(attributes, count)[index], spanOf(data, count)[index], spanOf(sizes, count)[index]);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes, unsigned flags) {
  return runtimeCall([&] {
    streamOf(stream);
    attach(addressOf(pointer), bytes, flags);
  });
}
