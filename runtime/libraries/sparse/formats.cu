// Conversions between sparse formats. Most sort the entries by a key.
#include "runtime/libraries/sparse/formats.h"

#include "runtime/libraries/sparse/loops.cuh"

namespace cocl::sparse {

void listCoordinates(cudaStream_t stream, const SparseMatrix& a, Indices rows, Indices columns) {
  const int64_t height = a.height();
  forEachEntry(stream, a, [=] __device__(Entry entry) {
    rows.set(entry.place, entry.valid ? entry.row : height);
    columns.set(entry.place, entry.valid ? entry.column : 0);
  });
}

void expandOffsets(cudaStream_t stream, Indices offsets, int64_t rows, int64_t count, Indices out) {
  forEachRun(stream, count, entriesPerThread(), [=] __device__(int64_t, Range range) {
    int64_t row = 0;
    for (int64_t i = range.begin; i < range.end; ++i) {
      if (row + 1 < rows && offsets[row + 1] <= i) ++row;
      if (row + 1 < rows && offsets[row + 1] <= i) row = lowerBound(offsets, {row + 1, rows}, i + 1) - 1;
      out.set(i, row);
    }
  });
}

void convertToCsr(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& out, int64_t valueBytes) {
  const int64_t count = a.places();
  Keys rows(stream, count, a.height());
  listCoordinates(stream, a, rows.values.view, out.indices);
  sortKeys(stream, rows, true);
  findRowStarts(stream, rows.values.view, count, a.height(), 1, out.offsets);
  permute(stream, out.indices.data, rows.places->view, count, out.indices.bytes());
  if (valueBytes > 0) gatherElements(stream, a.values, count, rows.places->view, count, valueBytes, out.values);
}

IndexArray sortedPlaces(cudaStream_t stream, const SparseMatrix& a) {
  // An index beyond the matrix goes last, and stays in its row. The sorts of Coo are not told the base, so they meet
  // one.
  const int64_t height = a.height(), width = a.width();
  Keys keys(stream, a.places(), keyLimit(height + 1, width + 1));
  const Indices values = keys.values.view;
  forEachEntry(stream, a, [=] __device__(Entry entry) {
    values.set(entry.place, clamped(entry.row, height) * (width + 1) + clamped(entry.column, width));
  });
  sortKeys(stream, keys, true);
  return std::move(*keys.places);
}

void convertToBsr(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& out) {
  const int64_t count = a.places(), across = divideRoundingUp(out.columns, out.blockWidth);
  const int64_t limit = keyLimit(out.blockRows(), across), bytes = bytesOf(a.type);
  const bool withValues = out.values != nullptr;
  Keys blocks(stream, count, limit);
  const Indices unsorted = blocks.values.view;
  forEachEntry(stream, a, [=] __device__(Entry entry) {
    unsorted.set(entry.place,
                 entry.valid ? entry.row / out.blockHeight * across + entry.column / out.blockWidth : limit);
  });
  sortKeys(stream, blocks, false);
  const IndexArray rankArray = rankKeys(stream, blocks);
  const Indices keys = blocks.values.view, ranks = rankArray.view;
  findRowStarts(stream, keys, count, out.blockRows(), across, out.offsets, ranks);
  if (!withValues) return;

  // The first key of each block prepares it.
  forEach(stream, count, [=] __device__(int64_t i) {
    if (keys[i] == limit || (i > 0 && keys[i] == keys[i - 1])) return;
    out.indices.set(ranks[i], keys[i] % across);
    const int64_t words = out.blockHeight * out.blockWidth * bytes / 4;
    for (int64_t word = 0; word < words; ++word) static_cast<int*>(out.values)[ranks[i] * words + word] = 0;
  });
  forEachEntry(stream, a, [=] __device__(Entry entry) {
    if (!entry.valid) return;
    const int64_t blockRow = entry.row / out.blockHeight, blockColumn = entry.column / out.blockWidth;
    const int64_t block = lowerBound(out.indices, {out.offsets[blockRow], out.offsets[blockRow + 1]}, blockColumn);
    copyElement(a.values, entry.place, out.values,
                out.placeInBlock(block, entry.row % out.blockHeight, entry.column % out.blockWidth), bytes);
  });
}

void expandBlocks(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& out) {
  const int64_t bytes = bytesOf(a.type);
  forEach(stream, a.rows + 1, [=] __device__(int64_t row) {
    const int64_t blockRow = row / a.blockHeight, inBlock = row % a.blockHeight, total = a.offsets[a.blockRows()];
    const int64_t first = clamped(a.offsets[blockRow], total);
    const int64_t end = row < a.rows ? max(first, clamped(a.offsets[blockRow + 1], total)) : first;
    int64_t place = (first * a.blockHeight + (end - first) * inBlock) * a.blockWidth;
    out.offsets.set(row, place);
    if (out.indices.data == nullptr) return;
    for (int64_t block = first; block < end; ++block) {
      for (int64_t column = 0; column < a.blockWidth; ++column, ++place) {
        out.indices.set(place, a.indices[block] * a.blockWidth + column);
        if (out.values != nullptr)
          copyElement(a.values, a.placeInBlock(block, inBlock, column), out.values, place, bytes);
      }
    }
  });
}

}  // namespace cocl::sparse
