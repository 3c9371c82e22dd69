#include "translator/ir/byte_access.h"

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl {

MemoryRef MemoryRef::at(IRBuilderBase& builder, uint64_t offset) const {
  if (offset == 0) return *this;
  return {builder.CreateInBoundsPtrAdd(address, builder.getInt64(offset)), commonAlignment(alignment, offset),
          isVolatile};
}

Value* MemoryRef::load(IRBuilderBase& builder, Type* type) const {
  return builder.CreateAlignedLoad(type, address, alignment, isVolatile);
}

void MemoryRef::store(IRBuilderBase& builder, Value* value) const {
  builder.CreateAlignedStore(value, address, alignment, isVolatile);
}

uint64_t MemoryRef::widestAccess(uint64_t bytes) const {
  return std::min({std::bit_floor(bytes), alignment.value(), kWidestAccess});
}

Value* loadBytes(IRBuilderBase& builder, const MemoryRef& from, uint64_t bytes, IntegerType* type) {
  Value* whole = nullptr;
  for (uint64_t done = 0; done < bytes;) {
    const MemoryRef part = from.at(builder, done);
    const uint64_t size = part.widestAccess(bytes - done);
    Value* piece = builder.CreateZExt(part.load(builder, builder.getIntNTy(8 * size)), type);
    whole = whole ? builder.CreateOr(whole, builder.CreateShl(piece, 8 * done)) : piece;
    done += size;
  }
  return whole;
}

void storeBytes(IRBuilderBase& builder, const MemoryRef& to, uint64_t bytes, Value* value) {
  for (uint64_t done = 0; done < bytes;) {
    const MemoryRef part = to.at(builder, done);
    const uint64_t size = part.widestAccess(bytes - done);
    Value* rest = done == 0 ? value : builder.CreateLShr(value, 8 * done);
    part.store(builder, builder.CreateTrunc(rest, builder.getIntNTy(8 * size)));
    done += size;
  }
}

void splitIfMisaligned(Instruction& access) {
  if (!isa<LoadInst, StoreInst>(access)) return;
  Type* type = getLoadStoreType(&access);
  const uint64_t bytes = bytesOf(*access.getModule(), type);
  if (getLoadStoreAlignment(&access) >= bytes) return;
  IRBuilder<> builder(&access);
  IntegerType* bits = builder.getIntNTy(8 * bytes);
  if (auto* store = dyn_cast<StoreInst>(&access)) {
    storeBytes(builder, MemoryRef::of(*store), bytes, builder.CreateBitCast(store->getValueOperand(), bits));
    store->eraseFromParent();
  } else {
    replace(access,
            builder.CreateBitCast(loadBytes(builder, MemoryRef::of(cast<LoadInst>(access)), bytes, bits), type));
  }
}

}  // namespace cocl
