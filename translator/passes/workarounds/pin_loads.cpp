// Before LLVM 17, the loop vectoriser moves a load down to the conditional code that alone uses its value, also past a
// store to the same address:
//
//   x = a[i];  if (c) { a[i] = y;  b[i] = x; }   =>   if (c) { a[i] = y;  b[i] = a[i]; }
//
// A CPU's driver vectorises the loop over threads, so any code is at risk. This marks the loads that could be moved so,
// and the printer makes them volatile. It runs only with Quirks::movesLoadsPastStores.
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/PostDominators.h>

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr size_t kMostMovedTogether = 64;  // instructions

// The vectoriser gives each lane a branch of its own for these, if they are conditional.
bool needsOwnBranch(const Instruction& instruction) {
  return instruction.mayReadOrWriteMemory() || instruction.isIntDivRem();
}

bool mayAlias(const LoadInst& load, const StoreInst& store) {
  const Value* read = getUnderlyingObject(load.getPointerOperand(), 0);
  const Value* written = getUnderlyingObject(store.getPointerOperand(), 0);
  return load.getPointerAddressSpace() == store.getPointerAddressSpace() &&
         (read == written || !isIdentifiedObject(read) || !isIdentifiedObject(written));
}

class MovableLoads {
 public:
  explicit MovableLoads(Function& function) : dominators_(function), postDominators_(function), loops_(dominators_) {
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
      for (Instruction& instruction : *block) {
        positions_[&instruction] = order_.size();
        order_.push_back(&instruction);
      }
    }
  }

  [[nodiscard]] bool couldPassStore(const LoadInst& load) const {
    const Instruction* destination = destinationOf(load);
    if (!destination) return false;
    const auto between = ArrayRef(order_).take_front(positions_.lookup(destination));
    return any_of(between.drop_front(positions_.lookup(&load)),
                  [&](const Instruction* one) { return isa<StoreInst>(one) && mayAlias(load, *cast<StoreInst>(one)); });
  }

 private:
  [[nodiscard]] bool isConditional(const BasicBlock& block) const {
    const Loop* loop = loops_.getLoopFor(&block);
    return !postDominators_.dominates(&block, loop ? loop->getHeader() : &block.getParent()->front());
  }

  // The instruction to which the vectoriser could move the load: the first that needs its value, if all that do are in
  // one conditional block. Otherwise null.
  [[nodiscard]] const Instruction* destinationOf(const LoadInst& load) const {
    const Instruction* first = nullptr;
    SmallSetVector<const Instruction*, 16> moved;
    moved.insert(&load);
    for (size_t next = 0; next < moved.size() && next < kMostMovedTogether; ++next) {
      for (const Instruction* user : map_range(moved[next]->users(), CastTo<Instruction>)) {
        if (isa<PHINode>(user) || user->isTerminator()) return nullptr;
        if (!needsOwnBranch(*user)) {
          moved.insert(user);
        } else if (!isConditional(*user->getParent()) || (first && first->getParent() != user->getParent())) {
          return nullptr;
        } else if (!first || user->comesBefore(first)) {
          first = user;
        }
      }
    }
    return first && positions_.contains(first) ? first : nullptr;
  }

  DominatorTree dominators_;
  PostDominatorTree postDominators_;
  LoopInfo loops_;
  SmallVector<const Instruction*> order_;
  DenseMap<const Instruction*, size_t> positions_;
};

}  // namespace

void pinLoads(Module& module, PassContext& context) {
  if (!context.target.quirks.movesLoadsPastStores) return;
  for (Function* function : definitions(module)) {
    const MovableLoads movable(*function);
    for (LoadInst* load : collect<LoadInst>(*function)) {
      if (load->isSimple() && movable.couldPassStore(*load))
        load->setMetadata(kPinnedMetadata, MDNode::get(module.getContext(), {}));
    }
  }
}

}  // namespace cocl
