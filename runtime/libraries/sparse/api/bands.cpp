// The tridiagonal and pentadiagonal solvers, which differ in how their systems are laid out.
#include "runtime/libraries/sparse/api/entry.h"
#include "runtime/libraries/sparse/solvers.h"

namespace cocl::sparse {
namespace {

// Each system is a column.
Matrix systemsOf(Typed data, int rows, int count, int64_t rowStep, int64_t systemStep) {
  require(rows >= 0 && count >= 0);
  return {.data = data.data,
          .type = data.type,
          .rows = rows,
          .columns = count,
          .rowStep = rowStep,
          .columnStep = systemStep};
}

std::vector<Matrix> diagonalsOf(std::initializer_list<Typed> arrays, const Matrix& layout) {
  std::vector<Matrix> diagonals;
  for (const Typed array : arrays) diagonals.emplace_back(layout).data = array.data;
  return diagonals;
}

template <bool kPivoting>
void solveForColumns(const Handle& handle, int m, int n, Typed lower, Typed diagonal, Typed upper, Typed b, int ldb,
                     void* /*buffer*/) {
  const Matrix x = blas::matrixOf(b, m, n, ldb);
  solveBanded(handle.stream, diagonalsOf({lower, diagonal, upper}, x.repeated(n)), x, kPivoting);
}
constexpr auto gtsv2 = solveForColumns<true>, gtsv2NoPivot = solveForColumns<false>;

void gtsv2Strided(const Handle& handle, int m, Typed lower, Typed diagonal, Typed upper, Typed x, int batches,
                  int stride, void* /*buffer*/) {
  require(stride >= m);
  const Matrix systems = systemsOf(x, m, batches, 1, stride);
  solveBanded(handle.stream, diagonalsOf({lower, diagonal, upper}, systems), systems, false);
}

// Algorithm 0 is elimination without pivoting, 1 with it, and 2 is QR.
void gtsvInterleaved(const Handle& handle, int algorithm, int m, Typed lower, Typed diagonal, Typed upper, Typed x,
                     int batches, void* /*buffer*/) {
  requireBetween(0, algorithm, 2);
  const Matrix systems = systemsOf(x, m, batches, batches, 1);
  solveBanded(handle.stream, diagonalsOf({lower, diagonal, upper}, systems), systems, algorithm != 0);
}

void gpsvInterleaved(const Handle& handle, int algorithm, int m, Typed lowest, Typed lower, Typed diagonal, Typed upper,
                     Typed highest, Typed x, int batches, void* /*buffer*/) {
  require(algorithm == 0);
  const Matrix systems = systemsOf(x, m, batches, batches, 1);
  solveBanded(handle.stream, diagonalsOf({lowest, lower, diagonal, upper, highest}, systems), systems, true);
}

}  // namespace
}  // namespace cocl::sparse

__SPARSE_BANDS(SPARSE_DEFINE)
