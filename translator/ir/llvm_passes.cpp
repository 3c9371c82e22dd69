#include "translator/ir/llvm_passes.h"

#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/IPO/ExpandVariadics.h>

#include "translator/ir/conventions.h"
#include "translator/ir/deferred_unrolling.h"
#include "translator/ir/diagnostics.h"

namespace cocl {
namespace {

// Four times LLVM's default, because a call that is not inlined hides address spaces and keeps its arguments in private
// memory.
constexpr int kInlineThreshold = 1000;

TargetMachine* nvptxMachine() {
  static const std::unique_ptr<TargetMachine> machine = [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    const Triple triple("nvptx64-nvidia-cuda");
    std::string problem;
    const Target* target = TargetRegistry::lookupTarget(triple, problem);
    if (!target) internalError(problem);
    return std::unique_ptr<TargetMachine>(target->createTargetMachine(triple, "sm_80", "+ptx80", {}, std::nullopt));
  }();
  return machine.get();
}

PipelineTuningOptions tuning() {
  PipelineTuningOptions options;
  options.InlinerThreshold = kInlineThreshold;
  return options;
}

struct Managers {
  explicit Managers(const std::optional<TargetIRAnalysis>& target = std::nullopt) : builder(nvptxMachine(), tuning()) {
    if (target) functions.registerPass([&] { return *target; });
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(callGraphs);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, callGraphs, modules);
  }

  void run(Module& module, StringRef pipeline, ModulePassManager passes = ModulePassManager()) {
    if (Error error = builder.parsePassPipeline(passes, pipeline)) internalError(toString(std::move(error)));
    passes.run(module, modules);
  }

  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraphs;
  ModuleAnalysisManager modules;
};

// Describes to LLVM's vectoriser a device that has only what OpenCL C can say: no masked or misaligned accesses.
class AlignedAccessTarget final : public TargetTransformInfoImplCRTPBase<AlignedAccessTarget> {
 public:
  explicit AlignedAccessTarget(const DataLayout& layout) : TargetTransformInfoImplCRTPBase(layout) {}
  [[nodiscard]] unsigned getLoadStoreVecRegBitWidth(unsigned /*space*/) const override { return 8 * kWidestAccess; }
  [[nodiscard]] bool isLegalToVectorizeLoadChain(unsigned bytes, Align alignment, unsigned /*space*/) const override {
    return isPowerOf2_32(bytes) && alignment >= bytes;
  }
  [[nodiscard]] bool isLegalToVectorizeStoreChain(unsigned bytes, Align alignment, unsigned space) const override {
    return isLegalToVectorizeLoadChain(bytes, alignment, space);
  }
};

class DivergenceTarget final : public TargetTransformInfoImplCRTPBase<DivergenceTarget> {
 public:
  using Test = function_ref<bool(const Value&)>;
  DivergenceTarget(const DataLayout& layout, Test differs, Test agrees)
      : TargetTransformInfoImplCRTPBase(layout), differs_(differs), agrees_(agrees) {}
  bool hasBranchDivergence(const Function* /*function*/) const override { return true; }
  InstructionUniformity getInstructionUniformity(const Value* value) const override {
    if (agrees_(*value)) return InstructionUniformity::AlwaysUniform;
    return differs_(*value) ? InstructionUniformity::NeverUniform : InstructionUniformity::Default;
  }

 private:
  Test differs_;
  Test agrees_;
};

}  // namespace

std::unique_ptr<Module> createDeviceModule(StringRef name, LLVMContext& context) {
  auto module = std::make_unique<Module>(name, context);
  module->setTargetTriple(nvptxMachine()->getTargetTriple());
  module->setDataLayout(nvptxMachine()->createDataLayout());
  return module;
}

void runOptimizer(Module& module, LongLoops longLoops) {
  Managers managers;
  if (longLoops == LongLoops::Defer) {
    managers.builder.registerLateLoopOptimizationsEPCallback(
        [](LoopPassManager& passes, OptimizationLevel /*level*/) { passes.addPass(DeferUnrolling()); });
  }
  ModulePassManager passes =
      managers.builder.buildModuleSimplificationPipeline(OptimizationLevel::O3, ThinOrFullLTOPhase::None);
  managers.run(module,
               "function(lower-constant-intrinsics,float2int,instcombine<no-verify-fixpoint>,simplifycfg),globaldce",
               std::move(passes));
}

void runLlvmPasses(Module& module, StringRef pipeline) { Managers().run(module, pipeline); }

void expandVariadicFunctions(Module& module) {
  Managers managers;
  ExpandVariadicsPass(ExpandVariadicsMode::Lowering).run(module, managers.modules);
}

void runAccessVectorizer(Module& module) {
  const TargetIRAnalysis target([](const Function& function) {
    return TargetTransformInfo(std::make_unique<AlignedAccessTarget>(function.getDataLayout()));
  });
  Managers(target).run(module, "function(load-store-vectorizer)");
}

SmallPtrSet<const Instruction*, 32> findDivergentInstructions(Function& function,
                                                              function_ref<bool(const Value&)> differsByThread,
                                                              function_ref<bool(const Value&)> alwaysAgrees) {
  Managers managers(TargetIRAnalysis([&](const Function& analysed) {
    return TargetTransformInfo(
        std::make_unique<DivergenceTarget>(analysed.getDataLayout(), differsByThread, alwaysAgrees));
  }));
  UniformityInfo& uniformity = managers.functions.getResult<UniformityInfoAnalysis>(function);
  SmallPtrSet<const Instruction*, 32> divergent;
  for (const Instruction& instruction : instructions(function)) {
    if (uniformity.isDivergent(&instruction)) divergent.insert(&instruction);
  }
  return divergent;
}

}  // namespace cocl
