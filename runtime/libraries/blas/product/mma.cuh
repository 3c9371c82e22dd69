// A tile from NVIDIA's mma.sync. Asynchronous copies keep all the stages of shared memory under way, and each warp
// loads the fragments of its next 32 bytes of depth while it multiplies the last.
#pragma once

#include "runtime/libraries/blas/product/async_copy.cuh"
#include "runtime/libraries/blas/product/output.cuh"

namespace cocl::blas {

// The instruction that multiplies 16 rows by 8 columns, 32 bytes deep.
template <Input kInput, class Sum, class Word>
BLAS_DEVICE void multiplyFragments(Sum (&d)[4], const Word* a, const Word* b) {
#define BLAS_MMA(form, kind)                                                                      \
  asm("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
      : kind(d[0]), kind(d[1]), kind(d[2]), kind(d[3])                                            \
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
  if constexpr (kInput == kHalf) BLAS_MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f");
  if constexpr (kInput == kBfloat16) BLAS_MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f");
  if constexpr (kInput == kTf32) BLAS_MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f");
  if constexpr (kInput == kInt8) BLAS_MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r");
#undef BLAS_MMA
  if constexpr (kInput == kDouble) {
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
        : "d"(a[0]), "d"(a[1]), "d"(b[0]));
  }
}

// One factor's part of a stage, the way that it is stored. The chunks of each row are permuted, so that a warp reads
// each bank once, which padding would achieve only with more memory.
template <Input kInput, class Reader, bool kIsB>
class MmaSide {
  using T = StorageOf<kInput>;
  static constexpr unsigned kChunks = Reader::kChunksAcross, kRun = Chunk<T>::kSize, kRowBytes = kChunks * 16;
  // ldmatrix transposes only 16-bit elements, and has no form for doubles.
  static constexpr bool kByWords = kInput == kDouble || (kInput == kTf32 && !Reader::kDepthIsInner);
  static_assert(kInput != kInt8 || Reader::kDepthIsInner);

 public:
  static constexpr unsigned kBytes = Reader::kOuters * kRowBytes;
  using Word = std::conditional_t<kInput == kDouble, double, uint32_t>;
  // For 16 lines: one instruction's operand of A, or two of B.
  static constexpr int kWords = kInput == kDouble ? 2 : 4;

  // The warp's lines begin at `line`.
  explicit BLAS_DEVICE MmaSide(unsigned line) {
    const unsigned lane = threadIdx.x % 32, quarter = lane / 8;
    if constexpr (kByWords) {
      laneOffset_ = offsetOf(line + lane / 4, lane % 4);
    } else if constexpr (Reader::kDepthIsInner) {
      laneOffset_ = offsetOf(line + lineOf(quarter) + lane % 8, depthOf(quarter));
    } else {
      laneOffset_ = offsetOf(line + lineOf(quarter), depthOf(quarter) + lane % 8);
    }
  }

  static BLAS_DEVICE void copy(Reader& reader, char* shared) {
    reader.step([&](int i, auto outer, auto inner) {
      char* to = shared + placeOf(Reader::outerOf(i), Reader::innerOf());
      if constexpr (std::remove_const_t<decltype(reader.source)>::kIsAligned) {
        copyAsynchronously<Reader::kDepthIsInner>(to, reader.source.address(outer, inner),
                                                  reader.source.holds(outer, inner));
      } else {
        *reinterpret_cast<Chunk<T>*>(to) = reader.source.load(outer, inner);
      }
    });
  }

  // Both numbers are constants once the loops are unrolled, and `line` counts from the warp's.
  BLAS_DEVICE void load(Word (&words)[kWords], const char* shared, unsigned line, unsigned depth) const {
    if constexpr (kByWords) {
#pragma unroll
      for (int i = 0; i < kWords; ++i) {
        const unsigned offset =
            kInput == kDouble ? moved(line + 8 * i, depth) : moved(line + lineOf(i), depth + depthOf(i));
        words[i] = *reinterpret_cast<const Word*>(shared + offset);
      }
    } else {
#define BLAS_LOAD_MATRICES(form)                                                          \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4" form ".shared.b16 {%0, %1, %2, %3}, [%4];" \
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])           \
               : "r"(sharedAddressOf(shared) + moved(line, depth))                        \
               : "memory")
      if constexpr (Reader::kDepthIsInner) BLAS_LOAD_MATRICES("");
      if constexpr (!Reader::kDepthIsInner) BLAS_LOAD_MATRICES(".trans");
#undef BLAS_LOAD_MATRICES
    }
    if constexpr (kInput == kTf32) {
      // The instruction drops the low bits, which would shrink every product. This factor adds as much as that takes on
      // average, and less than the last bit that stays. Exact rounding would cost twice the instructions.
      constexpr float kRounding = 1 + 0.72F * 0x1p-11F;
#pragma unroll
      for (Word& word : words) word = __float_as_uint(__uint_as_float(word) * kRounding);
    }
  }

 private:
  // Where each of the four words of a fragment begins.
  static BLAS_DEVICE unsigned lineOf(unsigned word) { return 8 * (kIsB ? word / 2 : word % 2); }
  static BLAS_DEVICE unsigned depthOf(unsigned word) { return kRun * (kIsB ? word % 2 : word / 2); }

  static BLAS_DEVICE unsigned placeOf(unsigned outer, unsigned inner) {
    constexpr unsigned kPermuted = kChunks < 8 ? kChunks : 8;
    const unsigned key = (outer / (8 / kPermuted) << (kByWords ? 1 : 0)) % kPermuted;
    return outer * kRowBytes + (inner * sizeof(T) ^ key * 16);
  }
  static BLAS_DEVICE unsigned offsetOf(unsigned line, unsigned depth) {
    return Reader::kDepthIsInner ? placeOf(line, depth) : placeOf(depth, line);
  }

  // The same as offsetOf for the lane's place plus this one, with most of the sum left as a constant.
  BLAS_DEVICE unsigned moved(unsigned line, unsigned depth) const {
    const unsigned outer = Reader::kDepthIsInner ? line : depth,
                   bytes = (Reader::kDepthIsInner ? depth : line) * sizeof(T);
    return (laneOffset_ ^ bytes % 128) + bytes / 128 * 128 + outer * kRowBytes;
  }

  unsigned laneOffset_;
};

