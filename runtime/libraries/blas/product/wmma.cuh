// A tile from wmma's 16 x 16 x 16 products, which the translator gives to the device's matrix unit. Shared memory holds
// two steps of each factor, the way that it is stored.
#pragma once

#include <mma.h>

#include "runtime/libraries/blas/product/output.cuh"

namespace cocl::blas {

template <const Tile& kTile, Input kInput>
class WmmaEngine {
  using T = StorageOf<kInput>;
  using Element = std::conditional_t<kInput == kHalf, __half, __nv_bfloat16>;
  static constexpr int kSide = 16, kDepth = kTile.depthBytes / sizeof(T);
  static constexpr int kDown = kTile.partRows / kSide, kAcross = kTile.partColumns / kSide;
  static constexpr int kWarpsDown = kTile.rows / kTile.partRows, kWarpsAcross = kTile.columns / kTile.partColumns;
  template <class Use, class Layout = void>
  using Fragment = nvcuda::wmma::fragment<Use, kSide, kSide, kSide,
                                          std::conditional_t<std::is_void_v<Layout>, float, Element>, Layout>;

  template <class Reader>
  struct Shared {
    static constexpr int kStride = Reader::kInners + Chunk<T>::kSize;

    BLAS_DEVICE void publish(const Prefetcher<T, Reader>& from) {
#pragma unroll
      for (int i = 0; i < Reader::kChunks; ++i)
        *reinterpret_cast<Chunk<T>*>(&elements[Reader::outerOf(i)][Reader::innerOf()]) = from.chunks[i];
    }

    BLAS_DEVICE void load(auto& fragment, int line, int depth) const {
      const T* first = Reader::kDepthIsInner ? &elements[line][depth] : &elements[depth][line];
      nvcuda::wmma::load_matrix_sync(fragment, reinterpret_cast<const Element*>(first), kStride);
    }

    alignas(32) T elements[Reader::kOuters][kStride];
  };

 public:
  template <class A, class B>
  static BLAS_DEVICE void run(const Job& job, const A& aFactor, const B& bFactor, const auto& output) {
    using namespace nvcuda::wmma;
    using ReaderOfA = ReaderOf<kTile, T, A, kTile.rows>;
    using ReaderOfB = ReaderOf<kTile, T, B, kTile.columns>;
    struct Stage {
      Shared<ReaderOfA> left;
      Shared<ReaderOfB> right;
    };
    static_assert(2 * sizeof(Stage) <= kTile.sharedBytes());
    __shared__ __align__(32) char memory[kTile.sharedBytes()];
    auto* stages = reinterpret_cast<Stage*>(memory);
    Prefetcher<T, ReaderOfA> a{{aFactor.source, job.batch, job.firstRow, job.firstDepth}};
    Prefetcher<T, ReaderOfB> b{{bFactor.source, job.batch, job.firstColumn, job.firstDepth}};

    // The warps' fragments alternate, so that all warps have a part in each group of columns.
    const int row = threadIdx.x / 32 % kWarpsDown * kSide, column = threadIdx.x / 32 / kWarpsDown * kSide;
    Fragment<accumulator> sums[kAcross][kDown];
#pragma unroll
    for (int i = 0; i < kAcross * kDown; ++i) fill_fragment(sums[i / kDown][i % kDown], 0.0F);

    a.fetch(), b.fetch();
#pragma unroll 1
    for (int step = 0; step < job.steps; ++step) {
      Stage& stage = stages[step % 2];
      stage.left.publish(a), stage.right.publish(b);
      __syncthreads();
      a.fetch(), b.fetch();
#pragma unroll
      for (int depth = 0; depth < kDepth; depth += kSide) {
        Fragment<matrix_b, std::conditional_t<B::kAlongDepth, col_major, row_major>> right[kAcross];
#pragma unroll
        for (int j = 0; j < kAcross; ++j) stage.right.load(right[j], column + j * kWarpsAcross * kSide, depth);
#pragma unroll
        for (int i = 0; i < kDown; ++i) {
          Fragment<matrix_a, std::conditional_t<A::kAlongDepth, row_major, col_major>> left;
          stage.left.load(left, row + i * kWarpsDown * kSide, depth);
#pragma unroll
          for (int j = 0; j < kAcross; ++j) mma_sync(sums[j][i], left, right[j], sums[j][i]);
        }
      }
    }

    writeThroughShared<kTile, kAcross>(job, output, reinterpret_cast<float*>(memory),
                                       [&](int j, float* staged, int stride) {
#pragma unroll
                                         for (int i = 0; i < kDown; ++i)
                                           store_matrix_sync(staged + column * stride + row + i * kWarpsDown * kSide,
                                                             sums[j][i], stride, mem_col_major);
                                       });
  }
};

}  // namespace cocl::blas
