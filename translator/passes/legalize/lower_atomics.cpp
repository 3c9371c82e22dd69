// OpenCL 1.2 has relaxed atomics on 32-bit integers, and on 64-bit ones by extension. Any other operation is one PTX
// instruction in the NVIDIA profile, if there is one, and else a loop of compare-and-swap on the word that holds the
// value. A stronger ordering becomes fences around the relaxed operation.
//
// Between work-groups OpenCL 1.2 promises nothing but atomics. So the volatile words through which a portable kernel
// with a fence talks to other blocks are read and written with atomics too.
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "translator/analysis/address_spaces.h"
#include "translator/ir/intrinsic_families.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

enum class Scope : uint8_t { Thread, Block, Device, System };

Scope scopeOf(const Instruction& instruction) {
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) {
    if (call->getIntrinsicID() == Intrinsic::nvvm_membar_cta) return Scope::Block;
    return call->getIntrinsicID() == Intrinsic::nvvm_membar_gl ? Scope::Device : Scope::System;
  }
  const StringRef name = instruction.getContext().getSyncScopeName(*getAtomicSyncScopeID(&instruction)).value_or("");
  if (name == "singlethread") return Scope::Thread;
  if (name == "block") return Scope::Block;
  return name == "device" ? Scope::Device : Scope::System;
}

AtomicOrdering orderingOf(const Instruction& access) {
  if (const auto* load = dyn_cast<LoadInst>(&access)) return load->getOrdering();
  if (const auto* store = dyn_cast<StoreInst>(&access)) return store->getOrdering();
  if (const auto* update = dyn_cast<AtomicRMWInst>(&access)) return update->getOrdering();
  return cast<AtomicCmpXchgInst>(access).getMergedOrdering();
}

bool isFence(const Instruction* instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(instruction);
  return isa<FenceInst>(instruction) || (call && familyOf(call->getIntrinsicID()) == IntrinsicFamily::Fence);
}

bool isGlobalWord(const Instruction& access) {
  return isa<LoadInst, StoreInst>(access) && getLoadStoreAddressSpace(&access) == kGlobalSpace &&
         getLoadStoreAlignment(&access) >= 4 && getLoadStoreType(&access)->getPrimitiveSizeInBits() == 32;
}

struct Spelling {
  AtomicRMWInst::BinOp operation;
  StringLiteral openCl;  // empty if only PTX has it
  StringLiteral ptx;     // with the letter of the type, but not its width
};

constexpr std::array<Spelling, 13> kSpellings = {{
    {AtomicRMWInst::Xchg, "xchg", "exch.b"},
    {AtomicRMWInst::Add, "add", "add.u"},
    {AtomicRMWInst::Sub, "sub", ""},
    {AtomicRMWInst::And, "and", "and.b"},
    {AtomicRMWInst::Or, "or", "or.b"},
    {AtomicRMWInst::Xor, "xor", "xor.b"},
    {AtomicRMWInst::Min, "min", "min.s"},
    {AtomicRMWInst::Max, "max", "max.s"},
    {AtomicRMWInst::UMin, "min", "min.u"},
    {AtomicRMWInst::UMax, "max", "max.u"},
    {AtomicRMWInst::FAdd, "", "add.f"},
    {AtomicRMWInst::UIncWrap, "", "inc.u"},
    {AtomicRMWInst::UDecWrap, "", "dec.u"},
}};

class AtomicLowering {
 public:
  AtomicLowering(Instruction& instruction, ProfileChoice& profile)
      : instruction_(instruction), profile_(profile), builder_(&instruction) {}

  void lowerFence() {
    fence();
    instruction_.eraseFromParent();
  }

  void lowerAccess() {
    address_ = *accessedAddress(instruction_);
    const AtomicOrdering ordering = orderingOf(instruction_);
    if (isReleaseOrStronger(ordering)) fence();
    Value* result = relaxed();
    if (isAcquireOrStronger(ordering)) fence();
    replace(instruction_, result);
  }

