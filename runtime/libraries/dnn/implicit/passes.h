// The passes of a convolution as matrix products.
#pragma once

#include "runtime/libraries/dnn/convolution.h"

namespace cocl::dnn::implicit {

void forward(const Handle& handle, const Convolution& convolution, const Epilogue& epilogue);
void backwardData(const Handle& handle, const Convolution& convolution, Blend blend);
void backwardFilter(const Handle& handle, const Convolution& convolution, Blend blend);

}  // namespace cocl::dnn::implicit
