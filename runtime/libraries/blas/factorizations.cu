// Kernels that go through a matrix one row or column at a time: substitution, LU and QR.
#include "runtime/libraries/blas/arithmetic.cuh"

namespace cocl::blas {
namespace {

// A block takes several columns of b, and gives each some lanes. Rows are divided by the diagonal only at the end, so
// that no thread writes the row that the others read.
template <class A>
__global__ void __launch_bounds__(kThreads)
    substituteKernel(Tiling tiling, Factor<A> alphaFactor, Matrix aMatrix, Matrix bMatrix) {
  using Value = A::Value;
  const unsigned lanes = kThreads / tiling.width, lane = threadIdx.x % lanes;
  const int64_t n = bMatrix.rows, column = tiling.firstColumn() + threadIdx.x / lanes;
  const int64_t ownRows = column < bMatrix.columns ? n : 0;
  const Elements<A> a(aMatrix, tiling.batch()), b(bMatrix, tiling.batch());
  const Value alpha = alphaFactor.get();
  for (int64_t i = lane; i < ownRows; i += lanes) b.set(i, column, isZero(alpha) ? alpha : scaled(alpha, b(i, column)));
  if (isZero(alpha)) return;

  for (int64_t step = 0; step < n; ++step) {
    __syncthreads();
    const int64_t j = aMatrix.above == 0 ? step : n - 1 - step;
    const int64_t begin = max(j - aMatrix.above, int64_t{0}), end = min(j + aMatrix.below + 1, ownRows);
    if (begin + lane >= end) continue;
    const Value solved = b(j, column) / a.inShape(j, j);
    for (int64_t i = begin + lane; i < end; i += lanes) {
      if (i != j) b.set(i, column, b(i, column) - a.inShape(i, j) * solved);
    }
  }
  __syncthreads();
  for (int64_t i = lane; i < ownRows; i += lanes) b.set(i, column, b(i, column) / a.inShape(i, i));
}

// The threads that share one matrix of a batch. Small matrices share a block.
struct Team {
  __device__ Team(const Matrix& matrix, unsigned members)
      : size(members),
        lane(threadIdx.x % size),
        batch(min((int64_t{blockIdx.x} * kThreads + threadIdx.x) / size, matrix.batches - 1)),
        active((int64_t{blockIdx.x} * kThreads + threadIdx.x) / size < matrix.batches) {}

  int size;
  int lane;
  int64_t batch;
  bool active;  // the others only keep the barriers
};

template <class A>
__device__ void exchange(const Elements<A>& a, int first, int second, int column) {
  const auto kept = a(first, column);
  a.set(first, column, a(second, column));
  a.set(second, column, kept);
}

template <class A>
__global__ void __launch_bounds__(kThreads) luKernel(unsigned members, Matrix matrix, int* pivots, int* info) {
  const Team team(matrix, members);
  const Elements<A> a(matrix, team.batch);
  const int n = static_cast<int>(matrix.rows), own = team.active ? n : 0;
  int firstZero = 0;
  for (int j = 0; j < n; ++j) {
    int pivotRow = j;
    auto pivot = team.active ? a(j, j) : typename A::Value{};
    for (int i = j + 1; pivots != nullptr && i < own; ++i) {
      if (magnitude(a(i, j)) > magnitude(pivot)) pivot = a(i, j), pivotRow = i;
    }
    if (pivots != nullptr && team.active && team.lane == 0) pivots[team.batch * n + j] = pivotRow + 1;
    if (isZero(pivot) && firstZero == 0) firstZero = j + 1;
    __syncthreads();
    for (int column = team.lane; pivotRow != j && column < own; column += team.size) exchange(a, j, pivotRow, column);
    __syncthreads();
    for (int i = j + 1 + team.lane; !isZero(pivot) && i < own; i += team.size) {
      const auto multiplier = a(i, j) / pivot;
      a.set(i, j, multiplier);
      for (int column = j + 1; column < n; ++column) a.set(i, column, a(i, column) - multiplier * a(j, column));
    }
    __syncthreads();
  }
  if (info != nullptr && team.active && team.lane == 0) info[team.batch] = firstZero;
}

template <class A>
__global__ void exchangeKernel(unsigned members, Matrix matrix, const int* pivots, bool undo) {
  const Team team(matrix, members);
  const Elements<A> b(matrix, team.batch);
  const int n = static_cast<int>(matrix.rows);
  for (int column = team.lane; team.active && column < matrix.columns; column += team.size) {
    for (int step = 0; step < n; ++step) {
      const int row = undo ? n - 1 - step : step, other = pivots[team.batch * n + row] - 1;
      if (other >= 0 && other < n) exchange(b, row, other, column);
    }
  }
}

template <class A>
__global__ void zeroOnDiagonalKernel(unsigned members, Matrix matrix, int* info) {
  const Team team(matrix, members);
  if (!team.active) return;
  const Elements<A> a(matrix, team.batch);
  int place = 0;
  while (place < matrix.columns && !isZero(a(place, place))) ++place;
  info[team.batch] = place < matrix.columns ? place + 1 : 0;
}

// I - tau v v^H, whose adjoint takes column j, from the diagonal down, to (beta, 0, ...). v is the column over
// `divisor`, with a 1 on the diagonal.
template <class A>
struct Reflector {
  using Value = A::Value;

