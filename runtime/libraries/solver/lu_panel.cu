// The panels of an LU factorisation, and row exchanges.
//
// The search for a pivot needs a whole column, and blocks cannot wait for each other. A launch for each column would
// cost more than all the arithmetic. So one block factors a strip of a few columns, which its cache holds, and a second
// launch brings the panel's other columns up to date, each in a block of its own.
#include <algorithm>

#include "runtime/libraries/solver/blocks.cuh"

namespace cocl::solver {
namespace {

constexpr int kStrip = 8;
// A tall strip takes as many threads as CUDA allows, so that more loads are under way.
constexpr int kMostThreads = 1024;
// A block moves two rows for each exchange, with a thread for each.
constexpr int kExchangesAtOnce = kThreads / 2;
constexpr int kColumnsAtOnce = 4;

// The row, from 0, that is exchanged with this one.
__device__ int partnerOf(const Pivots& pivots, int row, int rows) {
  if (pivots.data == nullptr) return row;
  const int64_t at = pivots.offset + row * pivots.step;
  const int64_t number = pivots.wide ? static_cast<int64_t*>(pivots.data)[at] : static_cast<int*>(pivots.data)[at];
  return number >= 1 && number <= rows ? static_cast<int>(number - 1) : row;
}

// Exchanges depend on each other, but where a row's value finally comes from does not depend on other rows. So each
// thread follows one row back through them, and then all move at once.
struct Move {
  __device__ Move(const int* partners, int first, int count, bool undo) {
    const int own = static_cast<int>(threadIdx.x);
    if (own >= 2 * count) return;
    to = own < count ? first + own : partners[own - count];
    from = to;
    for (int step = 0; step < count; ++step) {
      const int i = undo ? step : count - 1 - step;
      from = from == first + i ? partners[i] : (from == partners[i] ? first + i : from);
    }
  }

  int to = 0;
  int from = 0;
};

template <class T>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads)
    exchangeKernel(T* a, int64_t ld, int rows, int columns, int first, int count, Pivots pivots, bool undo) {
  __shared__ int partners[kExchangesAtOnce];
  const int firstColumn = static_cast<int>(blockIdx.x) * kColumnsAtOnce;
  a += firstColumn * ld;
  for (int done = 0; done < count; done += kExchangesAtOnce) {
    const int now = min(count - done, kExchangesAtOnce), begin = first + (undo ? count - done - now : done);
    if (threadIdx.x < now) partners[threadIdx.x] = partnerOf(pivots, begin + threadIdx.x, rows);
    __syncthreads();
    const Move move(partners, begin, now, undo);
    const int width = move.to != move.from ? columns - firstColumn : 0;
    T values[kColumnsAtOnce]{};
#pragma unroll
    for (int c = 0; c < kColumnsAtOnce; ++c) {
      if (c < width) values[c] = a[move.from + c * ld];
    }
    __syncthreads();
#pragma unroll
    for (int c = 0; c < kColumnsAtOnce; ++c) {
      if (c < width) a[move.to + c * ld] = values[c];
    }
  }
}

template <class Real>
struct Candidate {
  // Of two equal ones the upper wins, as in LAPACK.
  __device__ void consider(Real otherSize, int otherRow) {
    if (otherSize > size || (otherSize == size && otherRow < row)) size = otherSize, row = otherRow;
  }
  __device__ void considerWarp() {
#pragma unroll
    for (int distance = kLanes / 2; distance > 0; distance /= 2)
      consider(__shfl_xor_sync(kAllLanes, size, distance), __shfl_xor_sync(kAllLanes, row, distance));
  }

