// In a kernel that packs its arguments, an address is a number, and `restrict` can only be said of a parameter. So a
// restrict pointer keeps its buffer as a parameter, its anchor, which is always null, and the offset is the whole
// address. A driver's optimiser may take a pointer for null whenever its buffer is. So a test for null reads the
// offset, and a pointer that could meet any other such test loses `restrict`.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool isNullTest(const User* user) {
  const auto* test = dyn_cast<ICmpInst>(user);
  return test && test->isEquality() && isa<ConstantPointerNull>(test->getOperand(1));
}

bool staysInSight(const Instruction& start, const Argument& buffer) {
  SmallSetVector<const Value*, 16> addresses;
  addresses.insert(&start);
  for (size_t next = 0; next < addresses.size(); ++next) {
    for (const User* user : addresses[next]->users()) {
      const auto isOwn = [&](const Value* side) { return comesOnlyFrom(*side, buffer); };
      if (isa<GetElementPtrInst, PHINode, SelectInst>(user)) {
        addresses.insert(user);
      } else if (isa<ICmpInst>(user) ? !(next == 0 && isNullTest(user)) && !all_of(user->operand_values(), isOwn)
                                     : !isa<LoadInst, StoreInst>(user) && !builtinOf(*user)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

void anchorRestrictPointers(Module& module, PassContext& context) {
  if (!context.target.packedArguments) return;
  Function& kernel = kernelOf(module);
  for (Argument& buffer : kernel.args()) {
    if (!buffer.hasNoAliasAttr() || descriptionOf(buffer).value_or(image::Argument()).packedBytes() == 0) continue;
    auto* start = buffer.hasOneUse() ? dyn_cast<GetElementPtrInst>(buffer.user_back()) : nullptr;
    // What one part only reads, an earlier one may have written.
    if (context.facts.part != 0 || !start || !staysInSight(*start, buffer)) {
      buffer.removeAttr(Attribute::NoAlias);
      continue;
    }
    Value* address = kernel.getArg(buffer.getArgNo() + 1);
    for (User* user : to_vector(start->users())) {
      if (!isNullTest(user)) continue;
      auto* test = cast<ICmpInst>(user);
      replace(*test,
              IRBuilder<>(test).CreateICmp(test->getPredicate(), address, Constant::getNullValue(address->getType())));
    }
  }
}

}  // namespace cocl
