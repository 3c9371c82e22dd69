// The driver API: allocation, copies and fills.
#include "runtime/api/common_calls.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/thread_state.h"
#include "runtime/texture/array.h"

using namespace cocl::runtime;

namespace {

void describe(const Allocation& allocation, Address pointer, CUpointer_attribute attribute, void* value) {
  const auto give = [&]<class T>(T answer) { at(static_cast<T*>(value)) = answer; };
  switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT: return give(handleOf(allocation.context));
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return give(allocation.kind == MemoryKind::Pinned ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
      require(allocation.kind != MemoryKind::Device);
      return give(pointerTo(pointer));
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return give(CUdeviceptr{pointer});
    case CU_POINTER_ATTRIBUTE_IS_MANAGED: return give(unsigned{allocation.kind == MemoryKind::Managed});
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return give(allocation.context->device.ordinal());
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: return give(CUdeviceptr{allocation.address});
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE: return give(allocation.bytes);
  }
  fail(cudaErrorInvalidValue);
}

CUresult noVirtualMemory() {
  return driverCall([] { unsupported("virtual memory management"); });
}

Copy peerCopy(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext, size_t bytes) {
  contextAt(toContext);
  contextAt(fromContext);
  return makeCopy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

Box endOf(CUmemorytype type, const void* host, CUdeviceptr device, CUarray array, size_t pitch, size_t rows,
          cudaPos position, const Extent& extent) {
  require(type >= CU_MEMORYTYPE_HOST && type <= CU_MEMORYTYPE_UNIFIED);
  if (type == CU_MEMORYTYPE_ARRAY) return arrayHandles().get(array)->boxAt(position.x, position.y, position.z, extent);
  void* memory = pointerTo(type == CU_MEMORYTYPE_HOST ? addressOf(host) : device);
  return boxOf(nullptr, {memory, pitch != 0 ? pitch : extent.width, 0, rows != 0 ? rows : extent.height}, position,
               extent);
}

Copy copyOf(const CUDA_MEMCPY3D& c) {
  const Extent extent{c.WidthInBytes, c.Height, c.Depth};
  return makeCopy(endOf(c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, c.dstHeight,
                        {c.dstXInBytes, c.dstY, c.dstZ}, extent),
                  endOf(c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, c.srcHeight,
                        {c.srcXInBytes, c.srcY, c.srcZ}, extent),
                  extent, {c.dstMemoryType == CU_MEMORYTYPE_DEVICE, c.srcMemoryType == CU_MEMORYTYPE_DEVICE});
}

Copy copyOf(const CUDA_MEMCPY2D& c) {
  return copyOf(CUDA_MEMCPY3D{
      c.srcXInBytes,  c.srcY,   0, 0, c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, nullptr, c.srcPitch, 0,
      c.dstXInBytes,  c.dstY,   0, 0, c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, nullptr, c.dstPitch, 0,
      c.WidthInBytes, c.Height, 1});
}

template <class Element>
Fill fillOf(Element value, CUdeviceptr to, size_t width, size_t height = 1, size_t pitch = 0) {
  return makeFill({to, pitch}, {multiplyAdd(width, sizeof value), height}, value, sizeof value);
}

}  // namespace

CUresult cuMemGetInfo(size_t* free, size_t* total) {
  return driverCall([&] { return cudaMemGetInfo(free, total); });
}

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

CUresult cuMemAllocHost(void** pointer, size_t bytes) {
  return driverCall([&] { return cudaMallocHost(pointer, bytes); });
}

CUresult cuMemHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return driverCall([&] { return cudaHostAlloc(pointer, bytes, flags); });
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

CUresult cuMemHostGetFlags(unsigned* flags, void* host) {
  return driverCall([&] { return cudaHostGetFlags(flags, host); });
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
  return driverCall([&] { describe(at(addressSpace().find(pointer).get()), pointer, attribute, value); },
                    Needs::Initialization);
}

CUresult cuMemPrefetchAsync(CUdeviceptr pointer, size_t bytes, CUdevice device, CUstream stream) {
  return driverCall([&] { prefetch(*streamOf(stream), pointer, bytes, device); });
}

CUresult cuMemAllocAsync(CUdeviceptr* pointer, size_t bytes, CUstream stream) {
  return driverCall([&] {
    require(pointer != nullptr);
    void* made = nullptr;
    const cudaError_t status = cudaMallocAsync(&made, bytes, stream);
    *pointer = addressOf(made);
    return status;
  });
}

CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) {
  return driverCall([&] { return cudaFreeAsync(pointerTo(pointer), stream); }, Needs::Context, AtExit::Succeed);
}

CUresult cuMemAddressReserve(CUdeviceptr* /*pointer*/, size_t /*bytes*/, size_t /*alignment*/, CUdeviceptr /*wish*/,
                             unsigned long long /*flags*/) {
  return noVirtualMemory();
}

CUresult cuMemAddressFree(CUdeviceptr /*pointer*/, size_t /*bytes*/) { return noVirtualMemory(); }

CUresult cuMemCreate(CUmemGenericAllocationHandle* /*handle*/, size_t /*bytes*/,
                     const CUmemAllocationProp* /*properties*/, unsigned long long /*flags*/) {
  return noVirtualMemory();
}

