// cuSPARSE's triangular solves, incomplete factorisations and banded systems. The argument `all` adds the other types.
// flags: -std=c++17 -lcusparse
// layer: small-gpu
#include "cusparse_check.h"

double toleranceFor(cudaDataType type) { return type == CUDA_R_32F || type == CUDA_C_32F ? 1e-4 : 1e-12; }

// Hermitian, and with a diagonal that makes it positive definite. Most rows have few entries, so levels are wide.
Sparse dominant(int size, cudaDataType type) {
  std::vector<Entry> entries;
  std::vector<double> weights(size, 4);
  for (const Entry& entry : randomSparse(size, size, 2, type).entries) {
    if (entry.row == entry.column) continue;
    entries.push_back({entry.row, entry.column, entry.value / 8.0});
    entries.push_back({entry.column, entry.row, std::conj(entry.value) / 8.0});
    weights[entry.row] += 0.5, weights[entry.column] += 0.5;
  }
  for (int row = 0; row < size; ++row) entries.push_back({row, row, weights[row]});
  return summed(size, size, entries);
}

struct Half {
  bool upper;
  bool unit;

  cusparseFillMode_t fill() const { return upper ? CUSPARSE_FILL_MODE_UPPER : CUSPARSE_FILL_MODE_LOWER; }
  cusparseDiagType_t diagonal() const { return unit ? CUSPARSE_DIAG_TYPE_UNIT : CUSPARSE_DIAG_TYPE_NON_UNIT; }

  Sparse of(const Sparse& a) const {
    Sparse part{a.rows, a.columns, {}};
    for (const Entry& entry : a.entries) {
      if (entry.row == entry.column) part.entries.push_back({entry.row, entry.row, unit ? 1 : entry.value});
      if (upper ? entry.row < entry.column : entry.row > entry.column) part.entries.push_back(entry);
    }
    return part;
  }

  void mark(const DeviceSparse& matrix) const {
    cusparseFillMode_t mode = fill();
    cusparseDiagType_t kind = diagonal();
    RUN(cusparseSpMatSetAttribute(matrix.generic, CUSPARSE_SPMAT_FILL_MODE, &mode, sizeof mode));
    RUN(cusparseSpMatSetAttribute(matrix.generic, CUSPARSE_SPMAT_DIAG_TYPE, &kind, sizeof kind));
    RUN(cusparseSetMatFillMode(matrix.legacy, mode));
    RUN(cusparseSetMatDiagType(matrix.legacy, kind));
  }
};

// Makes op(b) the right side for which `x`, as the host has it, solves a x = alpha op(b), and spoils `x` on the device.
void poseProblem(const Sparse& a, Number alpha, cusparseOperation_t opB, Dense& b, Dense& x, cudaDataType type) {
  Dense product(x.rows, x.columns, type);
  multiplyOnHost(1.0 / alpha, a, kPlain, x, 0, product);
  for (int i = 0; i < b.rows * b.columns; ++i)
    b.at(i % b.rows, i / b.rows) = product.after(opB, i % b.rows, i / b.rows);
  b.upload(type);
  const Numbers solution = x.host;
  for (int i = 0; i < x.rows * x.columns; ++i) x.at(i % x.rows, i / x.rows) = 0;
  x.upload(type);
  x.host = solution;
}

void testSpsv(Sparse a, cudaDataType type, Storage storage, Half half, cusparseOperation_t op) {
  testing("SpSV", a.rows, type, storage, "half", half.upper, half.unit, "op", op);
  const DeviceSparse matrix(a, type, storage);
  half.mark(matrix);
  Dense b(a.rows, 1, type), x(a.rows, 1, type);
  const Factor alpha(type, {2, 1}, storage.base == 1);
  cusparseSpSVDescr_t state = nullptr;
  RUN(cusparseSpSV_createDescr(&state));
  const auto step = [&](auto function, auto... rest) {
    RUN(function(handle, op, alpha, matrix.generic, b.vector, x.vector, type, CUSPARSE_SPSV_ALG_DEFAULT, state,
                 rest...));
  };
  size_t bytes = 0;
  step(cusparseSpSV_bufferSize, &bytes);
  const Array work = buffer(bytes);
  step(cusparseSpSV_analysis, work.data());
  poseProblem(half.of(a).after(op), alpha.value, kPlain, b, x, type);
  inGraph([&] { step(cusparseSpSV_solve); });
  EXPECT(x.matches(toleranceFor(type)));

  Numbers diagonal;
  for (const cusparseSpSVUpdate_t part : {CUSPARSE_SPSV_UPDATE_GENERAL, CUSPARSE_SPSV_UPDATE_DIAGONAL}) {
    if (half.unit || (!kIsCocl && (storage.format != kCsr || op != kPlain))) break;
    const bool general = part == CUSPARSE_SPSV_UPDATE_GENERAL;
    for (Entry& entry : a.entries) {
      if (general || entry.row == entry.column) entry.value *= isComplex(type) ? Number(0, 2) : 2;
      if (!general && entry.row == entry.column) diagonal.push_back(entry.value);
    }
    const Array values(type, general ? storage.layoutOf(a).values : diagonal);
    if (general)
      OK(cudaMemcpy(matrix.values, values, storage.layoutOf(a).values.size() * bytesOf(type),
                    cudaMemcpyDeviceToDevice));
    RUN(cusparseSpSV_updateMatrix(handle, state, general ? matrix.values : values, part));
    poseProblem(half.of(a).after(op), alpha.value, kPlain, b, x, type);
    step(cusparseSpSV_solve);
    EXPECT(x.matches(toleranceFor(type)));
  }
  RUN(cusparseSpSV_destroyDescr(state));
}

