// cuSPARSE's products with dense operands, and its sparse vectors. The argument `all` adds the other types.
// flags: -std=c++17 -lcusparse
// layer: small-gpu
#include "cusparse_check.h"

struct Types {
  Types(cudaDataType all) : Types(all, all, all, all) {}
  Types(cudaDataType sparse, cudaDataType dense, cudaDataType result, cudaDataType scalars)
      : a(sparse), b(dense), c(result), compute(scalars) {}
  friend std::ostream& operator<<(std::ostream& text, const Types& t) {
    return text << "types " << t.a << ' ' << t.b << ' ' << t.c;
  }
  cudaDataType a, b, c, compute;
};

enum class Way { Plain, ScalarsOnDevice, Captured, Deterministic, Overwriting };

void testSpmv(const Sparse& a, Types types, Storage storage, cusparseOperation_t op, Way way = Way::Plain) {
  testing("SpMV", a.rows, types, storage, "op", op, "way", static_cast<int>(way));
  const Sparse applied = a.after(op);
  const DeviceSparse matrix(a, types.a, storage);
  Dense x(applied.columns, 1, types.b), y(applied.rows, 1, types.c);
  if (way == Way::Overwriting) std::fill(y.host.begin(), y.host.end(), NAN), y.upload(types.c);
  const bool onDevice = way == Way::ScalarsOnDevice;
  const Factor alpha(types.compute, {2, 1}, onDevice),
      beta(types.compute, way == Way::Overwriting ? 0 : Number(-1, 2), onDevice);
  const auto algorithm = way != Way::Deterministic ? CUSPARSE_SPMV_ALG_DEFAULT
                         : storage.format == kCoo  ? CUSPARSE_SPMV_COO_ALG2
                                                   : CUSPARSE_SPMV_CSR_ALG2;
  size_t bytes = 0;
  RUN(cusparseSpMV_bufferSize(handle, op, alpha, matrix.generic, x.vector, beta, y.vector, types.compute, algorithm,
                              &bytes));
  const Array work = buffer(bytes);
  const auto run = [&] {
    RUN(cusparseSpMV(handle, op, alpha, matrix.generic, x.vector, beta, y.vector, types.compute, algorithm, work));
  };
  way == Way::Captured ? inGraph(run) : run();
  multiplyOnHost(alpha.value, applied, kPlain, x, beta.value, y);
  EXPECT(y.matches());
}

struct Shape {
  int columns;
  bool byRow;
  int padding;
};

void testSpmm(const Sparse& a, Types types, Storage storage, cusparseOperation_t opA, cusparseOperation_t opB,
              Shape shape, Way way = Way::Plain) {
  testing("SpMM", a.rows, types, storage, "ops", opA, opB, "shape", shape.columns, shape.byRow, "way",
          static_cast<int>(way));
  const Sparse applied = a.after(opA);
  const DeviceSparse matrix(a, types.a, storage);
  Dense b(opB == kPlain ? applied.columns : shape.columns, opB == kPlain ? shape.columns : applied.columns, types.b,
          shape.byRow, shape.padding);
  Dense c(applied.rows, shape.columns, types.c, shape.byRow, shape.padding);
  if (way == Way::Overwriting) std::fill(c.host.begin(), c.host.end(), NAN), c.upload(types.c);
  const bool onDevice = way == Way::ScalarsOnDevice;
  const Factor alpha(types.compute, {2, 1}, onDevice),
      beta(types.compute, way == Way::Overwriting ? 0 : Number(-1, 2), onDevice);
  size_t bytes = 0;
  RUN(cusparseSpMM_bufferSize(handle, opA, opB, alpha, matrix.generic, b.matrix, beta, c.matrix, types.compute,
                              CUSPARSE_SPMM_ALG_DEFAULT, &bytes));
  const Array work = buffer(bytes);
  const auto run = [&] {
    RUN(cusparseSpMM(handle, opA, opB, alpha, matrix.generic, b.matrix, beta, c.matrix, types.compute,
                     CUSPARSE_SPMM_ALG_DEFAULT, work));
  };
  way == Way::Captured ? inGraph(run) : run();
  multiplyOnHost(alpha.value, applied, opB, b, beta.value, c);
  EXPECT(c.matches());
}

