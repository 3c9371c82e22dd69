// Leaves only the floating-point operations that OpenCL C spells with an operator, or with a cast of a native integer.
#include <cmath>

#include "translator/ir/inlining.h"
#include "translator/ir/intrinsic_families.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr unsigned kWordBits = 64;

class FloatLowering {
 public:
  FloatLowering(Instruction& instruction, const PassContext& context, SmallVectorImpl<CallInst*>& libraryCalls)
      : instruction_(instruction),
        target_(context.target),
        library_(context.library),
        libraryCalls_(libraryCalls),
        builder_(&instruction) {}

  // Gives null for an instruction that stays.
  Value* lower() {
    Type* type = instruction_.getType();
    switch (instruction_.getOpcode()) {
      case Instruction::FDiv:
        return type->isFloatTy() && instruction_.hasApproxFunc() ? apply(Builtin::NativeDivide, 2) : nullptr;
      case Instruction::FRem: return apply(Builtin::Fmod, 2);
      case Instruction::FPToSI:
      case Instruction::FPToUI: return lowerCastToInteger(isa<FPToSIInst>(instruction_));
      case Instruction::SIToFP:
      case Instruction::UIToFP:
        if (operand(0)->getType()->getIntegerBitWidth() <= kWordBits) return nullptr;
        return fromWideInteger(operand(0), type, isa<SIToFPInst>(instruction_));
      default: break;
    }
    const auto* call = dyn_cast<IntrinsicInst>(&instruction_);
    return call && familyOf(call->getIntrinsicID()) == IntrinsicFamily::Float ? lowerIntrinsic(call->getIntrinsicID())
                                                                              : nullptr;
  }

 private:
  Value* lowerIntrinsic(Intrinsic::ID id) {
    Type* type = instruction_.getType();
    switch (id) {
      case Intrinsic::canonicalize: return operand(0);
      case Intrinsic::ceil: return apply(Builtin::Ceil, 1);
      case Intrinsic::copysign: return apply(Builtin::Copysign, 2);
      case Intrinsic::fabs: return apply(Builtin::Fabs, 1);
      case Intrinsic::floor: return apply(Builtin::Floor, 1);
      case Intrinsic::fma: return apply(Builtin::Fma, 3);
      case Intrinsic::maximumnum:
      case Intrinsic::maxnum: return apply(Builtin::Fmax, 2);
      case Intrinsic::minimumnum:
      case Intrinsic::minnum: return apply(Builtin::Fmin, 2);
      case Intrinsic::maximum: return ieeeExtreme(CmpInst::FCMP_OGT, Instruction::And);
      case Intrinsic::minimum: return ieeeExtreme(CmpInst::FCMP_OLT, Instruction::Or);
      case Intrinsic::nearbyint:
      case Intrinsic::rint:
      case Intrinsic::roundeven: return apply(Builtin::Rint, 1);
      case Intrinsic::round: return apply(Builtin::Round, 1);
      case Intrinsic::trunc: return apply(Builtin::Trunc, 1);
      case Intrinsic::sqrt:
        return apply(type->isFloatTy() && instruction_.hasApproxFunc() ? Builtin::NativeSqrt : Builtin::Sqrt, 1);
      case Intrinsic::llrint:
      case Intrinsic::lrint: return castAsCuda(apply(Builtin::Rint, 1), type, true);
      case Intrinsic::llround:
      case Intrinsic::lround: return saturate(apply(Builtin::Round, 1), type, true);
      case Intrinsic::fptosi_sat: return saturate(operand(0), type, true);
      case Intrinsic::fptoui_sat: return saturate(operand(0), type, false);
      case Intrinsic::is_fpclass:
        return classify(static_cast<FPClassTest>(cast<ConstantInt>(operand(1))->getZExtValue()));
      default: return nullptr;
    }
  }

  // C leaves a cast that overflows undefined, and CUDA code sees NVIDIA's: clamped to an int or a long.
  Value* lowerCastToInteger(bool isSigned) {
    const unsigned bits = instruction_.getType()->getIntegerBitWidth();
    if (bits > kWordBits) return toInteger(operand(0), instruction_.getType(), isSigned);
    if (target_.saturatingCasts) return nullptr;
    return builder_.CreateTrunc(castAsCuda(operand(0), builder_.getIntNTy(bits <= 32 ? 32 : kWordBits), isSigned),
                                instruction_.getType());
  }

