// A sync point in a divergent branch is cut out of it, so that all threads pass the point, as a GPU's lanes do under a
// mask:
//
//   if (c) { a; sync; b; }      =>   flag = false;  if (c) { a; flag = true; }  sync(flag);  if (flag) b;
//   while (c) { a; sync; b; }   =>   do { the same, for the threads that are still in the loop } while (any is);
//
// The sync points, and the ends of the loops around them, divide the region's basic blocks, in the order of the source,
// into segments. A jump out of a segment sets a flag for its target, and goes to the segment's end instead. A spine
// leads all threads from each segment's end to the start of the next, where those with a flag go to its target. Only
// the spine has sync points, and its only branches follow votes.
#include "translator/sync/linearize.h"

#include "translator/analysis/block_order.h"
#include "translator/ir/ir_editing.h"
#include "translator/sync/saved_values.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// It pays to vote on skipping a path that has so many sync points, or a loop with one.
constexpr size_t kPointsWorthBallot = 3;
constexpr size_t kPointsWorthBarrier = 8;

// Consecutive basic blocks that are entered only through the first: a loop, or a path that the spine may skip.
struct Scope {
  size_t first = 0;
  size_t last = 0;
  bool repeats = false;
  bool hasBarrier = false;
  BasicBlock* onSpine = nullptr;  // where a loop starts again, or where a skipped path ends
};

struct Segment {
  SmallSetVector<BasicBlock*, 4> targets;
  BasicBlock* end = nullptr;
};

class Linearizer {
 public:
  Linearizer(const ClosedRegion& region, Voting voting)
      : kernel_(*region.fork->getParent()), join_(*region.join), voting_(voting), builder_(kernel_.getContext()) {
    const DominatorTree dominators(kernel_);
    const LoopInfo loops(dominators);
    for (BasicBlock* block : structuredOrder(kernel_, loops)) {
      if (block != region.fork && !region.blocks.contains(block)) continue;
      positions_[block] = order_.size();
      order_.push_back(block);
      if (syncOperationOf(block->front())) syncPoints_[block] = cast<CallInst>(&block->front());
    }
    findScopes(dominators, loops);
    divideIntoSegments();
  }

  SmallVector<AllocaInst*> run() {
    SmallVector<std::pair<BasicBlock*, BasicBlock*>> jumps;
    for (BasicBlock* from : order_) {
      for (BasicBlock* to : SmallSetVector<BasicBlock*, 4>(from_range, successors(from))) {
        if (!leavesSegment(*from, *to)) continue;
        jumps.emplace_back(from, to);
        if (to != &join_) segments_[segmentOf_[to]].targets.insert(to);
      }
    }
    keepValuesInVariables();
    buildSpine();
    for (const auto& [from, to] : jumps) {
      builder_.SetInsertPoint(newBlock());
      if (to != &join_) builder_.CreateStore(builder_.getTrue(), flagOf(*to));
      builder_.CreateBr(segments_[segmentOf_[from]].end);
      from->getTerminator()->replaceSuccessorWith(to, builder_.GetInsertBlock());
      if (to != &join_ && positions_[to] <= positions_[from])
        from->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    }
    // Otherwise a variable would seem to carry its value from one iteration of a loop to the next.
    for (const auto& [variable, loop] : lifetimes_) {
      builder_.SetInsertPoint(&(loop ? loop->onSpine : order_.front())->front());
      builder_.CreateStore(PoisonValue::get(variable->getAllocatedType()), variable);
    }
    return variables_;
  }

 private:
  // Outer scopes come first.
  void findScopes(const DominatorTree& dominators, const LoopInfo& loops) {
    for (size_t first = 1; first < order_.size(); ++first) {
      BasicBlock* head = order_[first];
      const Loop* loop = loops.getLoopFor(head);
      const bool repeats = loops.isLoopHeader(head);
      if (!repeats && (voting_ == Voting::None || !head->getUniquePredecessor() ||
                       head->getUniquePredecessor()->getSingleSuccessor()))
        continue;
      Scope scope{.first = first, .last = first, .repeats = repeats};
      size_t points = 0;
      for (size_t at = first; at < order_.size(); scope.last = at++) {
        if (!dominators.dominates(head, order_[at]) || (loop && !loop->contains(order_[at]))) break;
        const CallInst* syncPoint = syncPoints_.lookup(order_[at]);
        if (!syncPoint) continue;
        points += loops.getLoopFor(order_[at]) == loop ? 1 : kPointsWorthBarrier;
        scope.hasBarrier |= voting_ == Voting::ByBlock || !isSyncAmong(*syncPoint, kWarpOperations);
      }
      if (points >= (repeats ? 1 : scope.hasBarrier ? kPointsWorthBarrier : kPointsWorthBallot))
        scopes_.push_back(scope);
    }
  }

