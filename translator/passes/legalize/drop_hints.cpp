// Removes the intrinsics that only inform the optimiser, such as assumptions and lifetime markers. OpenCL C cannot say
// them.
#include "translator/ir/intrinsic_families.h"
#include "translator/passes/passes.h"

namespace cocl {

void dropHints(Module& module, PassContext& /*context*/) {
  for (IntrinsicInst* hint : collectIntrinsics(module, IntrinsicFamily::Hint)) {
    // A hint with a result passes its first argument through, unless the result only names the hint.
    const bool passesThrough = !hint->use_empty() && hint->getType() == hint->getArgOperand(0)->getType();
    replace(*hint, passesThrough       ? hint->getArgOperand(0)
                   : hint->use_empty() ? nullptr
                                       : PoisonValue::get(hint->getType()));
  }
}

}  // namespace cocl
