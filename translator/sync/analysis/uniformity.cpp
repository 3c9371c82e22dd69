#include "translator/sync/analysis/uniformity.h"

#include <llvm/Analysis/PostDominators.h>

#include "translator/analysis/address_spaces.h"
#include "translator/ir/ir_editing.h"
#include "translator/ir/llvm_passes.h"
#include "translator/sync/analysis/thread_values.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// Inline PTX may read a register such as %laneid.
bool isSourceOfDivergence(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call && (isBuiltinWith(kDivergent, *call) || (call->isInlineAsm() && call->arg_empty()));
}

// A by-value argument is the one private object that is the same in all threads, since nothing writes it.
bool readsOwnMemory(const LoadInst& load, const AddressSpaces& spaces) {
  const Value& address = *load.getPointerOperand();
  return (spaces.of(address) & kInPrivate) != 0 && !isa<Argument>(getUnderlyingObject(&address, 0));
}

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

// Finds the values on which the lanes of a tile agree, although they are computed from the thread's index.
class TileAgreement {
 public:
  TileAgreement(const Function& kernel, uint32_t lanes) : values_(kernel), lanes_(lanes), laneBits_(Log2_32(lanes)) {}

  bool holdsFor(const Value& value) {
    if (syncOperationOf(value)) return lanes_ <= kLanes && isSameInWarp(cast<CallInst>(value));
    if (isa<Instruction>(value) && !tableOf(value).empty()) return isSameInTiles(value, 0);
    const Value* index = nullptr;
    const APInt* constant = nullptr;
    CmpPredicate relation;
    if (match(&value, m_Shr(m_Value(index), m_APInt(constant)))) return constant->uge(laneBits_) && countsLanes(*index);
    if (match(&value, m_And(m_Value(index), m_APInt(constant))) ||
        match(&value, m_UDiv(m_Value(index), m_APInt(constant)))) {
      return constant->countr_zero() >= laneBits_ && countsLanes(*index);
    }
    if (match(&value, m_ICmp(relation, m_Value(index), m_APInt(constant)))) {
      const bool cutsBetweenTiles = (ICmpInst::isLT(relation) && constant->countr_zero() >= laneBits_) ||
                                    (ICmpInst::isGT(relation) && constant->countr_one() >= laneBits_);
      return cutsBetweenTiles && countsLanes(*index);
    }
    return dimensionOf(value, Builtin::LocalId) > 0U;
  }

 private:
  ArrayRef<uint64_t> tableOf(const Value& value) {
    return values_.knowsBlock() ? values_.of(value) : ArrayRef<uint64_t>();
  }

  // For a value with a table: whether it grows by `step` from each lane of a tile to the next.
  bool isSameInTiles(const Value& value, uint64_t step) {
    const ArrayRef<uint64_t> table = tableOf(value);
    return all_of(seq(table.size()),
                  [&](size_t rank) { return rank % lanes_ == 0 || table[rank] == table[rank - 1] + step; });
  }

  bool startsAtTiles(const Value& value) {
    const ArrayRef<uint64_t> table = tableOf(value);
    return all_of(seq(table.size()), [&](size_t rank) { return rank % lanes_ != 0 || table[rank] % lanes_ == 0; });
  }

  [[nodiscard]] bool isSameInWarp(const CallInst& syncPoint) const {
    const Value* mask = syncPoint.getArgOperand(1);
    if (syncOperationOf(syncPoint) != SyncOperation::Shuffle)
      return isSyncAmong(syncPoint, bitOf(SyncOperation::Converge) | (isa<Constant>(mask) ? kUniformResults : 0));
    // A lane that an incomplete warp lacks gives each reader its own value.
    const uint32_t fewestLanes = ((values_.threads() - 1) % kLanes) + 1;
    const APInt* source = nullptr;
    return match(mask, m_AllOnes()) && match(syncPoint.getArgOperand(3), m_APInt(source)) && source->ult(fewestLanes);
  }

  // Whether the value is plain arithmetic on arguments and launch geometry that all lanes of a tile share.
  bool isFixed(const Value& value, unsigned depth = 6) {
    if (isa<Constant, Argument>(value)) return true;
    if (!tableOf(value).empty()) return isSameInTiles(value, 0);
    if (dimensionOf(value, Builtin::LocalId) > 0U || dimensionOf(value, Builtin::GroupId) ||
        dimensionOf(value, Builtin::LocalSize) || dimensionOf(value, Builtin::GroupCount))
      return true;
    return depth > 0 && isa<BinaryOperator, CastInst>(value) &&
           all_of(cast<User>(value).operand_values(),
                  [&](const Value* operand) { return isFixed(*operand, depth - 1); });
  }

