// Matrix products in which one factor is the patches of images, and is never written out.
#pragma once

#include "runtime/libraries/blas/product/product.h"
#include "runtime/libraries/dnn/implicit/view.h"

namespace cocl::dnn::implicit {

// A matrix for each group, with a column for each window and a row for each tap and channel.
struct Patches {
  View images;  // packed
  Point windows;
  Point taps;
  // Tap t of window w is on the point origin + w stride + t dilation. Any of these may be negative.
  Point origin;
  Point stride;
  Point dilation;

  [[nodiscard]] int rows() const { return taps.volume() * images.channels; }
  [[nodiscard]] int columns() const { return images.samples * windows.volume(); }
};

// Where the columns of a result lie, as multiples of its matrices' column step: at the points of images.
struct Spread {
  Point size;
  int64_t sampleStride;
  int64_t strides[3];
};

// Each input is compiled in a file of its own. The other factor has its storage type, and is stored in whole chunks.
template <blas::Input kInput>
struct Products {
  // weights times patches. Without a spread the result's columns are evenly spaced.
  static void ofWeights(cudaStream_t stream, const blas::Plan& plan, const blas::Matrix& weights,
                        const Patches& patches, const blas::Finish& finish, const Spread* spread);
  // patches times the transpose of `gradients`.
  static void ofGradients(cudaStream_t stream, const blas::Plan& plan, const Patches& patches,
                          const blas::Matrix& gradients, const blas::Finish& finish);
};

}  // namespace cocl::dnn::implicit