// Two matrices with the same offsets, the second with other values and its columns in reverse.
void testBatches(cudaDataType type, cusparseFormat_t format) {
  testing("batches", type, format);
  const Storage storage{format};
  Sparse a[2] = {randomSparse(12, 9, 2, type)};
  a[1] = a[0];
  for (Entry& entry : a[1].entries) entry.column = 8 - entry.column, entry.value *= 2;
  a[1].sort();
  Layout both = storage.layoutOf(a[0]);
  const Layout second = storage.layoutOf(a[1]);
  both.offsets.insert(both.offsets.end(), second.offsets.begin(), second.offsets.end());
  both.indices.insert(both.indices.end(), second.indices.begin(), second.indices.end());
  both.values.insert(both.values.end(), second.values.begin(), second.values.end());
  const DeviceSparse matrix(a[0], type, storage, both);
  const int nnz = a[0].nnz();
  RUN(format == kCoo ? cusparseCooSetStridedBatch(matrix.generic, 2, nnz)
                     : cusparseCsrSetStridedBatch(matrix.generic, 2, 0, nnz));
  Dense b(9, 5, type, false, 0, 2), c(12, 5, type, false, 0, 2);
  const Factor one(type, 1);
  const Array work = buffer(1 << 16);
  RUN(cusparseSpMM(handle, kPlain, kPlain, one, matrix.generic, b.matrix, one, c.matrix, type,
                   CUSPARSE_SPMM_ALG_DEFAULT, work));
  for (int batch = 0; batch < 2; ++batch) multiplyOnHost(1, a[batch], kPlain, b, 1, c, batch);
  EXPECT(c.matches());
  if (format != kCsr) return;

  RUN(cusparseSDDMM(handle, kPlain, kTransposed, one, c.matrix, b.matrix, one, matrix.generic, type,
                    CUSPARSE_SDDMM_ALG_DEFAULT, work));
  for (int i = 0; i < 2 * nnz; ++i) {
    const Entry& entry = a[i / nnz].entries[i % nnz];
    for (int k = 0; k < 5; ++k) both.values[i] += c.at(entry.row, k, i / nnz) * b.at(entry.column, k, i / nnz);
  }
  EXPECT(matrix.values.holds(both.values));
}

void testSddmm(Types types, Storage storage, cusparseOperation_t opA, cusparseOperation_t opB, bool byRow) {
  testing("SDDMM", types, storage, "ops", opA, opB, byRow);
  constexpr int kRows = 14, kColumns = 10, kDepth = 6;
  Sparse c = randomSparse(kRows, kColumns, 2, types.c);
  if (storage.format == kBsr) c = filledToBlocks(c, storage.block, storage.block);
  const DeviceSparse matrix(c, types.c, storage);
  Dense a(opA == kPlain ? kRows : kDepth, opA == kPlain ? kDepth : kRows, types.a, byRow, 1);
  Dense b(opB == kPlain ? kDepth : kColumns, opB == kPlain ? kColumns : kDepth, types.b, byRow, 3);
  const Factor alpha(types.compute, {2, 1}, byRow), beta(types.compute, {-1, 2}, byRow);
  size_t bytes = 0;
  RUN(cusparseSDDMM_bufferSize(handle, opA, opB, alpha, a.matrix, b.matrix, beta, matrix.generic, types.compute,
                               CUSPARSE_SDDMM_ALG_DEFAULT, &bytes));
  const Array work = buffer(bytes);
  RUN(cusparseSDDMM_preprocess(handle, opA, opB, alpha, a.matrix, b.matrix, beta, matrix.generic, types.compute,
                               CUSPARSE_SDDMM_ALG_DEFAULT, work));
  RUN(cusparseSDDMM(handle, opA, opB, alpha, a.matrix, b.matrix, beta, matrix.generic, types.compute,
                    CUSPARSE_SDDMM_ALG_DEFAULT, work));
  for (Entry& entry : c.entries) {
    entry.value *= beta.value;
    for (int k = 0; k < kDepth; ++k)
      entry.value += alpha.value * a.after(opA, entry.row, k) * b.after(opB, k, entry.column);
  }
  EXPECT(matrix.holds(storage.layoutOf(c)));
}

