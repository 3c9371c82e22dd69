// cublasSetVector, cublasGetMatrix and their kin.
#include <optional>

#include "runtime/libraries/blas/entry.h"

using namespace cocl::blas;

namespace {

// A vector is a matrix of one row. Without a stream, the call waits as cudaMemcpy does.
cublasStatus_t transfer(int64_t rows, int64_t columns, int64_t size, const void* source, int64_t sourceStep,
                        void* target, int64_t targetStep, std::optional<cudaStream_t> stream) {
  if (rows < 0 || columns < 0 || size <= 0 || sourceStep <= 0 || targetStep <= 0) return CUBLAS_STATUS_INVALID_VALUE;
  if (rows == 0 || columns == 0) return CUBLAS_STATUS_SUCCESS;
  if (columns == 1 || (sourceStep == rows && targetStep == rows))
    sourceStep = targetStep = rows *= columns, columns = 1;
  const size_t targetPitch = targetStep * size, sourcePitch = sourceStep * size, width = rows * size;
  const cudaError_t error =
      stream ? cudaMemcpy2DAsync(target, targetPitch, source, sourcePitch, width, columns, cudaMemcpyDefault, *stream)
             : cudaMemcpy2D(target, targetPitch, source, sourcePitch, width, columns, cudaMemcpyDefault);
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

#define DEFINE_TRANSFERS(name, suffix, Int)                                                                            \
  cublasStatus_t name##Vector##suffix(Int n, Int elemSize, const void* x, Int incx, void* y, Int incy) {               \
    return transfer(1, n, elemSize, x, incx, y, incy, std::nullopt);                                                   \
  }                                                                                                                    \
  cublasStatus_t name##VectorAsync##suffix(Int n, Int elemSize, const void* x, Int incx, void* y, Int incy,            \
                                           cudaStream_t stream) {                                                      \
    return transfer(1, n, elemSize, x, incx, y, incy, stream);                                                         \
  }                                                                                                                    \
  cublasStatus_t name##Matrix##suffix(Int rows, Int cols, Int elemSize, const void* a, Int lda, void* b, Int ldb) {    \
    return transfer(rows, cols, elemSize, a, lda, b, ldb, std::nullopt);                                               \
  }                                                                                                                    \
  cublasStatus_t name##MatrixAsync##suffix(Int rows, Int cols, Int elemSize, const void* a, Int lda, void* b, Int ldb, \
                                           cudaStream_t stream) {                                                      \
    return transfer(rows, cols, elemSize, a, lda, b, ldb, stream);                                                     \
  }
DEFINE_TRANSFERS(cublasSet, , int)
DEFINE_TRANSFERS(cublasGet, , int)
DEFINE_TRANSFERS(cublasSet, _64, int64_t)
DEFINE_TRANSFERS(cublasGet, _64, int64_t)
