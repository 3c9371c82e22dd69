#include "runtime/texture/texture.h"

#include <cocl/texture_layout.h>

#include <bit>
#include <climits>

namespace cocl::runtime {
namespace {

using __cocl::ChannelCoding;
using __cocl::Texture;

static_assert(sizeof(Texture) == 96);

ChannelCoding codingOf(const TexelFormat& format, cudaTextureReadMode mode) {
  const bool unit = mode == cudaReadModeNormalizedFloat;
  if (format.description.f == cudaChannelFormatKindFloat)
    return format.channelBytes == 2 ? __cocl::kHalf : __cocl::kWord;
  if (format.channelBytes == 4) {
    require(!unit, cudaErrorInvalidNormSetting);
    return __cocl::kWord;
  }
  const int first = unit ? __cocl::kUnitUnsigned8 : __cocl::kUnsigned8;
  return static_cast<ChannelCoding>(first + (format.channelBytes == 2 ? 2 : 0) +
                                    (format.description.f == cudaChannelFormatKindSigned ? 1 : 0));
}

// `extent` is in bytes, rows and slices.
Texture describe(const Box& box, const Extent& extent, const TexelFormat& format, const cudaTextureDesc& sampling) {
  const ChannelCoding coding = codingOf(format, sampling.readMode);
  const bool givesFloats = format.description.f == cudaChannelFormatKindFloat || coding >= __cocl::kUnitUnsigned8;
  require(sampling.filterMode <= cudaFilterModeLinear && sampling.readMode <= cudaReadModeNormalizedFloat);
  require(givesFloats || sampling.filterMode == cudaFilterModePoint, cudaErrorInvalidFilterSetting);
  require(extent.width / format.bytes() <= INT_MAX && extent.height <= INT_MAX && box.rowPitch <= UINT_MAX);
  require(box.address % format.bytes() == 0 && box.rowPitch % format.bytes() == 0);
  if (sampling.sRGB != 0) unsupported("an sRGB texture");
  if (sampling.seamlessCubemap != 0) unsupported("a seamless cubemap");

  Texture texture{};
  texture.data = box.address;
  texture.slicePitch = box.slicePitch;
  texture.rowPitch = box.rowPitch;
  texture.width = static_cast<int>(extent.width / format.bytes());
  texture.height = static_cast<int>(extent.height);
  texture.depth = static_cast<int>(extent.depth);
  texture.coding = coding;
  texture.channels = format.channels;
  texture.texelBytes = format.bytes();
  texture.linear = sampling.filterMode == cudaFilterModeLinear;
  texture.normalizedCoordinates = sampling.normalizedCoords != 0;
  if (coding == __cocl::kWord) texture.wordChannels = texture.linear ? -texture.channels : texture.channels;
  for (size_t axis = 0; axis < 2; ++axis) {
    const unsigned size = axis == 0 ? texture.width : texture.height;
    texture.scale[axis] = texture.normalizedCoordinates ? static_cast<float>(size) : 1;
    texture.interiorEnd[axis] = texture.linear ? std::min(size - 1, 32768U) * 256 : size;
  }
  for (size_t axis = 0; axis < 3; ++axis) {
    const cudaTextureAddressMode mode = sampling.addressMode[axis];
    require(mode <= cudaAddressModeBorder);
    // Wrapping and mirroring exist only for normalised coordinates.
    texture.addressMode[axis] =
        sampling.normalizedCoords != 0 || mode == cudaAddressModeBorder ? mode : cudaAddressModeClamp;
  }
  for (size_t channel = 0; channel < 4; ++channel)
    texture.border[channel] = std::bit_cast<unsigned>(sampling.borderColor[channel]);
  texture.linearBetweenLevels = givesFloats && sampling.mipmapFilterMode == cudaFilterModeLinear;
  texture.levelBias = sampling.mipmapLevelBias;
  texture.leastLevel = sampling.minMipmapLevelClamp;
  texture.greatestLevel = sampling.maxMipmapLevelClamp;
  return texture;
}

Texture describe(cudaArray_t handle, const cudaTextureDesc& sampling) {
  const auto array = arrayHandles().get(handle);
  return describe(array->boxAt(0, 0, 0, array->whole()), array->whole(), array->format, sampling);
}

std::vector<Texture> describe(const cudaResourceDesc& resource, cudaTextureDesc sampling) {
  switch (resource.resType) {
    case cudaResourceTypeArray: return {describe(resource.res.array.array, sampling)};
    case cudaResourceTypeMipmappedArray: {
      sampling.normalizedCoords = 1;
      std::vector<Texture> levels;
      const auto mipmap = mipmapHandles().get(resource.res.mipmap.mipmap);
      for (cudaArray_t level : mipmap->levels) levels.push_back(describe(level, sampling));
      return levels;
    }
    case cudaResourceTypeLinear: {
      const auto& linear = resource.res.linear;
      const AllocationRef allocation = addressSpace().find(addressOf(linear.devPtr));
      require(allocation != nullptr);
      // Programs bind more bytes than they allocated and never fetch the rest, so the size is clamped and not refused.
      const size_t bytes =
          std::min(linear.sizeInBytes, allocation->address + allocation->bytes - addressOf(linear.devPtr));
      sampling.filterMode = cudaFilterModePoint;
      return {describe({addressOf(linear.devPtr)}, {bytes}, TexelFormat(linear.desc), sampling)};
    }
    case cudaResourceTypePitch2D: {
      const auto& plane = resource.res.pitch2D;
      const TexelFormat format(plane.desc);
      const Extent extent{multiplyAdd(plane.width, format.bytes()), plane.height};
      require(addressSpace().find(addressOf(plane.devPtr)) && extent.width >= 1 && extent.height >= 1 &&
              plane.pitchInBytes >= extent.width);
      return {describe({addressOf(plane.devPtr), plane.pitchInBytes}, extent, format, sampling)};
    }
  }
  fail(cudaErrorInvalidValue);
}

}  // namespace

TextureObject::TextureObject(Context& owner, const cudaResourceDesc& givenResource,
                             const cudaTextureDesc& givenSampling)
    : context(owner), resource(givenResource), sampling(givenSampling) {
  std::vector<Texture> levels = describe(resource, sampling);
  for (Texture& level : levels) level.levels = levels.size();
  const size_t bytes = levels.size() * sizeof(Texture);
  descriptors_ = std::make_unique<OwnedMemory>(context, bytes);
  descriptors_->block().write(0, levels.data(), bytes);
}

}  // namespace cocl::runtime