template <const Tile& kTile, Input kInput>
class MmaEngine {
  using T = StorageOf<kInput>;
  using Sum = SumOf<kInput>;
  static constexpr int kSide = 16, kSlices = kTile.depthBytes / 32, kSliceDepth = 32 / sizeof(T);
  static constexpr int kDown = kTile.partRows / kSide, kAcross = kTile.partColumns / kSide;
  static constexpr int kWarpsDown = kTile.rows / kTile.partRows, kWarpsAcross = kTile.columns / kTile.partColumns;
  static_assert(kSlices % 2 == 0);

 public:
  template <class A, class B>
  static BLAS_DEVICE void run(const Job& job, const A& aFactor, const B& bFactor, const auto& output) {
    ReaderOf<kTile, T, A, kTile.rows> a(aFactor.source, job.batch, job.firstRow, job.firstDepth);
    ReaderOf<kTile, T, B, kTile.columns> b(bFactor.source, job.batch, job.firstColumn, job.firstDepth);
    using Left = MmaSide<kInput, decltype(a), false>;
    using Right = MmaSide<kInput, decltype(b), true>;
    constexpr unsigned kStageBytes = Left::kBytes + Right::kBytes;
    __shared__ __align__(128) char shared[kTile.stages * kStageBytes];

    // The warps' fragments alternate, so that all warps have a part in each group of columns.
    const unsigned row = threadIdx.x / 32 % kWarpsDown * kSide, column = threadIdx.x / 32 / kWarpsDown * kSide;
    const Left leftSide(row);
    const Right rightSide(column);
    typename Left::Word left[2][kDown][Left::kWords], right[2][kAcross][Right::kWords];
    const auto copyStep = [&](unsigned stage) {
      Left::copy(a, shared + stage), Right::copy(b, shared + stage + Left::kBytes);
      commitCopies();
    };
    const auto loadSlice = [&](unsigned stage, int slice) {
#pragma unroll
      for (int i = 0; i < kDown; ++i)
        leftSide.load(left[slice % 2][i], shared + stage, i * kWarpsDown * kSide, slice * kSliceDepth);
#pragma unroll
      for (int j = 0; j < kAcross; ++j)
        rightSide.load(right[slice % 2][j], shared + stage + Left::kBytes, j * kWarpsAcross * kSide,
                       slice * kSliceDepth);
    };

    Sum sums[2 * kAcross][kDown][4]{};
#pragma unroll 1
    for (int stage = 0; stage < kTile.stages; ++stage) copyStep(stage * kStageBytes);
    awaitCopies<kTile.stages - 1>();
    __syncthreads();
    unsigned stage = 0;
    loadSlice(stage, 0);
#pragma unroll 1
    for (int step = 0; step < job.steps; ++step) {
#pragma unroll
      for (int slice = 0; slice < kSlices; ++slice) {
        // All warps have the step's last fragments once they pass the barrier, so its stage can be filled again.
        const unsigned used = stage;
        if (slice == kSlices - 1) {
          awaitCopies<kTile.stages - 2>();
          __syncthreads();
          stage = stage + kStageBytes == sizeof shared ? 0 : stage + kStageBytes;
        }
        loadSlice(stage, (slice + 1) % kSlices);
        if (slice == kSlices - 1) copyStep(used);
#pragma unroll
        for (int j = 0; j < 2 * kAcross; ++j) {
#pragma unroll
          for (int n = 0; n < kDown; ++n) {
            const int i = j % 2 == 0 ? n : kDown - 1 - n;
            multiplyFragments<kInput>(sums[j][i], left[slice % 2][i],
                                      right[slice % 2][j / 2] + j % 2 * Right::kWords / 2);
          }
        }
      }
    }
    awaitCopies<0>();

    const unsigned lane = threadIdx.x % 32;
    writeThroughShared<kTile, kAcross>(
        job, output, reinterpret_cast<Sum*>(shared), [&](int group, Sum* staged, int stride) {
          Sum* own = staged + (column + lane % 4 * 2) * stride + row + lane / 4;
#pragma unroll
          for (int i = 0; i < 2 * kDown * 4; ++i) {
            const int half = i / 4 / kDown, down = i / 4 % kDown, element = i % 4;
            own[(half * 8 + element % 2) * stride + down * kWarpsDown * kSide + element / 2 * 8] =
                sums[2 * group + half][down][element];
          }
        });
  }
};

}  // namespace cocl::blas