void testVectors(cudaDataType type, cudaDataType compute, Storage storage) {
  testing("vectors", type, storage);
  const Ints places = {7, 0, 3, 10};
  Numbers values = randomNumbers(4, type);
  const Array indices(places, storage.base, storage.wide), deviceValues(type, values);
  Dense y(11, 1, type);
  cusparseSpVecDescr_t x = nullptr;
  RUN(cusparseCreateSpVec(&x, 11, 4, indices, deviceValues, storage.indexType(), storage.indexBase(), type));
  const Factor alpha(compute, {2, 1}, storage.wide), beta(compute, {-1, 2}, storage.wide);

  RUN(cusparseAxpby(handle, alpha, x, beta, y.vector));
  for (Number& element : y.host) element *= beta.value;
  for (int i = 0; i < 4; ++i) y.host[places[i]] += alpha.value * values[i];
  EXPECT(y.matches());

  const Factor cosine(compute, 2, storage.wide), sine(compute, -1, storage.wide), result(compute, 77, storage.wide);
  RUN(cusparseRot(handle, cosine, sine, x, y.vector));
  for (int i = 0; i < 4; ++i)
    std::tie(values[i], y.host[places[i]]) =
        std::pair(2.0 * values[i] - y.host[places[i]], 2.0 * y.host[places[i]] + values[i]);
  EXPECT(y.matches() && deviceValues.holds(values));

  const auto op = isComplex(type) ? kAdjoint : kPlain;
  void* const out = const_cast<void*>(static_cast<const void*>(result));
  size_t bytes = 0;
  RUN(cusparseSpVV_bufferSize(handle, op, x, y.vector, out, compute, &bytes));
  const Array work = buffer(bytes);
  const auto run = [&] { RUN(cusparseSpVV(handle, op, x, y.vector, out, compute, work)); };
  storage.base == 0 ? inGraph(run) : run();
  Number dot;
  for (int i = 0; i < 4; ++i) dot += std::conj(values[i]) * y.host[places[i]];
  if (!result.onDevice) OK(cudaMemcpy(result.array, out, bytesOf(compute), cudaMemcpyHostToDevice));
  EXPECT(result.array.holds(Numbers{dot}));

  Dense other(11, 1, type);
  RUN(cusparseScatter(handle, x, other.vector));
  RUN(cusparseGather(handle, y.vector, x));
  for (int i = 0; i < 4; ++i) other.host[places[i]] = values[i], values[i] = y.host[places[i]];
  EXPECT(other.matches() && deviceValues.holds(values));
  RUN(cusparseDestroySpVec(x));
}

template <class T>
void testNamedByType(Storage s) {
  constexpr cudaDataType type = kType<T>;
  testing("bsrmv, bsrmm and gemvi", type, s);
  const Sparse a = randomSparse(15, 12, 2, type);
  const DeviceSparse m(a, type, s);
  const Factor alpha(type, {2, 1}, s.base == 1), beta(type, {-1, 2}, s.base == 1);
  Dense x(12, 1, type), y(15, 1, type), b(4, 12, type, false, 1), c(15, 4, type, false, 2);
  RUN(TYPED(bsrmv)(handle, s.direction(), kPlain, 5, 4, m.stored, alpha, m.legacy, m.values, m.offsets, m.indices, 3,
                   x.device, beta, y.device));
  multiplyOnHost(alpha.value, a, kPlain, x, beta.value, y);
  EXPECT(y.matches());
  RUN(TYPED(bsrmm)(handle, s.direction(), kPlain, kTransposed, 5, 4, 4, m.stored, alpha, m.legacy, m.values, m.offsets,
                   m.indices, 3, b.device, b.ld, beta, c.device, c.ld));
  multiplyOnHost(alpha.value, a, kTransposed, b, beta.value, c);
  EXPECT(c.matches());

  // Block rows 0 and 3, the first without its last block.
  const Ints offsets = s.layoutOf(a).offsets;
  Ints ends(offsets.begin() + 1, offsets.end());
  --ends[0];
  RUN(TYPED(bsrxmv)(handle, s.direction(), kPlain, 2, 5, 4, m.stored, alpha, m.legacy, m.values, Array({0, 3}, s.base),
                    m.offsets, Array(ends, s.base), m.indices, 3, x.device, beta, y.device));
  for (const int row : {0, 1, 2, 9, 10, 11}) y.host[row] *= beta.value;
  for (const Entry& entry : a.entries) {
    if (entry.row / 3 == 3 || (entry.row < 3 && entry.column < 9))
      y.host[entry.row] += alpha.value * entry.value * x.host[entry.column];
  }
  EXPECT(y.matches());

  for (const cusparseOperation_t op : {kPlain, kTransposed}) {
    const Ints places = {1, 3};
    const Numbers values = randomNumbers(2, type);
    Dense out(op == kPlain ? 4 : 12, 1, type);
    int bytes = 0;
    RUN(TYPED(gemvi_bufferSize)(handle, op, 4, 12, 2, &bytes));
    RUN(TYPED(gemvi)(handle, op, 4, 12, alpha, b.device, b.ld, 2, Array(type, values), Array(places, s.base), beta,
                     out.device, s.indexBase(), buffer(bytes)));
    for (int row = 0; row < out.rows; ++row) {
      out.host[row] = beta.value * out.host[row] +
                      alpha.value * (b.after(op, row, 1) * values[0] + b.after(op, row, 3) * values[1]);
    }
    EXPECT(out.matches());
  }
}

