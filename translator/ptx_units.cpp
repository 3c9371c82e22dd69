#include "translator/ptx_units.h"

#include <llvm/Bitcode/BitcodeWriter.h>

#include "translator/ir/llvm_passes.h"
#include "translator/ptx/module/lower_module.h"

namespace cocl {

PtxUnit unitOfPtx(const image::PtxSource& source) {
  const ptx::ModuleOutline outline = ptx::readModule(source);
  LLVMContext context;
  const std::unique_ptr<Module> module = createDeviceModule(source.name, context);
  ptx::lowerModule(outline, *module);
  PtxUnit unit{.code = {.name = source.name, .contents = ""}, .architecture = outline.architecture};
  raw_string_ostream out(unit.code.contents);
  WriteBitcodeToFile(*module, out);
  return unit;
}

std::vector<std::string> findUnusableFunctions(const image::PtxSource& source) {
  LLVMContext context;
  return ptx::checkFunctions(ptx::readModule(source), *createDeviceModule(source.name, context));
}

}  // namespace cocl
