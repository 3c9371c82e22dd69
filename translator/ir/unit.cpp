#include "translator/ir/unit.h"

#include <llvm/IR/Verifier.h>

#include "translator/ir/conventions.h"

namespace cocl {
namespace {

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
    if (auto* function = dyn_cast<Function>(subject); function && text == kNeedsNoLockstep) function->addFnAttr(text);
    if (text == "cocl.device") deviceCode.insert(subject);
  }
  annotations->eraseFromParent();
  if (deviceCode.empty()) return;  // only a unit whose device code may call host functions has these
  for (Function& function : unit) {
    if (function.isIntrinsic() || isKernel(function) || deviceCode.contains(&function)) continue;
    // Clang makes invalid device code of some host code, such as a use of a thread_local variable.
    if (!function.isDeclaration() && verifyFunction(function)) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
    if (function.isDeclaration()) function.addFnAttr(kHostFunction);
  }
}

}  // namespace

Error materializeUnit(Module& unit) {
  if (Error error = unit.materializeMetadata()) return error;
  for (Function& function : unit) {
    if (Error error = function.materialize()) return error;
  }
  applyAnnotations(unit);
  std::string problems;
  raw_string_ostream out(problems);
  return verifyModule(unit, &out) ? createStringError(problems) : unit.materializeAll();
}

}  // namespace cocl
