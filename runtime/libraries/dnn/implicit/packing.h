// Copies between images in any layout and packed ones, whose channels are last and fill whole chunks of 16 bytes.
#pragma once

#include <optional>

#include "runtime/libraries/blas/product/product.h"
#include "runtime/libraries/dnn/convolution.h"
#include "runtime/libraries/dnn/implicit/view.h"

namespace cocl::dnn::implicit {

using blas::kChunkBytes;

// images = activation(packed + beta z + bias)
struct Addends {
  double beta = 0;
  View z{};
  Tensor bias{};  // Optional.
  cudnnActivationStruct activation{CUDNN_ACTIVATION_IDENTITY};

  [[nodiscard]] bool areNone() const {
    return beta == 0 && bias.address == nullptr && activation.mode == CUDNN_ACTIVATION_IDENTITY;
  }
};

// The packed ones have the images' type, or with addends or any other type its precision. Their padding becomes zeros.
void pack(const Handle& handle, const View& images, const View& packed);
void unpack(const Handle& handle, const View& packed, const View& images, const Addends& addends);

// A packed view in scratch memory, unless `original` can serve as it.
class Packed {
 public:
  Packed(const Handle& handle, const View& original, const View& wanted, bool mayBeOriginal = true) : view(wanted) {
    const bool isAligned = reinterpret_cast<uintptr_t>(original.address) % kChunkBytes == 0;
    const bool serves = mayBeOriginal && isAligned && original.type == wanted.type &&
                        original.channels == wanted.channels && original.hasStridesOf(wanted);
    view.address = serves ? original.address : memory_.emplace(handle.stream, wanted.bytes()).data();
  }

  [[nodiscard]] bool isCopy() const { return memory_.has_value(); }

  View view;

 private:
  std::optional<Scratch> memory_;
};

}  // namespace cocl::dnn::implicit
