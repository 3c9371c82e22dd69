// The driver API: arrays, textures and surfaces.
#include <channel_descriptor.h>

#include <algorithm>

#include "runtime/api/driver/entry.h"
#include "runtime/api/thread_state.h"
#include "runtime/texture/array.h"

using namespace cocl::runtime;

namespace {

cudaChannelFormatDesc channelsOf(CUarray_format format, unsigned count) {
  require(count == 1 || count == 2 || count == 4);
  const auto of = [&](int bits, cudaChannelFormatKind kind) {
    return __cocl::channelFormat(static_cast<int>(count), bits, kind);
  };
  switch (format) {
    case CU_AD_FORMAT_UNSIGNED_INT8: return of(8, cudaChannelFormatKindUnsigned);
    case CU_AD_FORMAT_UNSIGNED_INT16: return of(16, cudaChannelFormatKindUnsigned);
    case CU_AD_FORMAT_UNSIGNED_INT32: return of(32, cudaChannelFormatKindUnsigned);
    case CU_AD_FORMAT_SIGNED_INT8: return of(8, cudaChannelFormatKindSigned);
    case CU_AD_FORMAT_SIGNED_INT16: return of(16, cudaChannelFormatKindSigned);
    case CU_AD_FORMAT_SIGNED_INT32: return of(32, cudaChannelFormatKindSigned);
    case CU_AD_FORMAT_HALF: return of(16, cudaChannelFormatKindFloat);
    case CU_AD_FORMAT_FLOAT: return of(32, cudaChannelFormatKindFloat);
  }
  fail(cudaErrorInvalidValue);
}

void create(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR& shape) {
  require(array != nullptr);
  *array = arrayHandles().add(std::make_shared<Array>(currentContext(), channelsOf(shape.Format, shape.NumChannels),
                                                      cudaExtent{shape.Width, shape.Height, shape.Depth}, shape.Flags));
}

cudaResourceDesc resourceOf(const CUDA_RESOURCE_DESC& given) {
  cudaResourceDesc resource{};
  resource.resType = static_cast<cudaResourceType>(given.resType);
  const auto& linear = given.res.linear;
  const auto& plane = given.res.pitch2D;
  switch (given.resType) {
    case CU_RESOURCE_TYPE_ARRAY: resource.res.array = {reinterpret_cast<cudaArray_t>(given.res.array.hArray)}; break;
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
      resource.res.mipmap = {reinterpret_cast<cudaMipmappedArray_t>(given.res.mipmap.hMipmappedArray)};
      break;
    case CU_RESOURCE_TYPE_LINEAR:
      resource.res.linear = {pointerTo(linear.devPtr), channelsOf(linear.format, linear.numChannels),
                             linear.sizeInBytes};
      break;
    case CU_RESOURCE_TYPE_PITCH2D:
      resource.res.pitch2D = {pointerTo(plane.devPtr), channelsOf(plane.format, plane.numChannels), plane.width,
                              plane.height, plane.pitchInBytes};
      break;
  }
  return resource;
}

int channelBitsOf(const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeLinear) return resource.res.linear.desc.x;
  if (resource.resType == cudaResourceTypePitch2D) return resource.res.pitch2D.desc.x;
  cudaArray_t array = resource.resType == cudaResourceTypeArray
                          ? resource.res.array.array
                          : mipmapHandles().get(resource.res.mipmap.mipmap)->levels[0];
  return arrayHandles().get(array)->format.description.x;
}

cudaTextureDesc samplingOf(const CUDA_TEXTURE_DESC& given, const cudaResourceDesc& resource) {
  cudaTextureDesc sampling{};
  for (size_t axis = 0; axis < 3; ++axis)
    sampling.addressMode[axis] = static_cast<cudaTextureAddressMode>(given.addressMode[axis]);
  std::ranges::copy(given.borderColor, sampling.borderColor);
  const bool asStored = (given.flags & CU_TRSF_READ_AS_INTEGER) != 0 || channelBitsOf(resource) == 32;
  sampling.readMode = asStored ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
  sampling.filterMode = static_cast<cudaTextureFilterMode>(given.filterMode);
  sampling.normalizedCoords = (given.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
  sampling.sRGB = (given.flags & CU_TRSF_SRGB) != 0;
  sampling.seamlessCubemap = (given.flags & CU_TRSF_SEAMLESS_CUBEMAP) != 0;
  sampling.mipmapFilterMode = static_cast<cudaTextureFilterMode>(given.mipmapFilterMode);
  sampling.mipmapLevelBias = given.mipmapLevelBias;
  sampling.minMipmapLevelClamp = given.minMipmapLevelClamp;
  sampling.maxMipmapLevelClamp = given.maxMipmapLevelClamp;
  return sampling;
}

}  // namespace

CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* shape) {
  return driverCall([&] { create(array, {at(shape).Width, shape->Height, 0, shape->Format, shape->NumChannels, 0}); });
}

CUresult cuArray3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  return driverCall([&] { create(array, at(shape)); });
}

CUresult cuArrayDestroy(CUarray array) {
  return driverCall([&] { arrayHandles().remove(array); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuTexObjectCreate(CUtexObject* texture, const CUDA_RESOURCE_DESC* resource, const CUDA_TEXTURE_DESC* sampling,
                           const CUDA_RESOURCE_VIEW_DESC* view) {
  return driverCall([&] {
    const cudaResourceDesc source = resourceOf(at(resource));
    const cudaTextureDesc how = samplingOf(at(sampling), source);
    return cudaCreateTextureObject(texture, &source, &how, reinterpret_cast<const cudaResourceViewDesc*>(view));
  });
}

CUresult cuTexObjectDestroy(CUtexObject texture) {
  return driverCall([&] { return cudaDestroyTextureObject(texture); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuSurfObjectCreate(CUsurfObject* surface, const CUDA_RESOURCE_DESC* resource) {
  return driverCall([&] {
    const cudaResourceDesc source = resourceOf(at(resource));
    return cudaCreateSurfaceObject(surface, &source);
  });
}

CUresult cuSurfObjectDestroy(CUsurfObject surface) {
  return driverCall([&] { return cudaDestroySurfaceObject(surface); }, Needs::Initialization, AtExit::Succeed);
}
