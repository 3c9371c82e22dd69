// OpenCL 1.2 has relaxed atomics on 32-bit integers, and on 64-bit ones by extension. Any other operation is one PTX
// instruction, if there is one and `target.ptx` is set, and else a loop of compare-and-swap on the word that holds the
// value. With `target.softAtomics64`, 64 bits take a lock. A stronger ordering becomes fences around the relaxed
// operation.
//
// Between work-groups OpenCL promises nothing but atomics, and a GPU may serve a volatile load from a cache that never
// sees the stores of other groups. So volatile accesses to global memory become atomics too.
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "translator/analysis/address_spaces.h"
#include "translator/ir/byte_access.h"
#include "translator/ir/fences.h"
#include "translator/ir/locked_access.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

Type* accessedType(const Instruction& access) {
  return isa<LoadInst, StoreInst>(access) ? getLoadStoreType(&access) : access.getOperand(1)->getType();
}

uint64_t accessedBytes(const Instruction& access) { return bytesOf(*access.getModule(), accessedType(access)); }
unsigned accessedSpace(Instruction& access) { return (*accessedAddress(access))->getType()->getPointerAddressSpace(); }

// How a load or a store that is volatile or atomic is made.
enum class Transfer : uint8_t { Volatile, Atomic, Locked };

class TransferChoice {
 public:
  TransferChoice(ArrayRef<Instruction*> all, const image::Target& target) : target_(target) {
    for (Instruction* instruction : all) {
      if (isFence(*instruction)) {
        hasDeviceFence_ |= scopeOf(*instruction) > Scope::Block;
      } else if (instruction->isAtomic()) {
        hasWideSharedAtomic_ |= accessedSpace(*instruction) == kSharedSpace && accessedBytes(*instruction) == 8;
      } else if (instruction->isVolatile() && accessedSpace(*instruction) == kGlobalSpace &&
                 accessedBytes(*instruction) == 16) {
        widest_.push_back(instruction);
      }
    }
  }

  [[nodiscard]] Transfer of(Instruction& access) const {
    const unsigned space = accessedSpace(access);
    const uint64_t bytes = accessedBytes(access);
    if (target_.softAtomics64 && bytes >= 8 &&
        (space == kGlobalSpace || (space == kSharedSpace && hasWideSharedAtomic_)))
      return Transfer::Locked;
    if (space != kGlobalSpace || target_.ptx || target_.amdgcn) return Transfer::Volatile;
    // A CPU may let a load pass an earlier store despite mem_fence, but not if either is an atomic.
    if (isVolatileCoherent(target_))
      return bytes == 4 && (access.isAtomic() || hasDeviceFence_) ? Transfer::Atomic : Transfer::Volatile;
    return bytes == 16 && mayBeMessage(access) ? Transfer::Locked : Transfer::Atomic;
  }

 private:
  // CUDA does not promise that 16 bytes arrive together, but CUB's scans send a value with its status so. A kernel that
  // only streams such vectors from one argument to another needs no lock.
  [[nodiscard]] bool mayBeMessage(const Instruction& access) const {
    const auto argumentOf = [](const Instruction& one) {
      const auto* argument = dyn_cast<Argument>(getUnderlyingObjectAggressive(getLoadStorePointerOperand(&one)));
      return argument && isKernel(*argument->getParent()) ? argument : nullptr;
    };
    const Argument* own = argumentOf(access);
    return any_of(widest_, [&](const Instruction* other) {
      return other->getOpcode() != access.getOpcode() && (!own || is_contained({own, {}}, argumentOf(*other)));
    });
  }