  bool isWholeTiles(const Value& value) {
    const APInt* constant = nullptr;
    const Value* left = nullptr;
    const Value* right = nullptr;
    if (match(&value, m_APInt(constant))) return constant->countr_zero() >= laneBits_;
    if (!tableOf(value).empty()) return startsAtTiles(value);
    if (match(&value, m_Shl(m_Value(), m_APInt(constant)))) return constant->uge(laneBits_);
    if (match(&value, m_Mul(m_Value(left), m_Value(right)))) return isWholeTiles(*left) || isWholeTiles(*right);
    if (match(&value, m_AddLike(m_Value(left), m_Value(right)))) return isWholeTiles(*left) && isWholeTiles(*right);
    return !values_.knowsBlock() && dimensionOf(value, Builtin::LocalSize) == 0U;
  }

  // Whether the value is the lane's number in its tile, plus a multiple of the tile's size that the whole tile shares.
  bool countsLanes(const Value& value) {
    if (!tableOf(value).empty()) return isSameInTiles(value, 1) && startsAtTiles(value);
    const Value* left = nullptr;
    const Value* right = nullptr;
    if (match(&value, m_ZExtOrSExt(m_Value(left)))) return countsLanes(*left);
    if (!match(&value, m_AddLike(m_Value(left), m_Value(right)))) return dimensionOf(value, Builtin::LocalId) == 0U;
    const auto isStart = [&](const Value& start) { return isFixed(start) && isWholeTiles(start); };
    return (isStart(*left) && countsLanes(*right)) || (isStart(*right) && countsLanes(*left));
  }

  ThreadValues values_;
  const uint32_t lanes_;
  const unsigned laneBits_;
};

// Threads that diverge at a branch reconverge at its immediate post-dominator.
SmallPtrSet<const BasicBlock*, 16> findDivergentBlocks(Function& kernel,
                                                       const SmallPtrSetImpl<const Instruction*>& divergent) {
  const PostDominatorTree postDominators(kernel);
  SmallPtrSet<const BasicBlock*, 16> blocks;
  for (const BasicBlock* branch : make_pointer_range(kernel)) {
    if (!divergent.contains(branch->getTerminator())) continue;
    const DomTreeNode* join = postDominators.getNode(branch)->getIDom();
    SmallPtrSet<const BasicBlock*, 16> beforeJoin;
    SmallVector<const BasicBlock*> work(successors(branch));
    while (!work.empty()) {
      const BasicBlock* block = work.pop_back_val();
      if ((join && block == join->getBlock()) || !beforeJoin.insert(block).second) continue;
      append_range(work, successors(block));
    }
    blocks.insert_range(beforeJoin);
  }
  return blocks;
}

// After `int x; if (threadIdx.x == 0) x = n;` LLVM holds that all threads agree on x, since an unset value may be any.
// But if they then shared one copy of it, a thread that left it unset would overwrite it.
bool isSetInSomeThreads(const PHINode& phi, const Divergence& divergence) {
  return any_of(phi.incoming_values(), [](const Value* value) { return isa<UndefValue>(value); }) &&
         any_of(phi.blocks(), [&](const BasicBlock* from) {
           return divergence.blocks.contains(from) || divergence.instructions.contains(from->getTerminator());
         });
}

Divergence propagateDivergence(Function& kernel, function_ref<bool(const Value&)> agreesAnyway) {
  const AddressSpaces spaces(*kernel.getParent());
  const auto threadDependent = functionsReaching(*kernel.getParent(), isSourceOfDivergence);
  SmallPtrSet<const Value*, 8> partlySet;
  const auto differs = [&](const Value& value) {
    if (const auto* load = dyn_cast<LoadInst>(&value)) return !load->isSimple() || readsOwnMemory(*load, spaces);
    if (const auto* call = dyn_cast<CallInst>(&value)) {
      return isSourceOfDivergence(*call) || !call->doesNotAccessMemory() ||
             threadDependent.contains(call->getCalledFunction());
    }
    return isa<AllocaInst, AtomicRMWInst, AtomicCmpXchgInst>(value) || partlySet.contains(&value);
  };
  const auto agrees = [&](const Value& value) {
    return isSyncAmong(value, bitOf(SyncOperation::BarrierCount) | bitOf(SyncOperation::BarrierAny)) ||
           agreesAnyway(value);
  };
  for (;;) {
    Divergence divergence{.instructions = findDivergentInstructions(kernel, differs, agrees)};
    divergence.blocks = findDivergentBlocks(kernel, divergence.instructions);
    const size_t known = partlySet.size();
    for (const PHINode* phi : collect<PHINode>(kernel)) {
      if (!divergence.instructions.contains(phi) && isSetInSomeThreads(*phi, divergence)) partlySet.insert(phi);
    }
    if (partlySet.size() == known) return divergence;
  }
}

}  // namespace

bool readsThreadIndex(const Instruction& instruction) { return builtinOf(instruction) == Builtin::LocalId; }

Divergence findDivergence(Function& kernel, Level level) {
  if (level == Level::Warp) return findDivergenceInTiles(kernel, kLanes);
  return propagateDivergence(kernel, [](const Value&) { return false; });
}

Divergence findDivergenceInTiles(Function& kernel, uint32_t lanes) {
  TileAgreement agreement(kernel, lanes);
  return propagateDivergence(kernel, [&](const Value& value) { return agreement.holdsFor(value); });
}

}  // namespace cocl
