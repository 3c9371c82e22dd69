// Lanes that do not run a block compute its values all the same, from whatever they hold. So nothing here keeps a
// promise such as `nsw`, and those lanes divide by one.
#include "translator/vector/wide_values.h"

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl::vector {
namespace {

// The zero keeps a shared address out of constant vectors; see Quirks::crashesOnSharedAddresses.
Value* integerOf(IRBuilderBase& builder, Value* pointer) {
  if (isa<ConstantData>(pointer)) return builder.getInt64(0);
  Value* address = callBuiltin(builder, Builtin::AddressAsInteger, builder.getInt64Ty(), pointer);
  if (pointer->getType()->getPointerAddressSpace() != kSharedSpace) return address;
  return builder.CreateAdd(address, callBuiltin(builder, Builtin::UnknownZero, builder.getInt64Ty(), {}));
}

}  // namespace

bool takesVectors(const CallInst& call) {
  using enum Builtin;
  if (!all_of(call.args(), [&](const Value* argument) { return argument->getType() == call.getType(); })) return false;
  return call.getIntrinsicID() == Intrinsic::fmuladd ||
         is_contained({Ceil, Copysign, CountLeadingZeros, CountOnes, Fabs, Floor, Fma, Fmax, Fmin, MulHigh,
                       NativeDivide, NativeSqrt, Rint, Rsqrt, Sqrt, Trunc},
                      builtinOf(call).value_or(Unlisted));
}

bool canWiden(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallInst>(&instruction)) {
    const auto isNumber = [](const Type* type) {
      return type->isFloatingPointTy() || (type->isIntegerTy() && !type->isIntegerTy(1));
    };
    return (takesVectors(*call) || (builtinOf(*call) && call->doesNotAccessMemory())) && isNumber(call->getType()) &&
           all_of(call->getFunctionType()->params(), isNumber);
  }
  if (isa<BinaryOperator>(instruction)) return !instruction.getType()->isIntegerTy(1) || instruction.isBitwiseLogicOp();
  if (isa<InsertElementInst, ExtractElementInst>(instruction)) return true;
  return isa<UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, GetElementPtrInst>(instruction) &&
         none_of(instruction.operand_values(), [](const Value* used) { return used->getType()->isVectorTy(); });
}

Value* both(IRBuilderBase& builder, Value* one, Value* other) {
  using namespace PatternMatch;  // NOLINT(google-build-using-namespace)
  if (match(one, m_AllOnes())) return other;
  return match(other, m_AllOnes()) ? one : builder.CreateAnd(one, other);
}

VectorType* WideValues::wideType(Type* type) const {
  return FixedVectorType::get(type->isPointerTy() ? builder.getInt64Ty() : type->getScalarType(), kThreadsInVector);
}

Value* WideValues::spread(Value* scalar) {
  VectorType* type = wideType(scalar->getType());
  if (scalar->getType()->isPointerTy()) scalar = integerOf(builder, scalar);
  if (isa<UndefValue>(scalar)) return Constant::getNullValue(type);
  if (auto* constant = dyn_cast<Constant>(scalar)) return ConstantVector::getSplat(type->getElementCount(), constant);
  if (scalar->getType()->isIntegerTy(1))
    return builder.CreateSelect(scalar, Constant::getAllOnesValue(type), Constant::getNullValue(type));
  return callBuiltin(builder, Builtin::Spread, type, scalar);
}

Value* WideValues::counting(Value* first, int64_t stride) {
  Value* start = spread(first);
  if (stride == 0) return start;
  const auto steps = map_to_vector(seq<int64_t>(kThreadsInVector), [&](int64_t lane) {
    return ConstantInt::getSigned(start->getType()->getScalarType(), lane * stride);
  });
  return builder.CreateAdd(start, ConstantVector::get(steps));
}

Value* WideValues::anyOf(Value* lanes) { return callBuiltin(builder, Builtin::AnyLane, builder.getInt1Ty(), lanes); }

