// With Quirks::limitsPrivateMemory, a kernel's largest private arrays become shared ones with a part for each thread.
// Those are mostly too large for local memory, so the runtime then has the kernel spill them to global memory.
#include <map>
#include "translator/passes/passes.h"
#include "translator/sync/block_shape.h"

namespace cocl {

void spillPrivateArrays(Module& module, PassContext& context) {
  constexpr uint64_t kMostPrivateBytes = 2048;
  if (!context.target.quirks.limitsPrivateMemory || !context.facts.knowsBlock() || context.target.threadLoops) return;
  std::multimap<uint64_t, AllocaInst*> arrays;  // by size
  uint64_t total = 0;
  for (AllocaInst* array : collect<AllocaInst>(module)) total += arrays.emplace(bytesOf(*array), array)->first;
  if (total > image::kMostThreadBytes) return;  // the runtime refuses the kernel
  total = 0;
  for (const auto [bytes, array] : arrays) {
    total += bytes;
    if (total <= kMostPrivateBytes) continue;
    const Align alignment = std::max(array->getAlign(), Align(kWidestAccess));
    Type* part = byteArrayType(module.getContext(), alignTo(bytes, alignment));
    Type* type = ArrayType::get(part, threadsIn(context.facts.block));
    auto* shared = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, PoisonValue::get(type),
                                      "spilled", nullptr, GlobalValue::NotThreadLocal, kSharedSpace);
    shared->setAlignment(alignment);
    for (User* user : to_vector(array->users())) {
      if (isa<LifetimeIntrinsic>(user)) cast<Instruction>(user)->eraseFromParent();
    }
    IRBuilder<> builder(&*array->getFunction()->front().getFirstNonPHIOrDbgOrAlloca());
    Value* own = builder.CreateInBoundsGEP(part, shared, rankInBlock(builder));
    replace(*array, builder.CreateAddrSpaceCast(own, array->getType()));
    noteBlock(kernelOf(module), context.facts.block);
  }
}

}  // namespace cocl
