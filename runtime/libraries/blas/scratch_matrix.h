// Matrices that last for one call.
#pragma once

#include "runtime/libraries/blas/matrix.h"
#include "runtime/libraries/common/device.h"

namespace cocl::blas {

using library::currentDevice;
using library::Device;
using library::Scratch;

// Column-major matrices without gaps, as many and as large as those of `like`.
class ScratchMatrix {
 public:
  ScratchMatrix(cudaStream_t stream, const Matrix& like, cudaDataType type)
      : memory_(stream, like.rows * like.columns * like.batches * bytesOf(type)),
        view{.data = memory_.data(),
             .type = type,
             .rows = like.rows,
             .columns = like.columns,
             .batches = like.batches,
             .rowStep = 1,
             .columnStep = like.rows,
             .batchStep = like.rows * like.columns} {}

 private:
  Scratch memory_;

 public:
  const Matrix view;
};

}  // namespace cocl::blas
