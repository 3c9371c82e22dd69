// The device library's bitcode, from which a function is read only when something calls it.
#pragma once

#include "translator/ir/diagnostics.h"
#include "translator/ir/llvm.h"

namespace cocl {

class DeviceLibrary {
 public:
  // Reports why, and returns nothing, if the file cannot be read.
  static std::optional<DeviceLibrary> load(const std::string& path, LLVMContext& context, Diagnostics& diagnostics);

  // The library's definition of a declared function or intrinsic, or null.
  [[nodiscard]] Function* definitionOf(const Function& declaration) const;

  static bool dependsOnProfile(Function& definition);

  // A new copy in `module` of a function that the library must have. One that is there may have been specialised.
  Function* import(Module& module, StringRef name) const;

 private:
  explicit DeviceLibrary(std::unique_ptr<Module> module) : module_(std::move(module)) {}

  std::unique_ptr<Module> module_;
};

}  // namespace cocl
