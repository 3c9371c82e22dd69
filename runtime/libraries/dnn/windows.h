// The geometry of windows that slide over images. Everything has three spatial axes; the unused ones have size 1.
#pragma once

#include "runtime/libraries/dnn/descriptors.h"
#include "runtime/libraries/dnn/tensor.h"

namespace cocl::dnn {

struct Point {
  int d, h, w;

  __host__ __device__ int volume() const { return d * h * w; }
};

// An element of a batch of images, or of a filter.
struct Place {
  int n, c;
  Point point;
};

struct Images {
  explicit Images(const Layout& layout);

  __device__ int offset(Place at) const {
    return at.n * sampleStride + at.c * channelStride + at.point.d * stride.d + at.point.h * stride.h +
           at.point.w * stride.w;
  }

  // Numbers the points of all samples, in one channel.
  __device__ int pointIndex(int n, Point at) const { return ((n * size.d + at.d) * size.h + at.h) * size.w + at.w; }

  __device__ Place placeInChannel(unsigned pointIndex, int c) const {
    const unsigned row = pointIndex / size.w, plane = row / size.h, n = plane / size.d;
    return {static_cast<int>(n),
            c,
            {static_cast<int>(plane - n * size.d), static_cast<int>(row - plane * size.h),
             static_cast<int>(pointIndex - row * size.w)}};
  }

  // Numbers all elements in the order that they have in memory.
  __device__ Place place(unsigned index) const {
    Place at = placeInChannel(isChannelsLast ? index / channels : index, index % channels);
    if (!isChannelsLast) at = {at.n / channels, at.n % channels, at.point};
    return at;
  }

  int channels;
  Point size;
  int sampleStride;
  int channelStride;
  Point stride;
  bool isChannelsLast;
};

struct Axis {
  int inputs = 1, outputs = 1, taps = 1, padding = 0, stride = 1, dilation = 1;

  __device__ int input(int output, int tap) const { return output * stride - padding + tap * dilation; }
  __device__ bool holds(int input) const { return input >= 0 && input < inputs; }

  template <class Visit>
  __device__ void forEachWindowOver(int input, Visit visit) const {
    const int padded = input + padding;
    for (int output = padded / stride < outputs ? padded / stride : outputs - 1; output >= 0; --output) {
      const int distance = padded - output * stride, tap = dilation == 1 ? distance : distance / dilation;
      if (tap >= taps) break;
      if (tap * dilation == distance) visit(output, tap);
    }
  }
};

struct Windows {
  Axis d, h, w;

  __host__ __device__ int taps() const { return d.taps * h.taps * w.taps; }

  // Calls visit(tap, input, isInside) in order. Taps are numbered along rows.
  template <class Visit>
  __device__ void forEachTap(Point output, Visit visit) const {
    int tap = 0;
    for (int i = 0; i < d.taps; ++i)
      for (int j = 0; j < h.taps; ++j)
        for (int k = 0; k < w.taps; ++k) {
          const Point input = inputAt(output, {i, j, k});
          visit(tap++, input, holds(input));
        }
  }

  // Calls visit(tap, output) for each window that has a tap on the input.
  template <class Visit>
  __device__ void forEachWindowOver(Point input, Visit visit) const {
    d.forEachWindowOver(input.d, [&](int outputD, int i) {
      h.forEachWindowOver(input.h, [&](int outputH, int j) {
        w.forEachWindowOver(input.w, [&](int outputW, int k) {
          visit((i * h.taps + j) * w.taps + k, Point{outputD, outputH, outputW});
        });
      });
    });
  }

  __device__ Point inputAt(Point output, Point tap) const {
    return {d.input(output.d, tap.d), h.input(output.h, tap.h), w.input(output.w, tap.w)};
  }

  __device__ bool holds(Point input) const { return d.holds(input.d) && h.holds(input.h) && w.holds(input.w); }
};

// The shape with an output for each place at which the window fits.
Layout slidOver(const Layout& input, const Sliding& sliding, const int* taps);
Windows windowsOf(const Layout& input, const Layout& output, const Sliding& sliding, const int* taps);

}  // namespace cocl::dnn
