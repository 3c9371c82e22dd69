// Shared memory moves to global memory when the device has too little local memory, or when the kernel may be launched
// again to go on. Each local argument becomes a buffer with a slot for every work-group, and the printer spells the
// shared space as global. To keep the buffers small the grid runs in batches of blocks, so blockIdx is computed from
// the number of the batch's first block.
#include "image/kernel_abi.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

using kernel_abi::LaunchShape;

Value* slot(IRBuilderBase& builder) {
  return builder.CreateZExt(callForDimension(builder, Builtin::GroupId, 0), builder.getInt64Ty());
}

Value* gridSize(IRBuilderBase& builder, uint32_t dimension) {
  return readLaunchShape(builder, offsetof(LaunchShape, grid) + (dimension * sizeof(uint64_t)));
}

Value* blockIndex(IRBuilderBase& builder, uint32_t dimension) {
  Value* first = readLaunchShape(builder, offsetof(LaunchShape, firstBlock));
  Value* rest = builder.CreateAdd(first, slot(builder));
  for (const uint32_t lower : seq(dimension)) rest = builder.CreateUDiv(rest, gridSize(builder, lower));
  if (dimension < 2) rest = builder.CreateURem(rest, gridSize(builder, dimension));
  return builder.CreateTrunc(rest, builder.getInt32Ty());
}

}  // namespace

void spillSharedMemory(Module& module, PassContext& context) {
  if (!context.facts.spills) return;
  replaceQueries(module, Builtin::GroupCount, [](IRBuilderBase& builder, uint32_t dimension) {
    return builder.CreateTrunc(gridSize(builder, dimension), builder.getInt32Ty());
  });
  replaceQueries(module, Builtin::GroupId, blockIndex);

  Function& kernel = kernelOf(module);
  IRBuilder<> builder(&*kernel.front().getFirstNonPHIOrDbgOrAlloca());
  for (Argument& buffer : kernel.args()) {
    if (buffer.getType() != builder.getPtrTy(kSharedSpace)) continue;
    Value* offset = builder.CreateMul(slot(builder), readLaunchShape(builder, offsetof(LaunchShape, spillBytes)));
    Value* own = builder.CreatePtrAdd(&buffer, offset);
    buffer.replaceUsesWithIf(own, [&](const Use& use) { return use.getUser() != own; });
  }
}

}  // namespace cocl
