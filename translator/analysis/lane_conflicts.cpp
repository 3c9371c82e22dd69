// Much CUDA code lets the lanes of a warp exchange values through shared memory with neither a wait nor `volatile`:
//
//   tile[x][0] = a;  b = tile[0][x];
//
// CUDA no longer promises that this works, but NVIDIA's hardware still makes it work. A wait at every access would make
// all other kernels slow, and no analysis can clear them all. So this looks for evidence instead: it works out the
// addresses that the first warp of a small block would use, as far as they follow from its threads' indices.
#include "translator/analysis/lane_conflicts.h"

#include <llvm/Analysis/ConstantFolding.h>

#include "translator/analysis/uniformity.h"
#include "translator/library/turns.h"
#include "translator/support/conventions.h"
#include "translator/support/ir_editing.h"

namespace cocl {
namespace {

constexpr unsigned kTrialBlock = 64;
constexpr unsigned kTrialRounds = 2;  // of each loop that has no wait
constexpr unsigned kDeepestValue = 32;

using Footprint = DenseMap<int64_t, uint32_t>;  // for each byte of an array, the lanes that access it

// Volatile accesses have waits of their own.
bool mayWait(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return instruction.isVolatile() || (call && call->isConvergent() && call->mayWriteToMemory());
}

const Value* sharedArrayOf(const Instruction& access) {
  const Value* address = getLoadStorePointerOperand(&access);
  if (!address || access.isAtomic() || access.isVolatile()) return nullptr;
  const auto* array = dyn_cast<GlobalVariable>(getUnderlyingObject(address, 0));
  return array && array->getAddressSpace() == kSharedSpace ? array : nullptr;
}

// A kernel that takes its block's rows to have a fixed length most often takes 16.
unsigned lanesInRowOf(Function& kernel) {
  const auto reads = [&](StringRef query, uint64_t dimension) {
    return any_of(instructions(kernel),
                  [&](const Instruction& value) { return dimensionOf(value, query) == dimension; });
  };
  return reads("get_local_id", 1) && !reads("get_local_size", 0) ? kLanes / 2 : kLanes;
}

class TrialWarp {
 public:
  explicit TrialWarp(Function& kernel)
      : layout_(kernel.getDataLayout()), lanes_(lanesInRowOf(kernel)), dominators_(kernel), loops_(dominators_) {
    for (const BasicBlock& block : kernel) {
      const Loop* loop = loops_.getLoopFor(&block);
      if (!loop || none_of(block, mayWait)) continue;
      for (; loop; loop = loop->getParentLoop()) waitingLoops_.insert(loop);
    }
  }

  // Only the first round of such a loop is tried, so what one round leaves to the next is not known.
  [[nodiscard]] bool repeatsWaitingLoop(const BasicBlock& from, const BasicBlock& to) const {
    const Loop* loop = loops_.getLoopFor(&to);
    return waitingLoops_.contains(loop) && loop->getHeader() == &to && loop->contains(&from);
  }

  bool conflict(Instruction& one, Instruction& other) {
    const Footprint& first = footprintOf(one);
    const Footprint& second = footprintOf(other);
    return any_of(first, [&](const auto& byte) {
      const uint32_t others = second.lookup(byte.first);
      return others != 0 && others != byte.second;
    });
  }

 private:
  struct Moment {
    unsigned lane;
    unsigned round;
  };

  const Footprint& footprintOf(Instruction& access) {
    const auto [entry, isNew] = footprints_.try_emplace(&access);
    if (!isNew) return entry->second;
    const auto bytes = static_cast<int64_t>(layout_.getTypeStoreSize(getLoadStoreType(&access)));
    const Loop* loop = loops_.getLoopFor(access.getParent());
    for (const unsigned round : seq(loop && !waitingLoops_.contains(loop) ? kTrialRounds : 1)) {
      for (unsigned lane = 0; lane < lanes_; ++lane) {
        const auto start = offsetOf(*getLoadStorePointerOperand(&access), *access.getParent(), {lane, round});
        if (!start || !mayRun(*access.getParent(), {lane, round})) continue;
        for (const int64_t byte : seq(bytes)) entry->second[*start + byte] |= 1U << lane;
      }
    }
    return entry->second;
  }

  bool mayRun(BasicBlock& block, Moment moment) {
    for (const DomTreeNode* node = dominators_[&block]->getIDom(); node; node = node->getIDom()) {
      const auto* branch = dyn_cast<BranchInst>(node->getBlock()->getTerminator());
      if (!branch || !branch->isConditional()) continue;
      const ConstantInt* taken = valueIn(block, *branch->getCondition(), moment);
      if (taken &&
          dominators_.dominates(BasicBlockEdge(node->getBlock(), branch->getSuccessor(taken->isOne())), &block))
        return false;
    }
    return true;
  }

  std::optional<int64_t> offsetOf(Value& address, const BasicBlock& user, Moment moment) {
    if (isa<GlobalVariable>(address)) return 0;
    if (auto* cast = dyn_cast<AddrSpaceCastOperator>(&address)) return offsetOf(*cast->getOperand(0), user, moment);
    auto* step = dyn_cast<GEPOperator>(&address);
    const auto base = step ? offsetOf(*step->getPointerOperand(), user, moment) : std::nullopt;
    if (!base) return std::nullopt;
    APInt offset(layout_.getIndexTypeSizeInBits(address.getType()), 0);
    SmallMapVector<Value*, APInt, 4> terms;
    if (!step->collectOffset(layout_, offset.getBitWidth(), terms, offset)) return std::nullopt;
    for (const auto& [index, scale] : terms) {
      const ConstantInt* known = valueIn(user, *index, moment);
      if (!known) return std::nullopt;
      offset += known->getValue().sextOrTrunc(offset.getBitWidth()) * scale;
    }
    return offset.isSignedIntN(32) ? std::optional(*base + offset.getSExtValue()) : std::nullopt;
  }

