// How a block turns its tile of sums into the result, as a Finish says.
#pragma once

#include <algorithm>
#include <bit>

#include "runtime/libraries/blas/gelu.cuh"
#include "runtime/libraries/blas/product/product.h"
#include "runtime/libraries/blas/product/quad.cuh"
#include "runtime/libraries/blas/product/sources.cuh"

namespace cocl::blas {

// Where the columns of a matrix begin. A convolution has its own, with a column for each pixel.
struct EvenColumns {
  BLAS_DEVICE int64_t startOf(int column, int step) const { return int64_t{column} * step; }
};

// A product that is short along its depth spends most of its time here, so the common cases have loops of their own.
template <Input kInput, class Columns = EvenColumns, bool kFollowsPointers = false>
class Output {
  using Sum = SumOf<kInput>;
  // Besides sums, whole quads of this type can be written.
  using Narrow =
      std::conditional_t<kInput == kHalf, __half, std::conditional_t<kInput == kBfloat16, __nv_bfloat16, Sum>>;

  class Operand {
   public:
    explicit Operand(const Matrix& matrix)
        : data(static_cast<char*>(matrix.data)),
          columnStep(matrix.columns > 1 ? matrix.columnStep : 0),
          type(matrix.type),
          firstBytes_(matrix.offset * bytesOf(type)),
          batchBytes_(matrix.batchStep * bytesOf(type)),
          isIndirect_(matrix.indirect) {
      if (!isIndirect_ && data != nullptr) data += firstBytes_;
    }

    BLAS_DEVICE void enter(int batch) {
      if constexpr (kFollowsPointers) {
        if (isIndirect_) data = inGlobalMemory(reinterpret_cast<char* const*>(data)[batch]) + firstBytes_;
      }
      data += batch * batchBytes_;
    }

    char* data;
    int columnStep;
    cudaDataType type;

   private:
    int64_t firstBytes_;
    int64_t batchBytes_;
    bool isIndirect_;
  };

  struct Coefficient {
    explicit Coefficient(const Scalar& scalar)
        : value(static_cast<Sum>(scalar.real)), address(scalar.address), type(scalar.type) {}
    BLAS_DEVICE Sum get() const { return address == nullptr ? value : loadElement<Sum>(address, type, 0); }

    Sum value;
    const void* address;
    cudaDataType type;
  };

 public:
  explicit Output(const Finish& finish, const Columns& columns = {})
      : alpha_(finish.alpha),
        beta_(finish.beta),
        c_(finish.c),
        d_(finish.d),
        bias_(finish.bias),
        aux_(finish.aux),
        columns_(columns),
        biasRowStep_(finish.bias.rowStep),
        below_(std::min<int64_t>(finish.d.shaped ? finish.d.below : INT32_MAX, INT32_MAX)),
        above_(std::min<int64_t>(finish.d.shaped ? finish.d.above : INT32_MAX, INT32_MAX)),
        activation_(finish.activation),
        hasBias_(finish.bias.data != nullptr),
        hasAux_(finish.aux.data != nullptr),
        takesQuads_(takesQuads(finish)) {}

  BLAS_DEVICE bool needsProduct() const { return alpha_.get() != 0; }

  BLAS_DEVICE bool skips(const Job& job) const {
    return job.firstRow - (job.firstColumn + job.columns - 1) > below_ ||
           job.firstColumn - (job.firstRow + job.rows - 1) > above_;
  }

  // The output that can write this job's tile.
  BLAS_DEVICE Output of(const Job& job) const {
    Output own = *this;
    own.c_.enter(job.outputBatch), own.d_.enter(job.outputBatch), own.bias_.enter(job.outputBatch),
        own.aux_.enter(job.outputBatch);
    own.alpha_.value = alpha_.get(), own.beta_.value = beta_.get();
    const bool isWhollyStored = job.firstRow + job.rows - 1 - job.firstColumn <= below_ &&
                                job.firstColumn + job.columns - 1 - job.firstRow <= above_;
    const bool isAligned = !kFollowsPointers || reinterpret_cast<uintptr_t>(own.d_.data) % sizeof(Quad<float>) == 0;
    own.takesQuads_ = takesQuads_ && isWhollyStored && isAligned && job.rows % 4 == 0;
    return own;
  }

