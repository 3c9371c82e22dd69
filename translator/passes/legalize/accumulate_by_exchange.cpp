// Of N threads that add to one float with compare-and-swap, all but one fail in each round. An exchange never fails, so
// a thread whose result is unused takes the sum out, adds to it, and puts it back. If another has put something there
// meanwhile, it now holds that, and goes round again:
//
//   do { held += exchange(p, -0.0); held = exchange(p, held); } while (held is not -0.0);
//
// Every addend is at all times in the memory or with a thread that is still in this loop. It takes about four
// exchanges, however many threads compete. Until all have left the loop, the memory may hold only part of the sum, so
// the kernel must have no other use for it:
//   - It has no atomic or volatile access that could watch a sum grow.
//   - It reaches nothing else through the same argument, or through one that turns out to be equal. Such an access
//   would
//     be a data race, but some programs live with those.
#include "translator/analysis/address_spaces.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

using Arguments = SmallSetVector<Argument*, 8>;

bool isAccumulation(const Instruction& access) {
  const auto* update = dyn_cast<AtomicRMWInst>(&access);
  return update && update->getOperation() == AtomicRMWInst::FAdd && update->use_empty() &&
         update->getOrdering() == AtomicOrdering::Monotonic && update->getPointerAddressSpace() == kGlobalSpace;
}

// Integer arithmetic, as on a counter beside the sum, makes no sense of a float.
bool mayWatchSum(const Instruction& access) {
  const auto* update = dyn_cast<AtomicRMWInst>(&access);
  if (!update) return access.isAtomic() || access.isVolatile();
  return update->isFloatingPointOperation() || update->getOperation() == AtomicRMWInst::Xchg || !update->use_empty();
}

// Null unless the address comes from one argument of the kernel.
Argument* argumentOf(Value* address) {
  auto* argument = dyn_cast<Argument>(const_cast<Value*>(getUnderlyingObjectAggressive(address)));
  return argument && isKernel(*argument->getParent()) && descriptionOf(*argument) ? argument : nullptr;
}

bool holdsProgramsMemory(const Argument& argument) {
  return is_contained({image::ArgumentKind::Pointer, image::ArgumentKind::WritableData}, descriptionOf(argument)->kind);
}

// The arguments through which the kernel does anything but accumulate. Nothing if it may watch any sum.
std::optional<Arguments> findOtherUses(Module& module) {
  Arguments used;
  for (Instruction* access : collect(module)) {
    const Use* address = accessedAddress(*access);
    if (!address || (*address)->getType()->getPointerAddressSpace() != kGlobalSpace || isAccumulation(*access))
      continue;
    Argument* argument = argumentOf(*address);
    if (argument && !holdsProgramsMemory(*argument)) continue;
    if (!argument || mayWatchSum(*access)) return std::nullopt;
    used.insert(argument);
  }
  return used;
}

Value* differsFromAll(IRBuilderBase& builder, Argument& own, const Arguments& others) {
  const auto addressOf = [&](Argument& buffer) {
    return builder.CreatePtrAdd(&buffer, buffer.getParent()->getArg(buffer.getArgNo() + 1));
  };
  Value* address = addressOf(own);
  Value* differs = builder.getTrue();
  for (Argument* other : others) {
    if (!own.hasNoAliasAttr() && !other->hasNoAliasAttr())
      differs = builder.CreateAnd(builder.CreateICmpNE(address, addressOf(*other)), differs);
  }
  return differs;
}

void emitExchanges(AtomicRMWInst& addition, Instruction* position) {
  BasicBlock* before = position->getParent();
  BasicBlock* loop = before->splitBasicBlock(position);
  BasicBlock* after = loop->splitBasicBlock(position);
  loop->getTerminator()->eraseFromParent();
  IRBuilder<> builder(loop);
  Type* real = addition.getType();
  const unsigned bits = real->getScalarSizeInBits();
  const auto exchange = [&](Value* value) {
    return builder.CreateAtomicRMW(AtomicRMWInst::Xchg, addition.getPointerOperand(), value, addition.getAlign(),
                                   AtomicOrdering::Monotonic);
  };
  Value* nothing = builder.getInt(APInt::getSignMask(bits));  // -0.0, which changes no sum
  PHINode* held = builder.CreatePHI(real, 2);
  Value* sum = builder.CreateFAdd(builder.CreateBitCast(exchange(nothing), real), held);
  Value* found = exchange(builder.CreateBitCast(sum, nothing->getType()));
  held->addIncoming(addition.getValOperand(), before);
  held->addIncoming(builder.CreateBitCast(found, real), loop);
  builder.CreateCondBr(builder.CreateICmpEQ(found, nothing), after, loop);
}

}  // namespace

void accumulateByExchange(Module& module, PassContext& context) {
  const image::Target& target = context.target;
  // A CPU has too few threads to gain from it.
  if (target.ptx || target.threadLoops) return;
  const auto additions = filter_to_vector(collect<AtomicRMWInst>(module), [&](const AtomicRMWInst* update) {
    return isAccumulation(*update) && (update->getType()->isFloatTy() || !target.softAtomics64);
  });
  if (additions.empty()) return;
  const std::optional<Arguments> others = findOtherUses(module);
  if (!others) return;
  for (AtomicRMWInst* addition : additions) {
    Argument* own = argumentOf(addition->getPointerOperand());
    if (!own || others->contains(own)) continue;
    IRBuilder<> builder(addition);
    Instruction* ifAlone = nullptr;
    Instruction* otherwise = nullptr;
    SplitBlockAndInsertIfThenElse(differsFromAll(builder, *own, *others), addition, &ifAlone, &otherwise);
    addition->moveBefore(otherwise->getIterator());
    emitExchanges(*addition, ifAlone);
  }
}

}  // namespace cocl
