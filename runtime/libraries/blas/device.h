// What the library keeps for each device, and memory that lasts for one call.
#pragma once

#include <cuda_runtime_api.h>

#include "runtime/libraries/blas/matrix.h"

namespace cocl::blas {

struct Device {
  cudaMemPool_t pool = nullptr;
  int multiprocessors = 0;
  bool hasDouble = false;
};

const Device& currentDevice();

// Allocated and freed in stream order, so that streams and graphs never share it.
class Scratch {
 public:
  Scratch(cudaStream_t stream, int64_t bytes);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] void* data() const { return data_; }

 private:
  cudaStream_t stream_;
  void* data_ = nullptr;
};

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
