// Each integer that is based on a pointer gets a twin: that pointer, and an offset of the integer's own width. A
// 32-bit address may wrap on its way, so its offset is added only at the access, where the sum is known to be small. A
// generic address has no such trouble, and its twin follows it step by step.
#include "translator/passes/ptx/pointer_arithmetic.h"

#include <llvm/Analysis/InstSimplifyFolder.h>

#include "translator/analysis/address_origins.h"
#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

struct Twin {
  Value* base = nullptr;
  Value* offset = nullptr;
};

// The low half of a pointer that Builder::localToGeneric or constantToGeneric has made whole; otherwise null.
Value* shortAddressOf(IntToPtrInst& cast) {
  Value *low = nullptr, *anchor = nullptr, *anchorAgain = nullptr;
  const auto distance = m_SExt(m_Sub(m_Value(low), m_TruncOrSelf(m_PtrToInt(m_Value(anchorAgain)))));
  if (!match(cast.getOperand(0), m_Add(m_PtrToInt(m_Value(anchor)), distance))) return nullptr;
  return anchor->stripPointerCasts() == anchorAgain->stripPointerCasts() ? low : nullptr;
}

class Restorer {
 public:
  explicit Restorer(Function& function)
      : function_(function),
        origins_(function),
        builder_(function.getContext(), InstSimplifyFolder(function.getDataLayout())) {}

  bool run(Addresses which) {
    SmallVector<std::pair<IntToPtrInst*, Value*>> casts;
    for (IntToPtrInst* cast : collect<IntToPtrInst>(function_)) {
      Value* address = which == Addresses::Short ? shortAddressOf(*cast) : cast->getOperand(0);
      if (!address || !isBased(origins_.of(*address)) || typeFor(*address) != cast->getType()) continue;
      if (which == Addresses::Short || origins_.of(*address) == Origin::Shared || isWhole(*address))
        casts.emplace_back(cast, address);
    }
    if (casts.empty()) return false;
    const SmallVector<Instruction*> original = inDominanceOrder(function_);
    for (Instruction* instruction : original) {
      if (isBased(origins_.of(*instruction))) twins_[instruction] = makeTwin(*instruction);
    }
    for (auto [cast, address] : casts) {
      builder_.SetInsertPoint(cast);
      replacements_.emplace_back(cast, pointerOf(twins_[address]));
    }
    for (Instruction* instruction : original) {
      if (auto* phi = dyn_cast<PHINode>(instruction); phi && twins_.contains(phi)) complete(*phi, which);
      if (auto* comparison = dyn_cast<ICmpInst>(instruction); comparison && which == Addresses::All)
        compare(*comparison);
    }
    for (auto& [old, replacement] : replacements_) old->replaceAllUsesWith(replacement);
    return true;
  }

 private:
  [[nodiscard]] bool isWhole(const Value& integer) const {
    return origins_.of(integer) == Origin::Generic && integer.getType()->isIntegerTy(64);
  }

  Type* typeFor(const Value& integer) {
    return builder_.getPtrTy(origins_.of(integer) == Origin::Shared ? kSharedSpace : kGenericSpace);
  }

  static Twin atStartOf(Value* pointer, const Value& integer) {
    return {pointer, Constant::getNullValue(integer.getType())};
  }

  Value* pointerOf(const Twin& twin) {
    if (match(twin.offset, m_Zero())) return twin.base;
    Value *base = twin.base, *offset = builder_.CreateSExt(twin.offset, builder_.getInt64Ty()), *start = nullptr;
    // An unrolled loop makes a long chain of constant steps, which each later analysis would walk from each access.
    if (ConstantInt* earlier = nullptr;
        isa<ConstantInt>(offset) && match(base, m_PtrAdd(m_Value(start), m_ConstantInt(earlier)))) {
      base = start;
      offset = builder_.CreateAdd(earlier, offset);
    }
    return builder_.Insert(GetElementPtrInst::Create(builder_.getInt8Ty(), base, offset));
  }

  // One of the values that `choice` selects from, which need not be based on a pointer itself.
  Twin twinOfAlternative(Value& value, const Instruction& choice) {
    if (isBased(origins_.of(value))) return twins_[&value];
    if (origins_.of(value) == Origin::Unset) return atStartOf(UndefValue::get(typeFor(choice)), value);
    return atStartOf(builder_.CreateIntToPtr(&value, typeFor(choice)), value);
  }

