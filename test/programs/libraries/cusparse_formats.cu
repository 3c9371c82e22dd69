// cuSPARSE's conversions and sorts, and its products and sums of sparse matrices. The argument `all` adds the other
// types.
// flags: -std=c++17 -lcusparse
// layer: small-gpu
#include "cusparse_check.h"

int nnzOf(const DeviceSparse& matrix) {
  int64_t rows = 0, columns = 0, nnz = 0;
  RUN(cusparseSpMatGetSize(matrix.generic, &rows, &columns, &nnz));
  return static_cast<int>(nnz);
}

void fillDense(const Sparse& a, Dense& dense) {
  for (int i = 0; i < a.rows * a.columns; ++i) dense.at(i / a.columns, i % a.columns) = 0;
  for (const Entry& entry : a.entries) dense.at(entry.row, entry.column) = entry.value;
}

void testDense(cudaDataType type, Storage storage, bool byRow) {
  testing("dense", type, storage, byRow);
  const Sparse a = randomSparse(38, 70, 4, type);
  Dense dense(a.rows, a.columns, type, byRow, 3);
  size_t bytes = 0;
  const DeviceSparse source(a, type, storage);
  RUN(cusparseSparseToDense_bufferSize(handle, source.generic, dense.matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT,
                                       &bytes));
  RUN(cusparseSparseToDense(handle, source.generic, dense.matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer(bytes)));
  fillDense(a, dense);
  EXPECT(dense.matches());

  dense.at(0, 1) = -0.0;
  dense.upload(type);
  const bool blocked = storage.format == kBlockedEll;
  const Layout wanted = storage.layoutOf(a);
  DeviceSparse out(blocked ? a : Sparse{a.rows, a.columns, {}}, type, storage);
  if (blocked) OK(cudaMemset(out.values, 0, wanted.values.size()));
  constexpr auto kAlgorithm = CUSPARSE_DENSETOSPARSE_ALG_DEFAULT;
  RUN(cusparseDenseToSparse_bufferSize(handle, dense.matrix, out.generic, kAlgorithm, &bytes));
  const Array work = buffer(bytes);
  RUN(cusparseDenseToSparse_analysis(handle, dense.matrix, out.generic, kAlgorithm, work));
  EXPECT(blocked || nnzOf(out) == a.nnz());
  if (!blocked) out.allocate(wanted, type, storage);
  RUN(cusparseDenseToSparse_convert(handle, dense.matrix, out.generic, kAlgorithm, work));
  // NVIDIA's indices are sorted only if the dense matrix has the format's order.
  if (kIsCocl || byRow == (storage.format != kCsc)) EXPECT(out.holds(wanted));
}

// The arrays of a result, which no routine has written yet.
struct Result {
  Result(const Layout& expected, cudaDataType type, int indexBase)
      : wanted(expected),
        base(indexBase),
        offsets(filledInts(wanted.offsets.size())),
        indices(filledInts(wanted.indices.size())),
        values(filled(type, wanted.values.size())) {}
  bool hasPattern() const { return offsets.holds(wanted.offsets, base) && indices.holds(wanted.indices, base); }
  bool isRight() const { return hasPattern() && values.holds(wanted.values); }
  int count() const { return static_cast<int>(wanted.indices.size()); }

  Layout wanted;
  int base;
  Array offsets, indices, values;
};

void testTransposition(const Sparse& a, cudaDataType type, Storage s) {
  testing("coo2csr and csr2csc", a.rows, type, s);
  const DeviceSparse m(a, type, s);
  const Array rows = filledInts(a.nnz()), offsets = filledInts(a.rows + 1);
  inGraph([&] {
    RUN(cusparseXcsr2coo(handle, m.offsets, a.nnz(), a.rows, rows, s.indexBase()));
    RUN(cusparseXcoo2csr(handle, rows, a.nnz(), a.rows, offsets, s.indexBase()));
  });
  EXPECT(rows.holds(a.list(&Entry::row), s.base) && offsets.holds(a.offsets(), s.base));

  for (const cusparseAction_t action : {CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC}) {
    const Result out(csrLayout(a.after(kTransposed)), type, s.base);
    size_t bytes = 0;
    RUN(cusparseCsr2cscEx2_bufferSize(handle, a.rows, a.columns, a.nnz(), m.values, m.offsets, m.indices, out.values,
                                      out.offsets, out.indices, type, action, s.indexBase(), CUSPARSE_CSR2CSC_ALG1,
                                      &bytes));
    RUN(cusparseCsr2cscEx2(handle, a.rows, a.columns, a.nnz(), m.values, m.offsets, m.indices, out.values, out.offsets,
                           out.indices, type, action, s.indexBase(), CUSPARSE_CSR2CSC_ALG1, buffer(bytes)));
    EXPECT(action == CUSPARSE_ACTION_NUMERIC ? out.isRight() : out.hasPattern());
  }
}

