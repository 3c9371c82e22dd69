// Where the factors of a product come from.
//
// A *source* is a matrix that is read 16 bytes at a time. Its inner index runs along memory, and its outer index
// across. It gives a handle for each index, so that a thread works out once what stays the same from step to step:
//
//   Source ofBatch(int batch)       Outer outer(int index)       Inner inner(int index)
//   Outer moved(Outer, int by)      bool holds(Outer, Inner)
//   Chunk<T> load(Outer, Inner)     const T* address(Outer, Inner)
//
// What it does not hold is zero. The *lines* of a factor are the result's rows for A, and its columns for B.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>
#include <utility>

#include "runtime/libraries/blas/matrix.h"
#include "runtime/libraries/blas/product/tiles.h"

#define BLAS_DEVICE __device__ __forceinline__

namespace cocl::blas {

// Sixteen-bit floats are only moved, so they are plain bits.
template <Input kInput>
using StorageOf = std::conditional_t<
    (kInput & k16Bit) != 0, uint16_t,
    std::conditional_t<kInput == kInt8, int8_t, std::conditional_t<kInput == kDouble, double, float>>>;
template <Input kInput>
using SumOf = std::conditional_t<kInput == kInt8, int, std::conditional_t<kInput == kDouble, double, float>>;

// Narrow elements stay packed in words, or each would take a register.
template <class T>
struct alignas(16) Chunk {
  static constexpr int kSize = 16 / sizeof(T);
  using Word = std::conditional_t<sizeof(T) < 4, uint32_t, T>;
  Word words[16 / sizeof(Word)];
};

// A pointer from memory could be to any space, and each access through it would ask which.
template <class T>
BLAS_DEVICE T* inGlobalMemory(T* pointer) {
  return (T*)(T __attribute__((address_space(1)))*)pointer;
}

enum class Alignment : uint8_t { Chunks, Any, AnyThroughPointers };

template <class T, Alignment kAlignment>
class DenseSource {
 public:
  static constexpr bool kIsAligned = kAlignment == Alignment::Chunks;
  struct Outer {
    const T* start;
    int index;
  };
  using Inner = int;

  // The matrix is stored by columns.
  explicit DenseSource(const Matrix& matrix)
      : data_(static_cast<const T*>(matrix.data)),
        offset_(matrix.offset),
        batchStep_(matrix.batchStep),
        stride_(matrix.columnStep),
        outers_(matrix.columns),
        inners_(matrix.rows),
        isIndirect_(matrix.indirect) {
    if (!isIndirect_) data_ += std::exchange(offset_, 0);
  }

  BLAS_DEVICE DenseSource ofBatch(int batch) const {
    DenseSource source = *this;
    if constexpr (kAlignment == Alignment::AnyThroughPointers) {
      if (isIndirect_) source.data_ = inGlobalMemory(reinterpret_cast<const T* const*>(data_)[batch]) + offset_;
    }
    source.data_ += batch * batchStep_;
    return source;
  }

  BLAS_DEVICE Outer outer(int index) const { return moved({data_, 0}, index); }
  BLAS_DEVICE Outer moved(Outer outer, int by) const { return {outer.start + int64_t{by} * stride_, outer.index + by}; }
  BLAS_DEVICE Inner inner(int index) const { return index; }
  BLAS_DEVICE bool holds(Outer outer, Inner inner) const { return (outer.index < outers_) & (inner < inners_); }
  BLAS_DEVICE const T* address(Outer outer, Inner inner) const { return outer.start + inner; }

  BLAS_DEVICE Chunk<T> load(Outer outer, Inner inner) const {
    if (!holds(outer, inner)) return {};
    const T* first = address(outer, inner);
    const bool isWhole = inner + Chunk<T>::kSize <= inners_;
    if (kIsAligned || (kAlignment != Alignment::Any && isWhole && reinterpret_cast<uintptr_t>(first) % 16 == 0))
      return *reinterpret_cast<const Chunk<T>*>(first);
    T elements[Chunk<T>::kSize];
    if (kAlignment == Alignment::Any && isWhole) {
      __builtin_memcpy(elements, first, sizeof elements);
    } else {
#pragma unroll
      for (int i = 0; i < Chunk<T>::kSize; ++i) elements[i] = inner + i < inners_ ? first[i] : T{};
    }
    return __builtin_bit_cast(Chunk<T>, elements);
  }

