// A CPU's driver vectorises a loop over threads only if the threads have no loops of their own, and then computes both
// sides of every branch and masks every store. This pass writes the vectors itself, for `target.threadVectors`. It
// takes the loops that the looped forms have made, and gives a kernel without sync points such loops if that pays.
//
// The threads of such a loop do not communicate: it has no atomic or volatile access, and lanes that rely on lockstep
// have a sync point between their accesses. So they may run in any order, and each computes what it did before.
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "translator/ir/inlining.h"
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"
#include "translator/vector/gain.h"
#include "translator/vector/widen_loop.h"

namespace cocl {
namespace {

using vector::LaneShapes;
using vector::ThreadLoop;

// Vector code takes the driver longer to build. These count instructions.
constexpr size_t kLargestLoop = 3000;
constexpr size_t kLargestKernel = 6000;

bool isOverThreads(const Loop& loop) {
  return getBooleanLoopAttribute(&loop, kIndependentIterations) || getBooleanLoopAttribute(&loop, kOverThreads);
}

// The size of the code with its calls inlined, or more than kLargestLoop if it has what lanes cannot share or run.
template <class Blocks>
size_t inlinedSize(const Blocks& blocks) {
  size_t size = 0;
  for (const BasicBlock* block : blocks) {
    for (const Instruction& instruction : *block) {
      const auto* call = dyn_cast<CallInst>(&instruction);
      Function* callee = call ? call->getCalledFunction() : nullptr;
      const bool isDefined = callee && !callee->isDeclaration();
      if (isa<AllocaInst>(instruction) || instruction.isVolatile() || (call && !isDefined && call->mayWriteToMemory()))
        return kLargestLoop + 1;
      size += isDefined ? inlinedSize(make_pointer_range(*callee)) : 1;
      if (size > kLargestLoop) return size;
    }
  }
  return size;
}

void inlineAll(SmallVector<CallBase*> calls) {
  while (!calls.empty()) {
    CallBase* call = calls.pop_back_val();
    InlineFunctionInfo info;
    if (!call->getCalledFunction()->isDeclaration() && InlineFunction(*call, info, false, nullptr, false).isSuccess())
      append_range(calls, info.InlinedCallSites);
  }
}

void inlineIntoThreadLoops(Function& kernel) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  SmallVector<CallBase*> calls;
  size_t size = kernel.getInstructionCount();
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    const size_t inlined = isOverThreads(*loop) ? inlinedSize(loop->blocks()) : kLargestLoop + 1;
    if (inlined > kLargestLoop || size + inlined > kLargestKernel) continue;
    for (BasicBlock* block : loop->blocks()) {
      size -= block->size();
      append_range(calls,
                   map_range(make_filter_range(make_pointer_range(*block), IsaPred<CallInst>), CastTo<CallBase>));
    }
    size += inlined;
  }
  inlineAll(calls);
}

class ThreadLoops {
 public:
  explicit ThreadLoops(Function& kernel)
      : dominators_(kernel),
        loops_(dominators_),
        library_(kernel.getParent()->getTargetTriple()),
        functions_(library_),
        assumptions_(kernel) {
    ScalarEvolution evolution(kernel, functions_, assumptions_, dominators_, loops_);
    for (Loop* loop : loops_) formLCSSARecursively(*loop, dominators_, &loops_, &evolution);
    const bool isLarge = kernel.getInstructionCount() > kLargestKernel;
    for (Loop* loop : loops_.getLoopsInPreorder()) {
      if (isLarge || !isOverThreads(*loop) || inlinedSize(loop->blocks()) > kLargestLoop) continue;
      const ThreadLoop threads{loop, loop->getCanonicalInductionVariable(), evolution.getSmallConstantTripCount(loop)};
      const auto isSimple = [](const Loop* inner) { return inner->isLoopSimplifyForm(); };
      if (!threads.index || !threads.index->getType()->isIntegerTy(32) || threads.count < kThreadsInVector ||
          loop->getExitingBlock() != loop->getLoopLatch() || !all_of(loop->getLoopsInPreorder(), isSimple))
        continue;
      if (LaneShapes shapes(threads, loops_, dominators_); gainsFromVectors(shapes))
        gaining.push_back(std::move(shapes));
    }
  }

  std::vector<LaneShapes> gaining;

 private:
  DominatorTree dominators_;
  LoopInfo loops_;
  TargetLibraryInfoImpl library_;
  TargetLibraryInfo functions_;
  AssumptionCache assumptions_;
};

