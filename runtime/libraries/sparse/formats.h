// Conversions between formats. Each writes the arrays of `out`, and puts its work into the stream.
#pragma once

#include "runtime/libraries/sparse/arrays.h"

namespace cocl::sparse {

// Gives the row and column of each place. Those of an entry that is not valid are the height and 0.
void listCoordinates(cudaStream_t stream, const SparseMatrix& a, Indices rows, Indices columns);
// The row of each of `count` entries.
void expandOffsets(cudaStream_t stream, Indices offsets, int64_t rows, int64_t count, Indices out);

// From any format to Csr. A row's entries keep their order. Each value has `valueBytes`, and none is moved if that is
// 0.
void convertToCsr(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& out, int64_t valueBytes);

// The places of the entries, in the order of their rows and then their columns.
IndexArray sortedPlaces(cudaStream_t stream, const SparseMatrix& a);

// From any format to Bsr. Without values in `out`, only its offsets are written.
void convertToBsr(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& out);
// From Bsr to Csr, which keeps the zeros of the blocks. Neither matrix needs values, and `stored` is not read.
void expandBlocks(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& out);

void convertToDense(cudaStream_t stream, const SparseMatrix& a, const Matrix& out);
// Fills the values of a matrix whose pattern is given.
void sampleDense(cudaStream_t stream, const Matrix& a, const SparseMatrix& out);

// The nonzeros of a dense matrix, row by row.
class Nonzeros {
 public:
  Nonzeros(cudaStream_t stream, const Matrix& a);

  // The first element is how many there are.
  [[nodiscard]] Indices total() const { return starts_.view.from(a_.rows * segments_); }
  void countInRows(Indices counts) const;
  void writeOffsets(Indices offsets) const;
  // For Csr and Coo. Those beyond `out.stored` are left out.
  void writeEntries(const SparseMatrix& out) const;

 private:
  cudaStream_t stream_;
  Matrix a_;
  int64_t segments_;  // of a row, each for one thread
  IndexArray starts_;
};

// Counts the values of each Csr row whose magnitude exceeds `tolerance`.
void countLarge(cudaStream_t stream, const SparseMatrix& a, double tolerance, Indices counts);
// Copies those entries to where the offsets of `out` say.
void copyLarge(cudaStream_t stream, const SparseMatrix& a, double tolerance, const SparseMatrix& out);

}  // namespace cocl::sparse
