// Chooses the kernel for a product of a sparse and a dense matrix.
#include "runtime/libraries/sparse/products.h"

#include "runtime/libraries/blas/kernels.h"
#include "runtime/libraries/blas/scratch_matrix.h"
#include "runtime/libraries/sparse/formats.h"

namespace cocl::sparse {
namespace {

// Up to this many columns, a product for each is faster than rearranging the dense matrices.
constexpr int64_t kFewColumns = 3;

void multiplyCsr(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& b, const Scalar& beta,
                 const Matrix& c) {
  if (c.columns > kFewColumns || b.rowStep != 1) return multiplyCsrByMatrix(stream, alpha, a, b, beta, c);
  for (int64_t column = 0; column < c.columns; ++column) {
    multiplyCsrByVector(stream, alpha, a, b.block(0, column, b.rows, 1), beta, c.block(0, column, c.rows, 1));
  }
}

bool addsAtomically(cudaDataType type) {
  return blas::isDouble(type) ? !currentDevice().lacksAtomics64 : !blas::isHalfSized(type);
}

void multiplyAlike(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& b, const Scalar& beta,
                   const Matrix& c, bool deterministic) {
  if (a.isCsr()) return multiplyCsr(stream, alpha, a, b, beta, c);
  if (!a.transposed && a.format != Format::Coo) return multiplyBlocks(stream, alpha, a, b, beta, c);
  if (!deterministic && c.columns == 1 && addsAtomically(c.type)) {
    if (!beta.is(1)) blas::combine(stream, beta, c, blas::kZero, c, c);
    return addProductAtomically(stream, alpha, a, b, c);
  }
  const IndexArray offsets(stream, a.height() + 1, a.places()), indices(stream, a.places(), a.width());
  const Scratch values(stream, a.places() * bytesOf(a.type));
  const SparseMatrix sorted{.rows = a.height(),
                            .columns = a.width(),
                            .stored = a.places(),
                            .offsets = offsets.view,
                            .indices = indices.view,
                            .values = values.data(),
                            .type = a.type,
                            .conjugate = a.conjugate};
  convertToCsr(stream, a, sorted, bytesOf(a.type));
  multiplyCsr(stream, alpha, sorted, b, beta, c);
}

}  // namespace

void multiply(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& b, const Scalar& beta,
              const Matrix& c, bool deterministic) {
  if (c.empty()) return;
  if (a.places() == 0 || b.rows == 0 || alpha.is(0)) return blas::combine(stream, beta, c, blas::kZero, c, c);
  if (a.type == b.type) return multiplyAlike(stream, alpha, a, b, beta, c, deterministic);
  const blas::ScratchMatrix values(stream, a.valueVector(), b.type);
  widen(stream, a.valueVector(), values.view);
  SparseMatrix widened = a;
  widened.values = values.view.data, widened.type = b.type;
  multiplyAlike(stream, alpha, widened, b, beta, c, deterministic);
}

}  // namespace cocl::sparse
