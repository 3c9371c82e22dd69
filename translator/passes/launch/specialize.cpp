// Puts in what the runtime has seen to stay the same from launch to launch. The signature stays, and the driver's
// optimiser does the folding.
#include "translator/analysis/kernel_description.h"
#include "translator/passes/passes.h"

namespace cocl {

void specialize(Module& module, PassContext& context) {
  const image::LaunchFacts& facts = context.facts;
  if (facts.grid[0] != 0) {
    replaceQueries(module, Builtin::GroupCount,
                   [&](IRBuilderBase& builder, uint32_t dimension) { return builder.getInt32(facts.grid[dimension]); });
  }
  const bool restrictsAll = facts.separateMemory && mayRestrictArguments(module);
  const bool restrictsReads = facts.separateMemory && mayRestrictReadArguments(module);
  for (Argument& argument : kernelOf(module).args()) {
    const std::optional<image::Argument> description = descriptionOf(argument);
    if (!description) continue;
    if (description->kind == image::ArgumentKind::Pointer && (restrictsAll || (restrictsReads && isOnlyRead(argument))))
      argument.addAttr(Attribute::NoAlias);
    const auto known = facts.integers.find(description->offset);
    if (!description->isInteger() || known == facts.integers.end()) continue;
    const APInt value = APInt(64, known->second).trunc(argument.getType()->getIntegerBitWidth());
    // A driver may refuse a literal divisor of zero, or take the code around it for unreachable.
    argument.replaceUsesWithIf(ConstantInt::get(argument.getType(), value), [&](const Use& use) {
      return !value.isZero() || use.getOperandNo() != 1 || !cast<Instruction>(use.getUser())->isIntDivRem();
    });
  }
}

}  // namespace cocl