  Real size;
  int row;
};

// `a` is the strip's first column, whose diagonal is in row `first`.
template <class T>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kMostThreads)
    stripKernel(T* a, int64_t ld, int rows, int first, int width, Pivots pivots, int* info) {
  using Best = Candidate<RealOf<T>>;
  __shared__ Best ofWarps[kMostThreads / kLanes];
  __shared__ T pivotRow[kStrip];
  const unsigned own = threadIdx.x, threads = blockDim.x;
  Best best{-1, first};
  for (unsigned i = first + own; i < rows; i += threads) best.consider(blas::magnitude(a[i]), i);

  for (int j = 0; j < width; ++j) {
    const int diagonal = first + j;
    best.considerWarp();
    if (own % kLanes == 0) ofWarps[own / kLanes] = best;
    __syncthreads();
    if (own < kLanes) {
      best = ofWarps[own % (threads / kLanes)];
      best.considerWarp();
      const int chosen = pivots.data != nullptr ? best.row : diagonal;
      if (own < width) {
        T* column = a + own * ld;
        const T rising = column[chosen], sinking = column[diagonal];
        column[chosen] = sinking, column[diagonal] = pivotRow[own] = rising;
        if (own == j && isZero(rising) && info != nullptr && *info == 0) *info = diagonal + 1;
      }
      if (own == 0 && pivots.data != nullptr && pivots.wide) static_cast<int64_t*>(pivots.data)[diagonal] = chosen + 1;
      if (own == 0 && pivots.data != nullptr && !pivots.wide) static_cast<int*>(pivots.data)[diagonal] = chosen + 1;
    }
    __syncthreads();

    const T pivot = isZero(pivotRow[j]) ? fromParts<T>(1) : pivotRow[j];
    const int remaining = width - j;
    T* const column = a + j * ld;
    best = {-1, diagonal + 1};
    for (unsigned i = first + own; i < rows; i += threads) {
      if (i <= diagonal) continue;
      // All loads come before the first store, so that they are under way together.
      T row[kStrip]{};
#pragma unroll
      for (int c = 0; c < kStrip; ++c) {
        if (c < remaining) row[c] = column[i + c * ld];
      }
      column[i] = row[0] = row[0] / pivot;
#pragma unroll
      for (int c = 1; c < kStrip; ++c) {
        if (c < remaining) column[i + c * ld] = row[c] = row[c] - row[0] * pivotRow[j + c];
      }
      best.consider(blas::magnitude(row[1]), i);
    }
  }
}

// A block takes one of the panel's columns outside the strip. It exchanges its rows, and eliminates if it lies to the
// right. `before` is the number of those to the left.
template <class T>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kMostThreads)
    updateKernel(T* strip, int64_t ld, int rows, int first, int width, Pivots pivots, int before) {
  __shared__ int partners[kStrip];
  __shared__ T lower[kStrip][kStrip];
  __shared__ T top[kStrip];
  const unsigned own = threadIdx.x;
  const int index = static_cast<int>(blockIdx.x) - before;
  T* const column = strip + (index < 0 ? index : index + width) * ld;
  if (own < width) partners[own] = partnerOf(pivots, first + own, rows);
  if (own < kStrip * kStrip) {
    const int i = own % kStrip, j = own / kStrip;
    lower[i][j] = i < width && j < i ? strip[first + i + j * ld] : T{};
  }
  __syncthreads();
  const Move move(partners, first, width, false);
  const T moved = own < 2 * width ? column[move.from] : T{};
  if (own < width) top[own] = moved;
  __syncthreads();
  if (move.to != move.from) column[move.to] = moved;
  if (index < 0) return;
  __syncthreads();

  T solved[kStrip]{};
#pragma unroll
  for (int i = 0; i < kStrip; ++i) {
    if (i >= width) continue;
    solved[i] = top[i];
#pragma unroll
    for (int j = 0; j < i; ++j) solved[i] = solved[i] - lower[i][j] * solved[j];
    if (own == i) column[first + i] = solved[i];
  }
  for (unsigned i = first + width + own; i < rows; i += blockDim.x) {
    T value = column[i];
#pragma unroll
    for (int j = 0; j < kStrip; ++j) {
      if (j < width) value = value - strip[i + j * ld] * solved[j];
    }
    column[i] = value;
  }
}

}  // namespace

void factorLuPanel(cudaStream_t stream, const Matrix& a, int64_t first, int64_t width, const Pivots& pivots,
                   int* info) {
  const int threads = a.rows - first > kThreads ? kMostThreads : kThreads;
  blas::dispatch<blas::kPlain>({a}, [&]<class A>(A) {
    using T = A::Value;
    for (int64_t done = 0; done < width; done += kStrip) {
      const int64_t now = std::min<int64_t>(kStrip, width - done);
      T* strip = static_cast<T*>(addressOf(from(a, 0, first + done)));
      blas::launchBlocks(stream, stripKernel<T>, 1, threads, strip, a.columnStep, a.rows, first + done, now, pivots,
                         info);
      blas::launchBlocks(stream, updateKernel<T>, width - now, threads, strip, a.columnStep, a.rows, first + done, now,
                         pivots, done);
    }
  });
}

void exchangeRows(cudaStream_t stream, const Matrix& a, int64_t first, int64_t count, const Pivots& pivots, bool undo) {
  if (pivots.data == nullptr || a.empty() || count == 0) return;
  blas::dispatch<blas::kPlain>({a}, [&]<class A>(A) {
    using T = A::Value;
    blas::launch(stream, exchangeKernel<T>, blas::divideRoundingUp(a.columns, kColumnsAtOnce),
                 static_cast<T*>(addressOf(a)), a.columnStep, a.rows, a.columns, first, count, pivots, undo);
  });
}

}  // namespace cocl::solver