Value* WideValues::allOf(Value* lanes) {
  if (const auto* constant = dyn_cast<Constant>(lanes)) return builder.getInt1(constant->isAllOnesValue());
  return callBuiltin(builder, Builtin::AllLanes, builder.getInt1Ty(), lanes);
}

Mask WideValues::maskOf(Value* lanes) { return {lanes, allOf(lanes)}; }

Value* WideValues::firstOf(Value& value) const {
  const auto known = values_.find(&value);
  return known == values_.end() ? &value : known->second.first;
}

Value* WideValues::strideHoldsFor(const Value& value) const {
  return shapes.of(value).certainty == Certainty::Exact ? builder.getTrue() : values_.at(&value).holds;
}

Value* WideValues::lanesOf(Value& value, unsigned element) {
  const Shape shape = shapes.of(value);
  if (!shape.stride || shape.certainty != Certainty::Exact) return values_.at(&value).lanes[element];
  Value* first = firstOf(value);
  return counting(value.getType()->isVectorTy() ? builder.CreateExtractElement(first, element) : first, *shape.stride);
}

Value* WideValues::computeFirst(Instruction& instruction) {
  // Another lane may have run where the first one's bits overlap.
  if (instruction.getOpcode() == Instruction::Or && !shapes.of(instruction).isUniform())
    return builder.CreateAdd(firstOf(*instruction.getOperand(0)), firstOf(*instruction.getOperand(1)));
  Instruction* copy = instruction.clone();
  for (Use& used : copy->operands()) used = firstOf(*used);
  copy->dropPoisonGeneratingAnnotations();
  return builder.Insert(copy);
}

WideValue WideValues::extend(CastInst& extension) {
  Value& narrow = *extension.getOperand(0);
  const std::optional<int64_t> known = shapes.of(narrow).stride;
  Value* lanes = lanesOf(narrow);
  Value* first = known ? firstOf(narrow) : builder.CreateExtractElement(lanes, uint64_t{0});
  Value* holds = known ? strideHoldsFor(narrow) : allOf(builder.CreateICmpEQ(lanes, counting(first, 1)));
  const int64_t span = known.value_or(1) * (kThreadsInVector - 1);
  const bool isSigned = isa<SExtInst>(extension);
  const APInt lowest = isSigned ? APInt::getSignedMinValue(32) : APInt::getZero(32);
  const CmpInst::Predicate atMost = isSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
  Value* fits = span > 0 ? builder.CreateICmp(atMost, first, builder.getInt(lowest - 1 - span))
                         : builder.CreateICmp(atMost, builder.getInt(lowest + -span), first);
  return {builder.CreateCast(extension.getOpcode(), first, extension.getType()),
          both(builder, holds, fits),
          {builder.CreateCast(extension.getOpcode(), lanes, wideType(extension.getType()))}};
}

void WideValues::compute(Instruction& instruction, const Mask& mask) {
  const Shape shape = shapes.of(instruction);
  WideValue wide;
  if (shape.stride && shape.certainty == Certainty::Exact) {
    wide.first = computeFirst(instruction);
  } else if (shape.stride && isa<SExtInst, ZExtInst>(instruction)) {
    wide = extend(cast<CastInst>(instruction));
  } else if (shape.stride) {
    wide = {computeFirst(instruction), builder.getTrue(), {computeLanes(instruction, mask)}};
    for (const Value* used : instruction.operand_values())
      wide.holds = both(builder, wide.holds, strideHoldsFor(*used));
  } else if (isa<InsertElementInst>(instruction)) {
    for (const unsigned element : seq(elementsOf(*instruction.getType())))
      wide.lanes.push_back(lanesOf(*instruction.getOperand(0), element));
    wide.lanes[cast<ConstantInt>(instruction.getOperand(2))->getZExtValue()] = lanesOf(*instruction.getOperand(1));
  } else {
    wide.lanes = {computeLanes(instruction, mask)};
  }
  set(instruction, std::move(wide));
}

