// A view of a batch of matrices in device memory. Vectors, bands and packed triangles are such views too.
#pragma once

#include <library_types.h>

#include <cstdint>

namespace cocl::blas {

// What stands outside the stored band: zeros, or the reflection of what is stored.
enum class Mirror : uint8_t { None, Symmetric, Hermitian };

struct Matrix {
  static constexpr int64_t kUnbounded = INT64_MAX / 2;

  void* data = nullptr;
  cudaDataType type = CUDA_R_32F;
  bool indirect = false;  // `data` is a device array with a pointer for each matrix
  bool conjugate = false;
  int64_t rows = 1;
  int64_t columns = 1;
  int64_t batches = 1;

  // In elements.
  int64_t offset = 0;
  int64_t rowStep = 0;
  int64_t columnStep = 0;
  int64_t batchStep = 0;

  // The members below matter only if this is set.
  bool shaped = false;
  bool unitDiagonal = false;
  Mirror mirror = Mirror::None;
  // Packed storage adds this multiple of i (i + 1) / 2 for row or column i.
  int8_t rowPacking = 0;
  int8_t columnPacking = 0;
  // How many diagonals are stored on each side of the main one.
  int64_t below = kUnbounded;
  int64_t above = kUnbounded;

  [[nodiscard]] constexpr bool empty() const { return rows == 0 || columns == 0 || batches == 0; }
  [[nodiscard]] constexpr bool packed() const { return rowPacking != 0 || columnPacking != 0; }

  [[nodiscard]] constexpr Matrix transposed() const {
    Matrix view = *this;
    view.rows = columns, view.columns = rows;
    view.rowStep = columnStep, view.columnStep = rowStep;
    view.rowPacking = columnPacking, view.columnPacking = rowPacking;
    view.below = above, view.above = below;
    return view;
  }

  [[nodiscard]] constexpr Matrix conjugated(bool wanted = true) const {
    Matrix view = *this;
    view.conjugate = conjugate != (wanted && (type == CUDA_C_32F || type == CUDA_C_64F));
    return view;
  }

  [[nodiscard]] constexpr Matrix batched(int64_t count, int64_t step = 0) const {
    Matrix view = *this;
    view.batches = count, view.batchStep = step;
    return view;
  }

  // Not for packed storage. The block keeps the shape only if it begins on the diagonal.
  [[nodiscard]] constexpr Matrix block(int64_t row, int64_t column, int64_t height, int64_t width) const {
    Matrix view = *this;
    view.offset += row * rowStep + column * columnStep;
    view.rows = height, view.columns = width;
    view.shaped = shaped && row == column;
    return view;
  }

  // A single column, seen `count` times side by side.
  [[nodiscard]] constexpr Matrix repeated(int64_t count) const {
    Matrix view = *this;
    view.columns = count, view.columnStep = 0;
    return view;
  }

  [[nodiscard]] constexpr Matrix banded(int64_t lower, int64_t upper) const {
    Matrix view = *this;
    view.shaped = true, view.below = lower, view.above = upper;
    return view;
  }

  [[nodiscard]] constexpr Matrix triangle(bool upper) const { return upper ? banded(0, above) : banded(below, 0); }

  [[nodiscard]] constexpr Matrix mirrored(Mirror kind) const {
    Matrix view = *this;
    view.mirror = kind;
    return view;
  }

  [[nodiscard]] constexpr Matrix withUnitDiagonal(bool wanted = true) const {
    Matrix view = *this;
    view.unitDiagonal = wanted;
    return view;
  }

  // An identity matrix of this size and type. It reads no memory.
  [[nodiscard]] constexpr Matrix identity() const { return banded(0, 0).withUnitDiagonal(); }
};

// A number known on the host, or else one that kernels read from `address`.
struct Scalar {
  double real = 0;
  double imaginary = 0;
  const void* address = nullptr;
  cudaDataType type = CUDA_R_32F;
  bool conjugate = false;

  [[nodiscard]] constexpr bool is(double number) const {
    return address == nullptr && real == number && imaginary == 0;
  }
  [[nodiscard]] constexpr Scalar conjugated(bool wanted = true) const {
    return {real, imaginary, address, type, conjugate != wanted};
  }
};

inline constexpr Scalar kZero{0};
inline constexpr Scalar kOne{1};

constexpr bool isComplex(cudaDataType type) { return type == CUDA_C_32F || type == CUDA_C_64F; }
constexpr bool isDouble(cudaDataType type) { return type == CUDA_R_64F || type == CUDA_C_64F; }
constexpr bool isHalfSized(cudaDataType type) { return type == CUDA_R_16F || type == CUDA_R_16BF; }
constexpr bool isFp8(cudaDataType type) { return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2; }

// The type in which elements of this type are computed with, integer products aside.
constexpr cudaDataType arithmeticOf(cudaDataType type) { return isComplex(type) || isDouble(type) ? type : CUDA_R_32F; }

constexpr cudaDataType realOf(cudaDataType type) {
  if (!isComplex(type)) return type;
  return isDouble(type) ? CUDA_R_64F : CUDA_R_32F;
}

constexpr int64_t bytesOf(cudaDataType type) {
  if (type == CUDA_C_64F) return 16;
  if (type == CUDA_R_64F || type == CUDA_C_32F || type == CUDA_R_64I) return 8;
  if (type == CUDA_R_32F || type == CUDA_R_32I) return 4;
  return isHalfSized(type) ? 2 : 1;
}

// One matrix of a batch. A single matrix serves for every index.
constexpr Matrix member(const Matrix& batch, int64_t index) {
  Matrix view = batch.batched(1);
  if (batch.batches > 1) view.offset += index * batch.batchStep;
  return view;
}

// For a matrix that is stored by columns. A complex column is a real one of twice the length.
constexpr Matrix asReal(const Matrix& matrix) {
  if (!isComplex(matrix.type)) return matrix;
  Matrix real = matrix;
  real.type = realOf(matrix.type), real.rows *= 2, real.offset *= 2, real.columnStep *= 2, real.batchStep *= 2;
  return real;
}

constexpr int64_t divideRoundingUp(int64_t count, int64_t size) { return (count + size - 1) / size; }

}  // namespace cocl::blas
