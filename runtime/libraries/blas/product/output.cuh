// How a block turns its tile of sums into the result, as a Finish says.
#pragma once

#include <algorithm>
#include <bit>

#include "runtime/libraries/blas/arithmetic.cuh"
#include "runtime/libraries/blas/gelu.cuh"
#include "runtime/libraries/blas/product/product.h"
#include "runtime/libraries/blas/product/sources.cuh"

namespace cocl::blas {

// Four neighbours in a column.
template <class T>
struct alignas(sizeof(T) < 4 ? 8 : 16) Quad {
  T values[4];
};

// Where the columns of a matrix begin. A convolution has its own, with a column for each pixel.
struct EvenColumns {
  BLAS_DEVICE int64_t startOf(int column, int64_t step) const { return column * step; }
};

template <Input kInput, class Columns = EvenColumns, bool kFollowsPointers = false>
class Output {
  using Sum = SumOf<kInput>;
  using A = Arithmetic<Sum, std::is_same_v<Sum, float>>;
  // Besides sums, whole quads of this type can be written.
  using Narrow =
      std::conditional_t<kInput == kHalf, __half, std::conditional_t<kInput == kBfloat16, __nv_bfloat16, Sum>>;

  // Its rows are neighbours, except for a bias.
  struct Operand {
    explicit Operand(const Matrix& matrix)
        : data(static_cast<char*>(matrix.data)),
          offset(matrix.indirect ? matrix.offset : 0),
          columnStep(matrix.columnStep),
          batchStep(matrix.batchStep),
          type(matrix.type),
          isIndirect(matrix.indirect) {
      if (!isIndirect && data != nullptr) data += matrix.offset * bytesOf(type);
    }

    BLAS_DEVICE void enter(int batch, int size) {
      if constexpr (kFollowsPointers) {
        if (isIndirect) data = inGlobalMemory(reinterpret_cast<char* const*>(data)[batch]) + offset * size;
      }
      data += batch * batchStep * size;
    }

    char* data;
    int64_t offset;
    int64_t columnStep;
    int64_t batchStep;
    cudaDataType type;
    bool isIndirect;
  };

 public:
  explicit Output(const Finish& finish, const Columns& columns = {})
      : alphaFactor_(finish.alpha),
        betaFactor_(finish.beta),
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

  BLAS_DEVICE bool needsProduct() const { return !isZero(alphaFactor_.get()); }

  BLAS_DEVICE bool skips(const Job& job) const {
    return job.firstRow - (job.firstColumn + job.columns - 1) > below_ ||
           job.firstColumn - (job.firstRow + job.rows - 1) > above_;
  }

  // Writes kColumns columns of the job's tile, from `first` on. `sums` has them kStride apart, kRows in each.
  template <int kRows, int kColumns, int kStride, int kThreads>
  BLAS_DEVICE void write(const Job& job, int first, const Sum* sums) const {
    const Output own = ofBatch(job.outputBatch);
    const int columns = min(kColumns, job.columns - first), row = job.firstRow, column = job.firstColumn + first;
    const bool isWhollyStored = row + job.rows - 1 - column <= below_ && column + columns - 1 - row <= above_;
    const bool isAligned = !kFollowsPointers || reinterpret_cast<uintptr_t>(own.d_.data) % sizeof(Quad<float>) == 0;
    const Slice slice{row, column, job.rows, columns, sums};
    if (!takesQuads_ || !isWhollyStored || !isAligned || job.rows % 4 != 0) {
      own.template writeElements<kRows, kStride, kThreads>(slice);
    } else if (std::is_same_v<Narrow, Sum> || d_.type == sumOf(kInput)) {
      own.template writeQuads<Sum, kRows, kColumns, kStride, kThreads>(slice);
    } else if constexpr (!std::is_same_v<Narrow, Sum>) {
      own.template writeQuads<Narrow, kRows, kColumns, kStride, kThreads>(slice);
    }
  }

 private:
  struct Slice {
    int firstRow;
    int firstColumn;
    int rows;
    int columns;
    const Sum* sums;
  };

  // Only the output's own narrow type has the kernel's room for an activation, and float where there is none.
  static bool takesQuads(const Finish& finish) {
    const cudaDataType type = finish.d.type;
    const auto fits = [&](const Matrix& matrix) {
      const int64_t start = matrix.indirect ? 0 : reinterpret_cast<intptr_t>(matrix.data);
      const int64_t steps = matrix.offset | matrix.columnStep | (matrix.batches > 1 ? matrix.batchStep : 0);
      const bool isAligned = (start | steps * bytesOf(type)) % std::min<int64_t>(16, 4 * bytesOf(type)) == 0;
      return matrix.data == nullptr || (matrix.type == type && matrix.rowStep == 1 && isAligned);
    };
    const bool hasKernel =
        type == storageOf(kInput) || (type == sumOf(kInput) && finish.activation == Activation::None);
    return hasKernel && fits(finish.c) && fits(finish.d) && fits(finish.bias) && fits(finish.aux);
  }

