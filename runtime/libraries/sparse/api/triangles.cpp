// The triangular solves and the incomplete factorisations.
#include "runtime/libraries/blas/kernels.h"
#include "runtime/libraries/blas/scratch_matrix.h"
#include "runtime/libraries/sparse/api/descriptors.h"
#include "runtime/libraries/sparse/arrays.h"
#include "runtime/libraries/sparse/solvers.h"

namespace cocl::sparse {

// The first row whose pivot was missing in the analysis, or zero in the last computation.
class FirstZeroPivot {
 public:
  void prepare(cudaStream_t stream, const SparseMatrix& a, int firstMissing) {
    rows_ = a.rows, blockSize_ = a.blockHeight, base_ = a.indices.base, firstMissing_ = firstMissing;
    row_ = Kept(sizeof(int));
    reset(stream);
  }

  int* reset(cudaStream_t stream) const {
    copyIndices(stream, {}, 1, indicesOf(row_.as<int>()), 1, firstMissing_);
    return row_.as<int>();
  }

  // As the matrix counts its rows or block rows, or -1.
  [[nodiscard]] int position(cudaStream_t stream) const {
    require(row_.data() != nullptr);
    const int64_t row = readIndex(stream, indicesOf(row_.as<int>()), 0);
    return row < rows_ ? static_cast<int>(row / blockSize_ + base_) : -1;
  }

 private:
  Kept row_;
  int64_t rows_ = 0;
  int64_t blockSize_ = 1;
  int base_ = 0;
  int firstMissing_ = 0;
};

struct SolveState {
  std::optional<Triangle> triangle;
};

struct BlockSolveState {
  // Programs analyse a matrix and its transpose with one object.
  std::optional<Triangle> triangles[CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE + 1];
  FirstZeroPivot pivot;
};

struct FactorState {
  std::optional<Schedule> schedule;
  std::optional<Boost> boost;
  FirstZeroPivot pivot;
};

}  // namespace cocl::sparse

struct cusparseSpSVDescr : cocl::sparse::SolveState {};
struct cusparseSpSMDescr : cocl::sparse::SolveState {};
struct bsrsv2Info : cocl::sparse::BlockSolveState {};
struct bsrsm2Info : cocl::sparse::BlockSolveState {};
struct csrilu02Info : cocl::sparse::FactorState {};
struct bsrilu02Info : cocl::sparse::FactorState {};
struct csric02Info : cocl::sparse::FactorState {};
struct bsric02Info : cocl::sparse::FactorState {};

