// Aligns shared and private arrays for the widest access, and raises the alignment of each load and store to what is
// then known. Clang gives `*(float4*)&array[i]` only the alignment of an element.
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// Code casts its arrays to wider types than they were declared with, and the driver merges aligned accesses.
Align arrayAlignment(Align declared, uint64_t bytes) {
  return std::max(declared, Align(std::bit_floor(std::clamp<uint64_t>(bytes, 1, kWidestAccess))));
}

}  // namespace

void alignArrays(Module& module, PassContext& /*context*/) {
  const uint64_t wanted = kernelOf(module).getFnAttributeAsParsedInteger(kDynamicSharedAlignment);
  if (wanted != 0 && module.getNamedGlobal(kDynamicShared.name)) alignDynamicShared(module, Align(wanted));
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != kSharedSpace) continue;
    const uint64_t bytes = variable.isDeclaration() ? kWidestAccess : bytesOf(module, variable.getValueType());
    variable.setAlignment(arrayAlignment(variable.getAlign().valueOrOne(), bytes));
  }
  for (AllocaInst* array : collect<AllocaInst>(module)) {
    if (isa<Constant>(array->getArraySize())) array->setAlignment(arrayAlignment(array->getAlign(), bytesOf(*array)));
  }
  runLlvmPasses(module, "function(infer-alignment)");
}

}  // namespace cocl
