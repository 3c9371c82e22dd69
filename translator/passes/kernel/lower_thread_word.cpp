// The library has one thread-local word, which holds the thread's last error. OpenCL C has no thread-local storage, so
// the word becomes a variable of the kernel, and the functions that use it are inlined there.
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"

namespace cocl {

void lowerThreadWord(Module& module, PassContext& /*context*/) {
  if (callsTo(module, kThreadWordPrimitive).empty()) return;
  inlineCallersOf(module, kThreadWordPrimitive);
  Function& kernel = kernelOf(module);
  IRBuilder<> builder(&*kernel.front().getFirstNonPHIOrDbgOrAlloca());
  AllocaInst* word = createEntryAlloca(kernel, builder.getInt32Ty());
  builder.CreateStore(builder.getInt32(0), word);
  for (CallInst* call : callsTo(module, kThreadWordPrimitive)) replace(*call, word);
  simplify(module);
}

}  // namespace cocl
