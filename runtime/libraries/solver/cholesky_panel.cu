// The panels of a Cholesky factorisation, and the small kernels that report failures.
//
// A panel takes one launch for each column of tiles. A tile below the diagonal needs the factor of the diagonal tile
// above it, and blocks cannot wait for each other. So each block computes that factor for itself, and none stores it
// while the others read the tile. A last launch computes and stores those of the whole panel.
#include <algorithm>

#include "runtime/libraries/solver/blocks.cuh"

namespace cocl::solver {
namespace {

constexpr int kTile = 32;
// A block works on the diagonal tile with its own tile stacked below. A thread has some columns of one row.
constexpr int kStack = 2 * kTile;
constexpr int kPerThread = kStack * kTile / kThreads;

struct Step {
  int panel;   // the panel's first column
  int column;  // the first column of the tiles
  int tiles;   // for each matrix
  bool onDiagonal;
};

template <class A>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads) choleskyKernel(Matrix matrix, Step step, int* info) {
  using T = A::Value;
  __shared__ alignas(16) T columns[kTile][kStack];

  const int n = static_cast<int>(matrix.rows), tile = static_cast<int>(blockIdx.x % step.tiles);
  const int64_t batch = blockIdx.x / step.tiles;
  const blas::Elements<A> a(matrix, batch);
  const int corner = step.column + (step.onDiagonal ? tile * kTile : 0), width = min(kTile, n - corner);
  const int place = threadIdx.x % kStack, firstOwn = threadIdx.x / kStack * kPerThread;
  const bool isBelow = place >= kTile;
  const int64_t row = int64_t{corner} + place + (isBelow ? tile * kTile : 0);
  const bool exists = row < n && !(isBelow && step.onDiagonal);
  const auto load = [&](T(&values)[kPerThread], int column) {
#pragma unroll
    for (int c = 0; c < kPerThread; ++c) {
      if (exists && column + firstOwn + c <= row) values[c] = a(row, column + firstOwn + c);
    }
  };

  // Each earlier stack of the panel is loaded while the one before it is subtracted.
  T own[kPerThread]{}, next[kPerThread]{};
  load(own, corner);
  if (step.panel < corner) load(next, step.panel);
  for (int k = step.panel; k < corner; k += kTile) {
#pragma unroll
    for (int c = 0; c < kPerThread; ++c) columns[firstOwn + c][place] = next[c];
    __syncthreads();
    if (k + kTile < corner) load(next, k + kTile);
#pragma unroll 8
    for (const T* column : columns) {
#pragma unroll
      for (int c = 0; c < kPerThread; ++c) own[c] = own[c] - column[place] * conjugated(column[firstOwn + c]);
    }
    __syncthreads();
  }

  // A thread's columns move down as they are finished, so that no register is chosen by an index. The square roots are
  // left for later, since each step waits for the one before.
  int failure = 0;
  for (int j = 0; j < width; ++j) {
    T* const column = columns[j];
    const bool holdsIt = j >= firstOwn && j < firstOwn + kPerThread;
    if (holdsIt) column[place] = own[0];
    __syncthreads();
    const RealOf<T> square = realPart(column[j]);
    if (!(square > 0) && failure == 0) failure = corner + j + 1;
    if (j >= firstOwn + kPerThread) continue;
    const T multiplier = column[place] / square;
    if (holdsIt) {
#pragma unroll
      for (int c = 1; c < kPerThread; ++c) own[c - 1] = own[c] - multiplier * conjugated(column[j + c]);
    } else {
#pragma unroll
      for (int c = 0; c < kPerThread; ++c) own[c] = own[c] - multiplier * conjugated(column[firstOwn + c]);
    }
  }
  const bool stores = exists && isBelow != step.onDiagonal;
#pragma unroll
  for (int c = 0; c < kPerThread; ++c) {
    const int j = firstOwn + c;
    if (!stores || j > place) continue;
    const RealOf<T> root = sqrt(realPart(columns[j][j]));
    a.set(row, corner + j, place == j ? fromParts<T>(root) : columns[j][place] / root);
  }
  // One block reports on each diagonal tile, in the first launch that factors it.
  const bool reports = step.onDiagonal ? corner + width == n : tile == 0;
  if (reports && threadIdx.x == 0 && info != nullptr && info[batch] == 0) info[batch] = failure;
}

template <class T>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads) zeroKernel(Strided<T> diagonal, int n, int* info) {
  __shared__ unsigned shared[kCombining];
  unsigned first = threadIdx.x;
  while (first < n && !isZero(diagonal(first))) first += kThreads;
  first = combinedInBlock(first, shared, [](unsigned x, unsigned y) { return min(x, y); });
  if (threadIdx.x == 0 && first < n && *info == 0) *info = first + 1;
}

__global__ void inheritKernel(const int* cause, int offset, int* info) {
  if (threadIdx.x == 0 && *cause != 0) *info = *cause + offset;
}

}  // namespace

void factorCholeskyPanel(cudaStream_t stream, const Matrix& a, int64_t first, int64_t width, int* info) {
  blas::dispatch<blas::kIndirect>({a}, [&]<class A>(A) {
    const auto run = [&](int64_t column, int64_t rows, bool onDiagonal) {
      const Step step{static_cast<int>(first), static_cast<int>(column),
                      static_cast<int>(blas::divideRoundingUp(rows, kTile)), onDiagonal};
      blas::launch(stream, choleskyKernel<A>, step.tiles * a.batches, a, step, info);
    };
    for (int64_t column = first; column < std::min(first + width, a.rows - kTile); column += kTile)
      run(column, a.rows - column - kTile, false);
    run(first, width, true);
  });
}

void reportZeroOnDiagonal(cudaStream_t stream, const Matrix& a, int* info) {
  if (info == nullptr || a.empty()) return;
  const Matrix diagonal = diagonalOf(a);
  blas::dispatch<blas::kPlain>(
      {a}, [&]<class A>(A) { blas::launch(stream, zeroKernel<typename A::Value>, 1, diagonal, diagonal.rows, info); });
}

void inheritFailure(cudaStream_t stream, const int* cause, int64_t offset, int* info) {
  if (info != nullptr) blas::launch(stream, inheritKernel, 1, cause, offset, info);
}

}  // namespace cocl::solver
