#include "runtime/texture/array.h"

#include <algorithm>
#include <bit>

namespace cocl::runtime {
namespace {

constexpr size_t kLargestSide = 131072;
constexpr size_t kCubeFaces = 6;

cudaExtent checked(cudaExtent extent, unsigned flags) {
  if ((flags & (cudaArraySparse | cudaArrayDeferredMapping)) != 0) unsupported("a sparse or deferred array");
  require(flags < 2 * cudaArrayTextureGather && extent.width >= 1);
  require(std::max({extent.width, extent.height, extent.depth}) <= kLargestSide);
  const bool layered = (flags & cudaArrayLayered) != 0;
  require(layered ? extent.depth >= 1 : extent.height >= 1 || extent.depth == 0);
  if ((flags & cudaArrayCubemap) != 0) {
    require(extent.width == extent.height && (layered ? extent.depth % kCubeFaces == 0 : extent.depth == kCubeFaces));
  }
  return extent;
}

bool within(size_t start, size_t count, size_t total) { return start <= total && count <= total - start; }

}  // namespace

TexelFormat::TexelFormat(const cudaChannelFormatDesc& given) : description(given), channelBytes(given.x / 8) {
  if (given.f > cudaChannelFormatKindNone) unsupported("a compressed, planar or normalised channel format");
  const std::array bits{given.x, given.y, given.z, given.w};
  while (channels < bits.size() && bits[channels] == given.x) ++channels;
  const bool sized = given.x == 32 || given.x == 16 || (given.x == 8 && given.f != cudaChannelFormatKindFloat);
  const bool uniform = std::all_of(bits.begin() + channels, bits.end(), [](int rest) { return rest == 0; });
  require(sized && uniform && channels != 3 && given.f < cudaChannelFormatKindNone, cudaErrorInvalidChannelDescriptor);
}

Array::Array(Context& owner, const cudaChannelFormatDesc& channels, cudaExtent size, unsigned arrayFlags)
    : context(owner),
      format(channels),
      extent(checked(size, arrayFlags)),
      flags(arrayFlags),
      rowPitch_(whole().width),
      memory_(context, whole().bytes()) {}

Extent Array::whole() const {
  return {extent.width * format.bytes(), std::max<size_t>(extent.height, 1), std::max<size_t>(extent.depth, 1)};
}

Box Array::boxAt(size_t x, size_t y, size_t z, const Extent& part) const {
  const Extent all = whole();
  require(within(x, part.width, all.width) && within(y, part.height, all.height) && within(z, part.depth, all.depth));
  const size_t slicePitch = rowPitch_ * all.height;
  return {memory_.address() + x + y * rowPitch_ + z * slicePitch, rowPitch_, slicePitch};
}

Address Array::runAt(size_t x, size_t y, size_t bytes) const {
  const Address start = boxAt(x, y, 0, {0}).address;
  require(within(start - memory_.address(), bytes, whole().bytes()));
  return start;
}

cudaMipmappedArray_t createMipmappedArray(Context& context, const cudaChannelFormatDesc& format, cudaExtent extent,
                                          unsigned levels, unsigned flags) {
  const bool depthShrinks = (flags & (cudaArrayLayered | cudaArrayCubemap)) == 0;
  const size_t longest = std::max({extent.width, extent.height, depthShrinks ? extent.depth : 0, size_t{1}});
  std::vector<std::shared_ptr<Array>> arrays(std::clamp<size_t>(levels, 1, std::bit_width(longest)));
  const auto halve = [](size_t& side) { side = side > 1 ? side / 2 : side; };
  for (auto& array : arrays) {
    array = std::make_shared<Array>(context, format, extent, flags);
    halve(extent.width);
    halve(extent.height);
    if (depthShrinks) halve(extent.depth);
  }
  auto mipmap = std::make_shared<MipmappedArray>(MipmappedArray{context, {}});
  for (const auto& array : arrays) mipmap->levels.push_back(arrayHandles().add(array));
  return mipmapHandles().add(mipmap);
}

Box boxOf(cudaArray_const_t array, const cudaPitchedPtr& memory, const cudaPos& position, const Extent& extent) {
  require((array == nullptr) != (memory.ptr == nullptr));
  if (array != nullptr) return arrayHandles().get(array)->boxAt(position.x, position.y, position.z, extent);
  const size_t slicePitch = multiplyAdd(memory.pitch, memory.ysize);
  const size_t offset = multiplyAdd(position.z, slicePitch, multiplyAdd(position.y, memory.pitch, position.x));
  return {addressOf(memory.ptr) + offset, memory.pitch, slicePitch};
}

// Widths and positions count the texels of an array, if there is one, and else bytes.
Copy makeCopy(const cudaMemcpy3DParms& parameters) {
  const auto unitOf = [](cudaArray_t array) {
    return array != nullptr ? arrayHandles().get(array)->format.bytes() : 1;
  };
  const size_t toUnit = unitOf(parameters.dstArray);
  const size_t fromUnit = unitOf(parameters.srcArray);
  require(toUnit == fromUnit || parameters.dstArray == nullptr || parameters.srcArray == nullptr);
  const Extent extent{multiplyAdd(parameters.extent.width, std::max(toUnit, fromUnit)), parameters.extent.height,
                      parameters.extent.depth};
  const auto inBytes = [](cudaPos position, size_t unit) {
    return cudaPos{multiplyAdd(position.x, unit), position.y, position.z};
  };
  return makeCopy(boxOf(parameters.dstArray, parameters.dstPtr, inBytes(parameters.dstPos, toUnit), extent),
                  boxOf(parameters.srcArray, parameters.srcPtr, inBytes(parameters.srcPos, fromUnit), extent), extent,
                  parameters.kind);
}

}  // namespace cocl::runtime
