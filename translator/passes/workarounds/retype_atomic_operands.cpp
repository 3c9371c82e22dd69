// With Quirks::mistypesAtomics, the driver gives a global atomic its operands in the types of the operations that made
// them, whatever casts lie between. For a float that is invalid SPIR-V, and NVIDIA's Vulkan driver refuses the kernel.
// So each operand passes through an operation on unsigned integers that cannot be folded: `xor` with the address's
// lowest bits, which are zero.
#include "translator/passes/passes.h"

namespace cocl {

void retypeAtomicOperands(Module& module, PassContext& context) {
  if (!context.target.quirks.mistypesAtomics) return;
  for (CallInst* atomic : collect<CallInst>(module)) {
    // The built-ins with effects that take a pointer are the atomics.
    if (!isBuiltinWith(kHasEffects, *atomic) || atomic->arg_size() < 2 || atomic->getType()->isFloatingPointTy())
      continue;
    Value* address = atomic->getArgOperand(0);
    if (!address->getType()->isPointerTy()) continue;
    if (address->getType()->getPointerAddressSpace() != kGlobalSpace && !context.facts.spills) continue;
    IRBuilder<> builder(atomic);
    // Mesa would negate the operand after the `xor`, as a signed integer.
    if (builtinOf(*atomic) == Builtin::AtomicSub) {
      CallInst* addition = callBuiltin(builder, Builtin::AtomicAdd, atomic->getType(),
                                       {address, builder.CreateNeg(atomic->getArgOperand(1))});
      replace(*atomic, addition);
      builder.SetInsertPoint(atomic = addition);
    }
    Value* zero = builder.CreateAnd(builder.CreatePtrToInt(address, builder.getInt64Ty()), 3);
    for (Use& operand : drop_begin(atomic->args()))
      operand = builder.CreateXor(builder.CreateTrunc(zero, operand->getType()), operand);
  }
}

}  // namespace cocl
