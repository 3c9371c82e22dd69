// Cuts a CSR matrix into tiles of equal work, however its entries are spread over its rows.
//
// The entries and the ends of the rows form one list, in their order, and a tile is a piece of it. That is the merge
// path of Merrill and Garland, "Merge-based parallel sparse matrix-vector multiplication", 2016. A tile finishes the
// rows that end in it, except one that began earlier. It leaves its part of that row as a head, and its part of the row
// that it does not end as a carry. A second kernel adds those in a fixed order.
#pragma once

#include <algorithm>
#include <limits>

#include "runtime/libraries/sparse/loops.cuh"

namespace cocl::sparse {

// Neighbouring elements of a row of a dense matrix.
template <class Value, int kCount>
struct alignas(std::min<size_t>(16, kCount * sizeof(Value))) Pack {
  static constexpr int kSize = kCount;
  Value at[kCount];

  __device__ __forceinline__ void add(const Pack& other) {
#pragma unroll
    for (int i = 0; i < kSize; ++i) at[i] = at[i] + other.at[i];
  }
};

// The value, or zero. It makes no branch, which would keep the loads of several entries from being under way together.
template <class Value>
__device__ __forceinline__ Value keptIf(bool kept, Value value) {
  const auto real = realPart(value), imaginary = blas::imaginaryPart(value);
  return fromParts<Value>(kept ? real : 0, kept ? imaginary : 0);
}

struct Tile {
  int64_t firstRow;
  int64_t firstEntry;
  int rows;  // that end in it
  int entries;
  bool hasHead;
  bool hasCarry;

  // Where one of its rows ends among its entries. The row before the first ends at 0.
  __device__ __forceinline__ int endOf(const SparseMatrix& a, int row) const {
    if (row < 0) return 0;
    return row < rows ? clamped(a.offsets[firstRow + row + 1] - firstEntry, entries) : entries;
  }
};

// With `kWholeRows`, the first cut in a row moves back to its start. A tile may then be twice as long, but only long
// rows have heads and carries. Damaged offsets cannot lead outside the arrays.
template <class Sum, bool kWholeRows>
struct Tiles {
  int length;
  int64_t count;
  int64_t width;  // how many sums make a head or a carry
  int64_t* firstRows;
  Sum* heads;
  Sum* carries;

  struct Cut {
    int64_t row;
    int64_t entry;
    bool isInRow;
  };

  __device__ __forceinline__ Cut cutBefore(const SparseMatrix& a, int64_t tile) const {
    const int64_t row = firstRows[tile], entry = tile * length - row;
    const int64_t start = kWholeRows ? a.offsets[row] : 0;
    const bool isInRow = !kWholeRows || entry - start >= length;
    return {row, clamped(isInRow ? entry : start, a.stored), isInRow};
  }

  __device__ __forceinline__ Tile operator()(const SparseMatrix& a, int64_t tile) const {
    const Cut first = cutBefore(a, tile), end = cutBefore(a, tile + 1);
    const int rows = clamped(end.row - first.row, length);
    const int entries = clamped(end.entry - first.entry, kWholeRows ? 2 * length : length);
    return {first.row, first.entry, rows, entries, first.isInRow, end.isInRow};
  }
};

inline void findFirstRows(cudaStream_t stream, const SparseMatrix& a, int64_t length, int64_t tiles,
                          int64_t* firstRows) {
  forEach(stream, tiles + 1, [=] __device__(int64_t tile) {
    firstRows[tile] =
        partitionPoint({0, a.rows}, [&](int64_t row) { return a.offsets[row + 1] + row < tile * length; });
  });
}

template <class A, class Sum, bool kWholeRows>
void finishHeads(cudaStream_t stream, const SparseMatrix& a, const Tiles<Sum, kWholeRows>& tiles,
                 const Output<A>& out) {
  forEach(stream, tiles.count * tiles.width, [=] __device__(int64_t i) {
    const int64_t tile = i / tiles.width, part = i - tile * tiles.width;
    const auto cut = tiles.cutBefore(a, tile);
    if (!cut.isInRow || tiles.firstRows[tile + 1] <= cut.row) return;
    const int64_t first = (a.offsets[cut.row] + cut.row + (kWholeRows ? tiles.length - 1 : 0)) / tiles.length;
    Sum sum = tiles.heads[i];
    constexpr int kAhead = sizeof(Sum) > 8 ? 8 : 16;
#pragma unroll kAhead
    for (int64_t earlier = clamped(first, tile); earlier < tile; ++earlier)
      sum.add(tiles.carries[earlier * tiles.width + part]);
#pragma unroll
    for (int j = 0; j < Sum::kSize; ++j) out.update(cut.row, part * Sum::kSize + j, sum.at[j]);
  });
}

// Calls `launchTiles` between the two kernels above.
template <class Sum, bool kWholeRows, class A, class Launch>
void multiplyInTiles(cudaStream_t stream, const SparseMatrix& a, int length, int64_t width, const Output<A>& out,
                     const Launch& launchTiles) {
  const int64_t count = divideRoundingUp(a.rows + a.stored, length), sums = count * width;
  const Scratch memory(stream, 2 * sums * sizeof(Sum) + (count + 1) * sizeof(int64_t));
  Sum* const heads = memory.as<Sum>();
  const Tiles<Sum, kWholeRows> tiles{length, count,       width, reinterpret_cast<int64_t*>(heads + 2 * sums),
                                     heads,  heads + sums};
  findFirstRows(stream, a, length, count, tiles.firstRows);
  launchTiles(tiles);
  finishHeads(stream, a, tiles, out);
}

// The column indices as the inner loops read them, with no more bits than they have.
template <class Index>
class Columns {
  using Unsigned = std::make_unsigned_t<Index>;

 public:
  struct Column {
    Unsigned index;  // of some column, even if it is not valid
    bool valid;
  };

  // The matrix must have a column.
  explicit Columns(const SparseMatrix& a)
      : indices_(static_cast<const Unsigned*>(a.indices.data)),
        base_(a.indices.base),
        last_(std::min<int64_t>(a.columns - 1, std::numeric_limits<Index>::max())) {}

  __device__ __forceinline__ Column operator()(int64_t place) const {
    const Unsigned index = indices_[place] - base_;
    return {index < last_ ? index : last_, index <= last_};
  }

 private:
  const Unsigned* indices_;
  Unsigned base_;
  Unsigned last_;
};

template <class Body>
void withColumns(const SparseMatrix& a, const Body& body) {
  a.indices.wide ? body(Columns<int64_t>(a)) : body(Columns<int32_t>(a));
}

}  // namespace cocl::sparse
