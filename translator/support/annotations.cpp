#include "translator/support/annotations.h"

#include "translator/support/conventions.h"

namespace cocl {

void applyAnnotations(Module& unit) {
  GlobalVariable* annotations = unit.getNamedGlobal("llvm.global.annotations");
  if (!annotations) return;
  SmallPtrSet<const Value*, 32> deviceCode;
  for (const Value* entry : annotations->getInitializer()->operand_values()) {
    Value* subject = cast<User>(entry)->getOperand(0)->stripPointerCasts();
    StringRef text;
    if (!getConstantStringInfo(cast<User>(entry)->getOperand(1), text)) continue;
    if (auto* variable = dyn_cast<GlobalVariable>(subject); variable && text == "managed")
      variable->addAttribute(kManaged);
    if (text == "cocl.device") deviceCode.insert(subject);
  }
  annotations->eraseFromParent();
  if (deviceCode.empty()) return;
  for (Function& function : unit) {
    if (function.isDeclaration() && !function.isIntrinsic() && !deviceCode.contains(&function))
      function.addFnAttr(kHostFunction);
  }
}

}  // namespace cocl
