// A sparse matrix-vector product, with rows of uneven length and the matrix passed as a struct of pointers.
#include "harness.h"

using namespace bench;

struct SparseMatrix {
  int rows;
  const int* rowStarts;
  const int* columns;
  const float* values;
};

__global__ void spmv(SparseMatrix matrix, const float* __restrict__ x, float* __restrict__ y) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= matrix.rows) return;
  float sum = 0;
  for (int k = matrix.rowStarts[row]; k < matrix.rowStarts[row + 1]; ++k)
    sum += matrix.values[k] * x[matrix.columns[k]];
  y[row] = sum;
}

BENCHMARK(spmv, Kernel) {
  const int n = run.size(1 << 20, 1001);
  std::vector<int> rowStarts(n + 1);
  for (int row = 0; row < n; ++row) rowStarts[row + 1] = rowStarts[row] + static_cast<int>(hash(row, 1) % 24);
  const auto columns = generate<int>(rowStarts[n], [n](size_t k) { return static_cast<int>(hash(k, 2) % n); });
  const auto values = randomValues(rowStarts[n], 3), x = randomValues(n, 4);
  const DeviceArray<int> dRowStarts(rowStarts), dColumns(columns);
  const DeviceArray<float> dValues(values), dX(x), dY(n);
  const SparseMatrix matrix{n, dRowStarts.data(), dColumns.data(), dValues.data()};
  run.time([&] { spmv<<<blocksFor(n, 128), 128>>>(matrix, dX.data(), dY.data()); });
  const auto y = dY.read();
  for (const int row : samples(n)) {
    double want = 0;
    for (int k = rowStarts[row]; k < rowStarts[row + 1]; ++k) want += double{values[k]} * x[columns[k]];
    run.expect(y[row], want, 1e-5);
  }
}