  // Writes kColumns columns of the job's tile, from `first` on. `sums` has them kStride apart, kRows in each.
  template <int kRows, int kColumns, int kStride, int kThreads>
  BLAS_DEVICE void write(const Job& job, int first, const Sum* sums) const {
    const Slice<kRows, kColumns, kStride, kThreads> slice{job.firstRow, job.firstColumn + first, job.rows,
                                                          min(kColumns, job.columns - first), sums};
    if (!takesQuads_) return writeElements(slice);
    if constexpr (!std::is_same_v<Narrow, Sum>) {
      if (d_.type != sumOf(kInput)) return writeQuads<Narrow>(slice);
    }
    writeQuads<Sum>(slice);
  }

 private:
  template <int kMostRows, int kMostColumns, int kColumnStride, int kThreadCount>
  struct Slice {
    static constexpr int kRows = kMostRows, kColumns = kMostColumns, kStride = kColumnStride, kThreads = kThreadCount;
    int firstRow;
    int firstColumn;
    int rows;
    int columns;
    const Sum* sums;
  };

  enum class Work : uint8_t { Scale, Add, Activate };

  static bool takesQuads(const Finish& finish) {
    const cudaDataType type = finish.d.type;
    const auto fits = [&](const Matrix& matrix) {
      const int64_t start = matrix.indirect ? 0 : reinterpret_cast<intptr_t>(matrix.data);
      const int64_t steps = matrix.offset | matrix.columnStep | (matrix.batches > 1 ? matrix.batchStep : 0);
      const bool isAligned = (start | steps * bytesOf(type)) % std::min<int64_t>(16, 4 * bytesOf(type)) == 0;
      return matrix.data == nullptr || (matrix.type == type && matrix.rowStep == 1 && isAligned);
    };
    // An activation takes much code, so only the factors' own type has it here.
    const bool hasLoop = type == storageOf(kInput) || (type == sumOf(kInput) && finish.activation == Activation::None);
    return hasLoop && finish.bias.columnStep == 0 && fits(finish.c) && fits(finish.d) && fits(finish.bias) &&
           fits(finish.aux);
  }

  BLAS_DEVICE Sum activated(Sum value, Sum aux) const {
    if constexpr (std::is_floating_point_v<Sum>) {
      if (activation_ == Activation::Relu) return value < 0 ? 0 : value;
      if (activation_ == Activation::ReluOfNumbers) return value > 0 ? value : 0;
      const Gelu<Sum> gelu(activation_ == Activation::Gelu ? value : aux);
      return activation_ == Activation::Gelu ? gelu.value() : value * gelu.derivative();
    }
    return value;
  }

  template <class Slice>
  BLAS_DEVICE void writeElements(const Slice& slice) const {
#pragma unroll 1
    for (int index = threadIdx.x; index < Slice::kRows * slice.columns; index += Slice::kThreads) {
      const int down = unsigned(index) % Slice::kRows, across = unsigned(index) / Slice::kRows;
      const int row = slice.firstRow + down, column = slice.firstColumn + across;
      if (down >= slice.rows || row - column > below_ || column - row > above_) continue;
      const auto placeIn = [&](const Operand& matrix) { return columns_.startOf(column, matrix.columnStep) + row; };
      Sum value = alpha_.value * slice.sums[across * Slice::kStride + down];
      if (beta_.value != 0) value += beta_.value * loadElement<Sum>(c_.data, d_.type, placeIn(c_));
      if (hasBias_)
        value += loadElement<Sum>(bias_.data, bias_.type, int64_t{column} * bias_.columnStep + row * biasRowStep_);
      if (activation_ != Activation::None) {
        if (activation_ == Activation::Gelu && hasAux_) storeElement(aux_.data, aux_.type, placeIn(aux_), value);
        value = activated(
            value, activation_ == Activation::GeluGradient ? loadElement<Sum>(aux_.data, aux_.type, placeIn(aux_)) : 0);
      }
      storeElement(d_.data, d_.type, placeIn(d_), value);
    }
  }

  template <class T>
  BLAS_DEVICE void writeQuads(const auto& slice) const {
    if constexpr (std::is_same_v<T, Narrow> && std::is_floating_point_v<Sum>) {
      if (activation_ != Activation::None) return writeQuads<T, Work::Activate, 1>(slice);
    }
    if (beta_.value != 0 || hasBias_) return writeQuads<T, Work::Add, 4>(slice);
    writeQuads<T, Work::Scale, 4>(slice);
  }

