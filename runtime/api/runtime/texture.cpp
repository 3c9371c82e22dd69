// The runtime API: arrays, the copies that may involve them, and texture and surface objects.
#include "runtime/texture/texture.h"
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/thread_state.h"
#include "runtime/device/attributes.h"

using namespace cocl::runtime;

namespace {

Copy toArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, const Extent& extent,
             cudaMemcpyKind kind) {
  return makeCopy(arrayHandles().get(to)->boxAt(x, y, 0, extent), {addressOf(from), pitch}, extent, kind);
}

Copy fromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, const Extent& extent,
               cudaMemcpyKind kind) {
  return makeCopy({addressOf(to), pitch}, arrayHandles().get(from)->boxAt(x, y, 0, extent), extent, kind);
}

Copy toArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return makeCopy(arrayHandles().get(to)->runAt(x, y, bytes), addressOf(from), bytes, kind);
}

Copy fromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes, cudaMemcpyKind kind) {
  return makeCopy(addressOf(to), arrayHandles().get(from)->runAt(x, y, bytes), bytes, kind);
}

Copy peerCopyOf(const cudaMemcpy3DPeerParms& copy) {
  deviceAt(copy.srcDevice);
  deviceAt(copy.dstDevice);
  return makeCopy({copy.srcArray, copy.srcPos, copy.srcPtr, copy.dstArray, copy.dstPos, copy.dstPtr, copy.extent,
                   cudaMemcpyDeviceToDevice});
}

Address createObject(const cudaResourceDesc& resource, const cudaTextureDesc& sampling) {
  const auto object = std::make_shared<TextureObject>(currentContext(), resource, sampling);
  return textureHandles().add(object, object->handle()).serial;
}

void destroyObject(Address handle) {
  if (handle != 0) textureHandles().remove(pointerTo(handle));
}

}  // namespace

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
  return runtimeCall([&] {
    require(array != nullptr);
    *array = arrayHandles().add(std::make_shared<Array>(currentContext(), at(format), extent, flags));
  });
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width, size_t height,
                            unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return runtimeCall(
      [&] {
        if (array != nullptr) arrayHandles().remove(array);
      },
      AtExit::Succeed);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* array, const cudaChannelFormatDesc* format,
                                     cudaExtent extent, unsigned levels, unsigned flags) {
  return runtimeCall([&] {
    require(array != nullptr);
    *array = createMipmappedArray(currentContext(), at(format), extent, levels, flags);
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmap, unsigned level) {
  return runtimeCall([&] {
    const auto found = mipmapHandles().get(mipmap);
    require(level < found->levels.size());
    at(array) = found->levels[level];
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t array) {
  return runtimeCall(
      [&] {
        if (array == nullptr) return;
        const auto mipmap = mipmapHandles().remove(array);
        for (cudaArray_t level : mipmap->levels) arrayHandles().discard(level);
      },
      AtExit::Succeed);
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags, cudaArray_t array) {
  return runtimeCall([&] {
    const auto found = arrayHandles().get(array);
    setIfWanted(format, found->format.description);
    setIfWanted(extent, found->extent);
    setIfWanted(flags, found->flags);
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return runtimeCall([&] { at(format) = arrayHandles().get(array)->format.description; });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return runtimeCall([&] { defaultStream()->submitAndWait(makeCopy(at(copy))); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(makeCopy(at(copy))); });
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* copy) {
  return runtimeCall([&] { defaultStream()->submitAndWait(peerCopyOf(at(copy))); });
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* copy, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(peerCopyOf(at(copy))); });
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                                   size_t fromY, size_t bytes, cudaMemcpyKind kind) {
  return runtimeCall([&] {
    defaultStream()->submitAndWait(makeCopy(arrayHandles().get(to)->runAt(toX, toY, bytes),
                                            arrayHandles().get(from)->runAt(fromX, fromY, bytes), bytes, kind));
  });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return runtimeCall([&] { defaultStream()->submitAndWait(toArray(to, x, y, from, bytes, kind)); });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(toArray(to, x, y, from, bytes, kind)); });
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return runtimeCall([&] { defaultStream()->submitAndWait(fromArray(to, from, x, y, bytes, kind)); });
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(fromArray(to, from, x, y, bytes, kind)); });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
  return runtimeCall([&] { defaultStream()->submitAndWait(toArray(to, x, y, from, pitch, {width, height}, kind)); });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                     size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(toArray(to, x, y, from, pitch, {width, height}, kind)); });
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                  size_t height, cudaMemcpyKind kind) {
  return runtimeCall([&] { defaultStream()->submitAndWait(fromArray(to, pitch, from, x, y, {width, height}, kind)); });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                       size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(fromArray(to, pitch, from, x, y, {width, height}, kind)); });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                                     size_t fromY, size_t width, size_t height, cudaMemcpyKind kind) {
  return runtimeCall([&] {
    const Extent extent{width, height};
    defaultStream()->submitAndWait(makeCopy(arrayHandles().get(to)->boxAt(toX, toY, 0, extent),
                                            arrayHandles().get(from)->boxAt(fromX, fromY, 0, extent), extent, kind));
  });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* width, const cudaChannelFormatDesc* format, int device) {
  return runtimeCall([&] {
    const TexelFormat checked(at(format));
    at(width) = attributeOf(deviceAt(device), cudaDevAttrMaxTexture1DLinearWidth);
  });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const cudaResourceViewDesc* view) {
  return runtimeCall([&] {
    require(texture != nullptr);
    if (view != nullptr) unsupported("a resource view");
    *texture = createObject(at(resource), at(sampling));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return runtimeCall([&] { destroyObject(texture); }, AtExit::Succeed);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t texture) {
  return runtimeCall([&] { at(resource) = textureHandles().get(pointerTo(texture))->resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling, cudaTextureObject_t texture) {
  return runtimeCall([&] { at(sampling) = textureHandles().get(pointerTo(texture))->sampling; });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface, const cudaResourceDesc* resource) {
  return runtimeCall([&] {
    require(surface != nullptr && at(resource).resType == cudaResourceTypeArray);
    *surface = createObject(*resource, {});
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) { return cudaDestroyTextureObject(surface); }

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t surface) {
  return cudaGetTextureObjectResourceDesc(resource, surface);
}