void testSpsm(const Sparse& a, cudaDataType type, Storage storage, Half half, cusparseOperation_t opA,
              cusparseOperation_t opB, int columns, bool byRow) {
  testing("SpSM", type, storage, "half", half.upper, half.unit, "ops", opA, opB, byRow);
  const DeviceSparse matrix(a, type, storage);
  half.mark(matrix);
  Dense b(opB == kPlain ? a.rows : columns, opB == kPlain ? columns : a.rows, type, byRow, 1),
      x(a.rows, columns, type, byRow, 3);
  const Factor alpha(type, {2, 1});
  poseProblem(half.of(a).after(opA), alpha.value, opB, b, x, type);
  cusparseSpSMDescr_t state = nullptr;
  RUN(cusparseSpSM_createDescr(&state));
  const auto step = [&](auto function, auto... rest) {
    RUN(function(handle, opA, opB, alpha, matrix.generic, b.matrix, x.matrix, type, CUSPARSE_SPSM_ALG_DEFAULT, state,
                 rest...));
  };
  size_t bytes = 0;
  step(cusparseSpSM_bufferSize, &bytes);
  const Array work = buffer(bytes);
  step(cusparseSpSM_analysis, work.data());
  step(cusparseSpSM_solve);
  EXPECT(x.matches(toleranceFor(type)));
  RUN(cusparseSpSM_destroyDescr(state));
}

constexpr cusparseSolvePolicy_t kPolicy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;

template <class T>
void testBlockSolves(Storage s, Half half, cusparseOperation_t op) {
  constexpr cudaDataType type = kType<T>;
  testing("bsrsv2 and bsrsm2", type, s, "half", half.upper, half.unit, "op", op);
  const Sparse a = dominant(24, type);
  const DeviceSparse m(a, type, s);
  half.mark(m);
  const Factor alpha(type, {2, 1});
  Dense b(24, 1, type), x(24, 1, type);
  poseProblem(half.of(a).after(op), alpha.value, kPlain, b, x, type);
  bsrsv2Info_t info = nullptr;
  int bytes = 0, position = 0;
  RUN(cusparseCreateBsrsv2Info(&info));
  RUN(TYPED(bsrsv2_bufferSize)(handle, s.direction(), op, 8, m.stored, m.legacy, m.values, m.offsets, m.indices, 3,
                               info, &bytes));
  Array work = buffer(bytes);
  RUN(TYPED(bsrsv2_analysis)(handle, s.direction(), op, 8, m.stored, m.legacy, m.values, m.offsets, m.indices, 3, info,
                             kPolicy, work));
  const auto solve = [&](const Array& values) {
    RUN(TYPED(bsrsv2_solve)(handle, s.direction(), op, 8, m.stored, alpha, m.legacy, values, m.offsets, m.indices, 3,
                            info, b.device, x.device, kPolicy, work));
    return cusparseXbsrsv2_zeroPivot(handle, info, &position);
  };
  RUN(solve(m.values));
  EXPECT(x.matches(toleranceFor(type)) && position == -1);
  Sparse singular = a;
  for (Entry& entry : singular.entries) entry.value = entry.row == 16 && entry.column == 16 ? 0 : entry.value;
  if (!half.unit) REFUSED(solve(Array(type, s.layoutOf(singular).values)), ZERO_PIVOT);
  EXPECT(position == (half.unit ? -1 : 5 + s.base));
  RUN(cusparseDestroyBsrsv2Info(info));

  // Both dense matrices are transposed, or neither is. If they are, NVIDIA's uses the first's leading dimension for
  // both.
  const bool byRow = s.base == 1;
  const auto opX = byRow ? kTransposed : kPlain;
  Dense many(24, 4, type, byRow, 1), solutions(24, 4, type, byRow, byRow && !kIsCocl ? 1 : 2);
  poseProblem(half.of(a).after(op), alpha.value, kPlain, many, solutions, type);
  bsrsm2Info_t manyInfo = nullptr;
  RUN(cusparseCreateBsrsm2Info(&manyInfo));
  RUN(TYPED(bsrsm2_bufferSize)(handle, s.direction(), op, opX, 8, 4, m.stored, m.legacy, m.values, m.offsets, m.indices,
                               3, manyInfo, &bytes));
  work = buffer(bytes);
  RUN(TYPED(bsrsm2_analysis)(handle, s.direction(), op, opX, 8, 4, m.stored, m.legacy, m.values, m.offsets, m.indices,
                             3, manyInfo, kPolicy, work));
  RUN(TYPED(bsrsm2_solve)(handle, s.direction(), op, opX, 8, 4, m.stored, alpha, m.legacy, m.values, m.offsets,
                          m.indices, 3, manyInfo, many.device, many.ld, solutions.device, solutions.ld, kPolicy, work));
  EXPECT(solutions.matches(toleranceFor(type)));
  RUN(cusparseDestroyBsrsm2Info(manyInfo));
}