template <class T>
void testType(bool all) {
  constexpr cudaDataType type = kType<T>;
  const Sparse small = randomSparse(22, 18, 3, type);
  // Its full row spans several tiles, and so does its run of empty rows.
  Sparse skewed = randomSparse(1500, 5000, 4, type);
  for (Entry& entry : skewed.entries) entry.row += entry.row > 700 ? 4000 : 0;
  skewed.rows += 4000;
  Sparse repeated = small;
  repeated.entries.insert(repeated.entries.end(), small.entries.begin(), small.entries.end());
  repeated.sort();

  for (const cusparseOperation_t op : operationsFor(type)) {
    for (const cusparseFormat_t format : {kCsr, kCsc, kCoo}) {
      testSpmv(small, type, {format, 1, all}, op, Way::ScalarsOnDevice);
      testSpmv(skewed, type, {format}, op, Way::Overwriting);
      testSpmm(small, type, {format, 1, all}, op, kPlain, {5, false, 1}, Way::ScalarsOnDevice);
      testSpmm(small, type, {format}, kPlain, op, {16, true, 0});
      if (kIsCocl || op == kPlain) testSpmv(skewed, type, {format}, op, Way::Deterministic);
    }
    if (kIsCocl || op == kPlain) testSpmv(small, type, {kSlicedEll, 0, false, 4}, op);
    if (kIsCocl)
      testSpmv(small, type, {kBsr, 1, true, 2, true}, op),
          testSpmm(small, type, {kBlockedEll}, op, kPlain, {5, true, 1});
    if (op != kAdjoint || kIsCocl)
      testSddmm(type, {kCsr, 1, true}, op, kPlain, false), testSddmm(type, {kCsr}, kPlain, op, true);
  }
  testSpmv(shuffledInRows(repeated), type, {}, kPlain, Way::Captured);
  testSpmv(small, type, {kCoo}, kTransposed, Way::Captured);
  testSpmv({6, 4, {}}, type, {}, kPlain);
  testSpmm(shuffledInRows(repeated), type, {}, kPlain, kPlain, {2, true, 1}, Way::Captured);
  testSpmm(small, type, {}, kTransposed, kPlain, {9, false, 0}, Way::Captured);
  testSpmm(skewed, type, {}, kPlain, kPlain, {16, true, 0}, Way::Overwriting);
  testSpmm(skewed, type, {}, kPlain, kPlain, {7, false, 3});
  testSpmm(small, type, {kBsr}, kPlain, kPlain, {5, false, 1});
  testSddmm(type, {kBsr}, kPlain, kPlain, true);
  for (const cusparseFormat_t format : {kCsr, kCoo}) testBatches(type, format);
  testVectors(type, type, {kCsr, 0, false});
  testVectors(type, type, {kCsr, 1, all});
  testNamedByType<T>({kBsr, 0, false, 3, false});
  testNamedByType<T>({kBsr, 1, false, 3, true});
}

void testMixed(Types types) {
  const Sparse a = randomSparse(22, 18, 3, types.a);
  for (const cusparseOperation_t op : {kPlain, kTransposed}) {
    testSpmv(a, types, {}, op);
    if (types.a == types.b) testSpmm(a, types, {}, op, kPlain, {6, op == kPlain, 1});
  }
  if (types.a == types.b && (kIsCocl || types.a == CUDA_R_16F)) testSddmm(types, {}, kPlain, kPlain, false);
}