  BLAS_DEVICE Output ofBatch(int batch) const {
    Output own = *this;
    own.c_.enter(batch, bytesOf(d_.type)), own.d_.enter(batch, bytesOf(d_.type));
    own.bias_.enter(batch, bytesOf(bias_.type)), own.aux_.enter(batch, bytesOf(aux_.type));
    own.alpha_ = alphaFactor_.get(), own.beta_ = betaFactor_.get();
    return own;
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

  template <int kRows, int kStride, int kThreads>
  BLAS_DEVICE void writeElements(const Slice& slice) const {
#pragma unroll 1
    for (int index = threadIdx.x; index < kRows * slice.columns; index += kThreads) {
      const int row = slice.firstRow + index % kRows, column = slice.firstColumn + index / kRows;
      if (index % kRows >= slice.rows || row - column > below_ || column - row > above_) continue;
      const auto placeIn = [&](const Operand& matrix) { return columns_.startOf(column, matrix.columnStep) + row; };
      Sum value = alpha_ * slice.sums[index / kRows * kStride + index % kRows];
      if (beta_ != 0) value += beta_ * A::load(c_.data, d_.type, placeIn(c_));
      if (hasBias_) value += A::load(bias_.data, bias_.type, column * bias_.columnStep + row * biasRowStep_);
      if (activation_ == Activation::Gelu && hasAux_) A::store(aux_.data, aux_.type, placeIn(aux_), value);
      if (activation_ != Activation::None)
        value = activated(value,
                          activation_ == Activation::GeluGradient ? A::load(aux_.data, aux_.type, placeIn(aux_)) : 0);
      A::store(d_.data, d_.type, placeIn(d_), value);
    }
  }

  template <class T>
  BLAS_DEVICE Quad<T>& quadOf(const Operand& matrix, int row, int column) const {
    return *reinterpret_cast<Quad<T>*>(reinterpret_cast<T*>(matrix.data) + columns_.startOf(column, matrix.columnStep) +
                                       row);
  }

  template <class To, class From>
  static BLAS_DEVICE Quad<To> converted(const Quad<From> quad) {
    return {{To(quad.values[0]), To(quad.values[1]), To(quad.values[2]), To(quad.values[3])}};
  }

  // A thread reads all of a group's quads of c before it writes one, so that it waits for memory once.
  template <class T, int kRows, int kColumns, int kStride, int kThreads>
  BLAS_DEVICE void writeQuads(const Slice& slice) const {
    constexpr int kDown = kRows / 4, kEach = (kDown * kColumns + kThreads - 1) / kThreads;
    constexpr bool kActivates = std::is_same_v<T, Narrow> && std::is_floating_point_v<Sum>;
    const auto inGroupsOf = [&]<int kGroup, bool kActivating>() {
#pragma unroll 1
      for (int first = threadIdx.x; first < kDown * slice.columns; first += kGroup * kThreads) {
        Quad<T> old[kGroup]{};
        const auto forEach = [&](const auto& visit) {
#pragma unroll
          for (int i = 0; i < kGroup; ++i) {
            const int row = unsigned(first + i * kThreads) % kDown * 4, column = unsigned(first + i * kThreads) / kDown;
            if (row < slice.rows && column < slice.columns) visit(i, row, column);
          }
        };
        if (beta_ != 0)
          forEach([&](int i, int row, int column) {
            old[i] = quadOf<T>(c_, slice.firstRow + row, slice.firstColumn + column);
          });
        forEach([&](int i, int row, int column) {
          writeQuad<kActivating>(slice.firstRow + row, slice.firstColumn + column,
                                 *reinterpret_cast<const Quad<Sum>*>(slice.sums + column * kStride + row), old[i]);
        });
      }
    };
    if constexpr (kActivates) {
      if (activation_ != Activation::None) return inGroupsOf.template operator()<1, true>();
    }
    inGroupsOf.template operator()<(kEach < 4 ? kEach : 4), false>();
  }

  template <bool kActivating, class T>
  BLAS_DEVICE void writeQuad(int row, int column, Quad<Sum> result, const Quad<T> old) const {
    Quad<Sum> bias{};
    if (hasBias_)
      bias = converted<Sum>(
          *reinterpret_cast<const Quad<T>*>(reinterpret_cast<const T*>(bias_.data) + column * bias_.columnStep + row));
#pragma unroll
    for (int i = 0; i < 4; ++i)
      result.values[i] = alpha_ * result.values[i] + beta_ * Sum(old.values[i]) + bias.values[i];
    if constexpr (kActivating) {
      Quad<Sum> aux{};
      if (activation_ == Activation::GeluGradient) aux = converted<Sum>(quadOf<T>(aux_, row, column));
      if (activation_ == Activation::Gelu && hasAux_) quadOf<T>(aux_, row, column) = converted<T>(result);
#pragma unroll
      for (int i = 0; i < 4; ++i) result.values[i] = activated(result.values[i], aux.values[i]);
    }
    quadOf<T>(d_, row, column) = converted<T>(result);
  }

  Factor<A> alphaFactor_;
  Factor<A> betaFactor_;
  Sum alpha_{};
  Sum beta_{};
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
#pragma unroll 1
  for (int pass = 0; pass < kGroups / kAtOnce; ++pass) {
    __syncthreads();
#pragma unroll
    for (int group = 0; group < kGroups; ++group) {
      if (group / kAtOnce == pass) stage(group, shared + group % kAtOnce * kWidth * kStride, kStride);
    }
    __syncthreads();
    output.template write<kTile.rows, kAtOnce * kWidth, kStride, kTile.threads()>(job, pass * kAtOnce * kWidth, shared);
  }
}

}  // namespace cocl::blas
