// A thread ends by returning from the kernel, so whatever can end it is inlined there. The kernel is left with one
// return, at which all threads reconverge.
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"

namespace cocl {

void lowerExits(Module& module, PassContext& /*context*/) {
  inlineCallersOf(module, kExitPrimitive);
  Function& kernel = kernelOf(module);
  BasicBlock* end = BasicBlock::Create(module.getContext(), "", &kernel);
  for (ReturnInst* exit : collect<ReturnInst>(kernel)) BranchInst::Create(end, truncateBlockAt(*exit));
  ReturnInst::Create(module.getContext(), end);
  for (BasicBlock& block : kernel) {
    const auto exit = find_if(block, [](const Instruction& call) { return isCallTo(call, kExitPrimitive); });
    if (exit != block.end()) BranchInst::Create(end, truncateBlockAt(*exit));
  }
  kernel.removeFnAttr(Attribute::NoReturn);
  for (UnreachableInst* impossible : collect<UnreachableInst>(kernel))
    BranchInst::Create(end, truncateBlockAt(*impossible));
  EliminateUnreachableBlocks(kernel);
}

}  // namespace cocl
