#include "test/ptx/lower_text.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

#include "translator/ptx/inline/lower_inline_ptx.h"

namespace cocl::ptx {
namespace {

constexpr const char* kModule = R"(
@tile = addrspace(3) global [64 x i32] undef

define ptx_kernel void @kernel(i32 %a, i64 %b, float %c, i16 %d, ptr %pointer) {
  %results = call {i32, i64, float, i16} asm "", "=r,=l,=f,=h,r,l,f,h,l"(i32 %a, i64 %b, float %c, i16 %d, ptr %pointer)
  store {i32, i64, float, i16} %results, ptr %pointer
  ret void
})";

}  // namespace

Lowered lowerText(const std::string& text) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(kModule, problem, context);
  auto& call = llvm::cast<llvm::CallInst>(module->getFunction("kernel")->front().front());
  const llvm::StringRef constraints = llvm::cast<llvm::InlineAsm>(call.getCalledOperand())->getConstraintString();
  call.setCalledOperand(llvm::InlineAsm::get(call.getFunctionType(), text, constraints, true));
  lowerInlinePtx(*module);

  Lowered lowered;
  llvm::raw_string_ostream ir(lowered.ir), problems(lowered.problems);
  llvm::verifyModule(*module, &problems);
  module->getFunction("kernel")->print(ir);
  for (const llvm::Function& function : *module) {
    if (llvm::StringRef name = function.getName(); name.consume_front("cocl.unsupported:")) lowered.error = name;
  }
  return lowered;
}

}  // namespace cocl::ptx
