#include "translator/ir/device_library.h"

#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include "translator/ir/conventions.h"
#include "translator/ir/importer.h"
#include "translator/ir/ir_editing.h"

namespace cocl {

std::optional<DeviceLibrary> DeviceLibrary::load(const std::string& path, LLVMContext& context,
                                                 Diagnostics& diagnostics) {
  SMDiagnostic problem;
  std::unique_ptr<Module> module = getLazyIRFileModule(path, problem, context);
  if (!module) {
    diagnostics.error("cannot read the device library " + path + ": " + problem.getMessage());
    return std::nullopt;
  }
  for (Function* function : definitions(*module)) function->addFnAttr(kFromLibrary);
  return DeviceLibrary(std::move(module));
}

Function* DeviceLibrary::definitionOf(const Function& declaration) const {
  const std::string name = (Twine(declaration.isIntrinsic() ? "cocl." : "") + declaration.getName()).str();
  Function* definition = module_->getFunction(name);
  if (!definition || definition->isDeclaration() || definition->hasLocalLinkage()) return nullptr;
  return definition;
}

bool DeviceLibrary::dependsOnProfile(Function& definition) {
  SmallSetVector<Function*, 8> reached;
  reached.insert(&definition);
  for (size_t next = 0; next < reached.size(); ++next) {
    if (reached[next]->getName() == kPtxQuery) return true;
    loadBody(*reached[next]);
    for (const CallInst* call : collect<CallInst>(*reached[next])) {
      if (Function* callee = call->getCalledFunction()) reached.insert(callee);
    }
  }
  return false;
}

Function* DeviceLibrary::import(Module& module, StringRef name) const {
  Function* definition = module_->getFunction(name);
  if (!definition) internalError("the device library has no " + name);
  return Importer(module).import(*definition);
}

}  // namespace cocl
