// A tile from plain multiply-adds. Each thread keeps a part of it in registers, and at each depth multiplies some
// elements of a column of A by some of a row of B. Both are in shared memory with the depth outermost, for two steps.
#pragma once

#include "runtime/libraries/blas/product/async_copy.cuh"
#include "runtime/libraries/blas/product/output.cuh"

namespace cocl::blas {

template <const Tile& kTile, Input kInput>
class FmaEngine {
  // Four bytes along the depth count as one element, and are multiplied by one instruction where a device has it.
  using Stored = StorageOf<kInput>;
  using T = SumOf<kInput>;
  static constexpr int kRun = Chunk<T>::kSize, kDepth = kTile.depthBytes / sizeof(T), kPacked = kInput == kInt8 ? 4 : 1;

  static BLAS_DEVICE T multiplyAdd(T a, T b, T sum) {
    if constexpr (kInput == kInt8) return __dp4a(a, b, sum);
    return a * b + sum;
  }

  // One factor. A thread has runs of neighbouring lines, between which lie those of the other threads.
  template <int kLines, int kOwn>
  struct Side {
    static constexpr int kRuns = kOwn / kRun, kGap = kLines / kRuns, kStride = kLines + kRun;
    struct Shared {
      alignas(16) T lines[kDepth][kStride];
    };

    // A factor that needs no transposing can go straight to shared memory.
    template <class Reader>
    static constexpr bool kBypassesRegisters = kTile.engine == Engine::AsyncFma && !Reader::kDepthIsInner;

    template <class Reader>
    static BLAS_DEVICE void fetch(Prefetcher<Stored, Reader>& from, Shared& shared) {
      if constexpr (kBypassesRegisters<Reader>) {
        const auto& source = from.reader.source;
        from.reader.step([&](int i, auto outer, auto inner) {
          copyAsynchronously<false>(&shared.lines[Reader::outerOf(i)][Reader::innerOf()], source.address(outer, inner),
                                    source.holds(outer, inner));
        });
        commitCopies();
      } else {
        from.fetch();
      }
    }

    template <class Reader>
    static BLAS_DEVICE void publish(const Prefetcher<Stored, Reader>& from, Shared& shared) {
      if constexpr (kBypassesRegisters<Reader>) return awaitCopies<0>();
#pragma unroll
      for (int i = 0; i < Reader::kChunks; ++i) {
        if constexpr (Reader::kDepthIsInner) {
#pragma unroll
          for (int j = 0; j < kRun; ++j)
            shared.lines[Reader::innerOf() / kPacked + j][Reader::outerOf(i)] = from.chunks[i].words[j];
        } else {
          *reinterpret_cast<Chunk<T>*>(&shared.lines[Reader::outerOf(i)][Reader::innerOf()]) = from.chunks[i];
        }
      }
    }

    BLAS_DEVICE void load(const Shared& shared, int depth, int first) {
#pragma unroll
      for (int i = 0; i < kRuns; ++i)
        runs[i] = *reinterpret_cast<const Chunk<T>*>(&shared.lines[depth][first + i * kGap]);
    }
    BLAS_DEVICE T operator[](int line) const { return runs[line / kRun].words[line % kRun]; }

    Chunk<T> runs[kRuns];
  };
  using Left = Side<kTile.rows, kTile.partRows>;
  using Right = Side<kTile.columns, kTile.partColumns>;

 public:
  template <class A, class B>
  static BLAS_DEVICE void run(const Job& job, const A& aFactor, const B& bFactor, const auto& output) {
    struct Stage {
      Left::Shared left;
      Right::Shared right;
    };
    __shared__ Stage stages[2];
    static_assert(sizeof stages == kTile.sharedBytes());
    Prefetcher<Stored, ReaderOf<kTile, Stored, A, kTile.rows>> a{
        {aFactor.source, job.batch, job.firstRow, job.firstDepth}};
    Prefetcher<Stored, ReaderOf<kTile, Stored, B, kTile.columns>> b{
        {bFactor.source, job.batch, job.firstColumn, job.firstDepth}};

    // A warp is 8 threads down and 4 across, so that it reads few distinct runs.
    constexpr unsigned kWarpsDown = kTile.rows / kTile.partRows / 8;
    const unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    const int row = (warp % kWarpsDown * 8 + lane / 2 % 8) * kRun;
    const int column = (warp / kWarpsDown * 4 + lane / 16 * 2 + lane % 2) * kRun;

    T sums[kTile.partColumns][kTile.partRows]{};
    Left left[2];
    Right right[2];
    Left::fetch(a, stages[0].left), Right::fetch(b, stages[0].right);
    Left::publish(a, stages[0].left), Right::publish(b, stages[0].right);
    __syncthreads();
    left[0].load(stages[0].left, 0, row), right[0].load(stages[0].right, 0, column);
    unsigned current = 0;
#pragma unroll 1
    for (int step = 0; step < job.steps; ++step) {
      Left::fetch(a, stages[current ^ 1].left), Right::fetch(b, stages[current ^ 1].right);
#pragma unroll
      for (int depth = 0; depth < kDepth; ++depth) {
        if (depth == kDepth - 1) {
          current ^= 1;
          Left::publish(a, stages[current].left), Right::publish(b, stages[current].right);
          __syncthreads();
        }
        left[(depth + 1) % 2].load(stages[current].left, (depth + 1) % kDepth, row);
        right[(depth + 1) % 2].load(stages[current].right, (depth + 1) % kDepth, column);
#pragma unroll
        for (int j = 0; j < kTile.partColumns; ++j) {
#pragma unroll
          for (int n = 0; n < kTile.partRows; ++n) {
            // Going back and forth, each multiply-add shares a factor with the one before.
            const int i = j % 2 == 0 ? n : kTile.partRows - 1 - n;
            sums[j][i] = multiplyAdd(left[depth % 2][i], right[depth % 2][j], sums[j][i]);
          }
        }
      }
    }

    const auto stage = [&](int group, T* staged, int stride) {
#pragma unroll
      for (int j = 0; j < kTile.partColumns; ++j) {
        const int own = j / kRun * Right::kGap + column + j % kRun;
        if (j / kRun != group / kGroupsInGap || own / kGroupWidth != group) continue;
#pragma unroll
        for (int i = 0; i < Left::kRuns; ++i) {
          Chunk<T> run;
#pragma unroll
          for (int n = 0; n < kRun; ++n) run.words[n] = sums[j][i * kRun + n];
          *reinterpret_cast<Chunk<T>*>(staged + own % kGroupWidth * stride + row + i * Left::kGap) = run;
        }
      }
    };
    writeThroughShared<kTile, kTile.columns / kGroupWidth>(job, output, reinterpret_cast<T*>(stages), stage);
  }

 private:
  static constexpr int kGroupWidth =
      std::min<int>(Right::kGap, std::bit_floor(kTile.sharedBytes() / sizeof(T) / (kTile.rows + 4)));
  static constexpr int kGroupsInGap = Right::kGap / kGroupWidth;
};

}  // namespace cocl::blas
