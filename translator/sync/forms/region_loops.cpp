#include "translator/sync/forms/region_loops.h"

#include <llvm/Analysis/IteratedDominanceFrontier.h>
#include <llvm/Analysis/PostDominators.h>

#include "translator/analysis/block_order.h"
#include "translator/ir/ir_editing.h"

namespace cocl {

UniformValues uniformValuesOf(Function& kernel, const Divergence& divergence) {
  UniformValues uniform;
  for (const Instruction& value : instructions(kernel)) {
    if (!divergence.instructions.contains(&value) && !divergence.blocks.contains(value.getParent()))
      uniform.insert(&value);
  }
  return uniform;
}

SmallVector<BasicBlock*> branchesLeadingTo(Function& kernel, ArrayRef<BasicBlock*> blocks) {
  PostDominatorTree postDominators(kernel);
  const SmallPtrSet<BasicBlock*, 16> targets(from_range, blocks);
  ReverseIDFCalculator frontier(postDominators);
  frontier.setDefiningBlocks(targets);
  SmallVector<BasicBlock*> found;
  frontier.calculate(found);
  const SmallPtrSet<BasicBlock*, 16> branches(from_range, found);
  return filter_to_vector(make_pointer_range(kernel), [&](BasicBlock* block) {
    return branches.contains(block) && block->getTerminator()->getNumSuccessors() > 1;
  });
}

RegionLoops::RegionLoops(Function& kernel, BasicBlock& start, IRBuilder<>& builder, ThreadRegions& regions)
    : kernel_(kernel), builder_(builder), regions_(regions), entries_{&start} {}

BasicBlock* RegionLoops::addExitBefore(Instruction& next) {
  BasicBlock* regionExit = next.getParent()->splitBasicBlock(&next);
  exits_.insert(regionExit);
  entries_.insert(regionExit->splitBasicBlock(&next));
  return regionExit;
}

void RegionLoops::addExitsAtReturns() {
  for (ReturnInst* ret : collect<ReturnInst>(kernel_)) exits_.insert(ret->getParent()->splitBasicBlock(ret));
}

void RegionLoops::addExitsAtOuterBranches() {
  for (BasicBlock* block : branchesLeadingTo(kernel_, exits())) {
    Instruction* branch = block->getTerminator();
    Use& condition = branch->getOperandUse(0);
    AllocaInst* choice = newVariable(condition->getType());
    regions_.noteUniform(*choice);
    IRBuilder<>(branch).CreateStore(condition, choice);
    BasicBlock* regionExit = block->splitBasicBlock(branch);
    condition = IRBuilder<>(branch).CreateLoad(condition->getType(), choice);
    branch->setMetadata(LLVMContext::MD_loop, nullptr);
    exits_.insert(regionExit);
    for (BasicBlock* target : SmallSetVector<BasicBlock*, 4>(from_range, successors(regionExit)))
      entries_.insert(SplitBlockPredecessors(target, {regionExit}, ""));
  }
}

void RegionLoops::addExitsAtOuterJoins() {
  const DominatorTree dominators(kernel_);
  const PostDominatorTree postDominators(kernel_);
  const LoopInfo loops(dominators);
  SmallSetVector<BasicBlock*, 8> joins;
  for (BasicBlock* branch : branchesLeadingTo(kernel_, exits()))
    joins.insert(postDominators[branch]->getIDom()->getBlock());
  for (BasicBlock* regionExit : exits_) {
    for (const Loop* loop = loops.getLoopFor(regionExit); loop; loop = loop->getParentLoop())
      joins.insert(loop->getHeader());
  }
  for (BasicBlock* join : joins) {
    if (join && join->hasNPredecessorsOrMore(2) && !exits_.contains(join)) addExitBefore(*join->getFirstInsertionPt());
  }
}

void RegionLoops::addExitsAtMerges() {
  const DominatorTree dominators(kernel_);
  const LoopInfo loops(dominators);
  DenseMap<const BasicBlock*, const BasicBlock*> entryOf;
  SmallVector<BasicBlock*> merges;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel_)) {
    SmallPtrSet<const BasicBlock*, 4> entries;
    for (const BasicBlock* from : predecessors(block)) entries.insert(entryOf.lookup(from));
    entries.erase(nullptr);
    const bool repeatsSyncPoint =
        loops.isLoopHeader(block) &&
        any_of(loops.getLoopFor(block)->blocks(), [&](auto* inner) { return exits_.contains(inner); });
    const BasicBlock* next = block->getSingleSuccessor();
    const bool onlyEnds = next && succ_empty(next) && &*block->getFirstNonPHIIt() == block->getTerminator();
    const bool merging = (entries.size() > 1 || repeatsSyncPoint) && !onlyEnds;
    if (merging) merges.push_back(block);
    entryOf[block] = merging || entries.empty() || entries_.contains(block) ? block : *entries.begin();
  }
  for (BasicBlock* block : merges) addExitBefore(*block->getFirstInsertionPt());
}

