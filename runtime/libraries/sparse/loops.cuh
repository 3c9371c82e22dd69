// The loops that most kernels are: over numbers, over runs of them, and over the entries of a matrix of any format.
#pragma once

#include "runtime/libraries/blas/arithmetic.cuh"
#include "runtime/libraries/sparse/storage.h"

namespace cocl::sparse {

using blas::conjugated;
using blas::dispatch;
using blas::Elements;
using blas::Factor;
using blas::fromParts;
using blas::isZero;
using blas::kInteger;
using blas::kNarrow;
using blas::kPlain;
using blas::kThreads;
using blas::realPart;
using blas::scaled;

struct Range {
  int64_t begin;
  int64_t end;
};

__device__ inline bool isInside(int64_t index, int64_t count) {
  return static_cast<uint64_t>(index) < static_cast<uint64_t>(count);
}

__device__ inline int64_t clamped(int64_t value, int64_t most) { return value < 0 ? 0 : value > most ? most : value; }

// The first number of the range for which `isBefore` fails, or the range's end.
template <class Predicate>
__device__ int64_t partitionPoint(Range range, Predicate isBefore) {
  while (range.begin < range.end) {
    const int64_t middle = range.begin + ((range.end - range.begin) >> 1);
    if (isBefore(middle)) {
      range.begin = middle + 1;
    } else {
      range.end = middle;
    }
  }
  return range.begin;
}

template <class Array>
__device__ int64_t lowerBound(const Array& sorted, Range range, int64_t wanted) {
  return partitionPoint(range, [&](int64_t i) { return sorted[i] < wanted; });
}

// The indices of a row, block row or slice. Damaged offsets cannot lead outside the arrays.
__device__ inline Range rangeOf(const SparseMatrix& a, int64_t row) {
  return {clamped(a.offsets[row], a.stored), clamped(a.offsets[row + 1], a.stored)};
}

template <class A>
__device__ A::Value valueAt(const SparseMatrix& a, int64_t place) {
  return conjugated(A::load(a.values, a.type, place), a.conjugate);
}

template <class T>
__device__ blas::RealOf<T> modulus(T value) {
  if constexpr (blas::kIsComplex<T>) return hypot(value.x, value.y);
  return fabs(realPart(value));
}

// Copies an element of any type without computing with it.
__device__ inline void copyElement(const void* source, int64_t from, void* out, int64_t to, int64_t bytes) {
  if (bytes % 4 == 0) {
    const int64_t words = bytes / 4;
    for (int64_t i = 0; i < words; ++i)
      static_cast<int*>(out)[to * words + i] = static_cast<const int*>(source)[from * words + i];
  } else {
    for (int64_t i = 0; i < bytes; ++i)
      static_cast<char*>(out)[to * bytes + i] = static_cast<const char*>(source)[from * bytes + i];
  }
}

// Where a product goes: c = alpha product + beta c. As in BLAS, c is not read if beta is zero.
template <class A>
struct Output {
  Factor<A> alpha;
  Factor<A> beta;
  Matrix c;

  __device__ __forceinline__ void update(int64_t row, int64_t column, A::Value product) const {
    const Elements<A> elements(c, 0);
    const auto factor = beta.get();
    auto sum = scaled(alpha.get(), product);
    if (!isZero(factor)) sum = sum + scaled(factor, elements(row, column));
    elements.set(row, column, sum);
  }
};

template <class Body>
__global__ BLAS_NEEDS_NO_LOCKSTEP void forEachKernel(int64_t count, Body body) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

// Calls body(i) for each i below `count`, each in a thread of its own.
template <class Body>
void forEach(cudaStream_t stream, int64_t count, Body body, int threads = kThreads) {
  blas::launchBlocks(stream, forEachKernel<Body>, divideRoundingUp(count, threads), threads, count, body);
}

// For threads that each have much to do. A CPU gives a whole block to one core, so there each thread is a block.
template <class Body>
void forEachTask(cudaStream_t stream, int64_t count, Body body) {
  forEach(stream, count, body, currentDevice().isCpu ? 1 : kThreads);
}

// Calls body(run, range) for each run of `length` numbers below `count`.
template <class Body>
void forEachRun(cudaStream_t stream, int64_t count, int64_t length, Body body) {
  forEachTask(stream, divideRoundingUp(count, length),
              [=] __device__(int64_t run) { body(run, Range{run * length, min(count, (run + 1) * length)}); });
}

// Padding, and an entry whose indices lie outside the matrix, are not valid.
struct Entry {
  int64_t place;
  int64_t row;
  int64_t column;
  bool valid;
};

// Gives the entries at ascending places.
class EntryReader {
 public:
  __device__ explicit EntryReader(const SparseMatrix& a) : a_(a) {}

  __device__ __forceinline__ Entry operator()(int64_t place) {
    const int64_t height = a_.blockHeight, width = a_.blockWidth;
    int64_t index = place, row = 0, column = 0;
    if (a_.format == Format::Bsr) {
      index = place / (height * width);
      const int64_t inBlock = place - index * height * width;
      row = a_.columnMajorBlocks ? inBlock % height : inBlock / width;
      column = a_.columnMajorBlocks ? inBlock / height : inBlock % width;
    }
    if (a_.format == Format::Coo) {
      row = a_.offsets[place];
    } else if (a_.format == Format::BlockedEll) {
      row = place / (a_.blocksInRow * width), column = place % width;
      index = row / height * a_.blocksInRow + place / width % a_.blocksInRow;
    } else {
      if (index >= end_) findBlockRow(index);
      if (a_.format == Format::SlicedEll) row = (place - a_.offsets[blockRow_]) % height;
      row += blockRow_ * height;
    }
    column += a_.indices[index] * width;
    const bool valid = isInside(row, a_.rows) && isInside(column, a_.columns);
    return a_.transposed ? Entry{place, column, row, valid} : Entry{place, row, column, valid};
  }

 private:
  __device__ __forceinline__ void findBlockRow(int64_t index) {
    const int64_t count = a_.format == Format::Csr ? a_.rows : a_.blockRows();
    ++blockRow_;
    if (blockRow_ < count && a_.offsets[blockRow_ + 1] <= index) {
      blockRow_ = lowerBound(a_.offsets, {blockRow_ + 1, count + 1}, index + 1) - 1;
    }
    end_ = blockRow_ < count ? a_.offsets[blockRow_ + 1] : INT64_MAX;
  }

  const SparseMatrix& a_;
  int64_t blockRow_ = -1;
  int64_t end_ = 0;
};

// How many entries a thread takes. It searches for the row of the first.
inline int64_t entriesPerThread() { return currentDevice().isCpu ? 4096 : 4; }

template <class Body>
void forEachEntry(cudaStream_t stream, const SparseMatrix& a, Body body) {
  forEachRun(stream, a.places(), entriesPerThread(), [=] __device__(int64_t, Range places) {
    EntryReader read(a);
#pragma unroll 1
    for (int64_t place = places.begin; place < places.end; ++place) body(read(place));
  });
}

}  // namespace cocl::sparse