  // A thread takes the same rows of kMostAtOnce columns, and reads all that they need first, so that it waits once.
  template <class T, Work kWork, int kMostAtOnce, class Slice>
  BLAS_DEVICE void writeQuads(const Slice& slice) const {
    constexpr int kDown = std::min(Slice::kRows / 4, Slice::kThreads), kAcross = Slice::kThreads / kDown;
    constexpr int kAtOnce = Slice::kThreads == 1 ? 1 : std::clamp(Slice::kColumns / kAcross, 1, kMostAtOnce);
#pragma unroll 1
    for (int across = threadIdx.x / kDown; across < slice.columns; across += kAtOnce * kAcross) {
#pragma unroll 1
      for (int down = threadIdx.x % kDown * 4; down < slice.rows; down += kDown * 4) {
        const int row = slice.firstRow + down;
        // A column past the last is read as the last.
        const auto columnOf = [&](int i) { return slice.firstColumn + min(across + i * kAcross, slice.columns - 1); };
        const auto quadOf = [&](const Operand& matrix, int i) -> Quad<T>& {
          return *reinterpret_cast<Quad<T>*>(reinterpret_cast<T*>(matrix.data) + row +
                                             columns_.startOf(columnOf(i), matrix.columnStep));
        };
        Quad<Sum> values[kAtOnce];
#pragma unroll
        for (int i = 0; i < kAtOnce; ++i)
          values[i] = alpha_.value * *reinterpret_cast<const Quad<Sum>*>(
                                         slice.sums + (columnOf(i) - slice.firstColumn) * Slice::kStride + down);
        if (kWork != Work::Scale && beta_.value != 0) {
#pragma unroll
          for (int i = 0; i < kAtOnce; ++i) values[i] = values[i] + beta_.value * converted<Sum>(quadOf(c_, i));
        }
        if (kWork != Work::Scale && hasBias_) {
          const Quad<Sum> bias =
              converted<Sum>(*reinterpret_cast<const Quad<T>*>(reinterpret_cast<const T*>(bias_.data) + row));
#pragma unroll
          for (Quad<Sum>& value : values) value = value + bias;
        }
        if constexpr (kWork == Work::Activate) {
          const Quad<Sum> aux = activation_ == Activation::GeluGradient ? converted<Sum>(quadOf(aux_, 0)) : Quad<Sum>{};
          if (activation_ == Activation::Gelu && hasAux_) quadOf(aux_, 0) = converted<T>(values[0]);
#pragma unroll
          for (int i = 0; i < 4; ++i) values[0].values[i] = activated(values[0].values[i], aux.values[i]);
        }
#pragma unroll
        for (int i = 0; i < kAtOnce; ++i) {
          Quad<T>& quad = quadOf(d_, i);
          const Quad<T> result = converted<T>(values[i]);
          if (across + i * kAcross < slice.columns) quad = result;
        }
        if (kDown * 4 >= Slice::kRows) break;
      }
    }
  }

  Coefficient alpha_;
  Coefficient beta_;
  // Their rows are neighbours, except in a bias.
  Operand c_;
  Operand d_;
  Operand bias_;
  Operand aux_;
  Columns columns_;
  int biasRowStep_;
  int below_;
  int above_;
  Activation activation_;
  bool hasBias_;
  bool hasAux_;
  bool takesQuads_;
};

// Passes a tile from its threads' registers through shared memory, so that neighbouring threads write neighbouring
// elements. The tile has kGroups groups of columns, and `stage(group, sums, stride)` stores the thread's part of one.
template <const Tile& kTile, int kGroups, class Sum>
BLAS_DEVICE void writeThroughShared(const Job& job, const auto& output, Sum* shared, const auto& stage) {
  // The padding spreads a row over the banks.
  constexpr int kStride = kTile.rows + 4, kWidth = kTile.columns / kGroups;
  constexpr int kAtOnce = std::min<int>(kGroups, std::bit_floor(kTile.sharedBytes() / sizeof(Sum) / kStride / kWidth));
  static_assert(kAtOnce > 0 && kGroups % kAtOnce == 0);
  const auto own = output.of(job);
#pragma unroll 1
  for (int pass = 0; pass < kGroups / kAtOnce; ++pass) {
    __syncthreads();
#pragma unroll
    for (int group = 0; group < kGroups; ++group) {
      if (group / kAtOnce == pass) stage(group, shared + group % kAtOnce * kWidth * kStride, kStride);
    }
    __syncthreads();
    own.template write<kTile.rows, kAtOnce * kWidth, kStride, kTile.threads()>(job, pass * kAtOnce * kWidth, shared);
  }
}

}  // namespace cocl::blas