  void divideIntoSegments() {
    SmallPtrSet<const BasicBlock*, 16> starts;
    for (const Scope& scope : scopes_) {
      starts.insert(order_[scope.first]);
      if (scope.last + 1 < order_.size()) starts.insert(order_[scope.last + 1]);
      if (scope.repeats) headers_.insert(order_[scope.first]);
    }
    for (BasicBlock* block : order_) {
      if (segments_.empty() || starts.contains(block) || syncPoints_.lookup(block)) segments_.emplace_back();
      segmentOf_[block] = segments_.size() - 1;
    }
  }

  bool leavesSegment(BasicBlock& from, BasicBlock& to) {
    return &to == &join_ || headers_.contains(&to) || segmentOf_[&to] != segmentOf_[&from];
  }

  // The innermost loop of the spine that holds all these basic blocks.
  const Scope* loopAround(ArrayRef<const BasicBlock*> blocks) const {
    for (const Scope& scope : reverse(scopes_)) {
      const auto isInside = [&](const BasicBlock* block) {
        const size_t position = positions_.lookup(block);
        return position >= scope.first && position <= scope.last;
      };
      if (scope.repeats && all_of(blocks, isInside)) return &scope;
    }
    return nullptr;
  }

  void keepValuesInVariables() {
    const auto keep = [&](AllocaInst* variable, const Scope* loop) {
      if (variable) lifetimes_.emplace_back(variables_.emplace_back(variable), loop);
    };
    const auto demotePhis = [&](BasicBlock& block) {
      SmallVector<const BasicBlock*> around(predecessors(&block));
      around.push_back(&block);
      for (PHINode* phi : to_vector(make_pointer_range(block.phis()))) keep(DemotePHIToStack(phi), loopAround(around));
    };
    for (const Segment& segment : segments_) {
      for (BasicBlock* target : segment.targets) demotePhis(*target);
    }
    demotePhis(join_);
    for (BasicBlock* block : drop_begin(order_)) {
      if (CallInst* syncPoint = syncPoints_.lookup(block)) {
        // All threads get a result, but one that has left a loop must keep that of its own last iteration.
        if (syncPoint->use_empty()) continue;
        auto* own =
            new BitCastInst(syncPoint, syncPoint->getType(), "", block->getSingleSuccessor()->getFirstInsertionPt());
        syncPoint->replaceUsesWithIf(own, [&](const Use& use) { return use.getUser() != own; });
        continue;
      }
      for (Instruction* value : to_vector(make_pointer_range(*block))) {
        SmallVector<const BasicBlock*> places{block};
        for (const Use& use : value->uses()) places.push_back(blockOf(use));
        const auto isElsewhere = [&](const BasicBlock* place) {
          return segmentOf_.lookup_or(place, segments_.size()) != segmentOf_[block];
        };
        if (any_of(places, isElsewhere)) keep(DemoteRegToStack(*value), loopAround(places));
      }
    }
  }

  void buildSpine() {
    SmallVector<Scope*> open;
    auto* nextScope = scopes_.begin();
    for (const auto [position, block] : enumerate(order_)) {
      Segment& segment = segments_[segmentOf_[block]];
      if (!segment.end) {
        segment.end = newBlock();
        for (; nextScope != scopes_.end() && nextScope->first == position; ++nextScope)
          openScope(*open.emplace_back(nextScope));
        if (position != 0) enter(segment);
        builder_.SetInsertPoint(segment.end);
      }
      while (!open.empty() && open.back()->last == position) closeScope(*open.pop_back_val());
    }
    builder_.CreateBr(&join_);
  }

  void openScope(Scope& scope) {
    scope.onSpine = newBlock();
    BasicBlock* inside = scope.repeats ? scope.onSpine : newBlock();
    scope.repeats ? builder_.CreateBr(inside) : builder_.CreateCondBr(anyEnters(scope), inside, scope.onSpine);
    builder_.SetInsertPoint(inside);
  }