void testSorts(const Sparse& sorted, int base) {
  testing("sorts", sorted.rows, base);
  const int m = sorted.rows, n = sorted.columns, nnz = sorted.nnz();
  // Each value becomes the entry's place, so the sorted values are the permutation.
  const auto numbered = [](Sparse a) {
    for (int i = 0; i < a.nnz(); ++i) a.entries[i].value = i;
    return a;
  };
  const Array permutation = filledInts(nnz);
  size_t bytes = 0;
  for (const bool isCsc : {false, true}) {
    Sparse a = numbered(shuffledInRows(sorted));
    const DeviceSparse matrix(a, CUDA_R_32F, {kCsr, base});
    RUN(cusparseCreateIdentityPermutation(handle, nnz, permutation));
    RUN((isCsc ? cusparseXcscsort_bufferSizeExt : cusparseXcsrsort_bufferSizeExt)(
        handle, isCsc ? n : m, isCsc ? m : n, nnz, matrix.offsets, matrix.indices, &bytes));
    RUN((isCsc ? cusparseXcscsort : cusparseXcsrsort)(handle, isCsc ? n : m, isCsc ? m : n, nnz, matrix.legacy,
                                                      matrix.offsets, matrix.indices, permutation, buffer(bytes)));
    a.sort();
    EXPECT(matrix.indices.holds(a.list(&Entry::column), base) && permutation.holds(a.list(&Entry::value)));
  }
  for (const bool byColumn : {false, true}) {
    Sparse a = sorted;
    std::shuffle(a.entries.begin(), a.entries.end(), generator);
    a = numbered(a);
    const Array rows(a.list(&Entry::row), base), columns(a.list(&Entry::column), base);
    RUN(cusparseCreateIdentityPermutation(handle, nnz, permutation));
    RUN(cusparseXcoosort_bufferSizeExt(handle, m, n, nnz, rows, columns, &bytes));
    RUN((byColumn ? cusparseXcoosortByColumn : cusparseXcoosortByRow)(handle, m, n, nnz, rows, columns, permutation,
                                                                      buffer(bytes)));
    a.sort();
    if (byColumn) a = a.after(kTransposed);
    EXPECT((byColumn ? columns : rows).holds(a.list(&Entry::row), base) &&
           (byColumn ? rows : columns).holds(a.list(&Entry::column), base));
    EXPECT(permutation.holds(a.list(&Entry::value)));
  }
}