std::vector<BasicBlock*> RegionLoops::entries() const {
  const DominatorTree dominators(kernel_);
  std::vector<BasicBlock*> entries = structuredOrder(kernel_, LoopInfo(dominators));
  erase_if(entries, [&](BasicBlock* block) { return !entries_.contains(block); });
  return entries;
}

void RegionLoops::emitLoop(Value* count, StringRef property, function_ref<void(Value*, BasicBlock*)> body) {
  BasicBlock* before = builder_.GetInsertBlock();
  BasicBlock* header = newBlock();
  BasicBlock* latch = newBlock();
  BasicBlock* after = newBlock();
  builder_.CreateBr(header);
  builder_.SetInsertPoint(header);
  PHINode* index = builder_.CreatePHI(builder_.getInt32Ty(), 2);
  body(index, latch);
  builder_.SetInsertPoint(latch);
  Value* next = builder_.CreateAdd(index, builder_.getInt32(1), "", true, true);
  Instruction* repeat = builder_.CreateCondBr(builder_.CreateICmpSLT(next, count), header, after);
  index->addIncoming(builder_.getInt32(0), before);
  index->addIncoming(next, latch);
  if (!property.empty()) markLoop(*repeat, property);
  builder_.SetInsertPoint(after);
}

void RegionLoops::emitOnce(const Thread& thread, Body body) {
  BasicBlock* inside = newBlock();
  BasicBlock* after = newBlock();
  builder_.CreateBr(inside);
  builder_.SetInsertPoint(inside);
  body(thread, after);
  builder_.SetInsertPoint(after);
}

void RegionLoops::emitConvergentRegion(BasicBlock& entry, function_ref<void(Body)> forEachThread) {
  BasicBlock* before = newBlock();
  entry.getUniquePredecessor()->getTerminator()->replaceSuccessorWith(&entry, before);
  builder_.SetInsertPoint(before);
  AllocaInst* exitTaken = newVariable(builder_.getInt32Ty());
  SmallVector<BasicBlock*> exits;
  forEachThread([&](const Thread& thread, BasicBlock* next) {
    regions_.emit(entry, builder_, thread, *before->getTerminator(), [&](BasicBlock& regionExit) {
      builder_.CreateStore(builder_.getInt32(exits.size()), exitTaken);
      builder_.CreateBr(next);
      exits.push_back(&regionExit);
    });
  });
  // A region has an exit, unless the kernel has a loop that never ends.
  if (exits.empty()) {
    builder_.CreateRetVoid();
    return;
  }
  SwitchInst* onward = builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), exitTaken), exits.front());
  for (const auto [index, regionExit] : drop_begin(enumerate(exits)))
    onward->addCase(builder_.getInt32(index), regionExit);
}

AllocaInst* RegionLoops::newVariable(Type* type) { return variables_.emplace_back(createEntryAlloca(kernel_, type)); }

}  // namespace cocl
