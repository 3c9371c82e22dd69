// Triangular solves and incomplete factorisations, in which a thread takes a row once those that it needs are done.
#include "runtime/libraries/sparse/loops.cuh"
#include "runtime/libraries/sparse/solvers.h"

namespace cocl::sparse {
namespace {

// Blocks cannot wait for each other. So either there is one level, or one block takes all rows of its `lanes` columns.
template <class Body>
__global__ BLAS_NEEDS_NO_LOCKSTEP void levelKernel(const int* order, const int* levelStarts, int firstLevel,
                                                   int endLevel, int64_t columns, int lanes, int blocksInLevel,
                                                   Body body) {
  const int64_t column = int64_t{blockIdx.x / blocksInLevel} * lanes + threadIdx.x % lanes;
  const int rowsInBlock = kThreads / lanes;
  const int first = blockIdx.x % blocksInLevel * rowsInBlock + threadIdx.x / lanes;
  for (int level = firstLevel; level < endLevel; ++level) {
    const int64_t end = column < columns ? levelStarts[level + 1] : 0;
    for (int64_t i = int64_t{levelStarts[level]} + first; i < end; i += blocksInLevel * rowsInBlock)
      body(order[i], column);
    __syncthreads();
  }
}

// Calls body(row, column) for each row after those that it depends on. The columns are independent.
template <class Body>
void forEachInOrder(cudaStream_t stream, const Schedule& schedule, int64_t columns, Body body) {
  const int rows = schedule.rows;
  if (currentDevice().isCpu) {
    // Levels scatter neighbouring rows, which costs a CPU more than its few cores gain.
    const bool upwards = schedule.part == Part::Upper;
    return forEachTask(stream, columns, [=] __device__(int64_t column) {
      for (int i = 0; i < rows; ++i) body(upwards ? rows - 1 - i : i, column);
    });
  }
  const std::vector<int>& starts = schedule.levelStarts;
  const int lanes = blas::lanesFor(columns, 32), rowsInBlock = kThreads / lanes, levels = std::ssize(starts) - 1;
  // A launch costs about as much as two rounds of one block.
  const auto isNarrow = [&](int level) { return starts[level + 1] - starts[level] <= 2 * rowsInBlock; };
  for (int level = 0, end = 0; level < levels; level = end) {
    end = level + 1;
    while (isNarrow(level) && end < levels && isNarrow(end)) ++end;
    const int blocks = end > level + 1 ? 1 : divideRoundingUp(starts[end] - starts[level], rowsInBlock);
    blas::launch(stream, levelKernel<Body>, blocks * divideRoundingUp(columns, lanes), schedule.order.as<int>(),
                 schedule.deviceLevelStarts.as<int>(), level, end, columns, lanes, blocks, body);
  }
}

// Calls visit(i, j) for each pair of entries of the two ranges that have the same column. It walks the shorter range,
// since one full row would otherwise be walked for every other row.
template <class Visit>
__device__ __forceinline__ void forCommonColumns(const SortedRows& a, Range first, Range second, Visit visit) {
  const bool swapped = first.end - first.begin > second.end - second.begin;
  const Range shorter = swapped ? second : first;
  Range longer = swapped ? first : second;
  for (int64_t i = shorter.begin; i < shorter.end; ++i) {
    longer.begin = lowerBound(a.columns, longer, a.columns[i]);
    if (longer.begin == longer.end) return;
    if (a.columns[longer.begin] == a.columns[i]) visit(swapped ? longer.begin : i, swapped ? i : longer.begin);
  }
}

__device__ bool hasDiagonal(const SortedRows& a, int row) {
  return a.diagonals[row] < a.offsets[row + 1] && a.columns[a.diagonals[row]] == row;
}

}  // namespace

Triangle::Triangle(cudaStream_t stream, const SparseMatrix& a, bool upper, bool unitDiagonal)
    : schedule_(stream, a, upper ? Part::Upper : Part::Lower),
      type_(a.type),
      conjugate_(a.conjugate),
      unitDiagonal_(unitDiagonal),
      values_(schedule_.entries * bytesOf(type_)),
      diagonal_(schedule_.rows * bytesOf(type_)) {}

void Triangle::setValues(cudaStream_t stream, const void* values, int* firstZero) const {
  require(values != nullptr || schedule_.entries == 0);
  const SortedRows a = schedule_.sortedRows();
  const bool conjugate = conjugate_, unit = unitDiagonal_;
  dispatch<kPlain>({Matrix{.type = type_}}, [&]<class A>(A) {
    using Value = A::Value;
    Value *const copies = values_.as<Value>(), *const diagonal = diagonal_.as<Value>();
    forEach(stream, a.rows, [=] __device__(int64_t row) {
      Value sum{};
      for (int entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry) {
        const Value value = conjugated(static_cast<const Value*>(values)[a.places[entry]], conjugate);
        copies[entry] = value;
        if (a.columns[entry] == row) sum = sum + value;
      }
      diagonal[row] = sum;
      if (firstZero != nullptr && !unit && isZero(sum)) atomicMin(firstZero, static_cast<int>(row));
    });
  });
}

void Triangle::setDiagonal(cudaStream_t stream, const void* values) const {
  const Matrix diagonal{.data = diagonal_.data(), .type = type_, .rows = schedule_.rows, .rowStep = 1};
  Matrix source = diagonal.conjugated(conjugate_);
  source.data = const_cast<void*>(values);
  blas::assign(stream, source, diagonal);
}

void Triangle::solve(cudaStream_t stream, const Scalar& alpha, const Matrix& b, const Matrix& x) const {
  if (x.empty()) return;
  const SortedRows a = schedule_.sortedRows();
  const bool unit = unitDiagonal_;
  dispatch<kPlain>({x}, [&]<class A>(A) {
    using Value = A::Value;
    const Value *const values = values_.as<Value>(), *const diagonal = diagonal_.as<Value>();
    const Factor<A> factor(alpha);
    forEachInOrder(stream, schedule_, x.columns, [=] __device__(int row, int64_t column) {
      const Elements<A> solution(x, 0);
      Value rest = scaled(factor.get(), Elements<A>(b, 0)(row, column));
      const int end = a.offsets[row + 1];
      for (int entry = a.offsets[row]; entry < end; ++entry) {
        const int other = a.columns[entry];
        if (other != row) rest = rest - values[entry] * solution(other, column);
      }
      solution.set(row, column, unit ? rest : rest / diagonal[row]);
    });
  });
}

void factorIncompleteLu(cudaStream_t stream, const Schedule& schedule, const Matrix& values,
                        const std::optional<Boost>& boost, int* firstZero) {
  const SortedRows a = schedule.sortedRows();
  dispatch<kPlain>({values}, [&]<class A>(A) {
    using Value = A::Value;
    Value* const data = static_cast<Value*>(values.data);
    const auto tolerance = static_cast<A::Real>(boost ? boost->tolerance : -1);
    const Factor<A> replacement(boost ? boost->value : blas::kZero);
    forEachInOrder(stream, schedule, 1, [=] __device__(int row, int64_t) {
      const auto at = [&](int64_t entry) -> Value& { return data[a.places[entry]]; };
      for (int entry = a.offsets[row]; entry < a.diagonals[row]; ++entry) {
        const int above = a.columns[entry], pivot = a.diagonals[above];
        if (!hasDiagonal(a, above) || isZero(at(pivot))) continue;
        const Value factor = at(entry) = at(entry) / at(pivot);
        forCommonColumns(a, {entry + 1, a.offsets[row + 1]}, {pivot + 1, a.offsets[above + 1]},
                         [&](int64_t own, int64_t other) { at(own) = at(own) - factor * at(other); });
      }
      if (hasDiagonal(a, row)) {
        Value& pivot = at(a.diagonals[row]);
        if (modulus(pivot) <= tolerance) pivot = replacement.get();
        if (!isZero(pivot)) return;
      }
      atomicMin(firstZero, row);
    });
  });
}

void factorIncompleteCholesky(cudaStream_t stream, const Schedule& schedule, const Matrix& values, int* firstZero) {
  const SortedRows a = schedule.sortedRows();
  dispatch<kPlain>({values}, [&]<class A>(A) {
    using Value = A::Value;
    Value* const data = static_cast<Value*>(values.data);
    forEachInOrder(stream, schedule, 1, [=] __device__(int row, int64_t) {
      const auto at = [&](int64_t entry) -> Value& { return data[a.places[entry]]; };
      typename A::Real squares = 0;
      for (int entry = a.offsets[row]; entry < a.diagonals[row]; ++entry) {
        const int above = a.columns[entry], pivot = a.diagonals[above];
        if (!hasDiagonal(a, above) || isZero(at(pivot))) continue;
        Value rest = at(entry);
        forCommonColumns(a, {a.offsets[row], entry}, {a.offsets[above], pivot},
                         [&](int64_t own, int64_t other) { rest = rest - at(own) * conjugated(at(other)); });
        at(entry) = rest = rest / realPart(at(pivot));
        squares += realPart(rest * conjugated(rest));
      }
      if (hasDiagonal(a, row)) {
        const auto square = realPart(at(a.diagonals[row])) - squares;
        at(a.diagonals[row]) = fromParts<Value>(sqrt(square));
        if (square > 0) return;
      }
      atomicMin(firstZero, row);
    });
  });
}

}  // namespace cocl::sparse
