// Inlines the library functions that gain from it, and any function marked kMustInline. The optimiser has already
// decided about the user's functions, but these were linked after it ran.
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr unsigned kSmallFunction = 60;  // instructions

bool shouldInline(Function& function) {
  if (function.hasFnAttribute(kMustInline)) return true;
  if (!function.hasFnAttribute(kFromLibrary) || function.hasFnAttribute(Attribute::NoInline)) return false;
  const auto isPointer = [](const Argument& argument) { return argument.getType()->isPointerTy(); };
  return function.hasOneUse() || function.hasFnAttribute(Attribute::AlwaysInline) ||
         function.getInstructionCount() <= kSmallFunction || any_of(function.args(), isPointer);
}

}  // namespace

void inlineCalls(Module& module, PassContext& /*context*/) {
  if (inlineFunctions(module, shouldInline)) simplify(module);
}

}  // namespace cocl
