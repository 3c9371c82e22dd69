// How the arguments of routines become views.
#include <algorithm>

#include "runtime/libraries/sparse/api/descriptors.h"
#include "runtime/libraries/sparse/arrays.h"

namespace cocl::sparse {

cudaDataType checkedType(cudaDataType type) {
  constexpr cudaDataType kTypes[] = {CUDA_R_32F, CUDA_R_64F,  CUDA_C_32F, CUDA_C_64F,
                                     CUDA_R_16F, CUDA_R_16BF, CUDA_R_8I,  CUDA_R_32I};
  requireBetween(CUDA_R_32F, type, CUDA_R_4F_E2M1);
  if (std::ranges::count(kTypes, type) == 0) unsupported("elements of this type");
  return type;
}

int baseOf(cusparseIndexBase_t base) {
  requireBetween(CUSPARSE_INDEX_BASE_ZERO, base, CUSPARSE_INDEX_BASE_ONE);
  return base;
}

int baseOf(const cusparseMatDescr* descriptor) {
  require(at(descriptor).type == CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  return descriptor->base;
}

Matrix apply(cusparseOperation_t operation, const Matrix& matrix) {
  requireBetween(CUSPARSE_OPERATION_NON_TRANSPOSE, operation, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  if (operation == CUSPARSE_OPERATION_NON_TRANSPOSE) return matrix;
  return matrix.transposed().conjugated(operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
}

SparseMatrix apply(cusparseOperation_t operation, const SparseMatrix& matrix) {
  SparseMatrix view = operation == CUSPARSE_OPERATION_NON_TRANSPOSE ? matrix : matrix.transpose();
  view.conjugate = apply(operation, matrix.valueVector()).conjugate;
  return view;
}

SparseMatrix csrOf(int64_t rows, int64_t columns, int64_t stored, const Arrays& arrays) {
  require(rows >= 0 && columns >= 0 && stored >= 0);
  return {.rows = rows,
          .columns = columns,
          .stored = stored,
          .offsets = indicesOf(arrays.offsets, arrays.base),
          .indices = indicesOf(arrays.indices, arrays.base),
          .values = arrays.values.data,
          .type = arrays.values.type};
}

SparseMatrix bsrOf(const SparseMatrix& blocks, int64_t height, int64_t width, cusparseDirection_t direction) {
  require(height >= 1 && width >= 1);
  requireBetween(CUSPARSE_DIRECTION_ROW, direction, CUSPARSE_DIRECTION_COLUMN);
  SparseMatrix view = blocks;
  view.format = Format::Bsr;
  int64_t places = 0;
  require(!__builtin_mul_overflow(blocks.rows, height, &view.rows) &&
          !__builtin_mul_overflow(blocks.columns, width, &view.columns) &&
          !__builtin_mul_overflow(height, width, &places) && !__builtin_mul_overflow(places, blocks.stored, &places));
  view.blockHeight = height, view.blockWidth = width;
  view.columnMajorBlocks = direction == CUSPARSE_DIRECTION_COLUMN;
  return view;
}

SparseMatrix withCountedEntries(cudaStream_t stream, SparseMatrix matrix) {
  matrix.requirePattern();
  if (matrix.rows > 0) matrix.stored = readIndex(stream, matrix.offsets, matrix.blockRows());
  require(matrix.stored >= 0);
  return matrix;
}

void deliver(const Handle& handle, Indices number, int* out) {
  require(out != nullptr);
  if (handle.scalarsOnDevice()) return copyIndices(handle.stream, number, 1, indicesOf(out));
  const int64_t value = readIndex(handle.stream, number, 0);
  require(value <= INT32_MAX, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
  *out = static_cast<int>(value);
}

}  // namespace cocl::sparse
