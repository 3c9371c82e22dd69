#include "runtime/libraries/dnn/implicit/view.h"

namespace cocl::dnn::implicit {

View View::ofImages(const Tensor& tensor, int groups) {
  const Images images(tensor);
  const int channels = images.channels / groups;
  return {tensor.address,
          tensor.type,
          tensor.size[0],
          groups,
          channels,
          images.size,
          images.sampleStride,
          int64_t{channels} * images.channelStride,
          images.channelStride,
          {images.stride.d, images.stride.h, images.stride.w}};
}

View View::ofFilter(const Tensor& filter, int groups) {
  View view = ofImages(filter, 1);
  view.groups = groups, view.samples /= groups, view.groupStride = view.samples * view.sampleStride;
  return view;
}

View View::samplesFrom(int first, int count) const {
  View view = *this;
  view.address = static_cast<char*>(address) + first * sampleStride * bytesOf(type);
  view.samples = count;
  return view;
}

View View::everyStep(Point first, Point step) const {
  const auto count = [](int all, int from, int by) { return from < all ? (all - from - 1) / by + 1 : 0; };
  View view = *this;
  view.address = static_cast<char*>(address) +
                 (first.d * strides[0] + first.h * strides[1] + first.w * strides[2]) * bytesOf(type);
  view.size = {count(size.d, first.d, step.d), count(size.h, first.h, step.h), count(size.w, first.w, step.w)};
  view.strides[0] *= step.d, view.strides[1] *= step.h, view.strides[2] *= step.w;
  return view;
}

View View::packed(cudnnDataType_t elementType, int chunk, bool isFilter) const {
  const int padded = (channels + chunk - 1) / chunk * chunk;
  const int64_t point = isFilter ? padded : int64_t{padded} * groups, sample = point * size.volume();
  return {nullptr, elementType,
          samples, groups,
          padded,  size,
          sample,  isFilter ? sample * samples : padded,
          1,       {point * size.w * size.h, point * size.w, point}};
}

bool View::hasStridesOf(const View& other) const {
  const auto agree = [](int count, int64_t own, int64_t others) { return count <= 1 || own == others; };
  return agree(samples, sampleStride, other.sampleStride) && agree(groups, groupStride, other.groupStride) &&
         agree(channels, channelStride, other.channelStride) && agree(size.d, strides[0], other.strides[0]) &&
         agree(size.h, strides[1], other.strides[1]) && agree(size.w, strides[2], other.strides[2]);
}

}  // namespace cocl::dnn::implicit
