// PTX computes addresses as integers. That is right as it stands, but then no access has a known object or address
// space, local variables stay in memory, and the runtime must let the kernel reach every allocation. So these passes
// turn addresses back into pointers wherever that gives the same address:
//
//   define void @k(i64 %p, i64 %i)                     define void @k(ptr %p, i64 %i)
//     %o = shl i64 %i, 2                        =>       %o = shl i64 %i, 2
//     %a = inttoptr (add i64 %p, %o)                     %a = getelementptr i8, ptr %p, i64 %o
//
// What they cannot follow stays an integer. A parameter that only looks like a pointer may be an offset; the kernel is
// then marked, and the runtime checks at each launch that its pointers lead into allocations.
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"
#include "translator/passes/ptx/pointer_arithmetic.h"
#include "translator/passes/ptx/pointer_parameters.h"
#include "translator/passes/ptx/store_fences.h"

namespace cocl {
namespace {

// Each round may free a local variable that holds more addresses, or reach one caller further up.
constexpr int kMostRounds = 6;

SmallVector<Function*> ptxFunctions(Module& module) {
  return filter_to_vector(definitions(module),
                          [](const Function* function) { return function->hasFnAttribute(kFromPtx); });
}

bool changesAny(Module& module, function_ref<bool(Function&)> step) {
  bool changed = false;
  for (Function* function : ptxFunctions(module)) {
    EliminateUnreachableBlocks(*function);
    expandConstantExpressions(*function);
    changed |= step(*function);
  }
  return changed;
}

bool recoverOnce(Module& module, Evidence evidence) {
  bool changed = changesAny(module, [](Function& one) { return restorePointerArithmetic(one, Addresses::Short); });
  if (changed) runLlvmPasses(module, "function(adce)");
  changed |= changesAny(module, [&](Function& one) { return retypePointerParameters(one, evidence); });
  changed |= changesAny(module, [](Function& one) { return restorePointerArithmetic(one, Addresses::All); });
  if (changed) runLlvmPasses(module, "function(adce,sroa<preserve-cfg>)");
  return changed;
}

// A guess is made only of what is left when all that is certain is known.
bool recover(Module& module) {
  int rounds = 0;
  while (rounds < kMostRounds && (recoverOnce(module, Evidence::Certain) || recoverOnce(module, Evidence::Likely)))
    ++rounds;
  return rounds != 0;
}

}  // namespace

void recoverPointers(Module& module, PassContext& /*context*/) {
  if (ptxFunctions(module).empty()) return;
  runLlvmPasses(module, "function(sroa<preserve-cfg>)");
  recover(module);
  for (Function* function : ptxFunctions(module)) {
    if (isKernel(*function)) restrictReadOnlyParameters(*function);
    addStoreFences(*function);
  }
}

void recoverInlinedPointers(Module& module, PassContext& /*context*/) {
  for (int round = 0; round < kMostRounds && recover(module); ++round) runOptimizer(module);
}

}  // namespace cocl
