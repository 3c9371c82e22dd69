// Copies between images in any layout and packed ones, whose channels are last and fill whole chunks of 16 bytes.
#pragma once

#include "runtime/libraries/dnn/convolution.h"
#include "runtime/libraries/dnn/implicit/view.h"

namespace cocl::dnn::implicit {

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

}  // namespace cocl::dnn::implicit
