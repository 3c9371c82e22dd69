#include "translator/pipeline.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Verifier.h>

#include <ostream>

namespace cocl {
namespace {

void verifyIr(const Module& module) {
  std::string problems;
  raw_string_ostream out(problems);
  if (verifyModule(module, &out)) internalError("invalid IR: " + problems);
}

void forgetLocalNames(Function& function) {
  for (Argument& argument : function.args()) argument.setName("");
  for (BasicBlock& block : function) block.setName("");
  for (Instruction& instruction : instructions(function)) instruction.setName("");
}

}  // namespace

bool Pipeline::optimizeModule(Module& module, PassContext& context) {
  return run(
      {
          lowerInlinePtx,  // before the library, whose PTX stays
          adaptCalls,
          prepareModule,
          recoverPointers,
          identifyFunctions,  // before anything that depends on the options or the other functions
          addCallers,         // names its kernels by the identities
          describePrintArguments,
          returnLargeStructs,
          mergeDynamicShared,
          relaxDivision,  // before the library, whose divisions stay exact
          clampShifts,
          lowerBuiltinReads,
          declareLibrary,
          limitRestrict,  // before inlining copies restrict into metadata
          optimize,
          trapHostCalls,
          lowerIndirectCalls,
          recoverInlinedPointers,
      },
      module, context);
}

bool Pipeline::finishModule(Module& module, PassContext& context) {
  if (!run({checkSupported}, module, context)) return false;
  // The user's mistakes have been reported, and lines and local names would only make the image larger.
  StripDebugInfo(module);
  for (Function* function : definitions(module)) forgetLocalNames(*function);
  return run({layOutVariables}, module, context);
}

bool Pipeline::linkKernel(Module& module, PassContext& context) {
  return run(
      {
          selectTarget,  // so that nothing is linked for another target's branch
          unrollDeferredLoops,
          inlineLibrary,  // the last pass that runs the whole optimiser
          expandConstantPowers,
          lowerBuiltinAddresses,  // leaves special registers, which the library defines
          linkLibrary,
          selectTarget,  // for the library's own branches
      },
      module, context);
}

bool Pipeline::prepareKernel(Module& module, PassContext& context) {
  return run(
      {
          copyByValueArguments,
          padAlignedArrays,
          lowerRecursion,
          placeVariables,  // after the last pass that could fold a read of a constant
          inlineCalls,
          lowerThreadWord,
          lowerParameters,
          padAlignedArrays,  // for the copies of parameters
          lowerMatrices,     // leaves sync points
          markImplicitSync,
          guardNativeLockstep,
      },
      module, context);
}

bool Pipeline::lowerKernel(Module& module, PassContext& context) {
  return run(
      {
          leaveOnFault,  // after markImplicitSync, which would take its reads for the program's
          lowerExits,    // inlines what it must, like lowerSync
          spillPrivateArrays,
          lowerSync,
          claimWarpSlots,  // the last that may link the library as it is
          foldBlock,       // the last that may run InstCombine
          alignArrays,     // reads the hints
          poolSharedMemory,
          declareDynamicShared,
          dropHints,
          lowerCopies,
          passCompositesInMemory,
          flattenComposites,
          usePtxShifts,
          lowerFloatOperations,    // leaves wide integer arithmetic and intrinsics
          lowerIntegerIntrinsics,  // leaves odd widths, and structs for the overflow results
          flattenComposites,
          simplifyAddresses,
          splitOddIntegers,
          passVariablesDown,
          cloneForAddressSpaces,
          resolveAddressSpaces,
          useFloatAtomics,  // these four need each access in one space
          accumulateByExchange,
          completeFences,
          lowerAtomics,
          markBounds,  // before any fact of specialisation, so that all builds of a kernel have the same arguments
          alignPointers,
          mergeAccesses,  // leaves vectors of any shape
          flattenComposites,
          splitMisalignedAccesses,
          fuseMultiplyAdds,
          emulateArithmetic,  // after the last pass that makes floating-point operations
          holdDoublesAsIntegers,
          // The rest adapts the finished code to a launch and a driver. It runs no optimiser, so a specialised kernel
          // computes what the general one does.
          applyBlockShape,
          guardDivisions,  // after the block's size, which makes some divisors constant
          translateAddresses,
          spillSharedMemory,
          guardKernel,
          describeReach,
          makePart,
          passVariablesDown,  // for what locks and the last five have added
          useConstantCache,
          specialize,
          anchorRestrictPointers,
          readGroupRegisters,
          hidePrivateAddresses,
          retypeAtomicOperands,
          hideZeros,
          dropUnreachableDefaults,
          makeLoopsNatural,
          vectorizeThreads,  // needs natural loops, and the block's size
          unrollAroundRarePaths,
          separateLoopCounters,
          pinLoads,
          verifySubset,
      },
      module, context);
}

ArrayRef<Pass> allPasses() {
  static constexpr std::array kPasses = {
#define PASS(function, name, purpose) Pass{function, name, purpose},
#include "translator/passes/passes.def"
#undef PASS
  };
  return kPasses;
}

bool Pipeline::run(ArrayRef<decltype(Pass::run)> passes, Module& module, PassContext& context) {
  return all_of(passes, [&](auto function) {
    return run(*find_if(allPasses(), [&](const Pass& pass) { return pass.run == function; }), module, context);
  });
}

bool Pipeline::run(const Pass& pass, Module& module, PassContext& context) {
  static const bool verifyEach = std::getenv("COCL_VERIFY_EACH_PASS") != nullptr;
  const bool print = context.options.printAfterEachPass;
  const std::string before = print ? toText(module) : "";
  const auto start = std::chrono::steady_clock::now();
  try {
    pass.run(module, context);
    times_[&pass] += std::chrono::steady_clock::now() - start;
    if (const std::string after = print ? toText(module) : ""; after != before) {
      context.diagnostics.stream() << "; after " << pass.name.str() << '\n' << after << '\n';
    }
    if (verifyEach || pass.run == verifySubset) verifyIr(module);
  } catch (const std::logic_error& error) {
    internalError("in pass " + pass.name + " on " + module.getName() + ": " + error.what());
  }
  return !context.diagnostics.failed();
}

void Pipeline::printTimes(std::ostream& out) const {
  for (const auto& [pass, time] : times_) out << formatv("{0,10:f1} ms  {1}\n", time.count(), pass->name).str();
}

}  // namespace cocl
