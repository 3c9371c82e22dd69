// The product of a CSR matrix and a dense vector.
#include "runtime/libraries/sparse/merge_path.cuh"
#include "runtime/libraries/sparse/products.h"

namespace cocl::sparse {
namespace {

template <class A>
using Sum = Pack<typename A::Value, 1>;

template <class A, class Index>
__device__ __forceinline__ A::Value productAt(const SparseMatrix& a, const Columns<Index>& columns, const Matrix& x,
                                              int64_t place) {
  const auto column = columns(place);
  const auto product = valueAt<A>(a, place) * conjugated(A::load(x.data, x.type, column.index), x.conjugate);
  return keptIf(column.valid, product);
}

// The sum of fewer than kRun numbers. It reads that many whatever their count.
template <int kRun, class Value>
__device__ __forceinline__ Value sumOfFew(const Value* numbers, int count) {
  Value sum{};
#pragma unroll
  for (int i = 0; i < kRun - 1; ++i) sum = sum + keptIf(i < count, numbers[i]);
  return sum;
}

// A block takes a tile. It puts the products into shared memory, sums each run of kRun there, and then gives each row
// to a thread, for which a long row is mostly whole runs. kRun is odd, so that the runs begin in different banks.
template <class A, class Index, int kRun>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads)
    tileKernel(SparseMatrix a, Columns<Index> columns, Matrix x, Tiles<Sum<A>, false> tiles, Output<A> out) {
  using Value = A::Value;
  __shared__ Value products[(kThreads + 1) * kRun], runs[kThreads];
  const Tile tile = tiles(a, blockIdx.x);
  const int thread = threadIdx.x;

  // Reading on into the next tile costs less than testing each entry.
  if (a.stored - tile.firstEntry >= kThreads * kRun) {
    Value own[kRun];
#pragma unroll
    for (int i = 0; i < kRun; ++i) own[i] = productAt<A>(a, columns, x, tile.firstEntry + thread + i * kThreads);
#pragma unroll
    for (int i = 0; i < kRun; ++i) products[thread + i * kThreads] = own[i];
  } else {
#pragma unroll 1
    for (int i = thread; i < tile.entries; i += kThreads)
      products[i] = productAt<A>(a, columns, x, tile.firstEntry + i);
  }
  int begin = tile.endOf(a, thread - 1), end = tile.endOf(a, thread);
  __syncthreads();
  Value run = products[thread * kRun];
#pragma unroll
  for (int i = 1; i < kRun; ++i) run = run + products[thread * kRun + i];
  runs[thread] = run;
  __syncthreads();

  for (int row = thread; row <= tile.rows; row += kThreads) {
    if (row >= kThreads) begin = tile.endOf(a, row - 1), end = tile.endOf(a, row);
    const int firstRun = (begin + kRun - 1U) / kRun,
              endRun = max(firstRun, static_cast<int>(static_cast<unsigned>(end) / kRun));
    Value sum = sumOfFew<kRun>(products + begin, min(end, firstRun * kRun) - begin) +
                sumOfFew<kRun>(products + endRun * kRun, end - endRun * kRun);
#pragma unroll 4
    for (int i = firstRun; i < endRun; ++i) sum = sum + runs[i];
    if (row == tile.rows) {
      tiles.carries[blockIdx.x] = {sum};
    } else if (row == 0) {
      tiles.heads[blockIdx.x] = {sum};
    } else {
      out.update(tile.firstRow + row, 0, sum);
    }
  }
}

// A CPU's few cores take tasks as they come free, which balances them well enough.
template <class A, class Index>
void multiplyRowByRow(cudaStream_t stream, const SparseMatrix& a, const Columns<Index>& columns, const Matrix& x,
                      const Output<A>& out) {
  constexpr int64_t kEntriesInTask = 16384;
  const int64_t rowsInTask = divideRoundingUp(a.rows, divideRoundingUp(a.stored, kEntriesInTask));
  forEachRun(stream, a.rows, rowsInTask, [=] __device__(int64_t, Range rows) {
    for (int64_t row = rows.begin; row < rows.end; ++row) {
      const Range range = rangeOf(a, row);
      typename A::Value sum{};
      for (int64_t place = range.begin; place < range.end; ++place) sum = sum + productAt<A>(a, columns, x, place);
      out.update(row, 0, sum);
    }
  });
}

template <class A, class Index>
void multiplyByBlocks(cudaStream_t stream, const SparseMatrix& a, const Columns<Index>& columns, const Matrix& x,
                      const Output<A>& out) {
  // Longer runs leave room for too few blocks.
  constexpr int kRun = sizeof(typename A::Value) > sizeof(double) ? 5 : 7;
  multiplyInTiles<Sum<A>, false>(stream, a, kThreads * kRun, 1, out, [&](const auto& tiles) {
    blas::launch(stream, tileKernel<A, Index, kRun>, tiles.count, a, columns, x, tiles, out);
  });
}

}  // namespace

void multiplyCsrByVector(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& x,
                         const Scalar& beta, const Matrix& y) {
  Matrix elements = x;
  elements.data = static_cast<char*>(x.data) + x.offset * bytesOf(x.type);
  dispatch<kNarrow | kInteger>({y, x}, [&]<class A>(A) {
    const Output<A> out{alpha, beta, y};
    withColumns(a, [&](const auto& columns) {
      if (currentDevice().isCpu) return multiplyRowByRow(stream, a, columns, elements, out);
      multiplyByBlocks(stream, a, columns, elements, out);
    });
  });
}

}  // namespace cocl::sparse