  const image::Target& target_;
  bool hasDeviceFence_ = false;
  bool hasWideSharedAtomic_ = false;
  SmallVector<const Instruction*> widest_;
};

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
  AtomicLowering(Instruction& access, PassContext& context)
      : access_(access),
        context_(context),
        target_(context.target),
        builder_(&access),
        address_(*accessedAddress(access)),
        type_(accessedType(access)),
        bits_(8 * accessedBytes(access)) {}

  // `transfer` matters only to a load or a store.
  void lower(Transfer transfer) {
    const AtomicOrdering ordering = orderingOf(access_);
    if (isReleaseOrStronger(ordering)) emitFence(builder_, scopeOf(access_), target_);
    Value* result = relaxed(transfer);
    if (isAcquireOrStronger(ordering)) emitFence(builder_, scopeOf(access_), target_);
    replace(access_, result);
  }

 private:
  Value* relaxed(Transfer transfer) {
    if (auto* update = dyn_cast<AtomicRMWInst>(&access_)) return lowerUpdate(*update);
    if (auto* swap = dyn_cast<AtomicCmpXchgInst>(&access_)) return lowerSwap(*swap);
    if (auto* load = dyn_cast<LoadInst>(&access_)) return lowerLoad(*load, transfer);
    lowerStore(cast<StoreInst>(access_), transfer);
    return nullptr;
  }

  Value* lowerLoad(LoadInst& load, Transfer transfer) {
    if (transfer == Transfer::Volatile) return builder_.CreateAlignedLoad(type_, address_, load.getAlign(), true);
    if (transfer == Transfer::Locked) return locked().load();
    if (bits_ < 32) {
      const auto [wordAddress, shift] = enclosingWord();
      return builder_.CreateTrunc(builder_.CreateLShr(loadAtomically(wordAddress, 32), shift), type_);
    }
    if (bits_ <= 64) return builder_.CreateBitCast(loadAtomically(address_, bits_), type_);
    Value* halves = PoisonValue::get(FixedVectorType::get(builder_.getInt64Ty(), 2));
    for (const uint64_t half : {0, 1})
      halves = builder_.CreateInsertElement(halves, loadAtomically(addressOfHalf(half), 64), half);
    return builder_.CreateBitCast(halves, type_);
  }

  void lowerStore(StoreInst& store, Transfer transfer) {
    Value* value = store.getValueOperand();
    if (transfer == Transfer::Volatile) {
      builder_.CreateAlignedStore(value, address_, store.getAlign(), true);
    } else if (transfer == Transfer::Locked) {
      locked().store(value);
    } else if (bits_ < 32) {
      type_ = builder_.getIntNTy(bits_);  // a bool fills its byte
      updateInLoop([&](Value* /*old*/) { return builder_.CreateZExt(value, type_); });
    } else if (bits_ <= 64) {
      storeAtomically(address_, builder_.CreateBitCast(value, builder_.getIntNTy(bits_)));
    } else {
      Value* halves = builder_.CreateBitCast(value, FixedVectorType::get(builder_.getInt64Ty(), 2));
      for (const uint64_t half : {0, 1}) {
        Value* address = addressOfHalf(half);
        storeAtomically(address, builder_.CreateExtractElement(halves, half));
      }
    }
  }

  // PCI Express has an atomic addition, but no `or`.
  Value* loadAtomically(Value* address, unsigned bits) {
    Type* type = builder_.getIntNTy(bits);
    if (bits == 32 && hasAtomicTransfers()) return callBuiltin(builder_, Builtin::AtomicLoad, type, address);
    return callBuiltin(builder_, bits == 32 ? Builtin::AtomicAdd : Builtin::AtomicAdd64, type,
                       {address, ConstantInt::get(type, 0)});
  }

  void storeAtomically(Value* address, Value* value) {
    const bool isWord = value->getType()->isIntegerTy(32);
    if (isWord && hasAtomicTransfers()) {
      callBuiltin(builder_, Builtin::AtomicStore, builder_.getVoidTy(), {address, value});
    } else {
      callBuiltin(builder_, isWord ? Builtin::AtomicExchange : Builtin::AtomicExchange64, value->getType(),
                  {address, value});
    }
  }

  Value* lowerUpdate(AtomicRMWInst& update) {
    const AtomicRMWInst::BinOp operation = update.getOperation();
    Value* operand = update.getValOperand();
    const auto* spelling = find_if(kSpellings, [&](const Spelling& known) { return known.operation == operation; });
    if (spelling != kSpellings.end() && hasOwnAtomics()) {
      if (const std::optional<Builtin> builtin = bits_ == 32 ? spelling->word : spelling->doubleWord) {
        Value* bits = builder_.CreateBitCast(operand, builder_.getIntNTy(bits_));
        return builder_.CreateBitCast(callBuiltin(builder_, *builtin, bits->getType(), {address_, bits}), type_);
      }
      const bool inPtx = bits_ == 32 || (operation != AtomicRMWInst::UIncWrap && operation != AtomicRMWInst::UDecWrap);
      if (inPtx && target_.ptx) return callPtxAtomic(spelling->ptx, operand);
    }
    return apply([&](Value* old) { return buildAtomicRMWValue(operation, builder_, old, operand); });
  }

  Value* lowerSwap(AtomicCmpXchgInst& swap) {
    Value* expected = swap.getCompareOperand();
    Value* wanted = swap.getNewValOperand();
    Value* old = hasOwnAtomics() ? compareAndExchange(address_, expected, wanted) : apply([&](Value* seen) {
      return builder_.CreateSelect(builder_.CreateICmpEQ(seen, expected), wanted, seen);
    });
    Value* pair = builder_.CreateInsertValue(PoisonValue::get(swap.getType()), old, 0);
    return builder_.CreateInsertValue(pair, builder_.CreateICmpEQ(old, expected), 1);
  }

  // Applies `change` atomically, and returns the old value.
  Value* apply(function_ref<Value*(Value*)> change) {
    if (space() != kPrivateSpace)
      return bits_ == 64 && target_.softAtomics64 ? locked().update(change) : updateInLoop(change);
    Value* old = builder_.CreateLoad(type_, address_);
    builder_.CreateStore(change(old), address_);
    return old;
  }

  Value* updateInLoop(function_ref<Value*(Value*)> change) {
    IntegerType* field = builder_.getIntNTy(bits_);
    IntegerType* word = builder_.getIntNTy(std::max(bits_, 32U));
    const auto [wordAddress, shift] = enclosingWord();
    Value* first = firstGuess(wordAddress, word);

    BasicBlock* before = access_.getParent();
    BasicBlock* loop = before->splitBasicBlock(&access_);
    BasicBlock* after = loop->splitBasicBlock(&access_);
    loop->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(loop);
    PHINode* guess = builder_.CreatePHI(word, 2);
    Value* oldBits = builder_.CreateTrunc(builder_.CreateLShr(guess, shift), field);
    Value* old = builder_.CreateBitCast(oldBits, type_);
    Value* flips = builder_.CreateZExt(builder_.CreateXor(oldBits, builder_.CreateBitCast(change(old), field)), word);
    Value* seen = compareAndExchange(wordAddress, guess, builder_.CreateXor(guess, builder_.CreateShl(flips, shift)));
    builder_.CreateCondBr(builder_.CreateICmpEQ(seen, guess), after, loop);
    guess->addIncoming(first, before);
    guess->addIncoming(seen, loop);
    builder_.SetInsertPoint(&access_);
    return old;
  }

  // Any value is right, and the present one saves a round. Reading it is a data race, which a simulator would report.
  Value* firstGuess(Value* address, IntegerType* word) {
    if (target_.ptx || target_.coherentMemory) return ConstantInt::get(word, 0);
    return builder_.CreateLoad(word, address, true);
  }

  // The address of the word of at least 32 bits that holds the value, and the value's lowest bit in it.
  std::pair<Value*, Value*> enclosingWord() {
    if (bits_ >= 32) return {address_, builder_.getIntN(bits_, 0)};
    Value* byte = builder_.CreateAnd(builder_.CreatePtrToInt(address_, builder_.getInt64Ty()), 3);
    Value* address = builder_.CreatePtrAdd(address_, builder_.CreateNeg(byte));
    return {address, builder_.CreateTrunc(builder_.CreateShl(byte, 3), builder_.getInt32Ty())};
  }

  Value* addressOfHalf(uint64_t half) { return builder_.CreateInBoundsPtrAdd(address_, builder_.getInt64(8 * half)); }

  LockedAccess locked() {
    context_.code.traits |= image::kTakesLocks;
    return {builder_, address_, type_, target_, context_.library};
  }

  Value* compareAndExchange(Value* address, Value* expected, Value* wanted) {
    Type* type = wanted->getType();
    return callBuiltin(builder_,
                       type->isIntegerTy(64) ? Builtin::AtomicCompareExchange64 : Builtin::AtomicCompareExchange, type,
                       {address, expected, wanted});
  }

  Value* callPtxAtomic(StringRef operation, Value* operand) {
    const char* registers = type_->isIntegerTy() ? "rl" : "fd";
    const bool isShared = space() == kSharedSpace && !context_.facts.spills;
    return callPtx(builder_, type_,
                   formatv("atom.{0}.{1}{2} $0, [$1], $2;", isShared ? "shared" : "global", operation, bits_),
                   formatv("={0},l,{0}", registers[bits_ / 64]).str(),
                   {builder_.CreatePtrToInt(address_, builder_.getInt64Ty()), operand}, Effects::Any);
  }

  [[nodiscard]] bool hasOwnAtomics() const {
    return space() != kPrivateSpace && (bits_ == 32 || (bits_ == 64 && !target_.softAtomics64));
  }
  [[nodiscard]] bool hasAtomicTransfers() const { return target_.deviceScope && !isVolatileCoherent(target_); }
  [[nodiscard]] unsigned space() const { return address_->getType()->getPointerAddressSpace(); }

  Instruction& access_;
  PassContext& context_;
  const image::Target& target_;
  IRBuilder<> builder_;
  Value* address_;
  Type* type_;
  const unsigned bits_;
};

}  // namespace

void lowerAtomics(Module& module, PassContext& context) {
  if (!context.target.ptx) {
    for (Instruction* access : collect(module)) {
      if (access->isVolatile()) splitIfMisaligned(*access);
    }
  }
  const SmallVector<Instruction*> all = collect(module);
  const TransferChoice choice(all, context.target);
  SmallVector<std::pair<Instruction*, Transfer>> accesses;
  for (Instruction* instruction : all) {
    if (isFence(*instruction)) {
      IRBuilder<> builder(instruction);
      emitFence(builder, scopeOf(*instruction), context.target);
      instruction->eraseFromParent();
    } else if (instruction->isAtomic() ||
               (instruction->isVolatile() && choice.of(*instruction) != Transfer::Volatile)) {
      accesses.emplace_back(instruction, choice.of(*instruction));
    }
  }
  for (const auto& [access, transfer] : accesses) AtomicLowering(*access, context).lower(transfer);
}

}  // namespace cocl
