// Expands the integer intrinsics, at any width, into plain arithmetic and OpenCL's bit counts. The drivers' compilers
// recognise the common expansions again. Division of more than 64 bits becomes a loop.
#include <llvm/Transforms/Utils/IntegerDivision.h>

#include "translator/ir/intrinsic_families.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

class IntegerLowering {
 public:
  IntegerLowering(IntrinsicInst& call, const image::Target& target) : call_(call), target_(target), builder_(&call) {}

  Value* lower() {
    Value* first = call_.getArgOperand(0);
    if (const auto* extreme = dyn_cast<MinMaxIntrinsic>(&call_)) {
      return builder_.CreateSelect(builder_.CreateICmp(extreme->getPredicate(), first, second()), first, second());
    }
    if (const auto* order = dyn_cast<CmpIntrinsic>(&call_)) {
      const auto test = [&](CmpInst::Predicate predicate) {
        return builder_.CreateZExt(builder_.CreateICmp(predicate, first, second()), call_.getType());
      };
      Value* greater = test(order->getGTPredicate());
      return builder_.CreateSub(greater, test(order->getLTPredicate()));
    }
    if (const auto* operation = dyn_cast<BinaryOpIntrinsic>(&call_)) return checkedArithmetic(*operation);
    switch (call_.getIntrinsicID()) {
      case Intrinsic::abs: {
        Value* negative = builder_.CreateIsNeg(first);
        return builder_.CreateSelect(negative, builder_.CreateNeg(first), first);
      }
      case Intrinsic::bitreverse: return reverse(first, 1);
      case Intrinsic::bswap: return reverse(first, 8);
      case Intrinsic::ctlz: return leadingZeros(first);
      case Intrinsic::ctpop: return countOnes(first);
      case Intrinsic::cttz: {
        Value* below = builder_.CreateSub(first, like(first, 1));
        return countOnes(builder_.CreateAnd(below, builder_.CreateNot(first)));
      }
      case Intrinsic::fshl: return funnelShift(true);
      case Intrinsic::fshr: return funnelShift(false);
      case Intrinsic::ptrmask: {
        Value* address = builder_.CreatePtrToInt(first, second()->getType());
        return builder_.CreatePtrAdd(first, builder_.CreateSub(builder_.CreateAnd(address, second()), address));
      }
      default: internalError("not an integer intrinsic", &call_);
    }
  }

 private:
  Value* checkedArithmetic(const BinaryOpIntrinsic& operation) {
    Value* left = operation.getLHS();
    Value* right = operation.getRHS();
    const bool adds = operation.getBinaryOp() == Instruction::Add;
    Value* result = builder_.CreateBinOp(operation.getBinaryOp(), left, right);
    Value* overflow = nullptr;
    if (operation.getBinaryOp() == Instruction::Mul) {
      const auto widen = [&](Value* value) {
        return builder_.CreateIntCast(value, builder_.getIntNTy(2 * widthOf(left)), operation.isSigned());
      };
      const std::array wide = {widen(left), widen(right), widen(result)};
      overflow = builder_.CreateICmpNE(builder_.CreateMul(wide[0], wide[1]), wide[2]);
    } else if (operation.isSigned()) {
      Value* changedSign = builder_.CreateXor(result, left);
      overflow = builder_.CreateIsNeg(builder_.CreateAnd(changedSign, builder_.CreateXor(adds ? result : left, right)));
    } else {
      overflow = adds ? builder_.CreateICmpULT(result, left) : builder_.CreateICmpULT(left, right);
    }
    if (isa<WithOverflowInst>(operation)) {
      return builder_.CreateInsertValue(builder_.CreateInsertValue(PoisonValue::get(call_.getType()), result, 0),
                                        overflow, 1);
    }
    Value* limit = adds ? Constant::getAllOnesValue(left->getType()) : like(left, 0);
    if (operation.isSigned())
      limit = builder_.CreateXor(builder_.CreateAShr(left, widthOf(left) - 1), APInt::getSignedMaxValue(widthOf(left)));
    return builder_.CreateSelect(overflow, limit, result);
  }

  Value* funnelShift(bool left) {
    Value* high = call_.getArgOperand(0);
    Value* low = second();
    Value* amount = call_.getArgOperand(2);
    const unsigned width = widthOf(high);
    if (width == 1) return left ? high : low;
    if (width == 32 && target_.ptx) {
      return callPtx(builder_, high->getType(), Twine("shf.") + (left ? "l" : "r") + ".wrap.b32 $0, $1, $2, $3;",
                     "=r,r,r,r", {low, high, amount});
    }
    amount =
        isPowerOf2_32(width) ? builder_.CreateAnd(amount, width - 1) : builder_.CreateURem(amount, like(high, width));
    if (const auto* known = dyn_cast<ConstantInt>(amount); known && !known->isZero()) {
      const uint64_t up = left ? known->getZExtValue() : width - known->getZExtValue();
      Value* upper = builder_.CreateShl(high, up);
      return builder_.CreateOr(upper, builder_.CreateLShr(low, width - up));
    }
    // The other half shifts in two steps, since a shift by the whole width is undefined.
    Value* rest = builder_.CreateSub(like(high, width - 1), amount);
    Value* upper = left ? builder_.CreateShl(high, amount) : builder_.CreateShl(builder_.CreateShl(high, 1), rest);
    Value* lower = left ? builder_.CreateLShr(builder_.CreateLShr(low, 1), rest) : builder_.CreateLShr(low, amount);
    return builder_.CreateOr(upper, lower);
  }