  __device__ Reflector(const Elements<A>& a, int diagonal, int rowCount) : j(diagonal), rows(rowCount) {
    if (j >= rows) return;
    typename A::Real rest = 0;
    for (int i = j + 1; i < rows; ++i) rest = hypot(rest, hypot(realPart(a(i, j)), imaginaryPart(a(i, j))));
    const Value head = beta = a(j, j);
    if (rest == 0 && imaginaryPart(head) == 0) return;
    beta = fromParts<Value>(-copysign(hypot(hypot(realPart(head), imaginaryPart(head)), rest), realPart(head)));
    tau = (beta - head) / beta;
    divisor = head - beta;
  }

  // `a` already holds v.
  __device__ void apply(const Elements<A>& a, const Elements<A>& target, int column) const {
    Value sum = target(j, column);
    for (int i = j + 1; i < rows; ++i) sum = sum + conjugated(a(i, j)) * target(i, column);
    sum = conjugated(tau) * sum;
    target.set(j, column, target(j, column) - sum);
    for (int i = j + 1; i < rows; ++i) target.set(i, column, target(i, column) - a(i, j) * sum);
  }

  int j;
  int rows;
  Value beta{};
  Value tau{};
  Value divisor = fromParts<Value>(1);
};

template <class A>
__global__ void __launch_bounds__(kThreads) qrKernel(unsigned members, Matrix matrix, Matrix tau, Matrix others) {
  const Team team(matrix, members);
  const Elements<A> a(matrix, team.batch);
  const int rows = team.active ? static_cast<int>(matrix.rows) : 0, columns = static_cast<int>(matrix.columns);
  for (int j = 0; j < min(matrix.rows, matrix.columns); ++j) {
    const Reflector<A> reflector(a, j, rows);
    __syncthreads();
    for (int i = j + team.lane; i < rows; i += team.size)
      a.set(i, j, i == j ? reflector.beta : a(i, j) / reflector.divisor);
    if (team.active && team.lane == 0) Elements<A>(tau, team.batch).set(j, 0, reflector.tau);
    __syncthreads();
    for (int column = j + 1 + team.lane; team.active && column < columns; column += team.size)
      reflector.apply(a, a, column);
    for (int column = team.lane; team.active && column < others.columns; column += team.size)
      reflector.apply(a, Elements<A>(others, team.batch), column);
    __syncthreads();
  }
}

template <class Kernel, class... Arguments>
void launchTeams(cudaStream_t stream, Kernel kernel, int64_t wanted, const Matrix& matrix, Arguments... arguments) {
  const int members = lanesFor(wanted);
  launch(stream, kernel, divideRoundingUp(matrix.batches * members, kThreads), members, matrix, arguments...);
}

}  // namespace

void substitute(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b) {
  if (b.empty()) return;
  const Tiling tiling(b, b.rows, kThreads / lanesFor(min(b.rows, a.below + a.above + 1)));
  dispatch<kIndirect>({b, a},
                      [&]<class A>(A) { launch(stream, substituteKernel<A>, tiling.blocks, tiling, alpha, a, b); });
}

void factorLu(cudaStream_t stream, const Matrix& a, int* pivots, int* info) {
  dispatch<kOnlyIndirect>({a}, [&]<class A>(A) { launchTeams(stream, luKernel<A>, a.rows, a, pivots, info); });
}

void exchangeRows(cudaStream_t stream, const Matrix& b, const int* pivots, bool undo) {
  if (pivots == nullptr) return;
  dispatch<kOnlyIndirect>({b}, [&]<class A>(A) { launchTeams(stream, exchangeKernel<A>, b.columns, b, pivots, undo); });
}

void findZeroOnDiagonal(cudaStream_t stream, const Matrix& a, int* info) {
  if (info == nullptr) return;
  dispatch<kOnlyIndirect>({a}, [&]<class A>(A) { launchTeams(stream, zeroOnDiagonalKernel<A>, 1, a, info); });
}

void factorQr(cudaStream_t stream, const Matrix& a, const Matrix& tau, const Matrix& others) {
  dispatch<kOnlyIndirect>(
      {a}, [&]<class A>(A) { launchTeams(stream, qrKernel<A>, max(a.columns, others.columns), a, tau, others); });
}

}  // namespace cocl::blas