// Right-looking elimination that drops all fill. Cholesky's leaves the upper triangle alone.
Sparse factorOnHost(Sparse a, bool cholesky) {
  std::map<std::pair<int, int>, Number*> at;
  std::vector<Ints> below(a.rows), beside(a.rows);
  for (Entry& entry : a.entries) {
    at[{entry.row, entry.column}] = &entry.value;
    if (entry.row > entry.column) below[entry.column].push_back(entry.row);
    if (entry.row < entry.column) beside[entry.row].push_back(entry.column);
  }
  for (int k = 0; k < a.rows; ++k) {
    Number& pivot = *at[{k, k}];
    if (cholesky) pivot = std::sqrt(pivot.real());
    for (const int i : below[k]) *at[{i, k}] /= pivot;
    for (const int i : below[k]) {
      for (const int j : cholesky ? below[k] : beside[k]) {
        const auto target = at.find({i, j});
        if (target != at.end() && (!cholesky || j <= i))
          *target->second -= *at[{i, k}] * (cholesky ? std::conj(*at[{j, k}]) : *at[{k, j}]);
      }
    }
  }
  return a;
}

struct Factored {
  Numbers values;
  int missing = 0;  // the zero pivot after the analysis
  int zero = 0;     // and that after the factorisation
};

template <class Info>
int zeroPivotOf(cusparseStatus_t (*query)(cusparseHandle_t, Info, int*), Info info) {
  int position = 0;
  const cusparseStatus_t status = query(handle, info, &position);
  EXPECT(status == (position < 0 ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ZERO_PIVOT));
  return position;
}

