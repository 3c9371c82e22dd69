#pragma once

#include "runtime/libraries/dnn/handle.h"
#include "runtime/libraries/dnn/tensor.h"

namespace cocl::dnn {

// Blends `from`, broadcast, into `to`. Their strides and their types may differ.
void transform(const Handle& handle, const Tensor& from, const Tensor& to, Blend blend = {});

inline void clear(const Handle& handle, const Tensor& tensor) { transform(handle, tensor, tensor, {0, 0}); }

}  // namespace cocl::dnn