template <class T>
void testBlocks(Storage s) {
  constexpr cudaDataType type = kType<T>;
  testing("blocks", type, s);
  const Sparse a = randomSparse(23, 31, 2, type);
  const DeviceSparse m(a, type, s);
  const cusparseDirection_t direction = s.direction();
  int count = 0, bytes = 0;

  const Result square(bsrLayout(a, 3, 3, s.blocksByColumn), type, s.base),
      squareBack(csrLayout(filledToBlocks(a, 3, 3)), type, s.base);
  RUN(cusparseXcsr2bsrNnz(handle, direction, 23, 31, m.legacy, m.offsets, m.indices, 3, m.legacy, square.offsets,
                          &count));
  RUN(TYPED(csr2bsr)(handle, direction, 23, 31, m.legacy, m.values, m.offsets, m.indices, 3, m.legacy, square.values,
                     square.offsets, square.indices));
  EXPECT(count == square.count() && square.isRight());
  RUN(TYPED(bsr2csr)(handle, direction, 8, 11, m.legacy, square.values, square.offsets, square.indices, 3, m.legacy,
                     squareBack.values, squareBack.offsets, squareBack.indices));
  EXPECT(squareBack.isRight());

  const Sparse full = filledToBlocks(a, 2, 5);
  const Result wide(bsrLayout(a, 2, 5, s.blocksByColumn), type, s.base), wideBack(csrLayout(full), type, s.base);
  RUN(TYPED(csr2gebsr_bufferSize)(handle, direction, 23, 31, m.legacy, m.values, m.offsets, m.indices, 2, 5, &bytes));
  Array work = buffer(bytes);
  RUN(cusparseXcsr2gebsrNnz(handle, direction, 23, 31, m.legacy, m.offsets, m.indices, m.legacy, wide.offsets, 2, 5,
                            &count, work));
  RUN(TYPED(csr2gebsr)(handle, direction, 23, 31, m.legacy, m.values, m.offsets, m.indices, m.legacy, wide.values,
                       wide.offsets, wide.indices, 2, 5, work));
  EXPECT(count == wide.count() && wide.isRight());
  RUN(TYPED(gebsr2csr)(handle, direction, 12, 7, m.legacy, wide.values, wide.offsets, wide.indices, 2, 5, m.legacy,
                       wideBack.values, wideBack.offsets, wideBack.indices));
  EXPECT(wideBack.isRight());

  const Result tall(bsrLayout(full, 5, 3, s.blocksByColumn), type, s.base);
  RUN(TYPED(gebsr2gebsr_bufferSize)(handle, direction, 12, 7, wide.count(), m.legacy, wide.values, wide.offsets,
                                    wide.indices, 2, 5, 5, 3, &bytes));
  work = buffer(bytes);
  RUN(cusparseXgebsr2gebsrNnz(handle, direction, 12, 7, wide.count(), m.legacy, wide.offsets, wide.indices, 2, 5,
                              m.legacy, tall.offsets, 5, 3, &count, work));
  RUN(TYPED(gebsr2gebsr)(handle, direction, 12, 7, wide.count(), m.legacy, wide.values, wide.offsets, wide.indices, 2,
                         5, m.legacy, tall.values, tall.offsets, tall.indices, 5, 3, work));
  EXPECT(count == tall.count() && tall.isRight());

  const Result byColumns(bsrLayout(a.after(kTransposed), 5, 2, !s.blocksByColumn), type, s.base);
  RUN(TYPED(gebsr2gebsc_bufferSize)(handle, 12, 7, wide.count(), wide.values, wide.offsets, wide.indices, 2, 5,
                                    &bytes));
  RUN(TYPED(gebsr2gebsc)(handle, 12, 7, wide.count(), wide.values, wide.offsets, wide.indices, 2, 5, byColumns.values,
                         byColumns.indices, byColumns.offsets, CUSPARSE_ACTION_NUMERIC, s.indexBase(), buffer(bytes)));
  EXPECT(byColumns.isRight());
}

