// The driver API: arrays, and texture and surface objects.
#include "runtime/texture/texture.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/driver/texture_descriptions.h"
#include "runtime/api/thread_state.h"

using namespace cocl::runtime;

namespace {

void create(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR& shape) {
  require(array != nullptr);
  *array = arrayHandles().add(std::make_shared<Array>(currentContext(), channelsOf(shape.Format, shape.NumChannels),
                                                      cudaExtent{shape.Width, shape.Height, shape.Depth}, shape.Flags));
}

CUDA_ARRAY3D_DESCRIPTOR shapeOf(CUarray handle) {
  const auto array = arrayHandles().get(handle);
  const auto [format, channels] = driverFormatOf(array->format.description);
  return {array->extent.width, array->extent.height, array->extent.depth, format, channels, array->flags};
}

}  // namespace

CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* shape) {
  return driverCall([&] { create(array, {at(shape).Width, shape->Height, 0, shape->Format, shape->NumChannels, 0}); });
}

CUresult cuArray3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  return driverCall([&] { create(array, at(shape)); });
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR* shape, CUarray array) {
  return driverCall([&] { at(shape) = shapeOf(array); });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR* shape, CUarray array) {
  return driverCall([&] {
    const CUDA_ARRAY3D_DESCRIPTOR whole = shapeOf(array);
    require(whole.Depth == 0);
    at(shape) = {whole.Width, whole.Height, whole.Format, whole.NumChannels};
  });
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray* handle, const CUDA_ARRAY3D_DESCRIPTOR* shape, unsigned levels) {
  return driverCall([&] {
    const cudaChannelFormatDesc format = channelsOf(at(shape).Format, at(shape).NumChannels);
    return cudaMallocMipmappedArray(reinterpret_cast<cudaMipmappedArray_t*>(handle), &format,
                                    {shape->Width, shape->Height, shape->Depth}, levels, shape->Flags);
  });
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t* width, CUarray_format format, unsigned channels, CUdevice device) {
  return driverCall(
      [&] {
        const cudaChannelFormatDesc description = channelsOf(format, channels);
        return cudaDeviceGetTexture1DLinearMaxWidth(width, &description, device);
      },
      Needs::Initialization);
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

CUresult cuSurfObjectCreate(CUsurfObject* surface, const CUDA_RESOURCE_DESC* resource) {
  return driverCall([&] {
    const cudaResourceDesc source = resourceOf(at(resource));
    return cudaCreateSurfaceObject(surface, &source);
  });
}

CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUtexObject texture) {
  return driverCall([&] { at(resource) = driverResourceOf(textureHandles().get(pointerTo(texture))->resource); });
}

CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC* sampling, CUtexObject texture) {
  return driverCall([&] { at(sampling) = driverSamplingOf(textureHandles().get(pointerTo(texture))->sampling); });
}

CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUsurfObject surface) {
  return cuTexObjectGetResourceDesc(resource, surface);
}
