// cuBLASXt. It works on the first of the selected devices, through tiles, so the matrices may exceed its memory.
#include <cublasXt.h>

#include <algorithm>

#include "runtime/libraries/blas/algebra.h"
#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/blas/scratch_matrix.h"

struct cublasXtContext {
  int device = -1;
  int blockSize = 1024;  // only reported
  cublasXtPinnedMemMode_t pinning = CUBLASXT_PINNING_DISABLED;
};

using namespace cocl::blas;

namespace {

constexpr int64_t kTile = 4096;

class OnDevice {
 public:
  explicit OnDevice(int device) {
    check(cudaGetDevice(&earlier_));
    check(cudaSetDevice(device));
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() { cudaSetDevice(earlier_); }

 private:
  int earlier_ = 0;
};

// Both are column-major, and either may be on the host.
void copy(const Matrix& source, const Matrix& target) {
  require(source.data != nullptr && target.data != nullptr);
  const int64_t size = bytesOf(source.type);
  check(cudaMemcpy2D(static_cast<char*>(target.data) + target.offset * size, target.columnStep * size,
                     static_cast<char*>(source.data) + source.offset * size, source.columnStep * size,
                     source.rows * size, source.columns, cudaMemcpyDefault));
}

Matrix tileAt(const Matrix& matrix, int64_t row, int64_t column) {
  return matrix.block(row, column, std::min(kTile, matrix.rows - row), std::min(kTile, matrix.columns - column));
}

// A tile of an operand, on the device.
class Staged {
 public:
  Staged(cublasOperation_t operation, const Matrix& tile)
      : operation_(operation), stored_(apply(operation, tile)), copy_(nullptr, stored_, tile.type) {
    copy(stored_, copy_.view);
  }
  [[nodiscard]] Matrix view() const { return apply(operation_, copy_.view); }

 private:
  cublasOperation_t operation_;
  Matrix stored_;
  ScratchMatrix copy_;
};

void gemm(const cublasXtContext& handle, cublasOperation_t transa, cublasOperation_t transb, int64_t m, int64_t n,
          int64_t k, Typed alphaPointer, Typed a, int64_t lda, Typed b, int64_t ldb, Typed betaPointer, Typed c,
          int64_t ldc) {
  if (handle.device < 0) fail(CUBLAS_STATUS_NOT_INITIALIZED);
  const Matrix left = matrixOf(transa, a, m, k, lda), right = matrixOf(transb, b, k, n, ldb);
  const Matrix out = matrixOf(c, m, n, ldc);
  const Scalar alpha = scalarOf(false, alphaPointer), beta = scalarOf(false, betaPointer);
  const OnDevice selected(handle.device);
  for (int64_t column = 0; column < n; column += kTile) {
    for (int64_t row = 0; row < m; row += kTile) {
      const Matrix tile = tileAt(out, row, column);
      const ScratchMatrix sum(nullptr, tile, c.type);
      if (!beta.is(0)) copy(tile, sum.view);
      combine(nullptr, beta, sum.view, kZero, sum.view, sum.view);
      for (int64_t step = 0; step < k && !alpha.is(0); step += kTile) {
        const Staged first(transa, tileAt(left, row, step)), second(transb, tileAt(right, step, column));
        multiply(nullptr, alpha, first.view(), second.view(), kOne, sum.view);
      }
      copy(sum.view, tile);
    }
  }
  check(cudaStreamSynchronize(nullptr));
}

}  // namespace

cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle) {
  return guarded([&] {
    require(handle != nullptr);
    *handle = new cublasXtContext;
  });
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return guarded([&] { delete &initialized(handle); });
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
  return guarded([&] {
    int present = 0;
    check(cudaGetDeviceCount(&present));
    require(count > 0 && devices != nullptr);
    require(std::all_of(devices, devices + count, [&](int device) { return device >= 0 && device < present; }));
    initialized(handle).device = devices[0];
  });
}

cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int size) {
  return guarded([&] {
    require(size > 0);
    initialized(handle).blockSize = size;
  });
}

cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int* size) {
  return guarded([&] { at(size) = initialized(handle).blockSize; });
}

cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode) {
  return guarded([&] {
    require(static_cast<unsigned>(mode) <= CUBLASXT_PINNING_ENABLED);
    initialized(handle).pinning = mode;
  });
}

cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t* mode) {
  return guarded([&] { at(mode) = initialized(handle).pinning; });
}

#define DEFINE_GEMM(name, T)                                                                \
  cublasStatus_t name(cublasXtHandle_t handle __BLAS_PARAMETERS(__BLAS_XT_GEMM(T))) {       \
    return guarded([&] { gemm(initialized(handle) __BLAS_ARGUMENTS(__BLAS_XT_GEMM(T))); }); \
  }
DEFINE_GEMM(cublasXtSgemm, float)
DEFINE_GEMM(cublasXtDgemm, double)
DEFINE_GEMM(cublasXtCgemm, cuComplex)
DEFINE_GEMM(cublasXtZgemm, cuDoubleComplex)
