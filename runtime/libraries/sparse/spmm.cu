// The product of a CSR matrix and a dense matrix.
#include <optional>

#include "runtime/libraries/sparse/merge_path.cuh"
#include "runtime/libraries/sparse/products.h"

namespace cocl::sparse {
namespace {

// A dense matrix whose rows are whole, aligned packs: the program's own if it has that form, and else scratch memory.
template <class Packed>
class PackedMatrix {
 public:
  PackedMatrix(cudaStream_t stream, const Matrix& matrix, cudaDataType type)
      : width(divideRoundingUp(matrix.columns, Packed::kSize)), view(matrix) {
    const int64_t bytes = bytesOf(type);
    const auto address = reinterpret_cast<intptr_t>(matrix.data) + matrix.offset * bytes;
    if (matrix.type == type && !matrix.conjugate && matrix.columns % Packed::kSize == 0 && matrix.columnStep == 1 &&
        (address | matrix.rowStep * bytes) % alignof(Packed) == 0) {
      return;
    }
    view = {.data = memory_.emplace(stream, matrix.rows * width * sizeof(Packed)).data(),
            .type = type,
            .rows = matrix.rows,
            .columns = matrix.columns,
            .rowStep = width * Packed::kSize,
            .columnStep = 1};
  }

  [[nodiscard]] bool isScratch() const { return memory_.has_value(); }

  // Calls body(row, first column, pack) for each pack of the scratch memory. Neighbouring threads take a few rows and a
  // few packs, so that they use whole sectors of memory in either order.
  template <class Body>
  void forEachPack(cudaStream_t stream, Body body) const {
    constexpr int kRows = 8;
    auto* const packs = static_cast<Packed*>(view.data);
    forEach(stream, divideRoundingUp(view.rows, kRows) * kRows * width,
            [=, rows = view.rows, width = width] __device__(int64_t i) {
              const int64_t group = i / kRows / width, pack = i / kRows - group * width,
                            row = group * kRows + i % kRows;
              if (row < rows) body(row, pack * Packed::kSize, packs[row * width + pack]);
            });
  }

  int64_t width;  // in packs
  Matrix view;

 private:
  std::optional<Scratch> memory_;
};

template <class A, class Packed>
void copyIntoPacks(cudaStream_t stream, const Matrix& source, const PackedMatrix<Packed>& packed) {
  packed.forEachPack(stream, [=] __device__(int64_t row, int64_t first, Packed& out) {
    Packed pack;
#pragma unroll
    for (int i = 0; i < Packed::kSize; ++i)
      pack.at[i] = Elements<A>(source, 0)(row, min(first + i, source.columns - 1));
    out = pack;
  });
}

template <class A, class Packed>
void updateFromPacks(cudaStream_t stream, const PackedMatrix<Packed>& packed, const Output<A>& out) {
  packed.forEachPack(stream, [=] __device__(int64_t row, int64_t first, const Packed pack) {
#pragma unroll
    for (int i = 0; i < Packed::kSize; ++i) {
      if (first + i < out.c.columns) out.update(row, first + i, pack.at[i]);
    }
  });
}

// Adds kCount entries times their packs, of which `source` is that of row 0. It loads all before it uses any.
template <int kCount, class A, class Index, class Packed>
__device__ __forceinline__ void addProducts(const SparseMatrix& a, const Columns<Index>& columns, int64_t place,
                                            const typename A::Value* source, int64_t rowStep, Packed& sum) {
  typename A::Value values[kCount];
  Packed packs[kCount];
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    const auto column = columns(place + i);
    values[i] = keptIf(column.valid, valueAt<A>(a, place + i));
    packs[i] = *reinterpret_cast<const Packed*>(source + column.index * rowStep);
  }
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
#pragma unroll
    for (int j = 0; j < Packed::kSize; ++j) sum.at[j] = sum.at[j] + values[i] * packs[i].at[j];
  }
}

