// The kernel of a product, for any tile, sources and output, and its launch.
#pragma once

#include <utility>

#include "runtime/libraries/blas/arithmetic.cuh"
#include "runtime/libraries/blas/product/cpu.cuh"
#include "runtime/libraries/blas/product/fma.cuh"
#include "runtime/libraries/blas/product/mma.cuh"
#include "runtime/libraries/blas/product/wmma.cuh"

namespace cocl::blas {

template <int kIndex>
inline constexpr Tile kTileAt = kTiles[kIndex];

// Gives each block of a one-dimensional grid its job.
class Grid {
 public:
  Grid(const Plan& plan, const Extents& extents)
      : rows_(extents.rows),
        columns_(extents.columns),
        depth_(extents.depth),
        tileRows_(plan.rows),
        tileColumns_(plan.columns),
        down_(divideRoundingUp(rows_, tileRows_)),
        across_(divideRoundingUp(columns_, tileColumns_)),
        pieces_(plan.pieces),
        stepDepth_(kTiles[plan.tile].depthBytes / bytesOf(storageOf(plan.input))),
        steps_(divideRoundingUp(depth_, stepDepth_)),
        stepsInPiece_(divideRoundingUp(steps_, pieces_)),
        blocks(extents.batches * down_ * across_ * pieces_) {}

  // Blocks go through bands of a few rows of tiles, so that those which run together share their factors in the cache.
  BLAS_DEVICE Job job() const {
    constexpr unsigned kBand = 8;
    const unsigned tile = blockIdx.x % (down_ * across_), outputBatch = blockIdx.x / (down_ * across_);
    const unsigned bandStart = tile / (kBand * across_) * kBand, height = min(kBand, down_ - bandStart);
    const unsigned inBand = tile - bandStart * across_;
    const int row = (bandStart + inBand % height) * tileRows_, column = inBand / height * tileColumns_;
    const int firstStep = outputBatch % pieces_ * stepsInPiece_;
    return {.batch = static_cast<int>(outputBatch / pieces_),
            .firstRow = row,
            .firstColumn = column,
            .firstDepth = min(firstStep, steps_) * stepDepth_,
            .steps = min(stepsInPiece_, steps_ - firstStep),
            .wholeDepth = depth_,
            .outputBatch = static_cast<int>(outputBatch),
            .rows = min(tileRows_, rows_ - row),
            .columns = min(tileColumns_, columns_ - column)};
  }

 private:
  int rows_;
  int columns_;
  int depth_;
  int tileRows_;
  int tileColumns_;
  unsigned down_;
  unsigned across_;
  unsigned pieces_;
  int stepDepth_;
  int steps_;
  int stepsInPiece_;

 public:
  int64_t blocks;
};

template <int kIndex, Input kInput, class A, class B, class Out>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kTileAt<kIndex>.threads(), kTileAt<kIndex>.residents)
    productKernel(Grid grid, A a, B b, Out output) {
  constexpr const Tile& kTile = kTileAt<kIndex>;
  Job job = grid.job();
  if (output.skips(job)) return;
  if (!output.needsProduct()) job.steps = 0;
  if constexpr (kTile.isFma()) FmaEngine<kTile, kInput>::run(job, a, b, output);
  if constexpr (kTile.engine == Engine::Wmma) WmmaEngine<kTile, kInput>::run(job, a, b, output);
  if constexpr (kTile.engine == Engine::Mma) MmaEngine<kTile, kInput>::run(job, a, b, output);
  if constexpr (kTile.engine == Engine::Cpu) CpuEngine<kTile, kInput>::run(job, a, b, output);
}

// Adds the pieces of each sum, always in the same order. `pieces` has whole quads in each column. A tile with fewer
// columns than the most leaves several threads for each quad, which share its pieces.
inline constexpr int kSummedRows = 64, kMostSummedColumns = kThreads * 4 / kSummedRows;
template <class Sum, class Out>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads)
    sumPiecesKernel(Grid grid, unsigned sharers, Matrix pieces, int count, Out output) {
  __shared__ Quad<Sum> sums[kThreads];
  const Job job = grid.job();
  if (output.skips(job)) return;
  const unsigned quads = kThreads / sharers, quad = threadIdx.x & (quads - 1);
  const int row = quad * 4 % kSummedRows, column = quad * 4 / kSummedRows;
  const Sum* first = static_cast<const Sum*>(pieces.data) + job.batch * pieces.batchStep * count +
                     (job.firstColumn + column) * pieces.columnStep + job.firstRow + row;
  Quad<Sum> sum{};
  if (row < job.rows && column < job.columns && output.needsProduct()) {
#pragma unroll 2
    for (int piece = threadIdx.x / quads; piece < count; piece += sharers)
      sum = sum + *reinterpret_cast<const Quad<Sum>*>(first + piece * pieces.batchStep);
  }
  sums[threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.x < quads) {
#pragma unroll 1
    for (unsigned other = quad + quads; other < kThreads; other += quads) sum = sum + sums[other];
    sums[quad] = sum;
  }
  __syncthreads();
  output.of(job).template write<kSummedRows, kMostSummedColumns, kSummedRows, kThreads>(job, 0, sums[0].values);
}

// Calls `body` with the index of the plan's tile as a template argument.
template <Input kInput, Use kUse>
void withTile(const Plan& plan, const auto& body) {
  const auto ifPlanned = [&]<int kIndex>() {
    constexpr Tile kTile = kTiles[kIndex];
    if constexpr ((kTile.inputs & kInput) != 0 && (kTile.uses & kUse) != 0 && kTile.engine != Engine::Clblast) {
      if (plan.tile == kIndex) body.template operator()<kIndex>();
    }
  };
  [&]<int... kIndices>(std::integer_sequence<int, kIndices...>) {
    (ifPlanned.template operator()<kIndices>(), ...);
  }(std::make_integer_sequence<int, kTileCount>());
}

// `outputOf` makes the Output for a Finish.
template <int kIndex, Input kInput, class A, class B>
void launchProduct(cudaStream_t stream, const Plan& plan, const Extents& extents, const A& a, const B& b,
                   const Finish& finish, const auto& outputOf) {
  using Out = decltype(outputOf(finish, true));
  const auto multiply = [&](const Out& output) {
    const Grid grid(plan, extents);
    launchBlocks(stream, productKernel<kIndex, kInput, A, B, Out>, grid.blocks, kTiles[kIndex].threads(), grid, a, b,
                 output);
  };
  if (plan.pieces == 1) return multiply(outputOf(finish, true));

  const Matrix padded{.rows = divideRoundingUp(extents.rows, 4) * 4,
                      .columns = extents.columns,
                      .batches = extents.batches * plan.pieces};
  const ScratchMatrix pieces(stream, padded, sumOf(kInput));
  multiply(outputOf({.c = pieces.view, .d = pieces.view}, false));
  constexpr int kPiecesForThread = 8;
  const int sharers = lanesFor(plan.pieces / kPiecesForThread, kMostSummedColumns);
  const Grid grid({kInput, kIndex, kSummedRows, kMostSummedColumns / sharers, 1}, extents);
  launch(stream, sumPiecesKernel<SumOf<kInput>, Out>, grid.blocks, grid, sharers, pieces.view, plan.pieces,
         outputOf(finish, true));
}

}  // namespace cocl::blas
