// Brings the operands of a product into a form that a tile's kernel can read.
#include "runtime/libraries/blas/product/product.h"

#include <algorithm>

#include <array>
#include "runtime/libraries/blas/clblast_product.h"
#include "runtime/libraries/blas/kernels.h"
#include "runtime/libraries/blas/scratch_matrix.h"

namespace cocl::blas {
namespace {

// Here and below, a factor has a row for each row or column of the result, and the depth runs along its rows.
bool isReadable(const Matrix& factor, const Plan& plan, bool anyAlignment) {
  const bool byRows = isByRows(factor);
  const int64_t stride = byRows ? factor.rowStep : factor.columnStep, size = bytesOf(factor.type);
  if (factor.shaped || factor.type != storageOf(plan.input) || (!byRows && factor.rowStep != 1)) return false;
  if (stride < 0 || stride > INT32_MAX || (plan.input == kInt8 && !byRows)) return false;
  if (anyAlignment) return true;
  const int64_t start = reinterpret_cast<intptr_t>(factor.data) + factor.offset * size;
  const int64_t steps = stride | (factor.batches > 1 ? factor.batchStep : 0) | (byRows ? factor.columns : 0);
  return !factor.indirect && (start | steps * size) % kChunkBytes == 0;
}

// A factor as it is, or else a copy whose rows or columns are padded to whole chunks.
class ReadableFactor {
 public:
  ReadableFactor(cudaStream_t stream, const Matrix& factor, const Plan& plan, bool isUsable) : view(factor) {
    if (isUsable) return;
    const cudaDataType type = storageOf(plan.input);
    const bool byRows = isByRows(factor) || plan.input == kInt8;
    const bool isShared = factor.batchStep == 0 && !factor.indirect;
    const Matrix source =
        (byRows ? factor.transposed() : factor).batched(isShared ? 1 : factor.batches, factor.batchStep);
    const int64_t chunk = kChunkBytes / bytesOf(type);
    const int64_t padded = divideRoundingUp(source.rows, chunk) * chunk;
    const Matrix copy = copy_.emplace(stream, source.block(0, 0, padded, source.columns), type).view;
    const Matrix padding = copy.block(source.rows, 0, padded - source.rows, source.columns);
    assign(stream, source, copy.block(0, 0, source.rows, source.columns));
    if (byRows) combine(stream, kZero, padding, kZero, padding, padding);
    view = (byRows ? copy.transposed() : copy).block(0, 0, factor.rows, byRows ? padded : factor.columns);
    view = view.batched(factor.batches, isShared ? 0 : copy.batchStep);
  }

  Matrix view;

 private:
  std::optional<ScratchMatrix> copy_;
};

bool isWritable(const Finish& finish) {
  const Matrix& d = finish.d;
  const bool isTriangle = !d.packed() && !d.unitDiagonal;
  const bool byColumns = std::ranges::all_of(std::array{finish.c, d, finish.aux}, [](const Matrix& matrix) {
    return matrix.data == nullptr || (matrix.rowStep == 1 && std::abs(matrix.columnStep) <= INT32_MAX);
  });
  const bool isSum = d.type == CUDA_R_32I || d.type == CUDA_R_32F || d.type == CUDA_R_64F;
  return byColumns && isTriangle && (isSum || isHalfSized(d.type)) && finish.c.type == d.type &&
         finish.activation != Activation::ReluGradient;
}

bool suitsClblast(const Matrix& a, const Matrix& b, const Finish& finish) {
  const bool isPlain = finish.bias.data == nullptr && finish.activation == Activation::None &&
                       finish.c.data == finish.d.data && finish.alpha.address == nullptr &&
                       finish.beta.address == nullptr;
  return isPlain && clblastTakes(a, b, finish.d);
}

}  // namespace

void runPlan(cudaStream_t stream, const Plan& plan, const Matrix& a, const Matrix& b, const Finish& finish) {
  if (kTiles[plan.tile].engine == Engine::Clblast)
    return multiplyWithClblast(stream, finish.alpha, a, b, finish.beta, finish.d);
  switch (plan.input) {
    case kFloat: return launchPlan<kFloat>(stream, plan, a, b, finish);
    case kDouble: return launchPlan<kDouble>(stream, plan, a, b, finish);
    case kHalf: return launchPlan<kHalf>(stream, plan, a, b, finish);
    case kBfloat16: return launchPlan<kBfloat16>(stream, plan, a, b, finish);
    case kTf32: return launchPlan<kTf32>(stream, plan, a, b, finish);
    case kInt8: return launchPlan<kInt8>(stream, plan, a, b, finish);
  }
}

bool multiplyInPlannedTiles(cudaStream_t stream, const Matrix& a, const Matrix& b, const Finish& finish,
                            Precision precision) {
  // A smaller result leaves most of any tile empty. A copy pays only if its elements are then used many times.
  constexpr int64_t kLeastResult = 256, kLeastUsesOfCopy = 24, kLeastWorkWithCopy = 1 << 22;
  const Matrix& d = finish.d;
  const bool mayChoose = *currentDevice().chosenTile == '\0', isCpu = currentDevice().isCpu;
  if (!isWritable(finish) || (mayChoose && !isCpu && d.rows * d.columns <= kLeastResult)) return false;
  const Use use = d.indirect ? kPointerArrays : kMatrices;
  const std::optional<Input> input = inputFor(a.type, precision, use);
  if (!input || (*input == kInt8) != (d.type == CUDA_R_32I)) return false;
  const auto plan = planProduct(*input, use, extentsOf(finish, a.columns), suitsClblast(a, b, finish));
  if (!plan) return false;
  const Engine engine = kTiles[plan->tile].engine;
  if (engine == Engine::Clblast) return runPlan(stream, *plan, a, b, finish), true;

  const auto isUsable = [&](const Matrix& factor) {
    return isReadable(factor, *plan, d.indirect || (engine == Engine::Cpu && !factor.indirect));
  };
  const bool usesA = isUsable(a), usesB = isUsable(b.transposed());
  const bool isLarge = double(d.rows) * d.columns * a.columns * d.batches >= kLeastWorkWithCopy;
  const bool copyPays = isLarge && (usesA || d.columns >= kLeastUsesOfCopy) && (usesB || d.rows >= kLeastUsesOfCopy);
  if (!(usesA && usesB) && !copyPays && mayChoose && !isCpu) return false;
  const ReadableFactor left(stream, a, *plan, usesA), right(stream, b.transposed(), *plan, usesB);
  runPlan(stream, *plan, left.view, right.view.transposed(), finish);
  return true;
}

}  // namespace cocl::blas
