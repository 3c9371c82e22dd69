// Views of sparse matrices, and of arrays of indices, in device memory.
#pragma once

#include <cuda_runtime_api.h>

#include "runtime/libraries/blas/matrix.h"
#include "runtime/libraries/common/status.h"

namespace cocl::sparse {

using blas::bytesOf;
using blas::divideRoundingUp;
using blas::Matrix;
using blas::Scalar;
using library::check;
using library::require;
using library::unsupported;

// Kernels read and write these from 0, whatever their width and base.
struct Indices {
  void* data = nullptr;
  bool wide = false;
  int base = 0;

  __device__ int64_t operator[](int64_t i) const {
    return (wide ? static_cast<const int64_t*>(data)[i] : static_cast<const int32_t*>(data)[i]) - base;
  }
  __device__ void set(int64_t i, int64_t index) const {
    if (wide) {
      static_cast<int64_t*>(data)[i] = index + base;
    } else {
      static_cast<int32_t*>(data)[i] = static_cast<int32_t>(index + base);
    }
  }

  [[nodiscard]] constexpr int64_t bytes() const { return wide ? sizeof(int64_t) : sizeof(int32_t); }
  [[nodiscard]] Indices from(int64_t i) const { return {static_cast<char*>(data) + i * bytes(), wide, base}; }
  [[nodiscard]] constexpr bool holds(int64_t index) const { return wide || index + base <= INT32_MAX; }
};

inline Indices indicesOf(const int* data, int base = 0) { return {const_cast<int*>(data), false, base}; }

// CSC is the transpose of Csr. A value's position in its array is called its place.
enum class Format : uint8_t { Csr, Coo, Bsr, BlockedEll, SlicedEll };

struct SparseMatrix {
  Format format = Format::Csr;
  // The members below describe what the arrays hold. The matrix is the transpose of that if this is set.
  bool transposed = false;
  int64_t rows = 0;
  int64_t columns = 0;
  int64_t stored = 0;  // how many column indices there are, with any padding

  Indices offsets{};  // in Coo, each entry's row
  Indices indices{};
  void* values = nullptr;
  cudaDataType type = CUDA_R_32F;
  bool conjugate = false;

  int64_t blockHeight = 1;  // in SlicedEll, that of a slice
  int64_t blockWidth = 1;
  bool columnMajorBlocks = false;
  int64_t blocksInRow = 0;  // only in BlockedEll

  int64_t batches = 1;
  int64_t offsetStep = 0;
  int64_t indexStep = 0;
  int64_t valueStep = 0;

  [[nodiscard]] constexpr int64_t height() const { return transposed ? columns : rows; }
  [[nodiscard]] constexpr int64_t width() const { return transposed ? rows : columns; }
  [[nodiscard]] constexpr int64_t blockRows() const { return divideRoundingUp(rows, blockHeight); }
  [[nodiscard]] constexpr int64_t places() const {
    return format == Format::SlicedEll ? stored : stored * blockHeight * blockWidth;
  }
  [[nodiscard]] constexpr bool isCsr() const { return format == Format::Csr && !transposed; }

  // The place of an element of a block, in Bsr.
  [[nodiscard]] constexpr int64_t placeInBlock(int64_t block, int64_t row, int64_t column) const {
    return block * blockHeight * blockWidth +
           (columnMajorBlocks ? column * blockHeight + row : row * blockWidth + column);
  }

  [[nodiscard]] constexpr SparseMatrix transpose() const {
    SparseMatrix view = *this;
    view.transposed = !transposed;
    return view;
  }

  // A single matrix serves every batch.
  [[nodiscard]] SparseMatrix batch(int64_t index) const {
    SparseMatrix view = *this;
    if (batches == 1) return view;
    view.batches = 1;
    view.offsets = offsets.from(index * offsetStep);
    view.indices = indices.from(index * indexStep);
    view.values = static_cast<char*>(values) + index * valueStep * bytesOf(type);
    return view;
  }

  [[nodiscard]] constexpr Matrix valueVector() const {
    return {.data = values, .type = type, .conjugate = conjugate, .rows = places(), .rowStep = 1};
  }

  void requirePattern() const {
    require(stored == 0 || indices.data != nullptr);
    require(offsets.data != nullptr || format == Format::BlockedEll || (format == Format::Coo ? stored : rows) == 0);
  }
  void requireArrays() const {
    requirePattern();
    require(stored == 0 || values != nullptr);
  }
};

inline void requireData(const Matrix& matrix) { require(matrix.empty() || matrix.data != nullptr); }

}  // namespace cocl::sparse
