// Turns the user's inline PTX into plain IR, so that it runs on every target. The work is done in translator/ptx/.
#include "translator/ptx/inline/lower_inline_ptx.h"

#include "translator/passes/passes.h"

namespace cocl {

void lowerInlinePtx(Module& module, PassContext& /*context*/) { ptx::lowerInlinePtx(module); }

}  // namespace cocl