Value* WideValues::computeLanes(Instruction& instruction, const Mask& mask) {
  const auto lanes = [&](unsigned index) { return lanesOf(*instruction.getOperand(index)); };
  VectorType* type = wideType(instruction.getType());
  if (instruction.isIntDivRem()) return divide(cast<BinaryOperator>(instruction), mask);
  if (auto* scalar = dyn_cast<CallInst>(&instruction)) return call(*scalar);
  if (isa<ExtractElementInst>(instruction))
    return lanesOf(*instruction.getOperand(0), cast<ConstantInt>(instruction.getOperand(1))->getZExtValue());
  if (isa<SelectInst>(instruction)) {
    Value& condition = *instruction.getOperand(0);
    Value* choice = shapes.of(condition).isUniform() ? firstOf(condition) : lanes(0);
    Value* chosen = lanes(1);
    return builder.CreateSelect(choice, chosen, lanes(2));
  }
  Value* first = lanes(0);
  if (auto* operation = dyn_cast<BinaryOperator>(&instruction))
    return builder.CreateBinOp(operation->getOpcode(), first, lanes(1));
  if (auto* comparison = dyn_cast<CmpInst>(&instruction))
    return builder.CreateCmp(comparison->getPredicate(), first, lanes(1));
  if (auto* step = dyn_cast<GetElementPtrInst>(&instruction)) {
    const uint64_t bytes = bytesOf(moduleOf(builder), step->getSourceElementType());
    return builder.CreateAdd(first, bytes == 1 ? lanes(1) : builder.CreateMul(lanes(1), ConstantInt::get(type, bytes)));
  }
  if (isa<PtrToIntInst, IntToPtrInst>(instruction)) return builder.CreateZExtOrTrunc(first, type);
  if (auto* conversion = dyn_cast<CastInst>(&instruction))
    return builder.CreateCast(conversion->getOpcode(), first, type);
  return isa<FreezeInst>(instruction) ? first : builder.CreateFNeg(first);
}

// CPUs divide no vectors of integers. A quotient of two 32-bit numbers is too far from the next integer for a double's
// rounding to reach it.
Value* WideValues::divide(BinaryOperator& division, const Mask& mask) {
  Value* dividend = lanesOf(*division.getOperand(0));
  Value* divisor = lanesOf(*division.getOperand(1));
  Type* type = dividend->getType();
  if (isa<Constant>(divisor)) return builder.CreateBinOp(division.getOpcode(), dividend, divisor);
  divisor = builder.CreateSelect(mask.lanes, divisor, ConstantInt::get(type, 1));
  if (!hasDouble_ || !type->isIntOrIntVectorTy(32)) return builder.CreateBinOp(division.getOpcode(), dividend, divisor);
  const bool isSigned = is_contained({Instruction::SDiv, Instruction::SRem}, division.getOpcode());
  const auto real = [&](Value* integer) {
    return builder.CreateCast(isSigned ? Instruction::SIToFP : Instruction::UIToFP, integer,
                              wideType(builder.getDoubleTy()));
  };
  Value* numerator = real(dividend);
  Value* quotient = builder.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI,
                                       builder.CreateFDiv(numerator, real(divisor)), type);
  if (is_contained({Instruction::SDiv, Instruction::UDiv}, division.getOpcode())) return quotient;
  return builder.CreateSub(dividend, builder.CreateMul(quotient, divisor));
}

Value* WideValues::call(CallInst& scalar) {
  VectorType* type = wideType(scalar.getType());
  const auto arguments = map_to_vector(scalar.args(), [&](Value* argument) { return lanesOf(*argument); });
  if (scalar.getIntrinsicID() == Intrinsic::fmuladd)
    return builder.CreateIntrinsic(type, Intrinsic::fmuladd, arguments);
  if (takesVectors(scalar)) return callBuiltin(builder, builtinOf(scalar).value_or(Builtin::Unlisted), type, arguments);
  Value* results = PoisonValue::get(type);
  for (const uint64_t lane : seq(kThreadsInVector)) {
    const auto own = map_to_vector(arguments, [&](Value* all) { return builder.CreateExtractElement(all, lane); });
    results = builder.CreateInsertElement(results, builder.CreateCall(scalar.getCalledFunction(), own), lane);
  }
  return results;
}

}  // namespace cocl::vector
