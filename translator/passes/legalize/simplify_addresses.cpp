// The printed code has no struct types, and addresses memory by bytes. Every address computation becomes a chain of
// steps that each add one 64-bit index, scaled by a constant; constant bytes come last, where a driver folds them into
// the access. Casts between pointers and integers go through 64 bits.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

void simplifyAddress(GetElementPtrInst& address) {
  IRBuilder<> builder(&address);
  SmallMapVector<Value*, APInt, 4> indices;
  APInt bytes(64, 0);
  if (!address.collectOffset(address.getDataLayout(), 64, indices, bytes)) internalError("unknown offset", &address);

  Value* result = address.getPointerOperand();
  const bool fromInteger = isa<ConstantPointerNull>(result);
  if (fromInteger) result = builder.getInt(bytes);
  for (const auto& [index, scale] : indices) {
    if (scale.isZero()) continue;
    Value* wide = builder.CreateSExtOrTrunc(index, builder.getInt64Ty());
    result = fromInteger ? builder.CreateAdd(builder.CreateMul(wide, builder.getInt(scale)), result)
                         : builder.CreateGEP(byteArrayType(address.getContext(), scale.getZExtValue()), result, wide,
                                             "", address.isInBounds() && indices.size() == 1 && bytes.isZero());
  }
  if (fromInteger) {
    result = builder.Insert(new IntToPtrInst(result, address.getType()));
  } else if (!bytes.isZero()) {
    result = builder.Insert(GetElementPtrInst::Create(builder.getInt8Ty(), result, builder.getInt(bytes)));
  }
  replace(address, result);
}

void widenCast(CastInst& cast) {
  IRBuilder<> builder(&cast);
  Type* word = builder.getInt64Ty();
  if (isa<IntToPtrInst>(cast)) {
    cast.setOperand(0, builder.CreateZExtOrTrunc(cast.getOperand(0), word));
  } else if (isa<PtrToAddrInst>(cast) || (isa<PtrToIntInst>(cast) && cast.getType() != word)) {
    replace(cast, builder.CreateZExtOrTrunc(builder.CreatePtrToInt(cast.getOperand(0), word), cast.getType()));
  }
}

}  // namespace

void simplifyAddresses(Module& module, PassContext& /*context*/) {
  for (GetElementPtrInst* address : collect<GetElementPtrInst>(module)) simplifyAddress(*address);
  for (CastInst* cast : collect<CastInst>(module)) widenCast(*cast);
}

}  // namespace cocl
