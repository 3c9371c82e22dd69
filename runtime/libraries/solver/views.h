// Views of matrices that cuBLAS has no need for, and copies between them.
#pragma once

#include "runtime/libraries/blas/algebra.h"
#include "runtime/libraries/blas/scratch_matrix.h"

namespace cocl::solver {

using blas::kOne;
using blas::kZero;
using blas::Matrix;
using blas::Scalar;
using blas::ScratchMatrix;

inline constexpr Scalar kMinusOne{-1};

// LAPACK's row exchanges, which count from 1. Without data there are none.
struct Pivots {
  void* data = nullptr;
  bool wide = false;  // int64_t rather than int
  int64_t offset = 0;
  int64_t step = 1;
};

constexpr Matrix columnMajor(void* data, cudaDataType type, int64_t rows, int64_t columns, int64_t ld) {
  return {.data = data, .type = type, .rows = rows, .columns = columns, .rowStep = 1, .columnStep = ld};
}

// For the size of a ScratchMatrix.
constexpr Matrix sized(int64_t rows, int64_t columns = 1) { return {.rows = rows, .columns = columns}; }

// Stands for a result that is not wanted.
inline constexpr Matrix kNone = sized(0, 0);

// The `info` of each of `count` problems. It is not wanted if the pointer is null.
constexpr Matrix infos(int* info, int64_t count = 1) {
  return columnMajor(info, CUDA_R_32I, info != nullptr ? 1 : 0, 1, 1).batched(count, 1);
}

constexpr Matrix adjoint(const Matrix& a) { return a.transposed().conjugated(); }
constexpr Matrix rowsOf(const Matrix& a, int64_t first, int64_t count) { return a.block(first, 0, count, a.columns); }
constexpr Matrix columnsOf(const Matrix& a, int64_t first, int64_t count) { return a.block(0, first, a.rows, count); }

// All from this row and column on.
constexpr Matrix from(const Matrix& a, int64_t row, int64_t column = 0) {
  return a.block(row, column, row < a.rows ? a.rows - row : 0, column < a.columns ? a.columns - column : 0);
}

// As a column.
constexpr Matrix diagonalOf(const Matrix& a) {
  Matrix view = a.block(0, 0, a.rows < a.columns ? a.rows : a.columns, 1);
  view.rowStep += a.columnStep;
  return view;
}

constexpr Matrix realParts(const Matrix& a) {
  if (!blas::isComplex(a.type)) return a;
  Matrix view = a;
  view.type = blas::realOf(a.type), view.conjugate = false;
  view.offset *= 2, view.rowStep *= 2, view.columnStep *= 2, view.batchStep *= 2;
  return view;
}

// With rows and columns in reverse order, if `wanted`. That turns LAPACK's upper and backward storage into the lower
// and forward one.
constexpr Matrix reversed(const Matrix& a, bool wanted = true) {
  if (!wanted || a.empty()) return a;
  Matrix view = a.block(a.rows - 1, a.columns - 1, a.rows, a.columns);
  view.rowStep = -a.rowStep, view.columnStep = -a.columnStep;
  return view;
}

// The whole Hermitian matrix of which `a` holds one triangle.
constexpr Matrix hermitian(const Matrix& a, bool upper) { return a.triangle(upper).mirrored(blas::Mirror::Hermitian); }

inline void* addressOf(const Matrix& a) { return static_cast<char*>(a.data) + a.offset * blas::bytesOf(a.type); }

// The first element, as a factor that kernels read.
inline Scalar scalarAt(const Matrix& a) { return {.address = addressOf(a), .type = a.type, .conjugate = a.conjugate}; }

// As blas::assign, but it builds no kernel where the driver can copy the bytes.
void copy(cudaStream_t stream, const Matrix& source, const Matrix& out);

inline void setToIdentity(cudaStream_t stream, const Matrix& a) { blas::assign(stream, a.identity(), a); }

// A column-major copy without gaps or shape, which lasts for one call.
struct Copy : ScratchMatrix {
  Copy(cudaStream_t stream, const Matrix& source) : ScratchMatrix(stream, source, source.type) {
    copy(stream, source, view);
  }
};

}  // namespace cocl::solver
