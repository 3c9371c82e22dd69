// A CUDA pointer may point anywhere; an OpenCL C 1.2 pointer has one address space. Each pointer that the analysis
// confines to one space gets that space's type. Any other becomes a tagged value, and an access through it a branch:
//
//   %p = select i1 %c, ptr %shared, ptr %global        %p = select i1 %c, (%shared | 1 << 62), %global
//   %v = load i32, ptr %p                         =>   %v = %p >> 62 == 1 ? load shared (%p & mask) : load global %p
//
// A pointer in memory or in an integer always has its tag. That of a global pointer is zero, so structures built on the
// host just work. On Intel's GPUs a private address, too, may have its top bits set. So the tag replaces those bits,
// and sign extension restores them; only NVIDIA's are known to be zero.
//
// Since pointers are opaque, the pass first changes types in place and then mends each instruction.
#include <llvm/IR/NoFolder.h>

#include "translator/analysis/address_spaces.h"
#include "translator/ir/builtins.h"
#include "translator/ir/intrinsic_families.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// Shared pointers have the tag 1 and private ones 2. Both 0 and 3 mean global, since some devices have global addresses
// with both top bits set.
uint64_t tagOf(unsigned space) { return space == kSharedSpace ? 1 : 2; }
bool isOnChip(unsigned space) { return space == kSharedSpace || space == kPrivateSpace; }
unsigned spaceOf(const Value* pointer) { return pointer->getType()->getPointerAddressSpace(); }

class Resolver {
 public:
  Resolver(Module& module, const image::Target& target)
      : module_(module), hasLowAddresses_(target.ptx), builder_(module.getContext()) {}

  void run() {
    retypeSignatures(analyse());
    for (const auto& [value, spaces] : spaces_) value->mutateType(typeFor(spaces));
    for (Instruction* instruction : collect(module_)) {
      builder_.SetInsertPoint(instruction);
      mend(*instruction);
    }
    eraseAll(obsolete_);
    for (Function* old : oldFunctions_) old->eraseFromParent();
  }

 private:
  // Records all that is needed from the IR before types change. Returns the spaces that each function's result may
  // point to.
  MapVector<Function*, SpaceSet> analyse() {
    for (Function* function : definitions(module_)) {
      EliminateUnreachableBlocks(*function);
      expandConstantExpressions(*function);
    }
    const AddressSpaces analysis(module_);
    MapVector<Function*, SpaceSet> results;
    for (Function* function : definitions(module_)) {
      results[function] = analysis.ofResult(*function);
      for (Argument& argument : function->args()) {
        if (argument.getType()->isPointerTy()) spaces_[&argument] = analysis.of(argument);
      }
    }
    for (Instruction* instruction : collect(module_)) {
      if (instruction->getType()->isPointerTy()) spaces_[instruction] = analysis.of(*instruction);
      if (isa<PtrToIntInst>(instruction) && spaceOf(instruction->getOperand(0)) != kGenericSpace)
        untagged_.insert(instruction);
      if (isa<IntToPtrInst>(instruction) && spaceOf(instruction) != kGenericSpace) untagged_.insert(instruction);
      if (const Use* address = accessedAddress(*instruction)) {
        const SpaceSet spaces = accessed_[instruction] = analysis.of(**address);
        if ((spaces & kFromBits) != 0) kernelOf(module_).addFnAttr(kFollowsStoredPointers);
      }
    }
    return results;
  }

  void retypeSignatures(const MapVector<Function*, SpaceSet>& results) {
    for (const auto& [old, result] : results) {
      if (isKernel(*old)) continue;
      SmallVector<Type*> parameters;
      for (Argument& argument : old->args()) {
        parameters.push_back(argument.getType()->isPointerTy() ? typeFor(spaces_[&argument]) : argument.getType());
      }
      Type* resultType = old->getReturnType()->isPointerTy() ? typeFor(result) : old->getReturnType();
      Function* function = moveBody(*old, FunctionType::get(resultType, parameters, false));
      for (auto [from, to] : zip(old->args(), function->args())) {
        spaces_.erase(&from);
        from.mutateType(to.getType());
        from.replaceAllUsesWith(&to);
      }
      for (CallInst* call : callsTo(*old)) {
        call->mutateFunctionType(function->getFunctionType());
        call->setCalledFunction(function);
        call->setAttributes({});
        call->setCallingConv(function->getCallingConv());
      }
      oldFunctions_.push_back(old);
    }
  }

