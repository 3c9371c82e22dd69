// cuSPARSE's products of a CSR matrix with a vector and with a dense matrix.
#include <cusparse.h>

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "../harness.h"

using namespace bench;

namespace {

struct Pattern {
  std::vector<int> offsets{0};
  std::vector<int> columns;

  [[nodiscard]] int rows() const { return static_cast<int>(offsets.size()) - 1; }
  void endRow() { offsets.push_back(static_cast<int>(columns.size())); }
};

// The 27-point stencil on a cube.
Pattern regular(const Run& run) {
  const int side = run.size(128, 48, 6);
  Pattern pattern;
  for (int row = 0; row < side * side * side; ++row) {
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
      const int x = row % side + neighbour % 3 - 1, y = row / side % side + neighbour / 3 % 3 - 1,
                z = row / side / side + neighbour / 9 - 1;
      if (std::min({x, y, z}) >= 0 && std::max({x, y, z}) < side) pattern.columns.push_back((z * side + y) * side + x);
    }
    pattern.endRow();
  }
  return pattern;
}

// The lengths of the rows follow a power law, from 2 to an eighth of the columns. The columns are spread over the row.
Pattern skewed(const Run& run) {
  const int size = run.size(1 << 21, 1 << 17, 1 << 9);
  Pattern pattern;
  for (int row = 0; row < size; ++row) {
    const int length = static_cast<int>(std::min(2 / std::pow(1.0 - uniform(row, 1), 0.9), size / 8.0)),
              gap = size / length;
    for (int i = 0; i < length; ++i)
      pattern.columns.push_back(i * gap + static_cast<int>(hash(pattern.columns.size(), 2) % gap));
    pattern.endRow();
  }
  return pattern;
}

// One column is SpMV.
template <class T>
void timeProduct(Run& run, const Pattern& pattern, int width, cusparseOrder_t order = CUSPARSE_ORDER_ROW) {
  constexpr cudaDataType kType = std::is_same_v<T, float> ? CUDA_R_32F : CUDA_R_64F;
  constexpr cusparseOperation_t kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const int size = pattern.rows();
  const auto values = randomValues<T>(pattern.columns.size(), 3),
             right = randomValues<T>(static_cast<size_t>(size) * width, 4);
  const DeviceArray<int> offsets(pattern.offsets), columns(pattern.columns);
  const DeviceArray<T> a(values), b(right), c(right.size());
  const T one = 1, zero = 0;
  const auto ok = [&](cusparseStatus_t status) { run.expect(status, CUSPARSE_STATUS_SUCCESS); };

  cusparseHandle_t handle = nullptr;
  cusparseSpMatDescr_t matrix = nullptr;
  cusparseDnVecDescr_t x = nullptr, y = nullptr;
  cusparseDnMatDescr_t in = nullptr, out = nullptr;
  const bool byRow = order == CUSPARSE_ORDER_ROW;
  ok(cusparseCreate(&handle));
  ok(cusparseCreateCsr(&matrix, size, size, pattern.offsets.back(), offsets.data(), columns.data(), a.data(),
                       CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, kType));
  ok(cusparseCreateDnVec(&x, size, b.data(), kType));
  ok(cusparseCreateDnVec(&y, size, c.data(), kType));
  ok(cusparseCreateDnMat(&in, size, width, byRow ? width : size, b.data(), kType, order));
  ok(cusparseCreateDnMat(&out, size, width, byRow ? width : size, c.data(), kType, order));

  // NVIDIA's manual names these algorithms as the fastest for each order.
  const cusparseSpMMAlg_t algorithm = byRow ? CUSPARSE_SPMM_CSR_ALG2 : CUSPARSE_SPMM_CSR_ALG1;
  const auto call = [&](auto forVector, auto forMatrix, auto last) {
    ok(width == 1 ? forVector(handle, kPlain, &one, matrix, x, &zero, y, kType, CUSPARSE_SPMV_ALG_DEFAULT, last)
                  : forMatrix(handle, kPlain, kPlain, &one, matrix, in, &zero, out, kType, algorithm, last));
  };
  size_t bytes = 0;
  call(cusparseSpMV_bufferSize, cusparseSpMM_bufferSize, &bytes);
  const DeviceArray<char> buffer(bytes + 1);
  run.time([&] { call(cusparseSpMV, cusparseSpMM, buffer.data()); });

  const auto result = c.read();
  const auto place = [&](size_t row, size_t column) { return byRow ? row * width + column : column * size + row; };
  for (const int row : samples(size)) {
    double sum = 0;
    for (int i = pattern.offsets[row]; i < pattern.offsets[row + 1]; ++i)
      sum += double{values[i]} * right[place(pattern.columns[i], row % width)];
    run.expect(result[place(row, row % width)], sum, 1e-4);
  }
  ok(cusparseDestroySpMat(matrix));
  for (const cusparseDnVecDescr_t vector : {x, y}) ok(cusparseDestroyDnVec(vector));
  for (const cusparseDnMatDescr_t dense : {in, out}) ok(cusparseDestroyDnMat(dense));
  ok(cusparseDestroy(handle));
}

}  // namespace

BENCHMARK(spmv_regular, Library) { timeProduct<float>(run, regular(run), 1); }
BENCHMARK(spmv_skewed, Library) { timeProduct<float>(run, skewed(run), 1); }
BENCHMARK(spmv_regular_double, Library) { timeProduct<double>(run, regular(run), 1); }
BENCHMARK(spmv_skewed_double, Library) { timeProduct<double>(run, skewed(run), 1); }
BENCHMARK(spmm_regular, Library) { timeProduct<float>(run, regular(run), 64); }
BENCHMARK(spmm_skewed, Library) { timeProduct<float>(run, skewed(run), 64); }
BENCHMARK(spmm_regular_by_column, Library) { timeProduct<float>(run, regular(run), 32, CUSPARSE_ORDER_COL); }
BENCHMARK(spmm_skewed_by_column, Library) { timeProduct<float>(run, skewed(run), 32, CUSPARSE_ORDER_COL); }