// Makes one work-item run the kernel for each thread of the block. The kernel has no calls and no private arrays.
void loopOverBlock(Function& kernel, const image::Size& block) {
  LLVMContext& context = kernel.getContext();
  const SmallVector<Instruction*> code = collect(kernel);
  BasicBlock* body = &kernel.front();
  BasicBlock* next = BasicBlock::Create(context, "", &kernel);
  for (Instruction* end : code) {
    if (isa<ReturnInst, UnreachableInst>(end)) BranchInst::Create(next, truncateBlockAt(*end));
  }
  std::array<PHINode*, 3> indices{};
  for (const auto [index, count] : zip(indices, block)) {
    BasicBlock* header = BasicBlock::Create(context, "", &kernel, &kernel.front());
    BasicBlock* before = BasicBlock::Create(context, "", &kernel, header);
    BranchInst::Create(header, before);
    IRBuilder<> builder(header);
    index = builder.CreatePHI(builder.getInt32Ty(), 2);
    builder.CreateBr(std::exchange(body, before));
    builder.SetInsertPoint(next);
    Value* following = builder.CreateNSWAdd(index, builder.getInt32(1));
    index->addIncoming(builder.getInt32(0), before);
    index->addIncoming(following, next);
    next = BasicBlock::Create(context, "", &kernel);
    markLoop(*builder.CreateCondBr(builder.CreateICmpSLT(following, builder.getInt32(count)), header, next),
             index == indices.front() ? kOverThreads : kPlainLoop);
  }
  ReturnInst::Create(context, next);
  for (CallInst* call : collect<CallInst>(kernel)) {
    const bool isIndex = builtinOf(*call) == Builtin::LocalId;
    if (!isIndex && builtinOf(*call) != Builtin::LocalSize) continue;
    IRBuilder<> builder(call);
    const auto answer = [&](uint32_t axis) -> Value* {
      return isIndex ? static_cast<Value*>(indices[axis]) : builder.getInt32(block[axis]);
    };
    const auto isAxis = [&](uint32_t axis) {
      return builder.CreateICmpEQ(call->getArgOperand(0), builder.getInt32(axis));
    };
    const auto* axis = dyn_cast<ConstantInt>(call->getArgOperand(0));
    Value* chosen = answer(axis ? axis->getZExtValue() : 0);
    for (const uint32_t other : {1, 2})
      chosen = axis ? chosen : builder.CreateSelect(isAxis(other), answer(other), chosen);
    replace(*call, chosen);
  }
}

void prepareWithoutSyncPoints(Function& kernel, const image::Size& block) {
  inlineAll(collect<CallBase>(kernel));
  EliminateUnreachableBlocks(kernel);
  loopOverBlock(kernel, block);
}

bool wouldGain(Function& kernel, const image::Size& block) {
  // All threads would share the copy of a parameter.
  const auto writesPrivate = [](const StoreInst* store) { return store->getPointerAddressSpace() == kPrivateSpace; };
  if (inlinedSize(make_pointer_range(kernel)) > kLargestLoop ||
      any_of(collect<StoreInst>(*kernel.getParent()), writesPrivate))
    return false;
  ValueToValueMapTy copies;
  Function& trial = *CloneFunction(&kernel, copies);
  prepareWithoutSyncPoints(trial, block);
  runLlvmPasses(*trial.getParent(), "function(loop-simplify)");
  const bool gains = !ThreadLoops(trial).gaining.empty();
  trial.eraseFromParent();
  return gains;
}

}  // namespace

void vectorizeThreads(Module& module, PassContext& context) {
  const image::LaunchFacts& facts = context.facts;
  if (!context.target.threadVectors || !facts.knowsBlock() || facts.translatesAddresses) return;
  Function& kernel = kernelOf(module);
  if (kernel.hasFnAttribute(kThreadBytes)) {
    inlineIntoThreadLoops(kernel);
  } else {
    if (context.code.workGroup != image::WorkGroup::Block || !wouldGain(kernel, {kThreadsInVector, 1, 1})) return;
    // Code that suits only narrow blocks must not be taken for wider ones.
    context.code.block = facts.block;
    if (facts.block[0] < kThreadsInVector || !wouldGain(kernel, facts.block)) return;
    prepareWithoutSyncPoints(kernel, facts.block);
    kernel.addFnAttr(kThreadBytes, "0");
    context.code.workGroup = image::WorkGroup::OneItem;
  }
  runLlvmPasses(module, "function(loop-simplify)");
  const ThreadLoops loops(kernel);
  SmallVector<AllocaInst*> variables;
  const auto unrolled = vector::loopsWorthUnrolling(loops.gaining);
  const bool hasDouble = context.target.hasDouble && !context.target.softDouble;
  for (const LaneShapes& shapes : loops.gaining)
    widenLoop(shapes, hasDouble, unrolled.contains(shapes.threads.loop) ? kUnrollFully : kPlainLoop, variables);
  EliminateUnreachableBlocks(kernel);
  promoteAllocas(kernel, variables);
  runLlvmPasses(module, "function(adce),globaldce");
  if (!loops.gaining.empty())
    context.code.remark +=
        context.code.remark.empty() ? "runs in vectors of threads" : "; it runs in vectors of threads";
}

}  // namespace cocl
