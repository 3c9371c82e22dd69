// With Quirks::offsetsGroupId (NVIDIA), get_group_id adds an offset to the hardware's register. The runtime never
// launches with an offset, so blockIdx can read the register directly.
#include "translator/passes/passes.h"

namespace cocl {

void readGroupRegisters(Module& module, PassContext& context) {
  if (!context.target.quirks.offsetsGroupId) return;
  constexpr std::array kRegisters{Builtin::GroupRegisterX, Builtin::GroupRegisterY, Builtin::GroupRegisterZ};
  replaceQueries(module, Builtin::GroupId, [&](IRBuilderBase& builder, uint32_t dimension) {
    return callBuiltin(builder, kRegisters[dimension], builder.getInt32Ty(), {});
  });
}

}  // namespace cocl
