// The driver API: virtual memory.
#include "runtime/stream/virtual_memory.h"
#include "runtime/api/driver/entry.h"
#include "runtime/support/immortal.h"

using namespace cocl::runtime;

namespace {

using MemoryHandles = HandleTable<PhysicalMemory, cudaErrorInvalidValue>;
MemoryHandles& memoryHandles() { return immortal<MemoryHandles>(); }

CUmemGenericAllocationHandle publish(const std::shared_ptr<PhysicalMemory>& memory) {
  return memoryHandles().add(memory, memory->serial).serial;
}

Device& deviceIn(const CUmemLocation& location) {
  if (location.type > CU_MEM_LOCATION_TYPE_DEVICE) unsupported("virtual memory on the host");
  require(location.type == CU_MEM_LOCATION_TYPE_DEVICE);
  return deviceAt(location.id);
}

// None of these calls needs a context.
CUresult memoryCall(Body body, AtExit atExit = AtExit::Fail, const char* name = __builtin_FUNCTION()) {
  return driverCall(body, Needs::Initialization, atExit, name);
}

}  // namespace

CUresult cuMemGetAllocationGranularity(size_t* bytes, const CUmemAllocationProp* properties,
                                       CUmemAllocationGranularity_flags kind) {
  return memoryCall([&] {
    require(kind <= CU_MEM_ALLOC_GRANULARITY_RECOMMENDED);
    requireVirtualMemory(deviceIn(at(properties).location));
    at(bytes) = kMappingGranule;
  });
}

CUresult cuMemAddressReserve(CUdeviceptr* pointer, size_t bytes, size_t alignment, CUdeviceptr wish,
                             unsigned long long flags) {
  return memoryCall([&] {
    require(pointer != nullptr && flags == 0);
    *pointer = reserveAddresses(bytes, alignment, wish);
  });
}

CUresult cuMemAddressFree(CUdeviceptr pointer, size_t bytes) {
  return memoryCall([&] { freeAddresses(pointer, bytes); }, AtExit::Succeed);
}

CUresult cuMemCreate(CUmemGenericAllocationHandle* handle, size_t bytes, const CUmemAllocationProp* properties,
                     unsigned long long flags) {
  return memoryCall([&] {
    require(handle != nullptr && flags == 0 && at(properties).type == CU_MEM_ALLOCATION_TYPE_PINNED);
    if (properties->requestedHandleTypes != CU_MEM_HANDLE_TYPE_NONE) unsupported("sharing memory between processes");
    *handle = publish(std::make_shared<PhysicalMemory>(deviceIn(properties->location), bytes));
  });
}

CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle* handle, void* pointer) {
  return memoryCall([&] {
    require(handle != nullptr);
    const auto memory = memoryMappedAt(addressOf(pointer));
    ++memory->references;
    *handle = publish(memory);
  });
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
  return memoryCall(
      [&] {
        if (--memoryHandles().get(pointerTo(handle))->references == 0) memoryHandles().remove(pointerTo(handle));
      },
      AtExit::Succeed);
}

CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp* properties, CUmemGenericAllocationHandle handle) {
  return memoryCall([&] {
    const int device = memoryHandles().get(pointerTo(handle))->device.ordinal();
    at(properties) = {
        CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_NONE, {CU_MEM_LOCATION_TYPE_DEVICE, device}, nullptr, {}};
  });
}

CUresult cuMemMap(CUdeviceptr pointer, size_t bytes, size_t offset, CUmemGenericAllocationHandle handle,
                  unsigned long long flags) {
  return memoryCall([&] {
    require(flags == 0);
    mapMemory(pointer, bytes, memoryHandles().get(pointerTo(handle)), offset);
  });
}

CUresult cuMemUnmap(CUdeviceptr pointer, size_t bytes) {
  return memoryCall([&] { unmapMemory(pointer, bytes); }, AtExit::Succeed);
}

CUresult cuMemSetAccess(CUdeviceptr pointer, size_t bytes, const CUmemAccessDesc* list, size_t count) {
  return memoryCall([&] {
    for (const CUmemAccessDesc& access : spanOf(list, count))
      setAccess(pointer, bytes, deviceIn(access.location), static_cast<cudaMemAccessFlags>(access.flags));
  });
}

CUresult cuMemGetAccess(unsigned long long* flags, const CUmemLocation* location, CUdeviceptr pointer) {
  return memoryCall([&] { at(flags) = accessAt(pointer, deviceIn(at(location))); });
}