 private:
  const T* data_;
  int64_t offset_;
  int64_t batchStep_;
  int stride_;
  int outers_;
  int inners_;
  bool isIndirect_;
};

// A source as a factor: kDepthIsInner says which of its indices is the depth.
template <class Source, bool kDepthIsInner>
struct FactorOf {
  static constexpr bool kAlongDepth = kDepthIsInner;
  Source source;
};

// A thread's share of bringing kLines lines of a factor to its block, kDepth of each at a time.
template <class T, class Source, bool kAlongDepth, int kLines, int kDepth, int kThreads>
class Reader {
 public:
  static constexpr bool kDepthIsInner = kAlongDepth;
  static constexpr int kOuters = kAlongDepth ? kLines : kDepth, kInners = kAlongDepth ? kDepth : kLines;
  static constexpr int kChunksAcross = kInners / Chunk<T>::kSize, kOutersAtOnce = kThreads / kChunksAcross;
  static constexpr int kChunks = kOuters / kOutersAtOnce;
  static_assert(kChunks * kOutersAtOnce == kOuters && kOutersAtOnce * kChunksAcross == kThreads);

  // Where the thread's chunk lies in a step's part of the factor.
  static BLAS_DEVICE int outerOf(int chunk) { return threadIdx.x / kChunksAcross + chunk * kOutersAtOnce; }
  static BLAS_DEVICE int innerOf() { return threadIdx.x % kChunksAcross * Chunk<T>::kSize; }

  BLAS_DEVICE Reader(const Source& whole, int batch, int firstLine, int firstDepth)
      : source(whole.ofBatch(batch)), depth_(firstDepth) {
    if constexpr (kAlongDepth) {
#pragma unroll
      for (int i = 0; i < kChunks; ++i) outers_[i] = source.outer(firstLine + outerOf(i));
    } else {
      outers_[0] = source.outer(firstDepth + outerOf(0));
      inner_ = source.inner(firstLine + innerOf());
    }
  }

  // Calls `take(chunk, outer, inner)` for each of the thread's chunks of the next step.
  BLAS_DEVICE void step(const auto& take) {
    if constexpr (kAlongDepth) {
      inner_ = source.inner(depth_ + innerOf());
      depth_ += kDepth;
    }
#pragma unroll
    for (int i = 0; i < kChunks; ++i) {
      take(i, outers_[kAlongDepth ? i : 0], inner_);
      if constexpr (!kAlongDepth) outers_[0] = source.moved(outers_[0], kOutersAtOnce);
    }
  }

  const Source source;

 private:
  int depth_;
  Source::Outer outers_[kAlongDepth ? kChunks : 1];
  Source::Inner inner_;
};

template <const Tile& kTile, class T, class Factor, int kLines>
using ReaderOf =
    Reader<T, decltype(Factor::source), Factor::kAlongDepth, kLines, kTile.depthBytes / sizeof(T), kTile.threads()>;

// A Reader whose chunks wait in registers, so that they are under way while the step before is multiplied.
template <class T, class Reader>
struct Prefetcher {
  BLAS_DEVICE void fetch() {
    reader.step([&](int i, auto outer, auto inner) { chunks[i] = reader.source.load(outer, inner); });
  }

  Reader reader;
  Chunk<T> chunks[Reader::kChunks]{};
};

// What a block computes: `steps` steps of one tile.
struct Job {
  int batch;
  int firstRow;
  int firstColumn;
  int firstDepth;
  int steps;
  int wholeDepth;
  int outputBatch;
  // Of the result, within the tile.
  int rows;
  int columns;
};

}  // namespace cocl::blas
