#include "translator/passes/kernel/chosen_loads.h"

#include "translator/passes/passes.h"

namespace cocl {
namespace {

class ChosenLoad {
 public:
  explicit ChosenLoad(LoadInst& load) : load_(load), layout_(load.getDataLayout()), offset_(64, 0) {
    choice_ = load.getPointerOperand()->stripAndAccumulateConstantOffsets(layout_, offset_, true);
  }

  void split() {
    if (!load_.isSimple() || !isScalarType(load_.getType()) || !isa<SelectInst, PHINode>(choice_)) return;
    if (!survey(choice_, kDepth) || !readsField_) return;
    const Outcome outcome = outcomeOf(choice_);
    Value* result = outcome.field;
    if (readsOther_) {
      BasicBlock* before = load_.getParent();
      IRBuilder<> builder(&load_);
      builder.SetInsertPoint(SplitBlockAndInsertIfThen(outcome.isOther, load_.getIterator(), false));
      Instruction* other = load_.clone();
      other->setOperand(0, builder.CreatePtrAdd(outcome.address, builder.getInt(offset_)));
      builder.Insert(other);
      builder.SetInsertPoint(&load_);
      PHINode* merged = builder.CreatePHI(load_.getType(), 2);
      merged->addIncoming(outcome.field, before);
      merged->addIncoming(other, other->getParent());
      result = merged;
    }
    load_.replaceAllUsesWith(result);
    SmallVector<WeakTrackingVH> unused = {&load_, outcome.isOther, outcome.address};
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
  }

 private:
  static constexpr int kDepth = 4;

  struct Outcome {
    Value* isOther;
    Value* field;    // if it is not
    Value* address;  // if it is
  };

  // The struct and the offset that the load would read, if that is a field.
  [[nodiscard]] std::optional<std::pair<Argument*, APInt>> fieldAt(Value* address) const {
    APInt offset = offset_;
    auto* whole = dyn_cast<Argument>(address->stripAndAccumulateConstantOffsets(layout_, offset, true));
    if (!whole || !whole->hasByValAttr()) return std::nullopt;
    const uint64_t size = layout_.getTypeStoreSize(load_.getType());
    const uint64_t wholeSize = layout_.getTypeAllocSize(whole->getParamByValType());
    if (size > wholeSize || offset.ugt(wholeSize - size)) return std::nullopt;
    return std::pair(whole, offset);
  }

  // Fails if a struct would stay in memory anyway, as when a loop walks over it.
  bool survey(Value* address, int depth) {
    if (fieldAt(address)) return readsField_ = true;
    if (isa<SelectInst, PHINode>(address)) {
      const auto arms = drop_begin(cast<User>(address)->operands(), isa<SelectInst>(address) ? 1 : 0);
      return depth > 0 && all_of(arms, [&](Value* arm) { return survey(arm, depth - 1); });
    }
    readsOther_ = true;
    SmallVector<const Value*> objects;
    getUnderlyingObjects(address, objects);
    return none_of(objects,
                   [](const Value* object) { return isa<Argument>(object) && cast<Argument>(object)->hasByValAttr(); });
  }

  Outcome outcomeOf(Value* address) {
    IRBuilder<> builder(&*load_.getFunction()->front().getFirstNonPHIOrDbgOrAlloca());
    if (const auto field = fieldAt(address)) {
      Value* place = builder.CreateInBoundsPtrAdd(field->first, builder.getInt(field->second));
      return {builder.getFalse(), builder.CreateLoad(load_.getType(), place), PoisonValue::get(address->getType())};
    }
    if (auto* select = dyn_cast<SelectInst>(address)) {
      const Outcome yes = outcomeOf(select->getTrueValue()), no = outcomeOf(select->getFalseValue());
      builder.SetInsertPoint(select);
      const auto choose = [&](Value* Outcome::* part) {
        return builder.CreateSelect(select->getCondition(), yes.*part, no.*part);
      };
      // Without a select, later passes still see which buffer the address is in.
      Value* other = isa<UndefValue>(yes.address)  ? no.address
                     : isa<UndefValue>(no.address) ? yes.address
                                                   : choose(&Outcome::address);
      return {choose(&Outcome::isOther), choose(&Outcome::field), other};
    }
    if (auto* phi = dyn_cast<PHINode>(address)) {
      // A block may be listed twice, and must then give the same value.
      DenseMap<Value*, Outcome> arms;
      for (Value* arm : phi->incoming_values()) {
        if (!arms.contains(arm)) arms.try_emplace(arm, outcomeOf(arm));
      }
      builder.SetInsertPoint(phi);
      const auto choose = [&](Value* Outcome::* part, Type* type) {
        PHINode* merged = builder.CreatePHI(type, phi->getNumIncomingValues());
        for (const auto [arm, block] : zip(phi->incoming_values(), phi->blocks()))
          merged->addIncoming(arms.at(arm).*part, block);
        return merged;
      };
      return {choose(&Outcome::isOther, builder.getInt1Ty()), choose(&Outcome::field, load_.getType()),
              choose(&Outcome::address, phi->getType())};
    }
    return {builder.getTrue(), Constant::getNullValue(load_.getType()), address};
  }

  LoadInst& load_;
  const DataLayout& layout_;
  APInt offset_;
  Value* choice_;
  bool readsField_ = false;
  bool readsOther_ = false;
};

// A choice between two fields of one struct becomes a choice between two offsets. This makes it one of addresses again.
void chooseAddresses(GetElementPtrInst& address) {
  using namespace PatternMatch;
  const auto* whole = dyn_cast<Argument>(address.getPointerOperand()->stripInBoundsConstantOffsets());
  if (!whole || !whole->hasByValAttr() || address.getNumIndices() != 1) return;
  Value *index = address.getOperand(1), *condition = nullptr;
  Constant *yes = ConstantInt::get(index->getType(), 1), *no = ConstantInt::get(index->getType(), 0);
  if (!match(index, m_Select(m_Value(condition), m_Constant(yes), m_Constant(no))) &&
      !(match(index, m_ZExt(m_Value(condition))) && condition->getType()->isIntegerTy(1))) {
    return;
  }
  IRBuilder<> builder(&address);
  const auto at = [&](Constant* place) {
    return builder.CreateGEP(address.getSourceElementType(), address.getPointerOperand(), place);
  };
  Value *first = at(yes), *second = at(no);
  address.replaceAllUsesWith(builder.CreateSelect(condition, first, second));
  address.eraseFromParent();
}

}  // namespace

void splitChosenLoads(Function& kernel) {
  for (GetElementPtrInst* address : collect<GetElementPtrInst>(kernel)) chooseAddresses(*address);
  // Splitting one load may leave another unused, which then goes.
  SmallVector<WeakVH> loads;
  for (LoadInst* load : collect<LoadInst>(kernel)) loads.emplace_back(load);
  for (Value* load : loads) {
    if (load) ChosenLoad(*cast<LoadInst>(load)).split();
  }
}

}  // namespace cocl
