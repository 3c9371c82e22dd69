// Computes with integers what the device cannot compute exactly: every operation on doubles with `target.softDouble`,
// and on floats with `target.softSubnormals`; fma with `target.softFma`; and division and square roots without
// `target.exactDivide`. Each becomes a call into library/emulation/. The pass runs after every other that can make such
// an operation, so it legalises those functions itself.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool isDouble(const Value* value) { return value->getType()->isDoubleTy(); }

bool isFloat(const Value* value) { return value->getType()->isFloatTy(); }

StringRef functionFor(Builtin builtin) {
  switch (builtin) {
    case Builtin::Ceil: return "ceil.f64";
    case Builtin::Floor: return "floor.f64";
    case Builtin::Fma: return "fma.f64";
    case Builtin::Fmax: return "fmax.f64";
    case Builtin::Fmin: return "fmin.f64";
    case Builtin::Fmod: return "fmod.f64";
    case Builtin::Ldexp: return "ldexp.f64";
    case Builtin::Rint: return "rint.f64";
    case Builtin::Round: return "round.f64";
    case Builtin::Sqrt: return "sqrt.f64";
    case Builtin::Trunc: return "trunc.f64";
    default: return "";
  }
}

class Emulator {
 public:
  Emulator(Module& module, const PassContext& context)
      : module_(module), library_(context.library), target_(context.target), builder_(module.getContext()) {}

  // Returns whether it has brought in a function.
  bool run() {
    for (Instruction* instruction : collect(module_)) {
      builder_.SetInsertPoint(instruction);
      Value* result = target_.softSubnormals ? keepSubnormals(*instruction) : nullptr;
      if (!result) result = makeExact(*instruction);
      if (!result && target_.softDouble && (isDouble(instruction) || any_of(instruction->operand_values(), isDouble)))
        result = emulateDouble(*instruction);
      if (result) replace(*instruction, builder_.CreateBitCast(result, instruction->getType()));
    }
    return !imported_.empty();
  }

 private:
  // Gives null for all that a flushed subnormal does not change.
  Value* keepSubnormals(Instruction& instruction) {
    SmallVector<Value*> operands = argumentsOf(instruction);
    if (isa<FPTruncInst>(instruction) && isFloat(&instruction)) return call("to_f32.f64", operands);
    if (operands.empty() || !isFloat(operands[0])) return nullptr;
    const auto widened = [&] {
      return map_to_vector(operands, [&](Value* one) { return isFloat(one) ? call("from_f32.f64", one) : one; });
    };
    switch (instruction.getOpcode()) {
      case Instruction::FNeg: return negate(operands[0]);
      case Instruction::FAdd: return call("add.f32", operands);
      case Instruction::FSub: return call("add.f32", {operands[0], negate(operands[1])});
      case Instruction::FMul: return call("multiply.f32", operands);
      case Instruction::FDiv: return call("divide.f32", operands);
      case Instruction::FPExt: return widened()[0];
      case Instruction::FCmp:
        operands = widened();
        return compare(cast<FCmpInst>(instruction).getPredicate(), operands[0], operands[1]);
      default: break;
    }
    const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    const Builtin builtin = intrinsic && intrinsic->getIntrinsicID() == Intrinsic::fmuladd
                                ? Builtin::Fma
                                : builtinOf(instruction).value_or(Builtin::Unlisted);
    switch (builtin) {
      case Builtin::Fma: return call("fma.f32", operands);
      case Builtin::Fmod: return call("fmod.f32", operands);
      case Builtin::Sqrt: return call("sqrt.f32", operands);
      case Builtin::Fabs:
      case Builtin::Copysign: return withSign(operands);
      default:
        return functionFor(builtin).empty() ? nullptr : call("to_f32.f64", call(functionFor(builtin), widened()));
    }
  }

  Value* makeExact(Instruction& instruction) {
    const std::optional<Builtin> builtin = builtinOf(instruction);
    const auto either = [&](StringRef ofDouble, StringRef ofFloat) {
      return call(isDouble(&instruction) ? ofDouble : ofFloat, argumentsOf(instruction));
    };
    if (builtin == Builtin::Fma && target_.softFma) return either("fma.f64", "fma.f32");
    // A driver's fmod is built from fma, and from numbers that may be subnormal.
    if (builtin == Builtin::Fmod && (target_.softFma || target_.flushesSubnormals))
      return either("fmod.f64", "fmod.f32");
    if (target_.exactDivide) return nullptr;
    // OpenCL demands exact doubles here, but Mesa, which is without exact floats, lets a GPU multiply by a reciprocal.
    if (instruction.getOpcode() == Instruction::FDiv)
      return either(target_.softDouble ? "divide.f64" : "divide_by_remainder.f64",
                    target_.softFma ? "divide_by_remainder.f32" : "divide_by_fma.f32");
    if (builtin == Builtin::Sqrt)
      return either(target_.softDouble ? "sqrt.f64" : "sqrt_by_remainder.f64",
                    target_.softFma ? "sqrt_by_remainder.f32" : "sqrt_by_fma.f32");
    return nullptr;
  }

