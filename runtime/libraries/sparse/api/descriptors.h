// What the descriptors of matrices and vectors hold, and how arguments become views. Each function checks its
// arguments.
#pragma once

#include "runtime/libraries/sparse/api/entry.h"
#include "runtime/libraries/sparse/storage.h"

struct cusparseMatDescr {
  cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
};

struct cusparseSpMatDescr {
  cocl::sparse::SparseMatrix matrix;
  cusparseFormat_t format;
  int64_t nnz;  // as the program counts them
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
};

struct cusparseSpVecDescr {
  cocl::sparse::SparseMatrix matrix;  // of one row, without offsets
};

struct cusparseDnVecDescr {
  cocl::blas::Matrix matrix;
};

struct cusparseDnMatDescr {
  cocl::blas::Matrix matrix;
  cusparseOrder_t order;
};

namespace cocl::sparse {

cudaDataType checkedType(cudaDataType type);
int baseOf(cusparseIndexBase_t base);
// Refuses any but a general matrix.
int baseOf(const cusparseMatDescr* descriptor);

Matrix apply(cusparseOperation_t operation, const Matrix& matrix);
SparseMatrix apply(cusparseOperation_t operation, const SparseMatrix& matrix);

// The arrays of a routine that is named by type.
struct Arrays {
  Typed values;
  const int* offsets;
  const int* indices;
  int base;
};
// For a routine that has no values.
inline const Typed kNoValues{nullptr, CUDA_R_32F};

SparseMatrix csrOf(int64_t rows, int64_t columns, int64_t stored, const Arrays& arrays);
// `blocks` has an entry for each block.
SparseMatrix bsrOf(const SparseMatrix& blocks, int64_t height, int64_t width, cusparseDirection_t direction);
// For a routine that is not told how many entries there are. It waits for the stream.
SparseMatrix withCountedEntries(cudaStream_t stream, SparseMatrix matrix);

// Gives the program a number where its pointer mode says.
void deliver(const Handle& handle, Indices number, int* out);

}  // namespace cocl::sparse
