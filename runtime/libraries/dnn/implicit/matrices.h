// Images and filters as cuBLAS's matrices, with a batch for the groups.
#pragma once

#include <optional>

#include "runtime/libraries/blas/product/product.h"
#include "runtime/libraries/dnn/implicit/packing.h"

namespace cocl::dnn::implicit {

// The distance between the points, if it is the same for all.
std::optional<int64_t> evenStepOf(const View& images);
// A column for each point, which must be evenly spaced unless a Spread places them.
blas::Matrix columnsOfPoints(const View& images, int64_t step);
blas::Matrix columnsOfPoints(const View& packed);
// A row for each channel. The batch is of the samples, so there must be one group.
blas::Matrix planesOf(const View& images);

// A column for each output of a packed filter.
blas::Matrix columnsOfOutputs(const View& filter);
// A row for each output of a filter of one point.
blas::Matrix weightsOfOnePoint(const View& filter);

// `result` has a row for each channel of a group. The activation is ReLU, or none.
blas::Finish finishFor(const blas::Matrix& result, double alpha, const Addends& addends);

}  // namespace cocl::dnn::implicit
