// blockDim is the work-group's size, unless one work-item loops over the block or the block runs as a row. Such a
// kernel gets the size as constants if it is known, and else as an argument. So does one whose block the runtime has
// fixed, or whose form has assumed it.
#include "image/kernel_abi.h"
#include "translator/passes/passes.h"
#include "translator/sync/block_shape.h"

namespace cocl {
namespace {

// threadIdx in a block that is one thread wide.
Value* indexInRow(IRBuilderBase& builder, uint32_t dimension) {
  if (dimension == 0) return builder.getInt32(0);
  Value* rank = callForDimension(builder, Builtin::LocalId, 0);
  Value* height = callForDimension(builder, Builtin::LocalSize, 1);
  return dimension == 1 ? builder.CreateURem(rank, height) : builder.CreateUDiv(rank, height);
}

}  // namespace

void applyBlockShape(Module& module, PassContext& context) {
  const image::LaunchFacts& facts = context.facts;
  image::KernelCode& code = context.code;
  Function& kernel = kernelOf(module);
  if (kernel.hasFnAttribute(kOnSubGroups)) {
    if (context.target.requestsSubGroups)
      kernel.addFnAttr(kRequestsSubGroups, utostr(context.target.subGroupWidth));
    else
      code.traits |= image::kAssumesSubGroupWidth;
  }
  if (kernel.hasFnAttribute(kThreadBytes)) {
    code.workGroup = image::WorkGroup::OneItem;
  } else if (kernel.hasFnAttribute(kGroupItems)) {
    code.workGroup = image::WorkGroup::Folded;
    code.groupItems = kernel.getFnAttributeAsParsedInteger(kGroupItems);
  } else if (facts.flattensBlock) {
    code.workGroup = image::WorkGroup::Row;
    replaceQueries(module, Builtin::LocalId, indexInRow);
  } else if (!facts.fixesBlock && !assumedBlockOf(kernel)) {
    return;
  }
  code.block = facts.block;
  replaceQueries(module, Builtin::LocalSize, [&](IRBuilderBase& builder, uint32_t dimension) -> Value* {
    if (facts.knowsBlock()) return builder.getInt32(facts.block[dimension]);
    const uint64_t offset = offsetof(kernel_abi::LaunchShape, block) + (dimension * sizeof(uint64_t));
    return builder.CreateTrunc(readLaunchShape(builder, offset), builder.getInt32Ty());
  });
}

}  // namespace cocl
