// Images with their channels in groups.
#pragma once

#include "runtime/libraries/dnn/windows.h"

namespace cocl::dnn::implicit {

// A tensor, a filter, or a regular choice of their points. Strides are in elements.
struct View {
  // A group has neighbouring channels.
  static View ofImages(const Tensor& tensor, int groups);
  // A group has neighbouring outputs, which take the place of samples.
  static View ofFilter(const Tensor& filter, int groups);

  [[nodiscard]] View samplesFrom(int first, int count) const;
  // Every `step`th point from `first` on.
  [[nodiscard]] View everyStep(Point first, Point step) const;
  // Without gaps, and with its channels last, each group's padded to a multiple of `chunk`. It has no address. A
  // filter's groups follow one another, and those of images alternate at each point.
  [[nodiscard]] View packed(cudnnDataType_t elementType, int chunk, bool isFilter) const;
  [[nodiscard]] bool hasStridesOf(const View& other) const;
  [[nodiscard]] int points() const { return samples * size.volume(); }
  [[nodiscard]] size_t bytes() const { return size_t(points()) * groups * channels * bytesOf(type); }

  void* address = nullptr;
  cudnnDataType_t type = CUDNN_DATA_FLOAT;
  int samples = 1;
  int groups = 1;
  int channels = 1;  // of a group
  Point size{1, 1, 1};
  int64_t sampleStride = 0;
  int64_t groupStride = 0;
  int64_t channelStride = 0;
  int64_t strides[3] = {};  // of d, h and w
};

}  // namespace cocl::dnn::implicit