template <class T>
void testFilters(Storage s) {
  constexpr cudaDataType type = kType<T>;
  testing("nnz, compress and csru2csr", type, s);
  const Sparse a = randomSparse(23, 41, 3, type), unsorted = shuffledInRows(a);
  const DeviceSparse m(unsorted, type, s);
  csru2csrInfo_t info = nullptr;
  size_t bytes = 0;
  RUN(cusparseCreateCsru2csrInfo(&info));
  RUN(TYPED(csru2csr_bufferSizeExt)(handle, 23, 41, a.nnz(), m.values, m.offsets, m.indices, info, &bytes));
  const Array work = buffer(bytes);
  RUN(TYPED(csru2csr)(handle, 23, 41, a.nnz(), m.legacy, m.values, m.offsets, m.indices, info, work));
  EXPECT(m.holds(csrLayout(a)));

  const auto countsOf = [](const Sparse& matrix) {
    Ints counts(matrix.rows);
    for (const Entry& entry : matrix.entries) ++counts[entry.row];
    return counts;
  };
  Sparse large{23, 41, {}};
  std::copy_if(a.entries.begin(), a.entries.end(), std::back_inserter(large.entries),
               [](const Entry& entry) { return std::abs(entry.value) > 1.5; });
  const T tolerance = *Array(type, {1.5}).onHost<T>();
  const Array counts = filledInts(23);
  const Result out(csrLayout(large), type, s.base);
  int total = 0;
  RUN(TYPED(nnz_compress)(handle, 23, m.legacy, m.values, m.offsets, counts, &total, tolerance));
  RUN(TYPED(csr2csr_compress)(handle, 23, 41, m.legacy, m.values, m.indices, m.offsets, a.nnz(), counts, out.values,
                              out.indices, out.offsets, tolerance));
  EXPECT(total == large.nnz() && counts.holds(countsOf(large)) && out.offsets.holds(large.offsets(), s.base));
  // Of these real numbers, which have both signs, NVIDIA's copies fewer than it counted.
  if (kIsCocl || isComplex(type)) EXPECT(out.isRight());

  RUN(TYPED(csr2csru)(handle, 23, 41, a.nnz(), m.legacy, m.values, m.offsets, m.indices, info, work));
  EXPECT(m.holds(csrLayout(unsorted)));
  RUN(cusparseDestroyCsru2csrInfo(info));

  Dense dense(23, 41, type, false, 2);
  fillDense(a, dense), dense.upload(type);
  const Array inLines = filledInts(s.blocksByColumn ? 41 : 23);
  const Factor onDevice(CUDA_R_32I, 0, true);
  RUN(TYPED(nnz)(handle, s.direction(), 23, 41, m.legacy, dense.device, dense.ld, inLines, onDevice.array));
  EXPECT(inLines.holds(countsOf(s.blocksByColumn ? a.after(kTransposed) : a)) && onDevice.array.holds(Ints{a.nnz()}));
}

template <class T>
void testSum(int base) {
  constexpr cudaDataType type = kType<T>;
  testing("csrgeam2", type, base);
  const Sparse a = randomSparse(23, 17, 3, type), b = randomSparse(23, 17, 2, type);
  const DeviceSparse left(a, type, {kCsr, base}), right(b, type, {kCsr, base});
  const Factor alpha(type, {2, 1}), beta(type, {-2, -1});
  std::vector<Entry> terms;
  terms.reserve(a.nnz() + b.nnz());
  for (const Entry& entry : a.entries) terms.push_back({entry.row, entry.column, alpha.value * entry.value});
  for (const Entry& entry : b.entries) terms.push_back({entry.row, entry.column, beta.value * entry.value});
  const Result out(csrLayout(summed(23, 17, terms)), type, base);
  size_t bytes = 0;
  int count = 0;
  RUN(TYPED(csrgeam2_bufferSizeExt)(handle, 23, 17, alpha, left.legacy, a.nnz(), left.values, left.offsets,
                                    left.indices, beta, right.legacy, b.nnz(), right.values, right.offsets,
                                    right.indices, left.legacy, nullptr, out.offsets, nullptr, &bytes));
  const Array work = buffer(bytes);
  RUN(cusparseXcsrgeam2Nnz(handle, 23, 17, left.legacy, a.nnz(), left.offsets, left.indices, right.legacy, b.nnz(),
                           right.offsets, right.indices, left.legacy, out.offsets, &count, work));
  RUN(TYPED(csrgeam2)(handle, 23, 17, alpha, left.legacy, a.nnz(), left.values, left.offsets, left.indices, beta,
                      right.legacy, b.nnz(), right.values, right.offsets, right.indices, left.legacy, out.values,
                      out.offsets, out.indices, work));
  EXPECT(count == out.count() && out.isRight());
}

// Also counts the multiplications.
Layout productOf(Number alpha, const Sparse& a, const Sparse& b, int64_t* products) {
  const Ints offsets = b.offsets();
  Sparse c{a.rows, b.columns, {}};
  std::map<int, Number> row;
  for (int i = 0; i < a.nnz(); ++i) {
    const Entry& entry = a.entries[i];
    for (int k = offsets[entry.column]; k < offsets[entry.column + 1]; ++k, ++*products)
      row[b.entries[k].column] += alpha * entry.value * b.entries[k].value;
    if (i + 1 < a.nnz() && a.entries[i + 1].row == entry.row) continue;
    for (const auto& [column, value] : row) c.entries.push_back({entry.row, column, value});
    row.clear();
  }
  return csrLayout(c);
}

