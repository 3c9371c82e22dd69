// Any text must become valid IR or a message, both as a whole module and kernel by kernel, as a launch has it.
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

#include "image/ptx/loader.h"
#include "image/ptx/program.h"
#include "test/fuzz/fuzz.h"
#include "translator/ptx/module/lower_module.h"

using namespace cocl;

namespace {

void allowMessage(llvm::function_ref<void()> step) {
  try {
    step();
  } catch (const ptx::ModuleError& error) {
    fuzz::expect(*error.what() != '\0', "the message is empty");
  }
}

void expectValidIr(llvm::function_ref<void(llvm::Module&)> lower) {
  llvm::LLVMContext context;
  llvm::Module module("fuzz", context);
  module.setDataLayout(llvm::Triple("nvptx64-nvidia-cuda").computeDataLayout());
  allowMessage([&] {
    lower(module);
    fuzz::expect(!llvm::verifyModule(module, &llvm::errs()), "the IR is invalid");
  });
}

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const image::PtxSource source{.name = "fuzz.ptx", .text = {data, data + size}};
  expectValidIr([&](llvm::Module& module) { ptx::lowerModule(ptx::readModule(source), module); });
  allowMessage([&] {
    const image::Image loaded = ptx::load({source});
    for (const image::Kernel& kernel : loaded.kernels) {
      const ptx::Excerpt excerpt = loaded.program->excerptFor(kernel.name);
      for (const bool hasPtx : {false, true})
        expectValidIr([&](llvm::Module& module) { ptx::lowerExcerpt(excerpt, hasPtx, module); });
    }
  });
  return 0;
}