  // Reverses the order of the groups of `groupBits` bits.
  Value* reverse(Value* value, unsigned groupBits) {
    const unsigned width = widthOf(value);
    Type* whole = builder_.getIntNTy(alignTo(width, 32));
    Value* reversed = ConstantInt::get(whole, 0);
    for (const auto [index, word] : enumerate(wordsOf(value, 32))) {
      Value* placed = builder_.CreateShl(builder_.CreateZExt(reverseWord(word, groupBits), whole),
                                         whole->getIntegerBitWidth() - (32 * (index + 1)));
      reversed = builder_.CreateOr(placed, reversed);
    }
    return builder_.CreateTrunc(builder_.CreateLShr(reversed, whole->getIntegerBitWidth() - width), value->getType());
  }

  Value* reverseWord(Value* word, unsigned groupBits) {
    if (target_.ptx)
      return callPtx(builder_, word->getType(), groupBits == 1 ? "brev.b32 $0, $1;" : "prmt.b32 $0, $1, 0, 0x0123;",
                     "=r,r", word);
    for (unsigned step = groupBits; step < 32; step *= 2) {
      const APInt lower = APInt::getSplat(32, APInt::getLowBitsSet(2 * step, step));
      Value* raised = builder_.CreateShl(builder_.CreateAnd(word, lower), step);
      word = builder_.CreateOr(raised, builder_.CreateAnd(builder_.CreateLShr(word, step), lower));
    }
    return word;
  }

  Value* countOnes(Value* value) {
    Value* count = builder_.getInt32(0);
    for (Value* word : wordsOf(value, wordWidthFor(value)))
      count = builder_.CreateAdd(callBuiltin(builder_, Builtin::CountOnes, count->getType(), word), count);
    return builder_.CreateZExtOrTrunc(count, value->getType());
  }

  Value* leadingZeros(Value* value) {
    const unsigned bits = wordWidthFor(value);
    Value* count = nullptr;
    for (Value* word : wordsOf(value, bits)) {
      Value* own = callBuiltin(builder_, Builtin::CountLeadingZeros, builder_.getInt32Ty(), word);
      Value* isZero = builder_.CreateIsNull(word);
      count = count ? builder_.CreateSelect(isZero, builder_.CreateAdd(count, own), own) : own;
    }
    const unsigned padding = alignTo(widthOf(value), bits) - widthOf(value);
    return builder_.CreateZExtOrTrunc(builder_.CreateSub(count, builder_.getInt32(padding)), value->getType());
  }

  // Splits the value into words of that many bits, lowest first.
  SmallVector<Value*> wordsOf(Value* value, unsigned bits) {
    SmallVector<Value*> words;
    for (unsigned low = 0; low < widthOf(value); low += bits) {
      words.push_back(
          builder_.CreateZExtOrTrunc(low == 0 ? value : builder_.CreateLShr(value, low), builder_.getIntNTy(bits)));
    }
    return words;
  }

  static unsigned widthOf(const Value* value) { return value->getType()->getIntegerBitWidth(); }
  static unsigned wordWidthFor(const Value* value) { return widthOf(value) <= 32 ? 32 : 64; }
  static Constant* like(const Value* model, uint64_t value) { return ConstantInt::get(model->getType(), value); }
  [[nodiscard]] Value* second() const { return call_.getArgOperand(1); }

  IntrinsicInst& call_;
  const image::Target& target_;
  IRBuilder<> builder_;
};

void expandWideDivisions(Module& module) {
  for (BinaryOperator* operation : collect<BinaryOperator>(module)) {
    if (!operation->isIntDivRem() || operation->getType()->getIntegerBitWidth() <= 64) continue;
    if (is_contained({Instruction::UDiv, Instruction::SDiv}, operation->getOpcode())) {
      expandDivision(operation);
    } else {
      expandRemainder(operation);
    }
  }
}

void expandIntrinsics(Module& module, const image::Target& target) {
  for (IntrinsicInst* call : collectIntrinsics(module, IntrinsicFamily::Integer))
    replace(*call, IntegerLowering(*call, target).lower());
}

}  // namespace

void lowerIntegerIntrinsics(Module& module, PassContext& context) {
  expandIntrinsics(module, context.target);
  expandWideDivisions(module);  // after funnel shifts, which may divide; it adds intrinsics that count bits
  expandIntrinsics(module, context.target);
}

}  // namespace cocl
