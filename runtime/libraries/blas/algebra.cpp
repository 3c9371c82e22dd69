#include "runtime/libraries/blas/algebra.h"

#include <algorithm>
#include <optional>

#include "runtime/libraries/blas/product/product.h"
#include "runtime/libraries/blas/scratch_matrix.h"
#include "runtime/libraries/blas/status.h"

namespace cocl::blas {
namespace {

// An operand as it is if `usable`, and else a plain copy in the type that it is computed with.
class PlainOperand {
 public:
  PlainOperand(cudaStream_t stream, const Matrix& matrix, bool usable) : view(matrix) {
    if (usable) return;
    view = copy_.emplace(stream, matrix, arithmeticOf(matrix.type)).view;
    assign(stream, matrix, view);
  }

  Matrix view;

 private:
  std::optional<ScratchMatrix> copy_;
};

void multiplyThroughScratch(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b,
                            const Scalar& beta, const Matrix& c, Precision precision) {
  const ScratchMatrix product(stream, c, arithmeticOf(c.type));
  multiply(stream, kOne, a, b, kZero, product.view, precision);
  combine(stream, alpha, product.view, beta, c, c);
}

// A small result with long sums cannot fill the device. This is into how many pieces the sums are then cut.
int64_t piecesOfSum(const Matrix& a, const Matrix& c) {
  constexpr int64_t kShortestPiece = 1024;
  constexpr int64_t kResultsPerMultiprocessor = 32768;
  if (c.batches > 1 || c.indirect || c.type == CUDA_R_32I) return 1;
  const int64_t wanted = currentDevice().multiprocessors * kResultsPerMultiprocessor / (c.rows * c.columns);
  return std::min(wanted, a.columns / kShortestPiece);
}

// The pieces are a batch of products, and the remainder is one more.
void multiplyInPieces(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                      const Matrix& c, int64_t pieces) {
  const int64_t length = a.columns / pieces, covered = length * pieces, rest = a.columns - covered;
  const ScratchMatrix products(stream, c.batched(pieces), arithmeticOf(c.type));
  const Matrix first = products.view.batched(1);
  multiplyAnyOperands(stream, kOne, a.block(0, 0, c.rows, length).batched(pieces, length * a.columnStep),
                      b.block(0, 0, length, c.columns).batched(pieces, length * b.rowStep), kZero, products.view);
  if (rest > 0)
    multiplyAnyOperands(stream, kOne, a.block(0, covered, c.rows, rest), b.block(covered, 0, rest, c.columns), kOne,
                        first);

  Matrix sideBySide = first;
  sideBySide.rows = sideBySide.columnStep = products.view.batchStep, sideBySide.columns = pieces;
  const ScratchMatrix total(stream, c, first.type);
  sumRows(stream, sideBySide, total.view.block(0, 0, sideBySide.rows, 1));
  combine(stream, alpha, total.view, beta, c, c);
}

// Each column of `a` is followed by its product with i, which meets the imaginary parts of b. That is a real product
// with the same multiplications, so the tiles of real numbers serve. The method is Van Zee's "1m".
void multiplyAsReal(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                    const Matrix& c, Precision precision) {
  const ScratchMatrix doubled(stream, a.block(0, 0, a.rows, 2 * a.columns), a.type);
  Matrix even = doubled.view.block(0, 0, a.rows, a.columns), odd = doubled.view.block(0, 1, a.rows, a.columns);
  even.columnStep *= 2, odd.columnStep *= 2;
  assign(stream, a, even);
  combine(stream, Scalar{0, 1}, even, kZero, odd, odd);
  const PlainOperand right(stream, b, b.rowStep == 1 && !b.conjugate && !b.shaped);
  multiply(stream, alpha, asReal(doubled.view), asReal(right.view), beta, asReal(c), precision);
}

// Whether a tile is so much faster that it is worth a copy of an operand.
bool isWorthCopies(const Matrix& a, const Matrix& c) {
  constexpr int64_t kLeastSide = 32, kLeastWork = 1 << 20;
  return std::min(c.rows, c.columns) >= kLeastSide && double(c.rows) * c.columns * a.columns * c.batches >= kLeastWork;
}

bool isRealOnHost(const Scalar& scalar) { return scalar.is(scalar.real); }

}  // namespace

void sumRows(cudaStream_t stream, const Matrix& a, const Matrix& sums) {
  const ScratchMatrix one(stream, Matrix{}, arithmeticOf(a.type));
  assign(stream, one.view.identity(), one.view);
  multiplyVector(stream, kOne, a, one.view.repeated(a.columns).transposed().batched(a.batches), kZero, sums);
}

void multiply(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
              const Matrix& c, Precision precision) {
  if (c.empty()) return;
  require(c.data != nullptr);
  if (alpha.is(0) || a.columns == 0) {
    if (beta.is(1)) return;
    return combine(stream, kZero, c, beta, c, c);
  }
  require(a.data != nullptr && b.data != nullptr);

  const bool suitsVectorKernel = !c.indirect && !c.shaped && c.type != CUDA_R_32I;
  if (suitsVectorKernel && c.columns == 1 && !b.shaped) return multiplyVector(stream, alpha, a, b, beta, c);
  const bool isRow = suitsVectorKernel && c.rows == 1 && !a.shaped;
  if (isRow) return multiplyVector(stream, alpha, b.transposed(), a.transposed(), beta, c.transposed());
  if (c.rowStep != 1 && c.columnStep == 1)
    return multiply(stream, alpha, b.transposed(), a.transposed(), beta, c.transposed(), precision);
  if (multiplyInPlannedTiles(stream, a, b, {.alpha = alpha, .beta = beta, .c = c, .d = c}, precision)) return;

  const bool inRealTiles = isComplex(c.type) && isWorthCopies(a, c);
  const bool avoidsPointers = c.indirect && c.type != CUDA_R_32I && isWorthCopies(a, c);
  if (c.shaped || avoidsPointers || (inRealTiles && (c.rowStep != 1 || !isRealOnHost(alpha) || !isRealOnHost(beta))))
    return multiplyThroughScratch(stream, alpha, a, b, beta, c, precision);
  if (inRealTiles) return multiplyAsReal(stream, alpha, a, b, beta, c, precision);
  const PlainOperand left(stream, a, !a.shaped), right(stream, b, !b.shaped);
  const int64_t pieces = piecesOfSum(a, c);
  if (pieces > 1) return multiplyInPieces(stream, alpha, left.view, right.view, beta, c, pieces);
  multiplyAnyOperands(stream, alpha, left.view, right.view, beta, c);
}

void solve(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b) {
  if (b.empty()) return;
  require(b.data != nullptr && (alpha.is(0) || a.data != nullptr));
  const int64_t n = a.rows;
  const bool isBand = a.below + a.above < n - 1;
  if (isBand || a.packed() || alpha.is(0)) return substitute(stream, alpha, a, b);
  // Substitution is serial, so most of a larger solve is left to products.
  const int64_t smallOrder = largestSmallTriangle(b.type);
  if (n <= smallOrder) return solveSmallTriangle(stream, alpha, a, b);

  // A lower triangle is solved from the top, and an upper one from the bottom.
  const int64_t firstSize = divideRoundingUp(n / 2, smallOrder) * smallOrder;
  const int64_t secondSize = n - firstSize;
  const int64_t first = a.above == 0 ? 0 : secondSize, second = a.above == 0 ? firstSize : 0;
  const Matrix solved = b.block(first, 0, firstSize, b.columns), rest = b.block(second, 0, secondSize, b.columns);
  solve(stream, alpha, a.block(first, first, firstSize, firstSize), solved);
  multiply(stream, Scalar{-1}, a.block(second, first, secondSize, firstSize), solved, alpha, rest);
  solve(stream, kOne, a.block(second, second, secondSize, secondSize), rest);
}

}  // namespace cocl::blas
