// Conversions between dense and sparse matrices, and the removal of small entries.
#include "runtime/libraries/sparse/formats.h"
#include "runtime/libraries/sparse/loops.cuh"

namespace cocl::sparse {
namespace {

constexpr int64_t kSegment = 32;

__device__ int64_t placeOf(const Matrix& a, int64_t row, int64_t column) {
  return a.offset + row * a.rowStep + column * a.columnStep;
}

// Reads only bits, so that one kernel serves every type. A negative zero is a zero.
__device__ bool isNonzero(const Matrix& a, int64_t place) {
  if (a.type == CUDA_R_8I) return static_cast<const int8_t*>(a.data)[place] != 0;
  if (blas::isHalfSized(a.type)) return (static_cast<const uint16_t*>(a.data)[place] & INT16_MAX) != 0;
  if (a.type == CUDA_R_32I) return static_cast<const int*>(a.data)[place] != 0;
  const int words = bytesOf(a.type) / 4;
  int bits = 0;
  for (int i = 0; i < words; ++i) {
    const bool hasSign = !blas::isDouble(a.type) || i % 2 == 1;
    bits |= static_cast<const int*>(a.data)[place * words + i] & (hasSign ? INT32_MAX : -1);
  }
  return bits != 0;
}

__device__ void clearElement(void* data, int64_t place, int64_t bytes) {
  for (int64_t i = 0; i < bytes; ++i) static_cast<char*>(data)[place * bytes + i] = 0;
}

// Calls body(segment, row, columns). Neighbouring threads take what is near in memory.
template <class Body>
void forEachSegment(cudaStream_t stream, const Matrix& a, int64_t segments, Body body) {
  forEach(stream, a.rows * segments, [=] __device__(int64_t i) {
    const int64_t row = a.rowStep == 1 ? i % a.rows : i / segments, part = a.rowStep == 1 ? i / a.rows : i % segments;
    body(row * segments + part, row, Range{part * kSegment, min(a.columns, (part + 1) * kSegment)});
  });
}

}  // namespace

void convertToDense(cudaStream_t stream, const SparseMatrix& a, const Matrix& out) {
  if (out.empty()) return;
  const int64_t bytes = bytesOf(out.type);
  const Matrix lines = out.rowStep == 1 && out.columnStep >= out.rows ? out : out.transposed();
  if (lines.columnStep == lines.rows) {
    clearBytes(stream, out.data, out.rows * out.columns * bytes);
  } else {
    check(cudaMemset2DAsync(out.data, lines.columnStep * bytes, 0, lines.rows * bytes, lines.columns, stream));
  }
  forEachEntry(stream, a, [=] __device__(Entry entry) {
    if (entry.valid) copyElement(a.values, entry.place, out.data, placeOf(out, entry.row, entry.column), bytes);
  });
}

void sampleDense(cudaStream_t stream, const Matrix& a, const SparseMatrix& out) {
  const int64_t bytes = bytesOf(a.type);
  forEachEntry(stream, out, [=] __device__(Entry entry) {
    if (!entry.valid) return clearElement(out.values, entry.place, bytes);
    copyElement(a.data, placeOf(a, entry.row, entry.column), out.values, entry.place, bytes);
  });
}

Nonzeros::Nonzeros(cudaStream_t stream, const Matrix& a)
    : stream_(stream),
      a_(a),
      segments_(divideRoundingUp(a.columns, kSegment)),
      starts_(stream, a.rows * segments_ + 1) {
  const Indices starts = starts_.view;
  forEachSegment(stream, a, segments_, [=] __device__(int64_t segment, int64_t row, Range columns) {
    int count = 0;
    for (int64_t column = columns.begin; column < columns.end; ++column) count += isNonzero(a, placeOf(a, row, column));
    starts.set(segment, count);
  });
  exclusiveScan(stream, starts, a.rows * segments_);
}

void Nonzeros::countInRows(Indices counts) const {
  forEach(stream_, a_.rows, [counts, starts = starts_.view, segments = segments_] __device__(int64_t row) {
    counts.set(row, starts[(row + 1) * segments] - starts[row * segments]);
  });
}

void Nonzeros::writeOffsets(Indices offsets) const {
  copyIndices(stream_, starts_.view, a_.rows + 1, offsets, segments_);
}

void Nonzeros::writeEntries(const SparseMatrix& out) const {
  const int64_t bytes = bytesOf(a_.type);
  forEachSegment(stream_, a_, segments_,
                 [out, bytes, a = a_, starts = starts_.view] __device__(int64_t segment, int64_t row, Range columns) {
                   int64_t place = starts[segment];
                   for (int64_t column = columns.begin; column < columns.end && place < out.stored; ++column) {
                     if (!isNonzero(a, placeOf(a, row, column))) continue;
                     if (out.format == Format::Coo) out.offsets.set(place, row);
                     out.indices.set(place, column);
                     copyElement(a.data, placeOf(a, row, column), out.values, place++, bytes);
                   }
                 });
}

// A NaN is never small.
void countLarge(cudaStream_t stream, const SparseMatrix& a, double tolerance, Indices counts) {
  dispatch<kPlain>({a.valueVector()}, [&]<class A>(A) {
    const auto small = static_cast<A::Real>(tolerance);
    forEach(stream, a.rows, [=] __device__(int64_t row) {
      const Range range = rangeOf(a, row);
      int64_t count = 0;
      for (int64_t place = range.begin; place < range.end; ++place) count += !(modulus(valueAt<A>(a, place)) <= small);
      counts.set(row, count);
    });
  });
}

void copyLarge(cudaStream_t stream, const SparseMatrix& a, double tolerance, const SparseMatrix& out) {
  dispatch<kPlain>({a.valueVector()}, [&]<class A>(A) {
    const auto small = static_cast<A::Real>(tolerance);
    forEach(stream, a.rows, [=] __device__(int64_t row) {
      const Range range = rangeOf(a, row);
      Range room = rangeOf(out, row);
      for (int64_t place = range.begin; place < range.end && room.begin < room.end; ++place) {
        const auto value = valueAt<A>(a, place);
        if (modulus(value) <= small) continue;
        out.indices.set(room.begin, a.indices[place]);
        A::store(out.values, out.type, room.begin++, value);
      }
    });
  });
}

}  // namespace cocl::sparse