  void mend(Instruction& instruction) {
    if (accessed_.contains(&instruction)) {
      mendAccess(instruction);
    } else if (auto* call = dyn_cast<CallInst>(&instruction)) {
      mendCall(*call);
    } else if (auto* cast = dyn_cast<CastInst>(&instruction)) {
      mendCast(*cast);
    } else if (auto* comparison = dyn_cast<ICmpInst>(&instruction)) {
      mendComparison(*comparison);
    } else if (auto* phi = dyn_cast<PHINode>(&instruction); phi && phi->getType()->isPointerTy()) {
      for (BasicBlock* from : phi->blocks()) {
        builder_.SetInsertPoint(from->getTerminator());
        phi->setIncomingValueForBlock(from, convert(phi->getIncomingValueForBlock(from), phi->getType()));
      }
    } else {
      Type* type = isa<ReturnInst>(instruction) ? instruction.getFunction()->getReturnType() : instruction.getType();
      for (Use& operand : instruction.operands()) {
        if (operand->getType()->isPointerTy()) operand = convert(operand, type);
      }
    }
  }

  void mendCast(CastInst& cast) {
    Value* operand = cast.getOperand(0);
    if (untagged_.contains(&cast)) return;
    if (isa<AddrSpaceCastInst>(cast)) {
      supersede(cast, convert(operand, cast.getType()));
    } else if (isa<PtrToIntInst>(cast)) {
      supersede(cast, toBits(operand));
    } else if (isa<IntToPtrInst>(cast)) {
      supersede(cast, fromBits(operand, cast.getType()));
    }
  }

  void mendComparison(ICmpInst& comparison) {
    Value* left = comparison.getOperand(0);
    Value* right = comparison.getOperand(1);
    if (!left->getType()->isPointerTy()) return;
    const auto spaceOrGlobal = [](const Value* pointer) {
      return isa<ConstantData>(pointer) ? kGlobalSpace : spaceOf(pointer);
    };
    Type* type = builder_.getPtrTy(spaceOrGlobal(left) == spaceOrGlobal(right) ? spaceOrGlobal(left) : kTaggedSpace);
    for (Use& operand : comparison.operands()) operand = convert(operand, type);
  }

  void mendCall(CallInst& call) {
    if (familyOf(call.getIntrinsicID()) == IntrinsicFamily::SpaceTest) {
      supersede(call, testSpace(call.getIntrinsicID(), call.getArgOperand(0)));
      return;
    }
    const auto isPointer = [](const Value* argument) { return argument->getType()->isPointerTy(); };
    if (none_of(call.args(), isPointer)) return;
    if (auto* ptx = dyn_cast<InlineAsm>(call.getCalledOperand())) {
      SmallVector<Type*> types;
      for (Use& argument : call.args()) {
        if (isPointer(argument)) argument = toBits(argument);
        types.push_back(argument->getType());
      }
      auto* type = FunctionType::get(call.getType(), types, false);
      call.setCalledFunction(
          type, InlineAsm::get(type, ptx->getAsmString(), ptx->getConstraintString(), ptx->hasSideEffects()));
      call.setAttributes(AttributeList().addFnAttributes(
          call.getContext(), AttrBuilder(call.getContext(), call.getAttributes().getFnAttrs())));
      return;
    }
    if (call.getCalledFunction()->isDeclaration()) {
      const bool isResolved =
          none_of(call.args(), [&](Value* value) { return isPointer(value) && spaceOf(value) == kTaggedSpace; });
      if (builtinOf(call) != Builtin::Unlisted || !isResolved) internalError("a built-in takes a pointer", &call);
      return redeclareForArguments(call);
    }
    for (auto [argument, type] : zip(call.args(), call.getFunctionType()->params())) {
      if (isPointer(argument)) argument = convert(argument, type);
    }
  }

  // Constant memory is global memory here. In a module with `__constant__` variables, lay-out-variables has already
  // answered the tests for it.
  Value* testSpace(Intrinsic::ID test, Value* pointer) {
    if (test == Intrinsic::nvvm_isspacep_shared) return isIn(pointer, kSharedSpace);
    if (test == Intrinsic::nvvm_isspacep_local) return isIn(pointer, kPrivateSpace);
    if (test == Intrinsic::nvvm_isspacep_const) return builder_.getFalse();
    Value* shared = isIn(pointer, kSharedSpace);
    return builder_.CreateNot(builder_.CreateOr(shared, isIn(pointer, kPrivateSpace)));
  }

  Value* isIn(Value* pointer, unsigned space) {
    if (isa<ConstantData>(pointer)) return builder_.getFalse();
    if (spaceOf(pointer) != kTaggedSpace) return builder_.getInt1(spaceOf(pointer) == space);
    return builder_.CreateICmpEQ(builder_.CreateLShr(toBits(pointer), kTagShift), builder_.getInt64(tagOf(space)));
  }