  Twin makeTwin(Instruction& integer) {
    builder_.SetInsertPoint(&integer);
    if (isa<PHINode>(integer)) {
      Value* base = builder_.CreatePHI(typeFor(integer), 0);
      return isWhole(integer) ? atStartOf(base, integer) : Twin{base, builder_.CreatePHI(integer.getType(), 0)};
    }
    Value* first = integer.getOperand(0);
    if (isa<PtrToIntInst>(integer)) return atStartOf(first, integer);
    if (isa<FreezeInst>(integer))
      return {builder_.CreateFreeze(twins_[first].base), builder_.CreateFreeze(twins_[first].offset)};
    if (isa<CastInst>(integer))
      return {twins_[first].base, builder_.CreateSExtOrTrunc(twins_[first].offset, integer.getType())};
    if (isa<SelectInst>(integer)) {
      const Twin yes = twinOfAlternative(*integer.getOperand(1), integer);
      const Twin no = twinOfAlternative(*integer.getOperand(2), integer);
      return {builder_.CreateSelect(first, yes.base, no.base), builder_.CreateSelect(first, yes.offset, no.offset)};
    }
    const Twin moved = applyOperation(cast<BinaryOperator>(integer));
    return isWhole(integer) ? atStartOf(pointerOf(moved), integer) : moved;
  }

  Twin applyOperation(BinaryOperator& operation) {
    const unsigned side = origins_.baseOperandOf(operation).value();
    const Twin twin = twins_[operation.getOperand(side)];
    Value* number = operation.getOperand(1 - side);
    if (AddressOrigins::adds(operation)) return {twin.base, builder_.CreateAdd(twin.offset, number)};
    // Unless the address is whole, the bits that change are zero in its base.
    if (operation.getOpcode() == Instruction::Sub || !isWhole(operation))
      return {twin.base, builder_.CreateBinOp(operation.getOpcode(), twin.offset, number)};
    Value* low = builder_.CreateAnd(builder_.CreatePtrToInt(twin.base, operation.getType()),
                                    AddressOrigins::bitsChangedBy(operation, *number));
    return {twin.base, builder_.CreateSub(builder_.CreateBinOp(operation.getOpcode(), low, number), low)};
  }

  // Other users of the integer then get it from the twin, so that a loop does not count twice.
  void complete(PHINode& phi, Addresses which) {
    const Twin twin = twins_[&phi];
    SmallDenseMap<BasicBlock*, Twin> arrivals;
    for (auto [value, from] : zip(phi.incoming_values(), phi.blocks())) {
      builder_.SetInsertPoint(from->getTerminator());
      if (!arrivals.contains(from)) arrivals[from] = twinOfAlternative(*value, phi);
      cast<PHINode>(twin.base)->addIncoming(arrivals[from].base, from);
      if (auto* offset = dyn_cast<PHINode>(twin.offset)) offset->addIncoming(arrivals[from].offset, from);
    }
    if (which == Addresses::Short) return;
    builder_.SetInsertPoint(phi.getParent(), phi.getParent()->getFirstInsertionPt());
    Value* bits = builder_.Insert(new PtrToIntInst(twin.base, phi.getType()));
    replacements_.emplace_back(&phi,
                               isWhole(phi) ? bits : builder_.Insert(BinaryOperator::CreateAdd(bits, twin.offset)));
  }

  void compare(ICmpInst& comparison) {
    Value *left = comparison.getOperand(0), *right = comparison.getOperand(1);
    if (comparison.isSigned() || !isWhole(*left) || !(isWhole(*right) || match(right, m_Zero()))) return;
    builder_.SetInsertPoint(&comparison);
    Value* other = isWhole(*right) ? twins_[right].base : Constant::getNullValue(builder_.getPtrTy());
    replacements_.emplace_back(&comparison,
                               builder_.Insert(new ICmpInst(comparison.getPredicate(), twins_[left].base, other)));
  }

  Function& function_;
  const AddressOrigins origins_;
  IRBuilder<InstSimplifyFolder> builder_;
  DenseMap<Value*, Twin> twins_;
  // One replacement may be another's original, which the handle then follows.
  SmallVector<std::pair<Instruction*, WeakTrackingVH>> replacements_;
};

}  // namespace

bool restorePointerArithmetic(Function& function, Addresses which) { return Restorer(function).run(which); }

}  // namespace cocl
