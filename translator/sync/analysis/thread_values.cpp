#include "translator/sync/analysis/thread_values.h"

#include "translator/ir/builtins.h"
#include "translator/sync/block_shape.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

constexpr unsigned kDeepestValue = 24;

// Recognises `x + blockDim.x * (y + ...)`, the linear number of a thread in a block of any shape.
bool isThreadRank(const Value& value) {
  const Value* x = nullptr;
  const Value* one = nullptr;
  const Value* other = nullptr;
  if (!match(&value, m_c_Add(m_Mul(m_Value(one), m_Value(other)), m_Value(x))) ||
      dimensionOf(*x, Builtin::LocalId) != 0U)
    return false;
  if (dimensionOf(*one, Builtin::LocalSize) == 0U) std::swap(one, other);
  const auto isY = [](const Value* part) { return dimensionOf(*part, Builtin::LocalId) == 1U; };
  return dimensionOf(*other, Builtin::LocalSize) == 0U &&
         (isY(one) || (match(one, m_Add(m_Value(), m_Value())) && any_of(cast<User>(one)->operand_values(), isY)));
}

// LLVM's constant folder would make an object for each thread's result, which is too slow. Where the result is
// undefined, no thread uses it, and any value will do.
std::optional<APInt> fold(const Instruction& operation, ArrayRef<APInt> in) {
  const unsigned bits = operation.getType()->getIntegerBitWidth();
  if (operation.isIntDivRem() && in[1].isZero()) return in[1];
  if (const auto* bound = dyn_cast<MinMaxIntrinsic>(&operation))
    return ICmpInst::compare(in[0], in[1], bound->getPredicate()) ? in[0] : in[1];
  switch (operation.getOpcode()) {
    case Instruction::Add: return in[0] + in[1];
    case Instruction::Sub: return in[0] - in[1];
    case Instruction::Mul: return in[0] * in[1];
    case Instruction::UDiv: return in[0].udiv(in[1]);
    case Instruction::SDiv: return in[0].sdiv(in[1]);
    case Instruction::URem: return in[0].urem(in[1]);
    case Instruction::SRem: return in[0].srem(in[1]);
    case Instruction::Shl: return in[0].shl(in[1]);
    case Instruction::LShr: return in[0].lshr(in[1]);
    case Instruction::AShr: return in[0].ashr(in[1]);
    case Instruction::And: return in[0] & in[1];
    case Instruction::Or: return in[0] | in[1];
    case Instruction::Xor: return in[0] ^ in[1];
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::Freeze: return in[0].zextOrTrunc(bits);
    case Instruction::SExt: return in[0].sext(bits);
    case Instruction::ICmp: return APInt(1, ICmpInst::compare(in[0], in[1], cast<ICmpInst>(operation).getPredicate()));
    case Instruction::Select: return in[0].isZero() ? in[2] : in[1];
    default: return std::nullopt;
  }
}

}  // namespace

ThreadValues::ThreadValues(const Function& kernel)
    : knowsBlock_(assumedBlockOf(kernel).has_value()),
      block_(assumedBlockOf(kernel).value_or(image::Size{image::kLargestBlock, 1, 1})) {}

uint32_t ThreadValues::threads() const { return threadsIn(block_); }

ArrayRef<uint64_t> ThreadValues::of(const Value& value, unsigned depth) {
  if (const auto found = known_.find(&value); found != known_.end()) return found->second;
  std::vector<uint64_t> values = evaluate(value, depth);
  return known_[&value] = std::move(values);
}

std::vector<uint64_t> ThreadValues::evaluate(const Value& value, unsigned depth) {
  if (!value.getType()->isIntegerTy() || value.getType()->getIntegerBitWidth() > 64) return {};
  std::vector<uint64_t> values;
  const std::optional<uint64_t> dimension =
      !knowsBlock_ && isThreadRank(value) ? 0 : dimensionOf(value, Builtin::LocalId);
  if (const auto* constant = dyn_cast<ConstantInt>(&value)) {
    values.assign(threads(), constant->getZExtValue());
  } else if (const auto size = dimensionOf(value, Builtin::LocalSize); size && knowsBlock_) {
    values.assign(threads(), block_.at(*size));
  } else if (dimension == 0U || (dimension && knowsBlock_)) {
    const std::array strides{1U, block_[0], block_[0] * block_[1]};
    for (const uint32_t rank : seq(threads())) values.push_back(rank / strides.at(*dimension) % block_[*dimension]);
  } else if (depth < kDeepestValue &&
             isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst, MinMaxIntrinsic>(value)) {
    const auto& operation = cast<Instruction>(value);
    SmallVector<ArrayRef<uint64_t>, 3> operands;
    SmallVector<APInt, 3> own;
    for (const Value* operand : drop_end(operation.operand_values(), isa<CallInst>(value) ? 1 : 0)) {
      if (operands.emplace_back(of(*operand, depth + 1)).empty()) return {};
      own.emplace_back(operand->getType()->getIntegerBitWidth(), 0);
    }
    for (const uint32_t rank : seq(threads())) {
      for (auto [one, all] : zip(own, operands)) one = all[rank];
      const std::optional<APInt> result = fold(operation, own);
      if (!result) return {};
      values.push_back(result->getZExtValue());
    }
  }
  return values;
}

}  // namespace cocl
