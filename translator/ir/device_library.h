// The device library's bitcode for one target, from which a function is read only when something calls it.
#pragma once

#include "translator/ir/diagnostics.h"
#include "translator/ir/llvm.h"
#include "translator/lower.h"

namespace cocl {

class DeviceLibrary {
 public:
  explicit DeviceLibrary(std::unique_ptr<Module> module);

  // `name` is a Target::library.
  static std::string pathOf(StringRef folder, StringRef name);
  // These two throw LibraryError.
  static DeviceLibrary load(const std::string& path, LLVMContext& context);
  void loadOtherTargets(StringRef folder);

  // The definition of a declared function or intrinsic. Null if there is none of that name and type.
  [[nodiscard]] Function* definitionOf(const Function& declaration) const;
  // Its definitions in this target's library and in those that loadOtherTargets has loaded.
  [[nodiscard]] SmallVector<Function*> definitionsOf(const Function& declaration) const;
  [[nodiscard]] Function* find(StringRef name) const { return module_->getFunction(name); }
  [[nodiscard]] Module& whole() const;

  // The definition and all that it may call, declarations too. Their bodies are loaded.
  static SmallSetVector<Function*, 8> reachedFrom(Function& definition);

  // Copies a function that the library must have into `module`. The copy is always new, since the optimiser may have
  // specialised an earlier one.
  Function* import(Module& module, StringRef name) const;
  // A declaration of such a function, for code that is stored before the library is linked.
  Function* declare(Module& module, StringRef name) const;

 private:
  [[nodiscard]] Function& require(StringRef name) const;

  std::unique_ptr<Module> module_;
  std::vector<std::unique_ptr<Module>> otherTargets_;
};

}  // namespace cocl