void testProduct(const Sparse& a, const Sparse& b, cudaDataType type, Storage s, cusparseSpGEMMAlg_t algorithm) {
  testing("SpGEMM", a.rows, type, s, algorithm);
  const DeviceSparse left(a, type, s), right(b, type, s);
  DeviceSparse out({a.rows, b.columns, {}}, type, s);
  const Factor alpha(type, {2, 1}), zero(type, 0);
  int64_t products = 0, counted = 0;
  const Layout wanted = productOf(alpha.value, a, b, &products);
  cusparseSpGEMMDescr_t state = nullptr;
  RUN(cusparseSpGEMM_createDescr(&state));
  const auto step = [&](auto function, auto... rest) {
    RUN(function(handle, kPlain, kPlain, alpha, left.generic, right.generic, zero, out.generic, type, algorithm, state,
                 rest...));
  };
  size_t bytes[3] = {};
  step(cusparseSpGEMM_workEstimation, bytes, nullptr);
  const Array first = buffer(bytes[0]);
  step(cusparseSpGEMM_workEstimation, bytes, first.data());
  if (algorithm == CUSPARSE_SPGEMM_DEFAULT) {
    step(cusparseSpGEMM_compute, bytes + 1, nullptr);
  } else {
    RUN(cusparseSpGEMM_getNumProducts(state, &counted));
    EXPECT(counted == products);
    step(cusparseSpGEMM_estimateMemory, 0.5F, bytes + 2, nullptr, nullptr);
    step(cusparseSpGEMM_estimateMemory, 0.5F, bytes + 2, buffer(bytes[2]).data(), bytes + 1);
  }
  const Array second = buffer(bytes[1]);
  step(cusparseSpGEMM_compute, bytes + 1, second.data());
  EXPECT(nnzOf(out) == static_cast<int>(wanted.indices.size()));
  out.allocate(wanted, type, s);
  step(cusparseSpGEMM_copy);
  EXPECT(out.holds(wanted));
  RUN(cusparseSpGEMM_destroyDescr(state));
}

void testReuse(Sparse a, const Sparse& b, cudaDataType type) {
  testing("SpGEMMreuse", type);
  const DeviceSparse left(a, type), right(b, type);
  DeviceSparse out({a.rows, b.columns, {}}, type);
  cusparseSpGEMMDescr_t state = nullptr;
  RUN(cusparseSpGEMM_createDescr(&state));
  const auto step = [&](auto function, auto... rest) {
    RUN(function(handle, kPlain, kPlain, left.generic, right.generic, out.generic, CUSPARSE_SPGEMM_DEFAULT, state,
                 rest...));
  };
  size_t bytes[5] = {};
  step(cusparseSpGEMMreuse_workEstimation, bytes, nullptr);
  const Array first = buffer(bytes[0]);
  step(cusparseSpGEMMreuse_workEstimation, bytes, first.data());
  step(cusparseSpGEMMreuse_nnz, bytes + 1, nullptr, bytes + 2, nullptr, bytes + 3, nullptr);
  const Array work[] = {buffer(bytes[1]), buffer(bytes[2]), buffer(bytes[3])};
  step(cusparseSpGEMMreuse_nnz, bytes + 1, work[0].data(), bytes + 2, work[1].data(), bytes + 3, work[2].data());
  int64_t products = 0;
  Numbers before = productOf(0, a, b, &products).values;
  std::fill(before.begin(), before.end(), 77);
  out.allocate(productOf(1, a, b, &products), type, {});
  step(cusparseSpGEMMreuse_copy, bytes + 4, nullptr);
  const Array last = buffer(bytes[4]);
  step(cusparseSpGEMMreuse_copy, bytes + 4, last.data());

  for (const double kept : {0, 2}) {
    for (Entry& entry : a.entries) entry.value = randomNumbers(1, type)[0];
    const Array values(type, a.list(&Entry::value));
    RUN(cusparseSpMatSetValues(left.generic, values));
    const Factor alpha(type, {2, 1}), beta(type, kept);
    RUN(cusparseSpGEMMreuse_compute(handle, kPlain, kPlain, alpha, left.generic, right.generic, beta, out.generic, type,
                                    CUSPARSE_SPGEMM_DEFAULT, state));
    Layout wanted = productOf(alpha.value, a, b, &products);
    for (size_t i = 0; i < before.size(); ++i) before[i] = wanted.values[i] += kept * before[i];
    EXPECT(out.holds(wanted));
  }
  RUN(cusparseSpGEMM_destroyDescr(state));
}