  // Null if it is not known, as what a loop leaves behind is not.
  ConstantInt* valueIn(const BasicBlock& user, Value& value, Moment moment, unsigned depth = 0) {
    auto* instruction = dyn_cast<Instruction>(&value);
    if (!instruction) return dyn_cast<ConstantInt>(&value);
    const Loop* loop = loops_.getLoopFor(instruction->getParent());
    if ((loop && !loop->contains(&user)) || depth > kDeepestValue || !value.getType()->isIntegerTy()) return nullptr;
    const std::tuple key(&value, moment.lane, moment.round);
    if (const auto found = values_.find(key); found != values_.end()) return found->second;
    ConstantInt* result = compute(*instruction, moment, depth + 1);
    return values_[key] = result;
  }

  ConstantInt* compute(Instruction& value, Moment moment, unsigned depth) {
    const auto number = [&](uint64_t known) { return ConstantInt::get(cast<IntegerType>(value.getType()), known); };
    if (const auto dimension = dimensionOf(value, "get_local_id")) return number(*dimension == 0 ? moment.lane : 0);
    if (const auto dimension = dimensionOf(value, "get_local_size")) return number(*dimension == 0 ? kTrialBlock : 1);
    if (dimensionOf(value, "get_group_id")) return number(0);
    if (const auto* phi = dyn_cast<PHINode>(&value)) {
      const Loop* loop = loops_.getLoopFor(phi->getParent());
      if (!loop || loop->getHeader() != phi->getParent()) return nullptr;
      const bool repeats = moment.round > 0 && !waitingLoops_.contains(loop);
      BasicBlock* from = repeats ? loop->getLoopLatch() : loop->getLoopPredecessor();
      if (!from) return nullptr;
      return valueIn(*from, *phi->getIncomingValueForBlock(from), {moment.lane, repeats ? moment.round - 1 : 0}, depth);
    }
    if (ConstantInt* settled = settledByOneSide(value, moment, depth)) return settled;
    if (!isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst, MinMaxIntrinsic>(value)) return nullptr;
    SmallVector<Constant*> operands;
    for (Value* operand : value.operand_values()) {
      operands.push_back(isa<Function>(operand) ? cast<Constant>(operand)
                                                : valueIn(*value.getParent(), *operand, moment, depth));
      if (!operands.back()) return nullptr;
    }
    return dyn_cast_or_null<ConstantInt>(ConstantFoldInstOperands(&value, operands, layout_));
  }

  ConstantInt* settledByOneSide(Instruction& value, Moment moment, unsigned depth) {
    using namespace PatternMatch;  // NOLINT(google-build-using-namespace)
    std::array<Value*, 2> sides{};
    if (!match(&value, m_LogicalOp(m_Value(sides[0]), m_Value(sides[1])))) return nullptr;
    for (Value* side : sides) {
      ConstantInt* known = valueIn(*value.getParent(), *side, moment, depth);
      if (known && known->isOne() == match(&value, m_LogicalOr())) return known;
    }
    return nullptr;
  }

  const DataLayout& layout_;
  const unsigned lanes_;
  const DominatorTree dominators_;
  const LoopInfo loops_;
  SmallPtrSet<const Loop*, 8> waitingLoops_;
  DenseMap<std::tuple<const Value*, unsigned, unsigned>, ConstantInt*> values_;
  std::map<const Instruction*, Footprint> footprints_;  // references to them must last
};

using Meetings = SmallSetVector<Instruction*, 8>;

// Walks back from the access, on each way as far as a wait.
bool followsConflict(Instruction& access, TrialWarp& warp, const Meetings& meetings) {
  const Value* array = sharedArrayOf(access);
  SmallVector<std::pair<BasicBlock*, BasicBlock::iterator>> ways{{access.getParent(), access.getIterator()}};
  SmallPtrSet<const BasicBlock*, 16> seen;
  while (!ways.empty()) {
    const auto [block, end] = ways.pop_back_val();
    bool isOpen = true;
    for (Instruction& earlier : reverse(make_range(block->begin(), end))) {
      if (earlier.getOpcode() != access.getOpcode() && sharedArrayOf(earlier) == array &&
          warp.conflict(earlier, access))
        return true;
      isOpen = !mayWait(earlier) && !meetings.contains(&earlier);
      if (!isOpen) break;
    }
    if (!isOpen) continue;
    for (BasicBlock* from : predecessors(block)) {
      if (!warp.repeatsWaitingLoop(*from, *block) && seen.insert(from).second) ways.emplace_back(from, from->end());
    }
  }
  return false;
}

}  // namespace

SmallVector<Instruction*> findLaneConflicts(Function& kernel) {
  if (none_of(instructions(kernel), sharedArrayOf)) return {};
  TrialWarp warp(kernel);
  Meetings meetings;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel)) {
    for (Instruction& access : *block) {
      if (sharedArrayOf(access) && followsConflict(access, warp, meetings)) meetings.insert(&access);
    }
  }
  return to_vector(meetings);
}

}  // namespace cocl
