#include "translator/sync/analysis/uniformity.h"

#include <llvm/Analysis/PostDominators.h>

#include "translator/analysis/address_spaces.h"
#include "translator/ir/ir_editing.h"
#include "translator/ir/llvm_passes.h"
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

constexpr unsigned kLaneBits = 5;

// Whether the value is plain arithmetic on arguments and launch geometry that all lanes of a warp share.
bool isFixedInWarp(const Value& value, unsigned depth = 6) {
  if (isa<Constant, Argument>(value) || dimensionOf(value, Builtin::LocalId) > 0U) return true;
  if (dimensionOf(value, Builtin::GroupId) || dimensionOf(value, Builtin::LocalSize) ||
      dimensionOf(value, Builtin::GroupCount))
    return true;
  return depth > 0 && isa<BinaryOperator, CastInst>(value) &&
         all_of(cast<User>(value).operand_values(),
                [&](const Value* operand) { return isFixedInWarp(*operand, depth - 1); });
}

bool isWholeWarps(const Value& value) {
  const APInt* constant = nullptr;
  const Value* left = nullptr;
  const Value* right = nullptr;
  if (match(&value, m_APInt(constant))) return constant->countr_zero() >= kLaneBits;
  if (match(&value, m_Shl(m_Value(), m_APInt(constant)))) return constant->uge(kLaneBits);
  if (match(&value, m_Mul(m_Value(left), m_Value(right)))) return isWholeWarps(*left) || isWholeWarps(*right);
  return dimensionOf(value, Builtin::LocalSize) == 0U;
}

// Whether the value is the lane's number plus a multiple of 32 that the whole warp shares.
bool countsLanes(const Value& value) {
  const Value* left = nullptr;
  const Value* right = nullptr;
  if (match(&value, m_ZExtOrSExt(m_Value(left)))) return countsLanes(*left);
  if (!match(&value, m_AddLike(m_Value(left), m_Value(right)))) return dimensionOf(value, Builtin::LocalId) == 0U;
  const auto isWarpStart = [](const Value& start) { return isFixedInWarp(start) && isWholeWarps(start); };
  return (isWarpStart(*left) && countsLanes(*right)) || (isWarpStart(*right) && countsLanes(*left));
}

bool agreesInWarp(const Value& value) {
  if (const auto operation = syncOperationOf(value)) {
    const bool combines = isAmong(*operation, kUniformResults);
    return *operation == SyncOperation::Converge || (combines && isa<Constant>(cast<CallInst>(value).getArgOperand(1)));
  }
  const Value* index = nullptr;
  const APInt* constant = nullptr;
  CmpPredicate relation;
  if (match(&value, m_Shr(m_Value(index), m_APInt(constant)))) return constant->uge(kLaneBits) && countsLanes(*index);
  if (match(&value, m_And(m_Value(index), m_APInt(constant))) ||
      match(&value, m_UDiv(m_Value(index), m_APInt(constant)))) {
    return constant->countr_zero() >= kLaneBits && countsLanes(*index);
  }
  if (match(&value, m_ICmp(relation, m_Value(index), m_APInt(constant)))) {
    const bool cutsBetweenWarps = (ICmpInst::isLT(relation) && constant->countr_zero() >= kLaneBits) ||
                                  (ICmpInst::isGT(relation) && constant->countr_one() >= kLaneBits);
    return cutsBetweenWarps && countsLanes(*index);
  }
  return dimensionOf(value, Builtin::LocalId) > 0U;
}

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

}  // namespace

bool readsThreadIndex(const Instruction& instruction) { return builtinOf(instruction) == Builtin::LocalId; }

Divergence findDivergence(Function& kernel, Level level) {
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
    return syncOperationOf(value) == SyncOperation::BarrierCount || (level == Level::Warp && agreesInWarp(value));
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

}  // namespace cocl
