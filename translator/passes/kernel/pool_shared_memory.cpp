// Moves the static shared arrays to the front of the dynamic one, where a kernel needs them in one piece:
//   - the runtime can spill only that piece to global memory, as it must if a device has too little local memory, or if
//     the kernel may be launched again to go on;
//   - inline PTX holds a shared address in 32 bits, so there it is an offset into the piece;
//   - a driver may ignore a large alignment of an array, and pass-variables-down can align that piece;
//   - PoCL 3.1 crashes when its optimiser puts an array's address into a constant vector or another function.
// Other kernels keep their separate arrays, which tell the driver what cannot overlap. So does all code of the NVIDIA
// profile, which leaves such spilling to a profile of its own.
#include "translator/analysis/address_spaces.h"
#include "translator/analysis/kernel_description.h"
#include "translator/ir/inlining.h"
#include "translator/library/sync/turns.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr uint64_t kPromisedLocalBytes = 32768;

bool isSharedAddressCast(const CastInst* cast) {
  const auto isShared = [](const Type* type) {
    return type->isPointerTy() && type->getPointerAddressSpace() == kSharedSpace;
  };
  return isa<PtrToIntInst, IntToPtrInst>(cast) && (isShared(cast->getSrcTy()) || isShared(cast->getDestTy()));
}

bool mayNeedToSpill(Module& module) {
  const uint64_t arrayBytes = staticSharedBytesOf(module);
  if (arrayBytes == 0) return false;
  const Function& kernel = kernelOf(module);
  const image::Argument scratch = describeContextVariable(kernel, kScratch);
  return module.getNamedGlobal(kDynamicShared.name) || describeContextVariable(kernel, kGridState).size > 0 ||
         arrayBytes + scratch.offset + (uint64_t{scratch.size} * kLargestBlock) > kPromisedLocalBytes;
}

bool lendsItsAddress(const GlobalVariable& array) {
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
  // The dynamic array moves too, so its uses wait on a stand-in.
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
  SmallVector<CastInst*> casts = collect<CastInst>(module);
  erase_if(casts, std::not_fn(isSharedAddressCast));
  const bool needed = !casts.empty() || mayNeedToSpill(module) || any_of(module.globals(), lendsItsAddress) ||
                      any_of(module.globals(), isOveraligned);
  const bool hasLocalArgument =
      needed || module.getNamedGlobal(kDynamicShared.name) || module.getNamedGlobal(kScratch.name);
  const auto locators = hasLocalArgument ? functionsThatLocateTheBlock(module) : SmallSetVector<Function*, 8>();
  if (!needed && locators.empty()) return;
  if (context.target.shortSharedAddresses && !context.facts.spills) {
    if (!casts.empty()) kernelOf(module).addFnAttr(kHoldsSharedAddresses);
    return;
  }
  if (needed) {
    GlobalVariable& dynamic = *declareContextVariable(module, kDynamicShared);
    pool(module, dynamic);
    for (CastInst* cast : casts) makeRelative(*cast, dynamic);
  }
  inlineFunctions(module, [&](Function& function) { return locators.contains(&function); });
}

}  // namespace cocl