 private:
  void fence() {
    const Scope scope = scopeOf(instruction_);
    if (profile_.isNvidia()) {
      constexpr std::array kFences = {"", "membar.cta;", "membar.gl;", "membar.sys;"};
      callPtx(builder_, builder_.getVoidTy(), kFences[static_cast<size_t>(scope)], "", {}, Effects::Any);
    } else if (scope != Scope::Thread) {
      callOpenCl(builder_, builder_.getVoidTy(), "cocl_fence()", {}, Effects::Any);
    }
  }

  Value* relaxed() {
    if (auto* update = dyn_cast<AtomicRMWInst>(&instruction_)) return lowerUpdate(*update);
    if (auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction_)) return lowerSwap(*swap);
    if (isGlobalWord(instruction_) && !profile_.isNvidia()) {
      if (isa<LoadInst>(instruction_))
        return builder_.CreateBitCast(callBuiltin("or", address_, builder_.getInt32(0)), instruction_.getType());
      return callBuiltin("xchg", address_, builder_.CreateBitCast(instruction_.getOperand(0), builder_.getInt32Ty()));
    }
    if (auto* store = dyn_cast<StoreInst>(&instruction_)) {
      return builder_.CreateAlignedStore(store->getValueOperand(), address_, store->getAlign(), true);
    }
    return builder_.CreateAlignedLoad(instruction_.getType(), address_, cast<LoadInst>(instruction_).getAlign(), true);
  }

  Value* lowerUpdate(AtomicRMWInst& update) {
    const AtomicRMWInst::BinOp operation = update.getOperation();
    Value* operand = update.getValOperand();
    Type* type = operand->getType();
    const unsigned bits = type->getScalarSizeInBits();
    const auto* spelling = find_if(kSpellings, [&](const Spelling& known) { return known.operation == operation; });
    if (spelling != kSpellings.end() && bits >= 32 && space() != kPrivateSpace) {
      // The 64-bit forms of the others are in a second extension.
      const bool isBasic = is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Add, AtomicRMWInst::Sub}, operation);
      if (!spelling->openCl.empty() && (bits == 32 || isBasic)) {
        const bool isSigned = operation == AtomicRMWInst::Min || operation == AtomicRMWInst::Max;
        Value* word = builder_.CreateBitCast(operand, builder_.getIntNTy(bits));
        return builder_.CreateBitCast(callBuiltin(spelling->openCl, address_, {word}, isSigned), type);
      }
      const bool inPtx = bits == 32 || (operation != AtomicRMWInst::UIncWrap && operation != AtomicRMWInst::UDecWrap);
      if (inPtx && profile_.isNvidia()) return callPtxAtomic(spelling->ptx, operand);
    }
    return updateInLoop(type, [&](Value* old) { return buildAtomicRMWValue(operation, builder_, old, operand); });
  }

  Value* lowerSwap(AtomicCmpXchgInst& swap) {
    Value* expected = swap.getCompareOperand();
    Value* wanted = swap.getNewValOperand();
    Value* old = nullptr;
    if (expected->getType()->getIntegerBitWidth() >= 32 && space() != kPrivateSpace) {
      old = callBuiltin("cmpxchg", address_, {expected, wanted});
    } else {
      old = updateInLoop(expected->getType(), [&](Value* seen) {
        return builder_.CreateSelect(builder_.CreateICmpEQ(seen, expected), wanted, seen);
      });
    }
    Value* pair = builder_.CreateInsertValue(PoisonValue::get(swap.getType()), old, 0);
    return builder_.CreateInsertValue(pair, builder_.CreateICmpEQ(old, expected), 1);
  }

  // Gives the value that `change` was applied to.
  Value* updateInLoop(Type* type, function_ref<Value*(Value*)> change) {
    if (space() == kPrivateSpace) {
      Value* old = builder_.CreateLoad(type, address_);
      builder_.CreateStore(change(old), address_);
      return old;
    }
    const unsigned bits = type->getScalarSizeInBits();
    IntegerType* field = builder_.getIntNTy(bits);
    IntegerType* word = builder_.getIntNTy(std::max(bits, 32U));
    Value* wordAddress = address_;
    Value* shift = ConstantInt::get(word, 0);
    if (bits < 32) {
      Value* byte = builder_.CreateAnd(builder_.CreatePtrToInt(address_, builder_.getInt64Ty()), 3);
      wordAddress = builder_.CreatePtrAdd(address_, builder_.CreateNeg(byte));
      shift = builder_.CreateTrunc(builder_.CreateShl(byte, 3), word);
    }

    // The first guess is zero: a plain load would be a data race.
    BasicBlock* before = instruction_.getParent();
    BasicBlock* loop = before->splitBasicBlock(&instruction_);
    BasicBlock* after = loop->splitBasicBlock(&instruction_);
    loop->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(loop);
    PHINode* guess = builder_.CreatePHI(word, 2);
    Value* oldBits = builder_.CreateTrunc(builder_.CreateLShr(guess, shift), field);
    Value* old = builder_.CreateBitCast(oldBits, type);
    Value* flips = builder_.CreateZExt(builder_.CreateXor(oldBits, builder_.CreateBitCast(change(old), field)), word);
    Value* seen =
        callBuiltin("cmpxchg", wordAddress, {guess, builder_.CreateXor(guess, builder_.CreateShl(flips, shift))});
    builder_.CreateCondBr(builder_.CreateICmpEQ(seen, guess), after, loop);
    guess->addIncoming(ConstantInt::get(word, 0), before);
    guess->addIncoming(seen, loop);
    builder_.SetInsertPoint(&instruction_);
    return old;
  }

  Value* callBuiltin(StringRef name, Value* address, ArrayRef<Value*> operands, bool isSigned = false) {
    const bool wide = operands.front()->getType()->isIntegerTy(64);
    const std::string type = std::string(isSigned ? "" : "u") + (wide ? "long" : "int");
    std::string expression = formatv("{0}_{1}((volatile {2} {3}*)$0", wide ? "atom" : "atomic", name,
                                     space() == kSharedSpace ? "local" : "global", type);
    SmallVector<Value*> arguments = {address};
    for (Value* operand : operands) {
      expression += formatv(", {0}${1}", isSigned ? "(" + type + ")" : "", arguments.size());
      arguments.push_back(operand);
    }
    return callOpenCl(builder_, operands.front()->getType(), expression + ")", arguments, Effects::Any);
  }

  Value* callPtxAtomic(StringRef operation, Value* operand) {
    Type* type = operand->getType();
    const unsigned bits = type->getScalarSizeInBits();
    const char* registers = type->isIntegerTy() ? "rl" : "fd";
    const bool isShared = space() == kSharedSpace && !profile_.alwaysSpills();
    return callPtx(builder_, type,
                   formatv("atom.{0}.{1}{2} $0, [$1], $2;", isShared ? "shared" : "global", operation, bits),
                   formatv("={0},l,{0}", registers[bits / 64]).str(),
                   {builder_.CreatePtrToInt(address_, builder_.getInt64Ty()), operand}, Effects::Any);
  }

  [[nodiscard]] unsigned space() const { return address_->getType()->getPointerAddressSpace(); }

  Instruction& instruction_;
  ProfileChoice& profile_;
  IRBuilder<> builder_;
  Value* address_ = nullptr;
};

}  // namespace

void lowerAtomics(Module& module, PassContext& context) {
  const SmallVector<Instruction*> all = collect(module);
  const bool talksToOtherBlocks =
      any_of(all, [](const Instruction* fence) { return isFence(fence) && scopeOf(*fence) > Scope::Block; });
  for (Instruction* instruction : all) {
    if (isFence(instruction)) {
      AtomicLowering(*instruction, context.profile).lowerFence();
    } else if (instruction->isAtomic() ||
               (talksToOtherBlocks && instruction->isVolatile() && isGlobalWord(*instruction))) {
      AtomicLowering(*instruction, context.profile).lowerAccess();
    }
  }
}

}  // namespace cocl
