// Matrix products in the tiles of tiles.h.
#pragma once

#include <cuda_runtime_api.h>

#include "runtime/libraries/blas/matrix.h"
#include "runtime/libraries/blas/product/plan.h"

namespace cocl::blas {

// A tile reads its factors this much at a time.
inline constexpr int kChunkBytes = 16;

// Relu keeps a NaN, and ReluOfNumbers makes it zero.
enum class Activation : uint8_t { None, Relu, ReluOfNumbers, Gelu, ReluGradient, GeluGradient };

// d = activation(alpha product + beta c + bias). All four matrices have the same size.
struct Finish {
  Scalar alpha = kOne;
  Scalar beta = kZero;
  Matrix c;
  Matrix d;       // it may be a triangle
  Matrix bias{};  // left out if it is null
  Activation activation = Activation::None;
  Matrix aux{};  // GELU's input, which is written unless it is null, and which GELU's gradient reads

  [[nodiscard]] Finish transposed() const {
    return {alpha, beta, c.transposed(), d.transposed(), bias.transposed(), activation, aux.transposed()};
  }
};

constexpr Extents extentsOf(const Finish& finish, int64_t depth) {
  return {finish.d.rows, finish.d.columns, depth, finish.d.batches};
}

// Returns false, having done nothing, if no tile serves the product or it is too small to gain from one.
bool multiplyInPlannedTiles(cudaStream_t stream, const Matrix& a, const Matrix& b, const Finish& finish,
                            Precision precision);

// The factors have the plan's storage type. Unless the tile is a CPU's or one of them is indirect, each is stored by
// rows or columns that begin at multiples of 16 bytes, and those along the depth also end at one.
void runPlan(cudaStream_t stream, const Plan& plan, const Matrix& a, const Matrix& b, const Finish& finish);

// The same for one input. Each is compiled in a file of its own.
template <Input kInput>
void launchPlan(cudaStream_t stream, const Plan& plan, const Matrix& a, const Matrix& b, const Finish& finish);

// Whether neighbours along a row of this matrix are neighbours in memory, rather than those along a column.
constexpr bool isByRows(const Matrix& matrix) {
  return matrix.columnStep == 1 && (matrix.rowStep != 1 || matrix.rows == 1);
}

}  // namespace cocl::blas
