// Substitution with a triangle that fits in shared memory.
//
// The rows are cut into eight groups, and each warp keeps one group of 32 right-hand sides in its registers. The warps
// solve their groups in turn, and all later ones subtract what has just been solved.
#include "runtime/libraries/blas/arithmetic.cuh"

namespace cocl::blas {
namespace {

constexpr int kSides = 32, kGroups = kThreads / kSides;

// An upper triangle is read from its last row and column, which makes it a lower one.
template <class A>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads)
    smallTriangleKernel(Tiling tiling, Factor<A> alphaFactor, Matrix aMatrix, Matrix bMatrix, bool isUpper,
                        bool hasUnitDiagonal) {
  using Value = A::Value;
  constexpr int kOrder = largestSmallTriangle(sizeof(Value) == 16 ? CUDA_C_64F : CUDA_R_32F), kRows = kOrder / kGroups;
  // The squares on and below the diagonal, each by columns.
  __shared__ __align__(16) Value squares[kGroups * (kGroups + 1) / 2][kRows][kRows];
  __shared__ Value solved[2][kRows][kSides];
  const auto squareAt = [](int row, int column) { return row * (row + 1) / 2 + column; };
  const int n = static_cast<int>(bMatrix.rows), side = threadIdx.x % kSides, group = threadIdx.x / kSides;
  const auto stored = [&](int index) { return isUpper ? n - 1 - index : index; };
  const int64_t column = tiling.firstColumn() + side;
  const Elements<A> a(aMatrix, tiling.batch()), b(bMatrix, tiling.batch());
  const Value alpha = alphaFactor.get();
  const int ownRows = column < bMatrix.columns ? n - group * kRows : 0,
            groups = isZero(alpha) ? 0 : (n + kRows - 1) / kRows;

  // All loads come before the first store, so that the block waits for memory once.
  constexpr int kLoads = kOrder * kOrder / kThreads;
  const auto forEachLoad = [&](const auto& visit) {
#pragma unroll
    for (int load = 0; load < kLoads; ++load) {
      const int along = threadIdx.x % kOrder, across = threadIdx.x / kOrder + load * (kThreads / kOrder);
      const int i = aMatrix.rowStep == 1 ? along : across, j = aMatrix.rowStep == 1 ? across : along;
      if (j <= i) visit(load, i, j);
    }
  };
  Value x[kRows]{}, loaded[kLoads]{};
#pragma unroll
  for (int i = 0; i < kRows; ++i) {
    if (i < ownRows && groups > 0) x[i] = b(stored(group * kRows + i), column);
  }
  forEachLoad([&](int load, int i, int j) {
    if (i < n && groups > 0 && !(i == j && hasUnitDiagonal)) loaded[load] = a(stored(i), stored(j));
  });
  forEachLoad(
      [&](int load, int i, int j) { squares[squareAt(i / kRows, j / kRows)][j % kRows][i % kRows] = loaded[load]; });
#pragma unroll
  for (Value& element : x) element = scaled(alpha, element);
  __syncthreads();

#pragma unroll 1
  for (int step = 0; step < groups; ++step) {
    const auto& square = squares[squareAt(max(group, step), step)];
    if (group == step) {
#pragma unroll
      for (int j = 0; j < kRows; ++j) {
        if (!hasUnitDiagonal && j < ownRows) x[j] = x[j] / square[j][j];
        solved[step % 2][j][side] = x[j];
#pragma unroll
        for (int i = j + 1; i < kRows; ++i) x[i] = x[i] - square[j][i] * x[j];
      }
    }
    __syncthreads();
    if (group > step) {
#pragma unroll
      for (int j = 0; j < kRows; ++j) {
#pragma unroll
        for (int i = 0; i < kRows; ++i) x[i] = x[i] - square[j][i] * solved[step % 2][j][side];
      }
    }
  }
#pragma unroll
  for (int i = 0; i < kRows; ++i) {
    if (i < ownRows) b.set(stored(group * kRows + i), column, x[i]);
  }
}

}  // namespace

void solveSmallTriangle(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b) {
  const Tiling tiling(b, b.rows, kSides);
  dispatch<kIndirect>({b, a}, [&]<class A>(A) {
    launch(stream, smallTriangleKernel<A>, tiling.blocks, tiling, alpha, a, b, a.above != 0, a.unitDiagonal);
  });
}

}  // namespace cocl::blas
