// The order in which the rows of a triangular solve or an incomplete factorisation can be computed.
#pragma once

#include "runtime/libraries/sparse/storage.h"

namespace cocl::sparse {

// With Whole, all entries are listed, and the lower triangle gives the order.
enum class Part : uint8_t { Lower, Upper, Whole };

// A square matrix of any format, by rows with sorted columns.
struct SortedRows {
  int rows = 0;
  const int* offsets = nullptr;
  const int* columns = nullptr;
  const int* places = nullptr;     // of the values in the matrix's own array
  const int* diagonals = nullptr;  // each row's first entry that is not left of the diagonal
};

// A row depends on the rows that its entries beside the diagonal name. Its level is one above the highest of theirs, so
// the rows of a level can be computed together.
struct Schedule {
  // Reads the pattern on the host, so it waits for the stream. Refuses indices that lie outside the matrix.
  Schedule(cudaStream_t stream, const SparseMatrix& a, Part listed);

  [[nodiscard]] SortedRows sortedRows() const {
    return {rows, offsets.as<int>(), columns.as<int>(), places.as<int>(), diagonals.as<int>()};
  }

  Part part;
  int rows = 0;
  int entries = 0;
  int64_t matrixPlaces = 0;
  int firstWithoutDiagonal = 0;  // `rows` if there is none
  std::vector<int> levelStarts;  // in `order`

  Kept offsets, columns, places, diagonals;
  Kept order, deviceLevelStarts;
};

}  // namespace cocl::sparse
