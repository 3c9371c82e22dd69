#include "runtime/api/driver/texture_descriptions.h"

#include <channel_descriptor.h>

#include <algorithm>

#include "runtime/texture/array.h"

namespace cocl::runtime {
namespace {

struct Format {
  CUarray_format name;
  int bits;
  cudaChannelFormatKind kind;
};
constexpr std::array<Format, 8> kFormats{{
    {CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
    {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat},
}};

int channelBitsOf(const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeLinear) return resource.res.linear.desc.x;
  if (resource.resType == cudaResourceTypePitch2D) return resource.res.pitch2D.desc.x;
  cudaArray_t array = resource.resType == cudaResourceTypeArray
                          ? resource.res.array.array
                          : mipmapHandles().get(resource.res.mipmap.mipmap)->levels[0];
  return arrayHandles().get(array)->format.description.x;
}

}  // namespace

cudaChannelFormatDesc channelsOf(CUarray_format format, unsigned count) {
  if (format > CU_AD_FORMAT_FLOAT) unsupported("a compressed, planar or normalised channel format");
  const auto* found = std::ranges::find(kFormats, format, &Format::name);
  require(found != kFormats.end() && (count == 1 || count == 2 || count == 4));
  return __cocl::channelFormat(static_cast<int>(count), found->bits, found->kind);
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
  sampling.disableTrilinearOptimization = (given.flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION) != 0;
  sampling.maxAnisotropy = given.maxAnisotropy;
  sampling.mipmapFilterMode = static_cast<cudaTextureFilterMode>(given.mipmapFilterMode);
  sampling.mipmapLevelBias = given.mipmapLevelBias;
  sampling.minMipmapLevelClamp = given.minMipmapLevelClamp;
  sampling.maxMipmapLevelClamp = given.maxMipmapLevelClamp;
  return sampling;
}

DriverFormat driverFormatOf(const cudaChannelFormatDesc& channels) {
  const unsigned count = TexelFormat(channels).channels;
  const auto matches = [&](const Format& format) { return format.bits == channels.x && format.kind == channels.f; };
  return {std::ranges::find_if(kFormats, matches)->name, count};
}

CUDA_RESOURCE_DESC driverResourceOf(const cudaResourceDesc& given) {
  CUDA_RESOURCE_DESC resource{};
  resource.resType = static_cast<CUresourcetype>(given.resType);
  switch (given.resType) {
    case cudaResourceTypeArray: resource.res.array = {reinterpret_cast<CUarray>(given.res.array.array)}; break;
    case cudaResourceTypeMipmappedArray:
      resource.res.mipmap = {reinterpret_cast<CUmipmappedArray>(given.res.mipmap.mipmap)};
      break;
    case cudaResourceTypeLinear: {
      const auto& linear = given.res.linear;
      const auto [format, channels] = driverFormatOf(linear.desc);
      resource.res.linear = {addressOf(linear.devPtr), format, channels, linear.sizeInBytes};
      break;
    }
    case cudaResourceTypePitch2D: {
      const auto& plane = given.res.pitch2D;
      const auto [format, channels] = driverFormatOf(plane.desc);
      resource.res.pitch2D = {addressOf(plane.devPtr), format, channels, plane.width, plane.height, plane.pitchInBytes};
      break;
    }
  }
  return resource;
}

CUDA_TEXTURE_DESC driverSamplingOf(const cudaTextureDesc& given) {
  CUDA_TEXTURE_DESC sampling{};
  for (size_t axis = 0; axis < 3; ++axis)
    sampling.addressMode[axis] = static_cast<CUaddress_mode>(given.addressMode[axis]);
  std::ranges::copy(given.borderColor, sampling.borderColor);
  sampling.filterMode = static_cast<CUfilter_mode>(given.filterMode);
  sampling.flags = (given.readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0) |
                   (given.normalizedCoords != 0 ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
                   (given.disableTrilinearOptimization != 0 ? CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0);
  sampling.maxAnisotropy = given.maxAnisotropy;
  sampling.mipmapFilterMode = static_cast<CUfilter_mode>(given.mipmapFilterMode);
  sampling.mipmapLevelBias = given.mipmapLevelBias;
  sampling.minMipmapLevelClamp = given.minMipmapLevelClamp;
  sampling.maxMipmapLevelClamp = given.maxMipmapLevelClamp;
  return sampling;
}

}  // namespace cocl::runtime
