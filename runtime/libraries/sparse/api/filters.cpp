// The routines that convert between dense and sparse matrices, and those that remove small entries.
#include "runtime/libraries/sparse/api/descriptors.h"
#include "runtime/libraries/sparse/formats.h"

namespace cocl::sparse {
namespace {

void requireMatch(const SparseMatrix& sparse, const Matrix& dense, int algorithm) {
  require(sparse.height() == dense.rows && sparse.width() == dense.columns && algorithm == 0);
  if (sparse.type != dense.type) unsupported("this combination of types");
  if (sparse.batches > 1 || dense.batches > 1) unsupported("a conversion of batches");
  requireData(dense);
}

void sparseToDense(const Handle& handle, const cusparseSpMatDescr* a, const cusparseDnMatDescr* b, int algorithm,
                   void* /*buffer*/) {
  requireMatch(at(a).matrix, at(b).matrix, algorithm);
  a->matrix.requireArrays();
  convertToDense(handle.stream, a->matrix, b->matrix);
}

// The program chooses the blocks of a blocked format, so there is nothing to count.
std::optional<Nonzeros> findNonzeros(const Handle& handle, const Matrix& a, const SparseMatrix& out, int algorithm) {
  requireMatch(out, a, algorithm);
  if (out.format != Format::Csr && out.format != Format::Coo) return std::nullopt;
  std::optional<Nonzeros> nonzeros(std::in_place, handle.stream, out.transposed ? a.transposed() : a);
  if (out.format == Format::Csr && out.offsets.data != nullptr) nonzeros->writeOffsets(out.offsets);
  return nonzeros;
}

void denseToSparseAnalysis(const Handle& handle, const cusparseDnMatDescr* a, cusparseSpMatDescr* b, int algorithm,
                           void* /*buffer*/) {
  const auto nonzeros = findNonzeros(handle, at(a).matrix, at(b).matrix, algorithm);
  if (!nonzeros) return;
  const int64_t count = readIndex(handle.stream, nonzeros->total(), 0);
  require(b->matrix.offsets.holds(count), CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
  b->nnz = b->matrix.stored = count;
}

// It counts again, since programs also give it a new descriptor.
void denseToSparse(const Handle& handle, const cusparseDnMatDescr* a, const cusparseSpMatDescr* b, int algorithm,
                   void* /*buffer*/) {
  at(b).matrix.requireArrays();
  const auto nonzeros = findNonzeros(handle, at(a).matrix, b->matrix, algorithm);
  nonzeros ? nonzeros->writeEntries(b->matrix) : sampleDense(handle.stream, a->matrix, b->matrix);
}

void denseNnz(const Handle& handle, cusparseDirection_t direction, int m, int n, const cusparseMatDescr* descriptor,
              Typed a, int lda, int* counts, int* total) {
  baseOf(descriptor);
  requireBetween(CUSPARSE_DIRECTION_ROW, direction, CUSPARSE_DIRECTION_COLUMN);
  const Matrix stored = blas::matrixOf(a, m, n, m > 0 ? lda : 1);
  const Matrix lines = direction == CUSPARSE_DIRECTION_ROW ? stored : stored.transposed();
  requireData(lines);
  require(counts != nullptr || lines.rows == 0);
  const Nonzeros nonzeros(handle.stream, lines);
  nonzeros.countInRows(indicesOf(counts));
  deliver(handle, nonzeros.total(), total);
}

// A complex tolerance stands for its real part.
double toleranceOf(auto tolerance) {
  const double real = blas::scalarOf(false, &tolerance).real;
  require(real >= 0);
  return real;
}

IndexArray offsetsOf(cudaStream_t stream, const int* counts, int64_t rows) {
  IndexArray offsets(stream, rows + 1);
  copyIndices(stream, indicesOf(counts), rows, offsets.view);
  exclusiveScan(stream, offsets.view, rows);
  return offsets;
}

void nnzCompress(const Handle& handle, int m, const cusparseMatDescr* descriptor, Typed values, const int* offsets,
                 int* counts, int* total, auto tolerance) {
  const SparseMatrix a =
      withCountedEntries(handle.stream, csrOf(m, 0, 0, {values, offsets, nullptr, baseOf(descriptor)}));
  require((counts != nullptr || m == 0) && (a.values != nullptr || a.stored == 0));
  countLarge(handle.stream, a, toleranceOf(tolerance), indicesOf(counts));
  deliver(handle, offsetsOf(handle.stream, counts, m).view.from(m), total);
}

void csr2csrCompress(const Handle& handle, int m, int n, const cusparseMatDescr* descriptor, Typed values,
                     const int* indices, const int* offsets, int nnz, const int* counts, Typed valuesC, int* indicesC,
                     int* offsetsC, auto tolerance) {
  const SparseMatrix a = csrOf(m, n, nnz, {values, offsets, indices, baseOf(descriptor)});
  // A result without entries may lack their arrays.
  const bool hasArrays = valuesC.data != nullptr && indicesC != nullptr;
  const SparseMatrix c = csrOf(m, n, hasArrays ? nnz : 0, {valuesC, offsetsC, indicesC, baseOf(descriptor)});
  a.requireArrays();
  require((counts != nullptr || m == 0) && offsetsC != nullptr);
  copyIndices(handle.stream, offsetsOf(handle.stream, counts, m).view, a.rows + 1, c.offsets);
  require(hasArrays || readIndex(handle.stream, c.offsets, m) == 0);
  copyLarge(handle.stream, a, toleranceOf(tolerance), c);
}

}  // namespace
}  // namespace cocl::sparse

__SPARSE_FILTERS(SPARSE_DEFINE)
