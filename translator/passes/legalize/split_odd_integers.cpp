// The optimiser makes integers of any width, such as i2, i33 and i65, and users write __int128. Each becomes limbs,
// lowest first: one of 32 bits if that is enough, and else as many of 64 as it takes. The bits above the integer's
// width are always zero. Intrinsics, and divisions and float conversions of several limbs, are already gone.
#include "translator/ir/byte_access.h"
#include "translator/ir/value_splitter.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr unsigned kLimbBits = 64;

unsigned widthOf(const Value* value) { return value->getType()->getIntegerBitWidth(); }

class IntegerSplitter final : public ValueSplitter {
 public:
  explicit IntegerSplitter(Function& function) : ValueSplitter(function) {}

 private:
  [[nodiscard]] bool needsSplitting(Type* type) const override { return type->isIntegerTy() && !isScalarType(type); }

  [[nodiscard]] SmallVector<Type*> partTypes(Type* type) const override {
    if (!needsSplitting(type)) return {type};
    const unsigned width = type->getIntegerBitWidth();
    return SmallVector<Type*>(divideCeil(width, kLimbBits),
                              IntegerType::get(type->getContext(), width < 32 ? 32 : kLimbBits));
  }

  Parts splitConstant(Constant& constant) override {
    const auto* integer = dyn_cast<ConstantInt>(&constant);
    Parts limbs;
    for (Type* type : partTypes(constant.getType())) {
      limbs.push_back(ConstantInt::get(type, integer ? integer->getValue().getRawData()[limbs.size()] : 0));
    }
    return limbs;
  }

  std::optional<Parts> rewrite(Instruction& instruction) override {
    Type* type = instruction.getType();
    Value* first = instruction.getOperand(0);
    switch (instruction.getOpcode()) {
      case Instruction::Load: return load(MemoryRef::of(cast<LoadInst>(instruction)), type);
      case Instruction::Store: store(MemoryRef::of(cast<StoreInst>(instruction)), first); return Parts();
      case Instruction::Trunc:
      case Instruction::ZExt: return resize(partsOf(first), type, false);
      case Instruction::SExt: return resize(signedLimbs(first), type, true);
      case Instruction::ICmp: return Parts{compare(cast<ICmpInst>(instruction))};
      case Instruction::Select:
        return select(first, partsOf(instruction.getOperand(1)), partsOf(instruction.getOperand(2)));
      case Instruction::Switch: rewriteSwitch(cast<SwitchInst>(instruction)); return std::nullopt;
      case Instruction::UIToFP: return Parts{builder().CreateUIToFP(partsOf(first).front(), type)};
      case Instruction::SIToFP: return Parts{builder().CreateSIToFP(signedLimbs(first).front(), type)};
      case Instruction::FPToUI:
      case Instruction::FPToSI:
        return wrap({builder().CreateCast(cast<CastInst>(instruction).getOpcode(), first, partTypes(type).front())},
                    type);
      default:
        if (auto* operation = dyn_cast<BinaryOperator>(&instruction)) return wrap(arithmetic(*operation), type);
        internalError("cannot split", &instruction);
    }
  }

  Parts arithmetic(BinaryOperator& operation) {
    const Instruction::BinaryOps opcode = operation.getOpcode();
    const bool divides = opcode == Instruction::SDiv || opcode == Instruction::SRem;
    const Parts left = divides || opcode == Instruction::AShr ? signedLimbs(operation.getOperand(0))
                                                              : partsOf(operation.getOperand(0));
    const Parts right = divides ? signedLimbs(operation.getOperand(1)) : partsOf(operation.getOperand(1));
    if (left.size() == 1 || operation.isBitwiseLogicOp()) {
      Parts result;
      for (const auto [a, b] : zip(left, right)) result.push_back(builder().CreateBinOp(opcode, a, b));
      return result;
    }
    if (operation.isShift()) return shift(opcode, left, right.front());
    if (opcode == Instruction::Mul) return multiply(left, right);
    if (opcode == Instruction::Add || opcode == Instruction::Sub) return addOrSubtract(opcode, left, right);
    internalError("cannot split", &operation);
  }

  Parts addOrSubtract(Instruction::BinaryOps opcode, const Parts& left, const Parts& right) {
    const auto step = [&](Value* a, Value* b) {
      Value* result = builder().CreateBinOp(opcode, a, b);
      return std::pair(result,
                       opcode == Instruction::Add ? builder().CreateICmpULT(result, a) : builder().CreateICmpULT(a, b));
    };
    Parts result;
    Value* carry = builder().getFalse();
    for (const auto [a, b] : zip(left, right)) {
      const auto [partial, firstCarry] = step(a, b);
      const auto [limb, secondCarry] = step(partial, builder().CreateZExt(carry, a->getType()));
      carry = builder().CreateOr(firstCarry, secondCarry);
      result.push_back(limb);
    }
    return result;
  }

  Parts multiply(const Parts& left, const Parts& right) {
    const size_t count = left.size();
    const auto isZero = [](const Value* limb) { return PatternMatch::match(limb, PatternMatch::m_Zero()); };
    Parts sum(count, builder().getInt64(0));
    for (const size_t i : seq(count)) {
      for (const size_t j : seq(count - i)) {
        if (isZero(left[i]) || isZero(right[j])) continue;
        Parts product(count, builder().getInt64(0));
        product[i + j] = builder().CreateMul(left[i], right[j]);
        if (i + j + 1 < count)
          product[i + j + 1] = callBuiltin(builder(), Builtin::MulHigh, builder().getInt64Ty(), {left[i], right[j]});
        sum = addOrSubtract(Instruction::Add, sum, product);
      }
    }
    return sum;
  }