  // NaN gives 0 only where both types have 32 bits, and otherwise the top bit alone.
  Value* castAsCuda(Value* real, Type* type, bool isSigned) {
    return saturate(real, type, isSigned, /*nanGivesZero=*/type->isIntegerTy(32) && real->getType()->isFloatTy());
  }

  Value* saturate(Value* real, Type* type, bool isSigned, bool nanGivesZero = true) {
    const unsigned bits = type->getIntegerBitWidth();
    if (is_contained({32U, kWordBits}, bits) && target_.ptx) {
      const bool isDouble = real->getType()->isDoubleTy();
      return callPtx(builder_, type,
                     formatv("cvt.rzi.{0}{1}.f{2} $0, $1;", isSigned ? 's' : 'u', bits, isDouble ? 64 : 32),
                     formatv("={0},{1}", bits == 32 ? 'r' : 'l', isDouble ? 'd' : 'f').str(), real);
    }
    // A target's library defines these where the device has something shorter than the comparisons below.
    const StringRef name = isSigned ? "__cocl_clamp_to_signed" : "__cocl_clamp_to_unsigned";
    if (bits == 32 && real->getType()->isFloatTy() && !target_.quirks.failsToSaturate && library_.find(name))
      return libraryCalls_.emplace_back(builder_.CreateCall(library_.import(moduleOf(builder_), name), real));
    const double beyond = std::ldexp(1.0, static_cast<int>(isSigned ? bits - 1 : bits));
    const APInt lowest = isSigned ? APInt::getSignedMinValue(bits) : APInt::getZero(bits);
    Value* result = toInteger(real, type, isSigned);
    result = builder_.CreateSelect(builder_.CreateFCmpOGE(real, constant(real, beyond)), builder_.getInt(lowest - 1),
                                   result);
    result = builder_.CreateSelect(builder_.CreateFCmpULE(real, constant(real, isSigned ? -beyond : 0)),
                                   builder_.getInt(lowest), result);
    const APInt ofNan = nanGivesZero ? APInt::getZero(bits) : APInt::getSignMask(bits);
    if (ofNan == lowest) return result;
    return builder_.CreateSelect(builder_.CreateFCmpUNO(real, real), builder_.getInt(ofNan), result);
  }

