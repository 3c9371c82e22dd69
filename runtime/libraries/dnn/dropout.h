// Dropout as other layers use it.
#pragma once

#include "runtime/libraries/dnn/handle.h"
#include "runtime/libraries/dnn/tensor.h"

struct cudnnDropoutStruct {
  float probability = 0;
  uint64_t* counter = nullptr;
  unsigned long long seed = 0;
};

namespace cocl::dnn {

void drawMask(const Handle& handle, const cudnnDropoutStruct& dropout, unsigned count, bool* keeps);
// The mask has a byte for each element, in NCHW order.
void applyMask(const Handle& handle, float probability, const Tensor& from, const Tensor& to, const bool* keeps);

}  // namespace cocl::dnn
