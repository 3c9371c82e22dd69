// The kernels around a convolution's matrix products, and those that do without them.
#pragma once

#include "runtime/libraries/dnn/convolution.h"

namespace cocl::dnn {

// A matrix, stored by rows in the tensors' precision, with a column for each of a run of y's points.
struct Columns {
  void* address = nullptr;
  int first = 0;
  int count = 0;
};

// Fills a row for each group and each weight of an output, with the element of x that meets the weight.
void unfoldInput(const Handle& handle, const Convolution& convolution, Columns unfolded);
// Fills a row for each channel of y.
void gatherOutput(const Handle& handle, const Convolution& convolution, Columns gathered);

// These two store a product. If it has no address they work out the sums themselves, for all points.
void writeOutput(const Handle& handle, const Convolution& convolution, Columns product, const Epilogue& epilogue);
// Writes whole samples of x, whether or not the product has all of their points.
void writeInputGradient(const Handle& handle, const Convolution& convolution, Columns product, Blend blend);

// The sums are laid out like the filter, in the tensors' precision.
void sumFilterGradient(const Handle& handle, const Convolution& convolution, void* sums);

}  // namespace cocl::dnn
