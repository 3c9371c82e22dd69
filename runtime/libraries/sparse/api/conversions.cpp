// The routines that convert between sparse formats, and those that sort.
#include "runtime/libraries/sparse/api/descriptors.h"
#include "runtime/libraries/sparse/formats.h"

struct csru2csrInfo {
  cocl::sparse::Kept places;  // as ints: where each sorted entry was
  int64_t count = -1;
};

namespace cocl::sparse {
namespace {

void coo2csr(const Handle& handle, const int* rows, int nnz, int m, int* offsets, cusparseIndexBase_t base) {
  require(nnz >= 0 && m >= 0 && (rows != nullptr || nnz == 0) && (offsets != nullptr || m == 0));
  if (offsets != nullptr)
    findRowStarts(handle.stream, indicesOf(rows, baseOf(base)), nnz, m, 1, indicesOf(offsets, base));
}

void csr2coo(const Handle& handle, const int* offsets, int nnz, int m, int* rows, cusparseIndexBase_t base) {
  require(nnz >= 0 && m >= 0 && (nnz == 0 || (offsets != nullptr && rows != nullptr)));
  expandOffsets(handle.stream, indicesOf(offsets, baseOf(base)), m, nnz, indicesOf(rows, base));
}

void transposeCsr(const Handle& handle, const SparseMatrix& a, const Arrays& out, cusparseAction_t action,
                  int64_t valueBytes) {
  requireBetween(CUSPARSE_ACTION_SYMBOLIC, action, CUSPARSE_ACTION_NUMERIC);
  const SparseMatrix c = csrOf(a.columns, a.rows, a.stored, out);
  const bool numeric = action == CUSPARSE_ACTION_NUMERIC;
  for (const SparseMatrix& matrix : {a, c}) numeric ? matrix.requireArrays() : matrix.requirePattern();
  if (c.offsets.data != nullptr) convertToCsr(handle.stream, a.transpose(), c, numeric ? valueBytes : 0);
}

void csr2csc(const Handle& handle, int m, int n, int nnz, const void* valuesA, const int* offsetsA, const int* indicesA,
             void* valuesC, int* offsetsC, int* indicesC, cudaDataType type, cusparseAction_t action,
             cusparseIndexBase_t base, cusparseCsr2CscAlg_t /*algorithm*/, void* /*buffer*/) {
  transposeCsr(handle, csrOf(m, n, nnz, {{valuesA, checkedType(type)}, offsetsA, indicesA, baseOf(base)}),
               {{valuesC, type}, offsetsC, indicesC, baseOf(base)}, action, bytesOf(type));
}

// Each block is moved as it is.
void gebsr2gebsc(const Handle& handle, int mb, int nb, int nnzb, Typed valuesA, const int* offsetsA,
                 const int* indicesA, int height, int width, Typed valuesC, int* indicesC, int* offsetsC,
                 cusparseAction_t action, cusparseIndexBase_t base, void* /*buffer*/) {
  require(height >= 1 && width >= 1);
  transposeCsr(handle, csrOf(mb, nb, nnzb, {valuesA, offsetsA, indicesA, baseOf(base)}),
               {valuesC, offsetsC, indicesC, baseOf(base)}, action, bytesOf(valuesA.type) * height * width);
}

// The BSR matrix that covers `a`.
SparseMatrix blocksFor(const SparseMatrix& a, const Arrays& arrays, int height, int width,
                       cusparseDirection_t direction) {
  require(height >= 1 && width >= 1 && arrays.offsets != nullptr);
  return bsrOf(csrOf(divideRoundingUp(a.rows, height), divideRoundingUp(a.columns, width), 0, arrays), height, width,
               direction);
}

void countBlocks(const Handle& handle, const SparseMatrix& a, const SparseMatrix& c, int* total) {
  a.requirePattern();
  convertToBsr(handle.stream, a, c);
  if (total != nullptr) deliver(handle, c.offsets.from(c.blockRows()), total);
}

void fillBlocks(const Handle& handle, const SparseMatrix& a, const SparseMatrix& c) {
  a.requireArrays();
  require(a.stored == 0 || (c.values != nullptr && c.indices.data != nullptr));
  convertToBsr(handle.stream, a, c);
}

void csr2gebsrNnz(const Handle& handle, cusparseDirection_t direction, int m, int n,
                  const cusparseMatDescr* descriptorA, const int* offsetsA, const int* indicesA,
                  const cusparseMatDescr* descriptorC, int* offsetsC, int height, int width, int* total,
                  void* /*buffer*/) {
  const SparseMatrix a =
      withCountedEntries(handle.stream, csrOf(m, n, 0, {kNoValues, offsetsA, indicesA, baseOf(descriptorA)}));
  countBlocks(handle, a, blocksFor(a, {kNoValues, offsetsC, nullptr, baseOf(descriptorC)}, height, width, direction),
              total);
}

void csr2gebsr(const Handle& handle, cusparseDirection_t direction, int m, int n, const cusparseMatDescr* descriptorA,
               Typed valuesA, const int* offsetsA, const int* indicesA, const cusparseMatDescr* descriptorC,
               Typed valuesC, int* offsetsC, int* indicesC, int height, int width, void* /*buffer*/) {
  const SparseMatrix a =
      withCountedEntries(handle.stream, csrOf(m, n, 0, {valuesA, offsetsA, indicesA, baseOf(descriptorA)}));
  fillBlocks(handle, a, blocksFor(a, {valuesC, offsetsC, indicesC, baseOf(descriptorC)}, height, width, direction));
}

void csr2bsrNnz(const Handle& handle, cusparseDirection_t direction, int m, int n, const cusparseMatDescr* descriptorA,
                const int* offsetsA, const int* indicesA, int size, const cusparseMatDescr* descriptorC, int* offsetsC,
                int* total) {
  csr2gebsrNnz(handle, direction, m, n, descriptorA, offsetsA, indicesA, descriptorC, offsetsC, size, size, total,
               nullptr);
}

void csr2bsr(const Handle& handle, cusparseDirection_t direction, int m, int n, const cusparseMatDescr* descriptorA,
             Typed valuesA, const int* offsetsA, const int* indicesA, int size, const cusparseMatDescr* descriptorC,
             Typed valuesC, int* offsetsC, int* indicesC) {
  csr2gebsr(handle, direction, m, n, descriptorA, valuesA, offsetsA, indicesA, descriptorC, valuesC, offsetsC, indicesC,
            size, size, nullptr);
}

void gebsr2gebsrNnz(const Handle& handle, cusparseDirection_t direction, int mb, int nb, int nnzb,
                    const cusparseMatDescr* descriptorA, const int* offsetsA, const int* indicesA, int heightA,
                    int widthA, const cusparseMatDescr* descriptorC, int* offsetsC, int heightC, int widthC, int* total,
                    void* /*buffer*/) {
  const SparseMatrix a =
      bsrOf(csrOf(mb, nb, nnzb, {kNoValues, offsetsA, indicesA, baseOf(descriptorA)}), heightA, widthA, direction);
  countBlocks(handle, a, blocksFor(a, {kNoValues, offsetsC, nullptr, baseOf(descriptorC)}, heightC, widthC, direction),
              total);
}

void gebsr2gebsr(const Handle& handle, cusparseDirection_t direction, int mb, int nb, int nnzb,
                 const cusparseMatDescr* descriptorA, Typed valuesA, const int* offsetsA, const int* indicesA,
                 int heightA, int widthA, const cusparseMatDescr* descriptorC, Typed valuesC, int* offsetsC,
                 int* indicesC, int heightC, int widthC, void* /*buffer*/) {
  const SparseMatrix a =
      bsrOf(csrOf(mb, nb, nnzb, {valuesA, offsetsA, indicesA, baseOf(descriptorA)}), heightA, widthA, direction);
  fillBlocks(handle, a, blocksFor(a, {valuesC, offsetsC, indicesC, baseOf(descriptorC)}, heightC, widthC, direction));
}

void expand(const Handle& handle, cusparseDirection_t direction, int mb, int nb, const Arrays& source, int height,
            int width, const Arrays& out, bool withValues) {
  SparseMatrix a = bsrOf(csrOf(mb, nb, 0, source), height, width, direction);
  SparseMatrix c = csrOf(a.rows, a.columns, 0, out);
  require(source.offsets != nullptr && out.offsets != nullptr);
  // Only a matrix without entries may lack their arrays, and counting them makes the host wait.
  if (source.indices == nullptr || out.indices == nullptr ||
      (withValues && (a.values == nullptr || c.values == nullptr))) {
    require(withCountedEntries(handle.stream, a).stored == 0);
  }
  expandBlocks(handle.stream, a, c);
}

void gebsr2csr(const Handle& handle, cusparseDirection_t direction, int mb, int nb, const cusparseMatDescr* descriptorA,
               Typed valuesA, const int* offsetsA, const int* indicesA, int height, int width,
               const cusparseMatDescr* descriptorC, Typed valuesC, int* offsetsC, int* indicesC) {
  expand(handle, direction, mb, nb, {valuesA, offsetsA, indicesA, baseOf(descriptorA)}, height, width,
         {valuesC, offsetsC, indicesC, baseOf(descriptorC)}, true);
}

void gebsr2csrPattern(const Handle& handle, cusparseDirection_t direction, int mb, int nb,
                      const cusparseMatDescr* descriptorA, const int* offsetsA, const int* indicesA, int height,
                      int width, const cusparseMatDescr* descriptorC, int* offsetsC, int* indicesC) {
  expand(handle, direction, mb, nb, {kNoValues, offsetsA, indicesA, baseOf(descriptorA)}, height, width,
         {kNoValues, offsetsC, indicesC, baseOf(descriptorC)}, false);
}

void bsr2csr(const Handle& handle, cusparseDirection_t direction, int mb, int nb, const cusparseMatDescr* descriptorA,
             Typed valuesA, const int* offsetsA, const int* indicesA, int size, auto... out) {
  gebsr2csr(handle, direction, mb, nb, descriptorA, valuesA, offsetsA, indicesA, size, size, out...);
}

void identityPermutation(const Handle& handle, int n, int* permutation) {
  require(n >= 0 && (permutation != nullptr || n == 0));
  copyIndices(handle.stream, {}, n, indicesOf(permutation));
}

// Each array of ints that is not null is put into the order of the sorted entries.
IndexArray sortEntries(const Handle& handle, const SparseMatrix& a, std::initializer_list<int*> arrays) {
  if (a.stored > 0) a.requirePattern();
  IndexArray places = sortedPlaces(handle.stream, a);
  for (int* array : arrays) {
    if (array != nullptr) permute(handle.stream, array, places.view, a.stored, sizeof(int));
  }
  return places;
}

void coosortByRow(const Handle& handle, int m, int n, int nnz, int* rows, int* columns, int* permutation,
                  void* /*buffer*/) {
  SparseMatrix a = csrOf(m, n, nnz, {kNoValues, rows, columns, 0});
  a.format = Format::Coo;
  sortEntries(handle, a, {rows, columns, permutation});
}

void coosortByColumn(const Handle& handle, int m, int n, int nnz, int* rows, int* columns, int* permutation,
                     void* buffer) {
  coosortByRow(handle, n, m, nnz, columns, rows, permutation, buffer);
}

void csrsort(const Handle& handle, int m, int n, int nnz, const cusparseMatDescr* descriptor, const int* offsets,
             int* indices, int* permutation, void* /*buffer*/) {
  sortEntries(handle, csrOf(m, n, nnz, {kNoValues, offsets, indices, baseOf(at(descriptor).base)}),
              {indices, permutation});
}

void cscsort(const Handle& handle, int m, int n, auto... rest) { csrsort(handle, n, m, rest...); }

void csru2csr(const Handle& handle, int m, int n, int nnz, const cusparseMatDescr* descriptor, Typed values,
              const int* offsets, int* indices, csru2csrInfo* info, void* /*buffer*/) {
  const SparseMatrix a = csrOf(m, n, nnz, {values, offsets, indices, baseOf(descriptor)});
  a.requireArrays();
  at(info) = {Kept(a.stored * sizeof(int)), a.stored};
  const IndexArray places = sortEntries(handle, a, {indices});
  permute(handle.stream, a.values, places.view, nnz, bytesOf(a.type));
  copyIndices(handle.stream, places.view, nnz, indicesOf(info->places.as<int>()));
}

void csr2csru(const Handle& handle, int m, int n, int nnz, const cusparseMatDescr* descriptor, Typed values,
              const int* offsets, int* indices, const csru2csrInfo* info, void* /*buffer*/) {
  csrOf(m, n, nnz, {values, offsets, indices, baseOf(descriptor)}).requireArrays();
  require(at(info).count == nnz);
  const Indices places = indicesOf(info->places.as<int>());
  permute(handle.stream, indices, places, nnz, sizeof(int), true);
  permute(handle.stream, values.data, places, nnz, bytesOf(values.type), true);
}

}  // namespace
}  // namespace cocl::sparse

__SPARSE_CONVERSIONS(SPARSE_DEFINE)
__SPARSE_SORTS(SPARSE_DEFINE)
__SPARSE_INFO(SPARSE_DEFINE_OBJECT, Csru2csr, csru2csr)
