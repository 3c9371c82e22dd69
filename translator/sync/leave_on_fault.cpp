// On NVIDIA's hardware a failed assertion or a trap ends the whole kernel. Here it ends one thread, which may hold a
// lock or owe a signal. So in a kernel that can fault, each spin loop checks for a fault before it repeats.
#include "image/kernel_abi.h"
#include "translator/analysis/block_order.h"
#include "translator/passes/passes.h"
#include "translator/sync/analysis/spin_loops.h"

namespace cocl {

void leaveOnFault(Module& module, PassContext& context) {
  const SmallVector<Instruction*> all = collect(module);
  if (none_of(all, [](const Instruction* one) { return recordsFault(*one); })) return;
  if (any_of(all,
             [](const Instruction* one) { return (one->isAtomic() || one->isVolatile()) && !recordsFault(*one); }) &&
      any_of(definitions(module), [](Function* function) { return !isReducible(*function); }))
    makeLoopsNatural(module, context);
  for (const SpinLoop& loop : findSpinLoops(module, AddressSpaces(module))) {
    Instruction* repeat = joinLatches(loop)->getTerminator();
    IRBuilder<> builder(repeat);
    static_assert(offsetof(kernel_abi::Header, fault) == 0);
    Value* fault = builder.CreateLoad(builder.getInt32Ty(), declareContextVariable(module, kReports), true);
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNotNull(fault), repeat, true));
    builder.CreateCall(module.getOrInsertFunction(kExitPrimitive, builder.getVoidTy()));
  }
}

}  // namespace cocl