  void mendAccess(Instruction& access) {
    if (isa<StoreInst>(access) && access.getOperand(0)->getType()->isPointerTy())
      access.setOperand(0, toBits(access.getOperand(0)));
    if (Type* type = access.getType(); type->isPointerTy()) {
      Instruction* bits = builder_.Insert(access.clone());
      bits->mutateType(builder_.getInt64Ty());
      bits->dropUnknownNonDebugMetadata();
      supersede(access, fromBits(bits, type));
      branchOnSpace(*bits, accessed_[&access]);
    } else {
      branchOnSpace(access, accessed_[&access]);
    }
  }

  // Emits a test and a copy of the access for each possible space but the last, which the original access takes.
  void branchOnSpace(Instruction& access, SpaceSet spaces) {
    Value* address = *accessedAddress(access);
    SmallVector<unsigned, 3> candidates;
    if ((spaces & kInShared) != 0) candidates.push_back(kSharedSpace);
    if ((spaces & kInPrivate) != 0) candidates.push_back(kPrivateSpace);
    if ((spaces & kInGlobal) != 0 || candidates.empty()) candidates.push_back(kGlobalSpace);

    const auto aim = [&](Instruction& instruction, unsigned space) {
      builder_.SetInsertPoint(&instruction);
      accessedAddress(instruction)->set(convert(address, builder_.getPtrTy(space)));
    };
    for (const unsigned space : drop_end(candidates)) {
      builder_.SetInsertPoint(&access);
      Instruction* inSpace = nullptr;
      Instruction* elsewhere = nullptr;
      SplitBlockAndInsertIfThenElse(isIn(address, space), &access, &inSpace, &elsewhere);
      Instruction* copy = access.clone();
      copy->insertBefore(inSpace->getIterator());
      if (!access.getType()->isVoidTy()) {
        PHINode* result = PHINode::Create(access.getType(), 2, "", access.getIterator());
        access.replaceAllUsesWith(result);
        result->addIncoming(copy, inSpace->getParent());
        result->addIncoming(&access, elsewhere->getParent());
      }
      access.moveBefore(elsewhere->getIterator());
      aim(*copy, space);
    }
    aim(access, candidates.back());
  }

  Value* convert(Value* pointer, Type* type) {
    if (isa<UndefValue>(pointer)) return PoisonValue::get(type);
    if (isa<ConstantPointerNull>(pointer)) return Constant::getNullValue(type);
    return pointer->getType() == type ? pointer : fromBits(toBits(pointer), type);
  }

  Value* toBits(Value* pointer) {
    if (isa<ConstantData>(pointer)) return builder_.getInt64(0);
    Value* bits = builder_.CreatePtrToInt(pointer, builder_.getInt64Ty());
    if (!isOnChip(spaceOf(pointer))) return bits;
    return builder_.CreateOr(hasLowAddresses_ ? bits : builder_.CreateAnd(bits, kAddressMask), tagOf(spaceOf(pointer))
                                                                                                   << kTagShift);
  }

  Value* fromBits(Value* bits, Type* type) {
    constexpr unsigned kTagBits = 64 - kTagShift;
    if (isOnChip(type->getPointerAddressSpace())) {
      bits = hasLowAddresses_ ? builder_.CreateAnd(bits, kAddressMask)
                              : builder_.CreateAShr(builder_.CreateShl(bits, kTagBits), kTagBits);
    }
    return builder_.CreateIntToPtr(bits, type);
  }

  void supersede(Instruction& old, Value* replacement) {
    old.replaceAllUsesWith(replacement);
    obsolete_.push_back(&old);
  }

  PointerType* typeFor(SpaceSet spaces) { return builder_.getPtrTy(AddressSpaces::representationOf(spaces)); }

  Module& module_;
  const bool hasLowAddresses_;
  IRBuilder<NoFolder> builder_;  // a folded constant would be taken for a pointer that has not been mended
  DenseMap<Value*, SpaceSet> spaces_;
  DenseMap<Instruction*, SpaceSet> accessed_;
  SmallPtrSet<Instruction*, 8> untagged_;  // casts between integers and pointers that say their space
  SmallVector<Instruction*> obsolete_;
  SmallVector<Function*> oldFunctions_;
};

}  // namespace

void resolveAddressSpaces(Module& module, PassContext& context) {
  Resolver(module, context.target).run();
  if (context.facts.strayPointers) kernelOf(module).addFnAttr(kFollowsStoredPointers);
}

}  // namespace cocl
