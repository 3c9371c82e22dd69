// OpenCL C takes every access to be aligned to its size, so an access with less alignment is split into narrower ones.
#include "translator/ir/byte_access.h"
#include "translator/passes/passes.h"

namespace cocl {

void splitMisalignedAccesses(Module& module, PassContext& /*context*/) {
  for (Instruction* access : collect(module)) {
    if (!isa<LoadInst, StoreInst>(access)) continue;
    Type* type = getLoadStoreType(access);
    const uint64_t bytes = bytesOf(module, type);
    if (getLoadStoreAlignment(access) >= bytes) continue;
    IRBuilder<> builder(access);
    IntegerType* bits = builder.getIntNTy(8 * bytes);
    if (auto* store = dyn_cast<StoreInst>(access)) {
      storeBytes(builder, MemoryRef::of(*store), bytes, builder.CreateBitCast(store->getValueOperand(), bits));
      store->eraseFromParent();
    } else {
      replace(*access,
              builder.CreateBitCast(loadBytes(builder, MemoryRef::of(*cast<LoadInst>(access)), bytes, bits), type));
    }
  }
}

}  // namespace cocl