  // Gives null for an instruction that only moves a double.
  Value* emulateDouble(Instruction& instruction) {
    const SmallVector<Value*> operands = argumentsOf(instruction);
    Type* word = builder_.getInt64Ty();
    switch (instruction.getOpcode()) {
      case Instruction::FNeg: return negate(operands[0]);
      case Instruction::FAdd: return call("add.f64", operands);
      case Instruction::FSub: return call("add.f64", {operands[0], negate(operands[1])});
      case Instruction::FMul: return call("multiply.f64", operands);
      case Instruction::FDiv: return call("divide.f64", operands);
      case Instruction::FCmp: return compare(cast<FCmpInst>(instruction).getPredicate(), operands[0], operands[1]);
      case Instruction::FPExt: return call("from_f32.f64", operands);
      case Instruction::FPTrunc: return call("to_f32.f64", operands);
      case Instruction::SIToFP: return call("from_signed.f64", builder_.CreateSExt(operands[0], word));
      case Instruction::UIToFP: return call("from_unsigned.f64", builder_.CreateZExt(operands[0], word));
      case Instruction::FPToSI:
      case Instruction::FPToUI: return builder_.CreateTrunc(call("to_integer.f64", operands), instruction.getType());
      case Instruction::Call: return emulateCall(cast<CallInst>(instruction), operands);
      default: return nullptr;
    }
  }

  Value* emulateCall(CallInst& original, ArrayRef<Value*> arguments) {
    if (original.getIntrinsicID() == Intrinsic::fmuladd) return call("fma.f64", arguments);
    if (!original.isInlineAsm() && !original.getCalledFunction()->isDeclaration()) return nullptr;
    const Builtin builtin = builtinOf(original).value_or(Builtin::Unlisted);
    if (const StringRef name = functionFor(builtin); !name.empty()) return call(name, arguments);
    if (builtin == Builtin::Rsqrt)
      return call("divide.f64", {ConstantFP::get(original.getType(), 1), call("sqrt.f64", arguments)});
    if (builtin != Builtin::Fabs && builtin != Builtin::Copysign) internalError("cannot emulate", &original);
    return withSign(arguments);
  }

  // The first number with the sign of the second, or with none.
  Value* withSign(ArrayRef<Value*> numbers) {
    Value* size = builder_.CreateAnd(bitsOf(numbers[0]), ~signOf(numbers[0]));
    return numbers.size() == 1 ? size
                               : builder_.CreateOr(size, builder_.CreateAnd(bitsOf(numbers[1]), signOf(numbers[1])));
  }

  Value* compare(CmpInst::Predicate predicate, Value* left, Value* right) {
    switch (predicate) {
      case CmpInst::FCMP_FALSE: return builder_.getFalse();
      case CmpInst::FCMP_UNO: return call("unordered.f64", {left, right});
      case CmpInst::FCMP_OEQ: return call("equal.f64", {left, right});
      case CmpInst::FCMP_OLT: return call("less.f64", {left, right});
      case CmpInst::FCMP_OGT: return call("less.f64", {right, left});
      case CmpInst::FCMP_OLE: return call("less_or_equal.f64", {left, right});
      case CmpInst::FCMP_OGE: return call("less_or_equal.f64", {right, left});
      case CmpInst::FCMP_ONE: {
        Value* less = call("less.f64", {left, right});
        return builder_.CreateOr(less, call("less.f64", {right, left}));
      }
      default: return builder_.CreateNot(compare(CmpInst::getInversePredicate(predicate), left, right));
    }
  }

  Value* call(StringRef name, ArrayRef<Value*> arguments) {
    Function*& function = imported_[name];
    if (!function) function = library_.import(module_, ("emulated." + name).str());
    SmallVector<Value*> bits;
    for (const auto [argument, type] : zip_equal(arguments, function->getFunctionType()->params()))
      bits.push_back(builder_.CreateBitCast(argument, type));
    return builder_.CreateCall(function, bits);
  }

  static SmallVector<Value*> argumentsOf(Instruction& instruction) {
    auto* call = dyn_cast<CallInst>(&instruction);
    return SmallVector<Value*>(call ? call->args() : instruction.operands());
  }
  static APInt signOf(const Value* real) { return APInt::getSignMask(real->getType()->getScalarSizeInBits()); }
  Value* bitsOf(Value* real) { return builder_.CreateBitCast(real, builder_.getIntNTy(signOf(real).getBitWidth())); }
  Value* negate(Value* real) { return builder_.CreateXor(bitsOf(real), signOf(real)); }

  Module& module_;
  const DeviceLibrary& library_;
  const image::Target& target_;
  IRBuilder<> builder_;
  std::map<StringRef, Function*> imported_;
};

}  // namespace

void emulateArithmetic(Module& module, PassContext& context) {
  if (!Emulator(module, context).run()) return;
  // The estimates in those functions need no clamping, and the kernel's own casts have theirs.
  PassContext unclamped = context;
  unclamped.target.saturatingCasts = true;
  for (const auto pass : {dropHints, lowerFloatOperations, lowerIntegerIntrinsics, flattenComposites, splitOddIntegers})
    pass(module, unclamped);
}

}  // namespace cocl
