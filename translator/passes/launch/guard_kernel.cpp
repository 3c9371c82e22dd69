// No kernel may run after an earlier one has failed an assert or trapped. The host learns of that too late: the later
// kernels are in the driver's queue by then, and waiting before each launch would leave the device idle. So a kernel
// that is launched behind one that may have failed returns at once if a word is set.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// A kernel that loops over its threads costs more to build twice than to guard at every launch. One that can print or
// fail is usually launched behind itself.
bool isAlwaysGuarded(const Function& kernel) {
  return kernel.hasFnAttribute(kThreadBytes) || any_of(kernel.args(), [](const Argument& argument) {
           const std::optional<image::Argument> description = descriptionOf(argument);
           return description && description->kind == image::ArgumentKind::Reports;
         });
}

}  // namespace

void guardKernel(Module& module, PassContext& context) {
  Function& old = kernelOf(module);
  if (!context.facts.guarded && !isAlwaysGuarded(old)) return;
  Function& kernel = *appendParameters(old, addressArgumentTypes(module.getContext()));
  Argument& buffer = *kernel.getArg(old.arg_size());
  old.eraseFromParent();

  BasicBlock* end = BasicBlock::Create(module.getContext(), "", &kernel);
  IRBuilder<> builder(end);
  // The guard makes every barrier conditional.
  if (context.target.quirks.needsBarrierAtJoins && !callsTo(module, Builtin::Barrier).empty()) {
    for (ReturnInst* exit : collect<ReturnInst>(kernel)) BranchInst::Create(end, truncateBlockAt(*exit));
    callBuiltin(builder, Builtin::Barrier, builder.getVoidTy(), {});
  }
  builder.CreateRetVoid();

  BasicBlock* body = &kernel.front();
  BasicBlock* test = BasicBlock::Create(module.getContext(), "", &kernel, body);
  BasicBlock* entry = BasicBlock::Create(module.getContext(), "", &kernel, test);
  builder.SetInsertPoint(entry);
  builder.CreateCondBr(builder.CreateIsNotNull(&buffer), test, body);
  for (AllocaInst* array : collect<AllocaInst>(kernel)) array->moveBefore(entry->getTerminator()->getIterator());
  builder.SetInsertPoint(test);
  Value* fault =
      builder.CreateLoad(builder.getInt32Ty(), receiveAddress(builder, buffer, {.kind = image::ArgumentKind::Guard}));
  builder.CreateCondBr(builder.CreateIsNotNull(fault), end, body);
}

}  // namespace cocl
