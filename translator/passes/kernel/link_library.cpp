// Defines every remaining declaration from the device library. A definition may call further library functions, so this
// repeats until it finds none.
#include "translator/ir/linking.h"
#include "translator/passes/passes.h"

namespace cocl {

void linkLibrary(Module& module, PassContext& context) {
  while (defineWhere(module, context.library, [](Function&, Function&) { return true; })) {
  }
  markPureCalls(module);
}

}  // namespace cocl
