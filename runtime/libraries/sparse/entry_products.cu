// The products in which a thread takes one result, or a run of entries.
#include "runtime/libraries/sparse/loops.cuh"
#include "runtime/libraries/sparse/products.h"

namespace cocl::sparse {
namespace {

template <class T>
__device__ void addAtomically(T* target, T value) {
  if constexpr (blas::kIsComplex<T>) {
    atomicAdd(&target->x, value.x), atomicAdd(&target->y, value.y);
  } else {
    atomicAdd(target, value);
  }
}

// A row of a matrix of blocks or slices. Its k-th index is `indexStep` after the one before, and likewise its values.
struct BlockedRow {
  int64_t count;
  int64_t index;
  int64_t indexStep;
  int64_t place;
  int64_t blockStep;
  int64_t columnStep;
};

__device__ __forceinline__ BlockedRow blockedRow(const SparseMatrix& a, int64_t blockRow, int64_t inBlock,
                                                 Indices ends) {
  const int64_t height = a.blockHeight, width = a.blockWidth;
  if (a.format == Format::BlockedEll) {
    return {
        a.blocksInRow, blockRow * a.blocksInRow, 1, (blockRow * height + inBlock) * a.blocksInRow * width, width, 1};
  }
  const int64_t first = clamped(a.offsets[blockRow], a.stored);
  const int64_t count = clamped(ends.data != nullptr ? ends[blockRow] : a.offsets[blockRow + 1], a.stored) - first;
  if (a.format == Format::SlicedEll) return {count / height, first + inBlock, height, first + inBlock, height, 0};
  return {count, first, 1, a.placeInBlock(first, inBlock, 0), height * width, a.columnMajorBlocks ? height : 1};
}

}  // namespace

void multiplyBlocks(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& b,
                    const Scalar& beta, const Matrix& c, const RowSelection& selection) {
  const bool masked = selection.mask.data != nullptr;
  const int64_t rows = masked ? selection.count * a.blockHeight : a.rows;
  dispatch<kNarrow | kInteger>({c, b}, [&]<class A>(A) {
    const Output<A> out{alpha, beta, c};
    forEach(stream, rows * c.columns, [=] __device__(int64_t i) {
      // Neighbouring threads write neighbouring results.
      const bool downwards = out.c.rowStep == 1;
      const int64_t line = i / (downwards ? rows : out.c.columns), inLine = i % (downwards ? rows : out.c.columns);
      const int64_t listed = downwards ? inLine : line, column = downwards ? line : inLine;
      const int64_t blockRow = masked ? selection.mask[listed / a.blockHeight] : listed / a.blockHeight;
      const int64_t inBlock = listed % a.blockHeight, row = blockRow * a.blockHeight + inBlock;
      if (!isInside(row, a.rows)) return;
      const BlockedRow walk = blockedRow(a, blockRow, inBlock, selection.ends);
      const Elements<A> right(b, 0);
      typename A::Value sum{};
      for (int64_t k = 0; k < walk.count; ++k) {
        const int64_t first = a.indices[walk.index + k * walk.indexStep] * a.blockWidth;
        if (!isInside(first, a.columns - a.blockWidth + 1)) continue;
        for (int64_t j = 0; j < a.blockWidth; ++j) {
          sum = sum + valueAt<A>(a, walk.place + k * walk.blockStep + j * walk.columnStep) * right(first + j, column);
        }
      }
      out.update(row, column, sum);
    });
  });
}

void addProductAtomically(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& x,
                          const Matrix& y) {
  dispatch<kNarrow | kInteger>({y, x}, [&]<class A>(A) {
    using Value = A::Value;
    const Factor<A> factor(alpha);
    Value* const out = static_cast<Value*>(y.data) + y.offset;
    const int64_t step = y.rowStep;
    forEachRun(stream, a.places(), entriesPerThread(), [=] __device__(int64_t, Range places) {
      EntryReader read(a);
      const Elements<A> right(x, 0);
      // Neighbouring entries of one row share an atomic addition.
      int64_t row = -1;
      Value sum{};
#pragma unroll 1
      for (int64_t place = places.begin; place < places.end; ++place) {
        const Entry entry = read(place);
        if (!entry.valid) continue;
        if (entry.row != row && row >= 0) addAtomically(out + row * step, scaled(factor.get(), sum)), sum = {};
        row = entry.row, sum = sum + valueAt<A>(a, place) * right(entry.column);
      }
      if (row >= 0) addAtomically(out + row * step, scaled(factor.get(), sum));
    });
  });
}

void multiplySampled(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                     const SparseMatrix& c) {
  dispatch<kNarrow | kInteger>({c.valueVector(), a}, [&]<class A>(A) {
    const Output<A> out{alpha, beta, c.valueVector()};
    forEachEntry(stream, c, [=] __device__(Entry entry) {
      if (!entry.valid) return;
      const Elements<A> left(a, 0), right(b, 0);
      typename A::Value sum{};
      for (int64_t k = 0; k < a.columns; ++k) sum = sum + left(entry.row, k) * right(k, entry.column);
      out.update(entry.place, 0, sum);
    });
  });
}

void widen(cudaStream_t stream, const Matrix& source, const Matrix& out) {
  dispatch<kPlain>({out}, [&]<class A>(A) {
    forEach(stream, out.rows, [=] __device__(int64_t i) {
      using Real = A::Real;
      const Real value = source.type == CUDA_R_32F ? static_cast<const float*>(source.data)[i]
                                                   : static_cast<const Real*>(source.data)[i];
      A::store(out.data, out.type, i, fromParts<typename A::Value>(value));
    });
  });
}

void addSparseVector(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& x, const Matrix& y) {
  dispatch<kNarrow>({y}, [&]<class A>(A) {
    const Output<A> out{alpha, blas::kOne, y};
    forEach(stream, x.stored, [=] __device__(int64_t i) {
      if (isInside(x.indices[i], out.c.rows)) out.update(x.indices[i], 0, valueAt<A>(x, i));
    });
  });
}

void rotateSparseVector(cudaStream_t stream, const Scalar& cosine, const Scalar& sine, const SparseMatrix& x,
                        const Matrix& y) {
  dispatch<kNarrow>({y}, [&]<class A>(A) {
    const Factor<A> c(cosine), s(sine);
    forEach(stream, x.stored, [=] __device__(int64_t i) {
      const int64_t index = x.indices[i];
      if (!isInside(index, y.rows)) return;
      const Elements<A> dense(y, 0);
      const auto first = valueAt<A>(x, i), second = dense(index);
      A::store(x.values, x.type, i, scaled(c.get(), first) + scaled(s.get(), second));
      dense.set(index, 0, scaled(c.get(), second) - scaled(s.get(), first));
    });
  });
}

void multiplyBySparseVector(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const SparseMatrix& x,
                            const Scalar& beta, const Matrix& y) {
  dispatch<kPlain>({y}, [&]<class A>(A) {
    const Output<A> out{alpha, beta, y};
    forEach(stream, y.rows, [=] __device__(int64_t row) {
      const Elements<A> dense(a, 0);
      typename A::Value sum{};
      for (int64_t i = 0; i < x.stored; ++i) {
        if (isInside(x.indices[i], a.columns)) sum = sum + dense(row, x.indices[i]) * valueAt<A>(x, i);
      }
      out.update(row, 0, sum);
    });
  });
}

}  // namespace cocl::sparse