template <class T>
void testType() {
  constexpr cudaDataType type = kType<T>;
  for (const cusparseFormat_t format : {kCsr, kCsc, kCoo})
    testDense(type, {format}, true), testDense(type, {format, 1, true}, false);
  if (kIsCocl) testDense(type, {kBlockedEll}, true);
  testTransposition(shuffledInRows(randomSparse(23, 31, 3, type)), type, {kCsr, 1});
  testTransposition(randomSparse(3000, 5000, 4, type), type, {});
  for (const int base : {0, 1}) {
    const Storage storage{kCsr, base, false, 0, base == 1};
    testBlocks<T>(storage), testFilters<T>(storage), testSum<T>(base);
  }
  const Sparse a = randomSparse(40, 30, 3, type), b = randomSparse(30, 50, 3, type);
  testProduct(a, b, type, {}, CUSPARSE_SPGEMM_DEFAULT);
  testProduct(a, b, type, {kCsr, 1}, CUSPARSE_SPGEMM_ALG2);
  testProduct(a, b, type, {}, CUSPARSE_SPGEMM_ALG3);
  testProduct({40, 30, {}}, b, type, {}, CUSPARSE_SPGEMM_DEFAULT);
  if (kIsCocl) testProduct(shuffledInRows(a), shuffledInRows(b), type, {kCsr, 0, true}, CUSPARSE_SPGEMM_DEFAULT);
  testReuse(a, b, type);
}

void testBadArguments() {
  testing("bad arguments");
  const Sparse a = randomSparse(6, 5, 2, CUDA_R_32F);
  const DeviceSparse m(a, CUDA_R_32F);
  const Dense dense(5, 6, CUDA_R_32F);
  const Array work = buffer(1 << 16);
  int count = 0;
  REFUSED(cusparseSparseToDense(handle, m.generic, dense.matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, work),
          INVALID_VALUE);
  REFUSED(cusparseXcoo2csr(handle, m.indices, -1, 6, work, CUSPARSE_INDEX_BASE_ZERO), INVALID_VALUE);
  REFUSED(cusparseXcsr2bsrNnz(handle, CUSPARSE_DIRECTION_ROW, 6, 5, m.legacy, m.offsets, m.indices, 0, m.legacy, work,
                              &count),
          INVALID_VALUE);
  RUN(cusparseSetMatType(m.legacy, CUSPARSE_MATRIX_TYPE_SYMMETRIC));
  REFUSED(cusparseSnnz(handle, CUSPARSE_DIRECTION_ROW, 5, 6, m.legacy, dense.device, 5, work, &count),
          MATRIX_TYPE_NOT_SUPPORTED);
}

int main(int argc, char** argv) {
  const bool all = start(argc, argv);
  testType<cuComplex>();
  testSorts(randomSparse(23, 31, 3, CUDA_R_32F), 1);
  testSorts(randomSparse(2000, 9000, 4, CUDA_R_32F), 0);
  testBadArguments();
  if (all) {
    testType<float>(), testType<double>(), testType<cuDoubleComplex>();
    for (const cudaDataType type : {CUDA_R_16F, CUDA_R_16BF}) {
      testDense(type, {}, true);
      testProduct(randomSparse(40, 30, 3, type), randomSparse(30, 50, 3, type), type, {}, CUSPARSE_SPGEMM_DEFAULT);
    }
    // Its positions need more than 32 bits.
    testSorts(randomSparse(70000, 70000, 2, CUDA_R_32F), 0);
    // It has more multiplications than cocl takes at once.
    if (kIsCocl)
      testProduct(randomSparse(4000, 400, 60, CUDA_R_32F), randomSparse(400, 300, 250, CUDA_R_32F), CUDA_R_32F, {},
                  CUSPARSE_SPGEMM_ALG2);
  }
  RUN(cusparseDestroy(handle));
  return finish();
}
