// A thread takes a run of neighbouring elements, so that none of these kernels needs a barrier.
#include "runtime/libraries/sparse/arrays.h"

#include <bit>

#include "runtime/libraries/sparse/loops.cuh"

namespace cocl::sparse {
namespace {

int64_t runLength() { return currentDevice().isCpu ? 8192 : 16; }

// One pass of a radix sort. Each run counts its digits, and the scan of all counts tells it where to put its keys.
template <int kBits>
void sortByDigit(cudaStream_t stream, int shift, int64_t count, Indices keys, Indices places, Indices keysOut,
                 Indices placesOut) {
  constexpr int kDigits = 1 << kBits;
  const int64_t runs = divideRoundingUp(count, runLength());
  const IndexArray table(stream, runs * kDigits + 1, count);
  const Indices starts = table.view;
  forEachRun(stream, count, runLength(), [=] __device__(int64_t run, Range range) {
    int counts[kDigits] = {};
    for (int64_t i = range.begin; i < range.end; ++i) ++counts[keys[i] >> shift & (kDigits - 1)];
#pragma unroll 1
    for (int digit = 0; digit < kDigits; ++digit) starts.set(digit * runs + run, counts[digit]);
  });
  exclusiveScan(stream, starts, runs * kDigits);
  forEachRun(stream, count, runLength(), [=] __device__(int64_t run, Range range) {
    int64_t next[kDigits];
#pragma unroll 1
    for (int digit = 0; digit < kDigits; ++digit) next[digit] = starts[digit * runs + run];
    for (int64_t i = range.begin; i < range.end; ++i) {
      const int64_t key = keys[i], to = next[key >> shift & (kDigits - 1)]++;
      keysOut.set(to, key);
      if (placesOut.data != nullptr) placesOut.set(to, shift == 0 ? i : places[i]);
    }
  });
}

void moveElements(cudaStream_t stream, bool scatters, const void* source, Indices places, int64_t count, int64_t size,
                  int64_t bytes, void* out) {
  forEach(stream, count, [=] __device__(int64_t i) {
    const int64_t place = places[i];
    if (isInside(place, size)) copyElement(source, scatters ? i : place, out, scatters ? place : i, bytes);
  });
}

}  // namespace

void exclusiveScan(cudaStream_t stream, Indices numbers, int64_t count) {
  const int64_t runs = divideRoundingUp(count + 1, runLength());
  const IndexArray array(stream, runs > 1 ? runs : 0);
  const Indices sums = array.view;
  if (runs > 1) {
    forEachRun(stream, (runs - 1) * runLength(), runLength(), [=] __device__(int64_t run, Range range) {
      int64_t sum = 0;
      for (int64_t i = range.begin; i < range.end; ++i) sum += numbers[i];
      sums.set(run, sum);
    });
    exclusiveScan(stream, sums, runs - 1);
  }
  forEachRun(stream, count + 1, runLength(), [=] __device__(int64_t run, Range range) {
    int64_t sum = run > 0 ? sums[run] : 0;
    for (int64_t i = range.begin; i < range.end; ++i) {
      const int64_t number = i < count ? numbers[i] : 0;
      numbers.set(i, sum);
      sum += number;
    }
  });
}

void copyIndices(cudaStream_t stream, Indices source, int64_t count, Indices out, int64_t step, int64_t added) {
  forEach(stream, count,
          [=] __device__(int64_t i) { out.set(i, (source.data != nullptr ? source[i * step] : i) + added); });
}

void gatherElements(cudaStream_t stream, const void* source, int64_t size, Indices places, int64_t count, int64_t bytes,
                    void* out) {
  moveElements(stream, false, source, places, count, size, bytes, out);
}

void scatterElements(cudaStream_t stream, const void* source, Indices places, int64_t count, int64_t bytes, void* out,
                     int64_t size) {
  moveElements(stream, true, source, places, count, size, bytes, out);
}

void permute(cudaStream_t stream, void* elements, Indices places, int64_t count, int64_t bytes, bool undo) {
  const Scratch copy(stream, count * bytes);
  copyBytes(stream, elements, count * bytes, copy.data());
  moveElements(stream, undo, copy.data(), places, count, count, bytes, elements);
}

int64_t keyLimit(int64_t rows, int64_t columns) {
  int64_t limit = 0;
  if (__builtin_mul_overflow(rows, columns, &limit)) unsupported("a matrix with 2^63 elements or more");
  return limit;
}

void sortKeys(cudaStream_t stream, Keys& keys, bool withPlaces) {
  const int64_t placeCount = withPlaces ? keys.count : 0;
  IndexArray otherKeys(stream, keys.count, keys.limit), otherPlaces(stream, placeCount, keys.count);
  IndexArray& places = keys.places.emplace(stream, placeCount, keys.count);
  if (keys.count == 0) return;
  const bool isCpu = currentDevice().isCpu;
  constexpr int kCpuBits = 8, kGpuBits = 4;
  const int bits = std::bit_width(static_cast<uint64_t>(keys.limit) | 1);
  for (int shift = 0; shift < bits; shift += isCpu ? kCpuBits : kGpuBits) {
    (isCpu ? sortByDigit<kCpuBits> : sortByDigit<kGpuBits>)(stream, shift, keys.count, keys.values.view, places.view,
                                                            otherKeys.view, otherPlaces.view);
    std::swap(keys.values, otherKeys);
    std::swap(places, otherPlaces);
  }
}

IndexArray rankKeys(cudaStream_t stream, const Keys& sorted) {
  const int64_t count = sorted.count, limit = sorted.limit;
  IndexArray array(stream, count + 1, count);
  const Indices keys = sorted.values.view, ranks = array.view;
  forEach(stream, count, [=] __device__(int64_t i) { ranks.set(i, keys[i] != (i + 1 < count ? keys[i + 1] : limit)); });
  exclusiveScan(stream, ranks, count);
  return array;
}

void findRowStarts(cudaStream_t stream, Indices sorted, int64_t count, int64_t rows, int64_t columns, Indices out,
                   Indices ranks) {
  forEach(stream, rows + 1, [=] __device__(int64_t row) {
    const int64_t position = lowerBound(sorted, {0, count}, row * columns);
    out.set(row, ranks.data != nullptr ? ranks[position] : position);
  });
}

}  // namespace cocl::sparse