// A thread takes a tile and one pack of each row, so that neighbouring threads read a row of `b` together.
template <int kAhead, class A, class Index, class Packed>
void multiplyPacks(cudaStream_t stream, const SparseMatrix& a, const Columns<Index>& columns, const Matrix& b,
                   const Tiles<Packed, true>& tiles, const Output<A>& out) {
  using Value = A::Value;
  forEach(stream, tiles.count * tiles.width, [=] __device__(int64_t thread) {
    const int64_t index = thread / tiles.width, first = (thread - index * tiles.width) * Packed::kSize;
    const Tile tile = tiles(a, index);
    const Value* const source = static_cast<const Value*>(b.data) + b.offset + first;
    Value* const target = static_cast<Value*>(out.c.data) + out.c.offset + tile.firstRow * out.c.rowStep + first;
    const Value alpha = out.alpha.get(), beta = out.beta.get();

    int entry = 0;
    for (int row = 0; row < tile.rows + tile.hasCarry; ++row) {
      const int end = tile.endOf(a, row);
      Packed sum{};
#pragma unroll 1
      for (; entry + kAhead <= end; entry += kAhead)
        addProducts<kAhead, A>(a, columns, tile.firstEntry + entry, source, b.rowStep, sum);
#pragma unroll 1
      for (; entry < end; ++entry) addProducts<1, A>(a, columns, tile.firstEntry + entry, source, b.rowStep, sum);

      Packed* result = (row == tile.rows ? tiles.carries : tiles.heads) + thread;
      if (row < tile.rows && (row > 0 || !tile.hasHead)) {
        result = reinterpret_cast<Packed*>(target + row * out.c.rowStep);
        Packed old{};
        if (!isZero(beta)) old = *result;
#pragma unroll
        for (int i = 0; i < Packed::kSize; ++i) sum.at[i] = scaled(alpha, sum.at[i]) + scaled(beta, old.at[i]);
      }
      *result = sum;
    }
  });
}

// The values of `a` have the type that `A` computes in.
template <int kPackBytes, int kAhead, class A>
void multiplyPacked(cudaStream_t stream, int tileLength, const Scalar& alpha, const SparseMatrix& a, const Matrix& b,
                    const Scalar& beta, const Matrix& c) {
  using Plain = blas::Arithmetic<typename A::Value>;
  using Packed = Pack<typename A::Value, kPackBytes / sizeof(typename A::Value)>;
  const PackedMatrix<Packed> right(stream, b, a.type), result(stream, c, a.type);
  if (right.isScratch()) copyIntoPacks<A>(stream, b, right);
  const bool direct = !result.isScratch();
  const Output<Plain> out{direct ? alpha : blas::kOne, direct ? beta : blas::kZero, result.view};
  multiplyInTiles<Packed, true>(stream, a, tileLength, result.width, out, [&](const auto& tiles) {
    withColumns(a, [&](const auto& columns) { multiplyPacks<kAhead>(stream, a, columns, right.view, tiles, out); });
  });
  if (!direct) updateFromPacks(stream, result, Output<A>{alpha, beta, c});
}

}  // namespace

void multiplyCsrByMatrix(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& b,
                         const Scalar& beta, const Matrix& c) {
  const cudaDataType type = c.type == CUDA_R_32I ? c.type : blas::arithmeticOf(c.type);
  SparseMatrix converted = a;
  std::optional<blas::ScratchMatrix> values;
  if (a.type != type) {
    blas::assign(stream, a.valueVector(), values.emplace(stream, a.valueVector(), type).view);
    converted.values = values->view.data, converted.type = type;
  }
  dispatch<kNarrow | kInteger>({c, b}, [&]<class A>(A) {
    // A CPU wants a whole line of its cache in a pack. A GPU wants many threads with few registers each.
    if (currentDevice().isCpu) return multiplyPacked<64, 1, A>(stream, 512, alpha, converted, b, beta, c);
    multiplyPacked<16, 2, A>(stream, 128, alpha, converted, b, beta, c);
  });
}

}  // namespace cocl::sparse
