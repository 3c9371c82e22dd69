// Patches as a source of cuBLAS's tiles; see blas/product/sources.cuh.
#pragma once

#include "runtime/libraries/blas/product/kernel.cuh"
#include "runtime/libraries/dnn/implicit/numbering.cuh"
#include "runtime/libraries/dnn/implicit/products.h"

namespace cocl::dnn::implicit {

// The outer index is a window, and the inner one a tap and a channel. A chunk never spans two taps.
template <class T>
class PatchSource {
  // An index past the matrix gets a coordinate that no sum with another can bring back into the image.
  static constexpr int kFarOutside = -(1 << 30);

 public:
  static constexpr bool kIsAligned = true;
  struct Outer {
    int index;
    Point corner;
    const T* start;
  };
  struct Inner {
    Point distance;
    int64_t offset;
  };

  explicit PatchSource(const Patches& patches)
      : data_(static_cast<const T*>(patches.images.address)),
        size_(patches.images.size),
        origin_(patches.origin),
        stride_(patches.stride),
        dilation_(patches.dilation),
        windows_(patches.windows),
        taps_(patches.taps),
        channels_(patches.images.channels),
        groupStride_(patches.images.channels),
        pointStride_(patches.images.channels * patches.images.groups),
        outers_(patches.columns()),
        inners_(patches.rows()) {}

  BLAS_DEVICE PatchSource ofBatch(int group) const {
    PatchSource source = *this;
    source.data_ += group * groupStride_;
    return source;
  }

  BLAS_DEVICE Outer outer(int index) const {
    int sample = index;
    const Point window = windows_.takePoint(sample);
    Point corner{origin_.d + window.d * stride_.d, origin_.h + window.h * stride_.h, origin_.w + window.w * stride_.w};
    const T* start = data_ + offsetOf(sample, corner);
    if (index >= outers_) corner.w = kFarOutside;
    return {index, corner, start};
  }
  BLAS_DEVICE Outer moved(Outer from, int by) const { return outer(from.index + by); }

  BLAS_DEVICE Inner inner(int index) const {
    int rest = index;
    const int channel = channels_.takeRemainder(rest);
    const Point tap = taps_.takePoint(rest);
    Point distance{tap.d * dilation_.d, tap.h * dilation_.h, tap.w * dilation_.w};
    const int64_t offset = offsetOf(0, distance) + channel;
    if (index >= inners_) distance.w = kFarOutside;
    return {distance, offset};
  }

  BLAS_DEVICE bool holds(const Outer& outer, const Inner& inner) const {
    const auto within = [](unsigned corner, unsigned distance, unsigned size) { return corner + distance < size; };
    return within(outer.corner.d, inner.distance.d, size_.d) & within(outer.corner.h, inner.distance.h, size_.h) &
           within(outer.corner.w, inner.distance.w, size_.w);
  }
  BLAS_DEVICE const T* address(const Outer& outer, const Inner& inner) const { return outer.start + inner.offset; }
  BLAS_DEVICE blas::Chunk<T> load(const Outer& outer, const Inner& inner) const {
    if (!holds(outer, inner)) return {};
    return *reinterpret_cast<const blas::Chunk<T>*>(address(outer, inner));
  }

 private:
  BLAS_DEVICE int64_t offsetOf(int sample, Point at) const {
    return int64_t{((sample * size_.d + at.d) * size_.h + at.h) * size_.w + at.w} * pointStride_;
  }

  const T* data_;
  Point size_;
  Point origin_;
  Point stride_;
  Point dilation_;
  Numbering windows_;
  Numbering taps_;
  Divisor channels_;
  int groupStride_;
  int pointStride_;
  int outers_;
  int inners_;
};

class SpreadColumns {
 public:
  explicit SpreadColumns(const Spread* spread)
      : isEven_(spread == nullptr), spread_(isEven_ ? Spread{} : *spread), numbering_(spread_.size) {}

  BLAS_DEVICE int64_t startOf(int column, int step) const {
    if (isEven_) return int64_t{column} * step;
    const Point at = numbering_.takePoint(column);
    return (column * spread_.sampleStride + at.d * spread_.strides[0] + at.h * spread_.strides[1] +
            at.w * spread_.strides[2]) *
           step;
  }

 private:
  bool isEven_;
  Spread spread_;
  Numbering numbering_;
};

template <blas::Input kInput>
using MatrixSource = blas::DenseSource<blas::StorageOf<kInput>, blas::Alignment::Chunks>;

template <blas::Input kInput>
void Products<kInput>::ofWeights(cudaStream_t stream, const blas::Plan& plan, const blas::Matrix& weights,
                                 const Patches& patches, const blas::Finish& finish, const Spread* spread) {
  using Source = PatchSource<blas::StorageOf<kInput>>;
  const blas::FactorOf<MatrixSource<kInput>, true> a{MatrixSource<kInput>(weights.transposed())};
  const blas::FactorOf<Source, true> b{Source(patches)};
  const auto outputOf = [&](const blas::Finish& wanted, bool isResult) {
    return blas::Output<kInput, SpreadColumns>(wanted, SpreadColumns(isResult ? spread : nullptr));
  };
  blas::withTile<kInput, blas::kConvolutions>(plan, [&]<int kIndex>() {
    blas::launchProduct<kIndex, kInput>(stream, plan, blas::extentsOf(finish, patches.rows()), a, b, finish, outputOf);
  });
}

template <blas::Input kInput>
void Products<kInput>::ofGradients(cudaStream_t stream, const blas::Plan& plan, const Patches& patches,
                                   const blas::Matrix& gradients, const blas::Finish& finish) {
  using Source = PatchSource<blas::StorageOf<kInput>>;
  const blas::FactorOf<Source, false> a{Source(patches)};
  const blas::FactorOf<MatrixSource<kInput>, false> b{MatrixSource<kInput>(gradients)};
  const auto outputOf = [](const blas::Finish& wanted, bool) { return blas::Output<kInput>(wanted); };
  blas::withTile<kInput, blas::kConvolutions>(plan, [&]<int kIndex>() {
    blas::launchProduct<kIndex, kInput>(stream, plan, blas::extentsOf(finish, patches.columns()), a, b, finish,
                                        outputOf);
  });
}

}  // namespace cocl::dnn::implicit
