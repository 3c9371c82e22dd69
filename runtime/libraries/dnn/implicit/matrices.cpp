#include "runtime/libraries/dnn/implicit/matrices.h"

namespace cocl::dnn::implicit {

using blas::Matrix;

Matrix columnsOfPoints(const View& images, int64_t step) {
  return {.data = images.address,
          .type = blasTypeOf(images.type),
          .rows = images.channels,
          .columns = images.points(),
          .batches = images.groups,
          .rowStep = 1,
          .columnStep = step,
          .batchStep = images.groupStride};
}
Matrix columnsOfPoints(const View& packed) { return columnsOfPoints(packed, int64_t{packed.groups} * packed.channels); }

Matrix columnsOfOutputs(const View& filter) {
  const int64_t rows = int64_t{filter.size.volume()} * filter.channels;
  return {.data = filter.address,
          .type = blasTypeOf(filter.type),
          .rows = rows,
          .columns = filter.samples,
          .batches = filter.groups,
          .rowStep = 1,
          .columnStep = rows,
          .batchStep = rows * filter.samples};
}

blas::Finish finishFor(const Matrix& result, double alpha, const Addends& addends) {
  blas::Finish finish{.alpha = {alpha}, .beta = {addends.beta}, .c = result, .d = result};
  if (addends.beta != 0) finish.c.data = addends.z.address;
  const int64_t step = addends.bias.stride[1];
  finish.bias = {.data = addends.bias.address,
                 .type = blasTypeOf(addends.bias.type),
                 .rows = result.rows,
                 .columns = result.columns,
                 .batches = result.batches,
                 .rowStep = step,
                 .batchStep = result.rows * step};
  if (addends.activation.mode == CUDNN_ACTIVATION_RELU)
    finish.activation =
        addends.activation.nans == CUDNN_PROPAGATE_NAN ? blas::Activation::Relu : blas::Activation::ReluOfNumbers;
  return finish;
}

std::optional<int64_t> evenStepOf(const View& images) {
  const int64_t step = images.size.w > 1   ? images.strides[2]
                       : images.size.h > 1 ? images.strides[1]
                       : images.size.d > 1 ? images.strides[0]
                                           : images.sampleStride;
  View even = images;
  even.strides[2] = step, even.strides[1] = step * images.size.w, even.strides[0] = even.strides[1] * images.size.h;
  even.sampleStride = step * images.size.volume();
  return images.hasStridesOf(even) ? std::optional(step) : std::nullopt;
}

Matrix weightsOfOnePoint(const View& filter) {
  return {.data = filter.address,
          .type = blasTypeOf(filter.type),
          .rows = filter.samples,
          .columns = filter.channels,
          .batches = filter.groups,
          .rowStep = filter.sampleStride,
          .columnStep = filter.channelStride,
          .batchStep = filter.groupStride};
}

Matrix planesOf(const View& images) {
  return {.data = images.address,
          .type = blasTypeOf(images.type),
          .rows = images.channels,
          .columns = images.size.volume(),
          .batches = images.samples,
          .rowStep = images.channelStride,
          .columnStep = 1,
          .batchStep = images.sampleStride};
}

}  // namespace cocl::dnn::implicit
