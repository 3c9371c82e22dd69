// A joined kernel runs the blocks of several launches, so a work-item's own position says nothing to a part of it. The
// part reads threadIdx, blockIdx and gridDim from an argument.
#include "image/kernel_abi.h"
#include "translator/passes/passes.h"

namespace cocl {

void makePart(Module& module, PassContext& context) {
  if (context.facts.part == 0) return;
  const auto readFromPlace = [&](Builtin query, uint64_t offset) {
    replaceQueries(module, query, [&](IRBuilderBase& builder, uint32_t dimension) {
      Value* field = builder.CreatePtrAdd(declareContextVariable(module, kPlace),
                                          builder.getInt64(offset + (dimension * sizeof(uint32_t))));
      return builder.CreateLoad(builder.getInt32Ty(), field);
    });
  };
  readFromPlace(Builtin::LocalId, offsetof(kernel_abi::Place, thread));
  readFromPlace(Builtin::GroupId, offsetof(kernel_abi::Place, block));
  readFromPlace(Builtin::GroupCount, offsetof(kernel_abi::Place, grid));
  kernelOf(module).addFnAttr(kIsPart, utostr(context.facts.part));
}

}  // namespace cocl
