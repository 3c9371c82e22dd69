// The routines that multiply a sparse operand with a dense one, and those of sparse vectors.
#include "runtime/libraries/sparse/products.h"

#include "runtime/libraries/blas/kernels.h"
#include "runtime/libraries/sparse/api/descriptors.h"
#include "runtime/libraries/sparse/arrays.h"

namespace cocl::sparse {
namespace {

// Refuses the combinations of types that cuSPARSE does not have. `a` is the type of the first operand.
void requireTypes(cudaDataType a, cudaDataType b, cudaDataType c, cudaDataType compute) {
  bool known = false;
  if (a == CUDA_R_8I) {
    known = b == a && c == compute && (c == CUDA_R_32I || c == CUDA_R_32F);
  } else if (blas::isHalfSized(a)) {
    known = b == a && (compute == CUDA_R_32F ? c == a || c == compute : c == a && compute == a);
  } else if (a != CUDA_R_32I) {
    known = b == compute && c == compute &&
            (a == compute || a == blas::realOf(compute) || (a == CUDA_R_32F && compute == CUDA_R_64F));
  }
  if (!known) unsupported("this combination of types");
}

void requireShapes(const auto& a, int64_t rows, int64_t depth, const Matrix& b, int64_t cRows, int64_t cColumns,
                   int64_t batches) {
  require(depth == b.rows && rows == cRows && b.columns == cColumns);
  require((a.batches == 1 || a.batches == batches) && (b.batches == 1 || b.batches == batches));
}

// The checked arguments of SpMV or SpMM. Its arrays need not exist until it runs.
struct Product {
  SparseMatrix a;
  Matrix b;
  Matrix c;
  cudaDataType compute;

  void check() const {
    requireShapes(a, a.height(), a.width(), b, c.rows, c.columns, c.batches);
    requireTypes(a.type, b.type, c.type, compute);
  }

