// OpenCL 1.2 has relaxed atomics on 32-bit integers, and on 64-bit ones by extension. Any other operation is one PTX
// instruction, if there is one and `target.ptx` is set, and else a loop of compare-and-swap on the word that holds the
// value. A stronger ordering becomes fences around the relaxed operation.
//
// Between work-groups OpenCL 1.2 promises nothing but atomics. So without `target.ptx`, a kernel that has a device-wide
// fence also reads and writes its volatile global words with atomics, since it may talk to other blocks through them.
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
  std::optional<Builtin> word;        // for 32 bits
  std::optional<Builtin> doubleWord;  // the 64-bit forms of the others are in a second extension
  StringLiteral ptx;                  // with the letter of the type, but not its width
};

constexpr std::array<Spelling, 13> kSpellings = {{
    {AtomicRMWInst::Xchg, Builtin::AtomicExchange, Builtin::AtomicExchange64, "exch.b"},
    {AtomicRMWInst::Add, Builtin::AtomicAdd, Builtin::AtomicAdd64, "add.u"},
    {AtomicRMWInst::Sub, Builtin::AtomicSub, Builtin::AtomicSub64, ""},
    {AtomicRMWInst::And, Builtin::AtomicAnd, {}, "and.b"},
    {AtomicRMWInst::Or, Builtin::AtomicOr, {}, "or.b"},
    {AtomicRMWInst::Xor, Builtin::AtomicXor, {}, "xor.b"},
    {AtomicRMWInst::Min, Builtin::AtomicMin, {}, "min.s"},
    {AtomicRMWInst::Max, Builtin::AtomicMax, {}, "max.s"},
    {AtomicRMWInst::UMin, Builtin::AtomicUMin, {}, "min.u"},
    {AtomicRMWInst::UMax, Builtin::AtomicUMax, {}, "max.u"},
    {AtomicRMWInst::FAdd, {}, {}, "add.f"},
    {AtomicRMWInst::UIncWrap, {}, {}, "inc.u"},
    {AtomicRMWInst::UDecWrap, {}, {}, "dec.u"},
}};

class AtomicLowering {
 public:
  AtomicLowering(Instruction& instruction, const PassContext& context)
      : instruction_(instruction), target_(context.target), spills_(context.facts.spills), builder_(&instruction) {}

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
    if (target_.ptx) {
      constexpr std::array kFences = {"", "membar.cta;", "membar.gl;", "membar.sys;"};
      callPtx(builder_, builder_.getVoidTy(), kFences[static_cast<size_t>(scope)], "", {}, Effects::Any);
    } else if (scope != Scope::Thread && target_.quirks.fenceOrdersOnlyGroup) {
      callPtx(builder_, builder_.getVoidTy(), "membar.gl;", "", {}, Effects::Any);
    } else if (scope != Scope::Thread) {
      callBuiltin(builder_, Builtin::Fence, builder_.getVoidTy(), {});
    }
  }

  Value* relaxed() {
    if (auto* update = dyn_cast<AtomicRMWInst>(&instruction_)) return lowerUpdate(*update);
    if (auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction_)) return lowerSwap(*swap);
    if (isGlobalWord(instruction_) && !target_.ptx) {
      if (isa<LoadInst>(instruction_))
        return builder_.CreateBitCast(callAtomic(Builtin::AtomicOr, builder_.getInt32(0)), instruction_.getType());
      return callAtomic(Builtin::AtomicExchange,
                        builder_.CreateBitCast(instruction_.getOperand(0), builder_.getInt32Ty()));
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
      if (const std::optional<Builtin> builtin = bits == 32 ? spelling->word : spelling->doubleWord)
        return builder_.CreateBitCast(callAtomic(*builtin, builder_.CreateBitCast(operand, builder_.getIntNTy(bits))),
                                      type);
      const bool inPtx = bits == 32 || (operation != AtomicRMWInst::UIncWrap && operation != AtomicRMWInst::UDecWrap);
      if (inPtx && target_.ptx) return callPtxAtomic(spelling->ptx, operand);
    }
    return updateInLoop(type, [&](Value* old) { return buildAtomicRMWValue(operation, builder_, old, operand); });
  }

  Value* lowerSwap(AtomicCmpXchgInst& swap) {
    Value* expected = swap.getCompareOperand();
    Value* wanted = swap.getNewValOperand();
    Value* old = nullptr;
    if (expected->getType()->getIntegerBitWidth() >= 32 && space() != kPrivateSpace) {
      old = compareAndExchange(address_, expected, wanted);
    } else {
      old = updateInLoop(expected->getType(), [&](Value* seen) {
        return builder_.CreateSelect(builder_.CreateICmpEQ(seen, expected), wanted, seen);
      });
    }
    Value* pair = builder_.CreateInsertValue(PoisonValue::get(swap.getType()), old, 0);
    return builder_.CreateInsertValue(pair, builder_.CreateICmpEQ(old, expected), 1);
  }

  // Applies `change` atomically, and returns the old value.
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
    Value* seen = compareAndExchange(wordAddress, guess, builder_.CreateXor(guess, builder_.CreateShl(flips, shift)));
    builder_.CreateCondBr(builder_.CreateICmpEQ(seen, guess), after, loop);
    guess->addIncoming(ConstantInt::get(word, 0), before);
    guess->addIncoming(seen, loop);
    builder_.SetInsertPoint(&instruction_);
    return old;
  }

  Value* callAtomic(Builtin builtin, Value* operand) {
    return callBuiltin(builder_, builtin, operand->getType(), {address_, operand});
  }

  Value* compareAndExchange(Value* address, Value* expected, Value* wanted) {
    Type* type = wanted->getType();
    return callBuiltin(builder_,
                       type->isIntegerTy(64) ? Builtin::AtomicCompareExchange64 : Builtin::AtomicCompareExchange, type,
                       {address, expected, wanted});
  }

  Value* callPtxAtomic(StringRef operation, Value* operand) {
    Type* type = operand->getType();
    const unsigned bits = type->getScalarSizeInBits();
    const char* registers = type->isIntegerTy() ? "rl" : "fd";
    const bool isShared = space() == kSharedSpace && !spills_;
    return callPtx(builder_, type,
                   formatv("atom.{0}.{1}{2} $0, [$1], $2;", isShared ? "shared" : "global", operation, bits),
                   formatv("={0},l,{0}", registers[bits / 64]).str(),
                   {builder_.CreatePtrToInt(address_, builder_.getInt64Ty()), operand}, Effects::Any);
  }

  [[nodiscard]] unsigned space() const { return address_->getType()->getPointerAddressSpace(); }

  Instruction& instruction_;
  const image::Target& target_;
  const bool spills_;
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
      AtomicLowering(*instruction, context).lowerFence();
    } else if (instruction->isAtomic() ||
               (talksToOtherBlocks && instruction->isVolatile() && isGlobalWord(*instruction))) {
      AtomicLowering(*instruction, context).lowerAccess();
    }
  }
}

}  // namespace cocl