namespace cocl::sparse {
namespace {

void requireFit(const Schedule& schedule, const SparseMatrix& a) {
  require(schedule.rows == a.rows && schedule.matrixPlaces == a.places());
}

// Either kind of descriptor says which triangle of the stored matrix counts.
const Triangle& analyse(cudaStream_t stream, cusparseOperation_t operation, const SparseMatrix& a,
                        const auto& descriptor, std::optional<Triangle>& triangle) {
  a.requirePattern();
  const bool upper = (descriptor.fill == CUSPARSE_FILL_MODE_UPPER) == (operation == CUSPARSE_OPERATION_NON_TRANSPOSE);
  return triangle.emplace(stream, apply(operation, a), upper, descriptor.diagonal == CUSPARSE_DIAG_TYPE_UNIT);
}

void solve(const Handle& handle, const std::optional<Triangle>& triangle, Typed alpha, const Matrix& b,
           const Matrix& x) {
  require(triangle.has_value() && b.rows == triangle->schedule().rows && x.rows == b.rows && x.columns == b.columns);
  require(b.type == triangle->type() && x.type == b.type && alpha.type == b.type);
  requireData(b), requireData(x);
  triangle->solve(handle.stream, scalarOf(handle, alpha), b, x);
}

void requireSolvable(cusparseOperation_t operation, const cusparseSpMatDescr* a, cudaDataType compute, int algorithm,
                     const SolveState* state) {
  const SparseMatrix view = apply(operation, at(a).matrix);
  require(view.rows == view.columns && algorithm == 0 && state != nullptr);
  if (view.type != compute || blas::arithmeticOf(compute) != compute) unsupported("this combination of types");
}

// These take null for the dense operands, and so do NVIDIA's.
void spsvBufferSize(const Handle& /*handle*/, cusparseOperation_t opA, const void* /*alpha*/,
                    const cusparseSpMatDescr* a, const void* /*x*/, const void* /*y*/, cudaDataType compute,
                    int algorithm, const SolveState* state, size_t* bytes) {
  requireSolvable(opA, a, compute, algorithm, state);
  at(bytes) = kBufferBytes;
}

void spsvAnalysis(const Handle& handle, cusparseOperation_t opA, const void* /*alpha*/, const cusparseSpMatDescr* a,
                  const void* /*x*/, const void* /*y*/, cudaDataType compute, int algorithm, SolveState* state,
                  void* /*buffer*/) {
  requireSolvable(opA, a, compute, algorithm, state);
  a->matrix.requireArrays();
  analyse(handle.stream, opA, a->matrix, *a, state->triangle).setValues(handle.stream, a->matrix.values);
}

void spsmBufferSize(const Handle& handle, cusparseOperation_t opA, cusparseOperation_t /*opB*/, auto... rest) {
  spsvBufferSize(handle, opA, rest...);
}

void spsmAnalysis(const Handle& handle, cusparseOperation_t opA, cusparseOperation_t /*opB*/, auto... rest) {
  spsvAnalysis(handle, opA, rest...);
}

void spsmSolve(const Handle& handle, cusparseOperation_t opA, cusparseOperation_t opB, const void* alpha,
               const cusparseSpMatDescr* a, const auto* b, const auto* c, cudaDataType compute, int algorithm,
               const SolveState* state) {
  requireSolvable(opA, a, compute, algorithm, state);
  const Matrix right = apply(opB, at(b).matrix), out = at(c).matrix;
  if (right.batches > 1 || out.batches > 1) unsupported("SpSM with batches");
  // A thread reads the element that it will write, unless one array is seen in two layouts.
  if (right.data != out.data || (right.rowStep == out.rowStep && right.columnStep == out.columnStep)) {
    return solve(handle, state->triangle, {alpha, compute}, right, out);
  }
  const blas::ScratchMatrix copy(handle.stream, right, right.type);
  blas::assign(handle.stream, right, copy.view);
  solve(handle, state->triangle, {alpha, compute}, copy.view, out);
}

void spsvSolve(const Handle& handle, cusparseOperation_t opA, auto... rest) {
  spsmSolve(handle, opA, CUSPARSE_OPERATION_NON_TRANSPOSE, rest...);
}

void spsvUpdate(const Handle& handle, const SolveState* state, const void* values, int part) {
  require(at(state).triangle.has_value());
  requireBetween<int>(CUSPARSE_SPSV_UPDATE_GENERAL, part, CUSPARSE_SPSV_UPDATE_DIAGONAL);
  if (part == CUSPARSE_SPSV_UPDATE_GENERAL) return state->triangle->setValues(handle.stream, values);
  state->triangle->setDiagonal(handle.stream, values);
}
constexpr auto spsmUpdate = spsvUpdate;

// These routines read only a triangle, so it does not matter what the descriptor calls the matrix.
SparseMatrix squareOf(cusparseDirection_t direction, int mb, int nnzb, const cusparseMatDescr* descriptor, Typed values,
                      const int* offsets, const int* indices, int blockSize) {
  SparseMatrix a = bsrOf(csrOf(mb, mb, nnzb, {values, offsets, indices, baseOf(at(descriptor).base)}), blockSize,
                         blockSize, direction);
  if (blockSize == 1) a.format = Format::Csr;
  a.requirePattern();
  return a;
}

void bsrsv2Analysis(const Handle& handle, cusparseDirection_t direction, cusparseOperation_t opA, int mb, int nnzb,
                    const cusparseMatDescr* descriptor, Typed values, const int* offsets, const int* indices,
                    int blockSize, BlockSolveState* info, cusparseSolvePolicy_t /*policy*/, void* /*buffer*/) {
  const SparseMatrix a = squareOf(direction, mb, nnzb, descriptor, values, offsets, indices, blockSize);
  requireBetween(CUSPARSE_OPERATION_NON_TRANSPOSE, opA, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  const Triangle& triangle = analyse(handle.stream, opA, a, *descriptor, at(info).triangles[opA]);
  const Schedule& schedule = triangle.schedule();
  info->pivot.prepare(handle.stream, a, triangle.hasUnitDiagonal() ? schedule.rows : schedule.firstWithoutDiagonal);
}

void bsrsm2Analysis(const Handle& handle, cusparseDirection_t direction, cusparseOperation_t opA,
                    cusparseOperation_t /*opB*/, int mb, int /*n*/, auto... rest) {
  bsrsv2Analysis(handle, direction, opA, mb, rest...);
}

void bsrsm2Solve(const Handle& handle, cusparseDirection_t direction, cusparseOperation_t opA, cusparseOperation_t opB,
                 int mb, int n, int nnzb, Typed alpha, const cusparseMatDescr* descriptor, Typed values,
                 const int* offsets, const int* indices, int blockSize, const BlockSolveState* info, Typed b,
                 int64_t ldb, Typed x, int64_t ldx, cusparseSolvePolicy_t /*policy*/, void* /*buffer*/) {
  const SparseMatrix a = squareOf(direction, mb, nnzb, descriptor, values, offsets, indices, blockSize);
  requireBetween(CUSPARSE_OPERATION_NON_TRANSPOSE, opA, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  if (opB == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE) unsupported("bsrsm2 with conjugated right sides");
  const auto dense = [&](Typed data, int64_t ld) {
    return apply(opB, opB == CUSPARSE_OPERATION_NON_TRANSPOSE ? blas::matrixOf(data, a.rows, n, ld)
                                                              : blas::matrixOf(data, n, a.rows, ld));
  };
  const Matrix right = dense(b, ldb), out = dense(x, ldx);
  const std::optional<Triangle>& triangle = at(info).triangles[opA];
  require(triangle.has_value() && triangle->type() == a.type);
  requireFit(triangle->schedule(), a);
  // Programs analyse the pattern first, and factorise it afterwards.
  triangle->setValues(handle.stream, a.values, info->pivot.reset(handle.stream));
  solve(handle, triangle, alpha, right, out);
}

void bsrsv2Solve(const Handle& handle, cusparseDirection_t direction, cusparseOperation_t opA, int mb, int nnzb,
                 Typed alpha, const cusparseMatDescr* descriptor, Typed values, const int* offsets, const int* indices,
                 int blockSize, const BlockSolveState* info, Typed b, Typed x, cusparseSolvePolicy_t policy,
                 void* buffer) {
  const int64_t ld = std::max<int64_t>(int64_t{mb} * blockSize, 1);
  bsrsm2Solve(handle, direction, opA, CUSPARSE_OPERATION_NON_TRANSPOSE, mb, 1, nnzb, alpha, descriptor, values, offsets,
              indices, blockSize, info, b, ld, x, ld, policy, buffer);
}

// Within its blocks, a factorisation of BSR is that of the same entries in CSR.
enum class Step : uint8_t { AnalyseLu, AnalyseCholesky, Lu, Cholesky };

template <Step kStep>
void factorBsr(const Handle& handle, cusparseDirection_t direction, int mb, int nnzb,
               const cusparseMatDescr* descriptor, Typed values, const int* offsets, const int* indices, int blockSize,
               FactorState* info, cusparseSolvePolicy_t /*policy*/, void* /*buffer*/) {
  const SparseMatrix a = squareOf(direction, mb, nnzb, descriptor, values, offsets, indices, blockSize);
  std::optional<Schedule>& schedule = at(info).schedule;
  if (kStep == Step::AnalyseLu || kStep == Step::AnalyseCholesky) {
    schedule.emplace(handle.stream, a, kStep == Step::AnalyseLu ? Part::Whole : Part::Lower);
    return info->pivot.prepare(handle.stream, a, schedule->firstWithoutDiagonal);
  }
  require(schedule.has_value());
  requireFit(*schedule, a), a.requireArrays();
  int* const firstZero = info->pivot.reset(handle.stream);
  if (kStep == Step::Lu) return factorIncompleteLu(handle.stream, *schedule, a.valueVector(), info->boost, firstZero);
  factorIncompleteCholesky(handle.stream, *schedule, a.valueVector(), firstZero);
}

template <Step kStep>
void factorCsr(const Handle& handle, int m, int nnz, const cusparseMatDescr* descriptor, Typed values,
               const int* offsets, const int* indices, FactorState* info, cusparseSolvePolicy_t policy, void* buffer) {
  factorBsr<kStep>(handle, CUSPARSE_DIRECTION_ROW, m, nnz, descriptor, values, offsets, indices, 1, info, policy,
                   buffer);
}

constexpr auto csrilu02Analysis = factorCsr<Step::AnalyseLu>, csrilu02 = factorCsr<Step::Lu>;
constexpr auto csric02Analysis = factorCsr<Step::AnalyseCholesky>, csric02 = factorCsr<Step::Cholesky>;
constexpr auto bsrilu02Analysis = factorBsr<Step::AnalyseLu>, bsrilu02 = factorBsr<Step::Lu>;
constexpr auto bsric02Analysis = factorBsr<Step::AnalyseCholesky>, bsric02 = factorBsr<Step::Cholesky>;

// The tolerance is a double for every type, so the host reads it.
template <class T>
void numericBoost(const Handle& handle, FactorState* info, int enable, const double* tolerance, const T* value) {
  at(info).boost.reset();
  if (enable == 0) return;
  require(tolerance != nullptr && value != nullptr);
  const T replacement = download<T>(handle.stream, value, 1)[0];
  info->boost = {download<double>(handle.stream, tolerance, 1)[0], blas::scalarOf(false, &replacement)};
}

void zeroPivot(const Handle& handle, const auto* info, int* position) {
  require(position != nullptr);
  const int found = at(info).pivot.position(handle.stream);
  copyBytes(handle.stream, &found, sizeof found, position);
  check(cudaStreamSynchronize(handle.stream));
  require(found < 0, CUSPARSE_STATUS_ZERO_PIVOT);
}

}  // namespace
}  // namespace cocl::sparse

__SPARSE_TRIANGLES(SPARSE_DEFINE)
__SPARSE_SOLVER_OBJECTS(SPARSE_DEFINE_OBJECT)