// The arguments that follow `Name` are those between the handle and the info.
#define FACTOR(stem, Name, prepare, ...)                                                \
  {                                                                                     \
    stem##Info_t info = nullptr;                                                        \
    int bytes = 0;                                                                      \
    RUN(cusparseCreate##Name##Info(&info));                                             \
    prepare;                                                                            \
    RUN(TYPED(stem##_bufferSize)(handle, __VA_ARGS__, info, &bytes));                   \
    const Array work = buffer(bytes);                                                   \
    RUN(TYPED(stem##_analysis)(handle, __VA_ARGS__, info, kPolicy, work));              \
    result.missing = zeroPivotOf(cusparseX##stem##_zeroPivot, info);                    \
    if (result.missing < 0) RUN(TYPED(stem)(handle, __VA_ARGS__, info, kPolicy, work)); \
    result.zero = zeroPivotOf(cusparseX##stem##_zeroPivot, info);                       \
    RUN(cusparseDestroy##Name##Info(info));                                             \
  }

template <class T>
Factored factor(const Sparse& a, Storage s, bool cholesky, bool boosted = false) {
  const DeviceSparse m(a, kType<T>, s);
  double tolerance = 0.5;
  T boost = *Array(kType<T>, {8}).onHost<T>();
  Factored result;
  if (s.format == kCsr && cholesky)
    FACTOR(csric02, Csric02, , a.rows, m.stored, m.legacy, m.values, m.offsets, m.indices)
  if (s.format == kBsr && cholesky)
    FACTOR(bsric02, Bsric02, , s.direction(), a.rows / s.block, m.stored, m.legacy, m.values, m.offsets, m.indices,
           s.block)
  if (s.format == kCsr && !cholesky)
    FACTOR(csrilu02, Csrilu02, RUN(TYPED(csrilu02_numericBoost)(handle, info, boosted, &tolerance, &boost)), a.rows,
           m.stored, m.legacy, m.values, m.offsets, m.indices)
  if (s.format == kBsr && !cholesky)
    FACTOR(bsrilu02, Bsrilu02, RUN(TYPED(bsrilu02_numericBoost)(handle, info, boosted, &tolerance, &boost)),
           s.direction(), a.rows / s.block, m.stored, m.legacy, m.values, m.offsets, m.indices, s.block)
  result.values = m.values.read();
  return result;
}

template <class T>
void testFactorisation(Storage s, bool cholesky, int size) {
  constexpr cudaDataType type = kType<T>;
  testing("factorisation", type, s, "Cholesky", cholesky);
  const int block = s.format == kBsr ? s.block : 1;
  const Sparse a = filledToBlocks(dominant(size, type), block, block);
  const Factored good = factor<T>(a, s, cholesky);
  Numbers wanted = s.layoutOf(factorOnHost(a, cholesky)).values;
  // What stays above Cholesky's diagonal is not defined.
  Sparse marks = a;
  for (Entry& entry : marks.entries) entry.value = cholesky && entry.column > entry.row;
  const Numbers above = s.layoutOf(marks).values;
  for (size_t i = 0; i < wanted.size(); ++i) wanted[i] = above[i] != 0.0 ? good.values[i] : wanted[i];
  EXPECT(near(good.values, wanted, toleranceFor(type)) && good.missing == -1 && good.zero == -1);

  Sparse singular{6, 6, {{0, 0, 4}, {1, 1, 4}, {2, 2, 4}, {2, 3, 2}, {3, 2, 2}, {3, 3, 1}, {4, 4, 4}, {5, 5, 4}}};
  const Factored zero = factor<T>(singular, s, cholesky);
  EXPECT(zero.missing == -1 && zero.zero == 3 / block + s.base);
  if (!cholesky) {
    Sparse boosted = factorOnHost(singular, false);
    boosted.entries[5].value = 8;
    const Factored saved = factor<T>(singular, s, false, true);
    EXPECT(near(saved.values, s.layoutOf(boosted).values));
    EXPECT(saved.zero == -1);
  }
  singular.entries.resize(6);
  singular.entries.insert(singular.entries.end(), {{4, 0, 1}, {5, 0, 1}});
  EXPECT(factor<T>(singular, s, cholesky).missing == 4 / block + s.base);
}

enum class Band { Pivoting, NoPivot, Strided, Thomas, InterleavedLu, InterleavedQr, Five };

template <class T>
void testBand(Band kind, int size, int count) {
  constexpr cudaDataType type = kType<T>;
  testing("band", type, static_cast<int>(kind), size);
  const int half = kind == Band::Five ? 2 : 1, padding = kind <= Band::Strided ? 3 : 0;
  const bool interleaved = kind >= Band::Thomas, shared = kind <= Band::NoPivot;
  const bool pivots = kind == Band::Pivoting || kind >= Band::InterleavedLu;
  Dense x(size, count, type, interleaved, padding), b(size, count, type, interleaved, padding);
  std::vector<std::unique_ptr<Dense>> d;
  for (int i = -half; i <= half; ++i) d.push_back(std::make_unique<Dense>(size, count, type, interleaved, padding));
  for (int i = 0; i < size * count; ++i) {
    const int row = i % size, system = i / size;
    Number sum;
    for (int k = -half; k <= half; ++k) {
      Number& coefficient = d[k + half]->at(row, shared ? 0 : system);
      // With pivoting, the heavy coefficients of the first two rows are beside the diagonal, which has a zero.
      const int heavy = pivots && row < 2 ? 1 - 2 * row : 0;
      if (k == heavy) coefficient = 16;
      if (row + k < 0 || row + k >= size || (k == 0 && heavy == 1)) coefficient = 0;
      if (coefficient != 0.0) sum += coefficient * x.at(row + k, system);
    }
    b.at(row, system) = sum;
  }
  for (const auto& diagonal : d) diagonal->upload(type);
  b.upload(type);
  const Array &lower = d[half - 1]->device, &middle = d[half]->device, &upper = d[half + 1]->device;
  size_t bytes = 0;
  const auto solve = [&](auto query, auto solver, const auto&... arguments) {
    RUN(query(handle, arguments..., &bytes));
    const Array work = buffer(bytes);
    inGraph([&] { RUN(solver(handle, arguments..., work)); });
  };
#define SOLVE(name, ...) solve(TYPED(name##_bufferSizeExt), TYPED(name), __VA_ARGS__)
  if (kind == Band::Pivoting) {
    SOLVE(gtsv2, size, count, lower, middle, upper, b.device, b.ld);
  } else if (kind == Band::NoPivot) {
    SOLVE(gtsv2_nopivot, size, count, lower, middle, upper, b.device, b.ld);
  } else if (kind == Band::Strided) {
    SOLVE(gtsv2StridedBatch, size, lower, middle, upper, b.device, count, b.ld);
  } else if (kind == Band::Five) {
    SOLVE(gpsvInterleavedBatch, 0, size, d[0]->device, lower, middle, upper, d[4]->device, b.device, count);
  } else {
    SOLVE(gtsvInterleavedBatch, static_cast<int>(kind) - static_cast<int>(Band::Thomas), size, lower, middle, upper,
          b.device, count);
  }
  for (int i = 0; i < size * count; ++i) b.at(i % size, i / size) = x.at(i % size, i / size);
  EXPECT(b.matches(toleranceFor(type)));
}

template <class T>
void testType() {
  constexpr cudaDataType type = kType<T>;
  const Sparse small = dominant(20, type), large = dominant(2000, type);
  for (const cusparseOperation_t op : operationsFor(type)) {
    for (const bool upper : {false, true}) {
      testSpsv(large, type, {}, {upper, false}, op);
      testSpsv(shuffledInRows(small), type, {kCsr, 1, true}, {upper, true}, op);
      testSpsv(small, type, {kCoo, 1}, {upper, false}, op);
      testSpsm(small, type, {upper ? kCsr : kCoo}, {upper, !upper}, op, upper ? kPlain : kTransposed, 37, upper);
      testBlockSolves<T>({kBsr, upper, false, 3, upper}, {upper, op == kTransposed}, op);
    }
    if (kIsCocl) testSpsv(small, type, {kCsc}, {true, false}, op), testSpsm(small, type, {kBsr}, {}, op, op, 3, false);
  }
  testSpsv(small, type, {kSlicedEll, 0, false, 4}, {}, kPlain);
  testSpsm(large, type, {}, {}, kPlain, kPlain, 3, false);
  for (const bool cholesky : {false, true}) {
    testFactorisation<T>({kCsr, 0}, cholesky, 1200);
    testFactorisation<T>({kCsr, 1}, cholesky, 20);
    testFactorisation<T>({kBsr, 0, false, 2, false}, cholesky, 20);
    testFactorisation<T>({kBsr, 1, false, 2, true}, cholesky, 20);
  }
  for (int kind = 0; kind <= static_cast<int>(Band::Five); ++kind) {
    testBand<T>(static_cast<Band>(kind), 5, 300), testBand<T>(static_cast<Band>(kind), 131, 3);
  }
}

void testBadArguments() {
  testing("bad arguments");
  constexpr cudaDataType type = CUDA_C_32F;
  const Sparse a = dominant(20, type);
  const Dense x(20, 1, type);
  const Factor one(type, 1);
  const Array work = buffer(1 << 16);
  REFUSED(cusparseCgtsv2(handle, 20, 1, x.device, x.device, x.device, x.device, 19, work), INVALID_VALUE);
  if (!kIsCocl) return;
  Layout layout = csrLayout(a);
  layout.indices[7] = 20;
  const DeviceSparse damaged(a, type, {}, layout);
  cusparseSpSVDescr_t state = nullptr;
  RUN(cusparseSpSV_createDescr(&state));
  REFUSED(cusparseSpSV_analysis(handle, kPlain, one, damaged.generic, x.vector, x.vector, type,
                                CUSPARSE_SPSV_ALG_DEFAULT, state, work),
          INVALID_VALUE);
  REFUSED(cusparseSpSV_solve(handle, kPlain, one, damaged.generic, x.vector, x.vector, type, CUSPARSE_SPSV_ALG_DEFAULT,
                             state),
          INVALID_VALUE);
  RUN(cusparseSpSV_destroyDescr(state));
}

int main(int argc, char** argv) {
  const bool all = start(argc, argv);
  testType<cuComplex>();
  testBadArguments();
  if (all) testType<float>(), testType<double>(), testType<cuDoubleComplex>();
  RUN(cusparseDestroy(handle));
  return finish();
}