  void closeScope(const Scope& scope) {
    BasicBlock* after = scope.repeats ? newBlock() : scope.onSpine;
    scope.repeats ? builder_.CreateCondBr(anyEnters(scope), scope.onSpine, after) : builder_.CreateBr(after);
    builder_.SetInsertPoint(after);
  }

  Value* anyEnters(const Scope& scope) {
    Value* enters = builder_.CreateLoad(builder_.getInt1Ty(), flagOf(*order_[scope.first]));
    return builder_.CreateIsNotNull(callSync(builder_,
                                             scope.hasBarrier ? SyncOperation::BarrierAny : SyncOperation::Ballot, ~0U,
                                             builder_.CreateZExt(enters, builder_.getInt32Ty())));
  }

  // Each target has a flag of its own. One number for all would become a switch whose default cannot be reached, and
  // PoCL takes that for an exit from the kernel, and miscompiles the barriers after it.
  void enter(const Segment& segment) {
    SmallVector<std::pair<Value*, BasicBlock*>> choices;
    for (BasicBlock* target : segment.targets) {
      Value* isBound = builder_.CreateLoad(builder_.getInt1Ty(), flagOf(*target));
      builder_.CreateStore(builder_.getFalse(), flagOf(*target));
      choices.emplace_back(isBound, syncPoints_.lookup(target) ? moveToSpine(*target, isBound) : target);
    }
    for (const auto& [isBound, target] : choices) {
      BasicBlock* others = newBlock();
      builder_.CreateCondBr(isBound, target, others);
      builder_.SetInsertPoint(others);
    }
    builder_.CreateBr(segment.end);
  }

  // Empties the basic block of a sync point, and returns it.
  BasicBlock* moveToSpine(BasicBlock& block, Value* isHere) {
    CallInst& syncPoint = *syncPoints_.lookup(&block);
    BasicBlock* spine = builder_.GetInsertBlock();
    spine->splice(spine->end(), &block, block.begin(), block.getTerminator()->getIterator());
    IRBuilder<> before(&syncPoint);
    const auto unlessAbsent = [&](unsigned argument, uint32_t neutral) {
      syncPoint.setArgOperand(argument,
                              before.CreateSelect(isHere, syncPoint.getArgOperand(argument), before.getInt32(neutral)));
    };
    const SyncOperation operation = syncOperationOf(syncPoint).value_or(SyncOperation::Barrier);
    for (const unsigned maskOrLane : {1, 3}) {
      if (!isa<Constant>(syncPoint.getArgOperand(maskOrLane))) unlessAbsent(maskOrLane, 0);
    }
    if (syncPoint.use_empty()) return &block;
    unlessAbsent(2, identityOf(operation));
    if (operation == SyncOperation::Converge || operation == SyncOperation::Match) {
      Value* present =
          callSync(builder_, SyncOperation::Ballot, ~0U, builder_.CreateZExt(isHere, builder_.getInt32Ty()));
      User* own = syncPoint.user_back();
      own->setOperand(0, operation == SyncOperation::Match ? builder_.CreateAnd(&syncPoint, present) : present);
    }
    return &block;
  }

  AllocaInst* flagOf(BasicBlock& target) {
    AllocaInst*& flag = flags_[&target];
    if (!flag) {
      flag = variables_.emplace_back(createEntryAlloca(kernel_, builder_.getInt1Ty()));
      IRBuilder<>(order_.front()->getTerminator()).CreateStore(builder_.getFalse(), flag);
    }
    return flag;
  }

  BasicBlock* newBlock() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }

  Function& kernel_;
  BasicBlock& join_;
  const Voting voting_;
  IRBuilder<> builder_;
  SmallVector<BasicBlock*> order_;  // starts with the fork
  DenseMap<const BasicBlock*, size_t> positions_;
  DenseMap<const BasicBlock*, CallInst*> syncPoints_;
  SmallVector<Scope> scopes_;
  SmallPtrSet<const BasicBlock*, 8> headers_;  // of the spine's loops
  SmallVector<Segment> segments_;
  DenseMap<const BasicBlock*, size_t> segmentOf_;
  DenseMap<const BasicBlock*, AllocaInst*> flags_;
  SmallVector<AllocaInst*> variables_;
  SmallVector<std::pair<AllocaInst*, const Scope*>> lifetimes_;
};

}  // namespace

SmallVector<AllocaInst*> linearize(ClosedRegion region, Voting voting) {
  region.separateEnds();
  return Linearizer(region, voting).run();
}

}  // namespace cocl
