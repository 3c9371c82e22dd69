// Triangular solves, incomplete factorisations and banded systems.
#pragma once

#include <optional>

#include "runtime/libraries/sparse/schedule.h"

namespace cocl::sparse {

// A triangle of a matrix, with a copy of its values.
class Triangle {
 public:
  // `upper` speaks of `a` as it is seen, after any transposition.
  Triangle(cudaStream_t stream, const SparseMatrix& a, bool upper, bool unitDiagonal);

  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] cudaDataType type() const { return type_; }
  [[nodiscard]] bool hasUnitDiagonal() const { return unitDiagonal_; }

  // `values` are laid out as the matrix's. `firstZero`, unless null, is lowered to each row whose diagonal is zero.
  void setValues(cudaStream_t stream, const void* values, int* firstZero = nullptr) const;
  // There is one value for each row.
  void setDiagonal(cudaStream_t stream, const void* values) const;
  // Solves a x = alpha b. The two may be the same matrix.
  void solve(cudaStream_t stream, const Scalar& alpha, const Matrix& b, const Matrix& x) const;

 private:
  Schedule schedule_;
  cudaDataType type_;
  bool conjugate_;
  bool unitDiagonal_;
  Kept values_;
  Kept diagonal_;
};

// What stands in for a pivot whose magnitude is at most `tolerance`.
struct Boost {
  double tolerance;
  Scalar value;
};

// ILU(0) and IC(0), in place. `firstZero` is lowered to each row whose pivot is missing, zero, or for Cholesky
// negative.
void factorIncompleteLu(cudaStream_t stream, const Schedule& schedule, const Matrix& values,
                        const std::optional<Boost>& boost, int* firstZero);
void factorIncompleteCholesky(cudaStream_t stream, const Schedule& schedule, const Matrix& values, int* firstZero);

// Each column of `x` is the right side of a system, and becomes its solution. The same column of each of the three or
// five `diagonals`, from the lowest, has that system's coefficients by row. Rows may be exchanged even if
// `needsPivoting` is not set.
void solveBanded(cudaStream_t stream, const std::vector<Matrix>& diagonals, const Matrix& x, bool needsPivoting);

}  // namespace cocl::sparse