CUresult cuMemRelease(CUmemGenericAllocationHandle /*handle*/) { return noVirtualMemory(); }

CUresult cuMemMap(CUdeviceptr /*pointer*/, size_t /*bytes*/, size_t /*offset*/, CUmemGenericAllocationHandle /*handle*/,
                  unsigned long long /*flags*/) {
  return noVirtualMemory();
}

CUresult cuMemUnmap(CUdeviceptr /*pointer*/, size_t /*bytes*/) { return noVirtualMemory(); }

CUresult cuMemSetAccess(CUdeviceptr /*pointer*/, size_t /*bytes*/, const CUmemAccessDesc* /*list*/, size_t /*count*/) {
  return noVirtualMemory();
}

CUresult cuMemGetAllocationGranularity(size_t* /*bytes*/, const CUmemAllocationProp* /*properties*/,
                                       CUmemAllocationGranularity_flags /*kind*/) {
  return noVirtualMemory();
}

CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp* /*properties*/,
                                                CUmemGenericAllocationHandle /*handle*/) {
  return noVirtualMemory();
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return driverCall([&] { defaultStream()->submitAndWait(makeCopy(to, from, bytes, cudaMemcpyDefault)); });
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(makeCopy(to, from, bytes, cudaMemcpyDefault)); });
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  return driverCall(
      [&] { defaultStream()->submitAndWait(makeCopy(to, addressOf(from), bytes, cudaMemcpyHostToDevice)); });
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(makeCopy(to, addressOf(from), bytes, cudaMemcpyHostToDevice)); });
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return driverCall(
      [&] { defaultStream()->submitAndWait(makeCopy(addressOf(to), from, bytes, cudaMemcpyDeviceToHost)); });
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(makeCopy(addressOf(to), from, bytes, cudaMemcpyDeviceToHost)); });
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return driverCall([&] { defaultStream()->submitAndWait(makeCopy(to, from, bytes, cudaMemcpyDeviceToDevice)); });
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(makeCopy(to, from, bytes, cudaMemcpyDeviceToDevice)); });
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext, size_t bytes) {
  return driverCall([&] { defaultStream()->submitAndWait(peerCopy(to, toContext, from, fromContext, bytes)); });
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext, size_t bytes,
                           CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(peerCopy(to, toContext, from, fromContext, bytes)); });
}

CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void* from, size_t bytes) {
  return driverCall([&] {
    defaultStream()->submitAndWait(
        makeCopy(arrayHandles().get(to)->runAt(offset, 0, bytes), addressOf(from), bytes, cudaMemcpyHostToDevice));
  });
}

CUresult cuMemcpyHtoAAsync(CUarray to, size_t offset, const void* from, size_t bytes, CUstream stream) {
  return driverCall([&] {
    streamOf(stream)->submit(
        makeCopy(arrayHandles().get(to)->runAt(offset, 0, bytes), addressOf(from), bytes, cudaMemcpyHostToDevice));
  });
}

CUresult cuMemcpyAtoH(void* to, CUarray from, size_t offset, size_t bytes) {
  return driverCall([&] {
    defaultStream()->submitAndWait(
        makeCopy(addressOf(to), arrayHandles().get(from)->runAt(offset, 0, bytes), bytes, cudaMemcpyDeviceToHost));
  });
}

CUresult cuMemcpyAtoHAsync(void* to, CUarray from, size_t offset, size_t bytes, CUstream stream) {
  return driverCall([&] {
    streamOf(stream)->submit(
        makeCopy(addressOf(to), arrayHandles().get(from)->runAt(offset, 0, bytes), bytes, cudaMemcpyDeviceToHost));
  });
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D* copy) {
  return driverCall([&] { defaultStream()->submitAndWait(copyOf(at(copy))); });
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* copy, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(copyOf(at(copy))); });
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* copy) { return cuMemcpy2D(copy); }

CUresult cuMemcpy3D(const CUDA_MEMCPY3D* copy) {
  return driverCall([&] { defaultStream()->submitAndWait(copyOf(at(copy))); });
}

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* copy, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(copyOf(at(copy))); });
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return driverCall([&] { defaultStream()->submitAndWait(fillOf(value, to, count)); });
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(fillOf(value, to, count)); });
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return driverCall([&] { defaultStream()->submitAndWait(fillOf(value, to, count)); });
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(fillOf(value, to, count)); });
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return driverCall([&] { defaultStream()->submitAndWait(fillOf(value, to, count)); });
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(fillOf(value, to, count)); });
}

CUresult cuMemsetD2D8(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height) {
  return driverCall([&] { defaultStream()->submitAndWait(fillOf(value, to, width, height, pitch)); });
}

CUresult cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height,
                           CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(fillOf(value, to, width, height, pitch)); });
}

CUresult cuMemsetD2D16(CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height) {
  return driverCall([&] { defaultStream()->submitAndWait(fillOf(value, to, width, height, pitch)); });
}

CUresult cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height,
                            CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(fillOf(value, to, width, height, pitch)); });
}

CUresult cuMemsetD2D32(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height) {
  return driverCall([&] { defaultStream()->submitAndWait(fillOf(value, to, width, height, pitch)); });
}

CUresult cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height,
                            CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(fillOf(value, to, width, height, pitch)); });
}