void testDescriptors() {
  testing("descriptors");
  const Array offsets({1, 2, 3, 3}), indices({1, 2}, 0, true), values(CUDA_R_32F, {1, 2});
  cusparseConstSpMatDescr_t a = nullptr;
  RUN(cusparseCreateConstCsc(&a, 2, 3, 2, offsets, indices, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                             CUSPARSE_INDEX_BASE_ONE, CUDA_R_32F));
  int64_t rows = 0, columns = 0, nnz = 0;
  const void* arrays[3] = {};
  cusparseIndexType_t offsetType{}, indexType{};
  cusparseIndexBase_t base{};
  cudaDataType type = CUDA_R_8I;
  cusparseFormat_t format{};
  RUN(cusparseConstCscGet(a, &rows, &columns, &nnz, arrays, arrays + 1, arrays + 2, &offsetType, &indexType, &base,
                          &type));
  RUN(cusparseSpMatGetFormat(a, &format));
  EXPECT(rows == 2 && columns == 3 && nnz == 2 && base == CUSPARSE_INDEX_BASE_ONE && type == CUDA_R_32F &&
         format == kCsc);
  EXPECT(arrays[0] == offsets.data() && arrays[1] == indices.data() && arrays[2] == values.data() &&
         indexType == CUSPARSE_INDEX_32I);
  RUN(cusparseDestroySpMat(a));

  const Dense dense(3, 5, CUDA_R_32F, true, 2);
  cusparseOrder_t order{};
  RUN(cusparseConstDnMatGet(dense.matrix, &rows, &columns, &nnz, arrays, &type, &order));
  EXPECT(rows == 3 && columns == 5 && nnz == 7 && arrays[0] == dense.device.data() && order == CUSPARSE_ORDER_ROW);
}

void testBadArguments() {
  testing("bad arguments");
  constexpr cudaDataType type = CUDA_C_32F;
  const Sparse a = randomSparse(22, 18, 3, type);
  const DeviceSparse matrix(a, type);
  Dense x(18, 1, type), y(22, 1, type), half(22, 1, CUDA_R_16F);
  const Factor one(type, 1);
  const Array work = buffer(1 << 16);
  const auto spmv = [&](cusparseSpMatDescr_t left, const Dense& right, const Dense& out) {
    return cusparseSpMV(handle, kPlain, one, left, right.vector, one, out.vector, type, CUSPARSE_SPMV_ALG_DEFAULT,
                        work);
  };
  REFUSED(spmv(matrix.generic, y, y), INVALID_VALUE);
  REFUSED(spmv(nullptr, x, y), INVALID_VALUE);
  REFUSED(spmv(matrix.generic, x, half), NOT_SUPPORTED);
  REFUSED(cusparseSetStream(nullptr, stream), INVALID_VALUE);
  cusparseDnMatDescr_t dense = nullptr;
  REFUSED(cusparseCreateDnMat(&dense, 4, 3, 3, x.device, type, CUSPARSE_ORDER_COL), INVALID_VALUE);
  REFUSED(cusparseCreateDnMat(&dense, -1, 3, 3, x.device, type, CUSPARSE_ORDER_COL), INVALID_VALUE);
  if (!kIsCocl) return;

  REFUSED(cusparseLoggerSetLevel(1), NOT_SUPPORTED);
  // An entry outside the matrix is left out.
  Layout layout = csrLayout(a);
  layout.indices[3] = 1 << 30, layout.indices[9] = -5;
  Sparse rest = a;
  rest.entries[3].value = rest.entries[9].value = 0;
  RUN(spmv(DeviceSparse(a, type, {}, layout).generic, x, y));
  multiplyOnHost(1, rest, kPlain, x, 1, y);
  EXPECT(y.matches());
  // Damaged offsets give no useful result, but lead to no access outside the arrays.
  layout.offsets[4] = 1 << 30, layout.offsets[8] = -(1 << 30);
  const DeviceSparse damaged(a, type, {}, layout);
  Dense b(18, 8, type), c(22, 8, type);
  RUN(spmv(damaged.generic, x, y));
  RUN(cusparseSpMM(handle, kPlain, kPlain, one, damaged.generic, b.matrix, one, c.matrix, type,
                   CUSPARSE_SPMM_ALG_DEFAULT, work));
  EXPECT(cudaStreamSynchronize(stream) == cudaSuccess);
}

int main(int argc, char** argv) {
  const bool all = start(argc, argv);
  testDescriptors();
  testType<cuComplex>(all);
  testMixed({CUDA_R_16F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F});
  testBadArguments();
  if (all) {
    testType<float>(all), testType<double>(all), testType<cuDoubleComplex>(all);
    for (const cudaDataType narrow : {CUDA_R_16F, CUDA_R_16BF}) {
      testMixed({narrow, narrow, narrow, CUDA_R_32F});
      testVectors(narrow, CUDA_R_32F, {});
    }
    for (const cudaDataType result : {CUDA_R_32I, CUDA_R_32F}) testMixed({CUDA_R_8I, CUDA_R_8I, result, result});
    for (const cudaDataType wider : {CUDA_C_32F, CUDA_R_64F}) testMixed({CUDA_R_32F, wider, wider, wider});
    testMixed({CUDA_R_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F});
  }
  RUN(cusparseDestroy(handle));
  return finish();
}
