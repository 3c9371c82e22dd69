// Matrix products that do not suit the tiles of product/: tiny ones, and those whose operands are not worth a copy.
#include "runtime/libraries/blas/arithmetic.cuh"

namespace cocl::blas {
namespace {

constexpr int kTile = 64;
constexpr int kPerThread = 4;  // rows, and columns
constexpr int kThreadsPerSide = kTile / kPerThread;

template <class A>
__device__ __forceinline__ void update(const Elements<A>& c, int64_t row, int64_t column, typename A::Value product,
                                       typename A::Value beta) {
  c.set(row, column, isZero(beta) ? product : product + scaled(beta, c(row, column)));
}

// A thread for each element of the result.
template <class A>
__global__ void smallProductKernel(Factor<A> alphaFactor, Matrix aMatrix, Matrix bMatrix, Factor<A> betaFactor,
                                   Matrix cMatrix) {
  const int64_t element = int64_t{blockIdx.x} * kThreads + threadIdx.x;
  const int64_t row = element % cMatrix.rows, column = element / cMatrix.rows % cMatrix.columns;
  const int64_t batch = element / cMatrix.rows / cMatrix.columns;
  if (batch >= cMatrix.batches) return;
  const auto alpha = alphaFactor.get();
  typename A::Value sum{};
  if (!isZero(alpha)) {
    const Elements<A> a(aMatrix, batch), b(bMatrix, batch);
    for (int64_t p = 0; p < aMatrix.columns; ++p) sum = sum + a(row, p) * b(p, column);
  }
  update(Elements<A>(cMatrix, batch), row, column, scaled(alpha, sum), betaFactor.get());
}

// Brings kTile rows of a matrix into shared memory, kDepth columns at a time. They wait in registers, so that the next
// ones are under way while the last are multiplied.
template <class A>
class Panel {
  using Value = A::Value;

 public:
  static constexpr int kDepth = sizeof(Value) > 8 ? 8 : 16;
  // The padding spreads the banks, and keeps each thread's elements aligned.
  struct alignas(16) Shared {
    Value columns[kDepth][kTile + kPerThread];
  };

  __device__ __forceinline__ Panel(const Matrix& matrix, int64_t batch, int64_t firstRow)
      : matrix_(matrix), elements_(matrix, batch), firstRow_(firstRow) {
    const bool byColumns = matrix.rowStep == 1;
    row_ = byColumns ? threadIdx.x % kTile : threadIdx.x / kDepth;
    column_ = byColumns ? threadIdx.x / kTile : threadIdx.x % kDepth;
    rowAdvance_ = byColumns ? 0 : kThreads / kDepth;
    columnAdvance_ = byColumns ? kThreads / kTile : 0;
  }

  __device__ __forceinline__ void fetch(int64_t firstColumn) {
#pragma unroll
    for (int i = 0; i < kLoads; ++i) {
      const int64_t row = firstRow_ + (row_ + i * rowAdvance_), column = firstColumn + (column_ + i * columnAdvance_);
      fetched_[i] = row < matrix_.rows && column < matrix_.columns ? elements_(row, column) : Value{};
    }
  }

  __device__ __forceinline__ void publish(Shared& shared) const {
#pragma unroll
    for (int i = 0; i < kLoads; ++i) shared.columns[column_ + i * columnAdvance_][row_ + i * rowAdvance_] = fetched_[i];
  }

 private:
  static constexpr int kLoads = kTile * kDepth / kThreads;

  const Matrix& matrix_;
  Elements<A> elements_;
  int64_t firstRow_;
  int row_;
  int column_;
  int rowAdvance_;
  int columnAdvance_;
  Value fetched_[kLoads]{};
};

template <class A>
__global__ void __launch_bounds__(kThreads) tiledProductKernel(Tiling tiling, Factor<A> alphaFactor, Matrix a,
                                                               Matrix bTransposed, Factor<A> betaFactor, Matrix c) {
  using Value = A::Value;
  __shared__ typename Panel<A>::Shared left, right;
  const Value alpha = alphaFactor.get(), beta = betaFactor.get();
  const int row = threadIdx.x % kThreadsPerSide * kPerThread, column = threadIdx.x / kThreadsPerSide * kPerThread;
  Panel<A> aPanel(a, tiling.batch(), tiling.firstRow()), bPanel(bTransposed, tiling.batch(), tiling.firstColumn());

  Value sums[kPerThread][kPerThread]{};
  const int64_t depth = isZero(alpha) ? 0 : a.columns;
  if (depth > 0) aPanel.fetch(0), bPanel.fetch(0);
  for (int64_t start = 0; start < depth; start += Panel<A>::kDepth) {
    aPanel.publish(left), bPanel.publish(right);
    __syncthreads();
    aPanel.fetch(start + Panel<A>::kDepth), bPanel.fetch(start + Panel<A>::kDepth);
#pragma unroll 8
    for (int p = 0; p < Panel<A>::kDepth; ++p) {
#pragma unroll
      for (int j = 0; j < kPerThread; ++j) {
#pragma unroll
        for (int i = 0; i < kPerThread; ++i)
          sums[j][i] = sums[j][i] + left.columns[p][row + i] * right.columns[p][column + j];
      }
    }
    __syncthreads();
  }

  // The results pass through shared memory, so that neighbouring threads write neighbouring elements.
  const Elements<A> out(c, tiling.batch());
#pragma unroll 1
  for (int first = 0; first < kTile; first += Panel<A>::kDepth) {
    if (column >= first && column < first + Panel<A>::kDepth) {
#pragma unroll
      for (int i = 0; i < kPerThread * kPerThread; ++i)
        left.columns[column - first + i / kPerThread][row + i % kPerThread] = sums[i / kPerThread][i % kPerThread];
    }
    __syncthreads();
    const int64_t outRow = tiling.firstRow() + threadIdx.x % kTile;
#pragma unroll 1
    for (int j = threadIdx.x / kTile; j < Panel<A>::kDepth; j += kThreads / kTile) {
      const int64_t outColumn = tiling.firstColumn() + first + j;
      if (outRow < c.rows && outColumn < c.columns)
        update(out, outRow, outColumn, scaled(alpha, left.columns[j][threadIdx.x % kTile]), beta);
    }
    __syncthreads();
  }
}

}  // namespace

void multiplyAnyOperands(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                         const Matrix& c) {
  if (c.empty()) return;
  const bool tileIsMostlyEmpty = min(c.rows, int64_t{kTile}) * min(c.columns, int64_t{kTile}) <= kTile * kTile / 16;
  dispatch<kNarrow | kIndirect | kInteger>({c, a, b}, [&]<class A>(A) {
    if (tileIsMostlyEmpty) {
      const int64_t blocks = divideRoundingUp(c.rows * c.columns * c.batches, kThreads);
      return launch(stream, smallProductKernel<A>, blocks, alpha, a, b, beta, c);
    }
    const Tiling tiling(c, kTile, kTile);
    launch(stream, tiledProductKernel<A>, tiling.blocks, tiling, alpha, a, b.transposed(), beta, c);
  });
}

}  // namespace cocl::blas
