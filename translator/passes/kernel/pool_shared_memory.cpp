// Moves the static shared arrays to the front of the dynamic one, where a kernel needs them in one piece:
//   - only that piece can be spilled to global memory, or be used by all the parts of a joined kernel;
//   - inline PTX holds a shared address in 32 bits, which without `target.shortSharedAddresses` must be an offset
//     into the piece;
//   - a driver may ignore a large alignment of an array, and pass-variables-down can align that piece;
//   - a driver may crash on the address of an array; see Quirks::crashesOnSharedAddresses.
// Other kernels keep their separate arrays, which tell the driver what cannot overlap.
#include "translator/analysis/address_spaces.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool isSharedAddressCast(const CastInst* cast) {
  const auto isShared = [](const Type* type) {
    return type->isPointerTy() && type->getPointerAddressSpace() == kSharedSpace;
  };
  return isa<PtrToIntInst, IntToPtrInst>(cast) && (isShared(cast->getSrcTy()) || isShared(cast->getDestTy()));
}

bool letsAddressEscape(const GlobalVariable& array) {
  if (array.isDeclaration()) return false;
  SmallSetVector<const Value*, 16> addresses;
  addresses.insert(&array);
  for (size_t next = 0; next < addresses.size(); ++next) {
    for (const Use& use : addresses[next]->uses()) {
      User* user = use.getUser();
      if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(user)) {
        addresses.insert(user);
      } else if (isa<Instruction>(user) && !isa<IntrinsicInst, ICmpInst>(user) &&
                 accessedAddress(*cast<Instruction>(user)) != &use) {
        return true;
      }
    }
  }
  return false;
}

bool isOveraligned(const GlobalVariable& array) {
  return !array.isDeclaration() && array.getAlign().valueOrOne() > kWidestType;
}

void pool(Module& module, GlobalVariable& dynamic) {
  IRBuilder<> builder(module.getContext());
  const auto at = [&](uint64_t offset) { return builder.CreatePtrAdd(&dynamic, builder.getInt64(offset)); };
  // The dynamic array moves too, behind the static ones. A placeholder takes over its uses until its offset is known.
  auto* moved = new GlobalVariable(module, dynamic.getValueType(), false, GlobalValue::InternalLinkage,
                                   PoisonValue::get(dynamic.getValueType()), "", nullptr, GlobalValue::NotThreadLocal,
                                   kSharedSpace);
  moved->setAlignment(dynamic.getAlign());
  dynamic.replaceAllUsesWith(moved);
  uint64_t bytes = 0;
  for (GlobalVariable& array : make_early_inc_range(module.globals())) {
    if (array.isDeclaration()) continue;
    const uint64_t offset = alignTo(bytes, array.getAlign().valueOrOne());
    bytes = offset + bytesOf(module, array.getValueType());
    alignDynamicShared(module, array.getAlign().valueOrOne());
    array.replaceAllUsesWith(at(offset));
    array.eraseFromParent();
  }
  requestSize(kernelOf(module), kDynamicShared, bytes, 0);
}

void makeRelative(CastInst& cast, GlobalVariable& base) {
  IRBuilder<> builder(&cast);
  Value* operand = cast.getOperand(0);
  if (isa<IntToPtrInst>(cast)) {
    replace(cast, builder.CreatePtrAdd(&base, builder.CreateZExtOrTrunc(operand, builder.getInt64Ty())));
  } else {
    replace(cast,
            builder.CreateZExtOrTrunc(builder.CreatePtrDiff(builder.getInt8Ty(), operand, &base), cast.getType()));
  }
}

}  // namespace

void poolSharedMemory(Module& module, PassContext& context) {
  for (Function* function : definitions(module)) expandConstantExpressions(*function);
  const bool needsOnePiece = context.facts.spills || context.facts.part != 0;
  if (context.target.shortSharedAddresses && !needsOnePiece) return;
  SmallVector<CastInst*> casts;
  if (!context.target.shortSharedAddresses || context.facts.spills)
    casts = filter_to_vector(collect<CastInst>(module), isSharedAddressCast);
  const bool crashesDriver =
      context.target.quirks.crashesOnSharedAddresses && any_of(module.globals(), letsAddressEscape);
  const bool hasArrays = any_of(module.globals(), [](const GlobalVariable& array) { return !array.isDeclaration(); });
  if (casts.empty() && !(needsOnePiece && hasArrays) && !crashesDriver && none_of(module.globals(), isOveraligned))
    return;
  GlobalVariable& dynamic = *declareContextVariable(module, kDynamicShared);
  pool(module, dynamic);
  for (CastInst* cast : casts) makeRelative(*cast, dynamic);
}

}  // namespace cocl
