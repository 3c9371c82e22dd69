// States the IR that the printer takes. Anything else here is the fault of an earlier pass.
#include "translator/analysis/block_order.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

void require(bool holds, const Twine& otherwise, const Value& about) {
  if (!holds) internalError(otherwise, &about);
}

bool isResolvedScalar(const Type* type) {
  return isScalarType(type) && (!type->isPointerTy() ||
                                is_contained({kPrivateSpace, kGlobalSpace, kSharedSpace, kConstantSpace, kTaggedSpace},
                                             type->getPointerAddressSpace()));
}

bool isPtx(const Value& value) { return isa<CallInst>(value) && cast<CallInst>(value).isInlineAsm(); }

void verifyResult(const Instruction& instruction) {
  const Type* type = instruction.getType();
  if (isThreadVectorType(type)) return;
  if (type->isVectorTy()) {
    require(isAccessVectorType(type) && isa<LoadInst, InsertElementInst>(instruction), "a vector is computed",
            instruction);
  } else if (type->isStructTy()) {
    require((isPtx(instruction) || builtinOf(instruction)) && all_of(instruction.users(), IsaPred<ExtractValueInst>),
            "a struct is computed", instruction);
  } else {
    require(type->isVoidTy() || isResolvedScalar(type), "OpenCL C has no such type", instruction);
  }
}

void verifyOperands(const Instruction& instruction) {
  for (const Value* operand : instruction.operand_values()) {
    require(!isa<ConstantExpr>(operand), "a constant expression is left", instruction);
    if (isa<ConstantData>(operand)) {
      require(isResolvedScalar(operand->getType()) || isAccessVectorType(operand->getType()) ||
                  isThreadVectorType(operand->getType()),
              "OpenCL C has no such constant", instruction);
    }
    if (const auto* variable = dyn_cast<GlobalVariable>(operand)) {
      require(variable->getAddressSpace() == kSharedSpace && !variable->isDeclaration() &&
                  isKernel(*instruction.getFunction()),
              "only a kernel may name a variable, and only a shared one", instruction);
    }
  }
}

void verifyAccess(Instruction& access) {
  Type* type = getLoadStoreType(&access);
  require(!access.isAtomic(), "an atomic access is left", access);
  require(!type->isPointerTy(), "a pointer is in memory without its tag", access);
  require(getLoadStoreAddressSpace(&access) != kTaggedSpace, "an access has no single space", access);
  require(isThreadVectorType(type) || getLoadStoreAlignment(&access) >= bytesOf(*access.getModule(), type),
          "an access is misaligned", access);
}

void verifyOperation(Instruction& instruction) {
  switch (instruction.getOpcode()) {
    case Instruction::Load:
    case Instruction::Store: verifyAccess(instruction); break;
    case Instruction::Alloca:
      require(isa<Constant>(instruction.getOperand(0)), "an array has no fixed size", instruction);
      break;
    case Instruction::GetElementPtr:
      require(instruction.getNumOperands() == 2 && instruction.getOperand(1)->getType()->isIntegerTy(64),
              "an address has not one 64-bit index", instruction);
      break;
    case Instruction::ExtractElement:
    case Instruction::InsertElement:
      require(isa<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1)), "a vector index varies",
              instruction);
      break;
    case Instruction::Call: {
      const Function* callee = cast<CallInst>(instruction).getCalledFunction();
      require(isPtx(instruction) || (callee && (!callee->isDeclaration() || !spellingOf(*callee).empty() ||
                                                callee->getIntrinsicID() == Intrinsic::fmuladd)),
              "a callee is undefined", instruction);
      break;
    }
    default:
      require(isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, PHINode, ExtractValueInst,
                  BranchInst, SwitchInst, ReturnInst, UnreachableInst>(instruction) &&
                  !isa<AddrSpaceCastInst, PtrToAddrInst>(instruction) && instruction.getOpcode() != Instruction::FRem,
              "OpenCL C has no such operation", instruction);
  }
}

}  // namespace

void verifySubset(Module& module, PassContext& /*context*/) {
  for (Function* function : definitions(module)) {
    if (!isReducible(*function)) internalError("a loop of " + function->getName() + " has several entries");
    for (const Argument& argument : function->args())
      require(isResolvedScalar(argument.getType()) || isThreadVectorType(argument.getType()),
              "OpenCL C has no such type", argument);
    for (Instruction& instruction : instructions(*function)) {
      verifyResult(instruction);
      verifyOperands(instruction);
      verifyOperation(instruction);
    }
  }
}

}  // namespace cocl
