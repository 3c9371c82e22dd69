// A tile on a processor's core, by Goto's method. The block's one thread copies a step of each factor into arrays that
// stay in the cache, and then goes over the tile in parts that fill its vector registers.
#pragma once

#include "runtime/libraries/blas/product/output.cuh"

// These are in translator/library/intrinsics/vectors.cu.
extern "C" __device__ void __cocl_multiply_add_16_floats(float* sums, const float* values, float factor);
extern "C" __device__ void __cocl_multiply_add_8_doubles(double* sums, const double* values, double factor);

namespace cocl::blas {

template <const Tile& kTile, Input kInput>
class CpuEngine {
  using T = StorageOf<kInput>;
  static constexpr int kRun = Chunk<T>::kSize, kLanes = 64 / sizeof(T), kDepth = kTile.depthBytes / sizeof(T);
  static constexpr int kPartRows = kTile.partRows, kPartColumns = kTile.partColumns;

  // Calls `store(line, depth, chunk)` for the chunks of these lines, from `firstDepth` on.
  template <class Factor>
  static BLAS_DEVICE void copy(const decltype(Factor::source)& source, int firstLine, int lines, int firstDepth,
                               int depth, const auto& store) {
    constexpr bool kAlongDepth = Factor::kAlongDepth;
    constexpr int kMostInners = kAlongDepth ? kDepth : std::max(kTile.rows, kTile.columns);
    const int outers = kAlongDepth ? lines : depth, chunks = ((kAlongDepth ? depth : lines) + kRun - 1) / kRun;
    decltype(source.inner(0)) inners[kMostInners / kRun];
#pragma unroll 1
    for (int i = 0; i < chunks; ++i) inners[i] = source.inner((kAlongDepth ? firstDepth : firstLine) + i * kRun);
#pragma unroll 1
    for (int index = 0; index < outers; ++index) {
      const auto outer = source.outer((kAlongDepth ? firstLine : firstDepth) + index);
#pragma unroll 1
      for (int i = 0; i < chunks; ++i)
        store(kAlongDepth ? index : i * kRun, kAlongDepth ? i * kRun : index, source.load(outer, inners[i]));
    }
  }

  static BLAS_DEVICE void multiplyAdd(T* sums, const T* values, T factor) {
    if constexpr (kInput == kDouble) __cocl_multiply_add_8_doubles(sums, values, factor);
    if constexpr (kInput == kFloat) __cocl_multiply_add_16_floats(sums, values, factor);
  }

  template <int kLineStep, int kDepthStep>
  static BLAS_DEVICE void multiplyPart(const T* left, const T* right, int depth, T* sums) {
    constexpr int kVectors = kPartRows / kLanes;
    alignas(64) T part[kPartColumns * kVectors][kLanes]{};
#pragma unroll 1
    for (int p = 0; p < depth; ++p) {
#pragma unroll
      for (int i = 0; i < kPartColumns * kVectors; ++i)
        multiplyAdd(part[i], left + p * kPartRows + i % kVectors * kLanes,
                    right[p * kDepthStep + i / kVectors * kLineStep]);
    }
#pragma unroll
    for (int i = 0; i < kPartColumns * kVectors; ++i)
      multiplyAdd(sums + i / kVectors * kTile.rows + i % kVectors * kLanes, part[i], 1);
  }

 public:
  template <class A, class B>
  static BLAS_DEVICE void run(const Job& job, const A& aFactor, const B& bFactor, const auto& output) {
    // B is only read an element at a time, so it stays the way that it is stored. The padding spreads it over the
    // cache.
    constexpr int kLineStep = B::kAlongDepth ? kDepth + kLanes : 1,
                  kDepthStep = B::kAlongDepth ? 1 : kTile.columns + kLanes;
    alignas(64) T left[kTile.rows / kPartRows][kDepth][kPartRows];
    alignas(64) T right[B::kAlongDepth ? kTile.columns * kLineStep : kDepth * kDepthStep];
    alignas(64) T sums[kTile.columns * kTile.rows];
    const auto a = aFactor.source.ofBatch(job.batch);
    const auto b = bFactor.source.ofBatch(job.batch);
    const int rows = (job.rows + kPartRows - 1) / kPartRows * kPartRows;
    const int columns = (job.columns + kPartColumns - 1) / kPartColumns * kPartColumns;
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row) sums[column * kTile.rows + row] = 0;
    }

#pragma unroll 1
    for (int step = 0; step < job.steps; ++step) {
      const int firstDepth = job.firstDepth + step * kDepth, depth = min(kDepth, job.wholeDepth - firstDepth);
      copy<A>(a, job.firstRow, rows, firstDepth, depth, [&](unsigned line, int p, const Chunk<T> chunk) {
        T* first = &left[line / kPartRows][p][line % kPartRows];
#pragma unroll
        for (int i = 0; i < kRun; ++i) first[A::kAlongDepth ? i * kPartRows : i] = chunk.words[i];
      });
      copy<B>(b, job.firstColumn, columns, firstDepth, depth, [&](int line, int p, const Chunk<T> chunk) {
        *reinterpret_cast<Chunk<T>*>(right + line * kLineStep + p * kDepthStep) = chunk;
      });
#pragma unroll 1
      for (int column = 0; column < columns; column += kPartColumns) {
#pragma unroll 1
        for (int row = 0; row < rows; row += kPartRows) {
          multiplyPart<kLineStep, kDepthStep>(left[row / kPartRows][0], right + column * kLineStep, depth,
                                              sums + column * kTile.rows + row);
        }
      }
    }
    output.of(job).template write<kTile.rows, kTile.columns, kTile.rows, 1>(job, 0, sums);
  }
};

}  // namespace cocl::blas
