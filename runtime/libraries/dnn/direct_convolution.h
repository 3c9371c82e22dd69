// The passes of a convolution with a thread for each sum, for those that are too small or narrow for matrix products.
#pragma once

#include "runtime/libraries/dnn/convolution.h"

namespace cocl::dnn::direct {

void forward(const Handle& handle, const Convolution& convolution, const Epilogue& epilogue);
void backwardData(const Handle& handle, const Convolution& convolution, Blend blend);
void backwardFilter(const Handle& handle, const Convolution& convolution, Blend blend);

}  // namespace cocl::dnn::direct