  void run(const Handle& handle, const void* alpha, const void* beta, bool deterministic = true) const {
    check();
    a.requireArrays(), requireData(b), requireData(c);
    const Scalar first = scalarOf(handle, {alpha, compute}), second = scalarOf(handle, {beta, compute});
    for (int64_t batch = 0; batch < c.batches; ++batch) {
      multiply(handle.stream, first, a.batch(batch), member(b, batch), second, member(c, batch), deterministic);
    }
  }
};

Product vectorProduct(cusparseOperation_t opA, const cusparseSpMatDescr* a, const cusparseDnVecDescr* x,
                      const cusparseDnVecDescr* y, cudaDataType compute, cusparseSpMVAlg_t algorithm) {
  requireBetween(CUSPARSE_SPMV_ALG_DEFAULT, algorithm, CUSPARSE_SPMV_SELL_ALG1);
  return {apply(opA, at(a).matrix), at(x).matrix, at(y).matrix, compute};
}

void spmvPreprocess(const Handle& /*handle*/, cusparseOperation_t opA, const void* /*alpha*/,
                    const cusparseSpMatDescr* a, const cusparseDnVecDescr* x, const void* /*beta*/,
                    const cusparseDnVecDescr* y, cudaDataType compute, cusparseSpMVAlg_t algorithm, void* /*buffer*/) {
  vectorProduct(opA, a, x, y, compute, algorithm).check();
}

void spmv(const Handle& handle, cusparseOperation_t opA, const void* alpha, const cusparseSpMatDescr* a,
          const cusparseDnVecDescr* x, const void* beta, const cusparseDnVecDescr* y, cudaDataType compute,
          cusparseSpMVAlg_t algorithm, void* /*buffer*/) {
  const bool deterministic = algorithm == CUSPARSE_SPMV_CSR_ALG2 || algorithm == CUSPARSE_SPMV_COO_ALG2;
  vectorProduct(opA, a, x, y, compute, algorithm).run(handle, alpha, beta, deterministic);
}

Product matrixProduct(cusparseOperation_t opA, cusparseOperation_t opB, const cusparseSpMatDescr* a,
                      const cusparseDnMatDescr* b, const cusparseDnMatDescr* c, cudaDataType compute,
                      cusparseSpMMAlg_t algorithm) {
  requireBetween(CUSPARSE_SPMM_ALG_DEFAULT, algorithm, CUSPARSE_SPMM_BSR_ALG1);
  return {apply(opA, at(a).matrix), apply(opB, at(b).matrix), at(c).matrix, compute};
}

void spmmPreprocess(const Handle& /*handle*/, cusparseOperation_t opA, cusparseOperation_t opB, const void* /*alpha*/,
                    const cusparseSpMatDescr* a, const cusparseDnMatDescr* b, const void* /*beta*/,
                    const cusparseDnMatDescr* c, cudaDataType compute, cusparseSpMMAlg_t algorithm, void* /*buffer*/) {
  matrixProduct(opA, opB, a, b, c, compute, algorithm).check();
}

void spmm(const Handle& handle, cusparseOperation_t opA, cusparseOperation_t opB, const void* alpha,
          const cusparseSpMatDescr* a, const cusparseDnMatDescr* b, const void* beta, const cusparseDnMatDescr* c,
          cudaDataType compute, cusparseSpMMAlg_t algorithm, void* /*buffer*/) {
  matrixProduct(opA, opB, a, b, c, compute, algorithm).run(handle, alpha, beta);
}

void sddmmPreprocess(const Handle& /*handle*/, cusparseOperation_t opA, cusparseOperation_t opB, const void* /*alpha*/,
                     const cusparseDnMatDescr* a, const cusparseDnMatDescr* b, const void* /*beta*/,
                     const cusparseSpMatDescr* c, cudaDataType compute, cusparseSDDMMAlg_t algorithm,
                     void* /*buffer*/) {
  require(algorithm == CUSPARSE_SDDMM_ALG_DEFAULT);
  const Matrix left = apply(opA, at(a).matrix), right = apply(opB, at(b).matrix);
  const SparseMatrix& out = at(c).matrix;
  requireShapes(left, left.rows, left.columns, right, out.height(), out.width(), out.batches);
  if (left.type != right.type) unsupported("this combination of types");
  requireTypes(left.type, right.type, out.type, compute);
}

void sddmm(const Handle& handle, cusparseOperation_t opA, cusparseOperation_t opB, const void* alpha,
           const cusparseDnMatDescr* a, const cusparseDnMatDescr* b, const void* beta, const cusparseSpMatDescr* c,
           cudaDataType compute, cusparseSDDMMAlg_t algorithm, void* buffer) {
  sddmmPreprocess(handle, opA, opB, alpha, a, b, beta, c, compute, algorithm, buffer);
  requireData(a->matrix), requireData(b->matrix), c->matrix.requireArrays();
  const Scalar first = scalarOf(handle, {alpha, compute}), second = scalarOf(handle, {beta, compute});
  for (int64_t batch = 0; batch < c->matrix.batches; ++batch) {
    multiplySampled(handle.stream, first, member(apply(opA, a->matrix), batch), member(apply(opB, b->matrix), batch),
                    second, c->matrix.batch(batch));
  }
}

// There is nothing to prepare, so a query checks its arguments as the preprocessing does.
void spmvBufferSize(const auto&... arguments) { spmvPreprocess(arguments...), bufferSize(arguments...); }
void spmmBufferSize(const auto&... arguments) { spmmPreprocess(arguments...), bufferSize(arguments...); }
void sddmmBufferSize(const auto&... arguments) { sddmmPreprocess(arguments...), bufferSize(arguments...); }

void bsrmm(const Handle& handle, cusparseDirection_t direction, cusparseOperation_t opA, cusparseOperation_t opB,
           int mb, int n, int kb, int nnzb, Typed alpha, const cusparseMatDescr* descriptor, Typed values,
           const int* offsets, const int* indices, int blockSize, Typed b, int64_t ldb, Typed beta, Typed c,
           int64_t ldc) {
  const SparseMatrix blocks = csrOf(mb, kb, nnzb, {values, offsets, indices, baseOf(descriptor)});
  const SparseMatrix a = apply(opA, bsrOf(blocks, blockSize, blockSize, direction));
  const Matrix right = opB == CUSPARSE_OPERATION_NON_TRANSPOSE ? blas::matrixOf(b, a.width(), n, ldb)
                                                               : blas::matrixOf(b, n, a.width(), ldb);
  Product{a, apply(opB, right), blas::matrixOf(c, a.height(), n, ldc), a.type}.run(handle, alpha.data, beta.data);
}

void bsrmv(const Handle& handle, cusparseDirection_t direction, cusparseOperation_t opA, int mb, int nb, int nnzb,
           Typed alpha, const cusparseMatDescr* descriptor, Typed values, const int* offsets, const int* indices,
           int blockSize, Typed x, Typed beta, Typed y) {
  const int64_t enough = int64_t{std::max({mb, nb, 1})} * blockSize;
  bsrmm(handle, direction, opA, CUSPARSE_OPERATION_NON_TRANSPOSE, mb, 1, nb, nnzb, alpha, descriptor, values, offsets,
        indices, blockSize, x, enough, beta, y, enough);
}

void bsrxmv(const Handle& handle, cusparseDirection_t direction, cusparseOperation_t opA, int maskSize, int mb, int nb,
            int nnzb, Typed alpha, const cusparseMatDescr* descriptor, Typed values, const int* mask, const int* starts,
            const int* ends, const int* indices, int blockSize, Typed x, Typed beta, Typed y) {
  const int base = baseOf(descriptor);
  const SparseMatrix a =
      apply(opA, bsrOf(csrOf(mb, nb, nnzb, {values, starts, indices, base}), blockSize, blockSize, direction));
  if (a.transposed) unsupported("bsrxmv with a transposed matrix");
  const Matrix right = blas::vectorOf(x, a.columns, 1), out = blas::vectorOf(y, a.rows, 1);
  require(maskSize >= 0 && maskSize <= mb);
  if (maskSize == 0) return;
  a.requireArrays(), requireData(right), requireData(out);
  require(mask != nullptr && ends != nullptr);
  multiplyBlocks(handle.stream, scalarOf(handle, alpha), a, right, scalarOf(handle, beta), out,
                 {indicesOf(mask, base), maskSize, indicesOf(ends, base)});
}

void requireEntries(const SparseMatrix& x) {
  require(x.stored == 0 || (x.indices.data != nullptr && x.values != nullptr));
}

void gemvi(const Handle& handle, cusparseOperation_t opA, int m, int n, Typed alpha, Typed a, int lda, int nnz,
           Typed values, const int* indices, Typed beta, Typed y, cusparseIndexBase_t base, void* /*buffer*/) {
  const Matrix left = apply(opA, blas::matrixOf(a, m, n, lda)), out = blas::vectorOf(y, left.rows, 1);
  const SparseMatrix x = csrOf(1, left.columns, nnz, {values, nullptr, indices, baseOf(base)});
  requireData(left), requireEntries(x), requireData(out);
  multiplyBySparseVector(handle.stream, scalarOf(handle, alpha), left, x, scalarOf(handle, beta), out);
}

void requireMatch(const cusparseSpVecDescr* x, const cusparseDnVecDescr* y) {
  require(at(x).matrix.columns <= at(y).matrix.rows);
  if (x->matrix.type != y->matrix.type) unsupported("this combination of types");
  requireEntries(x->matrix), requireData(y->matrix);
}

// The scalars of a vector routine have the type that its elements are computed in.
Scalar scalarFor(const Handle& handle, const void* number, const Matrix& y) {
  if (y.type == CUDA_R_8I || y.type == CUDA_R_32I) unsupported("this routine on integers");
  return scalarOf(handle, {number, blas::arithmeticOf(y.type)});
}

void gather(const Handle& handle, const cusparseDnVecDescr* y, const cusparseSpVecDescr* x) {
  requireMatch(x, y);
  const SparseMatrix& out = x->matrix;
  gatherElements(handle.stream, y->matrix.data, y->matrix.rows, out.indices, out.stored, bytesOf(out.type), out.values);
}

void scatter(const Handle& handle, const cusparseSpVecDescr* x, const cusparseDnVecDescr* y) {
  requireMatch(x, y);
  const SparseMatrix& source = x->matrix;
  scatterElements(handle.stream, source.values, source.indices, source.stored, bytesOf(source.type), y->matrix.data,
                  y->matrix.rows);
}

void axpby(const Handle& handle, const void* alpha, const cusparseSpVecDescr* x, const void* beta,
           const cusparseDnVecDescr* y) {
  requireMatch(x, y);
  const Matrix& out = y->matrix;
  const Scalar first = scalarFor(handle, alpha, out), second = scalarFor(handle, beta, out);
  if (!second.is(1)) blas::combine(handle.stream, second, out, blas::kZero, out, out);
  addSparseVector(handle.stream, first, x->matrix, out);
}

void rot(const Handle& handle, const void* cosine, const void* sine, const cusparseSpVecDescr* x,
         const cusparseDnVecDescr* y) {
  requireMatch(x, y);
  rotateSparseVector(handle.stream, scalarFor(handle, cosine, y->matrix), scalarFor(handle, sine, y->matrix), x->matrix,
                     y->matrix);
}

// The product of a matrix of one row with `y`.
void spvv(const Handle& handle, cusparseOperation_t opX, const cusparseSpVecDescr* x, const cusparseDnVecDescr* y,
          void* result, cudaDataType compute, void* /*buffer*/) {
  requireMatch(x, y);
  require(result != nullptr);
  SparseMatrix row = x->matrix;
  requireTypes(row.type, row.type, compute, compute);
  row.conjugate = apply(opX, row).conjugate;
  const IndexArray offsets(handle.stream, 2);
  row.offsets = offsets.view;
  copyIndices(handle.stream, {}, 1, row.offsets);
  copyIndices(handle.stream, {}, 1, row.offsets.from(1), 1, row.stored);
  const Scratch sum(handle.stream, bytesOf(compute));
  multiply(handle.stream, blas::kOne, row, y->matrix, blas::kZero, {.data = sum.data(), .type = compute});
  copyBytes(handle.stream, sum.data(), bytesOf(compute), result);
  // A graph writes to the host each time that it runs.
  cudaStreamCaptureStatus capture{};
  check(cudaStreamIsCapturing(handle.stream, &capture));
  if (!handle.scalarsOnDevice() && capture == cudaStreamCaptureStatusNone) check(cudaStreamSynchronize(handle.stream));
}

}  // namespace
}  // namespace cocl::sparse

__SPARSE_PRODUCTS(SPARSE_DEFINE)
__SPARSE_VECTORS(SPARSE_DEFINE)
