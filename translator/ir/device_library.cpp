#include "translator/ir/device_library.h"

#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include "image/target.h"
#include "translator/ir/conventions.h"
#include "translator/ir/importer.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

std::unique_ptr<Module> read(const std::string& path, LLVMContext& context) {
  SMDiagnostic problem;
  std::unique_ptr<Module> module = getLazyIRFileModule(path, problem, context);
  if (!module) throw LibraryError("cannot read the device library " + path + ": " + problem.getMessage().str());
  return module;
}

// A library function returns a struct as its named C++ type, whereas the intrinsic that it replaces returns a literal
// struct with the same fields.
bool canStandFor(const Function& definition, const Function& declaration) {
  const FunctionType* given = definition.getFunctionType();
  const FunctionType* wanted = declaration.getFunctionType();
  const auto* givenStruct = dyn_cast<StructType>(given->getReturnType());
  const auto* wantedStruct = dyn_cast<StructType>(wanted->getReturnType());
  if (!givenStruct || !wantedStruct) return given == wanted;
  return given->params() == wanted->params() && givenStruct->elements() == wantedStruct->elements();
}

Function* definitionIn(const Module& library, const Function& declaration) {
  Function* definition =
      library.getFunction((Twine(declaration.isIntrinsic() ? "cocl." : "") + declaration.getName()).str());
  const bool isExported = definition && !definition->isDeclaration() && !definition->hasLocalLinkage();
  return isExported && canStandFor(*definition, declaration) ? definition : nullptr;
}

}  // namespace

DeviceLibrary::DeviceLibrary(std::unique_ptr<Module> module) : module_(std::move(module)) {
  for (Function* function : definitions(*module_)) function->addFnAttr(kFromLibrary);
}

std::string DeviceLibrary::pathOf(StringRef folder, StringRef name) {
  return (folder + "/" + (name.empty() ? "common" : name) + ".bc").str();
}

DeviceLibrary DeviceLibrary::load(const std::string& path, LLVMContext& context) {
  return DeviceLibrary(read(path, context));
}

void DeviceLibrary::loadOtherTargets(StringRef folder) {
  std::set<std::string> paths;
  for (const image::Preset& preset : image::presets())
    paths.insert(pathOf(folder, image::parseTarget(preset.target).library));
  paths.erase(module_->getModuleIdentifier());
  for (const std::string& path : paths) otherTargets_.push_back(read(path, module_->getContext()));
}

Function* DeviceLibrary::definitionOf(const Function& declaration) const { return definitionIn(*module_, declaration); }

SmallVector<Function*> DeviceLibrary::definitionsOf(const Function& declaration) const {
  SmallVector<Function*> found{definitionOf(declaration)};
  for (const auto& other : otherTargets_) found.push_back(definitionIn(*other, declaration));
  erase(found, nullptr);
  return found;
}

Module& DeviceLibrary::whole() const {
  for (Function& function : *module_) loadBody(function);
  cantFail(module_->materializeAll());
  return *module_;
}

SmallSetVector<Function*, 8> DeviceLibrary::reachedFrom(Function& definition) {
  SmallSetVector<Function*, 8> reached;
  reached.insert(&definition);
  for (size_t next = 0; next < reached.size(); ++next) {
    loadBody(*reached[next]);
    for (const CallInst* call : collect<CallInst>(*reached[next])) {
      if (Function* callee = call->getCalledFunction()) reached.insert(callee);
    }
  }
  return reached;
}

Function& DeviceLibrary::require(StringRef name) const {
  Function* definition = find(name);
  if (!definition) internalError("the device library " + module_->getModuleIdentifier() + " has no " + name);
  return *definition;
}

Function* DeviceLibrary::import(Module& module, StringRef name) const { return Importer(module).import(require(name)); }

Function* DeviceLibrary::declare(Module& module, StringRef name) const {
  return cast<Function>(module.getOrInsertFunction(name, require(name).getFunctionType()).getCallee());
}

}  // namespace cocl
