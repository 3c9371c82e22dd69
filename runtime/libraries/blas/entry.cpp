#include "runtime/libraries/blas/entry.h"

#include <cstring>
#include <string>

cocl::blas::Precision cublasContext::precision(cublasComputeType_t compute) const {
  const unsigned mode = mathMode & ~unsigned{CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION};
  const bool modeAllows = mode == CUBLAS_TF32_TENSOR_OP_MATH || mode == CUBLAS_TENSOR_OP_MATH;
  const bool isFast = compute == CUBLAS_COMPUTE_32F_FAST_TF32 || compute == CUBLAS_COMPUTE_32F_FAST_16F ||
                      compute == CUBLAS_COMPUTE_32F_FAST_16BF;
  return isFast || (compute == CUBLAS_COMPUTE_32F && modeAllows) ? cocl::blas::Precision::Tf32
                                                                 : cocl::blas::Precision::Full;
}

namespace cocl::blas {
namespace {

// A program's complex numbers need not be aligned as cuComplex is.
template <class T>
T read(const void* address, int index = 0) {
  T value;
  std::memcpy(static_cast<void*>(&value), static_cast<const char*>(address) + index * sizeof value, sizeof value);
  return value;
}

double hostNumber(const void* address, cudaDataType type, int index) {
  if (type == CUDA_R_16F) return __half2float(read<__half>(address));
  if (type == CUDA_R_16BF) return __bfloat162float(read<__nv_bfloat16>(address));
  if (type == CUDA_R_32I) return read<int>(address);
  return isDouble(type) ? read<double>(address, index) : read<float>(address, index);
}

}  // namespace

void fail(cublasStatus_t status) { throw library::Failure(status); }

Scalar scalarOf(bool onDevice, Typed number) {
  require(number.data != nullptr);
  if (onDevice) return {.address = number.data, .type = number.type};
  return {hostNumber(number.data, number.type, 0),
          isComplex(number.type) ? hostNumber(number.data, number.type, 1) : 0};
}

Matrix vectorOf(Typed x, int64_t length, int64_t increment) {
  require(length >= 0);
  return {.data = x.data,
          .type = x.type,
          .indirect = x.indirect,
          .rows = length,
          .offset = increment < 0 ? (1 - length) * increment : 0,
          .rowStep = increment};
}

Matrix matrixOf(Typed a, int64_t rows, int64_t columns, int64_t leadingDimension) {
  require(columns >= 0 && leadingDimension >= rows && leadingDimension >= 1);
  Matrix matrix = vectorOf(a, rows, 1);
  matrix.columns = columns, matrix.columnStep = leadingDimension;
  return matrix;
}

Matrix matrixOf(cublasOperation_t operation, Typed a, int64_t rows, int64_t columns, int64_t leadingDimension) {
  if (operation != CUBLAS_OP_N) std::swap(rows, columns);
  return apply(operation, matrixOf(a, rows, columns, leadingDimension));
}

Matrix apply(cublasOperation_t operation, const Matrix& matrix) {
  if (operation == CUBLAS_OP_N) return matrix;
  require(operation == CUBLAS_OP_T || operation == CUBLAS_OP_C);
  return matrix.transposed().conjugated(operation == CUBLAS_OP_C);
}

bool isUpper(cublasFillMode_t uplo) {
  require(uplo == CUBLAS_FILL_MODE_UPPER || uplo == CUBLAS_FILL_MODE_LOWER);
  return uplo == CUBLAS_FILL_MODE_UPPER;
}

bool isLeft(cublasSideMode_t side) {
  require(side == CUBLAS_SIDE_LEFT || side == CUBLAS_SIDE_RIGHT);
  return side == CUBLAS_SIDE_LEFT;
}

Matrix triangularOperand(const Matrix& stored, cublasOperation_t operation, cublasDiagType_t diagonal) {
  require(diagonal == CUBLAS_DIAG_UNIT || diagonal == CUBLAS_DIAG_NON_UNIT);
  return apply(operation, stored.withUnitDiagonal(diagonal == CUBLAS_DIAG_UNIT));
}

cudaDataType scaleTypeOf(cublasComputeType_t compute, cudaDataType a, cudaDataType b, cudaDataType c) {
  const bool same = a == b && a == c;
  switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
      if (same && c == CUDA_R_16F) return c;
      break;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
      if (same && (realOf(c) == CUDA_R_32F || isHalfSized(c))) return arithmeticOf(c);
      if (a == b && c == CUDA_R_32F && (isHalfSized(a) || a == CUDA_R_8I)) return c;
      break;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
      if (same && isDouble(c)) return c;
      break;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
      if (a == b && a == CUDA_R_8I && c == CUDA_R_32I) return c;
      break;
  }
  unsupported("a product with this combination of data types and compute type");
}

}  // namespace cocl::blas
