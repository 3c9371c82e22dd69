// Copies between layouts of images.
#pragma once

#include "runtime/libraries/dnn/convolution.h"
#include "runtime/libraries/dnn/implicit/view.h"

namespace cocl::dnn::implicit {

// to = activation(from + beta z + bias)
struct Addends {
  double beta = 0;
  View z{};
  Tensor bias{};  // Optional.
  cudnnActivationStruct activation{CUDNN_ACTIVATION_IDENTITY};
};

// Channels that only `to` has become zeros.
void rearrange(const Handle& handle, const View& from, const View& to, const Addends& addends = {});

}  // namespace cocl::dnn::implicit
