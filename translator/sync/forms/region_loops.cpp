#include "translator/sync/forms/region_loops.h"

#include <llvm/Analysis/IteratedDominanceFrontier.h>
#include <llvm/Analysis/PostDominators.h>

#include "translator/analysis/block_order.h"
#include "translator/ir/ir_editing.h"

namespace cocl {

CommonValues commonValuesOf(Function& kernel, const Divergence& divergence) {
  CommonValues common;
  for (const Instruction& value : instructions(kernel)) {
    if (!divergence.instructions.contains(&value) && !divergence.blocks.contains(value.getParent()))
      common.insert(&value);
  }
  return common;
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
    : kernel_(kernel), builder_(builder), regions_(regions), heads_{&start} {}

BasicBlock* RegionLoops::stopBefore(Instruction& next) {
  BasicBlock* stop = next.getParent()->splitBasicBlock(&next);
  stops_.insert(stop);
  heads_.insert(stop->splitBasicBlock(&next));
  return stop;
}

void RegionLoops::stopAtExits() {
  for (ReturnInst* exit : collect<ReturnInst>(kernel_)) stops_.insert(exit->getParent()->splitBasicBlock(exit));
}

void RegionLoops::stopAtOuterBranches() {
  for (BasicBlock* block : branchesLeadingTo(kernel_, stops())) {
    Instruction* branch = block->getTerminator();
    Use& condition = branch->getOperandUse(0);
    AllocaInst* choice = newVariable(condition->getType());
    IRBuilder<>(branch).CreateStore(condition, choice);
    BasicBlock* stop = block->splitBasicBlock(branch);
    condition = IRBuilder<>(branch).CreateLoad(condition->getType(), choice);
    branch->setMetadata(LLVMContext::MD_loop, nullptr);
    stops_.insert(stop);
    for (BasicBlock* target : SmallSetVector<BasicBlock*, 4>(from_range, successors(stop)))
      heads_.insert(SplitBlockPredecessors(target, {stop}, ""));
  }
}

void RegionLoops::stopAtMerges() {
  const DominatorTree dominators(kernel_);
  const LoopInfo loops(dominators);
  DenseMap<const BasicBlock*, const BasicBlock*> headOf;
  SmallVector<BasicBlock*> merges;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel_)) {
    SmallPtrSet<const BasicBlock*, 4> heads;
    for (const BasicBlock* from : predecessors(block)) heads.insert(headOf.lookup(from));
    heads.erase(nullptr);
    const bool repeatsWait = loops.isLoopHeader(block) && any_of(loops.getLoopFor(block)->blocks(),
                                                                 [&](auto* inner) { return stops_.contains(inner); });
    const BasicBlock* next = block->getSingleSuccessor();
    const bool onlyEnds = next && succ_empty(next) && &*block->getFirstNonPHIIt() == block->getTerminator();
    const bool merging = (heads.size() > 1 || repeatsWait) && !onlyEnds;
    if (merging) merges.push_back(block);
    headOf[block] = merging || heads.empty() || heads_.contains(block) ? block : *heads.begin();
  }
  for (BasicBlock* block : merges) stopBefore(*block->getFirstInsertionPt());
}

std::vector<BasicBlock*> RegionLoops::heads() const {
  const DominatorTree dominators(kernel_);
  std::vector<BasicBlock*> heads = structuredOrder(kernel_, LoopInfo(dominators));
  erase_if(heads, [&](BasicBlock* block) { return !heads_.contains(block); });
  return heads;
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

void RegionLoops::loopTogether(BasicBlock& head, function_ref<void(Body)> forEachThread) {
  BasicBlock* before = newBlock();
  head.getUniquePredecessor()->getTerminator()->replaceSuccessorWith(&head, before);
  builder_.SetInsertPoint(before);
  AllocaInst* way = newVariable(builder_.getInt32Ty());
  SmallVector<BasicBlock*> stops;
  forEachThread([&](const Thread& thread, BasicBlock* next) {
    regions_.emit(head, builder_, thread, *before->getTerminator(), [&](BasicBlock& stop) {
      builder_.CreateStore(builder_.getInt32(stops.size()), way);
      builder_.CreateBr(next);
      stops.push_back(&stop);
    });
  });
  // There is one way on, unless the kernel has a loop that never ends.
  if (stops.empty()) {
    builder_.CreateRetVoid();
    return;
  }
  SwitchInst* onward = builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), way), stops.front());
  for (const auto [index, stop] : drop_begin(enumerate(stops))) onward->addCase(builder_.getInt32(index), stop);
}

AllocaInst* RegionLoops::newVariable(Type* type) { return variables_.emplace_back(createEntryAlloca(kernel_, type)); }

}  // namespace cocl
