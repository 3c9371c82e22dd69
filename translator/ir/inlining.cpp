#include "translator/ir/inlining.h"

#include "translator/ir/conventions.h"
#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"
#include "translator/ir/llvm_passes.h"

namespace cocl {

void inlineCall(CallInst& call) {
  InlineFunctionInfo info;
  const InlineResult result = InlineFunction(call, info);
  if (!result.isSuccess()) internalError(result.getFailureReason(), &call);
}

bool inlineFunctions(Module& module, function_ref<bool(Function&)> chosen) {
  const SetVector<Function*> ordered = calleesFirst(kernelOf(module));
  bool inlined = false;
  for (Function* function : drop_end(ordered)) {
    if (!chosen(*function)) continue;
    for (CallInst* call : callsTo(*function)) inlineCall(*call);
    function->dropAllReferences();
    inlined = true;
  }
  runLlvmPasses(module, "globaldce");
  return inlined;
}

bool inlineCallersOf(Module& module, StringRef name) {
  const auto callers = functionsReaching(module, [&](const Instruction& call) { return isCallTo(call, name); });
  return callers.size() > 1 && inlineFunctions(module, [&](Function& function) { return callers.contains(&function); });
}

void simplify(Module& module) {
  runLlvmPasses(module, "function(sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg)");
}

}  // namespace cocl
