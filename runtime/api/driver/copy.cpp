// The driver API: copies and fills.
#include "runtime/api/driver/copy.h"

#include <bit>

#include "runtime/api/driver/entry.h"
#include "runtime/api/handles.h"
#include "runtime/texture/array.h"

using namespace cocl::runtime;

namespace {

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

Copy planeCopyOf(const CUDA_MEMCPY2D& c) {
  return copyOf(CUDA_MEMCPY3D{
      c.srcXInBytes,  c.srcY,   0, 0, c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, nullptr, c.srcPitch, 0,
      c.dstXInBytes,  c.dstY,   0, 0, c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, nullptr, c.dstPitch, 0,
      c.WidthInBytes, c.Height, 1});
}

template <class Element>
Fill fillOf(Element value, CUdeviceptr to, size_t width, size_t height = 1, size_t pitch = 0) {
  return makeFill({to, pitch}, {multiplyAdd(width, sizeof value), height}, value, sizeof value);
}

// The peer form has its contexts where the other has reserved fields.
Copy peerCopyOf(const CUDA_MEMCPY3D_PEER& copy) { return copyOf(std::bit_cast<CUDA_MEMCPY3D>(copy)); }

Address runIn(CUarray array, size_t offset, size_t bytes) { return arrayHandles().get(array)->runAt(offset, 0, bytes); }

void copyOnDevice(Address to, Address from, size_t bytes) {
  defaultStream()->submitAndWait(makeCopy(to, from, bytes, cudaMemcpyDeviceToDevice));
}

}  // namespace

Copy cocl::runtime::copyOf(const CUDA_MEMCPY3D& c) {
  const Extent extent{c.WidthInBytes, c.Height, c.Depth};
  return makeCopy(endOf(c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, c.dstHeight,
                        {c.dstXInBytes, c.dstY, c.dstZ}, extent),
                  endOf(c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, c.srcHeight,
                        {c.srcXInBytes, c.srcY, c.srcZ}, extent),
                  extent, {c.dstMemoryType == CU_MEMORYTYPE_DEVICE, c.srcMemoryType == CU_MEMORYTYPE_DEVICE});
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
  return driverCall([&] { copyOnDevice(to, from, bytes); });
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
    defaultStream()->submitAndWait(makeCopy(runIn(to, offset, bytes), addressOf(from), bytes, cudaMemcpyHostToDevice));
  });
}

CUresult cuMemcpyHtoAAsync(CUarray to, size_t offset, const void* from, size_t bytes, CUstream stream) {
  return driverCall([&] {
    streamOf(stream)->submit(makeCopy(runIn(to, offset, bytes), addressOf(from), bytes, cudaMemcpyHostToDevice));
  });
}

CUresult cuMemcpyAtoH(void* to, CUarray from, size_t offset, size_t bytes) {
  return driverCall([&] {
    defaultStream()->submitAndWait(makeCopy(addressOf(to), runIn(from, offset, bytes), bytes, cudaMemcpyDeviceToHost));
  });
}

CUresult cuMemcpyAtoHAsync(void* to, CUarray from, size_t offset, size_t bytes, CUstream stream) {
  return driverCall([&] {
    streamOf(stream)->submit(makeCopy(addressOf(to), runIn(from, offset, bytes), bytes, cudaMemcpyDeviceToHost));
  });
}

CUresult cuMemcpyDtoA(CUarray to, size_t toOffset, CUdeviceptr from, size_t bytes) {
  return driverCall([&] { copyOnDevice(runIn(to, toOffset, bytes), from, bytes); });
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t fromOffset, size_t bytes) {
  return driverCall([&] { copyOnDevice(to, runIn(from, fromOffset, bytes), bytes); });
}

CUresult cuMemcpyAtoA(CUarray to, size_t toOffset, CUarray from, size_t fromOffset, size_t bytes) {
  return driverCall([&] { copyOnDevice(runIn(to, toOffset, bytes), runIn(from, fromOffset, bytes), bytes); });
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D* copy) {
  return driverCall([&] { defaultStream()->submitAndWait(planeCopyOf(at(copy))); });
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* copy, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(planeCopyOf(at(copy))); });
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* copy) { return cuMemcpy2D(copy); }

CUresult cuMemcpy3D(const CUDA_MEMCPY3D* copy) {
  return driverCall([&] { defaultStream()->submitAndWait(copyOf(at(copy))); });
}

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* copy, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(copyOf(at(copy))); });
}

CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER* copy) {
  return driverCall([&] { defaultStream()->submitAndWait(peerCopyOf(at(copy))); });
}

CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER* copy, CUstream stream) {
  return driverCall([&] { streamOf(stream)->submit(peerCopyOf(at(copy))); });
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