  Parts shift(Instruction::BinaryOps opcode, Parts limbs, Value* amount) {
    const bool up = opcode == Instruction::Shl;
    Value* fill =
        opcode == Instruction::AShr ? builder().CreateAShr(limbs.back(), kLimbBits - 1) : builder().getInt64(0);
    if (up) std::ranges::reverse(limbs);  // so that bits always come from the next limb
    const auto limbAt = [&](size_t index) { return index < limbs.size() ? limbs[index] : fill; };

    Value* bits = builder().CreateAnd(amount, kLimbBits - 1);
    Value* rest = builder().CreateXor(bits, kLimbBits - 1);
    const auto forth = up ? Instruction::Shl : Instruction::LShr;
    const auto back = up ? Instruction::LShr : Instruction::Shl;
    Parts shifted;
    for (const size_t index : seq(limbs.size())) {
      Value* entering =
          builder().CreateBinOp(back, builder().CreateBinOp(back, limbAt(index + 1), builder().getInt64(1)), rest);
      shifted.push_back(builder().CreateOr(builder().CreateBinOp(forth, limbs[index], bits), entering));
    }

    Value* wholeLimbs = builder().CreateLShr(amount, Log2_32(kLimbBits));
    Parts result = shifted;
    for (const size_t distance : seq<size_t>(1, limbs.size())) {
      Parts moved(drop_begin(shifted, distance));
      moved.resize(limbs.size(), fill);
      result = select(builder().CreateICmpEQ(wholeLimbs, builder().getInt64(distance)), moved, result);
    }
    if (up) std::ranges::reverse(result);
    return result;
  }

  Value* compare(ICmpInst& comparison) {
    const auto limbsOf = [&](unsigned index) {
      return comparison.isSigned() ? signedLimbs(comparison.getOperand(index)) : partsOf(comparison.getOperand(index));
    };
    const Parts left = limbsOf(0);
    const Parts right = limbsOf(1);
    // The highest limb that differs decides, and only the top one has a sign.
    Value* result = nullptr;
    for (const auto [index, a, b] : enumerate(left, right)) {
      Value* own = builder().CreateICmp(
          index + 1 == left.size() ? comparison.getPredicate() : comparison.getUnsignedPredicate(), a, b);
      result = result ? builder().CreateSelect(builder().CreateICmpEQ(a, b), result, own) : own;
    }
    return result;
  }

  // Switches on the number of the case that matches.
  void rewriteSwitch(SwitchInst& choice) {
    const Parts limbs = partsOf(choice.getCondition());
    Value* number = builder().getInt32(0);
    for (const auto& entry : choice.cases()) {
      const Parts wanted = partsOf(entry.getCaseValue());
      Value* matches = builder().getTrue();
      for (const auto [limb, value] : zip(limbs, wanted))
        matches = builder().CreateAnd(builder().CreateICmpEQ(limb, value), matches);
      entry.setValue(builder().getInt32(entry.getCaseIndex() + 1));
      number = builder().CreateSelect(matches, entry.getCaseValue(), number);
    }
    choice.setCondition(number);
  }

  Parts load(const MemoryRef& from, Type* type) {
    Parts limbs;
    for (Type* limbType : partTypes(type)) {
      const uint64_t offset = limbs.size() * sizeof(uint64_t);
      limbs.push_back(
          loadBytes(builder(), from.at(builder(), offset), bytesAt(type, offset), cast<IntegerType>(limbType)));
    }
    return wrap(limbs, type);
  }

  void store(const MemoryRef& to, Value* value) {
    for (const auto [index, limb] : enumerate(partsOf(value))) {
      const uint64_t offset = index * sizeof(uint64_t);
      storeBytes(builder(), to.at(builder(), offset), bytesAt(value->getType(), offset), limb);
    }
  }

  static uint64_t bytesAt(const Type* type, uint64_t offset) {
    return std::min<uint64_t>(sizeof(uint64_t), divideCeil(type->getIntegerBitWidth(), 8) - offset);
  }

  Parts resize(Parts limbs, Type* type, bool isSigned) {
    const SmallVector<Type*> types = partTypes(type);
    limbs.front() = builder().CreateIntCast(limbs.front(), types.front(), isSigned);
    if (limbs.size() < types.size()) {
      limbs.resize(types.size(), isSigned ? builder().CreateAShr(limbs.back(), kLimbBits - 1) : builder().getInt64(0));
    }
    limbs.truncate(types.size());
    return wrap(limbs, type);
  }

  // How many bits of the top limb lie above the integer.
  static unsigned spareBits(const Parts& limbs, const Type* type) {
    return (limbs.size() * widthOf(limbs.back())) - type->getIntegerBitWidth();
  }

  Parts wrap(Parts limbs, const Type* type) {
    if (const unsigned spare = spareBits(limbs, type)) {
      limbs.back() = builder().CreateAnd(limbs.back(), APInt::getAllOnes(widthOf(limbs.back())).lshr(spare));
    }
    return limbs;
  }

  // The value's limbs, with the top one sign-extended.
  Parts signedLimbs(Value* value) {
    Parts limbs = partsOf(value);
    if (const unsigned spare = spareBits(limbs, value->getType())) {
      limbs.back() = builder().CreateAShr(builder().CreateShl(limbs.back(), spare), spare);
    }
    return limbs;
  }
};

}  // namespace

void splitOddIntegers(Module& module, PassContext& /*context*/) {
  for (Function* function : definitions(module)) IntegerSplitter(*function).run();
}

}  // namespace cocl