  Value* toInteger(Value* real, Type* type, bool isSigned) {
    if (type->getIntegerBitWidth() <= kWordBits)
      return builder_.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI, real, type);
    // Both words convert exactly, since scaling by a power of two and removing the high bits round nothing.
    Value* size = callBuiltin(builder_, Builtin::Fabs, real->getType(), real);
    Value* high = builder_.CreateFPToUI(builder_.CreateFMul(size, constant(real, 0x1p-64)), builder_.getInt64Ty());
    Value* rest = builder_.CreateFSub(
        size, builder_.CreateFMul(builder_.CreateUIToFP(high, real->getType()), constant(real, 0x1p64)));
    Value* whole = builder_.CreateOr(builder_.CreateShl(builder_.CreateZExt(high, type), kWordBits),
                                     builder_.CreateZExt(builder_.CreateFPToUI(rest, builder_.getInt64Ty()), type));
    return isSigned ? builder_.CreateSelect(builder_.CreateFCmpOLT(real, constant(real, 0)), builder_.CreateNeg(whole),
                                            whole)
                    : whole;
  }

  // Converts the top 64 significant bits, with a sticky bit for the others so that it rounds once, and scales.
  Value* fromWideInteger(Value* integer, Type* type, bool isSigned) {
    Value* wide = builder_.CreateIntCast(integer, builder_.getInt128Ty(), isSigned);
    Value* negative = isSigned ? builder_.CreateIsNeg(wide) : builder_.getFalse();
    Value* size = builder_.CreateSelect(negative, builder_.CreateNeg(wide), wide);
    Value* high = builder_.CreateTrunc(builder_.CreateLShr(size, kWordBits), builder_.getInt64Ty());
    Value* dropped = builder_.CreateSub(builder_.getInt64(kWordBits),
                                        builder_.CreateBinaryIntrinsic(Intrinsic::ctlz, high, builder_.getFalse()));
    Value* shift = builder_.CreateZExt(dropped, wide->getType());
    Value* top = builder_.CreateLShr(size, shift);
    Value* sticky =
        builder_.CreateZExt(builder_.CreateICmpNE(builder_.CreateShl(top, shift), size), builder_.getInt64Ty());
    Value* rounded =
        builder_.CreateUIToFP(builder_.CreateOr(builder_.CreateTrunc(top, builder_.getInt64Ty()), sticky), type);
    Value* scaled = callBuiltin(builder_, Builtin::Ldexp, type, {rounded, dropped});
    return builder_.CreateSelect(negative, builder_.CreateFNeg(scaled), scaled);
  }

  // Unlike fmax, this gives NaN for a NaN, and orders the zeros by combining their bits.
  Value* ieeeExtreme(CmpInst::Predicate firstWins, Instruction::BinaryOps combineZeros) {
    Value* first = operand(0);
    Value* second = operand(1);
    Value* equal =
        builder_.CreateBitCast(builder_.CreateBinOp(combineZeros, bitsOf(first), bitsOf(second)), first->getType());
    Value* result = builder_.CreateSelect(builder_.CreateFCmp(firstWins, first, second), first, second);
    result = builder_.CreateSelect(builder_.CreateFCmpOEQ(first, second), equal, result);
    return builder_.CreateSelect(builder_.CreateFCmpUNO(first, second), ConstantFP::getQNaN(first->getType()), result);
  }

  // Each class of floating-point values is a range of bit patterns, once the sign is removed.
  Value* classify(FPClassTest wanted) {
    const fltSemantics& format = operand(0)->getType()->getFltSemantics();
    const APInt infinity = APFloat::getInf(format).bitcastToAPInt();
    const APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
    const APInt quiet = APFloat::getQNaN(format).bitcastToAPInt();
    const APInt zero = APInt::getZero(infinity.getBitWidth());
    const APInt sign = APInt::getSignMask(infinity.getBitWidth());
    const std::array<std::tuple<FPClassTest, FPClassTest, APInt, APInt>, 6> classes = {{
        {fcPosZero, fcNegZero, zero, zero + 1},
        {fcPosSubnormal, fcNegSubnormal, zero + 1, normal},
        {fcPosNormal, fcNegNormal, normal, infinity},
        {fcPosInf, fcNegInf, infinity, infinity + 1},
        {fcSNan, fcSNan, infinity + 1, quiet},
        {fcQNan, fcQNan, quiet, sign},
    }};
    Value* bits = bitsOf(operand(0));
    Value* size = builder_.CreateAnd(bits, ~sign);
    Value* result = builder_.getFalse();
    for (const auto& [positive, negative, low, end] : classes) {
      const bool ifPositive = (wanted & positive) != fcNone;
      const bool ifNegative = (wanted & negative) != fcNone;
      if (!ifPositive && !ifNegative) continue;
      Value* distance =
          builder_.CreateSub(ifPositive && ifNegative ? size : bits, builder_.getInt(ifPositive ? low : low | sign));
      result = builder_.CreateOr(builder_.CreateICmpULT(distance, builder_.getInt(end - low)), result);
    }
    return result;
  }

  Value* apply(Builtin builtin, unsigned operands) {
    return callBuiltin(builder_, builtin, operand(0)->getType(),
                       map_to_vector(seq(operands), [&](unsigned index) { return operand(index); }));
  }
  Value* bitsOf(Value* real) {
    return builder_.CreateBitCast(real, builder_.getIntNTy(real->getType()->getScalarSizeInBits()));
  }
  static Constant* constant(const Value* like, double value) { return ConstantFP::get(like->getType(), value); }
  [[nodiscard]] Value* operand(unsigned index) const { return instruction_.getOperand(index); }

  Instruction& instruction_;
  const image::Target& target_;
  const DeviceLibrary& library_;
  SmallVectorImpl<CallInst*>& libraryCalls_;
  IRBuilder<> builder_;
};

}  // namespace

void lowerFloatOperations(Module& module, PassContext& context) {
  SmallVector<CallInst*> libraryCalls;
  for (Instruction* instruction : collect(module)) {
    if (Value* lowered = FloatLowering(*instruction, context, libraryCalls).lower()) replace(*instruction, lowered);
  }
  for (CallInst* call : libraryCalls) {
    Function* copy = call->getCalledFunction();
    inlineCall(*call);
    copy->eraseFromParent();
  }
}

}  // namespace cocl
