// Clang packs the arguments of printf into a struct, and calls vprintf with its address. A format that asks for more
// than that struct holds, as one with a stray % does, would read past it or follow a number as a string. So each such
// call tells the library what the struct holds; see PrintItems in library/system/print.h.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr uint64_t kMaskBits = 64;

// Null for a buffer that the program made itself.
StructType* packedArgumentsOf(const CallInst& call) {
  const auto* buffer = dyn_cast<AllocaInst>(call.getArgOperand(1)->stripPointerCasts());
  auto* type = buffer ? dyn_cast<StructType>(buffer->getAllocatedType()) : nullptr;
  return type && type->hasName() && type->getName().starts_with("printf_args") ? type : nullptr;
}

}  // namespace

void describePrintArguments(Module& module, PassContext& /*context*/) {
  for (CallInst* call : callsTo(module, "vprintf")) {
    if (!call->getCalledFunction()->isDeclaration() || call->arg_size() != 2) continue;
    StructType* packed = packedArgumentsOf(*call);
    if (!packed) continue;
    const StructLayout& layout = *module.getDataLayout().getStructLayout(packed);
    uint64_t bytes = 0;
    uint64_t pointers = 0;
    for (const auto [index, field] : enumerate(packed->elements())) {
      const uint64_t offset = layout.getElementOffset(index);
      bytes = offset + bytesOf(module, field);
      if (field->isPointerTy()) pointers |= uint64_t{1} << std::min(offset / sizeof(uint64_t), kMaskBits - 1);
    }
    IRBuilder<> builder(call);
    const FunctionCallee described =
        module.getOrInsertFunction("__cocl_printf", call->getType(), builder.getPtrTy(), builder.getPtrTy(),
                                   builder.getInt32Ty(), builder.getInt64Ty());
    replace(*call, builder.CreateCall(described, {call->getArgOperand(0), call->getArgOperand(1),
                                                  builder.getInt32(bytes), builder.getInt64(pointers)}));
  }
}

}  // namespace cocl
